//! Parses expressions and types.

use super::cursor::Cursor;
use super::lexer::Token;
use super::{Modifier, Name, Node, Parsed, Span, Term};
use crate::Operator;

const NOT: u8 = 3;
const COMPARISON: u8 = 4;
const RANGE: u8 = 5;
const PRODUCT: u8 = 7;
const POWER: u8 = 8;

const LIST_HELP: &str = "a list is written `[1..100; n]`";

/// How tightly each infix operator binds. `>` and `>=` swap their operands.
const INFIX: [(&str, u8, Operator); 17] = [
    ("or", 1, Operator::Or),
    ("||", 1, Operator::Or),
    ("and", 2, Operator::And),
    ("&&", 2, Operator::And),
    ("==", COMPARISON, Operator::Equal),
    ("!=", COMPARISON, Operator::NotEqual),
    ("<", COMPARISON, Operator::Less),
    (">", COMPARISON, Operator::Less),
    ("<=", COMPARISON, Operator::LessOrEqual),
    (">=", COMPARISON, Operator::LessOrEqual),
    ("+", 6, Operator::Add),
    ("-", 6, Operator::Subtract),
    ("*", PRODUCT, Operator::Multiply),
    ("/", PRODUCT, Operator::Divide),
    ("%", PRODUCT, Operator::Remainder),
    ("^", POWER, Operator::Power),
    ("**", POWER, Operator::Power),
];

impl Term {
    pub(crate) fn binary(operator: Operator, left: Self, right: Self) -> Self {
        let span = left.span.start.min(right.span.start)..left.span.end.max(right.span.end);
        let node = Node::Binary(operator, Box::new(left), Box::new(right));
        Self { node, span }
    }

    fn integer(value: i128, span: &Span) -> Self {
        Self {
            node: Node::Number(value, 0),
            span: span.clone(),
        }
    }

    fn has_comparison(&self) -> bool {
        match &self.node {
            Node::Number(..) | Node::Quoted(_) | Node::Name(_) => false,
            Node::Binary(operator, left, right) => {
                let compares = |entry: &(_, u8, _)| entry.1 == COMPARISON && entry.2 == *operator;
                INFIX.iter().any(compares) || left.has_comparison() || right.has_comparison()
            }
            Node::Index(_, terms) | Node::Call(_, terms, _) => {
                terms.iter().any(Self::has_comparison)
            }
            Node::Range(..) | Node::Set(_) | Node::List(..) | Node::Row(_) => true,
        }
    }
}

impl Cursor {
    pub(super) fn term(&mut self) -> Parsed<Term> {
        self.term_binding(0)
    }

    /// A term whose operators bind at least this tightly.
    fn term_binding(&mut self, least: u8) -> Parsed<Term> {
        self.nested(|cursor| {
            let mut left = cursor.operand()?;
            // The right side of the last comparison, which the next one continues.
            let mut chained: Option<Term> = None;
            loop {
                if least <= RANGE && ["..", "..=", "..<"].iter().any(|dots| cursor.sees(dots)) {
                    cursor.deepen()?;
                    left = cursor.range(left)?;
                    continue;
                }
                let next = INFIX
                    .iter()
                    .find(|entry| entry.1 >= least && cursor.sees(entry.0));
                let Some(&(text, binding, operator)) = next else {
                    return Ok(left);
                };
                cursor.deepen()?;
                cursor.advance();
                let right = cursor.term_binding(binding + u8::from(binding != POWER))?;
                let join = |left, right| match text.starts_with('>') {
                    true => Term::binary(operator, right, left),
                    false => Term::binary(operator, left, right),
                };
                let middle = chained.take().filter(|_| binding == COMPARISON);
                // Copying a term that holds copies would let a short text grow without bound.
                if middle.as_ref().is_some_and(Term::has_comparison) {
                    return Err(
                        crate::FormatError::new(&left.span, "this chain is too intricate")
                            .help("join its comparisons with `and`"),
                    );
                }
                chained = (binding == COMPARISON).then(|| right.clone());
                left = match middle {
                    Some(middle) => Term::binary(Operator::And, left, join(middle, right)),
                    None => join(left, right),
                };
            }
        })
    }

