//! Which of its declared bounds an input reaches.

use std::collections::HashSet;
use std::fmt;

use crate::{Block, Count, Field, Format, Input, Notation, Scope, Shape, Value};

/// One end of a range.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Side {
    Lower,
    Upper,
}

/// One end of the range of a number, of an array's elements, or of a length that no number states.
///
/// Bounds are ordered as they are declared.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Bound {
    /// Where the field is declared.
    position: usize,
    subject: String,
    side: Side,
}

impl fmt::Display for Bound {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let side = match self.side {
            Side::Lower => "lower",
            Side::Upper => "upper",
        };
        write!(formatter, "the {side} bound of {}", self.subject)
    }
}

/// What a bound limits.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Measure {
    Value,
    Length,
}

impl Format {
    /// Every bound that a thorough suite reaches. The two ends of an edge share theirs.
    pub fn bounds(&self) -> Vec<Bound> {
        let mut bounds = Vec::new();
        collect(self.root(), &mut bounds);
        sorted(bounds)
    }

    /// Those of [`Self::bounds`] that a valid input touches. A bound that depends on other values,
    /// as in `r:l..n`, or that a requirement tightens, counts as it stands in this input.
    pub fn bounds_reached(&self, input: &Input) -> Vec<Bound> {
        let (mut bounds, mut seen) = (Vec::new(), HashSet::new());
        self.visit(input, &mut |path, field, value, scope| {
            for measure in [Measure::Value, Measure::Length] {
                let reached = measure.reached(field, value, scope).unwrap_or_default();
                for (side, is_reached) in [Side::Lower, Side::Upper].into_iter().zip(reached) {
                    if is_reached && seen.insert((field.span.start, path.slot, measure, side)) {
                        bounds.extend(measure.bound(field, scope.block(), side));
                    }
                }
            }
        });
        sorted(bounds)
    }
}

fn sorted(mut bounds: Vec<Bound>) -> Vec<Bound> {
    bounds.sort();
    bounds.dedup();
    bounds
}

fn collect(block: &Block, bounds: &mut Vec<Bound>) {
    for field in &block.fields {
        for measure in [Measure::Value, Measure::Length] {
            bounds.extend(
                [Side::Lower, Side::Upper]
                    .into_iter()
                    .filter_map(|side| measure.bound(field, block, side)),
            );
        }
        if let Shape::Repeat(repeat) = &field.shape {
            repeat
                .variants
                .iter()
                .for_each(|variant| collect(&variant.block, bounds));
        }
    }
}

impl Measure {
    fn bound(self, field: &Field, block: &Block, side: Side) -> Option<Bound> {
        let subject = match self {
            Self::Value => {
                let is_ranged = |scalar: &&crate::Scalar| {
                    !matches!(scalar.notation, Notation::Symbols(_)) && scalar.choices() > 1
                };
                let text = &field.shape.scalar().filter(is_ranged)?.text;
                let is_edge_end =
                    block.is_edge && block.fields[..2].iter().any(|end| std::ptr::eq(end, field));
                format!(
                    "{} ({text})",
                    if is_edge_end {
                        "an edge's ends"
                    } else {
                        &field.name
                    }
                )
            }
            Self::Length => match field.shape.count()? {
                Count::Between(..) => format!("the length of {}", field.name),
                Count::Exact(_) => return None,
            },
        };
        Some(Bound {
            position: field.span.start,
            subject,
            side,
        })
    }

    /// Whether the lower bound is reached, and whether the upper one is.
    fn reached(self, field: &Field, value: &Value, scope: &Scope) -> Option<[bool; 2]> {
        Some(match self {
            Self::Value => {
                let range = field.shape.scalar()?.range(scope).ok()?;
                [range.start(), range.end()].map(|end| value.numbers().contains(end))
            }
            Self::Length => {
                let range = field.shape.count()?.range(scope).ok()?;
                let length = value.as_rows().map_or(value.numbers().len(), <[_]>::len);
                [range.start(), range.end()].map(|end| *end == length)
            }
        })
    }
}
