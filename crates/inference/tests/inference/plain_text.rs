//! Shrinking with no structure.

use std::convert::Infallible;

use counterex_inference::{Edits, Measure, shrink_text};

use crate::text;

fn shrunk(start: &str, edits: Edits, fails: impl Fn(&str) -> bool) -> String {
    let order = |text: &str| (Measure::of_plain_text(text), text.to_owned());
    let mut best = text(start);
    let Ok(()) = shrink_text(&text(start), edits, &mut |candidates| {
        let failing = candidates
            .iter()
            .position(|one| order(one) < order(&best) && fails(one));
        if let Some(position) = failing {
            best.clone_from(&candidates[position]);
        }
        Ok::<_, Infallible>(failing)
    });
    best
}

fn numbers(line: &str) -> Vec<usize> {
    line.split_whitespace()
        .filter_map(|token| token.parse().ok())
        .collect()
}

#[test]
fn a_count_follows_what_is_deleted() {
    let fails = |input: &str| {
        let all = numbers(input);
        all[0] == all.len() - 1 && all[1..].iter().any(|&value| value >= 37)
    };
    assert_eq!(shrunk("7/5 9 1/4 80 3/2", Edits::Any, fails), text("1/37"));
}

#[test]
fn columns_go_together() {
    let fails = |input: &str| {
        let (head, rows) = input.split_once('\n').unwrap();
        let widths: Vec<usize> = rows.lines().map(str::len).collect();
        matches!(numbers(head)[..], [height, width] if widths == vec![width; height])
            && rows.contains("#\n#")
    };
    assert_eq!(
        shrunk("3 4/..../.#.#/##..", Edits::Any, fails),
        text("2 1/#/#")
    );
}

#[test]
fn with_no_validator_only_a_text_without_numbers_is_cut() {
    let fails = |input: &str| input.contains('x');
    assert_eq!(
        shrunk("one/two six ten/nine", Edits::Harmless, fails),
        text("x")
    );
    assert_eq!(
        shrunk("2/one/six", Edits::Harmless, fails),
        text("2/one/six")
    );
}

#[test]
fn rows_of_digits_are_measured_as_cells() {
    assert_eq!(Measure::of_plain_text(&text("2 3/101/110")).size, 8);
    assert_eq!(Measure::of_plain_text(&text("2 4/101/110")).size, 4);
}
