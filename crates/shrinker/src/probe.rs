//! What the shrinker asks of its caller.

use std::sync::Arc;

use counterex_input::Input;

use crate::search::{Step, Stopped};

/// A valid input that comes before the best so far: by size, then distance, then text.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Candidate {
    pub size: u64,
    pub distance: u128,
    pub text: Arc<str>,
    pub input: Input,
}

/// Tries candidates.
pub trait Probe {
    /// Ends the shrinking.
    type Error;

    /// The position of the first candidate that fails in the same way as the original. Later ones
    /// may be run too, in parallel.
    fn first_failing(&mut self, candidates: &[Candidate]) -> Result<Option<usize>, Self::Error>;

    /// Called between batches and while there is nothing to offer, so that time can run out.
    fn check_time(&mut self) -> Result<(), Self::Error>;
}

/// Keeps a probe's error aside, so that the passes need not be generic.
pub(crate) struct Erased<'a, P: Probe> {
    pub(crate) probe: &'a mut P,
    pub(crate) error: &'a mut Option<P::Error>,
}

impl<P: Probe> Erased<'_, P> {
    fn stop(&mut self, error: P::Error) -> Stopped {
        *self.error = Some(error);
        Stopped
    }
}

impl<P: Probe> Probe for Erased<'_, P> {
    type Error = Stopped;

    fn first_failing(&mut self, candidates: &[Candidate]) -> Step<Option<usize>> {
        self.probe
            .first_failing(candidates)
            .map_err(|error| self.stop(error))
    }

    fn check_time(&mut self) -> Step<()> {
        self.probe.check_time().map_err(|error| self.stop(error))
    }
}
