//! What cutting must know about trees and graphs.

use counterex_input::{Expr, Format, Graph, Input, Parents, Path, Record, Shape, Variable};

use crate::indices::Indices;
use crate::places::block_at;

/// More vertices than this are cut as plain items, to spare memory. Unused ones go early anyway.
const MOST_VERTICES: i64 = 5_000_000;

/// The graph that this shape is, if `counter` is its number of vertices.
pub(super) fn graph_on(shape: &Shape, counter: Variable) -> Option<&Graph> {
    match shape {
        Shape::Repeat(repeat) => repeat
            .graph
            .as_ref()
            .filter(|graph| graph.vertices == Expr::Variable(counter)),
        _ => None,
    }
}

/// The edges of the first graph whose vertices the number at `counter` counts.
pub(super) fn edges(format: &Format, input: &Input, counter: &Path) -> Option<Vec<(usize, usize)>> {
    let (block, record) = block_at(format, input, &counter.rows)?;
    let count = record
        .values
        .get(counter.slot)?
        .as_scalar()
        .filter(|&count| count <= MOST_VERTICES)?;
    let variable = Variable {
        depth: counter.rows.len(),
        slot: counter.slot,
    };
    block
        .fields
        .iter()
        .zip(&record.values)
        .find_map(|(field, value)| {
            let base = graph_on(&field.shape, variable)?.base;
            let vertex = |name: i64| {
                (base..base + count)
                    .contains(&name)
                    .then(|| (name - base) as usize)
            };
            let ends = value.as_rows()?.iter().filter_map(Record::edge);
            Some(
                ends.filter_map(|(from, to)| vertex(from).zip(vertex(to)))
                    .collect(),
            )
        })
}

/// Depth-first order from the first vertex, into the tallest subtree first, so that a crop keeps
/// the longest way down.
pub(super) fn depth_first(count: usize, edges: &[(usize, usize)]) -> Vec<usize> {
    let mut neighbours = vec![Vec::new(); count];
    for &(from, to) in edges {
        neighbours[from].push(to);
        neighbours[to].push(from);
    }
    let mut heights = vec![0; count];
    for (vertex, parent) in preorder(&neighbours).into_iter().rev() {
        heights[parent] = heights[parent].max(heights[vertex] + 1);
    }
    for list in &mut neighbours {
        list.sort_by_key(|&vertex| std::cmp::Reverse(heights[vertex]));
    }
    preorder(&neighbours)
        .into_iter()
        .map(|(vertex, _)| vertex)
        .collect()
}

/// Each vertex with the one from which it is reached; the first of a component has itself.
fn preorder(neighbours: &[Vec<usize>]) -> Vec<(usize, usize)> {
    let (mut order, mut is_seen) = (Vec::new(), vec![false; neighbours.len()]);
    let mut pending: Vec<_> = (0..neighbours.len())
        .rev()
        .map(|root| (root, root))
        .collect();
    while let Some((vertex, parent)) = pending.pop() {
        if !std::mem::replace(&mut is_seen[vertex], true) {
            order.push((vertex, parent));
            pending.extend(neighbours[vertex].iter().rev().map(|&next| (next, vertex)));
        }
    }
    order
}

/// For each vertex, the one that it becomes when edges are contracted until those in `gone` are
/// gone. That is itself where it stays, and one of `gone` where its whole component goes.
pub(super) fn contract(count: usize, edges: &[(usize, usize)], gone: &Indices) -> Vec<usize> {
    let mut heirs: Vec<usize> = (0..count).collect();
    for &(from, to) in edges {
        let (from, to) = (last_heir(&mut heirs, from), last_heir(&mut heirs, to));
        if gone.contains(to) {
            heirs[to] = from;
        } else if gone.contains(from) {
            heirs[from] = to;
        }
    }
    (0..count)
        .map(|vertex| last_heir(&mut heirs, vertex))
        .collect()
}

fn last_heir(heirs: &mut [usize], mut vertex: usize) -> usize {
    while heirs[vertex] != vertex {
        heirs[vertex] = heirs[heirs[vertex]];
        vertex = heirs[vertex];
    }
    vertex
}

/// Cuts vertices out of a parent array whose least element is `low`. Each that stays hangs from
/// its nearest ancestor that stays; of those that have none, the first becomes the root.
pub(super) fn cut_parents(values: &[i64], kind: Parents, low: i64, gone: &Indices) -> Vec<i64> {
    let (implicit_root, base) = match kind {
        Parents::Earlier => (1, low),
        Parents::Marked => (0, low + 1),
    };
    let count = values.len() + implicit_root;
    // `count` stands for no parent, and is its own heir.
    let stated = values
        .iter()
        .map(|&name| usize::try_from(name - base).unwrap_or(count).min(count));
    let parents: Vec<usize> = std::iter::repeat_n(count, implicit_root)
        .chain(stated)
        .collect();
    let heir = |vertex: usize| {
        if vertex < count && gone.contains(vertex) {
            parents[vertex]
        } else {
            vertex
        }
    };
    let mut heirs: Vec<usize> = (0..=count).map(heir).collect();
    let mut root = None;
    let name = |vertex: usize| base + gone.renumber(vertex) as i64;
    let kept = (0..count)
        .filter(|&vertex| !gone.contains(vertex))
        .map(
            |vertex| match (last_heir(&mut heirs, parents[vertex]), root) {
                (parent, _) if parent < count => name(parent),
                (_, Some(root)) => name(root),
                (_, None) => {
                    root = Some(vertex);
                    low
                }
            },
        );
    kept.skip(implicit_root).collect()
}
