//! Keepers: small processes that start programs for the judge.
//!
//! A program started by the judge itself would inherit the judge's peak memory, and would
//! outlive a judge that is killed. A keeper has one private folder and runs one program at a
//! time. When its socket closes it kills that program and removes the folder.

mod child;
mod messages;
mod pool;
mod reaping;
mod service;

use std::io;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

pub(crate) use messages::{Exit, Launch};
use messages::{Failure, Report};
pub(crate) use pool::{Lease, Pool};

use crate::RunnerError;
use crate::error::Attempt;
use crate::os::survey::Family;
use crate::os::{self, Pid, channel};

/// The judge's handle on one keeper.
#[derive(Debug)]
pub(crate) struct Keeper {
    process: Child,
    socket: UnixStream,
    folder: PathBuf,
    running: Option<Pid>,
}

impl Keeper {
    fn spawn() -> Result<Self, RunnerError> {
        let parent = std::env::temp_dir();
        let (socket, process) = Self::spawn_process(&parent).or_fail("start a helper process")?;
        let mut keeper = Self {
            process,
            socket,
            folder: PathBuf::new(),
            running: None,
        };
        match keeper.receive()? {
            Report::Ready { folder } => keeper.folder = folder,
            other => {
                return Err(other.into_error()).or_fail_at("make a working folder in", &parent);
            }
        }
        Ok(keeper)
    }

    fn spawn_process(parent_folder: &Path) -> io::Result<(UnixStream, Child)> {
        let (ours, theirs) = UnixStream::pair()?;
        // The link still works after an upgrade has replaced the file.
        let executable = match cfg!(target_os = "linux") {
            true => PathBuf::from("/proc/self/exe"),
            false => std::env::current_exe()?,
        };
        let process = Command::new(executable)
            .arg0("counterex-keeper")
            .env(service::marker(), parent_folder)
            .stdin(OwnedFd::from(theirs))
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            // Out of reach of the terminal's Ctrl-C, which would look like a crash.
            .process_group(0)
            .spawn()?;
        Ok((ours, process))
    }

    pub(crate) fn folder(&self) -> &Path {
        &self.folder
    }

    /// Starts a program whose descriptors, counted from 0, are `descriptors`.
    pub(crate) fn start(
        &mut self,
        launch: &Launch,
        descriptors: &[BorrowedFd],
    ) -> Result<Family, RunnerError> {
        channel::send(&self.socket, launch, descriptors).or_fail("reach a helper process")?;
        match self.receive()? {
            Report::Started { process } => {
                self.running = Some(process);
                Ok(Family {
                    ancestor: self.process.id() as Pid,
                    group: process,
                })
            }
            Report::Failed(failure @ Failure { in_exec: true, .. }) if !failure.is_shortage() => {
                Err(RunnerError::CannotStart {
                    program: launch.words[0].clone(),
                    cause: failure.into(),
                })
            }
            other => Err(other.into_error()).or_fail("start a program"),
        }
    }

    /// Becomes readable when the program and all its descendants have ended.
    pub(crate) fn ending(&self) -> BorrowedFd<'_> {
        self.socket.as_fd()
    }

    pub(crate) fn kill(&self) {
        if let Some(group) = self.running {
            os::signal(-group, libc::SIGKILL);
            // Without seccomp it may have left its group.
            os::signal(group, libc::SIGKILL);
        }
    }

    /// Waits for the program to end.
    pub(crate) fn finish(&mut self) -> Result<Exit, RunnerError> {
        let report = self.receive().inspect_err(|_| self.kill());
        self.running = None;
        match report? {
            Report::Ended(exit) => Ok(exit),
            other => Err(other.into_error()).or_fail("wait for a program"),
        }
    }

    /// Ends the program, if one is still running.
    pub(crate) fn stop(&mut self) -> Result<(), RunnerError> {
        if self.running.is_some() {
            if !self.has_news() {
                self.kill();
            }
            self.finish()?;
        }
        Ok(())
    }

    fn has_news(&self) -> bool {
        os::is_readable(self.ending(), Duration::ZERO).unwrap_or(true)
    }

    fn receive(&self) -> Result<Report, RunnerError> {
        let received = channel::receive(&self.socket).or_fail("hear from a helper process");
        received.map(|(report, _)| report)
    }
}

impl Drop for Keeper {
    fn drop(&mut self) {
        let _ = self.socket.shutdown(std::net::Shutdown::Both);
        if !self.process.wait().is_ok_and(|status| status.success()) {
            crate::run::folder::remove(&self.folder);
        }
    }
}
