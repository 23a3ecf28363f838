//! An input as lines of tokens.

/// The tokens of each line.
pub(crate) type Lines<'a> = [Vec<Token<'a>>];

#[derive(Debug, Clone, Copy)]
pub(crate) struct Token<'a> {
    pub(crate) text: &'a str,
    /// Its value, if it is an integer written in the usual way.
    pub(crate) number: Option<i64>,
}

impl<'a> Token<'a> {
    pub(crate) fn new(text: &'a str) -> Self {
        let usual = !matches!(
            text.as_bytes(),
            [b'0', _, ..] | [b'-', b'0', ..] | [b'+', ..]
        );
        let number = if usual { text.parse().ok() } else { None };
        Self { text, number }
    }

    /// How many digits follow the point, if it is an integer or a decimal.
    pub(crate) fn places(&self) -> Option<usize> {
        let unsigned = self.text.strip_prefix('-').unwrap_or(self.text);
        match unsigned.split_once('.') {
            Some((whole, fraction)) => {
                (is_digits(whole) && is_digits(fraction)).then_some(fraction.len())
            }
            None => self.number.map(|_| 0),
        }
    }

    /// Its value in units of the last of `places` decimal places.
    pub(crate) fn scaled(&self, places: usize) -> Option<i64> {
        let missing = places.checked_sub(self.places()?)?;
        let written: i64 = self.text.replace('.', "").parse().ok()?;
        written.checked_mul(10_i64.checked_pow(u32::try_from(missing).ok()?)?)
    }
}

pub(crate) fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

pub(crate) fn split(text: &str) -> Vec<Vec<Token<'_>>> {
    text.lines()
        .map(|line| line.split_ascii_whitespace().map(Token::new).collect())
        .collect()
}

/// The tokens with one space between them.
pub(crate) fn join(tokens: &[Token]) -> String {
    let texts: Vec<&str> = tokens.iter().map(|token| token.text).collect();
    texts.join(" ")
}
