//! Terrains of walls set on open ground.

use super::canvas::Canvas;
use crate::dice::Dice;

/// Enough walls that one search for each is hopeless, and few enough to leave the ground joined.
const SCATTERED_DENSITY: u8 = 6;

pub(super) fn noise(height: usize, width: usize, density: u8, dice: &mut Dice) -> Canvas {
    let threshold = u16::from(density) * 256 / 100;
    let mut canvas = Canvas::filled(height, width, false);
    for cells in canvas.walls.chunks_mut(8) {
        for (cell, byte) in cells.iter_mut().zip(dice.bits().to_le_bytes()) {
            *cell = u16::from(byte) < threshold;
        }
    }
    canvas
}

pub(super) fn fences(height: usize, width: usize, dice: &mut Dice) -> Canvas {
    let mut canvas = Canvas::filled(height, width, false);
    let longest = 2 + dice.index(height.max(width).min(30));
    for _ in 0..=dice.index(2 + height * width / longest) {
        let (row, column) = (dice.index(height), dice.index(width));
        let reach = 1 + dice.index(longest) / 2;
        let (down, across) = dice.pick(&[(reach, 0), (0, reach)]);
        let from = (row.saturating_sub(down), column.saturating_sub(across));
        canvas.fill(from, (row + down, column + across), true);
    }
    canvas
}

pub(super) fn sealed_start(
    height: usize,
    width: usize,
    thickness: usize,
    dice: &mut Dice,
) -> Canvas {
    let mut canvas = noise(height, width, SCATTERED_DENSITY, dice);
    canvas.fill(
        (height.saturating_sub(3), width.saturating_sub(3)),
        (height, width),
        false,
    );
    canvas.fill((0, 0), (thickness + 2, thickness + 2), false);
    for row in 0..=thickness {
        canvas.fill((row, 0), (row, thickness - row), true);
    }
    canvas.fill((0, 0), (0, 0), false);
    canvas
}

/// Two walls with gaps at opposite ends, then one with none.
pub(super) fn temptation(height: usize, width: usize) -> Canvas {
    let mut canvas = Canvas::filled(height, width, false);
    let closed = height.saturating_sub(2);
    for (row, gap) in [(1, width - 1), (3, 0)] {
        if row + 1 < closed {
            canvas.fill((row, 0), (row, width), true);
            canvas.fill((row, gap), (row, gap), false);
        }
    }
    canvas.fill((closed, 0), (closed, width), true);
    canvas
}

pub(super) fn barriers(height: usize, width: usize, count: usize) -> Canvas {
    let mut canvas = Canvas::filled(height, width, false);
    for barrier in 1..=count.min(height) {
        let row = barrier * height / (count.min(height) + 1);
        canvas.fill((row, 0), (row, width), true);
    }
    canvas
}
