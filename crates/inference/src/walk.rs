//! Reads an input by an outline.

use crate::outline::{Field, Id, Item, Repeat, Scope, Until, Width};
use crate::sample::{Lines, Token};

/// Hears what a [`Cursor`] reads.
pub(crate) trait Listener<'a> {
    /// `scope` holds what came before the field.
    fn field(&mut self, _id: Id, _tokens: &'a [Token<'a>], _scope: &Scope) {}
    fn begin_repeat(&mut self, _id: Id, _scope: &Scope) {}
    fn end_repeat(&mut self, _until: &Until, _rows: usize) {}
}

impl Listener<'_> for () {}

/// A place in one input. Its methods give `None` where the input does not fit.
#[derive(Debug, Clone)]
pub(crate) struct Cursor<'a> {
    lines: &'a Lines<'a>,
    pub(crate) position: usize,
    pub(crate) scope: Scope,
}

impl<'a> Cursor<'a> {
    pub(crate) fn new(lines: &'a Lines<'a>) -> Self {
        Self {
            lines,
            position: 0,
            scope: Scope::default(),
        }
    }

    /// The lines not yet read.
    pub(crate) fn rest(&self) -> &'a Lines<'a> {
        &self.lines[self.position..]
    }

    /// Past the end every line is blank, since cleaning drops the blank lines there.
    pub(crate) fn line(&self) -> &'a [Token<'a>] {
        self.rest().first().map_or(&[], Vec::as_slice)
    }

    pub(crate) fn read_all(
        mut self,
        items: &[Item],
        listener: &mut impl Listener<'a>,
    ) -> Option<()> {
        for item in items {
            self.read(item, listener)?;
        }
        self.rest().is_empty().then_some(())
    }

    pub(crate) fn read(&mut self, item: &Item, listener: &mut impl Listener<'a>) -> Option<()> {
        match item {
            Item::Line(fields) => self.read_line(fields, self.line(), listener),
            Item::Repeat(repeat) => self.read_repeat(repeat, listener),
            Item::Tagged(variants) => {
                let (tag, tokens) = self.line().split_at_checked(1)?;
                let variant = variants.iter().find(|one| one.tag == tag[0].text)?;
                listener.field(variant.id, tag, &self.scope);
                self.read_line(&variant.fields, tokens, listener)
            }
        }
    }

    /// Whether a repeat that has had `rows` rows has another.
    pub(crate) fn has_row(&self, until: &Until, rows: usize) -> Option<bool> {
        match until {
            Until::Counted(count) => {
                let left = count.evaluate(&self.scope)? - rows;
                (left <= self.rest().len()).then_some(left > 0)
            }
            Until::Sentinel(words) => {
                let line = self.rest().first()?;
                Some(!line.iter().map(|token| token.text).eq(words))
            }
            Until::EndOfInput => Some(!self.rest().is_empty()),
        }
    }

    fn read_repeat(&mut self, repeat: &Repeat, listener: &mut impl Listener<'a>) -> Option<()> {
        listener.begin_repeat(repeat.id, &self.scope);
        let mut rows = 0;
        while self.has_row(&repeat.until, rows)? {
            rows += 1;
            self.scope.set(repeat.id, Some(rows as i64));
            for item in &repeat.body {
                self.read(item, listener)?;
            }
        }
        if let Until::Sentinel(_) = repeat.until {
            self.position += 1;
        }
        self.scope.set(repeat.id, None);
        listener.end_repeat(&repeat.until, rows);
        Some(())
    }

    fn read_line(
        &mut self,
        fields: &[Field],
        mut tokens: &'a [Token<'a>],
        listener: &mut impl Listener<'a>,
    ) -> Option<()> {
        for field in fields {
            let width = match field.width {
                Width::One => 1,
                Width::Counted(count) => count.evaluate(&self.scope)?,
                Width::RestOfLine => tokens.len().max(1),
            };
            let (own, rest) = tokens.split_at_checked(width)?;
            listener.field(field.id, own, &self.scope);
            if field.width == Width::One {
                self.scope.set(field.id, own[0].number);
            }
            tokens = rest;
        }
        self.position = self.lines.len().min(self.position + 1);
        tokens.is_empty().then_some(())
    }
}
