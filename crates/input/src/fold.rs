//! The value of a sum, or of another fold over an array or a repeat.

use crate::{EvalError, Expr, Fold, Operator, Scope, Shape, Value, Variable};

impl Fold {
    pub(crate) fn operator(self) -> Operator {
        match self {
            Self::Sum => Operator::Add,
            Self::Min => Operator::Min,
            Self::Max => Operator::Max,
            Self::All => Operator::And,
            Self::Any => Operator::Or,
        }
    }

    pub(crate) fn evaluate(
        self,
        over: Variable,
        variant: usize,
        term: &Expr,
        scope: &Scope,
    ) -> Result<i128, EvalError> {
        let operator = self.operator();
        let mut total = match self {
            Self::Min | Self::Max => None,
            Self::Sum | Self::Any => Some(0),
            Self::All => Some(1),
        };
        let mut include = |value: i128, times: usize| {
            let value = match self {
                Self::Sum if times > 1 => Operator::Multiply.apply(value, times as i128)?,
                _ => value,
            };
            total = Some(total.map_or(Ok(value), |total| operator.apply(total, value))?);
            Ok(())
        };
        let (field, value) = scope.get(over)?;
        match (&field.shape, value) {
            (Shape::Array(array), Value::Array(cells)) => {
                let term = settle(term, scope);
                for (stored, times) in tally(&cells.values) {
                    let current = Some((over, array.element.meaning(stored)));
                    include(term.evaluate_at(scope, current)?, times)?;
                }
            }
            (Shape::Repeat(repeat), Value::Rows(rows)) => {
                let block = &repeat
                    .variants
                    .get(variant)
                    .ok_or(EvalError::Unknown)?
                    .block;
                let outer = scope.at(over.depth)?;
                let term = settle(term, outer);
                for (index, row) in rows.iter().enumerate() {
                    if row.variant == variant {
                        include(term.evaluate(&outer.enter(block, index, &row.values))?, 1)?;
                    }
                }
            }
            _ => return Err(EvalError::Unknown),
        }
        total.ok_or(EvalError::Empty)
    }
}

/// Evaluates those inner folds that are the same for every element or row, such as the `max(a)`
/// in `count(a, max(a))`, which would otherwise take quadratic time.
fn settle(term: &Expr, scope: &Scope) -> Expr {
    match term {
        Expr::Binary(operator, left, right) => Expr::Binary(
            *operator,
            settle(left, scope).into(),
            settle(right, scope).into(),
        ),
        // Where it needs the current row, it has no value in this scope.
        Expr::Fold { .. } => term
            .evaluate(scope)
            .map_or_else(|_| term.clone(), Expr::Constant),
        _ => term.clone(),
    }
}

/// Values with their multiplicities. Small ones are merged, so that a fold over a million cells
/// of a grid evaluates its term a few times only.
fn tally(values: &[i64]) -> impl Iterator<Item = (i64, usize)> {
    const SMALL: std::ops::Range<i64> = -8..56;
    let mut counts = [0; 64];
    for value in values.iter().filter(|value| SMALL.contains(value)) {
        counts[(value - SMALL.start) as usize] += 1;
    }
    let large = values.iter().filter(|value| !SMALL.contains(value));
    (SMALL.zip(counts).filter(|&(_, times)| times > 0)).chain(large.map(|&value| (value, 1)))
}
