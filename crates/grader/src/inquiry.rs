//! The state of one solution's examination.

use std::sync::Arc;
use std::time::Duration;

use counterex_space::{Case, InputSpace};

use crate::dispatch::Workers;
use crate::examiner::Examiner;
use crate::leads::Leads;
use crate::search::Sweep;
use crate::{Coverage, Event, Listener, Stage, Symptom};

/// The tools of an inquiry, which workers share.
#[derive(Clone, Copy)]
pub(crate) struct Bench<'a> {
    pub(crate) space: &'a dyn InputSpace,
    pub(crate) examiner: &'a dyn Examiner,
    pub(crate) workers: Workers<'a>,
    pub(crate) listener: Listener<'a>,
}

impl Bench<'_> {
    pub(crate) fn begin(&self, stage: Stage) {
        (self.listener)(&Event::Began(stage));
    }

    pub(crate) fn advance(&self) {
        (self.listener)(&Event::Advanced);
    }

    pub(crate) fn announce(&self, symptom: &Symptom, case: &Case) {
        let size = self.space.describe_size(case.size);
        (self.listener)(&Event::Best {
            symptom,
            size: &size,
        });
    }

    pub(crate) fn deadline_in(&self, budget: Duration) -> Duration {
        self.examiner.clock().saturating_add(budget)
    }

    pub(crate) fn is_past(&self, deadline: Duration) -> bool {
        self.examiner.clock() >= deadline
    }
}

/// What has been learnt about one solution. It stays whole when the user interrupts.
pub(crate) struct Inquiry<'a> {
    pub(crate) bench: Bench<'a>,
    pub(crate) leads: Leads,
    pub(crate) sweep: Sweep<'a>,
    pub(crate) coverage: Coverage,
    pub(crate) largest_size: Option<u64>,
    pub(crate) notes: Vec<String>,
    /// Whether the sweep began after warm runs were given up.
    sweep_is_cold: bool,
}

impl<'a> Inquiry<'a> {
    pub(crate) fn new(bench: Bench<'a>) -> Self {
        Self {
            bench,
            leads: Leads::default(),
            sweep: Sweep::new(bench.space),
            coverage: Coverage::default(),
            largest_size: None,
            notes: Vec::new(),
            sweep_is_cold: bench.examiner.is_cold(),
        }
    }

    pub(crate) fn note(&mut self, note: impl Into<String>) {
        let note = note.into();
        if !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }

    /// Starts the sweep again if it rests on warm runs that have since proved unreliable.
    pub(crate) fn discard_doubtful_sweep(&mut self) {
        if !self.sweep_is_cold && self.bench.examiner.is_cold() {
            self.sweep = Sweep::new(self.bench.space);
            self.sweep_is_cold = true;
            self.coverage.exhaustive = 0;
        }
    }
}

/// A case whose structure is unknown, sized by its tokens.
pub(crate) fn unparsed_case(text: Arc<str>) -> Case {
    let values = |token: &str| match token.parse::<f64>() {
        Ok(_) if token.len() <= 20 => 1,
        _ => token.len() as u64,
    };
    Case {
        size: text.split_ascii_whitespace().map(values).sum(),
        distance: 0,
        text,
    }
}
