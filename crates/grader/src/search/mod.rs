//! Running lanes of cases until one fails.

mod lane;
mod schedule;
mod sweep;
mod tally;

use std::time::Duration;

use counterex_runner::Cancel;

pub(crate) use lane::{Extent, Kind, Lane};
pub(crate) use sweep::Sweep;
pub(crate) use tally::Measurement;

use self::lane::Maker;
use self::schedule::Schedule;
use self::sweep::Resolution;
use crate::confirm::{Confirmation, Suspicion, confirm};
use crate::dispatch::{Agenda, Flow};
use crate::examiner::{Failure, Finding, Question, Rigor, Usage};
use crate::inquiry::{Bench, Inquiry};
use crate::{GraderError, Verdict};

/// A search in progress. It can go on after each failure.
pub(crate) struct Search<'a> {
    schedule: Schedule<'a>,
    /// One for each case, where they are asked for.
    measurements: Option<Vec<Measurement>>,
    /// The earliest case that failed.
    first_failure: Option<Measurement>,
    /// The largest case that passed.
    largest_pass: Option<Question>,
}

/// Why [`Search::run`] came back.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Pause {
    /// A failure was confirmed and added to the leads.
    Found,
    OutOfCases,
    OutOfTime,
}

impl<'a> Search<'a> {
    pub(crate) fn new(lanes: Vec<Lane<'a>>) -> Self {
        Self {
            schedule: Schedule::new(lanes),
            measurements: None,
            first_failure: None,
            largest_pass: None,
        }
    }

    /// Ends after `budget`, which the lanes share by weight.
    pub(crate) fn within(mut self, bench: &Bench<'_>, budget: Duration) -> Self {
        self.schedule.limit_time(bench, budget);
        self
    }

    pub(crate) fn at_most(mut self, cases: u64) -> Self {
        self.schedule.cases_left = cases;
        self
    }

    /// Keeps the result of every case. Each timeout is then measured again, not only the first.
    pub(crate) fn recorded(mut self) -> Self {
        self.measurements = Some(Vec::new());
        self
    }

    pub(crate) fn into_measurements(self) -> Vec<Measurement> {
        let mut measurements = self.measurements.unwrap_or_default();
        measurements.sort_by_key(|measurement| measurement.index);
        measurements
    }

    /// How many stored and adversarial cases have not been run.
    pub(crate) fn listed_cases_left(&self) -> u64 {
        self.schedule.listed_cases_left()
    }

    pub(crate) fn first_failure(&self) -> Option<&Measurement> {
        self.first_failure.as_ref()
    }

    pub(crate) fn largest_pass(&self) -> Option<&Question> {
        self.largest_pass.as_ref()
    }

    /// Goes on to the next failure that tells something new.
    pub(crate) fn run(&mut self, inquiry: &mut Inquiry<'_>) -> Result<Pause, GraderError> {
        let bench = inquiry.bench;
        loop {
            let mut round = Round {
                search: self,
                inquiry,
                suspect: None,
            };
            bench
                .workers
                .dispatch(&mut round, |task, cancel| task.run(&bench, cancel))?;
            let Some(suspect) = round.suspect else {
                return self.schedule.reason_for_ending(inquiry);
            };
            if self.settle(inquiry, suspect)? {
                return Ok(Pause::Found);
            }
        }
    }

    /// Goes on to the first failure, or through every failure `to_the_end`.
    pub(crate) fn proceed(
        &mut self,
        inquiry: &mut Inquiry<'_>,
        to_the_end: bool,
    ) -> Result<(), GraderError> {
        while self.run(inquiry)? == Pause::Found && to_the_end {}
        Ok(())
    }

    fn settle(&mut self, inquiry: &mut Inquiry<'_>, suspect: Suspect) -> Result<bool, GraderError> {
        let Suspect {
            ticket,
            question,
            failure,
        } = suspect;
        let suspicion = Suspicion::of(&failure);
        match confirm(&inquiry.bench, &question, suspicion)? {
            Confirmation::Held(confirmed) => {
                let failure = &confirmed.failure;
                let runaway = suspicion == Suspicion::CutOff && failure.is_slow_to_show();
                let resolution = if runaway {
                    Resolution::Runaway
                } else {
                    Resolution::Judged
                };
                let result = (failure.symptom.verdict(), Usage::of(&failure.outcome));

                self.tally(inquiry, ticket, &question, resolution, result);
                inquiry.bench.announce(&failure.symptom, &question.case);
                inquiry.leads.add(*confirmed);
                return Ok(true);
            }
            Confirmation::Cleared(usage) => {
                if let Some(note) = tally::unrepeated_failure(&question, &failure, usage) {
                    inquiry.note(note);
                }
                self.tally(
                    inquiry,
                    ticket,
                    &question,
                    Resolution::Judged,
                    (Verdict::Accepted, usage),
                );
            }
            Confirmation::Unknown => {
                let usage = Usage::of(&failure.outcome);
                self.tally(
                    inquiry,
                    ticket,
                    &question,
                    Resolution::Unchecked,
                    (Verdict::Accepted, usage),
                );
            }
        }
        Ok(false)
    }
}

