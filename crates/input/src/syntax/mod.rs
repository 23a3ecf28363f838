//! A declaration as it is written, before any name is looked up.

mod cursor;
mod lexer;
mod loops;
mod statements;
mod terms;

use std::ops::Range;

use crate::{FormatError, Operator};
pub(crate) use lexer::MAX_PLACES;

pub(crate) type Span = Range<usize>;
pub(crate) type Parsed<T> = Result<T, FormatError>;

const MAX_BYTES: usize = 64 * 1024;

#[rustfmt::skip]
const LIST_WORDS: [&str; 11] = [
    "distinct", "sorted", "nondecreasing", "nonincreasing", "increasing", "decreasing", "lines",
    "spaced", "packed", "inline", "root",
];

#[rustfmt::skip]
pub(crate) const GRAPH_WORDS: [&str; 9] = [
    "directed", "undirected", "simple", "multi", "loops", "connected", "acyclic", "ordered", "base",
];

/// The words that may follow a type.
pub(crate) fn modifier_words<'a>() -> impl Iterator<Item = &'a str> {
    LIST_WORDS.into_iter().chain(GRAPH_WORDS)
}

pub(crate) fn is_modifier(word: &str) -> bool {
    modifier_words().any(|known| known == word)
}

pub(crate) fn parse(source: &str) -> Parsed<Vec<Statement>> {
    if source.len() > MAX_BYTES {
        return Err(
            FormatError::new(&(0..0), "the format is longer than 64 KiB")
                .help("state repeated lines once, under `repeat`"),
        );
    }
    cursor::Cursor::new(lexer::tokenize(source)?).declaration()
}

#[derive(Debug, Clone)]
pub(crate) enum Statement {
    Line(Vec<Declaration>),
    Require(Term),
    Repeat(Box<Loop>),
}

/// `a b: 1..9 distinct`
#[derive(Debug, Clone)]
pub(crate) struct Declaration {
    pub(crate) names: Vec<Name>,
    pub(crate) kind: Term,
    pub(crate) modifiers: Vec<Modifier>,
    pub(crate) span: Span,
}

#[derive(Debug, Clone)]
pub(crate) struct Name {
    pub(crate) text: String,
    pub(crate) span: Span,
}

/// `sorted`, or `base=0`.
#[derive(Debug, Clone)]
pub(crate) struct Modifier {
    pub(crate) name: Name,
    pub(crate) value: Option<Term>,
}

/// A `repeat` and its body.
#[derive(Debug, Clone, Default)]
pub(crate) struct Loop {
    pub(crate) count: Option<Term>,
    pub(crate) row_name: Option<Name>,
    pub(crate) until: Option<Term>,
    pub(crate) modifiers: Vec<Modifier>,
    pub(crate) forms: Vec<Form>,
    pub(crate) span: Span,
}

/// One form that a row can take.
#[derive(Debug, Clone)]
pub(crate) struct Form {
    pub(crate) body: Vec<Statement>,
    pub(crate) times: Option<Term>,
}

/// An expression or a type; they share one grammar.
#[derive(Debug, Clone)]
pub(crate) struct Term {
    pub(crate) node: Node,
    pub(crate) span: Span,
}

#[derive(Debug, Clone)]
pub(crate) enum Node {
    /// The digits, and how many of them follow the point.
    Number(i128, u32),
    Quoted(String),
    Name(String),
    Binary(Operator, Box<Term>, Box<Term>),
    Index(Name, Vec<Term>),
    Call(Name, Vec<Term>, Vec<Modifier>),
    Range(Box<Term>, Box<Term>),
    Set(Vec<Term>),
    /// `[element; counts]`
    List(Box<Term>, Vec<Term>),
    /// `(x:1..9 y:1..9)`
    Row(Vec<Declaration>),
}
