//! Patterns that the format language cannot state, but that every sample follows.
//!
//! With no validator to ask, an input that breaks one is more likely invalid than not.

use std::collections::{BTreeSet, HashSet};

use crate::outline::Id;
use crate::sample::Token;
use crate::trace::{Column, Place, Trace};

/// Describes a field's values, if they all follow the pattern in the same way.
type Pattern = fn(&Column) -> Option<String>;

/// Each pattern, with the number of different tokens that it takes to rule out chance.
const OF_TOKENS: [(Pattern, usize); 6] = [
    (parity, 8),
    (powers_of_two, 3),
    (decimals, 1),
    (balanced_brackets, 1),
    (palindromes, 3),
    (punctuation, 1),
];
/// These take a pass of several rows to show.
const OF_ROWS: [Pattern; 4] = [distinct_downwards, symmetric, diagonal, border];
const MIN_ROWS: usize = 3;

#[derive(Debug, Clone)]
pub(crate) struct Habit {
    id: Id,
    pattern: Pattern,
    description: String,
}

impl Habit {
    pub(crate) fn find_all(trace: &Trace, ids: usize) -> Vec<Self> {
        let mut habits = Vec::new();
        for id in 0..ids {
            let column = trace.column(id);
            let variety = column
                .tokens()
                .map(|token| token.text)
                .collect::<HashSet<_>>()
                .len();
            let has_rows = column.passes().any(|rows| rows.len() >= MIN_ROWS);
            let of_tokens = OF_TOKENS
                .into_iter()
                .filter(|(_, needed)| variety >= *needed);
            let of_rows = OF_ROWS.into_iter().filter(|_| has_rows && variety > 1);
            for pattern in of_tokens.map(|(pattern, _)| pattern).chain(of_rows) {
                habits.extend(pattern(column).map(|description| Self {
                    id,
                    pattern,
                    description,
                }));
            }
        }
        habits
    }

    pub(crate) fn is_kept(&self, trace: &Trace) -> bool {
        let column = trace.column(self.id);
        let described = (self.pattern)(column);
        column.tokens().next().is_none() || described.as_ref() == Some(&self.description)
    }
}

fn common(mut descriptions: impl Iterator<Item = Option<String>>) -> Option<String> {
    let first = descriptions.next()??;
    descriptions
        .all(|other| other.as_ref() == Some(&first))
        .then_some(first)
}

fn always(column: &Column, test: impl Fn(&Token) -> bool) -> Option<String> {
    column.tokens().all(test).then(String::new)
}

fn parity(column: &Column) -> Option<String> {
    common(
        column
            .tokens()
            .map(|token| Some(token.number?.rem_euclid(2).to_string())),
    )
}

fn powers_of_two(column: &Column) -> Option<String> {
    always(column, |token| {
        token
            .number
            .is_some_and(|number| number > 0 && number.count_ones() == 1)
    })
}

/// For those with too many places to be declared as decimals.
fn decimals(column: &Column) -> Option<String> {
    always(column, |token| token.places().is_some())
}

fn balanced_brackets(column: &Column) -> Option<String> {
    always(column, |token| {
        let mut closers = Vec::new();
        let matched = token
            .text
            .chars()
            .all(|character| match "([{".find(character) {
                Some(kind) => {
                    closers.push([')', ']', '}'][kind]);
                    true
                }
                None => !")]}".contains(character) || closers.pop() == Some(character),
            });
        matched && closers.is_empty()
    })
}

fn palindromes(column: &Column) -> Option<String> {
    always(column, |token| {
        token.text.chars().eq(token.text.chars().rev())
    })
    .filter(|_| column.tokens().all(|token| token.number.is_none()))
}

/// The marks between the digits of a time, a date or a fraction.
fn punctuation(column: &Column) -> Option<String> {
    common(column.tokens().map(|token| {
        let mut marks: Vec<char> = token
            .text
            .chars()
            .map(|one| if one.is_ascii_digit() { '9' } else { one })
            .collect();
        marks.dedup_by(|later, earlier| *later == '9' && *earlier == '9');
        let separates =
            token.places().is_none() && marks.iter().filter(|&&mark| mark == '9').count() > 1;
        separates.then(|| String::from_iter(marks))
    }))
}

/// As the children are, in a tree that is given as parent and child.
fn distinct_downwards(column: &Column) -> Option<String> {
    let is_distinct = |rows: &[Place]| {
        let mut seen = BTreeSet::new();
        rows.iter()
            .all(|row| matches!(row.tokens, [token] if seen.insert(token.text)))
    };
    column.passes().all(is_distinct).then(String::new)
}

/// The cells of each pass, as text: tokens, or the characters of a lone token.
fn tables<'a>(column: &'a Column) -> impl Iterator<Item = Vec<Vec<&'a str>>> {
    let cells = |row: &Place<'a>| match row.tokens {
        [token] => token.text.split_inclusive(|_| true).collect(),
        tokens => tokens.iter().map(|token| token.text).collect(),
    };
    column
        .passes()
        .map(move |rows| rows.iter().map(cells).collect())
}

fn is_square(table: &[Vec<&str>]) -> bool {
    table.iter().all(|row| row.len() == table.len())
}

fn symmetric(column: &Column) -> Option<String> {
    let mirrors = |table: Vec<Vec<&str>>| {
        let mut cells = (0..table.len()).flat_map(|row| (0..row).map(move |column| (row, column)));
        is_square(&table) && cells.all(|(row, column)| table[row][column] == table[column][row])
    };
    tables(column).all(mirrors).then(String::new)
}

fn diagonal(column: &Column) -> Option<String> {
    common(tables(column).map(|table| {
        let cells = (0..table.len()).map(|row| Some(table[row][row].to_owned()));
        is_square(&table).then(|| common(cells))?
    }))
}

fn border(column: &Column) -> Option<String> {
    common(tables(column).map(|table| {
        let ends = table
            .iter()
            .flat_map(|row| row.first().into_iter().chain(row.last()));
        let edge = table.first()?.iter().chain(table.last()?).chain(ends);
        common(edge.map(|cell| Some((*cell).to_owned())))
    }))
}