/// Names one case of one lane.
#[derive(Debug, Clone, Copy)]
struct Ticket {
    lane: usize,
    index: u64,
    kind: Kind,
}

struct Task<'a> {
    ticket: Ticket,
    rigor: Rigor,
    source: Source<'a>,
}

enum Source<'a> {
    Ready(Question),
    ToMake(Maker<'a>),
}

struct Done {
    /// `None` for a blank draw.
    result: Option<(Question, Finding)>,
    time: Duration,
}

impl Task<'_> {
    fn run(&self, bench: &Bench<'_>, cancel: &Cancel) -> Result<Done, GraderError> {
        let began = bench.examiner.clock();
        let question = match &self.source {
            Source::Ready(question) => Some(question.clone()),
            Source::ToMake(make) => make(self.ticket.index)?,
        };
        let examine = |question: Question| {
            let finding = bench.examiner.examine(&question, self.rigor, Some(cancel));
            finding.map(|finding| (question, finding))
        };
        let result = question.map(examine).transpose()?;
        Ok(Done {
            result,
            time: bench.examiner.clock().saturating_sub(began),
        })
    }
}

/// A failure that awaits confirmation.
struct Suspect {
    ticket: Ticket,
    question: Question,
    failure: Failure,
}

/// The stretch of a search up to its next suspect.
struct Round<'r, 'a, 'i> {
    search: &'r mut Search<'a>,
    inquiry: &'r mut Inquiry<'i>,
    suspect: Option<Suspect>,
}

impl<'a> Agenda for Round<'_, 'a, '_> {
    type Task = Task<'a>;
    type Done = Done;

    fn next(&mut self, horizon: u64) -> Result<Option<(u64, Task<'a>)>, GraderError> {
        // No other lane can beat a failure that the sweep reached.
        let only = self.suspect.as_ref().map(|suspect| suspect.ticket.kind);
        let only = only.filter(|&kind| kind == Kind::Exhaustive);
        self.search.schedule.next(self.inquiry, horizon, only)
    }

    fn record(&mut self, _position: u64, task: Task<'a>, done: Option<Done>) -> Flow {
        let ticket = task.ticket;
        let schedule = &mut self.search.schedule;
        let Some(Done { result, time }) = done else {
            schedule.put_back(self.inquiry, ticket);
            return Flow::Continue;
        };
        schedule.charge(ticket, time, result.is_none());
        let Some((question, finding)) = result else {
            return Flow::Continue;
        };
        let (resolution, result) = match finding {
            Finding::Passed(usage) => (Resolution::Judged, (Verdict::Accepted, usage)),
            Finding::Unchecked(usage) => (Resolution::Unchecked, (Verdict::Accepted, usage)),
            Finding::Cancelled => {
                schedule.put_back(self.inquiry, ticket);
                return Flow::Continue;
            }
            Finding::Failed(failure) if self.tells_something_new(ticket, &question, &failure) => {
                let suspect = Suspect {
                    ticket,
                    question,
                    failure: *failure,
                };
                if let Some(later) = self.suspect.replace(suspect) {
                    self.search.schedule.put_back(self.inquiry, later.ticket);
                }
                return Flow::Stop;
            }
            Finding::Failed(failure) => {
                let resolution = if failure.was_cut_off() {
                    Resolution::CutOff
                } else {
                    Resolution::Judged
                };
                if let Some(lead) = self.inquiry.leads.get_mut(&failure.symptom)
                    && !failure.was_cut_off()
                    && question.answer.is_none()
                {
                    lead.extend_trail(question.case.clone());
                }
                (
                    resolution,
                    (failure.symptom.verdict(), Usage::of(&failure.outcome)),
                )
            }
        };
        self.search
            .tally(self.inquiry, ticket, &question, resolution, result);
        Flow::Continue
    }
}

impl Round<'_, '_, '_> {
    fn tells_something_new(&self, ticket: Ticket, question: &Question, failure: &Failure) -> bool {
        let in_sweep = ticket.kind == Kind::Exhaustive;
        if failure.was_cut_off() {
            return match in_sweep {
                true => !self.inquiry.sweep.runaway_confirmed(),
                false => !self.inquiry.leads.has_runaway(),
            };
        }
        let recorded = self.search.measurements.is_some();
        match self.inquiry.leads.get(&failure.symptom) {
            Some(_) if recorded && Suspicion::of(failure) == Suspicion::TimedOut => true,
            Some(lead) => in_sweep && question.case < *lead.case(),
            None => true,
        }
    }
}
