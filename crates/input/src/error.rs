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

impl FormatError {
    pub(crate) fn new(span: &Range<usize>, message: impl Into<String>) -> Self {
        Self {
            message: message.into(),
            span: span.clone(),
            help: None,
        }
    }

    pub(crate) fn help(self, help: impl Into<String>) -> Self {
        let help = Some(help.into());
        Self { help, ..self }
    }

    /// Offers the one of `known` that is most like `word`, or else gives `help`.
    pub(crate) fn suggest<'a>(
        self,
        word: &str,
        known: impl IntoIterator<Item = &'a str>,
        help: impl Into<String>,
    ) -> Self {
        let lowered = word.to_lowercase();
        let edits = |other: &str| strsim::damerau_levenshtein(&lowered, &other.to_lowercase());
        let near = |other: &&str| *other != word && edits(other) <= word.len() / 3;
        match known
            .into_iter()
            .filter(near)
            .min_by_key(|other| edits(other))
        {
            Some(other) => self.help(format!("did you mean `{other}`?")),
            None => self.help(help),
        }
    }
}

impl Violation {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self {
            message: message.into(),
            index: None,
        }
    }

    pub(crate) fn at(index: usize, message: impl Into<String>) -> Self {
        Self {
            message: message.into(),
            index: Some(index),
        }
    }
}

impl From<EvalError> for Violation {
    fn from(error: EvalError) -> Self {
        Self::new(format!(
            "a bound or count in the format has no value here: {error}"
        ))
    }
}
