//! One sample's grid.

use crate::trace::Place;

/// Numbers, or the codes of characters.
pub(super) struct Cells(Vec<Vec<i64>>);

pub(super) fn code(character: char) -> i64 {
    u32::from(character).into()
}

impl Cells {
    /// `None` if there is no cell.
    pub(super) fn read(rows: &[Place], of_characters: bool) -> Option<Self> {
        let row = |place: &Place| -> Vec<i64> {
            let tokens = place.tokens.iter();
            if of_characters {
                tokens
                    .flat_map(|token| token.text.chars())
                    .map(code)
                    .collect()
            } else {
                tokens.filter_map(|token| token.number).collect()
            }
        };
        let rows: Vec<_> = rows.iter().map(row).collect();
        (!rows.first()?.is_empty()).then_some(Self(rows))
    }

    pub(super) fn at(&self, (row, column): (usize, usize)) -> i64 {
        self.0[row][column]
    }

    pub(super) fn corner(&self, bottom: bool, right: bool) -> (usize, usize) {
        let last = |far: bool, length: usize| if far { length - 1 } else { 0 };
        (last(bottom, self.0.len()), last(right, self.0[0].len()))
    }

    pub(super) fn find(&self, symbol: i64) -> impl Iterator<Item = (usize, usize)> {
        self.0.iter().enumerate().flat_map(move |(row, cells)| {
            let matching = cells
                .iter()
                .enumerate()
                .filter(move |(_, cell)| **cell == symbol);
            matching.map(move |(column, _)| (row, column))
        })
    }

    pub(super) fn joins(&self, from: (usize, usize), to: (usize, usize), wall: i64) -> bool {
        let mut unseen = self.0.clone();
        let mut waiting = vec![from];
        while let Some((row, column)) = waiting.pop() {
            let cell = unseen.get_mut(row).and_then(|cells| cells.get_mut(column));
            let Some(cell) = cell.filter(|cell| **cell != wall) else {
                continue;
            };
            if (row, column) == to {
                return true;
            }
            *cell = wall;
            let (above, left) = (row.wrapping_sub(1), column.wrapping_sub(1));
            waiting.extend([
                (above, column),
                (row, left),
                (row + 1, column),
                (row, column + 1),
            ]);
        }
        false
    }
}
