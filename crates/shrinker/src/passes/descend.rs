//! Finds how far some numbers can move towards the simplest value together.

use crate::indices::Indices;
use crate::numbers::Selection;
use crate::search::{Effort, Search, Step};

/// Up to this distance, as for a letter, every nearer value is worth a try.
const FEW_VALUES: u64 = 32;

/// Steps that no power of two makes, for a fault that needs a certain remainder.
const ODD_STRIDES: [u64; 4] = [3, 5, 7, 9];

pub(super) struct Descent<'a, 'f> {
    pub(super) selection: &'a Selection<'f>,
    pub(super) positions: Indices,
}

impl Descent<'_, '_> {
    /// For a guess: gives up unless the whole way or one of the smallest steps works.
    pub(super) fn run_if_promising(&self, search: &mut Search) -> Step<()> {
        let room = self.room(search);
        if self.pull(search, [room, 1, 2])?.is_some() {
            self.run(search)?;
        }
        Ok(())
    }

    pub(super) fn run(&self, search: &mut Search) -> Step<()> {
        let is_thorough = search.effort == Effort::Thorough;
        let room = self.room(search);
        let near = if is_thorough && room <= FEW_VALUES {
            room
        } else {
            4
        };
        let gaps = (0..near).chain([4, 16, 1 << 8, 1 << 16, 1 << 32]);
        self.pull(search, gaps.filter_map(|gap| room.checked_sub(gap)))?;
        self.bisect(search, 1)?;
        if is_thorough && let Some(stride) = self.pull(search, ODD_STRIDES)? {
            self.bisect(search, stride)?;
        }
        Ok(())
    }

    /// Takes each of `stride` times a power of two that works, from the largest down.
    fn bisect(&self, search: &mut Search, stride: u64) -> Step<()> {
        let mut below = u64::MAX;
        loop {
            let amounts = (0..u64::BITS)
                .rev()
                .filter_map(|power| stride.checked_mul(1 << power));
            match self.pull(search, amounts.filter(|&amount| amount < below))? {
                Some(amount) => below = amount,
                None => return Ok(()),
            }
        }
    }

    /// How far the nearest of the numbers is from its simplest value.
    fn room(&self, search: &Search) -> u64 {
        let numbers = self.selection.read(&search.best().input);
        self.positions
            .positions()
            .filter_map(|position| Some(numbers.get(position)?.gap()))
            .min()
            .unwrap_or(0)
    }

    /// Moves the numbers by the first of these amounts that keeps the failure.
    fn pull(
        &self,
        search: &mut Search,
        amounts: impl IntoIterator<Item = u64>,
    ) -> Step<Option<u64>> {
        let possible = 1..=self.room(search);
        search.attempt(
            amounts
                .into_iter()
                .filter(|amount| possible.contains(amount)),
            |input, &amount| {
                self.selection.update(input, |position, number| {
                    match self.positions.contains(position) {
                        true => number.at_gap(number.gap().saturating_sub(amount)),
                        false => number.value,
                    }
                })
            },
        )
    }
}
