//! The value of an expression.

use crate::{Cells, EvalError, Expr, Operator, Scope, Shape, Spot, Value, Variable};

/// The element that a fold over an array has come to.
type Current = Option<(Variable, i128)>;

impl Expr {
    pub fn evaluate(&self, scope: &Scope) -> Result<i128, EvalError> {
        match self {
            Self::Constant(value) => Ok(*value),
            _ => self.evaluate_at(scope, None),
        }
    }

    pub(crate) fn evaluate_at(&self, scope: &Scope, current: Current) -> Result<i128, EvalError> {
        match self {
            Self::Constant(value) => Ok(*value),
            Self::Variable(variable) => match (current, scope.get(*variable)?) {
                (Some((array, element)), _) if array == *variable => Ok(element),
                (_, (field, value)) => match (&field.shape, value) {
                    (Shape::Scalar(scalar), Value::Scalar(stored)) => Ok(scalar.meaning(*stored)),
                    _ => Err(EvalError::Unknown),
                },
            },
            Self::RowNumber(depth) => Ok(scope.at(*depth)?.row() as i128 + 1),
            Self::Length(variable) => Ok(match scope.get(*variable)?.1 {
                Value::Rows(rows) => rows.len() as i128,
                other => other.numbers().len() as i128,
            }),
            Self::Element(variable, indices) => {
                let (field, value) = scope.get(*variable)?;
                let (Shape::Array(array), Value::Array(cells)) = (&field.shape, value) else {
                    return Err(EvalError::Unknown);
                };
                let indices = (indices
                    .iter()
                    .map(|index| index.evaluate_at(scope, current)))
                .collect::<Result<Vec<_>, _>>()?;
                let position = cells.position(&indices).ok_or(EvalError::OutOfRange)?;
                Ok(array.element.meaning(cells.values[position]))
            }
            Self::Binary(operator, left, right) => {
                match (operator, left.evaluate_at(scope, current)?) {
                    (Operator::And, 0) => Ok(0),
                    (Operator::Or, left) if left != 0 => Ok(1),
                    (_, left) => operator.apply(left, right.evaluate_at(scope, current)?),
                }
            }
            Self::Fold {
                fold,
                over,
                variant,
                term,
            } => fold.evaluate(*over, *variant, term, scope),
            Self::Reachable(variable, ends) => {
                let (field, value) = scope.get(*variable)?;
                let (Shape::Array(array), Value::Array(cells)) = (&field.shape, value) else {
                    return Err(EvalError::Unknown);
                };
                let [from, to] = [0, 1].map(|end| ends[end].position(cells, scope));
                let joined = |(from, to)| is_reachable(cells, array.wall, from, to);
                Ok(from.zip(to).is_some_and(joined).into())
            }
        }
    }
}

impl Operator {
    pub(crate) fn apply(self, left: i128, right: i128) -> Result<i128, EvalError> {
        let value = match self {
            Self::Divide | Self::Remainder if right == 0 => return Err(EvalError::DivisionByZero),
            Self::Power if right < 0 => return Err(EvalError::NegativeExponent),
            Self::Add => left.checked_add(right),
            Self::Subtract => left.checked_sub(right),
            Self::Multiply => left.checked_mul(right),
            Self::Divide => left.checked_div(right).map(|quotient| {
                quotient - i128::from(left % right != 0 && (left < 0) != (right < 0))
            }),
            Self::Remainder => left.checked_rem_euclid(right),
            Self::Power => u32::try_from(right)
                .ok()
                .and_then(|power| left.checked_pow(power)),
            Self::Min => Some(left.min(right)),
            Self::Max => Some(left.max(right)),
            Self::Gcd => gcd(left.unsigned_abs(), right.unsigned_abs())
                .try_into()
                .ok(),
            Self::Equal => Some((left == right).into()),
            Self::NotEqual => Some((left != right).into()),
            Self::Less => Some((left < right).into()),
            Self::LessOrEqual => Some((left <= right).into()),
            Self::And => Some((left != 0 && right != 0).into()),
            Self::Or => Some((left != 0 || right != 0).into()),
        };
        value.ok_or(EvalError::Overflow)
    }
}

fn gcd(left: u128, right: u128) -> u128 {
    match right {
        0 => left,
        _ => gcd(right, left % right),
    }
}

impl Spot {
    /// Its position in the grid's values, if it has one.
    pub fn position(&self, cells: &Cells, scope: &Scope) -> Option<usize> {
        match self {
            Self::At(row, column) => {
                cells.position(&[row.evaluate(scope).ok()?, column.evaluate(scope).ok()?])
            }
            Self::Marker(marker) => cells.values.iter().position(|value| value == marker),
        }
    }
}

fn is_reachable(cells: &Cells, wall: Option<i64>, from: usize, to: usize) -> bool {
    let mut closed: Vec<bool> = cells
        .values
        .iter()
        .map(|&cell| Some(cell) == wall)
        .collect();
    let mut pending = Vec::from_iter((!closed[from]).then_some(from));
    while let Some(position) = pending.pop() {
        if position == to {
            return true;
        }
        for next in cells.neighbours(position) {
            if !std::mem::replace(&mut closed[next], true) {
                pending.push(next);
            }
        }
    }
    false
}
