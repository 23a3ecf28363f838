//! Parses lines of fields, and requirements.

use super::cursor::Cursor;
use super::lexer::Token;
use super::{Declaration, Modifier, Parsed, Statement, modifier_words};
use crate::FormatError;

impl Cursor {
    pub(super) fn declaration(&mut self) -> Parsed<Vec<Statement>> {
        let mut statements = Vec::new();
        while *self.peek(0) != Token::End {
            let is_first = statements.is_empty();
            let Token::Line(indent) = *self.peek(0) else {
                return Err(self.stray());
            };
            self.advance();
            statements.extend(self.statements(indent)?);
            // The first line often follows an opening quote, whatever the indentation of the rest.
            let is_exempt = is_first && !matches!(statements.last(), Some(Statement::Repeat(_)));
            if matches!(*self.peek(0), Token::Line(next) if next > indent) && !is_exempt {
                return Err(self.stray());
            }
        }
        Ok(statements)
    }

    /// The error for a token that no rule takes.
    pub(super) fn stray(&mut self) -> FormatError {
        if let Token::Line(_) = self.peek(0) {
            self.advance();
            return FormatError::new(&self.span(), "this line is indented unlike those above it")
                .help("indent only the rows of a `repeat`, and all of them alike");
        }
        let help = match self.peek(0) {
            Token::Mark("|") => "`|` begins a form of row, and belongs within a `repeat`",
            Token::Mark("=") => "compare with `==`, and declare a field with `:`, as in `n:1..100`",
            Token::Mark("~") => "a range has two dots, as in `1..n`",
            _ => "a line holds fields such as `n:1..100`, or one `require`, or one `repeat`",
        };
        self.expected("the end of the line").help(help)
    }

    /// Whether this word comes next, and not as the name of a field.
    fn sees_keyword(&self, keyword: &str) -> bool {
        self.sees(keyword) && *self.peek(1) != Token::Mark(":")
    }

    pub(super) fn ends_statement(&self) -> bool {
        matches!(
            self.peek(0),
            Token::Line(_) | Token::End | Token::Mark(";" | "|" | "}" | ")" | "=" | "~")
        ) || self.sees_keyword("times")
    }

    /// The statements on the rest of a line that is indented by `indent`.
    pub(super) fn statements(&mut self, indent: usize) -> Parsed<Vec<Statement>> {
        let mut statements = Vec::new();
        loop {
            while self.eat(";") {}
            if self.ends_statement() {
                return Ok(statements);
            }
            statements.push(if self.sees_keyword("require") {
                self.advance();
                Statement::Require(self.term()?)
            } else if self.sees("repeat") {
                Statement::Repeat(Box::new(self.nested(|cursor| cursor.repeat(indent))?))
            } else {
                Statement::Line(self.fields()?)
            });
            if !self.ends_statement() {
                return Err(self.stray());
            }
        }
    }

    /// Whether one or more names and a colon come next.
    pub(super) fn sees_names(&self) -> bool {
        let is_part =
            |ahead: &usize| matches!(self.peek(*ahead), Token::Word(_) | Token::Mark(","));
        let length = (0..).take_while(is_part).count();
        matches!(self.peek(0), Token::Word(_)) && *self.peek(length) == Token::Mark(":")
    }

    pub(super) fn fields(&mut self) -> Parsed<Vec<Declaration>> {
        let mut fields = Vec::new();
        while !self.ends_statement() {
            if self.sees_keyword("require") || self.sees("repeat") {
                return Err(self
                    .expected("the end of the line")
                    .help("put `;` or a line break before it"));
            }
            let start = self.span();
            let mut names = Vec::new();
            if self.sees_names() {
                while !self.eat(":") {
                    names.push(self.name()?);
                    self.eat(",");
                }
            }
            let kind = self.term()?;
            let modifiers = self.modifiers(false)?;
            let span = self.since(&start);
            fields.push(Declaration {
                names,
                kind,
                modifiers,
                span,
            });
            self.eat(",");
        }
        Ok(fields)
    }

    /// Before a colon, a word is a modifier in the head of a repeat and a name elsewhere.
    pub(super) fn modifiers(&mut self, in_head: bool) -> Parsed<Vec<Modifier>> {
        let mut modifiers = Vec::new();
        while modifier_words().any(|word| self.sees_keyword(word) || (in_head && self.sees(word))) {
            let name = self.name()?;
            let value = self.eat("=").then(|| self.term()).transpose()?;
            modifiers.push(Modifier { name, value });
        }
        Ok(modifiers)
    }
}
