//! A shortest route, traced back from the goal.

use crate::grid::{Cell, Grid};
use crate::search::shortest_length;

/// A way across a grid. Positions are (row, column), from 0.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Route {
    /// Every cell from the start to the goal, broken walls included.
    pub cells: Vec<(usize, usize)>,
    /// The walls among them, in the same order.
    pub broken: Vec<(usize, usize)>,
}

impl Route {
    pub(crate) fn shortest(grid: &Grid) -> Option<Self> {
        let slot = |cell: usize, breaks_left: usize| breaks_left * grid.cells().len() + cell;
        let mut directions = vec![0; slot(0, usize::from(grid.breaks()) + 1)];
        let mut breaks_left = 0;
        let length = shortest_length(grid, |step, left| {
            breaks_left = left;
            directions[slot(step.cell(), left)] = step.direction() as u8;
        })?;

        let mut cells = Vec::with_capacity(length);
        let mut broken = Vec::new();
        let mut cell = grid.goal();
        for _ in 0..length {
            let direction = directions[slot(cell, breaks_left)];
            cells.push(grid.position(cell));
            if grid.cells()[cell] == Cell::Wall {
                broken.push(grid.position(cell));
                breaks_left += 1;
            }
            cell = grid.step_back(cell, direction.into());
        }
        cells.reverse();
        broken.reverse();
        Some(Self { cells, broken })
    }
}
