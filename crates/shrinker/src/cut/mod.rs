//! Cuts items out of an input, and with them whatever counts or names them.

mod axis;
mod counter;
mod vertices;

use counterex_input::{Cells, Format, Input, Value};

use axis::Kind;
pub(crate) use axis::{Axis, counts_items, offset_from};

use crate::indices::Indices;

/// What becomes of a value that names an item, such as the end of an edge or a query's index.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Naming {
    /// It follows its item; where that goes, its row goes too.
    Drop,
    /// It follows its item; where that goes, it names a neighbour.
    Merge,
    /// It follows its item; where that goes, it names this one.
    MergeInto(usize),
    /// It stays: `k:1..n` may be an amount rather than an index.
    Keep,
}

impl Axis {
    /// The result needs repair. Gives `None` where there is nothing to cut.
    pub(crate) fn cut(
        &self,
        format: &Format,
        input: &mut Input,
        items: &Indices,
        naming: Naming,
    ) -> Option<()> {
        if items.len() == 0 {
            return None;
        }
        match (self.kind, input.get_mut(&self.path)?) {
            (Kind::Counter { .. }, _) => counter::cut(format, input, &self.path, items, naming)?,
            (Kind::Rows, Value::Rows(rows)) => items.remove_from(rows),
            (Kind::Rows, Value::Array(cells)) => cut_rows(cells, items),
            (Kind::Columns, Value::Array(cells)) => cut_columns(cells, items),
            _ => return None,
        }
        Some(())
    }
}

pub(crate) fn cut_rows(cells: &mut Cells, rows: &Indices) {
    let kept = Indices::new(rows.complement(cells.rows));
    let mut end = 0;
    for run in rows.complement(cells.rows) {
        cells
            .values
            .copy_within(run.start * cells.columns..run.end * cells.columns, end);
        end += run.len() * cells.columns;
    }
    cells.rows = kept.len();
    cells.values.truncate(end);
}

pub(crate) fn cut_columns(cells: &mut Cells, columns: &Indices) {
    let kept: Vec<_> = columns.complement(cells.columns).collect();
    let mut end = 0;
    for start in (0..cells.values.len()).step_by(cells.columns.max(1)) {
        for run in &kept {
            cells
                .values
                .copy_within(start + run.start..start + run.end, end);
            end += run.len();
        }
    }
    cells.columns = kept.iter().map(ExactSizeIterator::len).sum();
    cells.values.truncate(end);
}
