//! Cuts the items that a number counts out of every field that has them or names them.

use counterex_input::{
    Array, Block, Cells, Count, Expr, Format, Input, Path, Record, Repeat, Scalar, Shape, Value,
    Variable,
};

use super::{Naming, cut_columns, cut_rows, offset_from, vertices};
use crate::indices::Indices;
use crate::places::{block_at, record_at};

pub(super) fn cut(
    format: &Format,
    input: &mut Input,
    counter: &Path,
    gone: &Indices,
    naming: Naming,
) -> Option<()> {
    let count = usize::try_from(input.get(counter)?.as_scalar()?).ok()?;
    let block = block_at(format, input, &counter.rows)?.0;
    let remaining = gone.renumber(count) as i64;
    block.fields[counter.slot]
        .shape
        .scalar()
        .filter(|scalar| remaining >= *scalar.extent.start())?;
    let edges = (naming == Naming::Merge)
        .then(|| vertices::edges(format, input, counter))
        .flatten();
    let cut = Cut {
        counter: Variable {
            depth: counter.rows.len(),
            slot: counter.slot,
        },
        heirs: edges.map(|edges| vertices::contract(count, &edges, gone)),
        gone,
        naming,
    };
    let record = record_at(input, &counter.rows)?;
    record.values[counter.slot] = Value::Scalar(remaining);
    cut.block(block, record);
    Some(())
}

struct Cut<'a> {
    counter: Variable,
    gone: &'a Indices,
    naming: Naming,
    /// Where edges are contracted, the vertex that each one becomes.
    heirs: Option<Vec<usize>>,
}

impl Cut<'_> {
    /// Says whether a single value of the block itself named an item that is lost.
    fn block(&self, block: &Block, record: &mut Record) -> bool {
        let mut is_lost = false;
        for (field, value) in block.fields.iter().zip(&mut record.values) {
            match (&field.shape, value) {
                (Shape::Scalar(scalar), Value::Scalar(name)) => {
                    is_lost |= self.rename(scalar, name)
                }
                (Shape::Array(array), Value::Array(cells)) => self.array(array, cells),
                (Shape::Repeat(repeat), Value::Rows(rows)) => {
                    let is_graph = vertices::graph_on(&field.shape, self.counter).is_some();
                    self.rows(repeat, rows, is_graph);
                }
                _ => {}
            }
        }
        is_lost
    }

    /// The positions to cut from something of this length, if the counter states that length.
    fn positions(&self, stated: &Expr, length: usize) -> Option<Indices> {
        // Of `n - 1` gaps between `n` items, the last item has none of its own to take along.
        offset_from(stated, self.counter).map(|_| self.gone.squeezed(length))
    }

    fn counted(&self, count: &Count, length: usize) -> Option<Indices> {
        match count {
            Count::Exact(stated) => self.positions(stated, length),
            Count::Between(..) => None,
        }
    }

    /// Says whether the value named an item that is lost: gone, and merged into no other.
    fn rename(&self, scalar: &Scalar, name: &mut i64) -> bool {
        let base = offset_from(&scalar.high, self.counter).and_then(|offset| offset.checked_add(1));
        let item = base.and_then(|base| usize::try_from(name.checked_sub(base)?).ok());
        let (Some(item), false) = (item, self.naming == Naming::Keep) else {
            return false;
        };
        let heir = match (self.naming, &self.heirs) {
            (Naming::MergeInto(heir), _) if self.gone.contains(item) => heir,
            (_, Some(heirs)) => heirs.get(item).copied().unwrap_or(item),
            _ => item,
        };
        let is_gone = self.gone.contains(heir);
        // The `r` of `l..r` moves inward, to the item before, as `l` moves to the one after.
        let is_right_end = is_gone && !matches!(scalar.low, Expr::Constant(_));
        let renamed = self.gone.renumber(heir).saturating_sub(is_right_end.into());
        *name = name.saturating_add(renamed as i64 - item as i64);
        is_gone && (self.naming == Naming::Drop || self.heirs.is_some())
    }

    fn array(&self, array: &Array, cells: &mut Cells) {
        let columns = self.counted(&array.length, cells.columns);
        if let (Some(kind), Some(_)) = (array.parents, &columns) {
            let low = *array.element.extent.start();
            *cells = Cells::list(vertices::cut_parents(&cells.values, kind, low, self.gone));
            return;
        }
        if let Some(rows) = array
            .rows
            .as_ref()
            .and_then(|rows| self.positions(rows, cells.rows))
        {
            cut_rows(cells, &rows);
        }
        columns
            .as_ref()
            .inspect(|columns| cut_columns(cells, columns));
        // The repair closes the gaps in a permutation, and keeps its order.
        let is_permutation = array.distinct && columns.is_some();
        if is_permutation || offset_from(&array.element.high, self.counter).is_none() {
            return;
        }
        let can_shorten = array.rows.is_none() && columns.is_none();
        cells
            .values
            .retain_mut(|name| !(self.rename(&array.element, name) && can_shorten));
        if can_shorten {
            cells.columns = cells.values.len();
        }
    }

    fn rows(&self, repeat: &Repeat, rows: &mut Vec<Record>, is_graph: bool) {
        let counted = self
            .counted(&repeat.count, rows.len())
            .filter(|_| !is_graph);
        counted.as_ref().inspect(|gone| gone.remove_from(rows));
        let is_loop = |row: &Record| is_graph && row.edge().is_some_and(|(from, to)| from == to);
        rows.retain_mut(|row| {
            let was_loop = is_loop(row);
            let is_lost = self.block(&repeat.variants[row.variant].block, row);
            counted.is_some() || !(is_lost || (is_loop(row) && !was_loop))
        });
    }
}
