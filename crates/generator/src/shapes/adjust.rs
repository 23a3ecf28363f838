//! Small changes that make a sequence meet a rule and leave its pattern.

use crate::dice::Dice;
use crate::window::Window;

/// Moves equal values apart, keeping the order of unequal ones. `window` must have room for all.
pub(crate) fn make_distinct(values: &mut [i64], window: Window, dice: &mut Dice) {
    let mut ranking: Vec<usize> = (0..values.len()).collect();
    dice.shuffle(&mut ranking);
    ranking.sort_by_key(|&at| values[at]);
    let mut floor = i128::from(window.low);
    for (rank, &at) in ranking.iter().enumerate() {
        let ceiling = i128::from(window.high) - (ranking.len() - 1 - rank) as i128;
        values[at] = window.clamp(i128::from(values[at]).max(floor).min(ceiling));
        floor = i128::from(values[at]) + 1;
    }
}

/// Moves values within `window`, each in proportion to its room, until their sum is in `target`.
pub(crate) fn fit_sum(values: &mut [i64], window: Window, target: (i128, i128)) {
    let sum: i128 = values.iter().copied().map(i128::from).sum();
    let (mut missing, end) = match sum {
        _ if sum < target.0 => (target.0 - sum, i128::from(window.high)),
        _ if sum > target.1 => (sum - target.1, i128::from(window.low)),
        _ => return,
    };
    let room_of = |value: i64| (end - i128::from(value)).abs();
    let mut room: i128 = values.iter().copied().map(room_of).sum();
    for value in values {
        let own = room_of(*value);
        let share = (missing as f64 * (own as f64 / room.max(1) as f64)) as i128;
        let step = share.max(missing - (room - own)).min(own).min(missing);
        *value = window.clamp(i128::from(*value) + step * (end - i128::from(*value)).signum());
        missing -= step;
        room -= own;
    }
}
