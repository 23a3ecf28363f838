//! Resolves `require`, and files each condition with the block that it concerns.

use super::arrangements::Arrangement;
use super::folds::is_condition;
use super::meanings::interpret;
use super::names::Names;
use super::unsatisfiable;
use crate::syntax::{Node, Parsed, Span, Term};
use crate::{Block, Expr, Fold, FormatError, Meaning, Operator, Requirement, Shape};

/// The inner error says that the condition means nothing in this block, which is unchanged.
pub(super) fn require(block: &mut Block, condition: &Term, names: &Names) -> Parsed<Parsed<()>> {
    enum Part<'t> {
        Condition(Expr),
        Arrangement(Arrangement<'t>),
    }
    let here = names.with(&block.fields);
    let parts = conjuncts(condition).into_iter().map(|term| {
        let part = match Arrangement::of(term) {
            Some(arrangement) => arrangement
                .target(&here)
                .map(|_| Part::Arrangement(arrangement))?,
            None => Part::Condition(here.fold_if_plural(Fold::All, term)?.expr),
        };
        if matches!(part, Part::Condition(_)) && !is_condition(term) {
            return Err(
                FormatError::new(&term.span, "this is a number, not a condition")
                    .help("compare it with something, using `==`, `!=`, `<` or `<=`"),
            );
        }
        Ok((part, &term.span))
    });
    let parts = match parts.collect::<Parsed<Vec<_>>>() {
        Ok(parts) => parts,
        Err(error) => return Ok(Err(error)),
    };
    for (part, span) in parts {
        match part {
            Part::Condition(condition) => attach(block, condition, names.text(span), span, names)?,
            Part::Arrangement(arrangement) => arrangement.apply(block, names)?,
        }
    }
    Ok(Ok(()))
}

fn conjuncts(term: &Term) -> Vec<&Term> {
    match &term.node {
        Node::Binary(Operator::And, left, right) => [conjuncts(left), conjuncts(right)].concat(),
        _ => vec![term],
    }
}

pub(super) fn attach(
    block: &mut Block,
    condition: Expr,
    text: &str,
    span: &Span,
    names: &Names,
) -> Parsed<()> {
    if names.with(&block.fields).interval(&condition).is_zero() {
        return Err(unsatisfiable(
            span,
            "it never holds within the declared bounds",
        ));
    }
    if let Expr::Binary(Operator::And, left, right) = condition {
        attach(block, *left, text, span, names)?;
        return attach(block, *right, text, span, names);
    }
    // What holds for every row belongs in the row, where it can be met as the row is made.
    if let Expr::Fold {
        fold: Fold::All,
        over,
        variant,
        term,
    } = &condition
        && over.depth == names.depth
        && term
            .variables()
            .iter()
            .all(|used| used.depth != over.depth || used.slot < over.slot)
        && let (earlier, [field, ..]) = block.fields.split_at_mut(over.slot)
        && let Shape::Repeat(repeat) = &mut field.shape
    {
        let outer = names.with(earlier);
        let row = &mut repeat.variants[*variant].block;
        return attach(row, (**term).clone(), text, span, &outer.enter(&[]));
    }
    let meaning = interpret(block, &condition, span, names)?;
    if let Meaning::Pinned {
        slot,
        indices,
        value,
    } = &meaning
    {
        let contradicts = |other: &&Requirement| {
            matches!(&other.meaning, Meaning::Pinned { slot: same, indices: place, value: other }
                if same == slot && place == indices && other != value)
        };
        if let Some(other) = block.requirements.iter().find(contradicts) {
            return Err(unsatisfiable(
                span,
                format!("it contradicts `{}`", other.text),
            ));
        }
    }
    block.requirements.push(Requirement {
        condition,
        meaning,
        text: text.to_owned(),
        span: span.clone(),
    });
    Ok(())
}
