//! Turns a comparison into a bound on the last value that it names.

use super::meanings::readings;
use super::names::Names;
use super::unsatisfiable;
use crate::syntax::{Parsed, Span};
use crate::{Array, Block, Expr, Fold, Limits, Meaning, Operator, Shape, Side, Variable};

/// Adds the bounds that `condition` implies to their field, and says whether there were any.
pub(super) fn narrow(
    block: &mut Block,
    condition: &Expr,
    span: &Span,
    names: &Names,
) -> Parsed<Meaning> {
    let here = names.with(&block.fields);
    let (target, condition) = match condition {
        Expr::Fold {
            fold: Fold::All,
            over,
            term,
            ..
        } => (Some(*over), &**term),
        _ => (condition.variables().into_iter().max(), condition),
    };
    let Some(target) = target.filter(|target| target.depth == names.depth) else {
        return Ok(Meaning::Other);
    };
    let Some(bounds) = here.implied_bounds(condition, target) else {
        return Ok(Meaning::Other);
    };
    let scalar = match &block.fields[target.slot].shape {
        Shape::Scalar(scalar) => scalar,
        Shape::Array(array) => &array.element,
        Shape::Repeat(_) => return Ok(Meaning::Other),
    };
    if scalar.symbol(scalar.simplest()).is_some() {
        return Ok(Meaning::Other);
    }
    let on = |side| {
        scalar
            .implied
            .iter()
            .chain(&bounds)
            .filter(move |bound| bound.0 == side)
            .map(|bound| here.interval(&bound.1))
    };
    if let (Some(low), Some(high)) = (
        on(Side::Lower).map(|reach| reach.low).max(),
        on(Side::Upper).map(|reach| reach.high).min(),
    ) && low > high
    {
        return Err(unsatisfiable(
            span,
            "no value lies within all of its bounds",
        ));
    }
    if let Shape::Scalar(scalar)
    | Shape::Array(Array {
        element: scalar, ..
    }) = &mut block.fields[target.slot].shape
    {
        scalar.implied.extend(bounds);
    }
    Ok(Meaning::Implied)
}

impl Names<'_> {
    /// Bounds on `target` that say the same as `condition`, in terms of earlier values.
    fn implied_bounds(&self, condition: &Expr, target: Variable) -> Option<Vec<(Side, Expr)>> {
        let used = condition.variables();
        if used.iter().filter(|used| **used >= target).count() != 1 {
            return None;
        }
        let names_target = |(subject, _): &(&Expr, Limits)| subject.variables().contains(&target);
        let (subject, limits) = readings(condition).into_iter().find(names_target)?;
        limits
            .sides()
            .map(|(side, limit)| self.isolate(subject, target, side, limit.clone()))
            .collect()
    }

    /// Turns a bound on `subject` into one on `target`, which occurs in it once.
    fn isolate(
        &self,
        subject: &Expr,
        target: Variable,
        side: Side,
        bound: Expr,
    ) -> Option<(Side, Expr)> {
        let Expr::Binary(operator, left, right) = subject else {
            return (*subject == Expr::Variable(target)).then_some((side, bound));
        };
        let is_left = left.variables().contains(&target);
        let (inner, other) = if is_left {
            (left, (**right).clone())
        } else {
            (right, (**left).clone())
        };
        let (side, bound) = match (operator, side) {
            (Operator::Add, _) => (side, Expr::binary(Operator::Subtract, bound, other)),
            (Operator::Subtract, _) if is_left => (side, Expr::binary(Operator::Add, bound, other)),
            (Operator::Subtract, Side::Lower) => {
                (Side::Upper, Expr::binary(Operator::Subtract, other, bound))
            }
            (Operator::Subtract, Side::Upper) => {
                (Side::Lower, Expr::binary(Operator::Subtract, other, bound))
            }
            (Operator::Multiply, _) if self.interval(&other).low > 0 => {
                // A lower bound rounds up.
                let shift = i128::from(side == Side::Lower);
                (
                    side,
                    Expr::binary(Operator::Divide, bound.plus(-shift), other).plus(shift),
                )
            }
            _ => return None,
        };
        self.isolate(inner, target, side, bound)
    }
}
