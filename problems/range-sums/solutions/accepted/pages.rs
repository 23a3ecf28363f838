// Keeps a total for each page of entries; a prefix is some whole pages and a part of one more.

use std::fmt::Write;
use std::io;

const PAGE: usize = 1024;

fn main() {
    let input = io::read_to_string(io::stdin()).unwrap();
    let mut numbers: Vec<i64> = input.split_whitespace().flat_map(str::parse).collect();
    let count = numbers[0] as usize;
    let (entries, events) = numbers[3..].split_at_mut(count);
    let mut pages: Vec<i64> = entries.chunks(PAGE).map(|page| page.iter().sum()).collect();

    let mut output = String::new();
    for event in events.chunks(3) {
        let index = event[1] as usize - 1;
        if event[0] == 1 {
            pages[index / PAGE] += event[2] - entries[index];
            entries[index] = event[2];
        } else {
            let total_before = |end: usize| -> i64 {
                let rest = &entries[end - end % PAGE..end];
                pages[..end / PAGE].iter().chain(rest).sum()
            };
            let total = total_before(event[2] as usize) - total_before(index);
            writeln!(output, "{total}").unwrap();
        }
    }
    print!("{output}");
}
