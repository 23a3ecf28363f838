//! What the search remembers of one cell.

use crate::grid::Cell;

/// One byte, so that a large grid stays in the cache: the low bit is set for a wall, and the
/// others hold the breaks that a visitor must bring to be let in.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Gate(u8);

impl Gate {
    pub(crate) fn new(cell: Cell) -> Self {
        Self(match cell {
            Cell::Open => 0,
            Cell::Wall => 0b11,
            Cell::Outside => u8::MAX,
        })
    }

    pub(crate) fn admits(self, breaks: usize) -> bool {
        breaks >= usize::from(self.0 >> 1)
    }

    /// Lets a visitor in if it brings more breaks than any before it, and says what it has left.
    pub(crate) fn enter(&mut self, breaks: usize) -> Option<usize> {
        let toll = self.0 & 1;
        self.admits(breaks).then(|| {
            self.0 = ((breaks as u8 + 1) << 1) | toll;
            breaks - usize::from(toll)
        })
    }
}
