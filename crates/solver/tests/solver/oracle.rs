//! Two slow ways to the answer, neither of them a search in order of distance.

use crate::board::{Best, Board};

/// Every self-avoiding walk between the corners of an empty grid, as a bit for each cell.
pub(crate) struct Walks(Vec<u32>);

impl Walks {
    pub(crate) fn new(height: usize, width: usize) -> Self {
        let board = Board::new(height, width, |_| false);
        let mut finished = Vec::new();
        let mut unfinished = vec![(0, 1_u32)];
        while let Some((end, walk)) = unfinished.pop() {
            if end == height * width - 1 {
                finished.push(walk);
            } else {
                let steps = board.neighbours(end).filter(|cell| walk >> cell & 1 == 0);
                unfinished.extend(steps.map(|cell| (cell, walk | 1 << cell)));
            }
        }
        Self(finished)
    }

    pub(crate) fn best(&self, walls: u32, breaks: usize) -> Best {
        let count = |cells: u32| cells.count_ones() as usize;
        self.0
            .iter()
            .map(|&walk| (count(walk), count(walk & walls)))
            .filter(|&(_, broken)| broken <= breaks)
            .min()
    }
}

/// Relaxes "the shortest route to this cell that breaks exactly so many walls" until it settles.
pub(crate) fn best_by_relaxation(board: &Board, breaks: usize) -> Best {
    let cells = board.walls.len();
    let mut lengths: Vec<Vec<Option<usize>>> = vec![vec![None; cells]; breaks + 1];
    lengths[0][0] = Some(1);
    for broken in 0..=breaks {
        let mut changed = true;
        while std::mem::take(&mut changed) {
            for cell in 0..cells {
                let Some(before) = broken.checked_sub(board.walls[cell].into()) else {
                    continue;
                };
                let offers = board
                    .neighbours(cell)
                    .filter_map(|from| Some(lengths[before][from]? + 1));
                let shortest = offers.chain(lengths[broken][cell]).min();
                changed |= shortest != lengths[broken][cell];
                lengths[broken][cell] = shortest;
            }
        }
    }
    (0..=breaks)
        .filter_map(|broken| Some((lengths[broken][cells - 1]?, broken)))
        .min()
}
