//! A grid, laid out so that a step needs no test for the edge.

/// What a cell holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Cell {
    Open,
    Wall,
    Outside,
}

/// The most breaks that a grid may allow, so that the search can keep one byte for each cell.
pub(crate) const MAX_BREAKS: usize = 100;

/// How many of a cell's neighbours, from the first, are nearer to the goal than it is.
pub(crate) const TOWARD_GOAL: usize = 2;

/// Rows one after another, each followed by an outside cell, between two rows of outside cells.
#[derive(Debug)]
pub(crate) struct Grid {
    cells: Vec<Cell>,
    stride: usize,
    breaks: u8,
}

impl Grid {
    /// There must be a row, and all rows must be equally long.
    pub(crate) fn new(rows: &[&[u8]], wall: u8, breaks: u8) -> Self {
        let stride = rows[0].len() + 1;
        let mut cells = vec![Cell::Outside; (rows.len() + 2) * stride];
        for (row, stored) in rows.iter().zip(cells[stride..].chunks_mut(stride)) {
            for (&digit, cell) in row.iter().zip(stored) {
                *cell = if digit == wall {
                    Cell::Wall
                } else {
                    Cell::Open
                };
            }
        }
        Self {
            cells,
            stride,
            breaks,
        }
    }

    pub(crate) fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// How many walls a route may break.
    pub(crate) fn breaks(&self) -> u8 {
        self.breaks
    }

    pub(crate) fn start(&self) -> usize {
        self.stride
    }

    pub(crate) fn goal(&self) -> usize {
        self.cells.len() - self.stride - 2
    }

    /// The cells below, right of, above and left of one that is inside the grid.
    ///
    /// The search follows the later of two steps first, and along a row memory is read in order.
    pub(crate) fn neighbours(&self, cell: usize) -> [usize; 4] {
        [cell + self.stride, cell + 1, cell - self.stride, cell - 1]
    }

    /// The cell from which a step in `direction`, an index into [`Self::neighbours`], leads here.
    pub(crate) fn step_back(&self, cell: usize, direction: usize) -> usize {
        self.neighbours(cell)[(direction + 2) % 4]
    }

    /// Row and column, from 0.
    pub(crate) fn position(&self, cell: usize) -> (usize, usize) {
        (cell / self.stride - 1, cell % self.stride)
    }
}
