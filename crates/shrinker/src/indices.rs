//! Sets and samples of positions.

use std::ops::Range;

/// A set of positions, kept as runs, so that it may be huge.
#[derive(Debug, Clone, Default)]
pub(crate) struct Indices {
    /// In order and apart, each with the number of positions in the runs before it.
    runs: Vec<(Range<usize>, usize)>,
}

impl Indices {
    pub(crate) fn new(runs: impl IntoIterator<Item = Range<usize>>) -> Self {
        let mut sorted: Vec<_> = runs.into_iter().filter(|run| !run.is_empty()).collect();
        sorted.sort_unstable_by_key(|run| run.start);
        let mut set = Self::default();
        for run in sorted {
            let before = set.len();
            match set.runs.last_mut() {
                Some((last, _)) if run.start <= last.end => last.end = last.end.max(run.end),
                _ => set.runs.push((run, before)),
            }
        }
        set
    }

    pub(crate) fn run(run: Range<usize>) -> Self {
        Self::new([run])
    }

    pub(crate) fn of(positions: impl IntoIterator<Item = usize>) -> Self {
        Self::new(positions.into_iter().map(|position| position..position + 1))
    }

    pub(crate) fn len(&self) -> usize {
        self.runs
            .last()
            .map_or(0, |(run, before)| before + run.len())
    }

    /// The last run that starts at or before `position`.
    fn run_at(&self, position: usize) -> Option<&(Range<usize>, usize)> {
        self.runs[..self.runs.partition_point(|(run, _)| run.start <= position)].last()
    }

    pub(crate) fn contains(&self, position: usize) -> bool {
        self.run_at(position)
            .is_some_and(|(run, _)| position < run.end)
    }

    /// Where `position` comes to lie once these are gone; for one of these, where the next does.
    pub(crate) fn renumber(&self, position: usize) -> usize {
        position
            - self.run_at(position).map_or(0, |(run, before)| {
                before + run.end.min(position) - run.start
            })
    }

    pub(crate) fn positions(&self) -> impl Iterator<Item = usize> {
        self.runs.iter().flat_map(|(run, _)| run.clone())
    }

    /// The positions below `length` that are not among these.
    pub(crate) fn complement(&self, length: usize) -> impl Iterator<Item = Range<usize>> {
        let starts = std::iter::once(0).chain(self.runs.iter().map(|(run, _)| run.end));
        let ends = self.runs.iter().map(|(run, _)| run.start).chain([length]);
        starts
            .zip(ends)
            .map(move |(start, end)| start.min(length)..end.min(length))
    }

    /// Equally many positions, all below `length`: any beyond it give way to the last free ones.
    pub(crate) fn squeezed(&self, length: usize) -> Self {
        let mut beyond = self.len() - (length - self.renumber(length));
        let mut free: Vec<_> = self.complement(length).collect();
        for run in free.iter_mut().rev() {
            let taken = beyond.min(run.len());
            run.end -= taken;
            beyond -= taken;
        }
        Self::new(Self::new(free).complement(length))
    }

    pub(crate) fn remove_from<T>(&self, items: &mut Vec<T>) {
        let mut positions = 0..;
        items.retain(|_| {
            positions
                .next()
                .is_some_and(|position| !self.contains(position))
        });
    }
}

/// All of `0..count`, or `limit` of them spread evenly from the first to the last.
pub(crate) fn spread(count: usize, limit: usize) -> impl Iterator<Item = usize> + Clone {
    let taken = count.min(limit);
    (0..taken)
        .map(move |step| (step as u128 * (count as u128 - 1) / (taken as u128 - 1).max(1)) as usize)
}

/// Pairs from `0..firsts` and `0..seconds`: all of them, or `limit` that are spread evenly.
pub(crate) fn pairs(
    firsts: usize,
    seconds: usize,
    limit: usize,
) -> impl Iterator<Item = (usize, usize)> + Clone {
    spread(firsts.saturating_mul(seconds), limit)
        .map(move |index| (index / seconds, index % seconds))
}

/// Pairs of positions below `count`, the lesser first: at most `limit`, and near ones first.
pub(crate) fn nearby_pairs(count: usize, limit: usize) -> Vec<(usize, usize)> {
    let apart = |gap: usize| spread(count - gap, limit).map(move |first| (first, first + gap));
    (1..count).flat_map(apart).take(limit).collect()
}
