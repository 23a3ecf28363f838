//! What each name means at one place in a declaration.

use std::cell::Cell;

use crate::syntax::{Name, Parsed, Span};
use crate::{Block, Field, FormatError, Shape, Variable};

/// Some forms resolve an operand twice; this keeps their nesting from taking for ever.
const MAX_STEPS: usize = 100_000;

pub(super) struct Context<'a> {
    pub(super) source: &'a str,
    pub(super) steps: Cell<usize>,
}

/// The fields so far of one block, and of those around it.
#[derive(Clone, Copy)]
pub(super) struct Names<'a> {
    pub(super) context: &'a Context<'a>,
    pub(super) fields: &'a [Field],
    pub(super) depth: usize,
    pub(super) outer: Option<&'a Names<'a>>,
    pub(super) row_name: Option<&'a str>,
    /// Whether a fold entered this block, rather than the declaration.
    pub(super) is_folded: bool,
    /// The array whose name stands for its current element.
    pub(super) element: Option<Variable>,
}

pub(super) enum Found<'a> {
    Field(Variable, &'a Field),
    RowNumber(usize),
    /// Somewhere in the rows of this repeat, in these variants.
    Within(Variable, Vec<(usize, &'a Block)>),
}

impl<'a> Names<'a> {
    pub(super) fn root(context: &'a Context<'a>) -> Self {
        Self {
            context,
            fields: &[],
            depth: 0,
            outer: None,
            row_name: None,
            is_folded: false,
            element: None,
        }
    }

    pub(super) fn with(&self, fields: &'a [Field]) -> Self {
        Self { fields, ..*self }
    }

    pub(super) fn enter(&'a self, fields: &'a [Field]) -> Self {
        Self {
            fields,
            depth: self.depth + 1,
            outer: Some(self),
            ..Self::root(self.context)
        }
    }

    /// This block and then each one around it.
    fn levels(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |names| names.outer)
    }

    pub(super) fn at(&self, depth: usize) -> &Self {
        self.levels()
            .find(|names| names.depth == depth)
            .unwrap_or(self)
    }

    pub(super) fn shape(&self, variable: Variable) -> Option<&'a Shape> {
        Some(&self.at(variable.depth).fields.get(variable.slot)?.shape)
    }

    pub(super) fn text(&self, span: &Span) -> &'a str {
        &self.context.source[span.clone()]
    }

    pub(super) fn step(&self, span: &Span) -> Parsed<()> {
        let steps = &self.context.steps;
        steps.set(steps.get() + 1);
        if steps.get() > MAX_STEPS {
            return Err(FormatError::new(span, "this is too intricate")
                .help("simplify it, or leave it to a validator program"));
        }
        Ok(())
    }

    /// A field that ends its line. Without a name it is known by its text, which no name matches.
    pub(super) fn field(&self, name: Option<&Name>, shape: Shape, span: &Span) -> Field {
        Field {
            name: name.map_or(self.text(span), |name| &name.text).to_owned(),
            shape,
            ends_line: true,
            span: span.clone(),
        }
    }

    pub(super) fn is_visible(&self, name: &str) -> bool {
        matches!(
            self.find(name),
            Some(Found::Field(..) | Found::RowNumber(_))
        )
    }

    pub(super) fn declare(&self, name: &Name) -> Parsed<()> {
        if self.is_visible(&name.text) {
            let message = format!("`{}` is declared twice", name.text);
            return Err(FormatError::new(&name.span, message).help("give this one another name"));
        }
        Ok(())
    }

    pub(super) fn find(&self, name: &str) -> Option<Found<'a>> {
        let latest_first = |names: &Self| {
            let depth = names.depth;
            let slots = names.fields.iter().enumerate().rev();
            slots.map(move |(slot, field)| (Variable { depth, slot }, field))
        };
        let visible = self.levels().find_map(|names| {
            let field = latest_first(names).find(|(_, field)| field.name == name);
            let row = (names.row_name == Some(name)).then_some(Found::RowNumber(names.depth));
            field
                .map(|(variable, field)| Found::Field(variable, field))
                .or(row)
        });
        visible.or_else(|| {
            self.levels()
                .flat_map(latest_first)
                .find_map(|(variable, field)| {
                    let variants = variants_naming(field, name);
                    (!variants.is_empty()).then_some(Found::Within(variable, variants))
                })
        })
    }

    /// A field that is visible here, or the reason that there is none.
    pub(super) fn variable(&self, name: &str, span: &Span) -> Parsed<(Variable, &'a Field)> {
        match self.find(name) {
            Some(Found::Field(variable, field)) => Ok((variable, field)),
            Some(Found::RowNumber(_)) => Err(FormatError::new(
                span,
                format!("`{name}` is a row's number, not a field"),
            )
            .help("name a field here")),
            Some(Found::Within(..)) => Err(FormatError::new(
                span,
                format!("`{name}` has a value in each row of a repeat"),
            )
            .help(format!(
                "combine them, as in `sum({name})` or `max({name})`"
            ))),
            None => {
                let known = self
                    .levels()
                    .flat_map(|names| names.fields)
                    .map(|field| &*field.name);
                let help = format!("declare it first, as in `{name}:1..100`");
                Err(FormatError::new(span, format!("unknown name `{name}`"))
                    .suggest(name, known, help))
            }
        }
    }
}

fn variants_naming<'a>(field: &'a Field, name: &str) -> Vec<(usize, &'a Block)> {
    let Shape::Repeat(repeat) = &field.shape else {
        return Vec::new();
    };
    let names_it = |inner: &Field| inner.name == name || !variants_naming(inner, name).is_empty();
    let blocks = repeat
        .variants
        .iter()
        .map(|variant| &variant.block)
        .enumerate();
    blocks
        .filter(|(_, block)| block.fields.iter().any(names_it))
        .collect()
}
