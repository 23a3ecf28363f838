//! Finds the plainest outline that fits every sample.
//!
//! Drafts grow one line or repeat at a time, the cheapest first. The body of a repeat is drafted
//! from its first row in each sample, and is put to the test on the other rows when it closes.

mod draft;
mod lines;
mod repeats;
mod tags;

use std::collections::{BTreeMap, HashSet};

use crate::outline::Item;
use crate::sample::Lines;
use draft::Draft;

/// Lines that a search may read, besides a number of readings of all the samples.
const BASE_EFFORT: usize = 150_000;
const READINGS: usize = 40;

/// Whether lines and repeats may simply run on, with no number to count them.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Ends {
    Counted,
    Open,
}

/// The outline, and how many ids it has.
pub(crate) fn find_outline(samples: &[&Lines]) -> Option<(Vec<Item>, usize)> {
    // Open ends fit nearly anything, so they are tried only when nothing else does.
    search(samples, Ends::Counted).or_else(|| search(samples, Ends::Open))
}

fn search(samples: &[&Lines], ends: Ends) -> Option<(Vec<Item>, usize)> {
    let lines: usize = samples.iter().map(|sample| sample.len()).sum();
    let budget = BASE_EFFORT + READINGS * lines;
    let mut effort = 0;
    let mut queue = BTreeMap::from([((0, 0), Draft::new(samples))]);
    let mut made = 0_usize;
    let mut reached = HashSet::new();
    while let Some((_, draft)) = queue.pop_first()
        && effort < budget
    {
        if draft.is_complete() {
            return Some((draft.items, draft.next_id));
        }
        if draft.milestone().is_some_and(|place| !reached.insert(place)) {
            continue;
        }
        let mut successors = lines::extend(&draft, ends);
        successors.extend(repeats::open(&draft, ends, &mut effort));
        successors.extend(draft.close(&mut effort));
        for successor in successors {
            made += 1;
            effort += successor.cursors.len();
            queue.insert((successor.cost, made), successor);
        }
    }
    None
}
