//! Faults on trees and graphs.

use crate::harness::{Lines, assert_minimum, join, list, noise};

/// A random tree whose labels say nothing of its shape, each edge with `suffix` after it.
pub(crate) fn tree(vertices: usize, suffix: &str) -> String {
    let label = |vertex: usize| vertex * 7919 % vertices + 1;
    let edges = (1..vertices)
        .map(|vertex| format!("{} {}{suffix}", label(vertex), label(noise(vertex, vertex))));
    format!("{vertices}\n{}", join("\n", edges))
}

/// The least total weight from `start` to each vertex; an edge with no weight has 1.
fn distances(count: usize, edges: &Lines<usize>, start: usize, is_directed: bool) -> Vec<usize> {
    let mut best = vec![None; count + 1];
    best[start] = Some(0);
    for edge in (0..count).flat_map(|_| edges) {
        for (from, to) in [(edge[0], edge[1]), (edge[1], edge[0])]
            .into_iter()
            .take(2 - usize::from(is_directed))
        {
            let through = best[from].map(|known| known + edge.get(2).unwrap_or(&1));
            best[to] = best[to].into_iter().chain(through).min();
        }
    }
    best.into_iter().flatten().collect()
}

#[test]
fn a_deep_tree() {
    let fails = |lines: &Lines<usize>| distances(lines[0][0], &lines[1..], 1, false).contains(&3);
    assert_minimum(
        "n:2..1e5; tree(n)",
        &tree(60, ""),
        fails,
        ("4/1 2/2 3/3 4", 80),
    );
}

#[test]
fn a_vertex_of_high_degree() {
    let fails = |lines: &Lines<usize>| {
        (1..=lines[0][0]).any(|vertex| {
            lines[1..]
                .iter()
                .filter(|edge| edge.contains(&vertex))
                .count()
                > 3
        })
    };
    assert_minimum(
        "n:2..1e5; tree(n)",
        &tree(60, ""),
        fails,
        ("5/1 2/1 3/1 4/1 5", 130),
    );
}

#[test]
fn a_heavy_path_in_a_weighted_tree() {
    let fails = |lines: &Lines<usize>| {
        distances(lines[0][0], &lines[1..], 1, false)
            .iter()
            .any(|&far| far > 150)
    };
    assert_minimum(
        "n:2..1e5; tree(n) w:1..100",
        &tree(40, " 45"),
        fails,
        ("3/1 2 100/2 3 51", 690),
    );
}

#[test]
fn a_deep_parent_array() {
    let depth = |parents: &[usize], vertex| {
        std::iter::successors(Some(vertex), |&at: &usize| {
            parents.get(at.checked_sub(2)?).copied()
        })
        .count()
    };
    let fails = |lines: &Lines<usize>| {
        lines.len() > 1 && (1..=lines[0][0]).any(|vertex| depth(&lines[1], vertex) > 3)
    };
    let start = list(59, |index| 1 + noise(index, index + 1)).replacen("59", "60", 1);
    assert_minimum("n:1..99; parents(n)", &start, fails, ("4/1 2 3", 40));
}

#[test]
fn a_root_that_is_not_the_first_vertex() {
    let fails = |lines: &Lines<i64>| lines[1][0] != -1;
    assert_minimum(
        "n:1..99; parents(n, root=-1)",
        "6/3 3 5 5 2 -1",
        fails,
        ("2/1 -1", 10),
    );
}

#[test]
fn a_later_parallel_edge_that_is_longer() {
    let source = "n:2..20000 m:1..3e5; start:1..n; graph(n, m) directed multi w:1..10";
    let fails = |lines: &Lines<usize>| {
        let edges = &lines[2..];
        let is_overwritten = |index: usize| {
            edges[index + 1..]
                .iter()
                .any(|later| later[..2] == edges[index][..2])
        };
        let last_ones: Vec<_> = (0..edges.len())
            .filter(|&index| !is_overwritten(index))
            .map(|index| edges[index].clone())
            .collect();
        distances(lines[0][0], edges, lines[1][0], true)
            != distances(lines[0][0], &last_ones, lines[1][0], true)
    };
    let start = "90 6/70/70 12 4/5 6 1/12 33 2/33 70 9/12 33 8/33 41 1";
    assert_minimum(source, start, fails, ("2 2/1/1 2 1/1 2 2", 90));
}

#[test]
fn a_cycle_in_a_connected_graph() {
    let fails = |lines: &Lines<usize>| lines[0][1] >= lines[0][0];
    let ring = join(
        "/",
        (0..30).map(|vertex| format!("{} {}", vertex * 7 % 30, (vertex + 1) * 7 % 30)),
    );
    let source = "n:1..99 m:n-1..99; graph(n, m) connected base=0";
    assert_minimum(
        source,
        &format!("30 30/{ring}"),
        fails,
        ("3 3/0 1/0 2/1 2", 30),
    );
}

#[test]
fn a_chain_against_the_numbering_in_a_dag() {
    let fails = |lines: &Lines<usize>| {
        let back: Vec<_> = lines[1..].iter().filter(|edge| edge[0] > edge[1]).collect();
        back.iter()
            .any(|first| back.iter().any(|second| first[1] == second[0]))
    };
    assert_minimum(
        "n:2..32000 m:1..1e5; dag(n, m)",
        "30000 5/9 400/25000 71/71 9/3 71/25000 400",
        fails,
        ("3 2/2 1/3 2", 50),
    );
}
