//! What can be wrong with a declaration or an input.

use std::ops::Range;

/// A fault in a declaration.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
#[non_exhaustive]
pub struct FormatError {
    pub message: String,
    /// The bytes of the declaration that are at fault.
    pub span: Range<usize>,
    /// The remedy.
    pub help: Option<String>,
}

/// The first place at which a text breaks its format.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("line {line}, column {column}: {message}")]
#[non_exhaustive]
pub struct InputError {
    /// From 1.
    pub line: usize,
    /// From 1, in characters.
    pub column: usize,
    /// The broken rule.
    pub message: String,
}

/// A rule that typed values break.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
#[non_exhaustive]
pub struct Violation {
    pub message: String,
    /// The element or row at fault, where one is.
    pub(crate) index: Option<usize>,
}

/// Why an expression has no value.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum EvalError {
    #[error("a result does not fit in 128 bits")]
    Overflow,
    #[error("it divides by zero")]
    DivisionByZero,
    #[error("an exponent is negative")]
    NegativeExponent,
    #[error("an index is out of range (indices start at 1)")]
    OutOfRange,
    #[error("it takes the least or greatest of nothing")]
    Empty,
    #[error("it needs a value that is not known yet")]
    Unknown,
}
