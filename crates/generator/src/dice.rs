//! The source of every random choice.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};

use crate::window::Window;

/// Draws use integer arithmetic on the raw stream alone, so that a seed means the same on every
/// platform and in every release.
pub(crate) struct Dice(ChaCha8Rng);

impl Dice {
    pub(crate) fn new(seed: u64, stream: u64) -> Self {
        let mut source = ChaCha8Rng::seed_from_u64(seed);
        source.set_stream(stream);
        Self(source)
    }

    pub(crate) fn bits(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A position in a collection of `length` items; 0 where it is empty.
    pub(crate) fn index(&mut self, length: usize) -> usize {
        ((u128::from(self.bits()) * length as u128) >> 64) as usize
    }

    pub(crate) fn within(&mut self, window: Window) -> i64 {
        let offset = (u128::from(self.bits()) * window.count()) >> 64;
        window.nth(offset)
    }

    /// A value whose distance from the low end is as likely to have any bit length as another.
    pub(crate) fn favouring_low(&mut self, window: Window) -> i64 {
        let lengths = (window.count() - 1).max(1).ilog2() as usize + 1;
        let count = (2u128 << self.index(lengths)).min(window.count());
        window.nth((u128::from(self.bits()) * count) >> 64)
    }

    pub(crate) fn one_in(&mut self, odds: usize) -> bool {
        self.index(odds) == 0
    }

    pub(crate) fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.index(choices.len())]
    }

    pub(crate) fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.index(last + 1));
        }
    }
}
