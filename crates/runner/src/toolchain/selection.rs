//! What decides which real tool a command starts; a probe holds until one of these changes.

use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::Path;

use super::ToolRow;
use crate::cache::Key;

const VARIABLES: &[&str] = &[
    "PATH",
    "JAVA_HOME",
    "GOROOT",
    "GOTOOLCHAIN",
    "PYENV_VERSION",
    "RUSTUP_TOOLCHAIN",
    "RUSTUP_HOME",
    "JENV_VERSION",
    "NODENV_VERSION",
    "GOENV_VERSION",
    "DEVELOPER_DIR",
];

/// Looked for in the current folder and all above it, and in the home folder.
const FILES: &[&str] = &[
    ".python-version",
    ".java-version",
    ".node-version",
    ".go-version",
    ".tool-versions",
    "mise.toml",
    ".mise.toml",
    "rust-toolchain",
    "rust-toolchain.toml",
    ".rustup/settings.toml",
    ".pyenv/version",
    ".jenv/version",
    ".nodenv/version",
    ".goenv/version",
    ".config/mise/config.toml",
    ".volta/tools/user/platform.json",
];

pub(super) fn key(command: &Path, row: &ToolRow) -> Key {
    let variables: Vec<_> = VARIABLES.iter().map(std::env::var_os).collect();
    let current = std::env::current_dir().unwrap_or_default();
    let home = std::env::home_dir().unwrap_or_default();
    let folders = current.ancestors().chain([home.as_path()]);
    // A shim's manager keeps its default two levels up, wherever it is installed.
    let manager_default = command.ancestors().nth(2).map(|root| root.join("version"));
    let rustup_default =
        std::env::var_os("RUSTUP_HOME").map(|root| Path::new(&root).join("settings.toml"));
    let selectors: Vec<String> = folders
        .flat_map(|folder| FILES.iter().map(|name| folder.join(name)))
        .chain(manager_default)
        .chain(rustup_default)
        .filter(|path| path.exists())
        .map(|path| stamp(&path))
        .collect();
    Key::new("tool").with(&(stamp(command), row, variables, selectors))
}

/// Changes when a file is rewritten, or when a link on the way to it leads elsewhere.
pub(super) fn stamp(path: &Path) -> String {
    let facts = fs::metadata(path)
        .map(|facts| (facts.ino(), facts.len(), facts.mtime(), facts.mtime_nsec()));
    format!("{} {:?}", path.display(), facts.ok())
}
