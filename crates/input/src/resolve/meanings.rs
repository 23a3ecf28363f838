//! Recognises the conditions that can be met by construction.

use super::names::Names;
use super::unsatisfiable;
use crate::syntax::{Parsed, Span};
use crate::{
    Array, Block, Count, Expr, Fold, Limits, Meaning, Operator, Scalar, Shape, Side, Spot, Variable,
};

/// What `condition` means; where it bounds a value, the bound is added to that value's field.
pub(super) fn interpret(
    block: &mut Block,
    condition: &Expr,
    span: &Span,
    names: &Names,
) -> Parsed<Meaning> {
    let here = names.with(&block.fields);
    if let Some(meaning) = here.constructive_meaning(condition, span)? {
        return Ok(meaning);
    }
    super::implied::narrow(block, condition, span, names)
}

/// The stored form of a constant that is compared with a value of this kind.
pub(super) fn stored(scalar: &Scalar, meaning: i128, span: &Span) -> Parsed<i64> {
    let stored = scalar
        .stored(meaning)
        .filter(|stored| scalar.extent.contains(stored));
    stored.ok_or_else(|| {
        crate::FormatError::new(span, format!("`{}` has no such value", scalar.text))
            .help("use a value that the declaration allows")
    })
}

/// Each way to read a comparison as limits on one of its sides.
pub(super) fn readings(condition: &Expr) -> Vec<(&Expr, Limits)> {
    let Expr::Binary(operator, left, right) = condition else {
        return Vec::new();
    };
    let gap = match operator {
        Operator::Less => 1,
        Operator::LessOrEqual | Operator::Equal => 0,
        _ => return Vec::new(),
    };
    let if_equal = |other: &Expr| (*operator == Operator::Equal).then(|| other.clone());
    vec![
        (
            left,
            Limits {
                low: if_equal(right),
                high: Some((**right).clone().plus(-gap)),
            },
        ),
        (
            right,
            Limits {
                low: Some((**left).clone().plus(gap)),
                high: if_equal(left),
            },
        ),
    ]
}

impl Limits {
    pub(super) fn sides(&self) -> impl Iterator<Item = (Side, &Expr)> {
        let low = self.low.iter().map(|low| (Side::Lower, low));
        low.chain(self.high.iter().map(|high| (Side::Upper, high)))
    }
}

impl<'a> Names<'a> {
    fn own_array(&self, variable: Variable) -> Option<&'a Array> {
        match self.shape(variable) {
            Some(Shape::Array(array)) if variable.depth == self.depth => Some(array),
            _ => None,
        }
    }

    fn constructive_meaning(&self, condition: &Expr, span: &Span) -> Parsed<Option<Meaning>> {
        if let Expr::Reachable(grid, ends) = condition
            && let Some(array) = self.own_array(*grid)
        {
            for end in ends.iter() {
                if let Spot::At(row, column) = end {
                    self.check_indices(array, &[row.clone(), column.clone()], span)?;
                }
            }
            return Ok(Some(Meaning::Reachable {
                slot: grid.slot,
                ends: (**ends).clone(),
            }));
        }
        let mut readings = readings(condition);
        if matches!(
            condition,
            Expr::Fold {
                fold: Fold::Any,
                ..
            }
        ) {
            readings.push((
                condition,
                Limits {
                    low: Some(Expr::Constant(1)),
                    high: None,
                },
            ));
        }
        // Of `sum(a) == sum(b)`, only the later sum can be made to fit the other.
        readings
            .sort_by_key(|(subject, _)| std::cmp::Reverse(subject.variables().first().copied()));
        for (subject, limits) in readings {
            let (&Expr::Element(over, _) | &Expr::Fold { over, .. }) = subject else {
                continue;
            };
            if over.depth != self.depth
                || limits
                    .sides()
                    .any(|(_, limit)| limit.variables().contains(&over))
            {
                continue;
            }
            if let Some(meaning) = self.limited_meaning(subject, over, limits, span)? {
                return Ok(Some(meaning));
            }
        }
        Ok(None)
    }

    fn limited_meaning(
        &self,
        subject: &Expr,
        over: Variable,
        limits: Limits,
        span: &Span,
    ) -> Parsed<Option<Meaning>> {
        let (slot, array) = (over.slot, self.own_array(over));
        if let (Expr::Element(_, indices), Some(array)) = (subject, array) {
            self.check_indices(array, indices, span)?;
            return match limits.low {
                Some(Expr::Constant(meaning)) if limits.low == limits.high => {
                    let value = stored(&array.element, meaning, span)?;
                    Ok(Some(Meaning::Pinned {
                        slot,
                        indices: indices.clone(),
                        value,
                    }))
                }
                _ => Ok(None),
            };
        }
        let Expr::Fold {
            fold: fold @ (Fold::Sum | Fold::Any),
            variant,
            term,
            ..
        } = subject
        else {
            return Ok(None);
        };
        if *fold == Fold::Any && limits.high.is_some() {
            return Ok(None);
        }
        if let (Expr::Binary(Operator::Equal, left, right), Some(array)) = (&**term, array)
            && let (Expr::Variable(element), &Expr::Constant(meaning)) = (&**left, &**right)
            && *element == over
        {
            let value = stored(&array.element, meaning, span)?;
            return Ok(Some(Meaning::Counted {
                slot,
                value,
                limits,
            }));
        }
        Ok((*fold == Fold::Sum).then(|| Meaning::Total {
            slot,
            variant: *variant,
            term: (**term).clone(),
            limits,
        }))
    }

    fn check_indices(&self, array: &Array, indices: &[Expr], span: &Span) -> Parsed<()> {
        let rows = array.rows.clone().map(Count::Exact);
        for (index, length) in indices.iter().zip(rows.iter().chain([&array.length])) {
            let index = self.interval(index);
            if index.high < 1 || index.low > self.count_interval(length).high {
                return Err(unsatisfiable(span, "an index is out of range")
                    .help("rows, columns and elements count from 1"));
            }
        }
        Ok(())
    }
}
