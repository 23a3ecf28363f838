//! `find`: dividing a search among the kinds of case.

use super::conclusion::Findings;
use super::recheck;
use crate::inquiry::Inquiry;
use crate::search::{Extent, Lane, Search, Sweep};
use crate::{GraderError, Judge, Options, Stage, Strategy};

/// Full-size cases begin once every other lane has had this many runs.
const FULL_SIZE_HEAD_START: u64 = 150;
const SWEPT_FOR_ALL_SYMPTOMS: u64 = 5_000;

impl Judge {
    pub(super) fn find(
        &self,
        inquiry: &mut Inquiry<'_>,
        options: &Options,
        findings: &mut Findings,
    ) -> Result<(), GraderError> {
        findings.recheck = recheck::summary(&self.recheck(inquiry, options)?);
        if !inquiry.leads.is_empty() && !options.all {
            return Ok(());
        }
        let lanes = self
            .lanes(options)
            .into_iter()
            .map(|lane| lane.shard(options.shard));
        let mut search = Search::new(lanes.collect());
        if let Some(cases) = options.cases {
            search = search.at_most(cases);
        }
        match options.search_time() {
            Some(budget) => {
                inquiry.bench.begin(Stage::Searching { budget });
                search = search.within(&inquiry.bench, budget);
            }
            None => inquiry.bench.begin(Stage::Testing {
                cases: options.cases.unwrap_or(0),
            }),
        }
        let searched = search.proceed(inquiry, options.all);
        // A shard's sweep skipped the other shards' inputs, so it proves nothing, interrupted or not.
        if options.shard.is_some() && !inquiry.leads.is_empty() {
            inquiry.sweep = Sweep::new(inquiry.bench.space);
        }
        searched?;
        let left = search.listed_cases_left();
        if left > 0 && inquiry.leads.is_empty() && options.shard.is_none() {
            inquiry.note(format!(
                "The search ended before {left} of the stored and adversarial cases. \
                 Give it more --time or --cases, or use `grade`, which runs them all."
            ));
        }

        if options.all && options.uses(Strategy::Exhaustive) && !inquiry.leads.is_empty() {
            look_for_rare_symptoms(inquiry, options)?;
        }
        Ok(())
    }

    /// The weights matter only for a solution too slow to get through every lane's share.
    fn lanes<'a>(&'a self, options: &'a Options) -> Vec<Lane<'a>> {
        let mut lanes = Vec::new();
        if options.strategy == Strategy::Mixed {
            lanes.push(self.stored_lane(options.size_bound()));
            if self.interactor_needs_answers {
                return lanes;
            }
        }
        if options.uses(Strategy::Exhaustive) {
            lanes.push(
                Lane::sweep(Extent {
                    max_size: options.size_bound(),
                    ..Extent::WHOLE
                })
                .weight(2),
            );
        }
        if options.uses(Strategy::Random) {
            lanes.push(self.random_lane(options, u64::MAX).weight(2));
        }
        if options.uses(Strategy::Adversarial) {
            let (small, full) = self.recipes(options);
            lanes.push(self.adversarial_lane(small, options.seed, 0).weight(2));
            lanes.push(
                self.adversarial_lane(full, options.seed, FULL_SIZE_HEAD_START)
                    .measured()
                    .weight(5),
            );
        }
        lanes
    }
}

/// A solution that often hangs gets through few cases in its search time, and a rare symptom would
/// show or not by luck. So the sweep goes on to a fixed count.
fn look_for_rare_symptoms(inquiry: &mut Inquiry<'_>, options: &Options) -> Result<(), GraderError> {
    let cases = SWEPT_FOR_ALL_SYMPTOMS.saturating_sub(inquiry.sweep.done());
    inquiry.bench.begin(Stage::Testing { cases });
    let extent = Extent {
        max_size: options.size_bound(),
        max_inputs: SWEPT_FOR_ALL_SYMPTOMS,
        before: None,
    };
    Search::new(vec![Lane::sweep(extent)])
        .within(&inquiry.bench, options.shrink_time / 2)
        .proceed(inquiry, true)
}
