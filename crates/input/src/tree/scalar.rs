//! Single values.

use std::ops::RangeInclusive;

use crate::{EvalError, Expr, Scope, Side};

/// One value, stored as an integer from `low` to `high`.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Scalar {
    pub low: Expr,
    pub high: Expr,
    /// Further bounds that follow from requirements: `require l <= r` gives `r` a lower one.
    pub implied: Vec<(Side, Expr)>,
    /// Holds every value that `low` and `high` allow in any input.
    pub extent: RangeInclusive<i64>,
    pub notation: Notation,
    /// As it was declared: `1..n`.
    pub text: String,
}

/// How a stored integer is written.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Notation {
    Integer,
    /// Stored times ten to the power of `places`.
    Decimal {
        places: u32,
    },
    /// One of a list of characters, words or numbers; the first is stored as the start of the
    /// extent. That is 0 except in a set with negative numbers. A literal is a list of one.
    Symbols(Vec<Symbol>),
}

/// A character, word or number in a list of them.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Symbol {
    pub text: String,
    /// What it stands for in an expression.
    pub value: i128,
}

impl Symbol {
    /// A number stands for itself, so that `'1'` equals `1`. Other text lies beyond the 64-bit
    /// integers, with single characters in their usual order.
    pub(crate) fn new(text: &str) -> Self {
        let code =
            |code: u64, letter: char| code.wrapping_mul(0x11_0001).wrapping_add(letter.into());
        let value = match text.parse::<i64>() {
            Ok(number) => number.into(),
            Err(_) => (1 << 64) + i128::from(text.chars().fold(0, code)),
        };
        Self {
            text: text.to_owned(),
            value,
        }
    }
}

impl Scalar {
    /// The stored values allowed here, implied bounds included. It may be empty.
    pub fn range(&self, scope: &Scope) -> Result<RangeInclusive<i64>, EvalError> {
        self.range_within(&self.implied, scope)
    }

    /// The range without the implied bounds, whose requirements give a clearer message.
    pub(crate) fn declared_range(&self, scope: &Scope) -> Result<RangeInclusive<i64>, EvalError> {
        self.range_within(&[], scope)
    }

    fn range_within(
        &self,
        implied: &[(Side, Expr)],
        scope: &Scope,
    ) -> Result<RangeInclusive<i64>, EvalError> {
        let (mut low, mut high) = (self.low.evaluate(scope)?, self.high.evaluate(scope)?);
        for (side, bound) in implied {
            match side {
                Side::Lower => low = low.max(bound.evaluate(scope)?),
                Side::Upper => high = high.min(bound.evaluate(scope)?),
            }
        }
        let low = i64::try_from(low.max(i64::MIN.into()));
        let high = i64::try_from(high.min(i64::MAX.into()));
        Ok(match (low, high) {
            (Ok(low), Ok(high)) => low..=high,
            _ => RangeInclusive::new(1, 0),
        })
    }

    /// The stored value that distances are measured from: the nearest to zero in the extent.
    pub fn simplest(&self) -> i64 {
        0.max(*self.extent.start()).min(*self.extent.end())
    }

    /// How many values the extent holds.
    pub(crate) fn choices(&self) -> i128 {
        i128::from(*self.extent.end()) - i128::from(*self.extent.start()) + 1
    }

    /// A space is always the last character of its alphabet.
    pub(crate) fn allows_space(&self) -> bool {
        self.symbol(*self.extent.end())
            .is_some_and(|symbol| symbol.text == " ")
    }

    /// The symbol behind a stored value, where the notation has symbols.
    pub fn symbol(&self, stored: i64) -> Option<&Symbol> {
        let Notation::Symbols(symbols) = &self.notation else {
            return None;
        };
        symbols.get(usize::try_from(stored.checked_sub(*self.extent.start())?).ok()?)
    }

    /// What a stored value stands for in an expression.
    pub fn meaning(&self, stored: i64) -> i128 {
        self.symbol(stored)
            .map_or(stored.into(), |symbol| symbol.value)
    }

    /// The inverse of [`Self::meaning`].
    pub fn stored(&self, meaning: i128) -> Option<i64> {
        match &self.notation {
            Notation::Symbols(symbols) => (self.extent.clone().zip(symbols))
                .find_map(|(stored, symbol)| (symbol.value == meaning).then_some(stored)),
            _ => i64::try_from(meaning).ok(),
        }
    }

    /// A stored value as the input writes it.
    pub fn show(&self, stored: i64) -> String {
        let mut text = String::new();
        self.write(stored, &mut text);
        text
    }

    pub(crate) fn write(&self, stored: i64, text: &mut String) {
        let mut digits = itoa::Buffer::new();
        match (&self.notation, self.symbol(stored)) {
            (_, Some(symbol)) => text.push_str(&symbol.text),
            (&Notation::Decimal { places }, _) => {
                let places = places as usize;
                let sign = if stored < 0 { "-" } else { "" };
                let padded = format!("{:01$}", stored.unsigned_abs(), places + 1);
                let (whole, fraction) = padded.split_at(padded.len() - places);
                text.extend([sign, whole, ".", fraction]);
            }
            _ => text.push_str(digits.format(stored)),
        }
    }
}
