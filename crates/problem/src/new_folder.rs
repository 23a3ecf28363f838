//! Writing a new folder of files, without touching anything that is already there.

use std::fs::{self, File};
use std::io::{self, Write};
use std::os::unix::fs::OpenOptionsExt;
use std::path::{Path, PathBuf};

use counterex_runner::MAX_SOURCE_BYTES;

use crate::ProblemError;
use crate::location::Location;

const PLAIN: u32 = 0o666;
const EXECUTABLE: u32 = 0o777;

/// Removes what it wrote unless it is finished, so that a failure leaves no half a folder.
pub(crate) struct NewFolder {
    root: PathBuf,
    /// Files and folders, each after the folder that holds it.
    made: Vec<PathBuf>,
}

impl NewFolder {
    /// `root` may exist, and may hold other files.
    pub(crate) fn at(root: &Path) -> Self {
        Self {
            root: root.to_owned(),
            made: Vec::new(),
        }
    }

    pub(crate) fn root(&self) -> &Path {
        &self.root
    }

    pub(crate) fn write(
        &mut self,
        relative: &str,
        content: impl AsRef<[u8]>,
    ) -> Result<(), ProblemError> {
        self.write_with_mode(relative, content.as_ref(), PLAIN)
    }

    /// `commands` are for a POSIX shell.
    pub(crate) fn write_script(
        &mut self,
        relative: &str,
        commands: &str,
    ) -> Result<(), ProblemError> {
        let script = format!("#!/bin/sh\n{commands}");
        self.write_with_mode(relative, script.as_bytes(), EXECUTABLE)
    }

    /// Copies one file of a program.
    pub(crate) fn copy(&mut self, relative: &str, file: &Location) -> Result<(), ProblemError> {
        let content = file.read(MAX_SOURCE_BYTES)?;
        let mode = if content.starts_with(b"#!") {
            EXECUTABLE
        } else {
            PLAIN
        };
        self.write_with_mode(relative, &content, mode)
    }

    fn write_with_mode(
        &mut self,
        relative: &str,
        content: &[u8],
        mode: u32,
    ) -> Result<(), ProblemError> {
        let path = self.root.join(relative);
        self.create(&path, content, mode).map_err(|cause| {
            let path = path.display();
            match cause.kind() {
                io::ErrorKind::AlreadyExists => {
                    ProblemError::usage(format!("{path} already exists, so nothing was written"))
                        .remedy("name a new folder")
                }
                io::ErrorKind::StorageFull => {
                    ProblemError::broken(format!("cannot write {path}: {cause}"))
                }
                _ => ProblemError::usage(format!("cannot write {path}: {cause}")),
            }
        })
    }

    fn create(&mut self, path: &Path, content: &[u8], mode: u32) -> io::Result<()> {
        let is_missing = |folder: &&Path| !folder.as_os_str().is_empty() && !folder.exists();
        let missing: Vec<_> = path.ancestors().skip(1).take_while(is_missing).collect();
        for folder in missing.into_iter().rev() {
            fs::create_dir_all(folder)?;
            self.made.push(folder.to_owned());
        }
        let mut file = File::options()
            .write(true)
            .create_new(true)
            .mode(mode)
            .open(path)?;
        self.made.push(path.to_owned());
        file.write_all(content)
    }

    pub(crate) fn finish(mut self) {
        self.made.clear();
    }
}

impl Drop for NewFolder {
    fn drop(&mut self) {
        for path in self.made.iter().rev() {
            let _ = fs::remove_file(path).or_else(|_| fs::remove_dir(path));
        }
    }
}