    fn range(&mut self, low: Term) -> Parsed<Term> {
        let (exclusive, dots) = (self.sees("..<"), self.span());
        self.advance();
        let mut high = self.term_binding(RANGE + 1)?;
        if exclusive {
            high = Term::binary(Operator::Subtract, high, Term::integer(1, &dots));
        }
        Ok(Term {
            span: self.since(&low.span),
            node: Node::Range(Box::new(low), Box::new(high)),
        })
    }

    fn operand(&mut self) -> Parsed<Term> {
        let start = self.span();
        let zero = Term::integer(0, &start);
        let node = if self.eat("-") {
            Term::binary(Operator::Subtract, zero, self.term_binding(POWER)?).node
        } else if self.eat("not") || self.eat("!") {
            Term::binary(Operator::Equal, zero, self.term_binding(NOT)?).node
        } else if self.eat("(") {
            let node = match self.sees_names() {
                true => Node::Row(self.nested(Self::fields)?),
                false => self.term()?.node,
            };
            self.expect(")", "close the parenthesis")?;
            node
        } else if self.eat("[") {
            self.list()?
        } else if self.eat("{") {
            Node::Set(self.terms("}")?)
        } else {
            self.atom()?
        };
        let span = self.since(&start);
        Ok(Term { node, span })
    }

    fn list(&mut self) -> Parsed<Node> {
        let element = self.term()?;
        self.expect(";", LIST_HELP)?;
        Ok(Node::List(Box::new(element), self.terms("]")?))
    }

    fn atom(&mut self) -> Parsed<Node> {
        let span = self.span();
        match self.peek(0).clone() {
            Token::Number(digits, places) => {
                self.advance();
                let node = Node::Number(digits, places);
                if self.is_adjacent() && (matches!(self.peek(0), Token::Word(_)) || self.sees("("))
                {
                    let factor = self.term_binding(POWER)?;
                    return Ok(Term::binary(Operator::Multiply, Term { node, span }, factor).node);
                }
                Ok(node)
            }
            Token::Quoted(text) => {
                self.advance();
                Ok(Node::Quoted(text))
            }
            Token::Word(_) => {
                let name = self.name()?;
                if self.is_adjacent() && self.eat("(") {
                    return self.call(name);
                }
                let mut indices = Vec::new();
                while self.is_adjacent() && self.eat("[") {
                    indices.extend(self.terms("]")?);
                }
                Ok(match indices.is_empty() {
                    true => Node::Name(name.text),
                    false => Node::Index(name, indices),
                })
            }
            _ => Err(self
                .expected("a value")
                .help("a field is written like `n:1..100`")),
        }
    }

    fn call(&mut self, function: Name) -> Parsed<Node> {
        let (mut arguments, mut named) = (Vec::new(), Vec::new());
        while !self.eat(")") {
            if matches!(self.peek(1), Token::Mark("=" | ":")) {
                let name = self.name()?;
                self.advance();
                let value = Some(self.term()?);
                named.push(Modifier { name, value });
            } else {
                arguments.push(self.term()?);
            }
            if !self.sees(")") {
                self.expect(
                    ",",
                    "separate the arguments with commas, and end them with `)`",
                )?;
            }
        }
        Ok(Node::Call(function, arguments, named))
    }

    /// One or more terms with commas between them, and then `closer`.
    fn terms(&mut self, closer: &str) -> Parsed<Vec<Term>> {
        let mut terms = vec![self.term()?];
        while self.eat(",") && !self.sees(closer) {
            terms.push(self.term()?);
        }
        self.expect(
            closer,
            "separate the items with commas, and close the bracket",
        )?;
        Ok(terms)
    }
}
