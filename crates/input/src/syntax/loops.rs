//! Parses repeats and the forms of their rows.

use super::cursor::Cursor;
use super::lexer::Token;
use super::{Declaration, Form, Loop, Node, Parsed, Statement, Term};
use crate::FormatError;

const REPEAT_HELP: &str = "a repeat is written `repeat n:`, with its rows indented below it";

impl Cursor {
    pub(super) fn repeat(&mut self, indent: usize) -> Parsed<Loop> {
        let start = self.span();
        self.advance();
        let mut head = Loop::default();
        if !self.sees("until") {
            head.count = Some(self.term().map_err(|error| error.help(REPEAT_HELP))?);
            self.eat("times");
        }
        loop {
            head.modifiers.extend(self.modifiers(true)?);
            if self.eat("as") {
                head.row_name = Some(self.name()?);
            } else if self.eat("until") {
                head.until = Some(self.term()?);
            } else {
                break;
            }
        }
        head.span = self.since(&start);
        let braced = self.eat("{");
        if !braced {
            self.expect(":", REPEAT_HELP)?;
        }
        head.forms = self.body(indent, braced)?;
        if head.forms.is_empty() {
            return Err(FormatError::new(&head.span, "this repeat has no rows").help(REPEAT_HELP));
        }
        Ok(head)
    }

    fn body(&mut self, outer_indent: usize, braced: bool) -> Parsed<Vec<Form>> {
        let mut forms = Vec::new();
        self.forms(outer_indent, &mut forms)?;
        let mut body_indent = None;
        let is_block = forms.is_empty();
        while let Token::Line(indent) = *self.peek(0) {
            if !braced && (!is_block || indent <= outer_indent) {
                break;
            }
            // The later lines of a form line up with its tag, not with its bar.
            let least = *body_indent.get_or_insert(indent);
            let is_tagged = forms.first().is_some_and(Form::is_tagged);
            if !braced && (indent < least || (indent > least && !is_tagged)) {
                return Err(self.stray());
            }
            self.advance();
            self.forms(indent, &mut forms)?;
        }
        if braced {
            self.expect("}", "close the brace of the repeat")?;
        }
        Ok(forms)
    }

    /// Adds the rest of a line to the last form, and begins a new form at each bar.
    fn forms(&mut self, indent: usize, forms: &mut Vec<Form>) -> Parsed<()> {
        loop {
            let barred = self.eat("|");
            let tag = (barred || (forms.is_empty() && self.sees_bar_ahead())).then(|| self.tag());
            let tag = tag.flatten();
            let continues_line = !self.ends_statement();
            let mut body = self.statements(indent)?;
            match (tag, body.first_mut()) {
                (Some(tag), Some(Statement::Line(line))) if continues_line => line.insert(0, tag),
                (Some(tag), _) => body.insert(0, Statement::Line(vec![tag])),
                (None, _) => {}
            }
            let times = self.eat("times").then(|| self.term()).transpose()?;
            match forms.last_mut() {
                _ if body.is_empty() && barred => {
                    return Err(self
                        .expected("a tag")
                        .help("a form is written `| 1 x:1..n`"));
                }
                Some(form) if !barred => {
                    form.body.extend(body);
                    form.times = times.or(form.times.take());
                }
                _ if body.is_empty() => {}
                _ => forms.push(Form { body, times }),
            }
            if !self.sees("|") {
                return Ok(());
            }
        }
    }

    /// Whether a bar follows on this line, and belongs to no inner repeat.
    fn sees_bar_ahead(&self) -> bool {
        let decisive = (0..)
            .map(|ahead| self.peek(ahead))
            .find(|token| match token {
                Token::Word(word) => word == "repeat",
                other => matches!(other, Token::Line(_) | Token::End | Token::Mark("|")),
            });
        decisive == Some(&Token::Mark("|"))
    }

    /// The bare word or number that begins a form, as a literal field.
    fn tag(&mut self) -> Option<Declaration> {
        let node = match (self.peek(0), self.peek(1)) {
            (_, Token::Mark(":" | "..")) => return None,
            (Token::Word(word), _) => Node::Quoted(word.clone()),
            (&Token::Number(digits, places), _) => Node::Number(digits, places),
            _ => return None,
        };
        let span = self.span();
        self.advance();
        Some(Declaration {
            names: Vec::new(),
            kind: Term {
                node,
                span: span.clone(),
            },
            modifiers: Vec::new(),
            span,
        })
    }
}

impl Form {
    fn is_tagged(&self) -> bool {
        let Some(Statement::Line(line)) = self.body.first() else {
            return false;
        };
        let is_literal =
            |first: &Declaration| matches!(first.kind.node, Node::Quoted(_) | Node::Number(..));
        line.first().is_some_and(is_literal)
    }
}
