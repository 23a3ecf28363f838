//! Rows whose first token says what follows, as queries have.

use std::collections::BTreeMap;

use super::Draft;
use crate::outline::{Field, Item, Until, Variant, Width};
use crate::sample::Token;

/// Just below the cheapest plain row that fits the same lines.
const TAGGED_COST: u32 = 13;
const MAX_TAGS: usize = 12;
const MAX_WIDTH: usize = 8;
/// A larger number is a value, not a tag.
const MAX_NUMBER_TAG: i64 = 12;

/// The repeat that `opened` has just begun, completed with tagged rows if its rows look so.
pub(super) fn with_tagged_rows<'a>(
    opened: &Draft<'a>,
    until: &Until,
    effort: &mut usize,
) -> Option<Draft<'a>> {
    let mut widths: BTreeMap<&str, usize> = BTreeMap::new();
    let (mut rows, mut greatest_value) = (0, 0);
    for cursor in &opened.cursors {
        let count = match until {
            Until::Counted(count) => count.evaluate(&cursor.scope)?,
            Until::Sentinel(_) => cursor.rest().len() - 1,
            Until::EndOfInput => cursor.rest().len(),
        };
        for line in &cursor.rest()[..count] {
            let (tag, values) = line.split_first()?;
            let is_tag = tag
                .number
                .is_none_or(|number| (0..=MAX_NUMBER_TAG).contains(&number));
            let width = *widths.entry(tag.text).or_insert(values.len());
            if !is_tag || width != values.len() || width > MAX_WIDTH || widths.len() > MAX_TAGS {
                return None;
            }
            let numbers = values.iter().filter_map(|token| token.number);
            greatest_value = numbers.fold(greatest_value, i64::max);
            rows += 1;
            *effort += 1;
        }
    }
    if !look_like_tags(&widths, rows, greatest_value) {
        return None;
    }
    let mut ids = opened.next_id..;
    let mut variants = Vec::new();
    for (tag, width) in widths {
        let id = ids.next()?;
        let fields = ids.by_ref().take(width);
        variants.push(Variant {
            id,
            tag: tag.to_owned(),
            fields: fields
                .map(|id| Field {
                    id,
                    width: Width::One,
                })
                .collect(),
        });
    }
    let taken = ids.start - opened.next_id;
    opened
        .with(Item::Tagged(variants), taken, TAGGED_COST)?
        .close(effort)
}

fn look_like_tags(widths: &BTreeMap<&str, usize>, rows: usize, greatest_value: i64) -> bool {
    let tags = widths.len();
    let numbers = || widths.keys().map(|tag| Token::new(tag).number);
    let narrowest = widths.values().copied().min().unwrap_or(0);
    let are_alike = numbers().all(|tag| tag.is_some()) || numbers().all(|tag| tag.is_none());
    if !are_alike || tags < 2 || rows < 2 * tags {
        return false;
    }
    if widths.values().any(|&width| width != narrowest) {
        // In `3 a b c` the first number counts the others; only `1 x` and `2 l r` are likelier tags.
        let counts = numbers()
            .zip(widths.values())
            .all(|(tag, &width)| tag == Some(width as i64));
        return !counts || numbers().eq([Some(1), Some(2)]);
    }
    // With equal widths, a tag shows only by being one of very few among widely spread values.
    let few = tags <= 3 && numbers().all(|tag| tag.is_none_or(|number| number <= 3));
    few && narrowest >= 2 && rows >= 4 * tags && greatest_value > 4
}
