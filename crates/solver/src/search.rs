//! The search for a shortest route, in rounds by the number of steps taken away from the goal.
//!
//! Each step left or up makes a route two cells longer than the straight one, so this is A* with
//! no need of a heap, and an easy grid is crossed without looking at most of it. The visits to one
//! cell come in order of distance, so a later one is of use only if it has more breaks left.

use crate::gate::Gate;
use crate::grid::{Grid, TOWARD_GOAL};

/// A move into a cell, in one word because a search may hold a million of them.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Step(usize);

impl Step {
    fn new(cell: usize, direction: usize) -> Self {
        Self(cell * 4 + direction)
    }

    pub(crate) fn cell(self) -> usize {
        self.0 / 4
    }

    /// Which of the previous cell's neighbours this one is.
    pub(crate) fn direction(self) -> usize {
        self.0 % 4
    }
}

/// The number of cells on a shortest route.
///
/// `on_arrival` is told of each useful step and the breaks left after it; the goal's comes last.
pub(crate) fn shortest_length(
    grid: &Grid,
    mut on_arrival: impl FnMut(Step, usize),
) -> Option<usize> {
    let allowed = usize::from(grid.breaks());
    let mut gates: Vec<Gate> = grid.cells().iter().copied().map(Gate::new).collect();
    let (last_row, last_column) = grid.position(grid.goal());
    let mut length = last_row + last_column + 1;

    // The steps to try, by the breaks that they bring.
    let mut this_round = vec![Vec::new(); allowed + 1];
    let mut next_round = this_round.clone();
    this_round[allowed].push(Step::new(grid.start(), 0));
    while this_round.iter().any(|steps| !steps.is_empty()) {
        // The best visitors go first, so no cell is entered twice in one round.
        for breaks in (0..=allowed).rev() {
            while let Some(step) = this_round[breaks].pop() {
                let Some(left) = gates[step.cell()].enter(breaks) else {
                    continue;
                };
                on_arrival(step, left);
                if step.cell() == grid.goal() {
                    return Some(length);
                }
                for (direction, cell) in grid.neighbours(step.cell()).into_iter().enumerate() {
                    if gates[cell].admits(left) {
                        let round = if direction < TOWARD_GOAL {
                            &mut this_round
                        } else {
                            &mut next_round
                        };
                        round[left].push(Step::new(cell, direction));
                    }
                }
            }
        }
        std::mem::swap(&mut this_round, &mut next_round);
        length += 2;
    }
    None
}
