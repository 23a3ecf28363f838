// Lets the clock run, with a list of arrivals for each minute; short roads make a heap needless.

use std::io;

const LONGEST_ROAD: usize = 10;

fn main() {
    let numbers: Vec<usize> = io::read_to_string(io::stdin())
        .unwrap()
        .split_ascii_whitespace()
        .map(|token| token.parse().unwrap())
        .collect();
    let (junctions, depot) = (numbers[0], numbers[2]);
    let mut roads = vec![Vec::new(); junctions + 1];
    for road in numbers[3..].chunks(3) {
        roads[road[0]].push((road[1], road[2]));
    }

    let mut soonest = vec![None; junctions + 1];
    let mut arrivals = vec![Vec::new(); junctions * LONGEST_ROAD + 1];
    arrivals[0].push(depot);
    for now in 0..arrivals.len() {
        while let Some(junction) = arrivals[now].pop() {
            if soonest[junction].is_none() {
                soonest[junction] = Some(now);
                for &(to, minutes) in &roads[junction] {
                    arrivals[now + minutes].push(to);
                }
            }
        }
    }
    let lines: Vec<String> = soonest[1..]
        .iter()
        .map(|time| time.map_or("INF".to_owned(), |time| time.to_string()))
        .collect();
    println!("{}", lines.join("\n"));
}
