//! Resolves `sum`, `count` and their kin, which range over whatever their argument names.

use super::expressions::Scaled;
use super::names::{Found, Names};
use crate::syntax::{Node, Parsed, Term};
use crate::{Expr, Field, Fold, FormatError, Operator, Shape};

/// The fold that a call stands for, and its term.
pub(super) fn as_fold(function: &str, arguments: &[Term]) -> Option<(Fold, Term)> {
    Some(match (function, arguments) {
        ("sum", [term]) => (Fold::Sum, term.clone()),
        ("min", [term]) => (Fold::Min, term.clone()),
        ("max", [term]) => (Fold::Max, term.clone()),
        ("all", [term]) => (Fold::All, term.clone()),
        ("any", [term]) => (Fold::Any, term.clone()),
        ("count", [term]) if is_condition(term) => (Fold::Sum, term.clone()),
        ("count", [term, value]) => (
            Fold::Sum,
            Term::binary(Operator::Equal, term.clone(), value.clone()),
        ),
        _ => return None,
    })
}

pub(super) fn is_condition(term: &Term) -> bool {
    use Operator::{And, Equal, Less, LessOrEqual, NotEqual, Or};
    match &term.node {
        Node::Binary(operator, ..) => {
            matches!(operator, And | Or | Equal | NotEqual | Less | LessOrEqual)
        }
        Node::Call(function, ..) => matches!(&*function.text, "all" | "any" | "reachable"),
        _ => false,
    }
}

impl<'a> Names<'a> {
    pub(super) fn fold(&self, fold: Fold, term: &Term) -> Parsed<Scaled> {
        self.step(&term.span)?;
        let (over, variants) = match self
            .subject(term, false)
            .or_else(|| self.subject(term, true))
        {
            Some(Found::Within(over, variants)) => (over, variants),
            Some(Found::Field(over, _)) => {
                let element = Some(over);
                let Scaled { expr, places } = Self { element, ..*self }.expression(term)?;
                let expr = Expr::Fold {
                    fold,
                    over,
                    variant: 0,
                    term: Box::new(expr),
                };
                return Ok(Scaled { expr, places });
            }
            _ => return self.fold_outside(fold, term),
        };
        let outer = self.at(over.depth);
        let mut parts = variants.into_iter().map(|(variant, block)| {
            let row = Names {
                is_folded: true,
                ..outer.enter(&block.fields)
            };
            let Scaled { expr, places } = row.fold_if_plural(fold, term)?;
            let expr = Expr::Fold {
                fold,
                over,
                variant,
                term: Box::new(expr),
            };
            Ok(Scaled { expr, places })
        });
        let first = parts
            .next()
            .unwrap_or_else(|| self.fold_outside(fold, term))?;
        parts.try_fold(first, |all, part| {
            all.combine(fold.operator(), part?, &term.span)
        })
    }

    /// In `count(x == max(x))` the inner fold ranges over the same rows as the outer one.
    fn fold_outside(&self, fold: Fold, term: &Term) -> Parsed<Scaled> {
        if let (true, Some(outer)) = (self.is_folded, self.outer) {
            return outer.fold(fold, term);
        }
        self.expression(term)?;
        Err(FormatError::new(
            &term.span,
            "this is one value, so there is nothing to combine",
        )
        .help("name a list, or a field of the rows of an earlier repeat"))
    }

    /// Folds `term` if it has many values here, and otherwise gives its one value.
    pub(super) fn fold_if_plural(&self, fold: Fold, term: &Term) -> Parsed<Scaled> {
        match self.subject(term, false) {
            Some(_) => self.fold(fold, term),
            None => self.expression(term),
        }
    }

    /// The repeat, or else the array, that gives `term` many values.
    fn subject(&self, term: &Term, within_folds: bool) -> Option<Found<'a>> {
        let mut uses = Vec::new();
        collect_names(term, within_folds, &mut uses);
        let in_rows = |&(name, _): &(&str, bool)| {
            self.find(name)
                .filter(|found| matches!(found, Found::Within(..)))
        };
        let whole_array = |&(name, is_bare): &(&str, bool)| {
            let is_array = |found: &Found| {
                matches!(
                    found,
                    Found::Field(
                        _,
                        Field {
                            shape: Shape::Array(_),
                            ..
                        }
                    )
                )
            };
            self.find(name)
                .filter(|found| is_bare && !within_folds && is_array(found))
        };
        uses.iter()
            .find_map(in_rows)
            .or_else(|| uses.iter().find_map(whole_array))
    }
}

/// Each name in `term`, and whether it stands there for a value rather than for a whole array.
pub(super) fn collect_names<'t>(
    term: &'t Term,
    within_folds: bool,
    uses: &mut Vec<(&'t str, bool)>,
) {
    let parts: &[Term] = match &term.node {
        Node::Name(name) => return uses.push((name, true)),
        Node::Binary(_, left, right) => {
            collect_names(left, within_folds, uses);
            std::slice::from_ref(right)
        }
        Node::Index(name, indices) => {
            uses.push((&name.text, false));
            indices
        }
        Node::Call(function, arguments, _) => match (function.text.as_str(), &arguments[..]) {
            (
                "len" | "reachable",
                [
                    Term {
                        node: Node::Name(name),
                        ..
                    },
                    rest @ ..,
                ],
            ) => {
                uses.push((name, false));
                rest
            }
            ("count", _) | ("sum" | "min" | "max" | "all" | "any", [_]) if !within_folds => &[],
            _ => arguments,
        },
        _ => &[],
    };
    for part in parts {
        collect_names(part, within_folds, uses);
    }
}
