//! Blocks and their fields.

use std::ops::{Range, RangeInclusive};

use crate::{Array, EvalError, Expr, Layout, Repeat, Requirement, Scalar, Scope};

/// The whole input, or one row of a repeat.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Block {
    /// In reading order. A field's position is its *slot*; it depends on earlier fields alone.
    pub fields: Vec<Field>,
    /// What must hold once the whole block is known.
    pub requirements: Vec<Requirement>,
    /// Whether the first two fields are the ends of an edge.
    pub(crate) is_edge: bool,
}

/// One named part of a block.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Field {
    /// The declared name, or else the declaration's own text.
    pub name: String,
    pub shape: Shape,
    /// Whether a line break follows, rather than a space.
    pub ends_line: bool,
    /// Where it is declared, in bytes.
    pub span: Range<usize>,
}

/// What a field holds.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Shape {
    Scalar(Scalar),
    Array(Array),
    Repeat(Repeat),
}

/// How many elements or rows there are.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Count {
    Exact(Expr),
    /// The input doesn't state it: the end of the line, a sentinel or the end of the file tells.
    Between(Expr, Expr),
}

impl Shape {
    /// The type of a single value, or of an array's elements.
    pub fn scalar(&self) -> Option<&Scalar> {
        match self {
            Self::Scalar(scalar) => Some(scalar),
            Self::Array(array) => Some(&array.element),
            Self::Repeat(_) => None,
        }
    }

    /// The length of an array's rows, or the number of a repeat's.
    pub fn count(&self) -> Option<&Count> {
        match self {
            Self::Scalar(_) => None,
            Self::Array(array) => Some(&array.length),
            Self::Repeat(repeat) => Some(&repeat.count),
        }
    }

    /// Whether it takes whole lines, rather than a part of one.
    pub fn has_lines(&self) -> bool {
        match self {
            Self::Scalar(_) => false,
            Self::Array(array) => array.rows.is_some() || array.layout == Layout::Lines,
            Self::Repeat(repeat) => !repeat.inline,
        }
    }
}

impl Count {
    /// The counts allowed here; empty where there is none, as for a negative one.
    pub fn range(&self, scope: &Scope) -> Result<RangeInclusive<usize>, EvalError> {
        let (low, high) = match self {
            Self::Exact(count) => count.evaluate(scope).map(|count| (count, count))?,
            Self::Between(low, high) => (low.evaluate(scope)?, high.evaluate(scope)?),
        };
        let fit = |count: i128| usize::try_from(count.max(0)).unwrap_or(usize::MAX);
        Ok(if high < low.max(0) {
            RangeInclusive::new(1, 0)
        } else {
            fit(low)..=fit(high)
        })
    }

    /// The expressions for the least and the greatest count.
    pub fn ends(&self) -> (&Expr, &Expr) {
        match self {
            Self::Exact(count) => (count, count),
            Self::Between(low, high) => (low, high),
        }
    }
}
