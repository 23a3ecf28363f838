//! The forms that the next line may have.

use super::{Draft, Ends};
use crate::count::Count;
use crate::outline::{Field, Item, Width};
use crate::walk::Cursor;

const LINE_COST: u32 = 10;
const FIELD_COST: u32 = 2;
/// Two plain repeats in a row are likelier than one whose rows have two lines.
const LONGER_ROW_COST: u32 = 10;
const OPEN_END_COST: u32 = 30;
/// More single values than this on a line are a list.
const MAX_SINGLES: usize = 8;
/// The most single values that may stand before a list on its line.
const MAX_LEADING: usize = 3;

/// Every draft that is this one with one more line.
pub(super) fn extend<'a>(draft: &Draft<'a>, ends: Ends) -> Vec<Draft<'a>> {
    let widths = || draft.cursors.iter().map(|cursor| cursor.line().len());
    let (narrowest, widest) = (widths().min().unwrap_or(0), widths().max().unwrap_or(0));
    if widest == 0 {
        let is_real = draft.cursors.iter().any(|cursor| !cursor.rest().is_empty());
        return Vec::from_iter(with_line(draft, 0, None).filter(|_| is_real));
    }
    let mut drafts = Vec::new();
    if narrowest == widest {
        drafts.extend(match widest {
            ..=MAX_SINGLES => with_line(draft, widest, None),
            _ => with_line(draft, 0, Some(Width::Counted(Count::Fixed(widest)))),
        });
    }
    for leading in 0..=MAX_LEADING.min(narrowest).min(widest - 1) {
        for count in list_lengths(draft, leading) {
            drafts.extend(with_line(draft, leading, Some(Width::Counted(count))));
        }
    }
    if ends == Ends::Open && (!draft.runs_to_the_end() || draft.cursors.iter().any(has_words)) {
        drafts.extend(with_line(draft, 0, Some(Width::RestOfLine)));
    }
    drafts
}

fn has_words(cursor: &Cursor) -> bool {
    cursor.line().iter().any(|token| token.places().is_none())
}

/// The counts that give the number of tokens after the first `leading`.
fn list_lengths(draft: &Draft, leading: usize) -> Vec<Count> {
    let mut counts = draft.counts(draft.next_id..draft.next_id + leading);
    for cursor in &draft.cursors {
        let mut scope = cursor.scope.clone();
        for (offset, token) in cursor.line()[..leading].iter().enumerate() {
            scope.set(draft.next_id + offset, token.number);
        }
        counts.retain(|count| count.evaluate(&scope) == Some(cursor.line().len() - leading));
        if counts.is_empty() {
            break;
        }
    }
    counts
}

fn with_line<'a>(draft: &Draft<'a>, singles: usize, list: Option<Width>) -> Option<Draft<'a>> {
    let widths = std::iter::repeat_n(Width::One, singles).chain(list);
    let fields: Vec<Field> = (draft.next_id..)
        .zip(widths)
        .map(|(id, width)| Field { id, width })
        .collect();
    let ids = fields.len();
    let mut cost = LINE_COST + FIELD_COST * ids as u32;
    if !draft.is_outermost() && !draft.items.is_empty() {
        cost += LONGER_ROW_COST;
    }
    let mut next = draft.with(Item::Line(fields), ids, cost)?;
    match list {
        Some(Width::Counted(count)) => next.charge(count),
        Some(_) => next.cost += OPEN_END_COST,
        None => {}
    }
    Some(next)
}
