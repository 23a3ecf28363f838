//! A plain folder of `NAME.in` with `NAME.out` or `NAME.ans`, as online-judge-tools keeps.

use crate::location::Location;
use crate::saved::Provenance;
use crate::stored::paired_tests;
use crate::units::MEGABYTE;
use crate::{Layout, Problem, ProblemError, StoredTest};

pub(super) fn load(folder: &Location) -> Result<Problem, ProblemError> {
    let mut problem = Problem::in_folder(folder, Layout::Oj);
    problem.tests = tests(folder)?;
    let seconds = problem.limits.cpu.as_secs();
    let megabytes = problem.limits.memory_bytes / MEGABYTE;
    problem.left_out.push(format!(
        "A plain folder states no limits; the defaults are {seconds} s and {megabytes} MB."
    ));
    for file in folder.children()? {
        if file.stem() == "checker" && !matches!(&*file.extension(), "in" | "out" | "ans") {
            let note = format!("{file} is used only if it is given with --checker.");
            problem.notes.push(note);
        }
    }
    Ok(problem)
}

/// `oj download` writes to `test`; some wrappers of it write to `tests`.
pub(super) fn test_subfolder(folder: &Location) -> Option<Location> {
    let mut subfolders = ["test", "tests"].into_iter().map(|name| folder.join(name));
    subfolders.find(|subfolder| tests_in(subfolder).is_ok_and(|tests| !tests.is_empty()))
}

pub(super) fn tests(folder: &Location) -> Result<Vec<StoredTest>, ProblemError> {
    tests_in(test_subfolder(folder).as_ref().unwrap_or(folder))
}

fn tests_in(folder: &Location) -> Result<Vec<StoredTest>, ProblemError> {
    let files = folder.children()?.into_iter().filter(Location::is_file);
    let named = files.map(|file| (file.name(), file));
    Ok(paired_tests(named, &Provenance::Loose))
}
