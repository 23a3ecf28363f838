//! Reading the YAML files of other tools.

use counterex_text::decode;
use serde::de::DeserializeOwned;

use crate::ProblemError;
use crate::location::{Location, MAX_DOCUMENT_BYTES};

/// A file that is missing or empty gives the defaults.
pub(super) fn read<T: DeserializeOwned + Default>(file: &Location) -> Result<T, ProblemError> {
    read_with(file, |text| text)
}

/// Like [`read`], with a step that rewrites the text first.
pub(super) fn read_with<T: DeserializeOwned + Default>(
    file: &Location,
    rewrite: impl FnOnce(String) -> String,
) -> Result<T, ProblemError> {
    if !file.is_file() {
        return Ok(T::default());
    }
    let text = rewrite(decode(&file.read(MAX_DOCUMENT_BYTES)?));
    let parsed: Result<Option<T>, _> = serde_yaml_ng::from_str(&text);
    parsed.map(Option::unwrap_or_default).map_err(|error| {
        let message = error
            .to_string()
            .replace("unknown field", "unsupported key");
        let Some(place) = error.location() else {
            return ProblemError::broken(format!("{file}: {message}"));
        };
        let suffix = format!(" at line {} column {}", place.line(), place.column());
        let span = place.index()..place.index();
        ProblemError::at(file, &text, span, message.replacen(&suffix, "", 1))
    })
}
