// Tries every range. A reference need not be fast, only plainly right.

use std::io::{read_to_string, stdin};

fn main() {
    let text = read_to_string(stdin()).unwrap();
    let words = text.split_whitespace().skip(1);
    let values: Vec<i64> = words.map(|word| word.parse().unwrap()).collect();
    let mut best = i64::MIN;
    for start in 0..values.len() {
        let mut sum = 0;
        for value in &values[start..] {
            sum += value;
            best = best.max(sum);
        }
    }
    println!("{best}");
}
