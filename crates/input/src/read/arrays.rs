//! Reads lists, strings and grids.

use std::ops::RangeInclusive;

use super::scanner::quote;
use super::words::Letters;
use super::{Read, Reader};
use crate::check::{check_array, check_count, no_count};
use crate::{Array, Cells, Count, Layout, Scope};

impl Reader<'_> {
    pub(super) fn array(
        &mut self,
        array: &Array,
        name: &str,
        start: usize,
        scope: &Scope,
    ) -> Read<Cells> {
        let counts = array
            .row_count(scope)
            .and_then(|rows| Ok((rows, array.length.range(scope)?)));
        let (rows, lengths) = counts.map_err(|error| self.place(start, error))?;
        if rows.is_empty() || lengths.is_empty() {
            return Err(self.place(start, no_count(name, array.unit())));
        }
        let mut values = Vec::new();
        let mut letters = Letters::new(&array.element);
        for row in 0..*rows.end() {
            let name = match array.rows {
                Some(_) => &format!("{name}[{}]", row + 1),
                None => name,
            };
            let row_start = self.scanner.position();
            match array.layout {
                Layout::Packed => {
                    self.packed_row(array, name, &lengths, &mut letters, &mut values)?
                }
                _ => self.spaced_row(array, name, *lengths.end(), &mut values)?,
            }
            if array.rows.is_some() {
                self.scanner.end_line(name)?;
                self.count_if_empty(row_start)?;
            }
        }
        let rows = *rows.end();
        let columns = values.len().checked_div(rows).unwrap_or(*lengths.end());
        let cells = Cells {
            rows,
            columns,
            values,
        };
        check_array(array, name, &cells, scope).map_err(|fault| {
            self.place(
                fault
                    .index
                    .map_or(start, |index| self.cell(array, start, index)),
                fault,
            )
        })?;
        Ok(cells)
    }

    fn spaced_row(
        &mut self,
        array: &Array,
        name: &str,
        most: usize,
        values: &mut Vec<i64>,
    ) -> Read<()> {
        let is_exact = matches!(array.length, Count::Exact(_));
        for index in 1.. {
            if (is_exact && index > most) || (!is_exact && self.scanner.peek_word().is_empty()) {
                break;
            }
            values.push(self.word(&array.element, || format!("{name}[{index}]"))?);
            if array.layout == Layout::Lines {
                self.scanner.end_line(&format!("a value of {name}"))?;
            }
        }
        Ok(())
    }

    fn packed_row(
        &mut self,
        array: &Array,
        name: &str,
        lengths: &RangeInclusive<usize>,
        letters: &mut Letters,
        values: &mut Vec<i64>,
    ) -> Read<()> {
        let start = self.scanner.position();
        let word = match array.length {
            Count::Exact(_) if *lengths.end() == 0 => "",
            _ if array.element.allows_space() => self.scanner.peek_line(),
            _ => self.scanner.peek_word(),
        };
        if word.is_empty() && !lengths.contains(&0) {
            return Err(self.scanner.expected(name));
        }
        let before = values.len();
        values.reserve(word.len());
        for (offset, letter) in word.char_indices() {
            let Some(stored) = letters.stored(letter) else {
                let (wanted, found) = (array.element.describe(""), quote(&letter.to_string()));
                let message = format!(
                    "expected {name}[{}] ({wanted}), found {found}",
                    values.len() - before + 1
                );
                return Err(self.scanner.error(start + offset, message));
            };
            values.push(stored);
        }
        self.scanner.take(word);
        let length = values.len() - before;
        check_count(name, array.unit(), length, lengths).map_err(|mut fault| {
            if length == 1 && !self.scanner.peek_word().is_empty() {
                fault
                    .message
                    .push_str("; they are written with no spaces between them");
            }
            let first_extra = word.char_indices().nth(*lengths.end());
            self.place(
                start + first_extra.map_or(word.len(), |(offset, _)| offset),
                fault,
            )
        })
    }

    /// Where element `index` stands, of the array that begins at `start`.
    pub(super) fn cell(&self, array: &Array, start: usize, index: usize) -> usize {
        let (is_packed, allows_space) =
            (array.layout == Layout::Packed, array.element.allows_space());
        self.scanner.item(start, index, |before, letter| {
            allows_space
                || (!letter.is_ascii_whitespace() && (is_packed || before.is_ascii_whitespace()))
        })
    }
}
