//! The built-in checkers: an output against the answer, token by token.

use std::fmt;

use counterex_text::printable_line;

use super::Ruling;
use crate::Verdict;

/// How an output is compared with the answer. The default is by token, whatever the spacing.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Comparison {
    pub(crate) ignores_case: bool,
    pub(crate) spacing: Spacing,
    pub(crate) absolute_tolerance: Option<f64>,
    pub(crate) relative_tolerance: Option<f64>,
}

/// What is asked of the white space, once the tokens agree.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Spacing {
    #[default]
    Free,
    /// The same lines, apart from spaces at their ends and blank lines at the end.
    Lines,
    /// As `Lines`, but a line break and a space may stand for each other.
    Boj,
    /// The same to the byte. A difference is a wrong answer, since ICPC judges have no PE.
    Exact,
}

impl Comparison {
    /// Rules on `output`, given the right `answer`.
    pub fn compare(&self, answer: &[u8], output: &[u8]) -> Ruling {
        if answer == output {
            return Ruling::new(Verdict::Accepted, None);
        }
        let mut printed = tokens(output);
        for (index, expected) in tokens(answer).enumerate() {
            match printed.next() {
                Some(actual) if self.agree(expected, actual) => {}
                actual => {
                    let message = actual.and_then(|actual| self.explain(index, expected, actual));
                    return Ruling::new(Verdict::WrongAnswer, message);
                }
            }
        }
        if printed.next().is_some() {
            return Ruling::new(Verdict::WrongAnswer, None);
        }
        let verdict = match self.spacing {
            spacing if spacing.accepts(answer, output) => {
                return Ruling::new(Verdict::Accepted, None);
            }
            Spacing::Exact => Verdict::WrongAnswer,
            _ => Verdict::PresentationError,
        };
        let message = "the values are right, but the spaces or line breaks between them are not";
        Ruling::new(verdict, Some(message.to_owned()))
    }

    pub(crate) fn has_tolerance(&self) -> bool {
        self.absolute_tolerance.is_some() || self.relative_tolerance.is_some()
    }

    fn agree(&self, expected: &[u8], actual: &[u8]) -> bool {
        expected == actual
            || (self.ignores_case && expected.eq_ignore_ascii_case(actual))
            || self
                .as_numbers(expected, actual)
                .is_some_and(|(expected, actual)| self.are_close(expected, actual))
    }

    fn as_numbers(&self, expected: &[u8], actual: &[u8]) -> Option<(f64, f64)> {
        let number = |token| std::str::from_utf8(token).ok()?.parse().ok();
        self.has_tolerance()
            .then(|| number(expected).zip(number(actual)))?
    }

    fn are_close(&self, expected: f64, actual: f64) -> bool {
        if !(expected.is_finite() && actual.is_finite()) {
            return expected == actual || (expected.is_nan() && actual.is_nan());
        }
        let absolute = self.absolute_tolerance.unwrap_or(0.0);
        let relative = self.relative_tolerance.unwrap_or(0.0) * expected.abs();
        let allowed = absolute.max(relative);
        // In binary, 0.100001 lies a hair more than 1e-6 from 0.1.
        let rounding = (f64::EPSILON * expected.abs().max(actual.abs())).min(allowed / 2.0);
        (expected - actual).abs() <= allowed + rounding
    }

    /// A diff shows any other difference well enough, but not which of many numbers is too far off.
    fn explain(&self, index: usize, expected: &[u8], actual: &[u8]) -> Option<String> {
        self.as_numbers(expected, actual)?;
        let show =
            |token: &[u8]| printable_line(&String::from_utf8_lossy(&token[..token.len().min(40)]));
        let (position, expected, actual) = (index + 1, show(expected), show(actual));
        Some(format!(
            "value {position} is {actual}, which is not within the tolerance of {expected}"
        ))
    }
}

impl Spacing {
    fn accepts(self, answer: &[u8], output: &[u8]) -> bool {
        match self {
            Self::Free => true,
            Self::Lines => trimmed_lines(answer).eq(trimmed_lines(output)),
            Self::Boj => {
                let on_one_line = |text: &[u8], trims: bool| {
                    let lines = text.trim_ascii_end().split(|&byte| byte == b'\n');
                    let lines = lines.map(|line| if trims { line.trim_ascii_end() } else { line });
                    lines.collect::<Vec<_>>().join(&b' ')
                };
                [true, false]
                    .into_iter()
                    .any(|trims| on_one_line(answer, trims) == on_one_line(output, trims))
            }
            Self::Exact => gaps(answer).eq(gaps(output)),
        }
    }
}

/// Unlike `u8::is_ascii_whitespace`, this counts the vertical tab, as C's `isspace` does.
fn is_space(byte: &u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}

fn tokens(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(is_space).filter(|token| !token.is_empty())
}

/// The runs of white space, with `None` for each token between them.
fn gaps(text: &[u8]) -> impl Iterator<Item = Option<&[u8]>> {
    text.chunk_by(|left, right| is_space(left) == is_space(right))
        .map(|run| is_space(&run[0]).then_some(run))
}

pub(super) fn trimmed_lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    let lines = text.trim_ascii_end().split(|&byte| byte == b'\n');
    lines.map(<[u8]>::trim_ascii_end)
}

impl fmt::Display for Comparison {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self.spacing {
            Spacing::Free => "tokens",
            Spacing::Lines => "lines",
            Spacing::Boj => "tokens and the spaces between them",
            Spacing::Exact => "tokens and exact spacing",
        })?;
        if self.ignores_case {
            formatter.write_str(", in any case")?;
        }
        match (self.absolute_tolerance, self.relative_tolerance) {
            (None, None) => Ok(()),
            (Some(absolute), None) => write!(formatter, ", numbers within {absolute:e}"),
            (None, Some(relative)) => write!(formatter, ", numbers within {relative:e} relative"),
            (Some(absolute), Some(relative)) => write!(
                formatter,
                ", numbers within {absolute:e} absolute or {relative:e} relative"
            ),
        }
    }
}
