//! The best input so far, and the one gate through which a better one comes.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::rc::Rc;

use counterex_input::{Format, Input};

use crate::repair::repair;
use crate::{Candidate, Probe};

/// Batches start small, since what follows a failing candidate is wasted, and then double.
const FIRST_BATCH: usize = 2;
const LARGEST_BATCH: usize = 32;
/// A batch is sent once it holds this many values, which bounds memory.
const BATCH_VALUES: u64 = 1_000_000;

/// About how many values the tries of one kind may hold together, when the effort is thorough.
const PATIENCE_VALUES: u64 = 50_000;
const MOST_PATIENCE: usize = 256;

/// From this size up, a candidate takes milliseconds to make, and more to run.
const HUGE: u64 = 100_000;

/// The probe asked to stop.
pub(crate) struct Stopped;

pub(crate) type Step<T> = Result<T, Stopped>;
pub(crate) type Pass = fn(&mut Search) -> Step<()>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Effort {
    Quick,
    Thorough,
}

pub(crate) struct Search<'a> {
    pub(crate) format: &'a Format,
    pub(crate) effort: Effort,
    best: Rc<Candidate>,
    probe: &'a mut dyn Probe<Error = Stopped>,
    /// Fingerprints of the candidates that did not fail.
    passed: HashSet<u64>,
}

impl<'a> Search<'a> {
    pub(crate) fn new(
        format: &'a Format,
        input: Input,
        probe: &'a mut dyn Probe<Error = Stopped>,
    ) -> Self {
        let best = Candidate {
            size: format.size(&input),
            distance: format.distance(&input),
            text: format.print(&input).into(),
            input,
        };
        Self {
            format,
            effort: Effort::Quick,
            best: Rc::new(best),
            probe,
            passed: HashSet::new(),
        }
    }

    pub(crate) fn best(&self) -> Rc<Candidate> {
        Rc::clone(&self.best)
    }

    /// How many places to try a step at. Where there are more, a sample stands for them.
    pub(crate) fn patience(&self) -> usize {
        match self.effort {
            Effort::Quick => self.least_patience(),
            Effort::Thorough => {
                let affordable = (PATIENCE_VALUES / self.best.size.max(1)) as usize;
                affordable.clamp(self.least_patience(), MOST_PATIENCE)
            }
        }
    }

    fn least_patience(&self) -> usize {
        if self.is_huge() { 4 } else { 8 }
    }

    pub(crate) fn is_huge(&self) -> bool {
        self.best.size >= HUGE
    }

    /// Whether the current effort tries anything that a quick one has not.
    pub(crate) fn is_worth_effort(&self) -> bool {
        self.patience() > self.least_patience()
    }

    /// Runs each pass once, and says whether any made progress.
    pub(crate) fn improves(&mut self, passes: &[Pass]) -> Step<bool> {
        let before = self.best();
        passes.iter().try_for_each(|pass| pass(self))?;
        Ok(!Rc::ptr_eq(&before, &self.best))
    }

    /// Like [`Self::improves`], but stops at the first pass that does.
    pub(crate) fn improves_once(&mut self, passes: &[Pass]) -> Step<bool> {
        for &pass in passes {
            if self.improves(&[pass])? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Applies each move in turn to a copy of the best input. The first result that fails becomes
    /// the best, and its move is returned. `edit` gives `None` for a move that doesn't apply.
    pub(crate) fn attempt<M>(
        &mut self,
        moves: impl IntoIterator<Item = M>,
        edit: impl Fn(&mut Input, &M) -> Option<()>,
    ) -> Step<Option<M>> {
        let mut moves = moves.into_iter().peekable();
        let mut limit = FIRST_BATCH;
        while moves.peek().is_some() {
            let (mut batch, mut labels, mut values) = (Vec::new(), Vec::new(), 0);
            while batch.len() < limit
                && values < BATCH_VALUES
                && let Some(next) = moves.next()
            {
                self.probe.check_time()?;
                let mut draft = self.best.input.clone();
                let Some(candidate) = edit(&mut draft, &next).and_then(|()| self.admit(draft))
                else {
                    continue;
                };
                let print = fingerprint(&candidate);
                if !self.passed.contains(&print) && labels.iter().all(|(other, _)| *other != print)
                {
                    values += candidate.size;
                    batch.push(candidate);
                    labels.push((print, next));
                }
            }
            let failing = if batch.is_empty() {
                None
            } else {
                self.probe.first_failing(&batch)?
            };
            for (position, (candidate, (print, label))) in batch.into_iter().zip(labels).enumerate()
            {
                if failing == Some(position) {
                    self.best = Rc::new(candidate);
                    return Ok(Some(label));
                }
                self.passed.insert(print);
            }
            limit = LARGEST_BATCH.min(limit * 2);
        }
        Ok(None)
    }

    /// Like [`Self::attempt`], but goes on with the later moves after one that works.
    pub(crate) fn attempt_each<M>(
        &mut self,
        moves: &[M],
        edit: impl Fn(&mut Input, &M) -> Option<()>,
    ) -> Step<()> {
        let mut next = 0;
        while let Some(worked) = self.attempt(next..moves.len(), |input, &index| {
            edit(input, &moves[index])
        })? {
            next = worked + 1;
        }
        Ok(())
    }

    /// The repaired draft, if it is valid and comes before the best.
    fn admit(&self, mut input: Input) -> Option<Candidate> {
        let (format, best) = (self.format, &self.best);
        repair(format, &mut input)?;
        let (size, distance) = (format.size(&input), format.distance(&input));
        if (size, distance) > (best.size, best.distance) {
            return None;
        }
        format.check(&input).ok()?;
        let text = format.print(&input).into();
        let is_smaller = (size, distance, &text) < (best.size, best.distance, &best.text);
        is_smaller.then_some(Candidate {
            size,
            distance,
            text,
            input,
        })
    }
}

fn fingerprint(candidate: &Candidate) -> u64 {
    let mut hasher = DefaultHasher::new();
    candidate.text.hash(&mut hasher);
    hasher.finish()
}
