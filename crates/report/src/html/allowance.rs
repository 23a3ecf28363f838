//! Keeps a page small enough to open, however many large inputs and pictures there are.

use std::cell::Cell;

/// The bytes that a page may spend on them.
const TOTAL: usize = 4 << 20;
/// Anything this small is let in even afterwards.
const ALWAYS: usize = 4 << 10;

pub(super) struct Allowance(Cell<usize>);

impl Allowance {
    pub(super) fn new() -> Self {
        Self(Cell::new(TOTAL))
    }

    /// Spends `bytes`, if they are left.
    pub(super) fn admits(&self, bytes: usize) -> bool {
        let left = self.0.get().checked_sub(bytes);
        self.0.set(left.unwrap_or(self.0.get()));
        left.is_some() || bytes <= ALWAYS
    }
}
