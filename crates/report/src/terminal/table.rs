//! Columns that line up, whatever script their cells are in.

use counterex_text::printable_line;
use textwrap::core::display_width;

use super::paint::{LABEL, pad, paint};

/// A plain table. A row may have any number of cells, and an empty header is left out.
pub fn table(header: &[&str], rows: &[Vec<String>]) -> String {
    let rows = rows
        .iter()
        .map(|row| row.iter().map(|cell| printable_line(cell)).collect());
    align(header, rows.collect(), &[])
}

/// Lines up cells that are styled and safe already. Columns named in `numeric` go to the right.
pub(super) fn align(header: &[&str], mut rows: Vec<Vec<String>>, numeric: &[&str]) -> String {
    if !header.is_empty() {
        rows.insert(
            0,
            header
                .iter()
                .map(|title| paint(LABEL, &printable_line(title)))
                .collect(),
        );
    }
    let columns = rows.iter().map(Vec::len).max().unwrap_or(0);
    let widths: Vec<usize> = (0..columns)
        .map(|column| {
            let cells = rows.iter().filter_map(|row| row.get(column));
            cells.map(|cell| display_width(cell)).max().unwrap_or(0)
        })
        .collect();
    let mut text = String::new();
    for row in &rows {
        let cells = row
            .iter()
            .zip(&widths)
            .enumerate()
            .map(|(column, (cell, &width))| {
                if header
                    .get(column)
                    .is_some_and(|title| numeric.contains(title))
                {
                    " ".repeat(width - display_width(cell)) + cell
                } else {
                    pad(cell, width)
                }
            });
        text += Vec::from_iter(cells).join("  ").trim_end();
        text.push('\n');
    }
    text
}
