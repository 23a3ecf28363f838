//! Writing a problem in another tool's layout.

use std::path::Path;

use crate::{Problem, ProblemError};

/// One test to write.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ExportCase {
    pub name: String,
    pub input: Vec<u8>,
    pub answer: Vec<u8>,
    pub is_sample: bool,
}

/// The layouts that can be written.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum ExportLayout {
    Icpc,
    Oj,
}

/// Returns what the user should know about the result.
pub fn export(
    _problem: &Problem,
    _cases: impl IntoIterator<Item = ExportCase>,
    _layout: ExportLayout,
    _folder: &Path,
) -> Result<Vec<String>, ProblemError> {
    todo!()
}
