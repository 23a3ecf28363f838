//! The directions along which an input can be cut.

use counterex_input::{
    Block, Count, Expr, Field, Format, Input, Notation, Operator, Path, Shape, Value, Variable,
};

use super::{Naming, vertices};
use crate::places::all_fields;
use crate::sweep::Items;

/// A sequence of items: the elements of a list, a grid's rows, test cases, vertices.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Axis {
    pub(crate) path: Path,
    pub(super) kind: Kind,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    /// Whatever the number at the path counts, in every field at once.
    Counter {
        namings: &'static [Naming],
    },
    /// The rows of the value at the path, whose count is no plain number.
    Rows,
    Columns,
}

impl Axis {
    /// In reading order, so that an axis comes before those within its items.
    pub(crate) fn all(format: &Format, input: &Input) -> Vec<Self> {
        let fields = all_fields(format.root(), 0);
        let kinds: Vec<(&Field, Kind)> = (fields.iter())
            .flat_map(|&(block, variable, field)| {
                kinds_of(block, variable, field).map(move |kind| (field, kind))
            })
            .collect();
        let mut axes = Vec::new();
        format.visit(input, &mut |path, field, _, _| {
            let own = kinds
                .iter()
                .filter(|(other, _)| std::ptr::eq(*other, field));
            axes.extend(own.map(|&(_, kind)| Self {
                path: path.clone(),
                kind,
            }));
        });
        axes
    }

    pub(crate) fn len(&self, input: &Input) -> usize {
        match (self.kind, input.get(&self.path)) {
            (_, Some(&Value::Scalar(count))) => count.try_into().unwrap_or(0),
            (_, Some(Value::Rows(rows))) => rows.len(),
            (Kind::Rows, Some(Value::Array(cells))) => cells.rows,
            (_, Some(Value::Array(cells))) => cells.columns,
            (_, None) => 0,
        }
    }

    /// Vertices come in depth-first order, in which a run is mostly a few whole subtrees.
    pub(crate) fn items(&self, format: &Format, input: &Input) -> Items {
        let count = self.len(input);
        let order = self
            .edges(format, input)
            .map(|edges| vertices::depth_first(count, &edges));
        order.map_or(Items::Below(count), Items::Listed)
    }

    /// Where the items are the vertices of a graph, its edges, with the ends counted from 0.
    pub(crate) fn edges(&self, format: &Format, input: &Input) -> Option<Vec<(usize, usize)>> {
        vertices::edges(format, input, &self.path)
    }

    /// The ways to cut that can give different results, the boldest first.
    pub(crate) fn namings(&self) -> &'static [Naming] {
        match self.kind {
            Kind::Counter { namings } => namings,
            Kind::Rows | Kind::Columns => &[Naming::Merge],
        }
    }
}

fn kinds_of(
    block: &Block,
    variable: Variable,
    field: &Field,
) -> impl Iterator<Item = Kind> + use<> {
    // Cutting along a counter covers a count such as `n` or `n - 1`.
    let is_own = |count: &Expr| match count.variables()[..] {
        [] => false,
        [only] => offset_from(count, only).is_none(),
        _ => true,
    };
    let is_free = |count: &Count| matches!(count, Count::Between(..)) || is_own(count.ends().0);
    let kinds = match &field.shape {
        Shape::Scalar(scalar) if scalar.notation == Notation::Integer => [
            namings(block, variable).map(|namings| Kind::Counter { namings }),
            None,
        ],
        Shape::Scalar(_) => [None, None],
        Shape::Array(array) => [
            array
                .rows
                .as_ref()
                .is_some_and(is_own)
                .then_some(Kind::Rows),
            is_free(&array.length).then_some(Kind::Columns),
        ],
        Shape::Repeat(repeat) => [is_free(&repeat.count).then_some(Kind::Rows), None],
    };
    kinds.into_iter().flatten()
}

/// `None` where the variable neither counts items nor bounds their names.
fn namings(block: &Block, variable: Variable) -> Option<&'static [Naming]> {
    let (mut is_named, mut is_count) = (false, false);
    for (_, _, field) in all_fields(block, variable.depth) {
        let shape = &field.shape;
        if let Some(graph) = vertices::graph_on(shape, variable) {
            return Some(if graph.is_tree() {
                &[Naming::Merge]
            } else {
                &[Naming::Drop, Naming::Merge]
            });
        }
        is_named |= shape
            .scalar()
            .is_some_and(|scalar| offset_from(&scalar.high, variable).is_some());
        is_count |= counts(shape).any(|count| offset_from(count, variable).is_some());
    }
    match is_named {
        true => Some(&[Naming::Drop, Naming::Merge, Naming::Keep]),
        false => is_count.then_some(&[Naming::Merge]),
    }
}

/// Whether the length of some field depends on this variable of `block`.
pub(crate) fn counts_items(block: &Block, variable: Variable) -> bool {
    let is_scalar = matches!(block.fields[variable.slot].shape, Shape::Scalar(_));
    let fields = all_fields(block, variable.depth);
    is_scalar
        && fields
            .iter()
            .flat_map(|(_, _, field)| counts(&field.shape))
            .any(|count| count.variables().contains(&variable))
}

/// The exact counts that a shape states.
fn counts(shape: &Shape) -> impl Iterator<Item = &Expr> {
    let length = shape.count().and_then(|count| match count {
        Count::Exact(count) => Some(count),
        Count::Between(..) => None,
    });
    let other = match shape {
        Shape::Scalar(_) => None,
        Shape::Array(array) => array.rows.as_ref(),
        Shape::Repeat(repeat) => repeat.graph.as_ref().map(|graph| &graph.vertices),
    };
    length.into_iter().chain(other)
}

/// The constant by which `expr` exceeds `variable`, if that is all it is.
pub(crate) fn offset_from(expr: &Expr, variable: Variable) -> Option<i64> {
    let constant = |expr: &Expr| match *expr {
        Expr::Constant(value) => i64::try_from(value).ok(),
        _ => None,
    };
    match expr {
        Expr::Variable(other) => (*other == variable).then_some(0),
        Expr::Binary(Operator::Add, left, right) => match constant(left) {
            Some(left) => offset_from(right, variable)?.checked_add(left),
            None => offset_from(left, variable)?.checked_add(constant(right)?),
        },
        Expr::Binary(Operator::Subtract, left, right) => {
            offset_from(left, variable)?.checked_sub(constant(right)?)
        }
        _ => None,
    }
}
