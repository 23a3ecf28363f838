//! The entry point.

use std::path::{Path, PathBuf};

use crate::{CompileError, Interaction, Job, Program, RunnerError, Settings, Source};

/// Which layers of confinement work here.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Confinement {
    pub layers: Vec<String>,
    pub missing: Vec<String>,
}

/// One language, and whether it can be used here.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Toolchain {
    /// The name that picks it, such as `pypy`.
    pub name: String,
    /// The name for people, such as `PyPy`.
    pub language: String,
    pub extensions: Vec<String>,
    /// The compiler or interpreter; `None` when it is missing.
    pub path: Option<PathBuf>,
    pub version: Option<String>,
    /// What to do when it is missing.
    pub remedy: Option<String>,
}

#[derive(Debug, Clone)]
pub struct Runner {
    _settings: Settings,
}

impl Runner {
    pub fn new(settings: Settings) -> Result<Self, RunnerError> {
        Ok(Self {
            _settings: settings,
        })
    }
    pub fn build(&self, _source: &Source) -> Result<Result<Program, CompileError>, RunnerError> {
        todo!()
    }
    pub fn is_source(&self, path: &Path) -> bool {
        let known = [
            "c", "cc", "cpp", "cxx", "rs", "java", "py", "js", "kt", "go",
        ];
        path.extension()
            .is_some_and(|extension| known.iter().any(|other| extension == *other))
    }
    pub fn confinement(&self) -> Confinement {
        Confinement::default()
    }
    pub fn toolchains(&self) -> Vec<Toolchain> {
        todo!()
    }
    pub fn interact(
        &self,
        _solution: (&Program, &Job),
        _interactor: (&Program, &Job),
    ) -> Result<Interaction, RunnerError> {
        todo!()
    }
}
