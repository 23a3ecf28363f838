//! Writing a new folder of files, without touching anything that is already there.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::ProblemError;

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

    pub(crate) fn write(
        &mut self,
        relative: &str,
        content: impl AsRef<[u8]>,
    ) -> Result<(), ProblemError> {
        let path = self.root.join(relative);
        self.create(&path, content.as_ref()).map_err(|cause| {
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

    fn create(&mut self, path: &Path, content: &[u8]) -> io::Result<()> {
        let is_missing = |folder: &&Path| !folder.as_os_str().is_empty() && !folder.exists();
        let missing: Vec<_> = path.ancestors().skip(1).take_while(is_missing).collect();
        for folder in missing.into_iter().rev() {
            fs::create_dir_all(folder)?;
            self.made.push(folder.to_owned());
        }
        let mut file = File::create_new(path)?;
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
