//! The first grid, tree or graph of an input.

use counterex_input::{
    Array, Cells, Format, Graph, Input, Parents, Path, Record, Repeat, Scope, Shape, Value,
};

use crate::{Edge, Picture};

/// With more vertices than this, those that no edge touches are left out.
const LONE_VERTICES: i128 = 64;

pub(super) fn picture(format: &Format, input: &Input) -> Option<Picture> {
    let mut found = None;
    format.visit(input, &mut |path, field, value, scope| {
        found = found.take().or_else(|| match (&field.shape, value) {
            (Shape::Array(array), Value::Array(cells)) => match array.parents {
                Some(parents) => rooted_tree(array, parents, cells, scope),
                None => array
                    .rows
                    .as_ref()
                    .and_then(|_| grid(array, cells, first_line(format, input, path)?)),
            },
            (Shape::Repeat(repeat), Value::Rows(rows)) => {
                network(repeat, repeat.graph.as_ref()?, rows, scope)
            }
            _ => None,
        });
    });
    found
}

fn first_line(format: &Format, input: &Input, path: &Path) -> Option<usize> {
    let first = format
        .locate(input)
        .into_iter()
        .find(|located| located.path == *path)?;
    Some(
        format
            .print(input)
            .get(..first.span.start)?
            .matches('\n')
            .count(),
    )
}

fn grid(array: &Array, cells: &Cells, first_line: usize) -> Option<Picture> {
    let show = |&stored: &i64| array.element.show(stored);
    let rows = cells
        .values
        .chunks(cells.columns.max(1))
        .map(|row| row.iter().map(show).collect());
    Some(Picture::Grid {
        first_line,
        rows: rows.collect(),
        wall: array.wall.as_ref().map(show),
    })
}

fn rooted_tree(array: &Array, parents: Parents, cells: &Cells, scope: &Scope) -> Option<Picture> {
    let low = i64::try_from(array.element.low.evaluate(scope).ok()?).ok()?;
    let first = if parents == Parents::Earlier {
        low
    } else {
        low + 1
    };
    let edges = (cells.values.iter().zip(low + 1..))
        .filter(|&(&parent, _)| parent >= first)
        .map(|(&from, to)| Edge {
            from,
            to,
            label: None,
        });
    Some(Picture::Tree {
        vertices: (first..=low + cells.values.len() as i64).collect(),
        edges: edges.collect(),
    })
}

fn network(repeat: &Repeat, graph: &Graph, rows: &[Record], scope: &Scope) -> Option<Picture> {
    let edges: Vec<Edge> = rows.iter().filter_map(|row| edge(repeat, row)).collect();
    let count = graph.vertices.evaluate(scope).ok()?;
    let mut vertices: Vec<i64> = match count {
        ..=LONE_VERTICES => (graph.base..graph.base + count as i64).collect(),
        _ => edges.iter().flat_map(|edge| [edge.from, edge.to]).collect(),
    };
    vertices.sort_unstable();
    vertices.dedup();
    Some(if graph.is_tree() {
        Picture::Tree { vertices, edges }
    } else {
        Picture::Graph {
            vertices,
            edges,
            directed: graph.directed,
        }
    })
}

fn edge(repeat: &Repeat, row: &Record) -> Option<Edge> {
    let (from, to) = row.edge()?;
    let fields = repeat
        .variants
        .get(row.variant)?
        .block
        .fields
        .iter()
        .zip(&row.values)
        .skip(2);
    let weights: Vec<String> = fields
        .filter_map(|(field, value)| Some(field.shape.scalar()?.show(value.as_scalar()?)))
        .collect();
    Some(Edge {
        from,
        to,
        label: (!weights.is_empty()).then(|| weights.join(" ")),
    })
}
