//! One walk through the choices that make up an input.
//!
//! A walk turns back early only where no valid input lies ahead, and what it reaches is checked
//! whole. So pruning can cost time, but never an input.

use std::cell::LazyCell;

use counterex_input::{Count, Format, Input, Record, Scalar, Scope, Shape, Value};

use super::options::Options;
use super::purse::Purse;
use crate::outline::Outline;
use crate::outlook::{ANY_LEVEL, Allowance, Interval, Measure, Site};

/// Makes each choice of a walk.
pub(super) trait Chooser {
    /// One of the options; `None` at a dead end.
    fn choose(&mut self, options: impl FnOnce() -> Option<Options>) -> Option<i64>;

    /// Whether an earlier walk went on from here, having passed the same checks.
    fn is_repeating(&self) -> bool;
}

/// Measures all that follows some point of the input. Most walks never need to ask.
pub(super) type After<'a> = &'a dyn Fn() -> Option<Measure>;

pub(super) struct Walk<'a, C> {
    pub(super) chooser: &'a mut C,
    pub(super) purse: Purse,
}

impl<C: Chooser> Walk<'_, C> {
    pub(super) fn input(&mut self, format: &Format, outline: &Outline) -> Option<Input> {
        let scope = Scope::root(&outline.block, &[]);
        let input = Record::new(self.block(outline, &scope, &[], &|| Some(Measure::NOTHING))?);
        (self.purse.is_spent() && format.check(&input).is_ok()).then_some(input)
    }

    pub(super) fn block(
        &mut self,
        outline: &Outline,
        frame: &Scope,
        allowances: &[Allowance],
        after: After,
    ) -> Option<Vec<Value>> {
        let after = LazyCell::new(after);
        let mut values = Vec::with_capacity(outline.parts.len());
        for slot in 0..outline.parts.len() {
            let site = Site {
                outline,
                slot,
                scope: &frame.with(&values),
                allowances,
            };
            values.push(self.field(&site, &|| *after)?);
            let scope = frame.with(&values);
            if !self.chooser.is_repeating()
                && !outline.decided_at(slot).all(|rule| rule.holds(&scope))
            {
                return None;
            }
        }
        Some(values)
    }

    fn field(&mut self, site: &Site, after_block: After) -> Option<Value> {
        let after =
            |count: usize| Some(site.ahead(count.into(), ANY_LEVEL).ok()?.1 + after_block()?);
        match &site.field().shape {
            Shape::Scalar(scalar) => self.scalar(site, scalar, after_block).map(Value::Scalar),
            Shape::Array(array) => {
                let columns = self.count(site, &array.length, after_block)?;
                self.array(site, array, columns, &|| after(columns))
                    .map(Value::Array)
            }
            Shape::Repeat(repeat) => {
                let count = self.count(site, &repeat.count, after_block)?;
                self.rows(site, repeat, count, &|| after(count))
                    .map(Value::Rows)
            }
        }
    }

    fn scalar(&mut self, site: &Site, scalar: &Scalar, after: After) -> Option<i64> {
        let value = self.chooser.choose(|| {
            let (mut window, after) = (
                self.purse.worth_trying(site, site.range(scalar).ok()?),
                after()?,
            );
            if site.needs_foresight() {
                window = self.purse.fitting(site, window, after)?;
            }
            let (own, later) = site.ahead(window.into(), ANY_LEVEL).ok()?;
            let rest = (later + after).distance;
            (self.purse.affords(own + later + after))
                .then(|| self.purse.values(window, scalar.simplest(), rest))
        })?;
        self.purse.spend(1, value.abs_diff(scalar.simplest()));
        Some(value)
    }

    fn count(&mut self, site: &Site, count: &Count, after: After) -> Option<usize> {
        let count = self.chooser.choose(|| {
            let after = after()?;
            let counts = self.purse.fitting(site, site.counts(count).ok()?, after)?;
            let (own, later) = site.ahead(Interval::from(counts), ANY_LEVEL).ok()?;
            self.purse
                .affords(own + later + after)
                .then(|| counts.into())
        })?;
        usize::try_from(count).ok()
    }
}
