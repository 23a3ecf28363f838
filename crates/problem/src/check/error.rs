//! Why an output could not be judged.

use counterex_runner::RunnerError;

/// A fault of the checker or the judge, never of the solution.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum CheckerError {
    #[error(transparent)]
    Runner(#[from] RunnerError),
    #[error("{0}")]
    Unavailable(String),
    #[error("the checker {name} does not compile:\n{output}")]
    DoesNotCompile { name: String, output: String },
    #[error("the checker {name} {fault}")]
    Failed { name: String, fault: String },
}

impl CheckerError {
    pub fn is_interrupted(&self) -> bool {
        matches!(self, Self::Runner(error) if error.is_interrupted())
    }
}
