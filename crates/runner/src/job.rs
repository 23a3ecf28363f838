//! What one run is given.

use std::time::Duration;

use crate::{Cancel, Limits};

/// One run of a program. Make it with [`Job::new`], then set fields.
#[derive(Debug, Clone, Copy)]
pub struct Job<'a> {
    pub stdin: &'a [u8],
    pub limits: Limits,
    pub args: &'a [String],
    /// Put in the program's private working folder. A name that ends in `/` makes a folder.
    pub files: &'a [(&'a str, &'a [u8])],
    /// Read back from that folder afterwards. One that is not a plain file is left out.
    pub collect: &'a [&'a str],
    pub cancel: Option<&'a Cancel>,
    /// Ends the run with [`Ending::CutOff`](crate::Ending::CutOff) after this much of
    /// [`Outcome::own_cpu`](crate::Outcome::own_cpu), or when it has slept for far longer.
    /// Waiting for a busy processor counts as neither.
    pub cutoff: Option<Duration>,
}

impl<'a> Job<'a> {
    pub fn new(stdin: &'a [u8], limits: Limits) -> Self {
        Self {
            stdin,
            limits,
            args: &[],
            files: &[],
            collect: &[],
            cancel: None,
            cutoff: None,
        }
    }
}
