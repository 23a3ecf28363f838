//! A position in an input's text.

use crate::InputError;

pub(super) struct Scanner<'a> {
    text: &'a str,
    at: usize,
    /// Whether a value has been taken from the current line.
    is_line_begun: bool,
}

fn is_space(byte: &u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'\r')
}

impl<'a> Scanner<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self {
            text,
            at: 0,
            is_line_begun: false,
        }
    }

    /// Where the next value of this line begins, or where the line ends.
    pub(super) fn position(&mut self) -> usize {
        self.at += self.rest().bytes().take_while(is_space).count();
        self.at
    }

    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    pub(super) fn is_exhausted(&self) -> bool {
        self.rest().trim_ascii_start().is_empty()
    }

    /// The next word of this line, or nothing at its end.
    pub(super) fn peek_word(&mut self) -> &'a str {
        self.position();
        let length = self
            .rest()
            .bytes()
            .take_while(|byte| !is_space(byte) && *byte != b'\n')
            .count();
        &self.rest()[..length]
    }

    pub(super) fn peek_line(&mut self) -> &'a str {
        self.position();
        self.rest()
            .lines()
            .next()
            .unwrap_or_default()
            .trim_ascii_end()
    }

    /// Moves past what was peeked.
    pub(super) fn take(&mut self, peeked: &str) {
        self.at += peeked.len();
        self.is_line_begun |= !peeked.is_empty();
    }

    /// A line with no values may be missing, as editors and web pages drop such lines.
    pub(super) fn end_line(&mut self, after: &str) -> Result<(), InputError> {
        if self.peek_word().is_empty() {
            self.at = (self.at + 1).min(self.text.len());
        } else if self.is_line_begun {
            return Err(self.expected(&format!("the end of the line after {after}")));
        }
        self.is_line_begun = false;
        Ok(())
    }

    pub(super) fn end_input(&mut self) -> Result<(), InputError> {
        self.at = self.text.len() - self.rest().trim_ascii_start().len();
        match self.rest() {
            "" => Ok(()),
            _ => Err(self.expected("the end of the input")),
        }
    }

    pub(super) fn expected(&mut self, wanted: &str) -> InputError {
        let found = match self.peek_word() {
            "" if self.is_exhausted() && !self.is_line_begun => "the end of the input".to_owned(),
            "" if !self.is_line_begun => "an empty line".to_owned(),
            "" => "the end of the line".to_owned(),
            word => quote(word),
        };
        self.error(self.at, format!("expected {wanted}, found {found}"))
    }

    pub(super) fn error(&self, position: usize, message: String) -> InputError {
        let before = &self.text[..position];
        let line_start = before.rfind('\n').map_or(0, |end| end + 1);
        InputError {
            line: before.bytes().filter(|&byte| byte == b'\n').count() + 1,
            column: before[line_start..].chars().count() + 1,
            message,
        }
    }

    /// Where item `index` lies among those from `start`; `begins` tells from the character before
    /// and the character itself whether an item begins there.
    pub(super) fn item(
        &self,
        start: usize,
        index: usize,
        begins: impl Fn(char, char) -> bool,
    ) -> usize {
        let rest = &self.text[start..];
        let pairs = std::iter::once(' ')
            .chain(rest.chars())
            .zip(rest.char_indices());
        let mut starts = pairs.filter(|&(before, (_, letter))| begins(before, letter));
        start + starts.nth(index).map_or(0, |(_, (offset, _))| offset)
    }
}

/// A word of the input, short and harmless enough for a message.
pub(super) fn quote(word: &str) -> String {
    const SHOWN: usize = 24;
    let start: String = word
        .chars()
        .take(SHOWN)
        .flat_map(char::escape_debug)
        .collect();
    let cut = if word.chars().nth(SHOWN).is_some() {
        "…"
    } else {
        ""
    };
    format!("`{start}{cut}`")
}
