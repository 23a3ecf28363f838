//! A small working problem to start from.

use std::path::Path;

use crate::ProblemError;
use crate::new_folder::NewFolder;

macro_rules! template {
    ($($path:literal),* $(,)?) => {
        [$(($path, include_str!(concat!("../template/", $path)))),*]
    };
}

/// The solutions are in Rust, the one language that whoever installed counterex is sure to have.
const FILES: [(&str, &str); 6] = template![
    "problem.toml",
    "statement.md",
    "tests/sample-1.in",
    "tests/sample-1.ans",
    "solutions/accepted/every-range.rs",
    "solutions/wrong/allows-empty-range.rs",
];

/// Writes a problem with an accepted and a wrong solution. If any of its files is already in
/// `folder`, nothing is written.
pub fn scaffold(folder: &Path) -> Result<(), ProblemError> {
    let mut folder = NewFolder::at(folder);
    for (path, content) in FILES {
        folder.write(path, content)?;
    }
    folder.finish();
    Ok(())
}
