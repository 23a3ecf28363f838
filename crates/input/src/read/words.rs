//! The stored value of one word or character.

use crate::{Notation, Scalar};

impl Scalar {
    /// Numbers are read whatever their bounds, which are checked later.
    pub(super) fn parse(&self, word: &str) -> Option<i64> {
        match &self.notation {
            Notation::Integer => is_plain(word)
                .then(|| word.parse().ok())?
                .filter(|_| word != "-0"),
            &Notation::Decimal { places } => {
                let (whole, fraction) = word.split_once('.').unwrap_or((word, "0"));
                let places = places as usize;
                let is_written_well = is_plain(whole) && !fraction.is_empty();
                let fraction = fraction.trim_end_matches('0');
                let fits = is_written_well && fraction.len() <= places;
                fits.then(|| format!("{whole}{fraction:0<places$}").parse().ok())?
            }
            Notation::Symbols(symbols) => {
                let position = symbols.iter().position(|symbol| symbol.text == word)?;
                Some(self.extent.start() + position as i64)
            }
        }
    }

    /// What `word` should have been, for a message.
    pub(super) fn describe(&self, word: &str) -> String {
        let text = &self.text;
        match &self.notation {
            Notation::Integer if word.parse::<i64>().is_ok() => {
                "an integer with no leading zero or needless sign".to_owned()
            }
            Notation::Integer => format!("an integer in `{text}`"),
            Notation::Decimal { places } => {
                format!("a decimal in `{text}` with at most {places} places")
            }
            Notation::Symbols(symbols) => match &symbols[..] {
                [only] => format!("`{}`", only.text),
                [_, _, _, _, _, _, _, _, _, ..] => format!("one of `{text}`"),
                _ => one_of(symbols.iter().map(|symbol| &*symbol.text)),
            },
        }
    }
}

pub(super) fn one_of<'a>(words: impl Iterator<Item = &'a str>) -> String {
    format!("one of `{}`", words.collect::<Vec<_>>().join("`, `"))
}

/// Digits with no leading zero, after an optional minus sign.
fn is_plain(number: &str) -> bool {
    let digits = number.strip_prefix('-').unwrap_or(number).as_bytes();
    matches!(digits, [b'0'] | [b'1'..=b'9', ..]) && digits.iter().all(u8::is_ascii_digit)
}

/// Finds the stored values of packed characters, quickly enough for a million of them.
pub(super) struct Letters<'a> {
    element: &'a Scalar,
    ascii: [Option<i16>; 128],
}

impl<'a> Letters<'a> {
    pub(super) fn new(element: &'a Scalar) -> Self {
        Self {
            element,
            ascii: [None; 128],
        }
    }

    pub(super) fn stored(&mut self, letter: char) -> Option<i64> {
        let known = self.ascii.get_mut(letter as usize);
        if let Some(Some(stored)) = known {
            return Some((*stored).into());
        }
        let stored = self.element.parse(letter.encode_utf8(&mut [0; 4]))?;
        if let Some(known) = known {
            *known = stored.try_into().ok();
        }
        Some(stored)
    }
}
