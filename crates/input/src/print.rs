//! Writes an input as a solution receives it.

use std::ops::Range;

use crate::{Array, Block, Cells, Layout, Path, Record, Repeat, Scalar, Shape, Value};

/// Where one value stands in an input's printed text.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Located {
    pub path: Path,
    /// Its position among the [`Value::numbers`] at that path.
    pub index: usize,
    /// In bytes.
    pub span: Range<usize>,
}

pub(crate) fn print_block(block: &Block, record: &Record) -> String {
    let mut printer = Printer::default();
    printer.block(block, record);
    printer.text
}

pub(crate) fn locate(block: &Block, record: &Record) -> Vec<Located> {
    let mut printer = Printer {
        located: Some(Vec::new()),
        ..Printer::default()
    };
    printer.block(block, record);
    printer.located.unwrap_or_default()
}

#[derive(Default)]
struct Printer {
    text: String,
    path: Path,
    located: Option<Vec<Located>>,
}

impl Printer {
    fn block(&mut self, block: &Block, record: &Record) {
        for (slot, (field, value)) in block.fields.iter().zip(&record.values).enumerate() {
            self.path.slot = slot;
            match (&field.shape, value) {
                (Shape::Scalar(scalar), Value::Scalar(stored)) => {
                    self.separate();
                    self.value(scalar, *stored, 0);
                }
                (Shape::Array(array), Value::Array(cells)) => self.array(array, cells),
                (Shape::Repeat(repeat), Value::Rows(rows)) => self.rows(repeat, rows, slot),
                _ => {}
            }
            if field.ends_line && !field.shape.has_lines() {
                self.text.push('\n');
            }
        }
    }

    fn rows(&mut self, repeat: &Repeat, rows: &[Record], slot: usize) {
        for (index, row) in rows.iter().enumerate() {
            if let Some(variant) = repeat.variants.get(row.variant) {
                self.path.rows.push((slot, index));
                self.block(&variant.block, row);
                self.path.rows.pop();
            }
        }
        if let Some(sentinel) = &repeat.sentinel {
            self.text.push_str(&sentinel.join(" "));
            self.text.push('\n');
        }
    }

    fn array(&mut self, array: &Array, cells: &Cells) {
        let is_packed = array.layout == Layout::Packed;
        // A table of characters prints a large grid several times faster.
        let letters =
            (is_packed && self.located.is_none() && cells.values.len() > 256).then(|| {
                array
                    .element
                    .extent
                    .clone()
                    .flat_map(|stored| array.element.show(stored).pop())
                    .collect::<Vec<_>>()
            });
        let first = *array.element.extent.start();
        let mut rows = cells.values.chunks(cells.columns.max(1));
        for row in 0..cells.rows {
            let values = rows.next().unwrap_or_default();
            if let Some(letters) = &letters {
                self.separate();
                self.text.extend(
                    values
                        .iter()
                        .filter_map(|stored| letters.get(stored.wrapping_sub(first) as usize)),
                );
            } else {
                for (column, &stored) in values.iter().enumerate() {
                    if column == 0 || !is_packed {
                        self.separate();
                    }
                    self.value(&array.element, stored, row * cells.columns + column);
                    if array.layout == Layout::Lines {
                        self.text.push('\n');
                    }
                }
            }
            if array.rows.is_some() {
                self.text.push('\n');
            }
        }
    }

    fn separate(&mut self) {
        if !matches!(self.text.as_bytes().last(), None | Some(b'\n')) {
            self.text.push(' ');
        }
    }

    fn value(&mut self, scalar: &Scalar, stored: i64, index: usize) {
        let start = self.text.len();
        scalar.write(stored, &mut self.text);
        if let Some(located) = &mut self.located {
            located.push(Located {
                path: self.path.clone(),
                index,
                span: start..self.text.len(),
            });
        }
    }
}
