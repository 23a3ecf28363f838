//! Checking warm runs against fresh ones.

use std::sync::atomic::{AtomicU64, Ordering};

use crate::{Ending, Job, Outcome, Program, RunnerError};

/// The first two runs are compared, since state can leak only from the second on.
const EARLY_RUNS: [u64; 4] = [0, 1, 127, 1023];
const LATER_INTERVAL: u64 = 4096;

/// Counts the warm runs that ended by themselves, the only ones that can be compared.
#[derive(Debug, Default)]
pub(super) struct Schedule(AtomicU64);

impl Schedule {
    pub(super) fn is_due(&self, warm: &Outcome) -> bool {
        matches!(warm.ending, Ending::Exited(_) | Ending::Signalled(_)) && {
            let run = self.0.fetch_add(1, Ordering::Relaxed);
            EARLY_RUNS.contains(&run) || run.is_multiple_of(LATER_INTERVAL)
        }
    }
}

/// The outcome of a fresh run, if it shows that the warm one cannot be trusted.
pub(super) fn contradiction(
    program: &Program,
    job: &Job,
    warm: &Outcome,
) -> Result<Option<Outcome>, RunnerError> {
    // The warm run has ended, so this one should too; and a check that is due must not be lost.
    let job = Job {
        cutoff: None,
        cancel: None,
        ..*job
    };
    let fresh = program.run(&job)?;
    if agree(warm, &fresh) {
        return Ok(None);
    }
    // A program that disagrees with itself, such as a generator seeded by the clock, proves
    // nothing by its output. A different ending still counts.
    let varies = warm.ending == fresh.ending && !agree(&fresh, &program.run(&job)?);
    Ok((!varies).then_some(fresh))
}

fn agree(one: &Outcome, other: &Outcome) -> bool {
    one.ending == other.ending
        && one.exception == other.exception
        && one.stdout == other.stdout
        && one.files == other.files
}
