//! Reads an input's text, and says where it breaks the format.

mod arrays;
mod scanner;
mod words;

use crate::check::{check_requirement, check_rows, check_scalar, no_count};
use crate::{
    Block, Count, Field, Input, InputError, Meaning, Record, Repeat, Requirement, Scalar, Scope,
    Shape, Value, Violation,
};
use scanner::Scanner;

/// Rows that hold no value take no text, so a huge count of them must be refused some other way.
const MAX_EMPTY_ROWS: usize = 1_000_000;

type Read<T> = Result<T, InputError>;

pub(crate) fn read(root: &Block, text: &str) -> Read<Input> {
    let mut reader = Reader {
        scanner: Scanner::new(text),
        empty_rows: 0,
    };
    let values = reader.block(&Scope::root(root, &[]))?;
    reader.scanner.end_input()?;
    Ok(Record::new(values))
}

struct Reader<'a> {
    scanner: Scanner<'a>,
    empty_rows: usize,
}

impl Reader<'_> {
    /// `blank` is the block's scope, with no values yet.
    fn block(&mut self, blank: &Scope) -> Read<Vec<Value>> {
        let block = blank.block();
        let mut values = Vec::with_capacity(block.fields.len());
        let mut starts = Vec::new();
        for field in &block.fields {
            let start = self.scanner.position();
            starts.extend((!block.requirements.is_empty()).then_some(start));
            values.push(self.field(field, start, &blank.with(&values))?);
            if field.ends_line && !field.shape.has_lines() {
                self.scanner.end_line(&field.name)?;
            }
        }
        let scope = blank.with(&values);
        for requirement in &block.requirements {
            check_requirement(requirement, &scope)
                .map_err(|fault| self.place(self.culprit(requirement, &starts, &scope), fault))?;
        }
        Ok(values)
    }

    /// Where a requirement is broken: at its pinned cell, else at the last field that it names.
    fn culprit(&self, requirement: &Requirement, starts: &[usize], scope: &Scope) -> usize {
        if let Meaning::Pinned { slot, indices, .. } = &requirement.meaning
            && let Shape::Array(array) = &scope.block().fields[*slot].shape
            && let Ok(indices) = indices
                .iter()
                .map(|index| index.evaluate(scope))
                .collect::<Result<Vec<_>, _>>()
            && let Some(index) = scope.values()[*slot]
                .as_cells()
                .and_then(|cells| cells.position(&indices))
        {
            return self.cell(array, starts[*slot], index);
        }
        let own = requirement
            .condition
            .variables()
            .into_iter()
            .filter(|used| used.depth == scope.depth());
        starts[own.map(|used| used.slot).max().unwrap_or(0)]
    }

    fn place(&self, position: usize, fault: impl Into<Violation>) -> InputError {
        self.scanner.error(position, fault.into().message)
    }

    fn field(&mut self, field: &Field, start: usize, scope: &Scope) -> Read<Value> {
        let name = &field.name;
        Ok(match &field.shape {
            Shape::Scalar(scalar) => {
                let stored = self.word(scalar, || name.clone())?;
                check_scalar(scalar, name, stored, scope)
                    .map_err(|fault| self.place(start, fault))?;
                Value::Scalar(stored)
            }
            Shape::Array(array) => Value::Array(self.array(array, name, start, scope)?),
            Shape::Repeat(repeat) => Value::Rows(self.rows(repeat, name, start, scope)?),
        })
    }

    fn word(&mut self, scalar: &Scalar, name: impl FnOnce() -> String) -> Read<i64> {
        let word = self.scanner.peek_word();
        let Some(stored) = scalar.parse(word) else {
            return Err(self
                .scanner
                .expected(&format!("{} ({})", name(), scalar.describe(word))));
        };
        self.scanner.take(word);
        Ok(stored)
    }

    fn rows(
        &mut self,
        repeat: &Repeat,
        name: &str,
        start: usize,
        scope: &Scope,
    ) -> Read<Vec<Record>> {
        let allowed = repeat
            .count
            .range(scope)
            .map_err(|error| self.place(start, error))?;
        if allowed.is_empty() {
            return Err(self.place(start, no_count(&format!("`{name}`"), "rows")));
        }
        let (mut rows, mut starts) = (Vec::new(), Vec::new());
        while rows.len() < *allowed.end() && !self.is_past_last_row(repeat) {
            let row_start = self.scanner.position();
            let variant = self.variant(repeat)?;
            let values =
                self.block(&scope.enter(&repeat.variants[variant].block, rows.len(), &[]))?;
            self.count_if_empty(row_start)?;
            rows.push(Record { variant, values });
            starts.push(row_start);
        }
        let end = self.scanner.position();
        check_rows(repeat, name, &rows, scope).map_err(|fault| {
            let whole = if allowed.contains(&rows.len()) {
                start
            } else {
                end
            };
            self.place(fault.index.map_or(whole, |index| starts[index]), fault)
        })?;
        if let Some(sentinel) = &repeat.sentinel {
            let line = self.scanner.peek_line();
            if !line.split_ascii_whitespace().eq(sentinel) {
                return Err(self
                    .scanner
                    .expected(&format!("the closing line `{}`", sentinel.join(" "))));
            }
            self.scanner.take(line);
            self.scanner.end_line("the closing line")?;
        }
        Ok(rows)
    }

    fn is_past_last_row(&mut self, repeat: &Repeat) -> bool {
        let is_closed = |sentinel| {
            self.scanner
                .peek_line()
                .split_ascii_whitespace()
                .eq(sentinel)
        };
        repeat.sentinel.as_ref().is_some_and(is_closed)
            || (matches!(repeat.count, Count::Between(..)) && self.scanner.is_exhausted())
    }

    fn variant(&mut self, repeat: &Repeat) -> Read<usize> {
        if repeat.variants.len() == 1 {
            return Ok(0);
        }
        let word = self.scanner.peek_word();
        let tags = || repeat.variants.iter().filter_map(|variant| variant.tag());
        let variant = tags().position(|tag| tag == word);
        variant.ok_or_else(|| {
            self.scanner
                .expected(&format!("a tag ({})", words::one_of(tags())))
        })
    }

    fn count_if_empty(&mut self, row_start: usize) -> Read<()> {
        self.empty_rows += usize::from(self.scanner.position() == row_start);
        if self.empty_rows > MAX_EMPTY_ROWS {
            return Err(self.scanner.error(
                row_start,
                "the counts ask for over a million empty rows".to_owned(),
            ));
        }
        Ok(())
    }
}
