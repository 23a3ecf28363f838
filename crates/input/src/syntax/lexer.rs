//! Splits a declaration into tokens.

use super::{Parsed, Span};
use crate::FormatError;

/// Longer ones come before their prefixes.
const PUNCTUATION: [&str; 31] = [
    "..=", "..<", "..", "**", "==", "!=", "<=", ">=", "&&", "||", "<", ">", "=", "!", "+", "-",
    "*", "/", "%", "^", "(", ")", "[", "]", "{", "}", ",", ":", ";", "|", "~",
];

/// More would not fit a 64-bit stored value.
pub(crate) const MAX_PLACES: u32 = 18;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Token {
    Number(i128, u32),
    Word(String),
    Quoted(String),
    Mark(&'static str),
    /// Begins each line that has tokens, with the width of its indentation.
    Line(usize),
    End,
}

pub(super) fn tokenize(source: &str) -> Parsed<Vec<(Token, Span)>> {
    let mut tokens: Vec<(Token, Span)> = Vec::new();
    let (mut at, mut brackets, mut indent) = (0, 0_usize, Some(0));
    let end_of_last = |tokens: &[(Token, Span)]| {
        let end = tokens.last().map_or(0, |(_, span)| span.end);
        end..end
    };
    while let Some(first) = source[at..].chars().next() {
        let rest = &source[at..];
        if first == '#' {
            at += rest.find('\n').unwrap_or(rest.len());
        } else if first.is_whitespace() || first == '\u{feff}' {
            indent = match first {
                '\n' if brackets == 0 => Some(0),
                '\t' => indent.map(|width| width / 8 * 8 + 8),
                _ => indent.map(|width| width + usize::from(first != '\u{feff}')),
            };
            at += first.len_utf8();
        } else {
            if let Some(width) = indent.take() {
                tokens.push((Token::Line(width), end_of_last(&tokens)));
            }
            let (token, length) = next_token(rest, first, at)?;
            match token {
                Token::Number(..) => {
                    let ends_range = brackets == 0
                        && matches!(tokens.last(), Some((Token::Mark(".." | "..=" | "..<"), _)));
                    refuse_thousands_comma(&rest[length..], at + length, ends_range)?;
                }
                Token::Mark("(" | "[") => brackets += 1,
                Token::Mark(")" | "]") => brackets = brackets.saturating_sub(1),
                _ => {}
            }
            tokens.push((token, at..at + length));
            at += length;
        }
    }
    tokens.push((Token::End, end_of_last(&tokens)));
    Ok(tokens)
}

fn next_token(rest: &str, first: char, at: usize) -> Parsed<(Token, usize)> {
    let here = at..at + first.len_utf8();
    if first.is_ascii_digit() {
        return number(rest, at);
    }
    if first.is_alphabetic() || first == '_' {
        let length = run(rest, |letter| letter.is_alphanumeric() || letter == '_');
        return Ok((Token::Word(rest[..length].to_owned()), length));
    }
    if first == '\'' || first == '"' {
        let length = run(&rest[1..], |letter| letter != first && !letter.is_control());
        if !rest[1 + length..].starts_with(first) {
            return Err(FormatError::new(&here, "this quote is never closed")
                .help(format!("end the text with {first} on the same line")));
        }
        return Ok((Token::Quoted(rest[1..=length].to_owned()), length + 2));
    }
    if let Some(mark) = PUNCTUATION.iter().find(|mark| rest.starts_with(**mark)) {
        return Ok((Token::Mark(mark), mark.len()));
    }
    let help = match first {
        '≤' => "write `<=`",
        '≥' => "write `>=`",
        '≠' => "write `!=`",
        '×' | '·' => "write `*`",
        '−' | '–' => "write `-`",
        '‘' | '’' | '“' | '”' => "use straight quotes",
        '.' | '…' => "a range has two dots, as in `1..n`, and a decimal begins with a digit",
        _ => "put a character of the input in quotes",
    };
    Err(FormatError::new(&here, format!("unexpected character {first:?}")).help(help))
}

/// A comma also separates fields, so `1..100,000` would otherwise declare a literal 0.
fn refuse_thousands_comma(after_number: &str, at: usize, ends_range: bool) -> Parsed<()> {
    let Some(group) = after_number.strip_prefix(',') else {
        return Ok(());
    };
    if run(group, |digit| digit.is_ascii_digit()) == 3 && (ends_range || group.starts_with('0')) {
        return Err(
            FormatError::new(&(at..at + 1), "a number cannot have a comma in it")
                .help("write `100000`, `100_000` or `1e5`"),
        );
    }
    Ok(())
}

fn run(text: &str, belongs: impl Fn(char) -> bool) -> usize {
    text.find(|letter| !belongs(letter)).unwrap_or(text.len())
}

fn number(text: &str, at: usize) -> Parsed<(Token, usize)> {
    // The digits after one of `prefixes`, if any stand at `from`, and where they end.
    let part = |from: usize, prefixes: &[&str]| {
        let found = prefixes.iter().find_map(|prefix| {
            let rest = text[from..].strip_prefix(prefix)?;
            let length = run(rest, |digit| digit.is_ascii_digit() || digit == '_');
            let starts_well = rest.starts_with(|digit: char| digit.is_ascii_digit());
            starts_well.then(|| {
                (
                    rest[..length].replace('_', ""),
                    from + prefix.len() + length,
                )
            })
        });
        found.unwrap_or((String::new(), from))
    };
    let (whole, end) = part(0, &[""]);
    let (fraction, end) = part(end, &["."]);
    let (raised, end) = part(end, &["e", "E", "e+", "E+"]);
    let (lowered, end) = part(end, &["e-", "E-"]);
    let value = || {
        let exponent = |digits: &str| format!("0{digits}").parse::<u16>().ok().map(u32::from);
        let digits: i128 = format!("{whole}{fraction}").parse().ok()?;
        let (up, down) = (
            exponent(&raised)?,
            exponent(&lowered)? + fraction.len() as u32,
        );
        let digits = digits.checked_mul(10_i128.checked_pow(up.saturating_sub(down))?)?;
        let places = down.saturating_sub(up);
        (places <= MAX_PLACES).then_some((Token::Number(digits, places), end))
    };
    value().ok_or_else(|| {
        FormatError::new(&(at..at + end), "this number has too many digits")
            .help("a decimal has at most 18 places; declare a big integer as `digits(1..100)`")
    })
}
