//! Finds the block, the values and the scope at a place in an input.

use counterex_input::{Block, Field, Format, Input, Path, Record, Scope, Shape, Value, Variable};

/// The slot and the row taken in each repeat on the way to a block.
pub(crate) type Rows = [(usize, usize)];

/// The block at `rows`, and its record.
pub(crate) fn block_at<'f, 'i>(
    format: &'f Format,
    input: &'i Input,
    rows: &Rows,
) -> Option<(&'f Block, &'i Record)> {
    rows.iter()
        .try_fold((format.root(), input), |(block, record), &(slot, row)| {
            let row = record.values.get(slot)?.as_rows()?.get(row)?;
            Some((row_block(block.fields.get(slot)?, row)?, row))
        })
}

pub(crate) fn row_block<'f>(field: &'f Field, row: &Record) -> Option<&'f Block> {
    match &field.shape {
        Shape::Repeat(repeat) => Some(&repeat.variants.get(row.variant)?.block),
        _ => None,
    }
}

pub(crate) fn field_at<'f>(format: &'f Format, input: &Input, path: &Path) -> Option<&'f Field> {
    block_at(format, input, &path.rows)?.0.fields.get(path.slot)
}

pub(crate) fn record_at<'i>(input: &'i mut Input, rows: &Rows) -> Option<&'i mut Record> {
    rows.iter().try_fold(input, |record, &(slot, row)| {
        match record.values.get_mut(slot)? {
            Value::Rows(rows) => rows.get_mut(row),
            _ => None,
        }
    })
}

/// The path of a variable, as the block at `rows` sees it.
pub(crate) fn path_of(variable: Variable, rows: &Rows) -> Option<Path> {
    Some(Path {
        rows: rows.get(..variable.depth)?.to_vec(),
        slot: variable.slot,
    })
}

/// Calls `read` with the scope of the block at `rows` within `scope`.
pub(crate) fn in_scope<T>(
    scope: &Scope,
    rows: &Rows,
    read: impl FnOnce(&Scope) -> Option<T>,
) -> Option<T> {
    let Some((&(slot, index), deeper)) = rows.split_first() else {
        return read(scope);
    };
    let row = scope.values().get(slot)?.as_rows()?.get(index)?;
    let block = row_block(scope.block().fields.get(slot)?, row)?;
    in_scope(&scope.enter(block, index, &row.values), deeper, read)
}

/// The fields of a block and of all the repeats within it, each with its own block and variable.
pub(crate) fn all_fields(block: &Block, depth: usize) -> Vec<(&Block, Variable, &Field)> {
    let mut fields = Vec::new();
    for (slot, field) in block.fields.iter().enumerate() {
        fields.push((block, Variable { depth, slot }, field));
        if let Shape::Repeat(repeat) = &field.shape {
            fields.extend(
                repeat
                    .variants
                    .iter()
                    .flat_map(|variant| all_fields(&variant.block, depth + 1)),
            );
        }
    }
    fields
}
