//! Rows, test cases, queries and edges.

use crate::{Block, Count, Expr, Order, Shape};

/// A block that occurs several times.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Repeat {
    pub count: Count,
    /// The forms that a row can take: one, or else each begins with a literal of its own.
    pub variants: Vec<Variant>,
    /// The words of the line that follows the last row. No row may begin with that line.
    pub sentinel: Option<Vec<String>>,
    /// Sets of slots; no two rows agree on the whole of a set. Only with one variant.
    pub distinct: Vec<Vec<usize>>,
    /// The slot of a scalar by which the rows are sorted. Only with one variant.
    pub order: Option<(usize, Order)>,
    /// Whether the rows share one line.
    pub inline: bool,
    /// Where the rows are edges: slots 0 and 1 are the ends, and any others are weights.
    pub graph: Option<Graph>,
}

/// One form of row.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Variant {
    pub block: Block,
    /// Exactly how many rows take this form; evaluated outside the repeat.
    pub times: Option<Expr>,
}

/// What a list of edges must form. A tree is undirected, connected and acyclic.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Graph {
    /// How many vertices there are; evaluated outside the repeat.
    pub vertices: Expr,
    /// The name of the first vertex: 0 or 1.
    pub base: i64,
    pub directed: bool,
    /// Whether an edge may join a vertex to itself.
    pub loops: bool,
    /// Whether an edge may occur twice.
    pub multi: bool,
    /// Whatever the directions of the edges.
    pub connected: bool,
    /// A DAG if directed, else a forest.
    pub acyclic: bool,
    /// Whether each edge names its lesser end first.
    pub ordered: bool,
}

impl Graph {
    pub fn is_tree(&self) -> bool {
        !self.directed && self.connected && self.acyclic
    }
}

impl Variant {
    /// The literal that its rows begin with.
    pub fn tag(&self) -> Option<&str> {
        match &self.block.fields.first()?.shape {
            Shape::Scalar(scalar) if scalar.choices() == 1 => {
                Some(&scalar.symbol(scalar.simplest())?.text)
            }
            _ => None,
        }
    }
}
