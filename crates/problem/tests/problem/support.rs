//! Small problem folders, and a runner for their programs.

use std::fs;
use std::path::{Path, PathBuf};

use counterex_problem::{Catalog, Problem, ProblemError};
use counterex_runner::{Runner, Settings, Source};
use tempfile::TempDir;

pub(crate) struct Folder(TempDir);

impl Folder {
    pub(crate) fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        for (path, content) in files {
            folder.write(path, content);
        }
        folder
    }

    pub(crate) fn write(&self, path: &str, content: impl AsRef<[u8]>) {
        let path = self.join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }

    pub(crate) fn path(&self) -> &Path {
        self.0.path()
    }

    pub(crate) fn join(&self, path: &str) -> PathBuf {
        self.path().join(path)
    }

    pub(crate) fn open(&self) -> Problem {
        open(self.path()).unwrap()
    }

    /// The message that opening it gives, without the temporary folder's path.
    pub(crate) fn error(&self) -> String {
        let error = open(self.path()).unwrap_err();
        assert!(!error.is_usage(), "{error}");
        let prefix = format!("{}/", self.path().display());
        error.to_string().replace(&prefix, "")
    }
}

pub(crate) fn open(folder: &Path) -> Result<Problem, ProblemError> {
    Catalog::default().open(folder.to_str().unwrap())
}

pub(crate) fn test_names(problem: &Problem) -> Vec<&str> {
    problem.tests.iter().map(|test| &*test.name).collect()
}

pub(crate) fn file_names(sources: &[Source]) -> Vec<&str> {
    let names = sources.iter().map(Source::name);
    names.map(|name| name.rsplit('/').next().unwrap()).collect()
}

pub(crate) fn runner() -> Runner {
    let cache = Path::new(env!("CARGO_TARGET_TMPDIR")).join("problem-cache");
    Runner::new(Settings::new(cache)).unwrap()
}

pub(crate) fn python_runner() -> Option<Runner> {
    let runner = runner();
    if runner
        .toolchain("python")
        .is_ok_and(|python| python.path.is_some())
    {
        return Some(runner);
    }
    assert!(
        std::env::var("CI").as_deref() != Ok("true"),
        "Python is missing"
    );
    eprintln!("skipped: Python is missing");
    None
}

#[track_caller]
pub(crate) fn assert_mentions(text: impl ToString, parts: &[&str]) {
    let text = text.to_string();
    for part in parts {
        assert!(text.contains(part), "no {part:?} in:\n{text}");
    }
}
