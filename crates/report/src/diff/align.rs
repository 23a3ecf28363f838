//! Pairs the lines, or the tokens, of two outputs.

use similar::{Algorithm, capture_diff_slices};

/// How many items are aligned. This bounds the time without a clock, so the result is repeatable.
pub(super) const WINDOW: usize = 200;

/// An item of the expected output, of the actual one, or of both, by position.
pub(super) type Pair = (Option<usize>, Option<usize>);

/// Pairs the first [`WINDOW`] items of each side. `equally_many` is said of the whole outputs.
pub(super) fn align(expected: &[&str], actual: &[&str], equally_many: bool) -> Vec<Pair> {
    // With as many answers as are due, the n-th belongs to the n-th. A shortest edit script would
    // slide a column of YES and NO along, and blame the wrong ones.
    if equally_many {
        let positions = 0..expected.len().min(WINDOW);
        return positions
            .map(|position| (Some(position), Some(position)))
            .collect();
    }
    let expected = &expected[..expected.len().min(WINDOW)];
    let actual = &actual[..actual.len().min(WINDOW)];
    let mut pairs = Vec::new();
    for operation in capture_diff_slices(Algorithm::Myers, expected, actual) {
        let (mut old, mut new) = (operation.old_range(), operation.new_range());
        let length = old.len().max(new.len());
        pairs.extend((0..length).map(|_| (old.next(), new.next())));
    }
    // What is unpaired at the window's edge may have its partner just beyond it.
    if expected.len() == WINDOW || actual.len() == WINDOW {
        pairs.truncate(WINDOW / 2);
    }
    pairs
}

/// How many items at the start are the same.
pub(super) fn common_prefix<T: PartialEq>(
    expected: impl IntoIterator<Item = T>,
    actual: impl IntoIterator<Item = T>,
) -> usize {
    (expected.into_iter().zip(actual))
        .take_while(|(expected, actual)| expected == actual)
        .count()
}
