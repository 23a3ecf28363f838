//! The least and greatest value that an expression can have in any input.

use super::names::Names;
use crate::{Count, Expr, Fold, Notation, Operator, Scalar, Shape, Variable};

/// Never too narrow, but it may be too wide.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Interval {
    pub(super) low: i128,
    pub(super) high: i128,
}

const ANYTHING: Interval = Interval::new(i128::MIN, i128::MAX);
const EITHER_TRUTH: Interval = Interval::new(0, 1);

impl Interval {
    const fn new(low: i128, high: i128) -> Self {
        Self { low, high }
    }

    fn around(values: impl IntoIterator<Item = i128>) -> Self {
        let widen = |all: Self, value: i128| Self::new(all.low.min(value), all.high.max(value));
        values
            .into_iter()
            .fold(Self::new(i128::MAX, i128::MIN), widen)
    }

    fn of(scalar: &Scalar) -> Self {
        match &scalar.notation {
            Notation::Symbols(symbols) => Self::around(symbols.iter().map(|symbol| symbol.value)),
            _ => Self::new(
                (*scalar.extent.start()).into(),
                (*scalar.extent.end()).into(),
            ),
        }
    }

    fn truth(always: bool, ever: bool) -> Self {
        Self::new(always.into(), ever.into())
    }

    pub(super) fn is_zero(self) -> bool {
        self.low == 0 && self.high == 0
    }

    fn apply(self, operator: Operator, right: Self) -> Self {
        // Right for an operation that is monotonic in each operand.
        let corners = || {
            let pairs = [self.low, self.high].map(|left| [(left, right.low), (left, right.high)]);
            let values = pairs
                .as_flattened()
                .iter()
                .map(|&(left, right)| operator.apply(left, right));
            values
                .collect::<Result<Vec<_>, _>>()
                .map_or(ANYTHING, Self::around)
        };
        let overlap = self.low <= right.high && right.low <= self.high;
        let identical = self.low == self.high && self == right;
        match operator {
            Operator::Add | Operator::Subtract | Operator::Multiply => corners(),
            Operator::Min | Operator::Max | Operator::Less | Operator::LessOrEqual => corners(),
            Operator::Divide if right.low > 0 => corners(),
            Operator::Power if self.low > 0 && right.low >= 0 => corners(),
            Operator::Remainder if right.low > 0 => Self::new(0, right.high - 1),
            Operator::Divide | Operator::Power | Operator::Remainder | Operator::Gcd => ANYTHING,
            Operator::Equal => Self::truth(identical, overlap),
            Operator::NotEqual => Self::truth(!overlap, !identical),
            Operator::And => Self::truth(false, !self.is_zero() && !right.is_zero()),
            Operator::Or => Self::truth(false, !self.is_zero() || !right.is_zero()),
        }
    }
}

impl Names<'_> {
    pub(super) fn interval(&self, expr: &Expr) -> Interval {
        match expr {
            &Expr::Constant(value) => Interval::new(value, value),
            Expr::Variable(variable) | Expr::Element(variable, _) => match self.shape(*variable) {
                Some(Shape::Scalar(scalar)) => Interval::of(scalar),
                Some(Shape::Array(array)) => Interval::of(&array.element),
                _ => ANYTHING,
            },
            Expr::RowNumber(_) => Interval::new(1, i64::MAX.into()),
            Expr::Length(variable) => self.length_interval(*variable),
            Expr::Binary(operator, left, right) => {
                self.interval(left).apply(*operator, self.interval(right))
            }
            Expr::Reachable(..) => EITHER_TRUTH,
            Expr::Fold {
                fold,
                over,
                variant,
                term,
            } => {
                let mut length = self.length_interval(*over);
                let term = match self.shape(*over) {
                    Some(Shape::Repeat(repeat)) => {
                        if repeat.variants.len() > 1 {
                            length.low = 0;
                        }
                        let fields = &repeat.variants[*variant].block.fields;
                        self.at(over.depth).enter(fields).interval(term)
                    }
                    _ => self.interval(term),
                };
                match fold {
                    Fold::Sum => length.apply(Operator::Multiply, term),
                    Fold::Min | Fold::Max => term,
                    Fold::All => Interval::truth(false, length.low == 0 || !term.is_zero()),
                    Fold::Any => Interval::truth(false, !term.is_zero()),
                }
            }
        }
    }

    /// A count is never negative, and always fits 64 bits.
    pub(super) fn count_interval(&self, count: &Count) -> Interval {
        let (low, high) = count.ends();
        let fit = |count: i128| count.clamp(0, i64::MAX.into());
        Interval::new(fit(self.interval(low).low), fit(self.interval(high).high))
    }

    fn length_interval(&self, variable: Variable) -> Interval {
        // A count that names other lengths is not followed: a chain of them would take
        // exponential time.
        let shallow = |count: &Count| {
            let mut is_plain = true;
            for end in <[_; 2]>::from(count.ends()) {
                end.walk(&mut |part| {
                    is_plain &= !matches!(part, Expr::Length(_) | Expr::Fold { .. })
                });
            }
            match is_plain {
                true => self.at(variable.depth).count_interval(count),
                false => Interval::new(0, i64::MAX.into()),
            }
        };
        match self.shape(variable) {
            Some(Shape::Array(array)) => {
                let rows = Count::Exact(array.rows.clone().unwrap_or(Expr::Constant(1)));
                shallow(&rows).apply(Operator::Multiply, shallow(&array.length))
            }
            Some(Shape::Repeat(repeat)) => shallow(&repeat.count),
            _ => ANYTHING,
        }
    }
}
