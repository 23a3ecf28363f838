//! Finds the plainest outline that fits every sample.
//!
//! Drafts grow one line or repeat at a time, the cheapest first. The body of a repeat is drafted
//! from its first row in each sample, and is put to the test on the other rows when it closes.

mod draft;
mod lines;
mod repeats;
mod tags;

use std::collections::{BTreeMap, HashSet};
use std::rc::Rc;

use crate::outline::{Item, Until};
use crate::sample::Lines;
use draft::Draft;

/// Lines that a search may read, besides a number of readings of all the samples.
const BASE_EFFORT: usize = 150_000;
const READINGS: usize = 60;
/// What it takes to list the counts for one draft, in lines.
const EXTENSION_EFFORT: usize = 40;

/// Whether lines and repeats may simply run on, with no number to count them.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Ends {
    Counted,
    Open,
}

enum Step<'a> {
    Extend(Draft<'a>),
    /// Most repeats are too odd ever to have their turn, so none is begun before it.
    Begin(Rc<Draft<'a>>, Until),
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
    let mut queue = BTreeMap::from([((0, 0), Step::Extend(Draft::new(samples)))]);
    let mut made = 0_usize;
    let mut reached = HashSet::new();
    while let Some((_, step)) = queue.pop_first()
        && effort < budget
    {
        let next = match step {
            Step::Begin(draft, until) => repeats::begin(&draft, until, &mut effort),
            Step::Extend(draft) if draft.is_complete() => {
                return Some((draft.items, draft.next_id));
            }
            Step::Extend(draft) => {
                if draft
                    .milestone()
                    .is_some_and(|place| !reached.insert(place))
                {
                    continue;
                }
                let draft = Rc::new(draft);
                for (until, cost) in repeats::choices(&draft, ends) {
                    made += 1;
                    queue.insert((draft.cost + cost, made), Step::Begin(draft.clone(), until));
                }
                effort += EXTENSION_EFFORT;
                let mut next = lines::extend(&draft, ends);
                next.extend(draft.close(&mut effort));
                next
            }
        };
        for draft in next {
            made += 1;
            effort += draft.cursors.len();
            queue.insert((draft.cost, made), Step::Extend(draft));
        }
    }
    None
}
