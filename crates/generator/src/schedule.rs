//! How large each random case is meant to be.

use crate::build::Target;
use crate::dice::Dice;
use crate::window::Window;

/// One case in so many is near the limits. It is the last of them, so that none comes early.
const NEAR_LIMITS_EVERY: u64 = 200;

/// Where the limits are several times this, such cases are so many times rarer.
const USUAL_LIMIT: u64 = 1_000_000;

/// For the other cases: the share in percent, and how far above the least size they lie.
const BANDS: [(usize, Window); 5] = [
    (30, Window::new(2, 14)),
    (35, Window::new(14, 50)),
    (22, Window::new(50, 200)),
    (10, Window::new(200, 2_000)),
    (3, Window::new(2_000, 20_000)),
];

/// `sizes` runs from the format's least to the most that is allowed, and `largest` is about the
/// most that the format itself can hold.
pub(crate) fn target(index: u64, sizes: Window, largest: u64, dice: &mut Dice) -> Target {
    let upper_half = Window::new(sizes.part_way(1, 2), sizes.high);
    let period = NEAR_LIMITS_EVERY * (largest.min(sizes.high.unsigned_abs()) / USUAL_LIMIT).max(1);
    if index % period == period - 1 {
        let size = sizes.high.unsigned_abs();
        return Target {
            size,
            is_full: size >= largest,
        };
    }
    let mut lot = dice.index(100);
    let band = BANDS.iter().find(|(share, _)| {
        let is_hit = lot < *share;
        lot = lot.wrapping_sub(*share);
        is_hit
    });
    let size = sizes.low + dice.within(band.unwrap_or(&BANDS[0]).1);
    let size = if sizes.contains(size) {
        size
    } else {
        dice.within(upper_half)
    };
    Target {
        size: size.unsigned_abs(),
        is_full: false,
    }
}
