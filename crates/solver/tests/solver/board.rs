//! A grid as the tests see it, and the check of a solver's answer and route on it.

use counterex_solver::{Route, by_name};

#[derive(Debug)]
pub(crate) struct Board {
    pub(crate) height: usize,
    pub(crate) width: usize,
    /// Row by row.
    pub(crate) walls: Vec<bool>,
}

/// The cells of a shortest route, and the fewest walls that a route of that length breaks.
pub(crate) type Best = Option<(usize, usize)>;

impl Board {
    /// The two ends are open whatever `is_wall` says.
    pub(crate) fn new(height: usize, width: usize, mut is_wall: impl FnMut(usize) -> bool) -> Self {
        let last = height * width - 1;
        let walls = (0..=last)
            .map(|cell| cell != 0 && cell != last && is_wall(cell))
            .collect();
        Self {
            height,
            width,
            walls,
        }
    }

    pub(crate) fn neighbours(&self, cell: usize) -> impl Iterator<Item = usize> {
        let (row, column) = (cell / self.width, cell % self.width);
        [
            (row > 0).then(|| cell - self.width),
            (column > 0).then(|| cell - 1),
            (row + 1 < self.height).then(|| cell + self.width),
            (column + 1 < self.width).then(|| cell + 1),
        ]
        .into_iter()
        .flatten()
    }

    /// Asks every solver that can be told to allow this many breaks.
    pub(crate) fn assert_solved(&self, breaks: usize, best: Best) {
        let size = format!("{} {}", self.height, self.width);
        let rows = self.rows('0', '1');
        let input = format!("{size} {breaks}\n{rows}");
        self.assert_solved_by("grid-path-k-breaks", &input, best);
        let (name, rows) = match breaks {
            0 => ("grid-path", self.rows('1', '0')),
            1 => ("grid-path-one-break", rows),
            _ => return,
        };
        self.assert_solved_by(name, &format!("{size}\n{rows}"), best);
    }

    fn rows(&self, open: char, wall: char) -> String {
        let mut text = String::new();
        for row in self.walls.chunks(self.width) {
            text.extend(row.iter().map(|&is_wall| if is_wall { wall } else { open }));
            text.push('\n');
        }
        text
    }

    fn assert_solved_by(&self, name: &str, input: &str, best: Best) {
        let solver = by_name(name).unwrap();
        let length = best.map_or(-1, |(length, _)| length as i64);
        let answer = solver.answer(input).unwrap();
        assert_eq!(answer, format!("{length}\n"), "{name} on\n{input}");
        let found = solver.route(input).unwrap().map(|route| {
            assert!(self.is_real(&route), "{name} gave {route:?} on\n{input}");
            (route.cells.len(), route.broken.len())
        });
        assert_eq!(found, best, "{name} on\n{input}");
    }

    fn is_real(&self, Route { cells, broken, .. }: &Route) -> bool {
        let is_inside = |&(row, column): &(usize, usize)| row < self.height && column < self.width;
        let is_step = |pair: &[(usize, usize)]| {
            pair[0].0.abs_diff(pair[1].0) + pair[0].1.abs_diff(pair[1].1) == 1
        };
        let walls_entered = cells
            .iter()
            .filter(|(row, column)| self.walls[row * self.width + column]);
        cells.first() == Some(&(0, 0))
            && cells.last() == Some(&(self.height - 1, self.width - 1))
            && cells.iter().all(is_inside)
            && cells.windows(2).all(is_step)
            && walls_entered.eq(broken)
    }
}
