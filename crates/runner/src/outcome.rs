//! What came of one run.

use std::time::Duration;

/// How a run ended.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Ending {
    Exited(i32),
    /// Killed by the named signal, such as `SIGSEGV`.
    Signalled(String),
    /// Over the CPU limit, or asleep past the wall limit.
    TimeLimit,
    MemoryLimit,
    /// Too much on stdout, or too much in its private folder.
    OutputLimit,
    /// Ended early by [`Job::cutoff`](crate::Job::cutoff).
    CutOff,
    /// Ended by [`Job::cancel`](crate::Job::cancel).
    Cancelled,
}

/// A finished run, with its measurements.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Outcome {
    pub ending: Ending,
    pub stdout: Vec<u8>,
    /// The start and the end of it, when it is long.
    pub stderr: Vec<u8>,
    /// Summed over all threads and child processes.
    pub cpu: Duration,
    /// CPU time without the start-up of the language's runtime.
    pub own_cpu: Duration,
    pub wall: Duration,
    /// Peak resident memory. Only a fresh run measures it faithfully.
    pub memory_kb: u64,
    /// A short, stable name for what the program died of, such as `IndexError`.
    pub exception: Option<String>,
    /// The files that [`Job::collect`](crate::Job::collect) asked for and that exist.
    pub files: Vec<(String, Vec<u8>)>,
    /// Whether it ran in a process started for it alone.
    pub fresh: bool,
}

impl Outcome {
    /// An outcome with no output and no measurements.
    pub fn new(ending: Ending) -> Self {
        Self {
            ending,
            stdout: Vec::new(),
            stderr: Vec::new(),
            cpu: Duration::ZERO,
            own_cpu: Duration::ZERO,
            wall: Duration::ZERO,
            memory_kb: 0,
            exception: None,
            files: Vec::new(),
            fresh: true,
        }
    }

    /// Whether it exited with status 0, within its limits.
    pub fn succeeded(&self) -> bool {
        self.ending == Ending::Exited(0)
    }
}

/// The two sides of an interactive run. Each `stdout` holds the first 64 KB that was sent.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Interaction {
    pub solution: Outcome,
    pub interactor: Outcome,
    pub interactor_ended_first: bool,
}
