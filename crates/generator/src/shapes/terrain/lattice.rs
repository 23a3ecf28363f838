//! Evenly spaced junctions on a solid canvas, to be joined by corridors.

use super::canvas::{Canvas, Place};

/// Right, down, left, up: each is a clockwise turn from the one before.
pub(super) const HEADINGS: [(isize, isize); 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];

pub(super) struct Lattice {
    pub(super) rows: usize,
    pub(super) columns: usize,
    pitch: usize,
    visited: Vec<bool>,
    canvas: Canvas,
}

impl Lattice {
    pub(super) fn new(height: usize, width: usize, wall_thickness: usize) -> Self {
        let pitch = wall_thickness + 1;
        let junctions = |length: usize| length.div_ceil(pitch).max(length.min(2));
        let (rows, columns) = (junctions(height), junctions(width));
        Self {
            rows,
            columns,
            pitch,
            visited: vec![false; rows * columns],
            canvas: Canvas::filled(height, width, true),
        }
    }

    /// The last junctions lie on the far edges, so that both corners of the canvas have one.
    fn cell(&self, (row, column): Place) -> Place {
        let along = |at: usize, count: usize, length: usize| {
            if at + 1 == count {
                length - 1
            } else {
                at * self.pitch
            }
        };
        (
            along(row, self.rows, self.canvas.height),
            along(column, self.columns, self.canvas.width),
        )
    }

    /// Opens the way between two junctions in line, and marks both as visited.
    pub(super) fn join(&mut self, from: Place, to: Place) {
        self.canvas.fill(self.cell(from), self.cell(to), false);
        for (row, column) in [from, to] {
            self.visited[row * self.columns + column] = true;
        }
    }

    pub(super) fn unvisited_neighbour(&self, from: Place, heading: usize) -> Option<Place> {
        let (down, right) = HEADINGS[heading % HEADINGS.len()];
        let row = from.0.checked_add_signed(down)?;
        let column = from.1.checked_add_signed(right)?;
        (row < self.rows && column < self.columns && !self.visited[row * self.columns + column])
            .then_some((row, column))
    }

    pub(super) fn into_canvas(self) -> Canvas {
        self.canvas
    }
}
