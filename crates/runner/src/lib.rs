//! Builds, confines, runs and measures one program.
//!
//! A [`Runner`] turns a [`Source`] into a [`Program`]; a program runs a [`Job`] and gives an
//! [`Outcome`]. Everything can be shared between threads.

mod cancel;
mod error;
mod job;
mod limits;
mod outcome;
mod program;
mod runner;
mod settings;
mod source;

pub use cancel::Cancel;
pub use error::{CompileError, RunnerError};
pub use job::Job;
pub use limits::{Limits, MAX_INPUT_BYTES, MAX_SOURCE_BYTES};
pub use outcome::{Ending, Interaction, Outcome};
pub use program::Program;
pub use runner::{Confinement, Runner, Toolchain};
pub use settings::{SandboxPolicy, Settings};
pub use source::Source;
