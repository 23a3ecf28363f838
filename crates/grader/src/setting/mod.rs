//! Work for problem setters: writing suites and checking a problem.

mod kill;
mod suite;
mod verify_solutions;
mod verify_tests;

pub use suite::SuiteCase;

use crate::{Check, CheckStatus, GraderError, Judge, Listener, Options};

impl Judge {
    /// Checks the problem itself, and hands over each check as it is done.
    pub fn verify(
        &self,
        options: &Options,
        listener: Listener<'_>,
        mut done: impl FnMut(Check),
    ) -> Result<(), GraderError> {
        done(self.check_stored_inputs()?);
        done(self.check_stored_answers()?);
        if !self.has_only_stored_tests() {
            done(self.check_generation(options)?);
        }
        for solution in &self.problem.solutions {
            done(self.check_solution(solution, options, listener)?);
        }
        for part in &self.problem.left_out {
            done(check("left out", CheckStatus::Skipped, part));
        }
        Ok(())
    }
}

fn check(subject: &str, status: CheckStatus, detail: impl Into<String>) -> Check {
    Check {
        subject: subject.to_owned(),
        status,
        detail: detail.into(),
    }
}

/// Passes with `summary` unless there are faults.
fn check_for_faults(subject: &str, faults: &[String], summary: String) -> Check {
    match faults {
        [] => check(subject, CheckStatus::Passed, summary),
        _ => check(subject, CheckStatus::Failed, faults.join("\n")),
    }
}

/// Turns a fault of the problem into a finding, so that the other checks still run.
fn as_finding<T>(result: Result<T, GraderError>) -> Result<Result<T, String>, GraderError> {
    match result {
        Err(error @ (GraderError::Problem(_) | GraderError::Reference(_))) => {
            Ok(Err(error.to_string()))
        }
        other => other.map(Ok),
    }
}
