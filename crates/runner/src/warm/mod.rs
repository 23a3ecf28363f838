//! Warm runs.
use crate::build::Workshop;
use crate::cache::Entry;
use crate::{Job, Outcome, Program, RunnerError};

#[derive(Debug, Default)]
pub(crate) struct Warm {}

impl Warm {
    pub(crate) fn run(&self, program: &Program, job: &Job) -> Result<Outcome, RunnerError> {
        program.run(job)
    }
    pub(crate) fn give_up(&self, _program: &Program, _reason: &str) {}
    pub(crate) fn cold_reason(&self) -> Option<String> {
        None
    }
}
pub(crate) fn fork_server_object(
    _: &Workshop,
) -> Result<Option<(Entry, std::path::PathBuf)>, RunnerError> {
    Ok(None)
}
pub(crate) fn jvm_host_classes(_: &Workshop) {}
