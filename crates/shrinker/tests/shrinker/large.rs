//! Large inputs come down in few runs, and in very few that fail.

use counterex_shrinker::Candidate;

use crate::graphs::tree;
use crate::grids::{RIGHT, WALLS, is_serpentine_wall};
use crate::harness::{grid, list, noise, shrink_with, words};

fn number(candidate: &Candidate, slot: usize) -> i64 {
    candidate.input.values[slot].numbers()[0]
}

#[test]
fn a_timeout_on_a_full_grid_needs_few_failing_runs() {
    let is_slow = |candidate: &Candidate| number(candidate, 0).min(number(candidate, 1)) >= 7;
    let shrunk = shrink_with(WALLS, &grid(1000, 1000, |_, _| false), is_slow);
    assert_eq!(shrunk.sizes, [2 + 8 * 8, 2 + 7 * 8, 2 + 7 * 7]);
}

#[test]
fn one_dimension_at_its_bound() {
    let start = grid(1000, 100, |row, column| {
        (1..999).contains(&row) && noise(row * 100 + column, 3) == 0
    });
    let shrunk = shrink_with(WALLS, &start, |candidate| number(candidate, 0) == 1000);
    assert_eq!(shrunk.text.trim_end(), grid(1000, 1, |_, _| false));
    assert!(shrunk.runs < 400, "{}", shrunk.runs);
}

#[test]
fn an_answer_that_overflows_a_byte() {
    let start = grid(101, 100, |row, column| is_serpentine_wall(row, column, 100));
    let shrunk = shrink_with(WALLS, &start, |candidate| {
        RIGHT.cells_on_path(&words(&candidate.text)) > Some(255)
    });
    assert!(shrunk.sizes.last() < Some(&450), "{}", shrunk.text);
    assert!(shrunk.runs < 2500, "{}", shrunk.runs);
}

#[test]
fn two_needles_in_a_long_list() {
    let start = list(200_000, |index| {
        if index % 100_000 == 31_415 {
            0
        } else {
            1 + noise(index, 1 << 29)
        }
    });
    let has_both = |candidate: &Candidate| {
        candidate.input.values[1]
            .numbers()
            .iter()
            .filter(|&&value| value == 0)
            .count()
            > 1
    };
    let shrunk = shrink_with("n:1..2e5; [0..1e9; n]", &start, has_both);
    assert_eq!(&*shrunk.text, "2\n0 0\n");
    assert!(shrunk.runs < 200, "{}", shrunk.runs);
}

#[test]
fn a_tree_of_a_certain_size() {
    let shrunk = shrink_with("n:2..1e5; tree(n)", &tree(5000, ""), |candidate| {
        number(candidate, 0) > 30
    });
    assert!(shrunk.sizes[..3].contains(&61), "{:?}", shrunk.sizes);
    assert!(shrunk.runs < 5000, "{}", shrunk.runs);
}

#[test]
fn a_matrix_of_no_rows_and_countless_columns() {
    let is_wide = |candidate: &Candidate| number(candidate, 1) > 1 << 50;
    let shrunk = shrink_with(
        "n:0..9 m:0..1e18; [0..9; n, m]",
        "0 999999999999999999",
        is_wide,
    );
    assert_eq!(*shrunk.text, format!("0 {}\n", (1_u64 << 50) + 1));
}
