//! From the paths that the user names to the solutions in them.

use std::path::{Path, PathBuf};

use counterex_runner::{Runner, Source};
use walkdir::{DirEntry, WalkDir};

use crate::failure::Failure;
use crate::output;

/// How many of the files that were passed over are named.
const NAMED_AT_MOST: usize = 5;

/// One source file or executable.
pub(crate) fn single(path: &Path) -> Result<Source, Failure> {
    let fault = match path.try_exists() {
        Ok(false) => "no such file; give the path of a source file or an executable",
        _ if path.is_dir() => {
            "that is a folder; name one solution, or use `counterex grade` for all of them"
        }
        _ => return Ok(Source::file(path)),
    };
    Err(Failure::usage(format!("{}: {fault}", path.display())))
}

/// The named files, and the source files in the named folders, by name and each once.
pub(crate) fn gather(paths: &[PathBuf], runner: &Runner) -> Result<Vec<Source>, Failure> {
    let mut sources = Vec::new();
    for path in paths {
        if path.is_dir() {
            sources.extend(walk(path, runner)?);
        } else {
            sources.push(single(path)?);
        }
    }
    sources.sort_by(|left, right| (left.name(), left.path()).cmp(&(right.name(), right.path())));
    sources.dedup_by(|left, right| left.path() == right.path());
    Ok(sources)
}

/// Links are not followed: a submission must not choose what the judge reads.
fn walk(folder: &Path, runner: &Runner) -> Result<Vec<Source>, Failure> {
    let (mut sources, mut passed_over) = (Vec::new(), Vec::new());
    for entry in WalkDir::new(folder)
        .sort_by_file_name()
        .into_iter()
        .filter_entry(is_wanted)
    {
        match entry {
            Ok(entry) if entry.file_type().is_dir() || entry.depth() == 0 => {}
            Ok(entry) if entry.file_type().is_file() && runner.is_source(entry.path()) => {
                sources.push(Source::file(entry.path()));
            }
            Ok(entry) => passed_over.push(entry.path().display().to_string()),
            Err(error) => output::warn(&error.to_string()),
        }
    }
    if sources.is_empty() {
        let folder = folder.display();
        return Err(Failure::usage(format!(
            "{folder} holds no source file; `counterex doctor` lists the languages"
        )));
    }
    if !passed_over.is_empty() {
        let total = passed_over.len();
        passed_over.truncate(NAMED_AT_MOST);
        let more = if total > NAMED_AT_MOST {
            format!(" and {} more", total - NAMED_AT_MOST)
        } else {
            String::new()
        };
        output::note(&format!(
            "not graded, being links or in no known language: {}{more}",
            passed_over.join(", ")
        ));
    }
    Ok(sources)
}

/// Leaves out what editors, archivers and interpreters put beside submissions.
fn is_wanted(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy();
    entry.depth() == 0 || !(name.starts_with('.') || name == "__MACOSX" || name == "__pycache__")
}
