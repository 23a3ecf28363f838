//! Resolves alphabets and sets of words.

use super::names::Names;
use crate::syntax::{Node, Parsed, Span, Term};
use crate::{Expr, FormatError, Notation, Scalar, Symbol};

const MAX_SYMBOLS: usize = 1000;

impl Names<'_> {
    /// One word of a set: quoted, a constant, or a bare word that names no field.
    pub(super) fn word(&self, term: &Term) -> Parsed<String> {
        match &term.node {
            Node::Quoted(text) if text.is_empty() || text.contains(char::is_whitespace) => Err(
                FormatError::new(&term.span, "a word cannot be empty or hold a space")
                    .help("quote each word by itself"),
            ),
            Node::Quoted(text) => Ok(text.clone()),
            Node::Name(text) if !self.is_visible(text) => Ok(text.clone()),
            _ => Ok(self.constant(term)?.to_string()),
        }
    }

    /// The characters of `'a-z_'`, `'a'..'z'`, `0..9` or `{'L', 'R'}`.
    pub(super) fn alphabet(&self, term: &Term) -> Parsed<Vec<String>> {
        let letters = |low: char, high: char| {
            if low > high {
                return Err(FormatError::new(
                    &term.span,
                    format!("the range {low}-{high} runs backwards"),
                )
                .help("put the lesser character first; a plain `-` goes first or last"));
            }
            Ok((low..=high)
                .filter(|letter| !letter.is_control())
                .take(MAX_SYMBOLS + 1)
                .map(String::from))
        };
        let letter = |end: &Term| {
            let text = match &end.node {
                Node::Quoted(text) => text.clone(),
                _ => self.word(end)?,
            };
            text.parse::<char>().map_err(|_| {
                FormatError::new(&end.span, "expected one character")
                    .help("an alphabet is written like `'a-z'`")
            })
        };
        match &term.node {
            Node::Range(low, high) => Ok(letters(letter(low)?, letter(high)?)?.collect()),
            Node::Set(items) => items.iter().map(|item| self.word(item)).collect(),
            Node::Quoted(text) => {
                let written: Vec<char> = text.chars().collect();
                let (mut rest, mut all) = (&written[..], Vec::new());
                while let (&[first, ..], true) = (rest, all.len() <= MAX_SYMBOLS) {
                    let (last, length) = match *rest {
                        [_, '-', last, ..] if first.is_alphanumeric() && last.is_alphanumeric() => {
                            (last, 3)
                        }
                        _ => (first, 1),
                    };
                    all.extend(letters(first, last)?);
                    rest = &rest[length..];
                }
                Ok(all)
            }
            _ => Err(FormatError::new(&term.span, "expected an alphabet")
                .help("put it in quotes, as in `'a-z'`")),
        }
    }

    /// One of `words`, of which the first is the simplest.
    pub(super) fn one_of(&self, words: Vec<String>, span: &Span) -> Parsed<Scalar> {
        if !(1..=MAX_SYMBOLS).contains(&words.len()) {
            return Err(FormatError::new(
                span,
                format!("this must list 1 to {MAX_SYMBOLS} characters or words"),
            )
            .help("an alphabet is written like `'a-z'`"));
        }
        let mut symbols: Vec<Symbol> = Vec::new();
        for word in words {
            if symbols.iter().all(|symbol| symbol.text != word) {
                symbols.push(Symbol::new(&word));
            }
        }
        // A string cannot begin with a space, so that is never the simplest character.
        symbols.sort_by_key(|symbol| symbol.text == " ");
        Ok(symbolic(symbols, 0, self.text(span)))
    }

    /// A set. Numbers keep their own order, with the one nearest to zero stored as 0.
    pub(super) fn set(&self, items: &[Term], span: &Span) -> Parsed<Scalar> {
        let words = items
            .iter()
            .map(|item| self.word(item))
            .collect::<Parsed<_>>()?;
        let scalar = self.one_of(words, span)?;
        match scalar.notation {
            Notation::Symbols(mut symbols)
                if symbols
                    .iter()
                    .all(|symbol| i64::try_from(symbol.value).is_ok()) =>
            {
                symbols.sort_by_key(|symbol| symbol.value);
                let nearest = (0..symbols.len())
                    .rev()
                    .min_by_key(|&index| symbols[index].value.abs());
                Ok(symbolic(
                    symbols,
                    -(nearest.unwrap_or(0) as i64),
                    self.text(span),
                ))
            }
            _ => Ok(scalar),
        }
    }
}

fn symbolic(symbols: Vec<Symbol>, first: i64, text: &str) -> Scalar {
    let last = first + symbols.len() as i64 - 1;
    Scalar {
        low: Expr::Constant(first.into()),
        high: Expr::Constant(last.into()),
        implied: Vec::new(),
        extent: first..=last,
        notation: Notation::Symbols(symbols),
        text: text.to_owned(),
    }
}
