//! Names of cached things.

use serde::Serialize;

/// A hash of everything that a cached thing depends on.
#[derive(Debug, Clone)]
pub(crate) struct Key(blake3::Hasher);

impl Key {
    pub(crate) fn new(purpose: &str) -> Self {
        Self(blake3::Hasher::new()).with_bytes(purpose.as_bytes())
    }

    #[must_use]
    pub(crate) fn with_bytes(mut self, bytes: &[u8]) -> Self {
        self.0
            .update(&(bytes.len() as u64).to_le_bytes())
            .update(bytes);
        self
    }

    #[must_use]
    pub(crate) fn with(self, value: &impl Serialize) -> Self {
        self.with_bytes(&serde_json::to_vec(value).expect("keys are made of plain data"))
    }

    pub(crate) fn name(&self) -> String {
        self.0.finalize().to_hex()[..32].to_owned()
    }
}
