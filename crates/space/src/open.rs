//! Picks and combines the parts that a problem has.

use counterex_input::Format;
use counterex_runner::{Runner, Source};

use crate::{InputSpace, SpaceError};

/// What a problem has to say about its inputs. Any part may be missing.
#[derive(Debug, Clone, Default)]
pub struct Parts {
    pub format: Option<Format>,
    /// Each takes a seed as its first argument, and prints one input.
    pub generators: Vec<Source>,
    /// Each takes no argument, and prints the same input every time.
    pub single_generators: Vec<Source>,
    /// Each, with its arguments, reads an input and exits with 0 or 42 if it is valid.
    pub validators: Vec<(Source, Vec<String>)>,
    /// A few small stored inputs.
    pub samples: Vec<String>,
}

/// The inputs that these parts describe.
pub fn open(parts: Parts, _runner: &Runner) -> Result<Box<dyn InputSpace>, SpaceError> {
    match parts.format {
        Some(format) => Ok(Box::new(crate::declared::Declared::new(format)?)),
        None => todo!(),
    }
}
