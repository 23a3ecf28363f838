// Breadth-first search over (row, column, whether a wall has been broken).

use std::collections::VecDeque;
use std::io;

const STEPS: [(isize, isize); 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];

fn shortest(walls: &[Vec<bool>]) -> Option<i32> {
    let (height, width) = (walls.len(), walls[0].len());
    let mut visited = vec![vec![[false; 2]; width]; height];
    visited[0][0][0] = true;
    let mut queue = VecDeque::from([(0, 0, 0, 1)]);
    while let Some((row, column, broken, length)) = queue.pop_front() {
        if (row, column) == (height - 1, width - 1) {
            return Some(length);
        }
        for (down, right) in STEPS {
            let row = row.wrapping_add_signed(down);
            let column = column.wrapping_add_signed(right);
            if row >= height || column >= width {
                continue;
            }
            let broken = broken + usize::from(walls[row][column]);
            if broken <= 1 && !visited[row][column][broken] {
                visited[row][column][broken] = true;
                queue.push_back((row, column, broken, length + 1));
            }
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
