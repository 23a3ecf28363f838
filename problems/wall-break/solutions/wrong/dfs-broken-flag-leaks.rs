// Fault: backtracks over every route, and a break made in one branch stays spent in its siblings.

use std::io;

const STEPS: [(isize, isize); 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];

struct Search {
    height: usize,
    width: usize,
    walls: Vec<Vec<bool>>,
    visited: Vec<Vec<bool>>,
    best: Option<i32>,
}

impl Search {
    fn visit(&mut self, row: usize, column: usize, mut broken: bool, length: i32) {
        if (row, column) == (self.height - 1, self.width - 1) {
            self.best = Some(self.best.map_or(length, |best| best.min(length)));
            return;
        }
        self.visited[row][column] = true;
        for (down, right) in STEPS {
            let row = row.wrapping_add_signed(down);
            let column = column.wrapping_add_signed(right);
            if row >= self.height || column >= self.width || self.visited[row][column] {
                continue;
            }
            if self.walls[row][column] {
                if broken {
                    continue;
                }
                broken = true;
            }
            self.visit(row, column, broken, length + 1);
        }
        self.visited[row][column] = false;
    }
}

fn main() {
    let input = io::read_to_string(io::stdin()).unwrap();
    let walls: Vec<Vec<bool>> = input
        .lines()
        .skip(1)
        .map(|row| row.bytes().map(|cell| cell == b'1').collect())
        .collect();
    let (height, width) = (walls.len(), walls[0].len());
    let mut search = Search {
        height,
        width,
        walls,
        visited: vec![vec![false; width]; height],
        best: None,
    };
    search.visit(0, 0, false, 1);
    println!("{}", search.best.unwrap_or(-1));
}
