//! Conditions on a block.

use std::ops::{Range, RangeInclusive};

use crate::{EvalError, Expr, Scope, Spot};

/// One condition. `a and b` and `a < b < c` each give two.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Requirement {
    pub condition: Expr,
    pub meaning: Meaning,
    /// As it was declared.
    pub text: String,
    pub span: Range<usize>,
}

/// The condition again, where it has a form that can be met by construction.
///
/// Each `slot` is in the requirement's own block. Other expressions, but for `term`, don't depend
/// on that slot; they may name later ones.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Meaning {
    /// `g[1][m] == '0'`: one index or two, from 1, and a stored value.
    Pinned {
        slot: usize,
        indices: Vec<Expr>,
        value: i64,
    },
    /// `count(g, 'S') == 1`: how often an array holds a stored value.
    Counted {
        slot: usize,
        value: i64,
        limits: Limits,
    },
    /// `reachable(g, 1, 1, n, m)`.
    Reachable {
        slot: usize,
        ends: [Spot; 2],
    },
    /// `sum(a) >= m`, `sum(n * m) <= 2e5`: the sum of `term` over an array or a repeat.
    Total {
        slot: usize,
        variant: usize,
        term: Expr,
        limits: Limits,
    },
    /// Met by keeping to [`crate::Scalar::range`].
    Implied,
    Other,
}

/// Inclusive bounds, either of which may be absent.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    pub low: Option<Expr>,
    pub high: Option<Expr>,
}

impl Limits {
    /// An absent bound is the least or the greatest `i128`.
    pub fn range(&self, scope: &Scope) -> Result<RangeInclusive<i128>, EvalError> {
        let end = |bound: &Option<Expr>, absent| match bound {
            Some(bound) => bound.evaluate(scope),
            None => Ok(absent),
        };
        Ok(end(&self.low, i128::MIN)?..=end(&self.high, i128::MAX)?)
    }
}

impl Requirement {
    /// A condition that cannot be evaluated doesn't hold.
    pub fn holds(&self, scope: &Scope) -> bool {
        self.condition.evaluate(scope).is_ok_and(|truth| truth != 0)
    }
}
