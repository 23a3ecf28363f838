//! Recipes have the properties that they are named for.

use std::collections::BTreeSet;

use counterex_input::{Cells, Input};

use crate::formats::WALLS;
use crate::{generator, made};

/// 101 by 101 cells.
const MAX_SIZE: u64 = 10_203;

fn grid(name: &str) -> Cells {
    made(&generator(WALLS), &format!("{name}-full"), MAX_SIZE).values[2]
        .as_cells()
        .unwrap()
        .clone()
}

/// The open cells at each distance from the top left one.
fn layers(cells: &Cells) -> Vec<Vec<usize>> {
    let mut closed: Vec<bool> = cells.values.iter().map(|&cell| cell == 1).collect();
    closed[0] = true;
    let next = |layer: &Vec<usize>| {
        let around = layer.iter().flat_map(|&cell| cells.neighbours(cell));
        Some(
            around
                .filter(|&cell| !std::mem::replace(&mut closed[cell], true))
                .collect::<Vec<_>>(),
        )
        .filter(|layer| !layer.is_empty())
    };
    std::iter::successors(Some(vec![0]), next).collect()
}

fn steps_across(name: &str) -> Option<usize> {
    let cells = grid(name);
    layers(&cells)
        .iter()
        .position(|layer| layer.contains(&(cells.values.len() - 1)))
}

#[test]
fn corridors_are_long() {
    let least = [
        ("serpentine", 5_000),
        ("serpentine-upright", 5_000),
        ("serpentine-thick", 3_200),
        ("spiral", 4_900),
        ("spiral-thick", 3_200),
        ("staircase", 6_300),
        ("up-and-left", 350),
        ("maze", 300),
    ];
    for (name, steps) in least {
        assert!(
            steps_across(name) >= Some(steps),
            "{name}: {:?}",
            steps_across(name)
        );
    }
}

#[test]
fn sealed_grids_have_no_way_across_and_the_others_do() {
    for name in [
        "sealed-goal",
        "sealed-goal-thin",
        "sealed-start",
        "tempting-break",
        "one-barrier",
    ] {
        assert_eq!(steps_across(name), None, "{name}");
    }
    for name in ["all-open", "pillars", "forks", "comb", "widest-frontier"] {
        assert_eq!(steps_across(name), Some(200), "{name}");
    }
}

#[test]
fn a_sealed_goal_leaves_nearly_everything_to_search() {
    assert!(layers(&grid("sealed-goal")).concat().len() > 9_000);
}

#[test]
fn the_widest_frontier_is_wider_than_an_open_grid_has() {
    assert!(
        layers(&grid("widest-frontier"))
            .iter()
            .any(|layer| layer.len() >= 256)
    );
}

/// How many points there are, and how many pairs of them lie side by side.
fn points_and_contacts(format: &str, name: &str) -> (usize, usize) {
    let input = made(&generator(format), name, u64::MAX);
    let rows = input.values.last().unwrap().as_rows().unwrap();
    let points: BTreeSet<_> = rows.iter().map(|row| row.edge().unwrap()).collect();
    let beside = points.iter().flat_map(|&(x, y)| [(x + 1, y), (x, y + 1)]);
    let contacts = beside.filter(|next| points.contains(next)).count();
    (points.len(), contacts)
}

#[test]
fn points_lie_all_apart_or_in_one_long_line() {
    let on_a_grid = "w:1..50 h:1..50 k:1..w*h\nrepeat k distinct:\n  x:0..w-1 y:1..h";
    let on_a_plane = "k:1..2500\nrepeat k distinct:\n  x:-1e9..1e9 y:-1e9..1e9";
    for format in [on_a_grid, on_a_plane] {
        let measure = |name| points_and_contacts(format, name);
        assert_eq!(measure("points-chequered-full"), (1_250, 0), "{format}");
        let (points, contacts) = measure("points-serpentine-full");
        assert_eq!(points, 1_250, "{format}");
        assert!((1_248..1_250).contains(&contacts), "{format}: {contacts}");
    }
}

/// The greatest distance from vertex 1, along edges as they are directed or not.
fn depth(input: &Input, directed: bool) -> usize {
    let rows = input.values.last().unwrap().as_rows().unwrap();
    let forward = rows.iter().map(|row| row.edge().unwrap());
    let edges: Vec<_> = forward
        .clone()
        .chain(forward.filter(|_| !directed).map(|(from, to)| (to, from)))
        .collect();
    let mut seen = BTreeSet::from([1]);
    let next = |layer: &Vec<i64>| {
        let leaving = edges
            .iter()
            .filter(|(from, to)| layer.contains(from) && seen.insert(*to));
        Some(leaving.map(|edge| edge.1).collect::<Vec<_>>()).filter(|layer| !layer.is_empty())
    };
    std::iter::successors(Some(vec![1]), next).count() - 1
}

#[test]
fn trees_are_as_deep_as_their_names_say() {
    let generator = generator("n:2..200; tree(n)");
    let depth = |name| depth(&made(&generator, name, u64::MAX), false);
    assert_eq!(
        [
            depth("path-full"),
            depth("star-full"),
            depth("binary-tree-full")
        ],
        [199, 1, 7]
    );
}

#[test]
fn graphs_are_long_dense_or_sparse() {
    let generator = generator("n:2..200 m:1..780; graph(n, m) directed");
    let input = |name| made(&generator, name, u64::MAX);
    assert_eq!(depth(&input("line-full"), true), 199);
    assert!(depth(&input("long-graph-full"), true) > 20);
    assert_eq!(depth(&input("dense-graph-full"), true), 1);
}

#[test]
fn sums_overflow_32_bits_even_in_small_cases() {
    let input = made(
        &generator("n:1..1e5; [1..1e9; n]"),
        "large-values-small",
        u64::MAX,
    );
    assert!(input.values[1].numbers().iter().sum::<i64>() > i64::from(u32::MAX));
}
