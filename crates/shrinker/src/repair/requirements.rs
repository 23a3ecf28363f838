//! Restores pinned cells, counted markers, sums and reachability.

use std::collections::VecDeque;
use std::ops::RangeInclusive;

use counterex_input::{Array, Cells, Expr, Limits, Meaning, Scope, Shape, Value, Variable};

use super::Repair;

impl Repair {
    pub(super) fn requirements(&mut self, blank: &Scope, values: &mut [Value]) -> Option<()> {
        let requirements = &blank.block().requirements;
        let mut pinned = Vec::new();
        for requirement in requirements {
            if let Meaning::Pinned {
                slot,
                indices,
                value,
            } = &requirement.meaning
            {
                let evaluate = |index: &Expr| index.evaluate(&blank.with(values)).ok();
                let indices: Vec<_> = indices.iter().map(evaluate).collect::<Option<_>>()?;
                let position = values[*slot].as_cells()?.position(&indices)?;
                values[*slot].numbers_mut()[position] = *value;
                pinned.push((*slot, position));
            }
        }
        for requirement in requirements {
            let scope = blank.with(values);
            match &requirement.meaning {
                Meaning::Counted {
                    slot,
                    value,
                    limits,
                } => {
                    let (array, wanted) = (array_in(blank, *slot)?, limits.range(&scope).ok()?);
                    let is_free = |position| !pinned.contains(&(*slot, position));
                    recount(array, values[*slot].numbers_mut(), *value, &wanted, is_free);
                }
                Meaning::Total {
                    slot, term, limits, ..
                } if !requirement.holds(&scope) => {
                    self.total(blank, values, *slot, term, limits)?;
                }
                _ => {}
            }
        }
        for requirement in requirements {
            let scope = blank.with(values);
            if let Meaning::Reachable { slot, ends } = &requirement.meaning
                && !requirement.holds(&scope)
            {
                let [from, to] = ends
                    .each_ref()
                    .map(|end| end.position(values[*slot].as_cells()?, &scope));
                if let Value::Array(cells) = &mut values[*slot] {
                    open_way(cells, array_in(blank, *slot)?.wall?, from?, to?);
                }
            }
        }
        Some(())
    }

    /// Repairs the plain sum of an array: by lowering what it must reach, or else by its elements.
    fn total(
        &mut self,
        blank: &Scope,
        values: &mut [Value],
        slot: usize,
        term: &Expr,
        limits: &Limits,
    ) -> Option<()> {
        let scope = blank.with(values);
        let element = &array_in(blank, slot)?.element;
        (*term
            == Expr::Variable(Variable {
                depth: scope.depth(),
                slot,
            }))
        .then_some(())?;
        let sum: i128 = values[slot]
            .numbers()
            .iter()
            .map(|&value| element.meaning(value))
            .sum();
        let (wanted, range) = (limits.range(&scope).ok()?, element.range(&scope).ok()?);
        if let Some(least) = &limits.low
            && sum < *wanted.start()
            && !matches!(least, Expr::Constant(_))
        {
            return self.ask_at_most(least, sum, &scope);
        }
        let mut change = sum
            .max(*wanted.start())
            .min(*wanted.end())
            .checked_sub(sum)?;
        for value in values[slot].numbers_mut().iter_mut().rev() {
            let moved = change
                .saturating_add((*value).into())
                .max((*range.start()).into())
                .min((*range.end()).into());
            change -= moved - i128::from(*value);
            *value = moved as i64;
        }
        Some(())
    }
}

fn array_in<'f>(scope: &Scope<'f>, slot: usize) -> Option<&'f Array> {
    match &scope.block().fields[slot].shape {
        Shape::Array(array) => Some(array),
        _ => None,
    }
}

/// Adds or removes occurrences of `marker`, from the end.
fn recount(
    array: &Array,
    values: &mut [i64],
    marker: i64,
    wanted: &RangeInclusive<i128>,
    is_free: impl Fn(usize) -> bool,
) {
    let mut count = values.iter().filter(|&&value| value == marker).count() as i128;
    let simplest = array.element.simplest();
    let other = simplest.saturating_add((marker == simplest).into());
    // A new marker takes the place of a plain cell if it can, and else of a wall.
    for replaced in [Some(other), array.wall, None] {
        for position in (0..values.len())
            .rev()
            .filter(|&position| is_free(position))
        {
            let value = &mut values[position];
            if wanted.contains(&count) {
                return;
            } else if count > *wanted.end() && *value == marker {
                (*value, count) = (other, count - 1);
            } else if count < *wanted.start()
                && *value != marker
                && replaced.is_none_or(|replaced| replaced == *value)
            {
                (*value, count) = (marker, count + 1);
            }
        }
    }
}

/// Opens as few walls as will join two cells.
fn open_way(cells: &mut Cells, wall: i64, from: usize, to: usize) {
    let mut came_from = vec![usize::MAX; cells.values.len()];
    came_from[from] = from;
    let mut pending = VecDeque::from([from]);
    while let Some(position) = pending.pop_front().filter(|&position| position != to) {
        for next in cells.neighbours(position) {
            if came_from[next] == usize::MAX {
                came_from[next] = position;
                match cells.values[next] == wall {
                    true => pending.push_back(next),
                    false => pending.push_front(next),
                }
            }
        }
    }
    for position in std::iter::successors(Some(to), |&position| {
        (position != from).then(|| came_from[position])
    }) {
        if cells.values[position] == wall {
            cells.values[position] = 0;
        }
    }
}
