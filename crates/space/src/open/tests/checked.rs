//! A generator of 50 to 150 elements and a validator do as well as a declared format.

use std::collections::BTreeSet;

use rand::Rng;
use rand::seq::SliceRandom;

use super::*;
use crate::{Enumerated, Picture};

const LIST: &str = "n:1..200; a:[-1000..1000; n]";
const TREE: &str = "n:2..200; tree(n) w:1..100";

#[track_caller]
fn shrinks_as_if_declared(
    format: &str,
    print: fn(&mut ChaCha8Rng) -> String,
    fails: fn(&str) -> bool,
    size: u64,
) {
    let inferred = open_examples(vec![seeded(print)], Some(format)).unwrap();
    let declared = declared(format);
    // The even draws are the generator's.
    let failing = draws(&inferred, (0..200).step_by(2)).filter(|case| fails(&case.text));
    let starts: Vec<Case> = failing.take(2).collect();
    assert_eq!(starts.len(), 2);
    for start in starts {
        assert!(start.size >= 50);
        let by_format = shrunk(&*declared, &*declared, &start.text, fails);
        let by_examples = shrunk(&inferred, &*declared, &start.text, fails);
        assert_eq!(
            (by_format.size, by_examples.size),
            (size, size),
            "{by_examples:?}"
        );
    }
}

pub(super) fn list(random: &mut ChaCha8Rng) -> String {
    let length = random.random_range(50..=150);
    line([length]) + &line((0..length).map(|_| random.random_range(1..=1000)))
}

pub(super) fn has_descent(text: &str) -> bool {
    !rows(text)[1].is_sorted()
}

pub(super) fn tree(random: &mut ChaCha8Rng) -> String {
    let vertices = random.random_range(50..=150);
    let edges = spanning_edges(random, vertices).into_iter();
    let edges = edges.map(|(from, to)| line([from, to, random.random_range(1..=100)]));
    line([vertices]) + &edges.collect::<String>()
}

fn spanning_edges(random: &mut ChaCha8Rng, vertices: i64) -> Vec<(i64, i64)> {
    let mut labels: Vec<i64> = (1..=vertices).collect();
    labels.shuffle(random);
    let edge = |child| (labels[random.random_range(0..child)], labels[child]);
    (1..labels.len()).map(edge).collect()
}

pub(super) fn has_fork(text: &str) -> bool {
    let ends: Vec<i64> = rows(text)[1..]
        .iter()
        .flat_map(|row| [row[0], row[1]])
        .collect();
    ends.iter()
        .any(|end| ends.iter().filter(|other| *other == end).count() >= 3)
}

#[test]
fn a_list() {
    shrinks_as_if_declared(LIST, list, has_descent, 3);
}

#[test]
fn a_grid() {
    let format = "n:1..20 m:1..20; g:grid(n, m, open='0', wall='1'); \
                  require g[1][1] == '0'; require g[n][m] == '0'";
    let grid = |random: &mut ChaCha8Rng| {
        let (height, width) = (random.random_range(7..=12), random.random_range(8..=12));
        let mut text = line([height, width]);
        for cell in 1..=height * width {
            let is_wall = cell > 1 && cell < height * width && random.random_bool(0.4);
            text.push(if is_wall { '1' } else { '0' });
            text.extend((cell % width == 0).then_some('\n'));
        }
        text
    };
    let has_block = |text: &str| {
        let rows: Vec<&[u8]> = text.lines().skip(1).map(str::as_bytes).collect();
        rows.windows(2).any(|pair| {
            pair[0]
                .windows(2)
                .zip(pair[1].windows(2))
                .any(|(above, below)| above == b"11" && below == b"11")
        })
    };
    shrinks_as_if_declared(format, grid, has_block, 10);
}

#[test]
fn a_tree() {
    shrinks_as_if_declared(TREE, tree, has_fork, 10);
}

