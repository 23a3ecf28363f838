//! A text as editable tokens. Each deletion comes in several forms, one for each guess at which
//! earlier number counts what was deleted.

use std::ops::Range;

use crate::sample::{Token, split};

/// So many of the first numbers, and of the nearest, are tried as counts.
const MAX_COUNTERS: usize = 3;

/// A line, and a token in it.
pub(super) type Spot = (usize, usize);

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Page(pub(super) Vec<Vec<String>>);

impl Page {
    pub(super) fn read(text: &str) -> Self {
        let owned = |line: &Vec<Token>| line.iter().map(|token| token.text.to_owned()).collect();
        Self(split(text).iter().map(owned).collect())
    }

    pub(super) fn write(&self) -> String {
        let lines: Vec<String> = self.0.iter().map(|line| line.join(" ")).collect();
        format!("{}\n", lines.join("\n").trim())
    }

    pub(super) fn spots(&self) -> Vec<Spot> {
        let lines = self.0.iter().enumerate();
        lines
            .flat_map(|(line, tokens)| (0..tokens.len()).map(move |token| (line, token)))
            .collect()
    }

    pub(super) fn tokens(&self, line: usize) -> &[String] {
        &self.0[line]
    }

    pub(super) fn number(&self, (line, token): Spot) -> Option<i64> {
        Token::new(&self.0[line][token]).number
    }

    /// How many characters of a token may be deleted. A number is lowered instead.
    pub(super) fn characters(&self, spot: Spot) -> usize {
        match self.number(spot) {
            Some(_) => 0,
            None => self.0[spot.0][spot.1].chars().count(),
        }
    }

    pub(super) fn with(&self, (line, token): Spot, number: i64) -> Self {
        let mut page = self.clone();
        page.0[line][token] = number.to_string();
        page
    }

    pub(super) fn without_lines(&self, run: Range<usize>) -> Vec<Self> {
        let mut page = self.clone();
        page.0.drain(run.clone());
        page.recounted((run.start, 0), run.len())
    }

    pub(super) fn without_tokens(&self, line: usize, run: Range<usize>) -> Vec<Self> {
        let (mut one, mut all) = (self.clone(), self.clone());
        one.0[line].drain(run.clone());
        // One number may count several lines, as it does the columns of a matrix.
        for later in all.0[line..]
            .iter_mut()
            .filter(|later| later.len() == self.0[line].len())
        {
            later.drain(run.clone());
        }
        Self::recount_each([one, all], (line, run.start), run.len())
    }

    pub(super) fn without_characters(&self, spot: Spot, run: Range<usize>) -> Vec<Self> {
        let (line, token) = spot;
        let cut = |text: &mut String| {
            let kept = text
                .chars()
                .enumerate()
                .filter(|(position, _)| !run.contains(position));
            *text = kept.map(|(_, character)| character).collect();
        };
        let (mut one, mut all) = (self.clone(), self.clone());
        cut(&mut one.0[line][token]);
        let alike = all.0[line..]
            .iter_mut()
            .filter_map(|later| later.get_mut(token));
        alike
            .filter(|text| text.chars().count() == self.characters(spot))
            .for_each(cut);
        Self::recount_each([one, all], spot, run.len())
    }

    fn recount_each(pages: [Self; 2], deleted_at: Spot, deleted: usize) -> Vec<Self> {
        let mut pages = Vec::from(pages);
        pages.dedup();
        pages
            .into_iter()
            .flat_map(|page| page.recounted(deleted_at, deleted))
            .collect()
    }

    /// This page, and this page with one earlier number lowered by `deleted` or by 1.
    fn recounted(self, deleted_at: Spot, deleted: usize) -> Vec<Self> {
        let mut earlier = self.spots();
        earlier.retain(|&spot| {
            spot < deleted_at && self.number(spot).is_some_and(|number| number > 0)
        });
        let first = earlier.iter().take(MAX_COUNTERS);
        let mut counters: Vec<Spot> = first.copied().collect();
        // The nearest counts stand on a line of another width, or at the start of this one.
        let width = |line: usize| self.0.get(line).map(Vec::len);
        let nearest = earlier
            .iter()
            .skip(MAX_COUNTERS)
            .rev()
            .filter(|&&(line, token)| {
                if line == deleted_at.0 {
                    token == 0
                } else {
                    width(line) != width(line + 1) && token < MAX_COUNTERS
                }
            });
        counters.extend(nearest.take(MAX_COUNTERS));
        let mut amounts = vec![deleted as i64, 1];
        amounts.dedup();
        let mut pages = Vec::new();
        for amount in amounts {
            for &spot in &counters {
                let lowered = self.number(spot).map(|number| number - amount);
                pages.extend(
                    lowered
                        .filter(|&number| number >= 0)
                        .map(|number| self.with(spot, number)),
                );
            }
        }
        pages.push(self);
        pages
    }
}
