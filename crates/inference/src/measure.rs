//! The size of an input, and how far its values lie from the simplest ones.

use crate::facts::{Fact, Kind, rank};
use crate::outline::{Id, Item, Scope, Until};
use crate::sample::{Lines, Token, is_digits, split};
use crate::walk::{Cursor, Listener};

/// Where an input stands in the order of inputs.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Measure {
    /// Each number and word, and each character of a string or grid.
    pub size: u64,
    pub distance: u128,
}

impl Measure {
    /// Measures a text of unknown structure: what looks like a number is one, unless it is the
    /// row of a grid whose width stands in the first line.
    pub fn of_plain_text(text: &str) -> Self {
        Self::of_lines(&split(text))
    }

    pub(crate) fn of(text: &str, outline: &[Item], facts: &[Fact]) -> Self {
        let lines = split(text);
        let mut scale = Scale {
            facts,
            measure: Self::default(),
        };
        match Cursor::new(&lines).read_all(outline, &mut scale) {
            Some(()) => scale.measure,
            None => Self::of_lines(&lines),
        }
    }

    fn of_lines(lines: &Lines) -> Self {
        let has_grid = has_grid_of_digits(lines);
        let mut measure = Self::default();
        for (number, line) in lines.iter().enumerate() {
            for token in line {
                if token.places().is_none() || (has_grid && number > 0) {
                    measure.add_characters(token, &[]);
                } else {
                    measure.add_number(token, token.places().unwrap_or(0));
                }
            }
        }
        measure
    }

    fn add(&mut self, distance: u64) {
        self.size += 1;
        self.distance += u128::from(distance);
    }

    fn add_number(&mut self, token: &Token, places: usize) {
        let value = if places == 0 {
            token.number
        } else {
            token.scaled(places)
        };
        self.add(value.map_or(u64::MAX, i64::unsigned_abs));
    }

    fn add_characters(&mut self, token: &Token, alphabet: &[char]) {
        for character in token.text.chars() {
            let position = alphabet.iter().position(|&known| known == character);
            self.add(position.unwrap_or_else(|| alphabet.len() + rank(character) as usize) as u64);
        }
    }
}

fn has_grid_of_digits(lines: &Lines) -> bool {
    let Some((head, rows)) = lines.split_first() else {
        return false;
    };
    head.iter().filter_map(|token| token.number).any(|width| {
        rows.iter().all(|row| {
            matches!(row[..], [token] if is_digits(token.text) && token.text.len() as i64 == width)
        })
    })
}

struct Scale<'a> {
    facts: &'a [Fact],
    measure: Measure,
}

impl<'a> Listener<'a> for Scale<'_> {
    fn end_repeat(&mut self, until: &Until, _: usize) {
        if let Until::Sentinel(words) = until {
            self.measure.size += words.len() as u64;
        }
    }

    fn field(&mut self, id: Id, tokens: &'a [Token<'a>], _: &Scope) {
        for (position, token) in tokens.iter().enumerate() {
            match &self.facts[id].kind {
                Kind::Integer => self.measure.add_number(token, 0),
                Kind::Decimal { places } => self.measure.add_number(token, *places),
                Kind::Words(words) => {
                    let simpler = words.iter().take_while(|word| *word != token.text);
                    self.measure.add(simpler.count() as u64);
                }
                Kind::Text(text) => {
                    if position > 0 && text.alphabet.contains(&' ') {
                        self.measure.add(text.alphabet.len() as u64 - 1);
                    }
                    self.measure.add_characters(token, &text.alphabet);
                }
            }
        }
    }
}
