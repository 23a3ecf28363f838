//! Where files go, after the XDG Base Directory Specification.

use std::env;
use std::path::PathBuf;

use crate::failure::Failure;

/// Builds and unfinished runs; safe to delete.
pub(crate) fn cache() -> Result<PathBuf, Failure> {
    under("XDG_CACHE_HOME", ".cache")
}

/// Counterexamples.
pub(crate) fn state() -> Result<PathBuf, Failure> {
    under("XDG_STATE_HOME", ".local/state")
}

pub(crate) fn config_file() -> Result<PathBuf, Failure> {
    Ok(config()?.join("config.toml"))
}

pub(crate) fn languages_file() -> Result<PathBuf, Failure> {
    Ok(config()?.join("languages.toml"))
}

fn config() -> Result<PathBuf, Failure> {
    under("XDG_CONFIG_HOME", ".config")
}

/// The specification has a relative path ignored.
fn under(variable: &str, in_home: &str) -> Result<PathBuf, Failure> {
    let named = env::var_os(variable)
        .map(PathBuf::from)
        .filter(|path| path.is_absolute());
    let base = named.or_else(|| {
        Some(
            env::home_dir()
                .filter(|home| home.is_absolute())?
                .join(in_home),
        )
    });
    base.map(|base| base.join("counterex"))
        .ok_or_else(|| Failure::judge(format!("there is no home folder; set HOME or {variable}")))
}
