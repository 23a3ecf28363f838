//! A rectangle of cells to draw walls on.

/// A row and a column, from 0.
pub(crate) type Place = (usize, usize);

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Canvas {
    pub(crate) height: usize,
    pub(crate) width: usize,
    /// Row by row.
    pub(crate) walls: Vec<bool>,
}

impl Canvas {
    pub(crate) fn filled(height: usize, width: usize, wall: bool) -> Self {
        Self {
            height,
            width,
            walls: vec![wall; height * width],
        }
    }

    pub(crate) fn from_fn(
        height: usize,
        width: usize,
        is_wall: impl Fn(usize, usize) -> bool,
    ) -> Self {
        let mut walls = Vec::with_capacity(height * width);
        for row in 0..height {
            walls.extend((0..width).map(|column| is_wall(row, column)));
        }
        Self {
            height,
            width,
            walls,
        }
    }

    /// Sets the rectangle between two corners, as far as it lies on the canvas.
    pub(super) fn fill(&mut self, from: Place, to: Place, wall: bool) {
        let left = from.1.min(to.1).min(self.width);
        let right = (from.1.max(to.1) + 1).min(self.width);
        for row in from.0.min(to.0)..(from.0.max(to.0) + 1).min(self.height) {
            self.walls[row * self.width..][left..right].fill(wall);
        }
    }

    /// Opens a corridor through `corners`, each in line with the one before.
    pub(super) fn carve(&mut self, corners: &[Place]) {
        for pair in corners.windows(2) {
            self.fill(pair[0], pair[1], false);
        }
    }

    pub(crate) fn transposed(&self) -> Self {
        Self::from_fn(self.width, self.height, |row, column| {
            self.walls[column * self.width + row]
        })
    }

    pub(crate) fn half_turned(mut self) -> Self {
        self.walls.reverse();
        self
    }

    pub(crate) fn inverted(mut self) -> Self {
        for wall in &mut self.walls {
            *wall = !*wall;
        }
        self
    }
}
