//! The ways that a problem can be laid out in a folder, and telling them apart.
//!
//! A layout is a module with a `load` function that fills in a [`Problem`].

mod icpc;
mod oj;
pub(crate) mod own;
pub(crate) mod testcase_ac;
mod yaml;

use std::fmt;
use std::path::Path;

use crate::location::Location;
use crate::{Problem, ProblemError};

/// Where a problem came from.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Layout {
    /// A folder with `problem.toml`, or a bundled problem.
    Own,
    TestcaseAc,
    /// An ICPC or Kattis package.
    Icpc,
    /// A plain folder of inputs and answers.
    Oj,
    /// No folder: only parts given on the spot.
    Parts,
}

const SETTINGS_FILES: [(&str, Layout); 3] = [
    (own::MANIFEST, Layout::Own),
    (icpc::MANIFEST, Layout::Icpc),
    (testcase_ac::MANIFEST, Layout::TestcaseAc),
];

impl Layout {
    /// The layout whose settings file is in `folder`.
    pub(crate) fn declared_in(folder: &Path) -> Option<Self> {
        let mut layouts = SETTINGS_FILES.into_iter();
        let found = layouts.find(|(file, _)| folder.is_dir() && folder.join(file).is_file());
        found.map(|(_, layout)| layout)
    }

    /// The layout that the names of the files in `folder` suggest.
    pub(crate) fn guessed_for(folder: &Path) -> Option<Self> {
        let folder = Location::disk(folder);
        if oj::test_subfolder(&folder).is_none() && testcase_ac::holds_problem(&folder) {
            return Some(Self::TestcaseAc);
        }
        oj::tests(&folder)
            .is_ok_and(|tests| !tests.is_empty())
            .then_some(Self::Oj)
    }

    pub(crate) fn load(self, folder: &Path) -> Result<Problem, ProblemError> {
        let folder = Location::disk(folder);
        match self {
            Self::Own => own::load(&folder),
            Self::TestcaseAc => testcase_ac::load(&folder),
            Self::Icpc => icpc::load(&folder),
            Self::Oj => oj::load(&folder),
            Self::Parts => Ok(Problem::blank()),
        }
    }
}

impl fmt::Display for Layout {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::Own => "counterex",
            Self::TestcaseAc => "testcase.ac",
            Self::Icpc => "ICPC package",
            Self::Oj => "plain tests",
            Self::Parts => "given parts",
        })
    }
}

/// Whether a folder that nobody named is surely a problem. A stray `a.in` does not make it one.
pub(crate) fn is_evident(folder: &Path) -> bool {
    Layout::declared_in(folder).is_some()
        || oj::tests(&Location::disk(folder))
            .is_ok_and(|tests| tests.iter().any(|test| test.has_answer()))
}

/// The path of a settings file stands for its folder.
pub(crate) fn folder_meant_by(path: &Path) -> &Path {
    let is_settings = SETTINGS_FILES.iter().any(|(file, _)| path.ends_with(file));
    match path.parent().filter(|_| is_settings && path.is_file()) {
        Some(folder) if folder.as_os_str().is_empty() => Path::new("."),
        Some(folder) => folder,
        None => path,
    }
}

pub(crate) fn not_a_problem(path: &Path) -> ProblemError {
    let place = Location::disk(path);
    if let Err(unreadable) = place.children() {
        unreadable.blame_call()
    } else if place.is_folder() {
        ProblemError::usage(format!(
            "{place} is not a problem: it has no problem.toml, problem.yaml, metadata.yaml or \
             NAME.in files"
        ))
        .remedy("`counterex new DIR` writes a problem to start from")
    } else if matches!(&*place.extension(), "zip" | "kpp") {
        ProblemError::unsupported(place, "zipped packages")
            .remedy("unzip it and give the folder")
            .blame_call()
    } else {
        ProblemError::usage(format!("{place} is a file, not a problem"))
            .remedy("give a problem's folder, or a name from `counterex list`")
    }
}
