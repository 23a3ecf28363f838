//! Turning a suspected failure into one that may be reported.

use std::time::Duration;

use crate::examiner::{Failure, Finding, Question, Rigor, Usage};
use crate::inquiry::Bench;
use crate::{Flakiness, GraderError, Symptom};

/// A failure seen in a fresh process, under the real limits.
#[derive(Debug, Clone)]
pub(crate) struct Confirmed {
    pub(crate) question: Question,
    pub(crate) failure: Failure,
    pub(crate) flaky: Option<Flakiness>,
}

pub(crate) enum Confirmation {
    Held(Box<Confirmed>),
    Cleared(Usage),
    /// There was no answer to judge it by.
    Unknown,
}

/// A round of repeated runs ends at whichever bound comes first.
#[derive(Clone, Copy)]
struct Round {
    runs: u32,
    time: Duration,
}

/// Short enough to follow every confirmation.
const GLANCE: Round = Round {
    runs: 10,
    time: Duration::from_millis(40),
};
const RATE: Round = Round {
    runs: 100,
    time: Duration::from_secs(2),
};

/// Runs `question` again, properly this time.
pub(crate) fn confirm(
    bench: &Bench<'_>,
    question: &Question,
    suspect: Suspicion,
) -> Result<Confirmation, GraderError> {
    let examine = |rigor: Rigor| bench.examiner.examine(question, rigor, None);
    let finding = match suspect {
        Suspicion::CutOff | Suspicion::TimedOut => examine(Rigor::Alone)?,
        Suspicion::Failed { .. } => match examine(Rigor::Confirming)? {
            Finding::Failed(failure) if failure.symptom == Symptom::TooSlow => {
                examine(Rigor::Alone)?
            }
            finding => finding,
        },
    };
    let ran_briefly = !matches!(&finding, Finding::Failed(failure) if failure.is_slow_to_show());
    if suspect == Suspicion::CutOff && ran_briefly {
        bench.examiner.be_more_patient();
    }
    match (finding, suspect) {
        (Finding::Failed(failure), _) => {
            let flaky = look_for_flakiness(bench, question, &failure)?;
            Ok(held(question, *failure, flaky))
        }
        (Finding::Passed(usage), Suspicion::Failed { fresh }) => {
            let (mut rate, failure) = repeat(bench, question, Rigor::Fresh, RATE)?;
            rate.runs += 1;
            if failure.is_none() && !fresh {
                bench.examiner.distrust_warm_runs();
            }
            let flaky = |failure: Failure| held(question, failure, Some(rate));
            Ok(failure.map_or(Confirmation::Cleared(usage), flaky))
        }
        (Finding::Passed(usage), _) => Ok(Confirmation::Cleared(usage)),
        (Finding::Unchecked(_) | Finding::Cancelled, _) => Ok(Confirmation::Unknown),
    }
}

/// What a cheap run showed.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Suspicion {
    CutOff,
    TimedOut,
    Failed { fresh: bool },
}

impl Suspicion {
    pub(crate) fn of(failure: &Failure) -> Self {
        match failure.symptom {
            _ if failure.was_cut_off() => Self::CutOff,
            Symptom::TooSlow => Self::TimedOut,
            _ => Self::Failed {
                fresh: failure.outcome.fresh,
            },
        }
    }
}

fn held(question: &Question, failure: Failure, flaky: Option<Flakiness>) -> Confirmation {
    Confirmation::Held(Box::new(Confirmed {
        question: question.clone(),
        failure,
        flaky,
    }))
}

/// Fresh runs vary in memory layout and hash seeds; warm ones are cheap enough to be many.
fn look_for_flakiness(
    bench: &Bench<'_>,
    question: &Question,
    failure: &Failure,
) -> Result<Option<Flakiness>, GraderError> {
    if failure.is_slow_to_show() {
        return Ok(None);
    }
    let question = &Question {
        answer: failure.expected.clone(),
        ..question.clone()
    };
    let steady = |rigor: Rigor| -> Result<bool, GraderError> {
        let (rate, _) = repeat(bench, question, rigor, GLANCE)?;
        Ok(rate.failures == rate.runs)
    };
    let steady_fresh = steady(Rigor::Fresh)?;
    if steady_fresh && steady(Rigor::Quick)? {
        return Ok(None);
    }
    let (mut rate, _) = repeat(bench, question, Rigor::Fresh, RATE)?;
    if steady_fresh && rate.failures == rate.runs {
        bench.examiner.distrust_warm_runs();
        return Ok(None);
    }
    // The confirming run counts, and so does the fresh pass that raised the doubt.
    rate.failures += 1;
    rate.runs += 1 + u32::from(!steady_fresh);
    Ok(Some(rate))
}

/// Runs a case at least once; gives the rate of failure and one failure that was not a timeout.
fn repeat(
    bench: &Bench<'_>,
    question: &Question,
    rigor: Rigor,
    round: Round,
) -> Result<(Flakiness, Option<Failure>), GraderError> {
    let deadline = bench.deadline_in(round.time);
    let mut rate = Flakiness {
        failures: 0,
        runs: 0,
    };
    let mut example = None;
    while rate.runs == 0 || (rate.runs < round.runs && !bench.is_past(deadline)) {
        rate.runs += 1;
        if let Finding::Failed(failure) = bench.examiner.examine(question, rigor, None)? {
            rate.failures += 1;
            if failure.symptom != Symptom::TooSlow {
                example = Some(*failure);
            }
        }
    }
    Ok((rate, example))
}
