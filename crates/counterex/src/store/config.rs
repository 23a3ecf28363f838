//! The user's settings.

use std::env;
use std::path::PathBuf;

use counterex_problem::Settings;
use counterex_text::{ReadError, decode_plain, read_file};
use serde::{Deserialize, Serialize};

use super::{folders, replace_file};
use crate::failure::Failure;

const VERSION: u32 = 1;
const MAX_BYTES: u64 = 1 << 20;

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Config {
    version: u32,
    pub(crate) checkout: Option<PathBuf>,
    pub(crate) testlib: Option<PathBuf>,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            version: VERSION,
            checkout: None,
            testlib: None,
        }
    }
}

impl Config {
    pub(crate) fn load() -> Result<Self, Failure> {
        let path = folders::config_file()?;
        let text = match read_file(&path, MAX_BYTES) {
            Err(ReadError::Missing { .. }) => return Ok(Self::default()),
            bytes => decode_plain(&bytes?),
        };
        let fault = match toml::from_str::<Self>(&text) {
            Ok(config) if config.version <= VERSION => return Ok(config),
            Ok(_) => "it was written by a newer counterex\n".to_owned(),
            Err(error) => error.to_string(),
        };
        Err(Failure::usage(format!(
            "{}: {fault}Correct the file, or delete it.",
            path.display()
        )))
    }

    pub(crate) fn save(&self) -> Result<(), Failure> {
        let path = folders::config_file()?;
        let text = toml::to_string(self)
            .map_err(|error| Failure::usage(format!("cannot store that path: {error}")))?;
        replace_file(&path, text.as_bytes()).map_err(|cause| Failure::writing(&path, &cause))
    }

    /// The environment has the last word.
    pub(crate) fn with_environment(self) -> Self {
        let named = |variable: &str| {
            env::var_os(variable)
                .filter(|value| !value.is_empty())
                .map(PathBuf::from)
        };
        Self {
            checkout: named("COUNTEREX_CHECKOUT").or(self.checkout),
            testlib: named("COUNTEREX_TESTLIB").or(self.testlib),
            ..self
        }
    }

    pub(crate) fn settings(self) -> Settings {
        Settings {
            checkout: self.checkout,
            testlib: self.testlib,
        }
    }
}
