//! How a value relates to those read before it, as bits. `header/traits.h` works them out.

pub(super) type Traits = u32;

pub(super) const BELOW_PREVIOUS: Traits = 1;
pub(super) const EQUALS_PREVIOUS: Traits = 1 << 1;
/// Compared with the last value of the same site.
pub(super) const FALLS: Traits = 1 << 6;
pub(super) const RISES: Traits = 1 << 8;
/// Seen at the same site since the latest count.
pub(super) const REPEATS: Traits = 1 << 9;
/// With the value before it on its line, in either order.
pub(super) const REPEATS_EDGE: Traits = 1 << 11;
pub(super) const CLOSES_CYCLE: Traits = 1 << 13;
/// Not the last value of the same site plus one.
pub(super) const NOT_SUCCESSOR: Traits = 1 << 19;
