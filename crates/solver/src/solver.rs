//! The built-in solvers, by name.

use crate::parse::{Breaks, Rules, parse};
use crate::search::shortest_length;
use crate::{Route, SolverError};

/// A built-in reference solution.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Solver {
    name: &'static str,
    rules: Rules,
}

const SOLVERS: [Solver; 3] = [
    Solver::new("grid-path", b'0', Breaks::Fixed(0)),
    Solver::new("grid-path-one-break", b'1', Breaks::Fixed(1)),
    Solver::new("grid-path-k-breaks", b'1', Breaks::InHeader),
];

/// The solver that `solver = "NAME"` in a problem's settings means.
pub fn by_name(name: &str) -> Option<Solver> {
    SOLVERS.into_iter().find(|solver| solver.name == name)
}

/// Every name that [`by_name`] knows.
pub fn names() -> Vec<&'static str> {
    SOLVERS.iter().map(Solver::name).collect()
}

impl Solver {
    const fn new(name: &'static str, wall: u8, breaks: Breaks) -> Self {
        let rules = Rules { wall, breaks };
        Self { name, rules }
    }

    pub fn name(&self) -> &'static str {
        self.name
    }

    /// The right output, with its final newline: the cells on a shortest route, or -1.
    pub fn answer(&self, input: &str) -> Result<String, SolverError> {
        let grid = parse(input, self.rules)?;
        Ok(match shortest_length(&grid, |_, _| {}) {
            Some(length) => format!("{length}\n"),
            None => "-1\n".to_owned(),
        })
    }

    /// A shortest route, if there is any; among those, one that breaks the fewest walls.
    pub fn route(&self, input: &str) -> Result<Option<Route>, SolverError> {
        Ok(Route::shortest(&parse(input, self.rules)?))
    }
}
