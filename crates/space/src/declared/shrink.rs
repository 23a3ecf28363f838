//! Joins the shrinker's probe to the grader's.

use counterex_input::{Format, Input};

use crate::{Halt, Probe};

pub(super) fn shrink(_: &Format, _: Input, _: &mut dyn Probe) -> Result<(), Halt> {
    Err(Halt::Stopped)
}
