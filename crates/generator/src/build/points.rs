//! Lists of distinct points, laid out as the open cells of a terrain.

use super::Builder;
use crate::window::Window;

impl Builder<'_> {
    /// The two coordinates of up to `count` points, where the style has a terrain for them.
    pub(super) fn points(&mut self, ranges: [Window; 2], count: usize) -> Option<[Vec<i64>; 2]> {
        let terrain = self.terrain()?;
        let (height, width) = room_for(count, ranges);
        let canvas = self.canvas(terrain, height, width);
        let mut cells: Vec<usize> = (0..height * width).collect();
        // The count is already fixed: a pattern is cut short, or its first walls are added.
        cells.sort_by_key(|&cell| canvas.walls[cell]);
        cells.truncate(count);
        self.dice.shuffle(&mut cells);
        let point = |cell: usize| {
            let (row, column) = ((cell / width) as u128, (cell % width) as u128);
            (ranges[0].nth(row), ranges[1].nth(column))
        };
        let (first, second) = cells.into_iter().map(point).unzip();
        Some([first, second])
    }
}

/// The squarest rectangle with two cells for each point, since most terrains are half open.
fn room_for(count: usize, [rows, columns]: [Window; 2]) -> (usize, usize) {
    let area = 2 * count.max(1) as u128;
    let width = area.isqrt().min(columns.count());
    let height = area.div_ceil(width).min(rows.count());
    let width = area.div_ceil(height).min(columns.count());
    (height as usize, width as usize)
}
