//! A position among the tokens.

use super::lexer::Token;
use super::{Name, Parsed, Span};
use crate::FormatError;

/// Keeps every later recursion over the tree far from the end of the stack.
const MAX_NESTING: usize = 64;

pub(super) struct Cursor {
    /// Ends with [`Token::End`].
    tokens: Vec<(Token, Span)>,
    at: usize,
    nesting: usize,
}

impl Cursor {
    pub(super) fn new(tokens: Vec<(Token, Span)>) -> Self {
        Self {
            tokens,
            at: 0,
            nesting: 0,
        }
    }

    fn entry(&self, ahead: usize) -> &(Token, Span) {
        &self.tokens[(self.at + ahead).min(self.tokens.len() - 1)]
    }

    pub(super) fn peek(&self, ahead: usize) -> &Token {
        &self.entry(ahead).0
    }

    pub(super) fn span(&self) -> Span {
        self.entry(0).1.clone()
    }

    /// From the start of `first` to the end of the last token taken.
    pub(super) fn since(&self, first: &Span) -> Span {
        first.start
            ..self.tokens[self.at.saturating_sub(1)]
                .1
                .end
                .max(first.start)
    }

    pub(super) fn advance(&mut self) {
        self.at = (self.at + 1).min(self.tokens.len() - 1);
    }

    /// Whether no space lies between the last token and the next.
    pub(super) fn is_adjacent(&self) -> bool {
        self.at > 0 && self.tokens[self.at - 1].1.end == self.span().start
    }

    /// Whether the next token is this mark or word.
    pub(super) fn sees(&self, text: &str) -> bool {
        match self.peek(0) {
            Token::Mark(mark) => *mark == text,
            Token::Word(word) => word == text,
            _ => false,
        }
    }

    pub(super) fn eat(&mut self, text: &str) -> bool {
        let seen = self.sees(text);
        if seen {
            self.advance();
        }
        seen
    }

    pub(super) fn expect(&mut self, text: &str, help: &str) -> Parsed<()> {
        match self.eat(text) {
            true => Ok(()),
            false => Err(self.expected(&format!("`{text}`")).help(help)),
        }
    }

    pub(super) fn name(&mut self) -> Parsed<Name> {
        let Token::Word(text) = self.peek(0).clone() else {
            return Err(self.expected("a name").help("a name begins with a letter"));
        };
        let span = self.span();
        self.advance();
        Ok(Name { text, span })
    }

    pub(super) fn expected(&self, wanted: &str) -> FormatError {
        let found = match self.peek(0) {
            Token::Number(..) => "a number".to_owned(),
            Token::Quoted(_) => "quoted text".to_owned(),
            Token::Word(word) => format!("`{word}`"),
            Token::Mark(mark) => format!("`{mark}`"),
            Token::Line(_) => "the end of the line".to_owned(),
            Token::End => "the end of the format".to_owned(),
        };
        FormatError::new(&self.span(), format!("expected {wanted}, found {found}"))
    }

    /// Runs `parse` one level deeper.
    pub(super) fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        let before = self.nesting;
        self.deepen()?;
        let parsed = parse(self);
        self.nesting = before;
        parsed
    }

    /// Counts one more level, until the enclosing [`Self::nested`] ends.
    pub(super) fn deepen(&mut self) -> Parsed<()> {
        self.nesting += 1;
        if self.nesting > MAX_NESTING {
            return Err(FormatError::new(&self.span(), "this is nested too deeply")
                .help("split it into several requirements, or leave it to a validator program"));
        }
        Ok(())
    }
}
