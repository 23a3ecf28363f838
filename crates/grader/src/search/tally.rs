//! Keeping count of the cases that a search has dealt with.

use super::sweep::Resolution;
use super::{Kind, Search, Ticket};
use crate::examiner::{Failure, Question, Usage};
use crate::inquiry::Inquiry;
use crate::{Symptom, Verdict};

/// The result of one case.
#[derive(Debug, Clone)]
pub(crate) struct Measurement {
    /// The case's index in its lane.
    pub(crate) index: u64,
    pub(crate) name: String,
    pub(crate) size: u64,
    pub(crate) verdict: Verdict,
    pub(crate) usage: Usage,
}

impl Measurement {
    pub(super) fn new(
        ticket: Ticket,
        question: &Question,
        (verdict, usage): (Verdict, Usage),
    ) -> Self {
        Self {
            index: ticket.index,
            name: question.name.clone(),
            size: question.case.size,
            verdict,
            usage,
        }
    }
}

impl Search<'_> {
    /// Closes one case.
    pub(super) fn tally(
        &mut self,
        inquiry: &mut Inquiry<'_>,
        ticket: Ticket,
        question: &Question,
        resolution: Resolution,
        result: (Verdict, Usage),
    ) {
        let size = question.case.size;
        let coverage = &mut inquiry.coverage;
        *match ticket.kind {
            Kind::Stored => &mut coverage.stored,
            Kind::Exhaustive => &mut coverage.exhaustive,
            Kind::Random => &mut coverage.random,
            Kind::Adversarial => &mut coverage.adversarial,
        } += 1;
        inquiry.largest_size = inquiry.largest_size.max(Some(size));
        if ticket.kind == Kind::Exhaustive {
            inquiry.sweep.resolve(ticket.index, resolution);
        }
        if result.0 == Verdict::Accepted
            && self
                .largest_pass
                .as_ref()
                .is_none_or(|other| other.case < question.case)
        {
            self.largest_pass = Some(question.clone());
        }
        if result.0 != Verdict::Accepted
            && self
                .first_failure
                .as_ref()
                .is_none_or(|other| other.index > ticket.index)
        {
            self.first_failure = Some(Measurement::new(ticket, question, result));
        }
        if let Some(measurements) = &mut self.measurements {
            measurements.push(Measurement::new(ticket, question, result));
        }
        inquiry.bench.advance();
    }
}

/// What to tell the user about a failure under the real limits that did not come back.
pub(super) fn unrepeated_failure(
    question: &Question,
    failure: &Failure,
    again: Usage,
) -> Option<String> {
    let name = &question.name;
    match &failure.symptom {
        _ if failure.was_cut_off() || !failure.outcome.fresh => None,
        Symptom::TooSlow => Some(format!(
            "It went over the time limit on {name}, but took {:.2} s when run again alone; \
             a slower judge may reject it.",
            again.cpu.as_secs_f64()
        )),
        symptom => Some(format!(
            "It failed once on {name} ({symptom}) and then never again; \
             look for uninitialised memory, a race or unseeded randomness."
        )),
    }
}
