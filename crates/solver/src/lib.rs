//! Reference solvers for the grid problems that counterex bundles.
//!
//! Each finds the shortest route from the top left cell of a grid to the bottom right one, in
//! this process, and can give the route as well as its length.
//!
//! ```
//! let solver = counterex_solver::by_name("grid-path-one-break").unwrap();
//! assert_eq!(solver.answer("2 3\n011\n010\n")?, "4\n");
//! assert_eq!(solver.route("1 3\n010\n")?.unwrap().broken, [(0, 1)]);
//! # Ok::<(), counterex_solver::SolverError>(())
//! ```

mod error;
mod gate;
mod grid;
mod parse;
mod route;
mod search;
mod solver;

pub use error::SolverError;
pub use route::Route;
pub use solver::{Solver, by_name, names};
