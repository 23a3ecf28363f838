// Fault: counts every cell that leaves the queue, not only those on the route.

use std::collections::VecDeque;
use std::io;

fn main() {
    let input = io::read_to_string(io::stdin()).unwrap();
    let rows: Vec<&str> = input.lines().skip(1).collect();
    let goal = (rows.len(), rows[0].len());
    // A ring of hedge spares the tests for the edge.
    let mut unvisited = vec![vec![false; goal.1 + 2]; goal.0 + 2];
    for (row, text) in rows.iter().enumerate() {
        for (column, cell) in text.bytes().enumerate() {
            unvisited[row + 1][column + 1] = cell == b'1';
        }
    }

    unvisited[1][1] = false;
    let mut queue = VecDeque::from([(1, 1)]);
    let mut count = 0;
    while let Some((y, x)) = queue.pop_front() {
        count += 1;
        if (y, x) == goal {
            break;
        }
        for (y, x) in [(y + 1, x), (y, x + 1), (y - 1, x), (y, x - 1)] {
            if unvisited[y][x] {
                unvisited[y][x] = false;
                queue.push_back((y, x));
            }
        }
    }
    println!("{count}");
}
