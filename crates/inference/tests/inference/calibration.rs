//! Bounds learnt from a validator.

use std::convert::Infallible;
use std::ops::RangeInclusive;

use counterex_inference::Hypothesis;

use crate::infer;

fn widened(allowed: RangeInclusive<i64>) -> String {
    let mut structure = infer(&["3/70 20 70", "4/50 90 30 40"]);
    let mut runs = 0;
    let Ok(()) = structure.calibrate(&mut |text| {
        runs += 1;
        let mut values = text.split_whitespace().skip(1);
        Ok::<_, Infallible>(values.all(|value| allowed.contains(&value.parse().unwrap())))
    });
    assert!(runs <= 20, "{runs} runs");
    structure.declaration(Hypothesis::Widened)
}

#[test]
fn values_widen_to_the_validators_bounds() {
    assert_eq!(widened(1..=100), "n:1..4; a:[1..100; n]");
    assert_eq!(widened(-1000..=200_000), "n:1..4; a:[-1000..200000; n]");
    assert_eq!(widened(20..=90), "n:1..4; a:[20..90; n]");
}

#[test]
fn a_validator_without_bounds_invites_no_extreme_values() {
    assert_eq!(widened(i64::MIN..=i64::MAX), "n:1..4; a:[1..90; n]");
}
