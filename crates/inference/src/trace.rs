//! What stood in each place of an outline, over all samples.

use crate::outline::{Id, Item, Scope, Until};
use crate::sample::{Lines, Token};
use crate::walk::{Cursor, Listener};

/// By [`Id`]: the places of a field or tag, or the passes of a repeat.
#[derive(Debug, Default)]
pub(crate) struct Trace<'a> {
    columns: Vec<Column<'a>>,
    passes: Vec<Vec<Pass>>,
    /// The repeats being read, the innermost last.
    open: Vec<Id>,
    sample: usize,
}

/// Everything that one field held.
#[derive(Debug, Default)]
pub(crate) struct Column<'a>(pub(crate) Vec<Place<'a>>);

/// One reading of a field.
#[derive(Debug)]
pub(crate) struct Place<'a> {
    pub(crate) tokens: &'a [Token<'a>],
    pub(crate) scope: Scope,
    pub(crate) sample: usize,
    /// Which pass of the innermost repeat it belongs to; outside any, the sample.
    pub(crate) pass: usize,
}

/// One reading of a repeat, from its first row to its last.
#[derive(Debug)]
pub(crate) struct Pass {
    pub(crate) scope: Scope,
    pub(crate) rows: usize,
}

impl<'a> Trace<'a> {
    /// `None` if a sample does not fit the outline. `ids` is how many the outline has.
    pub(crate) fn of(
        outline: &[Item],
        ids: usize,
        samples: impl IntoIterator<Item = &'a Lines<'a>>,
    ) -> Option<Self> {
        let mut trace = Self::default();
        trace.columns.resize_with(ids, Column::default);
        trace.passes.resize_with(ids, Vec::new);
        for lines in samples {
            Cursor::new(lines).read_all(outline, &mut trace)?;
            trace.sample += 1;
        }
        Some(trace)
    }

    pub(crate) fn column(&self, id: Id) -> &Column<'a> {
        &self.columns[id]
    }

    pub(crate) fn passes(&self, repeat: Id) -> &[Pass] {
        &self.passes[repeat]
    }

    /// The places of a field in each pass of the repeat that holds it, empty passes included.
    pub(crate) fn by_pass(&self, repeat: Id, field: Id) -> Vec<(&Scope, &[Place<'a>])> {
        let mut rest = &self.columns[field].0[..];
        let passes = self.passes[repeat].iter().enumerate();
        passes
            .map(|(number, pass)| {
                let own;
                (own, rest) = rest.split_at(rest.partition_point(|place| place.pass == number));
                (&pass.scope, own)
            })
            .collect()
    }
}

impl<'a> Column<'a> {
    pub(crate) fn tokens(&self) -> impl Iterator<Item = &'a Token<'a>> + Clone {
        self.0.iter().flat_map(|place| place.tokens)
    }

    pub(crate) fn numbers(&self) -> impl Iterator<Item = i64> + Clone {
        self.tokens().filter_map(|token| token.number)
    }

    /// The integers in view at each of its places.
    pub(crate) fn visible(&self) -> Vec<Id> {
        Scope::shared(self.0.iter().map(|place| &place.scope))
    }

    /// Each of its integers, with the value that `other` had then.
    pub(crate) fn paired(&self, other: Id) -> impl Iterator<Item = (i64, i64)> + Clone {
        self.0.iter().flat_map(move |place| {
            let numbers = place.tokens.iter().filter_map(|token| token.number);
            numbers.filter_map(move |number| Some((number, place.scope.get(other)?)))
        })
    }

    /// The places of each pass that has any.
    pub(crate) fn passes(&self) -> impl Iterator<Item = &[Place<'a>]> {
        self.0.chunk_by(|left, right| left.pass == right.pass)
    }
}

impl<'a> Listener<'a> for Trace<'a> {
    fn field(&mut self, id: Id, tokens: &'a [Token<'a>], scope: &Scope) {
        let innermost = self.open.last();
        self.columns[id].0.push(Place {
            tokens,
            scope: scope.clone(),
            sample: self.sample,
            pass: innermost.map_or(self.sample, |&repeat| self.passes[repeat].len() - 1),
        });
    }

    fn begin_repeat(&mut self, id: Id, scope: &Scope) {
        self.open.push(id);
        self.passes[id].push(Pass {
            scope: scope.clone(),
            rows: 0,
        });
    }

    fn end_repeat(&mut self, _: &Until, rows: usize) {
        if let Some(pass) = self.open.pop().and_then(|id| self.passes[id].last_mut()) {
            pass.rows = rows;
        }
    }
}

/// The least and the greatest; both 0 if there is none.
pub(crate) fn extremes(numbers: impl Iterator<Item = i64> + Clone) -> (i64, i64) {
    (
        numbers.clone().min().unwrap_or(0),
        numbers.max().unwrap_or(0),
    )
}
