//! Making one cell reachable from another.

use std::collections::VecDeque;

use super::canvas::Canvas;

impl Canvas {
    /// Opens as few walls as it takes to join two cells, given by position, both ends included.
    /// Cells for which `is_fixed` holds stay as they are, even if that leaves no way.
    pub(crate) fn connect(&mut self, from: usize, to: usize, is_fixed: impl Fn(usize) -> bool) {
        const UNSEEN: u32 = u32::MAX;
        let mut came_from = vec![UNSEEN; self.walls.len()];
        came_from[from] = from as u32;
        // The cost lies in the cell entered, so the first way found to a cell is a cheapest one.
        let mut queue = VecDeque::from([from]);
        while let Some(cell) = queue.pop_front().filter(|_| came_from[to] == UNSEEN) {
            for next in self.neighbours(cell) {
                if came_from[next] != UNSEEN || (self.walls[next] && is_fixed(next)) {
                    continue;
                }
                came_from[next] = cell as u32;
                if self.walls[next] {
                    queue.push_back(next);
                } else {
                    queue.push_front(next);
                }
            }
        }
        let mut cell = to;
        while came_from[cell] != UNSEEN {
            self.walls[cell] = false;
            cell = std::mem::replace(&mut came_from[cell], UNSEEN) as usize;
        }
    }

    fn neighbours(&self, cell: usize) -> impl Iterator<Item = usize> + use<> {
        let (width, column) = (self.width, cell % self.width);
        [
            cell.checked_sub(width),
            (column > 0).then(|| cell - 1),
            (column + 1 < width).then_some(cell + 1),
            (cell + width < self.walls.len()).then_some(cell + width),
        ]
        .into_iter()
        .flatten()
    }
}
