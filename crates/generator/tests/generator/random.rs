//! Random cases: valid, within their size, reproducible and varied.

use std::collections::BTreeSet;

use counterex_input::Input;

use crate::formats::{EVERY_SHAPE, WALLS};
use crate::{assert_valid, generator};

#[test]
fn nearly_every_draw_is_a_valid_input_within_the_size() {
    for source in EVERY_SHAPE {
        let generator = generator(source);
        for (max_size, indices) in [(20, 0..100), (600, 150..210)] {
            let inputs: Vec<Input> = indices
                .clone()
                .filter_map(|index| generator.random(7, index, max_size))
                .collect();
            let drawn = inputs.len();
            assert!(
                drawn * 100 >= indices.count() * 95,
                "{source}: {drawn} within {max_size}"
            );
            for input in &inputs {
                assert!(generator.format().size(input) <= max_size, "{source}");
                assert_valid(&generator, input);
            }
        }
    }
}

#[test]
fn nothing_is_drawn_below_the_least_size() {
    assert_eq!(generator(WALLS).random(1, 0, 2), None);
}

#[test]
fn a_size_bound_leaves_thin_and_square_grids_up_to_it() {
    let generator = generator(WALLS);
    let shape = |index| {
        let input = generator.random(1, index, 38).unwrap();
        let cells = input.values[2].as_cells().unwrap();
        (cells.rows, cells.columns)
    };
    let shapes: BTreeSet<_> = (0..3_000).map(shape).collect();
    assert!(shapes.iter().all(|(rows, columns)| rows * columns <= 36));
    for wanted in [(1, 1), (6, 6), (1, 36), (36, 1), (2, 6), (7, 5)] {
        assert!(shapes.contains(&wanted), "{wanted:?}");
    }
}

#[test]
fn most_cases_are_tiny_and_a_few_are_near_the_limits() {
    let generator = generator("n:1..50000; [0..9; n]");
    let size = |index| {
        generator
            .format()
            .size(&generator.random(1, index, u64::MAX).unwrap())
    };
    let sizes: Vec<u64> = (0..1_000).map(size).collect();
    assert!(sizes.iter().filter(|&&size| size <= 50).count() > 600);
    assert!((1..=5).contains(&sizes.iter().filter(|&&size| size > 30_000).count()));
}

#[test]
fn values_tie_reach_their_bounds_and_meet_their_target() {
    let generator = generator("n:4..9 target:1..1e18; a:[1..1e9; n]");
    let cases: Vec<(i64, Vec<i64>)> = (0..400)
        .map(|index| generator.random(1, index, 99).unwrap())
        .map(|input| {
            (
                input.values[1].numbers()[0],
                input.values[2].numbers().to_vec(),
            )
        })
        .collect();
    let count = |holds: fn(i64, &[i64]) -> bool| {
        cases
            .iter()
            .filter(|(target, list)| holds(*target, list))
            .count()
    };
    assert!(count(|_, list| list[1..].contains(&list[0])) > 100);
    assert!(count(|_, list| list.contains(&1_000_000_000)) > 10);
    assert!(count(|_, list| list.iter().sum::<i64>() > i64::from(i32::MAX)) > 40);
    assert!(
        count(|target, list| list[0] > 1_000 && (list[0]..=list.iter().sum()).contains(&target))
            > 20
    );
}

#[test]
fn rules_that_few_values_of_a_wide_range_meet_are_met_by_construction() {
    let sources = [
        "n:1..50\nrepeat n distinct: x:-1e9..1e9 y:-1e9..1e9\nrequire x*x + y^2 <= 1e6",
        "n:1..50\nrepeat n: x:1..1e9\n[1..9; sum(x)]",
        "n:1..50; a:[-2^63..2^63-1; n]; require sum(a) == 2^63-1",
    ];
    for source in sources {
        let generator = generator(source);
        let drawn = (0..100)
            .filter_map(|index| generator.random(1, index, 300))
            .count();
        assert!(drawn >= 90, "{source}: {drawn}");
    }
}

#[test]
fn empty_rows_are_not_made_without_end() {
    for source in [
        "n:0..1e18 m:0..9; matrix(n, m, 0..9)",
        "n:0..1e18 m:0..9\nrepeat n: [0..9; m]",
    ] {
        let generator = generator(source);
        for input in (0..100).filter_map(|index| generator.random(1, index, 50)) {
            assert!(generator.format().print(&input).len() < 10_000, "{source}");
        }
        assert!(generator.count_up_to(2) > 1_000_000, "{source}");
    }
}

/// A change here changes what every recorded seed means.
#[test]
fn the_streams_are_pinned() {
    let text = |source, index| {
        let generator = generator(source);
        generator
            .format()
            .print(&generator.random(1, index, 16).unwrap())
    };
    assert_eq!(text(WALLS, 4), "4 2\n01\n00\n10\n00\n");
    assert_eq!(
        text("n:1..99; [-1e9..1e9; n]", 0),
        "3\n51049943 -463735057 -823167031\n"
    );
    assert_eq!(
        text("n:2..99; tree(n) w:1..99", 4),
        "4\n4 2 69\n4 1 42\n2 3 42\n"
    );
}
