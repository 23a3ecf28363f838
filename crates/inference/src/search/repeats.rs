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

/// How a repeat that begins here could end, each with the least that it would cost.
pub(super) fn choices(draft: &Draft, ends: Ends) -> Vec<(Until, u32)> {
    if !draft.may_open() {
        return Vec::new();
    }
    let counts = draft.counts(std::iter::empty()).into_iter();
    let mut choices: Vec<Until> = counts
        .chain(fixed_rows(draft))
        .map(Until::Counted)
        .collect();
    if draft.is_outermost() {
        choices.extend(sentinel(draft));
        choices.extend((ends == Ends::Open).then_some(Until::EndOfInput));
    }
    let priced = choices.into_iter().map(|until| {
        let oddness = match until {
            Until::Counted(count) => count.oddness(),
            _ => 0,
        };
        let cost = cost(&until) + oddness;
        (until, cost)
    });
    priced.collect()
}

/// The draft with the repeat begun, and with the whole repeat if its rows are tagged.
pub(super) fn begin<'a>(draft: &Draft<'a>, until: Until, effort: &mut usize) -> Vec<Draft<'a>> {
    *effort += 1;
    let Some(mut opened) = draft.opening(until.clone(), cost(&until)) else {
        return Vec::new();
    };
    let tagged = tags::with_tagged_rows(&opened, &until, effort);
    if let Until::Counted(Count::Sum(..) | Count::Linear { times: 2.., .. }) = until {
        opened.cost += MERGED_RUNS_COST;
    }
    tagged.into_iter().chain([opened]).collect()
}

fn cost(until: &Until) -> u32 {
    match until {
        Until::Counted(_) => REPEAT_COST,
        Until::Sentinel(_) => SENTINEL_COST,
        Until::EndOfInput => END_OF_INPUT_COST,
    }
}

/// The number of alike lines ahead, if it is the same in every sample.
fn fixed_rows(draft: &Draft) -> Option<Count> {
    let alike = |cursor: &Cursor| {
        let width = cursor.line().len();
        cursor
            .rest()
            .iter()
            .take_while(|line| line.len() == width)
            .count()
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
    draft
        .cursors
        .iter()
        .all(shared)
        .then_some(Until::Sentinel(first))
}
