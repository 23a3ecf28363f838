//! Running a solution against an interactor.

use std::os::fd::AsFd;
use std::panic::resume_unwind;
use std::sync::atomic::AtomicU64;
use std::thread;

use super::Wiring;
use super::relay::{Lane, relay};
use crate::error::Attempt;
use crate::{Ending, Interaction, Job, Outcome, Program, RunnerError};

pub(crate) fn interact(
    (solution, solution_job): (&Program, &Job),
    (interactor, interactor_job): (&Program, &Job),
) -> Result<Interaction, RunnerError> {
    let lane_from = |job: &Job| Lane::new(job.limits.output_bytes).or_fail("make a pipe");
    let (questions, solution_stdout, interactor_stdin) = lane_from(solution_job)?;
    let (answers, interactor_stdout, solution_stdin) = lane_from(interactor_job)?;
    let solution_job = Job {
        stdin: &[],
        ..*solution_job
    };
    // When each waits for the other, the solution must be the one to run out of time.
    let mut interactor_job = Job {
        stdin: &[],
        cutoff: None,
        ..*interactor_job
    };
    let patience = solution_job.limits.wall.saturating_mul(2);
    interactor_job.limits.wall = interactor_job.limits.wall.saturating_add(patience);
    interactor_job.cancel = interactor_job.cancel.or(solution_job.cancel);

    let pulse = &AtomicU64::new(0);
    let (both_ended, solution_running) = std::io::pipe().or_fail("make a pipe")?;
    let interactor_running = solution_running.try_clone().or_fail("make a pipe")?;
    let take_part = |program: &Program, job: &Job, stdin, stdout, _running| {
        program.run_wired(
            job,
            Some(Wiring {
                stdin,
                stdout,
                pulse,
            }),
        )
    };
    thread::scope(|scope| {
        let solution = scope.spawn(|| {
            take_part(
                solution,
                &solution_job,
                solution_stdin,
                solution_stdout,
                solution_running,
            )
        });
        let interactor = scope.spawn(|| {
            take_part(
                interactor,
                &interactor_job,
                interactor_stdin,
                interactor_stdout,
                interactor_running,
            )
        });
        let mut lanes = [questions, answers];
        let ended_first = relay(&mut lanes, both_ended.as_fd(), pulse);
        let [questions, answers] = lanes.map(|lane| (lane.transcript, lane.overflowed));
        let join = |side: thread::ScopedJoinHandle<Result<Outcome, RunnerError>>,
                    (transcript, overflowed)| {
            let mut outcome = side.join().unwrap_or_else(|panic| resume_unwind(panic))?;
            outcome.stdout = transcript;
            if overflowed {
                (outcome.ending, outcome.exception) = (Ending::OutputLimit, None);
            }
            Ok::<_, RunnerError>(outcome)
        };
        Ok(Interaction {
            solution: join(solution, questions)?,
            interactor: join(interactor, answers)?,
            interactor_ended_first: ended_first.or_fail("relay a dialogue")? == 1,
        })
    })
}
