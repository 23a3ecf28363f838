//! Builds all of a problem's programs at once.

use std::panic::resume_unwind;
use std::thread::{self, ScopedJoinHandle};

use counterex_runner::{Runner, Source};

use super::Parts;
use crate::SpaceError;
use crate::combine::Built;
use crate::programs::{GeneratorProgram, ValidatorProgram};
use crate::testlib::{Reversed, Unfit};

/// The position of the first testlib validator, and what came of running it backwards.
type Reversal = Option<(usize, Result<Reversed, Unfit>)>;

/// In the order of the parts. Whether a failure matters depends on the other parts.
pub(super) struct Builds {
    pub(super) seeded: Vec<Built>,
    pub(super) singles: Vec<Built>,
    pub(super) validators: Vec<Result<ValidatorProgram, SpaceError>>,
    pub(super) reversal: Reversal,
}

impl Builds {
    pub(super) fn of(parts: &Parts, runner: &Runner) -> Result<Self, SpaceError> {
        let generator =
            |source: &Source| -> Built { Ok(Box::new(GeneratorProgram::build(source, runner)?)) };
        let validator =
            |(source, args): &(Source, Vec<String>)| ValidatorProgram::build(source, args, runner);
        // One thread for each kind, so that a folder of many generators starts few compilers.
        thread::scope(|scope| {
            let seeded = scope.spawn(|| parts.generators.iter().map(generator).collect());
            let singles = scope.spawn(|| parts.single_generators.iter().map(generator).collect());
            let validators = scope.spawn(|| parts.validators.iter().map(validator).collect());
            Ok(Self {
                reversal: reverse(parts, runner)?,
                seeded: finish(seeded),
                singles: finish(singles),
                validators: finish(validators),
            })
        })
    }
}

fn reverse(parts: &Parts, runner: &Runner) -> Result<Reversal, SpaceError> {
    if parts.format.is_some() {
        return Ok(None);
    }
    for (position, (source, args)) in parts.validators.iter().enumerate() {
        match Reversed::open(source, args, &parts.samples, runner)? {
            Err(Unfit::NotTestlib) => {}
            reversal => return Ok(Some((position, reversal))),
        }
    }
    Ok(None)
}

fn finish<T>(thread: ScopedJoinHandle<T>) -> T {
    thread.join().unwrap_or_else(|panic| resume_unwind(panic))
}
