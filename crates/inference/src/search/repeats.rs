//! The repeats that may begin at the next line.

use super::{Draft, Ends, tags};
use crate::count::Count;
use crate::outline::Until;
use crate::sample::Token;
use crate::walk::Cursor;

const REPEAT_COST: u32 = 6;
/// Rows counted by `m+k` or `2n` are more often two runs of rows.
const MERGED_RUNS_COST: u32 = 24;
const SENTINEL_COST: u32 = 24;
const END_OF_INPUT_COST: u32 = 40;
/// Fewer alike lines than this, in a number that never varies, each have a meaning of their own.
const MIN_FIXED_ROWS: usize = 4;

/// Every draft that is this one with a repeat begun, or with a whole repeat of tagged rows.
pub(super) fn open<'a>(draft: &Draft<'a>, ends: Ends, effort: &mut usize) -> Vec<Draft<'a>> {
    let counts = draft.counts(std::iter::empty()).into_iter().chain(fixed_rows(draft));
    let mut choices: Vec<_> = counts
        .map(|count| (Until::Counted(count), REPEAT_COST))
        .collect();
    if draft.is_outermost() {
        choices.extend(sentinel(draft).map(|until| (until, SENTINEL_COST)));
        if ends == Ends::Open {
            choices.push((Until::EndOfInput, END_OF_INPUT_COST));
        }
    }
    let mut drafts = Vec::new();
    for (until, cost) in choices {
        let Some(mut opened) = draft.opening(until.clone(), cost) else {
            continue;
        };
        drafts.extend(tags::with_tagged_rows(&opened, &until, effort));
        if let Until::Counted(Count::Sum(..) | Count::Linear { times: 2.., .. }) = until {
            opened.cost += MERGED_RUNS_COST;
        }
        drafts.push(opened);
    }
    drafts
}

/// The number of alike lines ahead, if it is the same in every sample.
fn fixed_rows(draft: &Draft) -> Option<Count> {
    let alike = |cursor: &Cursor| {
        let width = cursor.line().len();
        cursor.rest().iter().take_while(|line| line.len() == width).count()
    };
    let mut runs = draft.cursors.iter().map(alike);
    let rows = runs.next().filter(|&rows| rows >= MIN_FIXED_ROWS)?;
    runs.all(|run| run == rows).then_some(Count::Fixed(rows))
}

/// The line that ends every sample, if it looks like a mark.
fn sentinel(draft: &Draft) -> Option<Until> {
    let words = |cursor: &Cursor| {
        let last = cursor.rest().last()?;
        let is_mark = |token: &Token| matches!(token.number, None | Some(..=0));
        let words = last.iter().map(|token| token.text.to_owned());
        last.iter().all(is_mark).then(|| words.collect::<Vec<_>>())
    };
    let first = words(draft.cursors.first()?)?;
    let shared = |cursor| words(cursor).as_ref() == Some(&first);
    draft.cursors.iter().all(shared).then_some(Until::Sentinel(first))
}
