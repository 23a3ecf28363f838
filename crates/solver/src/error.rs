//! Why a text is not an input that a solver can answer.

/// The first place where an input departs from what the solver reads.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {message}")]
pub struct SolverError {
    line: usize,
    message: String,
}

impl SolverError {
    pub(crate) fn new(line: usize, message: impl Into<String>) -> Self {
        Self {
            line,
            message: message.into(),
        }
    }

    /// The line of the input, from 1.
    pub fn line(&self) -> usize {
        self.line
    }
}
