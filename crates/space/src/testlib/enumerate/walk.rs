//! A depth-first walk over the choices of all inputs up to one size, a run for each leaf.

use super::menu::{Group, Menu};
use crate::SpaceError;
use crate::testlib::model::{Model, Role};
use crate::testlib::plan::{Plan, Spread};
use crate::testlib::tape::{Entry, Value};
use crate::testlib::trace::{SiteKey, Status, Trace};
use crate::testlib::validator::Validator;

/// A run may go this far past the size, so that a long word does not hide the shorter ones.
const SLACK: u64 = 64;

/// How many values of each choice are tried.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Breadth {
    All,
    /// This many of each size; counts are never cut short.
    First(u64),
    /// One stands for all where the value is inert, and no check can fail: enough to count.
    Shapes,
}

/// What the leaves under a choice came to.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
struct Fate {
    fits: bool,
    rejected: bool,
    overflows: bool,
}

impl Fate {
    const OVERFLOW: Self = Self {
        fits: false,
        rejected: false,
        overflows: true,
    };

    fn add(&mut self, other: Self) {
        self.fits |= other.fits;
        self.rejected |= other.rejected;
        self.overflows |= other.overflows;
    }
}

struct Frame {
    site: SiteKey,
    starts_line: bool,
    role: Role,
    is_bound: bool,
    groups: Vec<Group>,
    group: usize,
    index: u64,
    fate: Fate,
}

impl Frame {
    fn stands_for_all(&self, breadth: Breadth) -> bool {
        breadth == Breadth::Shapes && self.role == Role::Inert
    }

    fn value(&self, breadth: Breadth) -> Value {
        let group = &self.groups[self.group];
        // The widest bound makes a count too high rather than too low.
        let is_widest = self.stands_for_all(breadth) && self.is_bound;
        group.get(if is_widest {
            group.len() - 1
        } else {
            self.index
        })
    }

    /// Moves to the next value that is worth a try, given what the last one led to.
    fn advance(&mut self, below: Fate, breadth: Breadth, size: u64) -> bool {
        self.fate.add(below);
        match (self.role, self.value(breadth)) {
            (Role::Inert, value) if below == Fate::OVERFLOW => {
                // Every other number would be too large as well, if it were not rejected first.
                self.fate.rejected &= matches!(value, Value::Text(_));
                return false;
            }
            (Role::Count, Value::Number(count @ 1..))
                if below == Fate::OVERFLOW
                    || (!below.fits && count.unsigned_abs() > 2 * size + 2) =>
            {
                self.fate.overflows = true;
                return false;
            }
            _ => {}
        }
        let limit = match breadth {
            _ if self.stands_for_all(breadth) => 1,
            Breadth::First(limit) if self.role != Role::Count => limit,
            _ => u64::MAX,
        };
        self.index += 1;
        if self.index >= self.groups[self.group].len().min(limit) {
            (self.group, self.index) = (self.group + 1, 0);
        }
        self.group < self.groups.len()
    }
}

/// An input within the size that the validator accepted.
pub(super) struct Leaf {
    pub(super) trace: Trace,
    /// How many inputs it stands for.
    pub(super) weight: u64,
}

pub(super) struct Walk<'a> {
    validator: &'a Validator,
    model: &'a Model,
    plan: Plan,
    breadth: Breadth,
    frames: Vec<Frame>,
    pub(super) size: u64,
    pub(super) runs: u64,
    pub(super) is_done: bool,
    /// Whether some choice had values that could not be listed.
    pub(super) has_gap: bool,
    /// Whether there may be inputs larger than `size`.
    pub(super) has_larger: bool,
}

impl<'a> Walk<'a> {
    pub(super) fn new(
        validator: &'a Validator,
        model: &'a Model,
        size: u64,
        breadth: Breadth,
    ) -> Self {
        let mut plan = model.plan(Spread::Near(0));
        (plan.lenient, plan.max_size) = (breadth == Breadth::Shapes, size.saturating_add(SLACK));
        plan.ending.clear();
        for (rule, site) in plan.rules.iter_mut().zip(&model.sites) {
            rule.dominance = 100;
            rule.link = rule.link.filter(|_| site.text.has_length_check);
        }
        let frames = Vec::new();
        Self {
            validator,
            model,
            plan,
            breadth,
            frames,
            size,
            runs: 0,
            is_done: false,
            has_gap: false,
            has_larger: false,
        }
    }

    /// Makes one run.
    pub(super) fn step(&mut self) -> Result<Option<Leaf>, SpaceError> {
        let entry = |frame: &Frame| Entry {
            site: frame.site,
            starts_line: frame.starts_line,
            value: frame.value(self.breadth),
        };
        self.plan.tape = self.frames.iter().map(entry).collect();
        let trace = self.validator.draw(&self.plan)?;
        self.runs += 1;
        let Some(fate) = self.descend(&trace) else {
            return Ok(None);
        };
        let standing = self
            .frames
            .iter()
            .filter(|frame| frame.stands_for_all(self.breadth));
        let weight = standing.fold(1, |weight: u64, frame| {
            weight.saturating_mul(frame.groups[frame.group].len())
        });
        self.backtrack(fate);
        Ok(fate.fits.then_some(Leaf { trace, weight }))
    }

    /// Adds a frame for each new choice. Gives `None` if the run did not take their first values.
    fn descend(&mut self, trace: &Trace) -> Option<Fate> {
        let known = trace.choices.iter().take(self.frames.len());
        let mut room = self
            .size
            .saturating_sub(known.map(|choice| choice.size()).sum());
        for choice in trace.choices.iter().skip(self.frames.len()) {
            let menu = Menu::new(self.model, trace, choice, room);
            self.has_gap |= !menu.is_complete;
            self.has_larger |= menu.overflows;
            if menu.groups.is_empty() {
                return Some(Fate::OVERFLOW);
            }
            let frame = Frame {
                site: choice.site,
                starts_line: choice.starts_line,
                role: self.model.role(choice.site),
                is_bound: self.model.is_bound(choice.site),
                groups: menu.groups,
                group: 0,
                index: 0,
                fate: Fate {
                    overflows: menu.overflows,
                    ..Fate::default()
                },
            };
            let was_taken = frame.value(self.breadth) == trace.value(choice);
            self.frames.push(frame);
            if !was_taken {
                return None;
            }
            room -= choice.size();
        }
        Some(match trace.status {
            Status::Accepted => Fate {
                fits: true,
                ..Fate::default()
            },
            Status::TooLarge if trace.size > self.size => Fate::OVERFLOW,
            _ => {
                // Only a failed check is sure to be about the values, and not about how they were drawn.
                self.has_gap |= trace.condition.is_empty();
                Fate {
                    rejected: true,
                    ..Fate::default()
                }
            }
        })
    }

    fn backtrack(&mut self, mut fate: Fate) {
        self.has_larger |= fate.overflows;
        while let Some(frame) = self.frames.last_mut() {
            if frame.advance(fate, self.breadth, self.size) {
                return;
            }
            fate = frame.fate;
            self.has_larger |= fate.overflows;
            self.frames.pop();
        }
        self.is_done = true;
    }
}
