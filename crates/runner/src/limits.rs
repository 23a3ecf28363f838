//! How much a run may use.

use std::time::Duration;

pub(crate) const MEGABYTE: u64 = 1 << 20;

/// The largest source file that is built.
pub const MAX_SOURCE_BYTES: u64 = 16 * MEGABYTE;

/// The largest input that a program is given.
pub const MAX_INPUT_BYTES: u64 = 1024 * MEGABYTE;

const DEFAULT_OUTPUT_BYTES: u64 = 128 * MEGABYTE;

/// The limits of one run.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Limits {
    /// Summed over all threads and child processes.
    pub cpu: Duration,
    /// Ends a program that sleeps. Time spent waiting for a busy processor is not held against it.
    pub wall: Duration,
    /// Peak resident memory.
    pub memory_bytes: u64,
    /// Bytes written to stdout.
    pub output_bytes: u64,
}

impl Limits {
    /// Limits with a wall time to suit `cpu`, and 128 MB of output.
    pub const fn new(cpu: Duration, memory_bytes: u64) -> Self {
        Self {
            cpu,
            wall: wall_for(cpu),
            memory_bytes,
            output_bytes: DEFAULT_OUTPUT_BYTES,
        }
    }

    /// The same limits with another CPU time, and a wall time to suit it.
    #[must_use]
    pub const fn with_cpu(self, cpu: Duration) -> Self {
        Self {
            cpu,
            wall: wall_for(cpu),
            ..self
        }
    }
}

const fn wall_for(cpu: Duration) -> Duration {
    cpu.saturating_mul(2).saturating_add(Duration::from_secs(1))
}
