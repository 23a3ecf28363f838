//! Breadth-first search that keeps, for each cell, only the most breaks that a visit had left.
//!
//! Visits come in order of distance, so a later one is of use only if it has more breaks left.

use crate::grid::{Cell, Grid};

/// A visit to a cell that was better than all before it.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Arrival {
    pub(crate) cell: usize,
    pub(crate) breaks_left: usize,
    /// Which of the previous cell's neighbours this one is.
    pub(crate) direction: usize,
}

/// All that the search knows of a cell, in one byte so that a large grid stays in the cache:
/// the low bit is set for a wall, and the others hold the breaks that a visitor must bring.
#[derive(Debug, Clone, Copy)]
struct Gate(u8);

impl Gate {
    fn new(cell: Cell) -> Self {
        Self(match cell {
            Cell::Open => 0,
            Cell::Wall => 0b11,
            Cell::Outside => u8::MAX,
        })
    }

    fn toll(self) -> usize {
        usize::from(self.0 & 1)
    }

    fn admits(self, breaks: usize) -> bool {
        breaks >= usize::from(self.0 >> 1)
    }

    fn demand_more_than(&mut self, breaks: usize) {
        self.0 = ((breaks as u8 + 1) << 1) | (self.0 & 1);
    }
}

/// The number of cells on a shortest route. The goal's one arrival is the last that is reported.
pub(crate) fn shortest_length(grid: &Grid, mut on_arrival: impl FnMut(Arrival)) -> Option<usize> {
    let (start, goal) = (grid.start(), grid.goal());
    if start == goal {
        return Some(1);
    }
    let allowed = usize::from(grid.breaks());
    let mut gates: Vec<Gate> = grid.cells().iter().copied().map(Gate::new).collect();
    gates[start].demand_more_than(allowed);

    // The cells at the present distance and at the next, by the breaks that they have left.
    let mut frontier = vec![Vec::new(); allowed + 1];
    let mut next = frontier.clone();
    frontier[allowed].push(start);
    let mut length = 1;
    while frontier.iter().any(|cells| !cells.is_empty()) {
        length += 1;
        // The best visitors go first, so no cell is entered twice at one distance.
        for (breaks, cells) in frontier.iter_mut().enumerate().rev() {
            for from in cells.drain(..) {
                for (direction, cell) in grid.neighbours(from).into_iter().enumerate() {
                    let gate = &mut gates[cell];
                    if !gate.admits(breaks) {
                        continue;
                    }
                    gate.demand_more_than(breaks);
                    let breaks_left = breaks - gate.toll();
                    on_arrival(Arrival {
                        cell,
                        breaks_left,
                        direction,
                    });
                    if cell == goal {
                        return Some(length);
                    }
                    next[breaks_left].push(cell);
                }
            }
        }
        std::mem::swap(&mut frontier, &mut next);
    }
    None
}
