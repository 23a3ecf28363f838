//! What the command line keeps on disk. Every format here has a version.

mod config;
pub(crate) mod folders;
mod history;
mod journal;
mod suite;

use std::fs;
use std::io::{self, Write};
use std::path::Path;

pub(crate) use config::Config;
pub(crate) use history::{History, save_inputs};
pub(crate) use journal::{Journal, read_entries};
pub(crate) use suite::SuiteFolder;

/// Replaces a file in one step, so that a crash or a second judge never sees half of it.
fn replace_file(path: &Path, content: &[u8]) -> io::Result<()> {
    let folder = path.parent().unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    let mut draft = tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?;
    draft.write_all(content)?;
    draft.persist(path)?;
    Ok(())
}

/// A short name that stands for `parts`.
pub(crate) fn key_of(parts: &[&str]) -> String {
    format!("{:.16}", blake3::hash(parts.join("\0").as_bytes()).to_hex())
}
