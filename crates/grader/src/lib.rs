//! The counterex engine: grade, find, shrink and verify.
//!
//! It emits [`Event`]s and returns [`Report`]s; it never prints.

mod event;
mod outcome;

pub use counterex_problem::Verdict;
pub use counterex_space::{Edge, Picture};
pub use event::{Event, Listener, Stage};
pub use outcome::*;
