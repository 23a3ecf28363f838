//! Resolves repeats.

use super::modifiers::Modifiers;
use super::names::Names;
use super::{Deferred, fill, unsatisfiable};
use crate::syntax::{Declaration, Form, Loop, Node, Parsed, Span, Statement, Term};
use crate::{Block, Count, Expr, FormatError, Repeat, Shape, Variant};

/// The most rows before a sentinel or the end of the input, where no range is given.
const DEFAULT_MOST_ROWS: i128 = 1000;

impl Repeat {
    pub(super) fn new(count: Count) -> Self {
        Self {
            count,
            variants: Vec::new(),
            sentinel: None,
            distinct: Vec::new(),
            order: None,
            inline: false,
            graph: None,
        }
    }
}

/// The repeat that `[(x:1..9 y:1..9); n]` or `[string(1..9); n]` is short for.
pub(super) fn as_loop(declaration: &Declaration) -> Option<Loop> {
    let Node::List(element, counts) = &declaration.kind.node else {
        return None;
    };
    let line = match &element.node {
        _ if counts.len() != 1 => return None,
        Node::Row(fields) => fields.clone(),
        Node::Call(function, ..) if super::arrays::ARRAY_TYPES.contains(&&*function.text) => {
            vec![Declaration {
                names: Vec::new(),
                kind: (**element).clone(),
                modifiers: Vec::new(),
                span: element.span.clone(),
            }]
        }
        _ => return None,
    };
    Some(Loop {
        count: counts.first().cloned(),
        modifiers: declaration.modifiers.clone(),
        forms: vec![Form {
            body: vec![Statement::Line(line)],
            times: None,
        }],
        span: declaration.span.clone(),
        ..Loop::default()
    })
}

/// Moves `distinct` and `sorted` from single values to their repeat, where they have a meaning.
/// The first of the declarations has slot `slot`; gives the slot after the last.
pub(super) fn take_arrangements(
    repeat: &mut Repeat,
    line: &mut [Declaration],
    mut slot: usize,
) -> usize {
    for declaration in line {
        if super::graphs::is_graph(declaration) {
            return slot + 1;
        }
        let slots = slot..slot + declaration.names.len().max(1);
        slot = slots.end;
        let mut rest = Modifiers::new(&declaration.modifiers);
        let (distinct, order) = rest.arrangement();
        let is_single = matches!(declaration.kind.node, Node::Range(..) | Node::Set(_));
        let can_sort = order.is_none() || (repeat.order.is_none() && slots.len() == 1);
        if is_single && can_sort {
            declaration.modifiers = rest.into_rest();
            repeat.order = order.map(|order| (slots.start, order)).or(repeat.order);
            repeat.distinct.extend(distinct.then(|| slots.collect()));
        }
    }
    slot
}

