// Starts from 0, the sum of no values, and so fails when every value is negative.

use std::io::{read_to_string, stdin};

fn main() {
    let (mut best, mut ending_here) = (0, 0);
    for word in read_to_string(stdin()).unwrap().split_whitespace().skip(1) {
        ending_here = word.parse::<i64>().unwrap() + ending_here.max(0);
        best = ending_here.max(best);
    }
    println!("{best}");
}
