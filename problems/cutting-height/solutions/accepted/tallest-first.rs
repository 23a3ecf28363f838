// The k tallest piles alone allow a blade at (their sum - M) / k; the answer is the best such k.

use std::io;

fn main() {
    let input = io::read_to_string(io::stdin()).unwrap();
    let mut numbers = input.split_ascii_whitespace().skip(1).flat_map(str::parse);
    let needed: i64 = numbers.next().unwrap();
    let mut heights: Vec<i64> = numbers.collect();
    heights.sort_unstable();
    let mut surplus = -needed;
    let mut blade = 0;
    for (piles, height) in (1..).zip(heights.iter().rev()) {
        surplus += height;
        blade = blade.max(surplus / piles);
    }
    println!("{blade}");
}
