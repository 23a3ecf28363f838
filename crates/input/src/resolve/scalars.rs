//! Resolves the types of single values.

use super::names::Names;
use super::unsatisfiable;
use crate::syntax::{MAX_PLACES, Modifier, Node, Parsed, Span, Term, modifier_words};
use crate::{Expr, FormatError, Notation, Operator, Scalar};

const TYPES: [&str; 13] = [
    "int",
    "decimal",
    "char",
    "string",
    "digits",
    "permutation",
    "matrix",
    "grid",
    "tree",
    "graph",
    "dag",
    "parents",
    "blank",
];

impl Names<'_> {
    pub(super) fn scalar(&self, kind: &Term) -> Parsed<Scalar> {
        let span = &kind.span;
        match &kind.node {
            Node::Range(low, _) if matches!(low.node, Node::Quoted(_)) => self.character(kind),
            Node::Range(low, high) => self.number(low, high, None, span),
            Node::Set(items) => self.set(items, span),
            // A negative literal is a subtraction too, but has no dash after its first.
            Node::Binary(Operator::Subtract, ..) if self.text(span).trim_start_matches('-').contains('-') => {
                Err(FormatError::new(span, "this is a subtraction, not a range").help("a range has two dots, as in `1..100`"))
            }
            Node::Quoted(_) | Node::Number(..) | Node::Binary(Operator::Subtract, ..) => {
                self.set(std::slice::from_ref(kind), span)
            }
            Node::Call(function, arguments, named) => match (&*function.text, &arguments[..], &named[..]) {
                ("char", [alphabet], []) => self.character(alphabet),
                ("int" | "decimal" | "real" | "float", ..) => self.number_call(&function.text, arguments, named, span),
                (name, ..) => Err(unknown_type(name, &function.span)),
            },
            Node::Name(name) if self.is_visible(name) => {
                Err(FormatError::new(span, format!("`{name}` is a value, not a type"))
                    .help(format!("write a range, such as `1..{name}`")))
            }
            Node::Name(name) => Err(unknown_type(name, span)),
            _ => Err(FormatError::new(span, "expected the type of a single value")
                .help("write a field like `n:1..100` or `a:[1..9; n]`, and a condition after `require`")),
        }
    }

    fn character(&self, alphabet: &Term) -> Parsed<Scalar> {
        let letters = self.alphabet(alphabet)?;
        if letters.iter().any(|letter| letter.trim().is_empty()) {
            return Err(
                FormatError::new(&alphabet.span, "a value by itself cannot be a space")
                    .help("only the alphabet of a string may hold a space"),
            );
        }
        self.one_of(letters, &alphabet.span)
    }

    /// `int(1..9)`, `int(1, 9)`, `decimal(0..1, 3)`, `decimal(0, 1, places=3)`.
    fn number_call(
        &self,
        function: &str,
        arguments: &[Term],
        named: &[Modifier],
        span: &Span,
    ) -> Parsed<Scalar> {
        let misuse = || {
            FormatError::new(span, format!("`{function}` cannot be used like this"))
                .help("write an integer as `1..9`, and a decimal with 1 to 18 places as `decimal(0..1, 3)`")
        };
        let (low, high, rest) = match arguments {
            [
                Term {
                    node: Node::Range(low, high),
                    ..
                },
                rest @ ..,
            ] => (&**low, &**high, rest),
            [low, high, rest @ ..] => (low, high, rest),
            _ => return Err(misuse()),
        };
        let places = match (rest, named) {
            ([], []) => None,
            ([places], []) => Some(self.constant(places)?),
            (
                [],
                [
                    Modifier {
                        name,
                        value: Some(places),
                    },
                ],
            ) if name.text == "places" => Some(self.constant(places)?),
            _ => return Err(misuse()),
        };
        let places = places
            .map(u32::try_from)
            .transpose()
            .map_err(|_| misuse())?;
        let scalar = self.number(low, high, places, span)?;
        match (function == "int") == (scalar.notation == Notation::Integer) {
            true => Ok(scalar),
            false => Err(misuse()),
        }
    }

    fn number(&self, low: &Term, high: &Term, places: Option<u32>, span: &Span) -> Parsed<Scalar> {
        let (low, high) = (self.expression(low)?, self.expression(high)?);
        let needed = low.places.max(high.places);
        let places = places.unwrap_or(needed);
        if !(needed..=MAX_PLACES).contains(&places) {
            return Err(FormatError::new(
                span,
                "a bound has more decimal places than the value can have",
            )
            .help("give the value as many places as its bounds have, up to 18"));
        }
        let mut scalar = self.integers(low.rescale(places), high.rescale(places), span)?;
        if places > 0 {
            scalar.notation = Notation::Decimal { places };
        }
        Ok(scalar)
    }

    pub(super) fn integers(&self, low: Expr, high: Expr, span: &Span) -> Parsed<Scalar> {
        let is_too_wide =
            |bound: &Expr| matches!(*bound, Expr::Constant(value) if i64::try_from(value).is_err());
        if is_too_wide(&low) || is_too_wide(&high) {
            return Err(FormatError::new(span, "a bound does not fit in 64 bits")
                .help("keep within -2^63..2^63-1, or declare a big integer as `digits(1..100)`"));
        }
        let (least, greatest) = (self.interval(&low).low, self.interval(&high).high);
        if least > greatest {
            return Err(
                unsatisfiable(span, "the lower bound is above the upper one")
                    .help("write the lesser bound first"),
            );
        }
        let fit = |bound: i128| bound.clamp(i64::MIN.into(), i64::MAX.into()) as i64;
        Ok(Scalar {
            low,
            high,
            implied: Vec::new(),
            extent: fit(least)..=fit(greatest),
            notation: Notation::Integer,
            text: self.text(span).to_owned(),
        })
    }
}

pub(super) fn unknown_type(name: &str, span: &Span) -> FormatError {
    let usage = match name {
        "int" | "long" | "integer" => "an integer is written as its range: `n:1..100`",
        "decimal" | "real" | "float" | "double" => "write `decimal(0..100, 2)` or `0.00..100.00`",
        "char" => "write `char('a-z')`",
        "string" | "str" | "word" => "write `string(n, 'a-z')` or `string(1..100, 'a-z')`",
        "digits" | "bigint" => "write `digits(1..100)`",
        "permutation" | "perm" => "write `permutation(n)`",
        "array" | "list" | "vector" => "a list is written `[1..100; n]`",
        "matrix" => "write `matrix(n, m, 0..9)`",
        "grid" => "write `grid(n, m, open='.', wall='#')` or `grid(n, m, 'a-z')`",
        "tree" => "write `tree(n)`, and a weight after it: `tree(n) w:1..9`",
        "graph" | "dag" => "write `graph(n, m)`, and a weight after it: `graph(n, m) w:1..9`",
        "parents" => "write `parents(n)` or `parents(n, root=0)`",
        "weighted" => "declare the weight after the graph: `graph(n, m) w:1..9`",
        "unique" => "write `distinct`",
        "for" | "loop" => "write `repeat n:`, or `repeat n as i:` to name the row's number",
        _ => {
            let help = format!(
                "give a field its type, as in `{name}:1..100`; put a literal word in quotes"
            );
            let known = TYPES
                .into_iter()
                .chain(modifier_words())
                .chain(["repeat", "require"]);
            return FormatError::new(span, format!("unknown word `{name}`"))
                .suggest(name, known, help);
        }
    };
    FormatError::new(span, format!("`{name}` cannot be used like this")).help(usage)
}
