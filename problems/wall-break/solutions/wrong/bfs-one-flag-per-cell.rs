// Fault: the "wall broken" flag belongs to the cell, not the route, and seen cells are queued again.

use std::collections::VecDeque;
use std::io;

const STEPS: [(isize, isize); 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];

#[derive(Clone, Copy, Default)]
struct Mark {
    length: i32,
    broken: bool,
}

fn shortest(walls: &[Vec<bool>]) -> Option<i32> {
    let (height, width) = (walls.len(), walls[0].len());
    let mut marks = vec![vec![Mark::default(); width]; height];
    marks[0][0].length = 1;
    let mut queue = VecDeque::from([(0_usize, 0_usize)]);
    while let Some((row, column)) = queue.pop_front() {
        let here = marks[row][column];
        for (down, right) in STEPS {
            let row = row.wrapping_add_signed(down);
            let column = column.wrapping_add_signed(right);
            if row >= height || column >= width {
                continue;
            }
            let next = &mut marks[row][column];
            if next.length > 0 && next.broken && !here.broken {
                next.broken = false;
                continue;
            }
            if here.broken && walls[row][column] {
                continue;
            }
            next.length = here.length + 1;
            next.broken |= walls[row][column];
            if (row, column) == (height - 1, width - 1) {
                return Some(next.length);
            }
            queue.push_back((row, column));
        }
    }
    None
}

fn main() {
    let input = io::read_to_string(io::stdin()).unwrap();
    let walls: Vec<Vec<bool>> = input
        .lines()
        .skip(1)
        .map(|row| row.bytes().map(|cell| cell == b'1').collect())
        .collect();
    println!("{}", shortest(&walls).unwrap_or(-1));
}
