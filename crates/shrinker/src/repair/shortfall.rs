//! Lowers the numbers behind a count or bound that asks for too much.

use counterex_input::{Expr, Format, Input, Scope, Shape, Value};

use crate::places::{field_at, in_scope, path_of};

/// In the block at `rows`, `wanted` must come down to `actual`.
pub(super) struct Shortfall {
    pub(super) rows: Vec<(usize, usize)>,
    pub(super) wanted: Expr,
    pub(super) actual: i128,
}

impl Shortfall {
    /// Lowers the variables as little as will do, the last one first.
    pub(super) fn settle(&self, format: &Format, input: &mut Input) -> Option<()> {
        for variable in self.wanted.variables().into_iter().rev() {
            let before = self.excess(format, input)?;
            let Some(path) = path_of(variable, &self.rows).filter(|_| before > 0) else {
                continue;
            };
            let (Some(Shape::Scalar(scalar)), Some(&Value::Scalar(current))) = (
                field_at(format, input, &path).map(|field| &field.shape),
                input.get(&path),
            ) else {
                continue;
            };
            let mut excess_at = |value: i64| {
                *input.get_mut(&path)? = Value::Scalar(value);
                self.excess(format, input)
            };
            let (mut low, mut high) = (*scalar.extent.start(), current);
            if excess_at(low).is_none_or(|excess| excess >= before) {
                low = current;
            }
            while high.abs_diff(low) > 1 {
                let middle = low.midpoint(high);
                match excess_at(middle).is_some_and(|excess| excess <= 0) {
                    true => low = middle,
                    false => high = middle,
                }
            }
            excess_at(low)?;
        }
        (self.excess(format, input)? <= 0).then_some(())
    }

    fn excess(&self, format: &Format, input: &Input) -> Option<i128> {
        let root = Scope::root(format.root(), &input.values);
        in_scope(&root, &self.rows, |scope| self.wanted.evaluate(scope).ok())?
            .checked_sub(self.actual)
    }
}
