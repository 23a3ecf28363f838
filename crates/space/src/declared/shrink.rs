//! Joins the shrinker's probe to the grader's.

use counterex_input::{Format, Input};
use counterex_shrinker::Candidate;

use crate::{Case, Halt, Probe};

pub(super) fn shrink(format: &Format, input: Input, probe: &mut dyn Probe) -> Result<(), Halt> {
    // The probe keeps the smallest failure itself.
    counterex_shrinker::shrink(format, input, &mut Relay(probe)).map(drop)
}

struct Relay<'a>(&'a mut dyn Probe);

impl counterex_shrinker::Probe for Relay<'_> {
    type Error = Halt;

    fn first_failing(&mut self, candidates: &[Candidate]) -> Result<Option<usize>, Halt> {
        let case = |candidate: &Candidate| Case {
            size: candidate.size,
            distance: candidate.distance,
            text: candidate.text.clone(),
        };
        let cases: Vec<Case> = candidates.iter().map(case).collect();
        self.0.first_failing(&cases)
    }

    fn check_time(&mut self) -> Result<(), Halt> {
        self.0.check_time()
    }
}
