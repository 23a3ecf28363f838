//! Every valid input, smallest first.

mod menu;
mod walk;

use self::walk::{Breadth, Walk};
use super::model::Model;
use super::validator::Validator;
use crate::{Enumerated, SpaceError};

const MAX_COUNTING_RUNS: u64 = 400;
/// A size with more inputs than this is not walked whole, so that larger sizes get their turn.
const MAX_INPUTS_OF_A_SIZE: u64 = 200_000;
const MAX_RUNS_OF_A_SIZE: u64 = 2 * MAX_INPUTS_OF_A_SIZE;
/// After a gap: the runs spent on each size, and how many sizes are tried.
const RUNS_AFTER_GAP: u64 = 1500;
const SIZES_AFTER_GAP: u64 = 100;

/// Counts inputs as if every check passed, so it is often too high.
pub(super) fn count_up_to(
    validator: &Validator,
    model: &Model,
    size: u64,
) -> Result<u64, SpaceError> {
    let mut walk = Walk::new(
        validator,
        model,
        size.min(MAX_INPUTS_OF_A_SIZE),
        Breadth::Shapes,
    );
    let mut count = 0_u64;
    while !walk.is_done && !walk.has_gap && walk.runs < MAX_COUNTING_RUNS && count < u64::MAX {
        count = count.saturating_add(walk.step()?.map_or(0, |leaf| leaf.weight));
    }
    let is_whole = walk.is_done && !walk.has_gap && (walk.size == size || !walk.has_larger);
    Ok(if is_whole { count } else { u64::MAX })
}

pub(super) struct Enumeration<'a> {
    validator: &'a Validator,
    model: &'a Model,
    walk: Option<Walk<'a>>,
    next_size: Option<u64>,
    gap: Option<u64>,
}

impl<'a> Enumeration<'a> {
    pub(super) fn new(validator: &'a Validator, model: &'a Model) -> Self {
        Self {
            validator,
            model,
            walk: None,
            next_size: Some(0),
            gap: None,
        }
    }

    fn begin(&mut self, size: u64) -> Result<Enumerated, SpaceError> {
        let is_whole = self.gap.is_none()
            && count_up_to(self.validator, self.model, size)? <= MAX_INPUTS_OF_A_SIZE;
        let fits = |breadth: &u64| breadth.saturating_pow(size.min(64) as u32) <= RUNS_AFTER_GAP;
        let narrow = (2..=RUNS_AFTER_GAP).take_while(fits).last().unwrap_or(2);
        let breadth = if is_whole {
            Breadth::All
        } else {
            Breadth::First(narrow)
        };
        self.walk = Some(Walk::new(self.validator, self.model, size, breadth));
        Ok(if is_whole {
            Enumerated::Working
        } else {
            self.leave_gap(size)
        })
    }

    fn leave_gap(&mut self, size: u64) -> Enumerated {
        match self.gap {
            Some(_) => Enumerated::Working,
            None => Enumerated::Gap {
                size: *self.gap.insert(size),
            },
        }
    }

    fn go_on(&mut self, mut walk: Walk<'a>) -> Result<Enumerated, SpaceError> {
        let size = walk.size;
        let is_spent = walk.runs
            >= if self.gap.is_some() {
                RUNS_AFTER_GAP
            } else {
                MAX_RUNS_OF_A_SIZE
            };
        let item = if self.gap.is_none() && (walk.has_gap || (is_spent && !walk.is_done)) {
            self.leave_gap(size)
        } else if walk.is_done || is_spent {
            let goes_on = (walk.has_larger || is_spent)
                && self.gap.is_none_or(|gap| size < gap + SIZES_AFTER_GAP);
            self.next_size = goes_on.then_some(size + 1);
            return Ok(Enumerated::Working);
        } else {
            let case = walk.step()?.and_then(|leaf| leaf.trace.case());
            case.filter(|case| case.size == size)
                .map_or(Enumerated::Working, Enumerated::Case)
        };
        self.walk = Some(walk);
        Ok(item)
    }
}

impl Iterator for Enumeration<'_> {
    type Item = Result<Enumerated, SpaceError>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(match self.walk.take() {
            Some(walk) => self.go_on(walk),
            None => {
                let size = self.next_size.take()?;
                self.begin(size)
            }
        })
    }
}
