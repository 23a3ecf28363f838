//! The rules that concern the rows of a repeat together.

use super::graphs::check_graph;
use super::{Checked, check_count, first_repeat};
use crate::print::print_block;
use crate::{Count, Record, Repeat, Scope, Violation};

/// Each row by itself must be valid already.
pub(crate) fn check_rows(repeat: &Repeat, name: &str, rows: &[Record], scope: &Scope) -> Checked {
    let name = format_args!("`{name}`");
    let allowed = repeat.count.range(scope)?;
    if !allowed.contains(&rows.len()) {
        check_count(&name.to_string(), "rows", rows.len(), &allowed)?;
    }
    for (index, variant) in repeat.variants.iter().enumerate() {
        if let Some(times) = &variant.times {
            let things = format!("rows of form {}", variant.tag().unwrap_or("1"));
            let count = rows.iter().filter(|row| row.variant == index).count();
            check_count(
                &name.to_string(),
                &things,
                count,
                &Count::Exact(times.clone()).range(scope)?,
            )?;
        }
    }
    let field_name = |slot: &usize| &*repeat.variants[0].block.fields[*slot].name;
    for key in &repeat.distinct {
        let keys = rows
            .iter()
            .map(|row| Vec::from_iter(key.iter().map(|&slot| &row.values[slot])));
        if let Some(index) = first_repeat(keys) {
            let fields = key.iter().map(field_name).collect::<Vec<_>>().join(", ");
            return Err(Violation::at(
                index,
                format!("an earlier row has the same {fields}, but they must be distinct"),
            ));
        }
    }
    if let Some((slot, order)) = repeat.order
        && let Some(index) =
            order.first_break(rows.iter().filter_map(|row| row.values[slot].as_scalar()))
    {
        return Err(Violation::at(
            index,
            format!(
                "the rows must be in {} order of {}",
                order.name(),
                field_name(&slot)
            ),
        ));
    }
    if let Some(sentinel) = &repeat.sentinel {
        let is_sentinel = |row: &Record| {
            let text = print_block(&repeat.variants[row.variant].block, row);
            text.lines()
                .next()
                .unwrap_or_default()
                .split_whitespace()
                .eq(sentinel)
        };
        if let Some(index) = rows.iter().position(is_sentinel) {
            return Err(Violation::at(
                index,
                "a row cannot begin with the line that ends the rows",
            ));
        }
    }
    repeat
        .graph
        .as_ref()
        .map_or(Ok(()), |graph| check_graph(graph, rows, scope))
}