impl Names<'_> {
    pub(super) fn repeat(&self, head: &Loop) -> Parsed<(Repeat, Vec<Deferred>)> {
        let mut repeat = Repeat::new(match &head.count {
            Some(count) => self.count(count)?,
            None => Count::Between(Expr::Constant(1), Expr::Constant(DEFAULT_MOST_ROWS)),
        });
        repeat.sentinel = head
            .until
            .as_ref()
            .map(|until| self.sentinel(until))
            .transpose()?
            .flatten();
        if matches!(repeat.count, Count::Between(..)) && head.until.is_none() {
            return Err(
                FormatError::new(&head.span, "nothing says where these rows end").help(
                    "give their exact count, or write `repeat 1..9 until eof:` or `until \"0\":`",
                ),
            );
        }
        head.row_name
            .as_ref()
            .map(|name| self.declare(name))
            .transpose()?;
        let row_name = head.row_name.as_ref().map(|name| &*name.text);
        let row = Names {
            row_name,
            ..self.enter(&[])
        };
        let mut deferred = Vec::new();
        for form in &head.forms {
            let (mut body, mut slot) = (form.body.clone(), 0);
            for statement in body.iter_mut().filter(|_| head.forms.len() == 1) {
                match statement {
                    Statement::Line(line) => slot = take_arrangements(&mut repeat, line, slot),
                    Statement::Repeat(_) => slot += 1,
                    Statement::Require(_) => {}
                }
            }
            let mut block = Block::default();
            deferred.extend(fill(&mut block, &body, &row)?);
            if block.fields.is_empty() {
                return Err(FormatError::new(&head.span, "this repeat has no fields")
                    .help("declare what each row holds"));
            }
            let times = form
                .times
                .as_ref()
                .map(|times| self.exact_count(times))
                .transpose()?;
            repeat.variants.push(Variant { block, times });
        }
        arrange(&mut repeat, head)?;
        self.check_rows(&repeat, &head.span)?;
        Ok((repeat, deferred))
    }

    /// The words of the closing line; `None` for the end of the input.
    fn sentinel(&self, until: &Term) -> Parsed<Option<Vec<String>>> {
        Ok(Some(match &until.node {
            Node::Name(name) if name.eq_ignore_ascii_case("eof") => return Ok(None),
            Node::Quoted(line) if !line.trim().is_empty() => {
                line.split_whitespace().map(String::from).collect()
            }
            _ => vec![self.word(until)?],
        }))
    }

    pub(super) fn check_rows(&self, repeat: &Repeat, span: &Span) -> Parsed<()> {
        let rows = self.count_interval(&repeat.count);
        let first_fields = || {
            repeat
                .variants
                .iter()
                .map(|variant| &variant.block.fields[0])
        };
        let mut tags = Vec::new();
        for (field, variant) in first_fields().zip(&repeat.variants) {
            if repeat.variants.len() > 1 {
                let tag = variant.tag().filter(|tag| !tags.contains(tag));
                tags.push(tag.ok_or_else(|| {
                    FormatError::new(
                        &field.span,
                        "each form of row must begin with a tag of its own",
                    )
                    .help("begin it with a number or word, as in `| 2 l:1..n r:l..n`")
                })?);
            }
            if let (Count::Between(..), None, Shape::Array(array)) =
                (&repeat.count, &repeat.sentinel, &field.shape)
                && self.enter(&[]).count_interval(&array.length).low == 0
            {
                return Err(FormatError::new(
                    &field.span,
                    "an empty row could not be told from the end of the input",
                )
                .help("let the row hold at least one value"));
            }
        }
        for key in &repeat.distinct {
            let choices =
                key.iter()
                    .map(|&slot| match &repeat.variants[0].block.fields[slot].shape {
                        Shape::Scalar(scalar) => scalar.choices(),
                        _ => i128::MAX,
                    });
            let available = choices.fold(1, i128::saturating_mul);
            if rows.low > available {
                return Err(unsatisfiable(
                    span,
                    format!("only {available} distinct rows exist"),
                ));
            }
        }
        let (least, most) = repeat
            .variants
            .iter()
            .fold((0, 0), |(least, most), variant| {
                let times = variant
                    .times
                    .clone()
                    .map(|times| self.count_interval(&Count::Exact(times)));
                (
                    least + times.map_or(0, |times| times.low),
                    most + times.map_or(rows.high, |times| times.high),
                )
            });
        if least > rows.high || most < rows.low {
            return Err(unsatisfiable(
                span,
                "the `times` of the forms do not add up to the count",
            ));
        }
        Ok(())
    }
}

/// Applies the words in the head of a repeat.
fn arrange(repeat: &mut Repeat, head: &Loop) -> Parsed<()> {
    let mut modifiers = Modifiers::new(&head.modifiers);
    if let [Variant { block, .. }] = &repeat.variants[..] {
        if modifiers.flag("distinct") {
            repeat.distinct.push((0..block.fields.len()).collect());
        }
        if matches!(block.fields[0].shape, Shape::Scalar(_)) && repeat.order.is_none() {
            let (strict, order) = modifiers.arrangement();
            repeat.order = order.map(|order| (0, order));
            repeat.distinct.extend(strict.then(|| vec![0]));
        }
    }
    repeat.inline =
        matches!(repeat.count, Count::Exact(_)) && head.until.is_none() && modifiers.flag("inline");
    if !repeat.inline {
        modifiers.flag("lines");
    }
    modifiers.finish("these rows")?;
    for variant in repeat.variants.iter_mut().filter(|_| repeat.inline) {
        for field in &mut variant.block.fields {
            if field.shape.has_lines() || super::lines::takes_rest_of_line(&field.shape) {
                return Err(super::lines::not_alone(&field.span));
            }
            field.ends_line = false;
        }
    }
    Ok(())
}
