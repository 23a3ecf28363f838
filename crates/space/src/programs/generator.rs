//! Programs that print one input.

use std::time::Duration;

use counterex_runner::{Ending, Job, Limits, Program, Runner, Source};
use counterex_text::clean_input;

use super::{MEMORY_BYTES, build, cannot_run, describe_failure};
use crate::SpaceError;

const ROLE: &str = "generator";
const LIMITS: Limits = Limits::new(Duration::from_secs(10), MEMORY_BYTES);

/// A source of inputs that have not been validated.
pub(crate) trait Generator: Send + Sync {
    fn name(&self) -> &str;

    /// A single generator takes no seed.
    fn generate(&self, seed: Option<u32>) -> Result<Output, SpaceError>;
}

/// What came of one run of a generator.
#[derive(Debug)]
pub(crate) struct Output {
    /// The cleaned text, or how the run went wrong, as the rest of a sentence.
    pub(crate) text: Result<String, String>,
    /// The time to count against a budget of runs.
    pub(crate) cost: Duration,
}

pub(crate) struct GeneratorProgram {
    name: String,
    program: Program,
}

impl GeneratorProgram {
    pub(crate) fn build(source: &Source, runner: &Runner) -> Result<Self, SpaceError> {
        Ok(Self {
            name: source.name().to_owned(),
            program: build(ROLE, source, runner)?,
        })
    }
}

impl Generator for GeneratorProgram {
    fn name(&self) -> &str {
        &self.name
    }

    fn generate(&self, seed: Option<u32>) -> Result<Output, SpaceError> {
        let args: Vec<String> = seed.iter().map(u32::to_string).collect();
        let mut job = Job::new(&[], LIMITS);
        job.args = &args;
        let outcome = match seed {
            Some(_) => self.program.run_warm(&job),
            None => self.program.run(&job),
        }
        .map_err(|error| cannot_run(ROLE, &self.name, &error))?;
        let text = match clean_input(&outcome.stdout).text {
            _ if !outcome.succeeded() => Err(describe_failure(&outcome)),
            text if text.is_empty() => Err("printed nothing".to_owned()),
            text => Ok(text),
        };
        let cost = match outcome.ending {
            Ending::TimeLimit => LIMITS.cpu,
            _ => outcome.own_cpu,
        };
        Ok(Output { text, cost })
    }
}