#[test]
fn a_graph() {
    let graph = |random: &mut ChaCha8Rng| {
        let vertices = random.random_range(50..=75);
        let mut edges = spanning_edges(random, vertices);
        let mut seen: BTreeSet<_> = edges.iter().map(|&(a, b)| (a.min(b), a.max(b))).collect();
        for _ in 0..random.random_range(10..=75) {
            let (a, b) = (
                random.random_range(1..=vertices),
                random.random_range(1..=vertices),
            );
            edges.extend((a != b && seen.insert((a.min(b), a.max(b)))).then_some((a, b)));
        }
        let lines: String = edges.iter().map(|&(a, b)| line([a, b])).collect();
        line([vertices, edges.len() as i64]) + &lines
    };
    let has_cycle = |text: &str| rows(text)[0][1] >= rows(text)[0][0];
    shrinks_as_if_declared(
        "n:1..200 m:0..400; graph(n, m) connected",
        graph,
        has_cycle,
        8,
    );
}

#[test]
fn test_cases() {
    let tests = |random: &mut ChaCha8Rng| {
        let count = random.random_range(5..=10);
        let mut test = |_| {
            let length = random.random_range(10..=15);
            line([length, random.random_range(1..=length)])
                + &line((0..length).map(|_| random.random_range(1..=1000)))
        };
        line([count]) + &(0..count).map(&mut test).collect::<String>()
    };
    // As when an array is not cleared between tests.
    let shorter_follows = |text: &str| {
        let lengths: Vec<i64> = rows(text)
            .iter()
            .skip(1)
            .step_by(2)
            .map(|row| row[0])
            .collect();
        !lengths.is_sorted()
    };
    let format = "t:1..20; repeat t { n:1..50 k:1..n; a:[1..1000; n] }";
    shrinks_as_if_declared(format, tests, shorter_follows, 8);
}

#[test]
fn a_habit_of_the_generator_is_dropped_if_the_validator_allows() {
    let permutation = |random: &mut ChaCha8Rng| {
        let mut values: Vec<i64> = (1..=random.random_range(50..=150)).collect();
        values.shuffle(random);
        line([values.len() as i64]) + &line(values)
    };
    let has_large = |text: &str| rows(text)[1].iter().any(|&value| value >= 40);
    shrinks_as_if_declared(LIST, permutation, has_large, 2);
}

#[test]
fn extra_cases_are_tiny_valid_and_reach_the_validators_bounds() {
    let space = open_examples(vec![seeded(list)], Some(LIST)).unwrap();
    let recipes = space.recipes(1000);
    let made = recipes
        .iter()
        .filter_map(|recipe| space.adversarial(recipe, 1).unwrap());
    let cases: Vec<Case> = draws(&space, 0..100).chain(made).collect();
    let valid = declared(LIST);
    assert!(
        cases
            .iter()
            .all(|case| valid.validate(&case.text).unwrap().is_ok())
    );
    assert!(cases.iter().any(|case| case.size == 2));
    assert!(
        cases
            .iter()
            .any(|case| rows(&case.text)[1].contains(&-1000))
    );
}

#[test]
fn an_enumeration_of_guesses_proves_nothing() {
    let space = open_examples(vec![seeded(list)], Some(LIST)).unwrap();
    let mut steps = space.enumerate().map(Result::unwrap);
    assert_eq!(steps.next(), Some(Enumerated::Gap { size: 0 }));
    let first = steps.find(|step| matches!(step, Enumerated::Case(_)));
    assert_eq!(
        first,
        Some(Enumerated::Case(space.validate("1\n0\n").unwrap().unwrap()))
    );
}

#[test]
fn an_inferred_tree_can_be_drawn_and_varied() {
    let space = open_examples(vec![seeded(tree)], Some(TREE)).unwrap();
    let case = space.validate("3\n1 2 5\n2 3 7\n").unwrap().unwrap();
    assert!(matches!(space.picture(&case), Some(Picture::Tree { .. })));
    let variations = space.variations(&case).unwrap();
    let changed: Vec<&Case> = variations.iter().flat_map(|one| &one.changed).collect();
    assert!(!changed.is_empty());
    assert!(
        changed
            .iter()
            .all(|case| space.validate(&case.text).unwrap().is_ok())
    );
}
