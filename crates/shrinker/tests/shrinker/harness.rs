//! A probe that holds the shrinker to its promises, and ways to make inputs.

use std::collections::HashSet;
use std::convert::Infallible;
use std::sync::Arc;

use counterex_input::{Format, Input};
use counterex_shrinker::{Candidate, Probe, shrink};

/// What one shrinking came to.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Shrunk {
    pub(crate) text: Arc<str>,
    pub(crate) runs: usize,
    /// The size after each run that failed.
    pub(crate) sizes: Vec<u64>,
}

struct Strict<'a, F> {
    format: &'a Format,
    fails: F,
    best: (u64, u128, Arc<str>),
    tried: HashSet<Arc<str>>,
    sizes: Vec<u64>,
}

impl<F: Fn(&Candidate) -> bool> Probe for Strict<'_, F> {
    type Error = Infallible;

    fn first_failing(&mut self, candidates: &[Candidate]) -> Result<Option<usize>, Infallible> {
        for (position, candidate) in candidates.iter().enumerate() {
            let Candidate {
                size,
                distance,
                text,
                input,
                ..
            } = candidate;
            if *size < 1000 {
                assert_eq!(self.format.read(text).as_ref(), Ok(input), "{text}");
                assert_eq!(
                    (*size, *distance),
                    (self.format.size(input), self.format.distance(input))
                );
            }
            let rank = (*size, *distance, Arc::clone(text));
            assert!(rank < self.best, "{text} is not smaller");
            assert!(
                self.tried.insert(Arc::clone(text)),
                "{text} is offered twice"
            );
            if (self.fails)(candidate) {
                self.best = rank;
                self.sizes.push(*size);
                return Ok(Some(position));
            }
        }
        Ok(None)
    }

    fn check_time(&mut self) -> Result<(), Infallible> {
        Ok(())
    }
}

pub(crate) fn shrink_with(source: &str, text: &str, fails: impl Fn(&Candidate) -> bool) -> Shrunk {
    let format = Format::parse(source).unwrap();
    let input: Input = format
        .read(text)
        .unwrap_or_else(|error| panic!("{source}: {error}"));
    let best = (
        format.size(&input),
        format.distance(&input),
        format.print(&input).into(),
    );
    let mut probe = Strict {
        format: &format,
        fails,
        best,
        tried: HashSet::new(),
        sizes: Vec::new(),
    };
    let Ok(result) = shrink(&format, input, &mut probe);
    assert_eq!(format.print(&result), *probe.best.2);
    Shrunk {
        text: probe.best.2,
        runs: probe.tried.len(),
        sizes: probe.sizes,
    }
}

/// The lines of a text, each as its words.
pub(crate) type Lines<T> = [Vec<T>];

pub(crate) fn words<T: std::str::FromStr>(text: &str) -> Vec<Vec<T>> {
    let line = |line: &str| {
        line.split_whitespace()
            .filter_map(|word| word.parse().ok())
            .collect()
    };
    text.lines().map(line).collect()
}

/// Asserts the exact minimum, with `/` between its lines, and that it took at most `cap` runs.
#[track_caller]
pub(crate) fn assert_minimum<T: std::str::FromStr>(
    source: &str,
    start: &str,
    fails: impl Fn(&Lines<T>) -> bool,
    (minimum, cap): (&str, usize),
) {
    let start = start.replace('/', "\n");
    assert!(fails(&words(&start)), "the first input must fail");
    let shrunk = shrink_with(source, &start, |candidate| fails(&words(&candidate.text)));
    assert_eq!(shrunk.text.trim_end().replace('\n', "/"), minimum);
    assert!(shrunk.runs <= cap, "it took {} runs", shrunk.runs);
}

/// A fixed number below `limit` that looks random.
pub(crate) fn noise(index: usize, limit: usize) -> usize {
    let mixed = (index as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    ((mixed ^ (mixed >> 29)).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> 24) as usize % limit
}

pub(crate) fn join<T: ToString>(separator: &str, items: impl Iterator<Item = T>) -> String {
    items
        .map(|item| item.to_string())
        .collect::<Vec<_>>()
        .join(separator)
}

/// A count, and then that many values on one line.
pub(crate) fn list<T: ToString>(length: usize, value: impl Fn(usize) -> T) -> String {
    format!("{length}\n{}", join(" ", (0..length).map(value)))
}

/// The dimensions, and then a line of 0s and 1s for each row.
pub(crate) fn grid(rows: usize, columns: usize, is_one: impl Fn(usize, usize) -> bool) -> String {
    let row = |row| {
        String::from_iter((0..columns).map(|column| if is_one(row, column) { '1' } else { '0' }))
    };
    format!("{rows} {columns}\n{}", join("\n", (0..rows).map(row)))
}
