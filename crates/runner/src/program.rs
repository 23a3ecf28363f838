//! A program that is ready to run.

use crate::{Job, Limits, Outcome, RunnerError};

/// A built program.
#[derive(Debug, Clone)]
pub struct Program {
    _private: (),
}

impl Program {
    pub fn language(&self) -> &str {
        todo!()
    }
    pub fn allowances(&self, _stated: Limits) -> Limits {
        todo!()
    }
    pub fn run(&self, _job: &Job) -> Result<Outcome, RunnerError> {
        todo!()
    }
    pub fn run_warm(&self, _job: &Job) -> Result<Outcome, RunnerError> {
        todo!()
    }
    pub fn go_cold(&self, _reason: &str) {
        todo!()
    }
    pub fn cold_reason(&self) -> Option<String> {
        todo!()
    }
    pub fn hints(&self, _outcome: &Outcome) -> Vec<String> {
        todo!()
    }
    pub fn executions(&self) -> u64 {
        todo!()
    }
}
