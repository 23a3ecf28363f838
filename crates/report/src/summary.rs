//! One solution in a few words, as a headline or a table row.

use std::collections::BTreeMap;

use counterex_grader::{Entry, Mode, Report, Verdict};
use counterex_text::count;

use crate::units::plural;

/// How a solution stands. An interrupted run that found nothing has not earned an AC.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Standing {
    Passed,
    Failed(Verdict),
    Stopped,
    Ungraded,
}

impl Standing {
    pub(crate) fn of(entry: &Entry) -> Self {
        graded(entry).map_or(Self::Ungraded, Self::of_report)
    }

    pub(crate) fn of_report(report: &Report) -> Self {
        match Self::of_verdict(report.verdict) {
            Self::Passed if report.interrupted => Self::Stopped,
            standing => standing,
        }
    }

    pub(crate) fn of_verdict(verdict: Verdict) -> Self {
        match verdict {
            Verdict::Accepted => Self::Passed,
            _ => Self::Failed(verdict),
        }
    }

    pub(crate) fn label(self) -> String {
        match self {
            Self::Passed => Verdict::Accepted.to_string(),
            Self::Failed(verdict) => verdict.to_string(),
            Self::Stopped => "stopped".to_owned(),
            Self::Ungraded => "ungraded".to_owned(),
        }
    }
}

pub(crate) fn graded(entry: &Entry) -> Option<&Report> {
    match entry {
        Entry::Graded(report) => Some(report),
        Entry::Ungraded(_) => None,
    }
}

pub(crate) fn problem(entry: &Entry) -> &str {
    match entry {
        Entry::Graded(report) => &report.problem,
        Entry::Ungraded(ungraded) => &ungraded.problem,
    }
}

/// The verdict in words. It never calls a solution correct.
pub(crate) fn headline(report: &Report) -> &'static str {
    match (Standing::of_report(report), report.mode) {
        (Standing::Passed, Mode::Grade) => "no test failed",
        (Standing::Passed, Mode::Find) => "no counterexample found",
        (Standing::Passed, Mode::Shrink) => "it does not fail on this input",
        (Standing::Stopped, _) => "interrupted before any failure was found",
        _ => report.verdict.meaning(),
    }
}

/// What went wrong, as exactly as is known; raw text that may run to several lines.
pub(crate) fn reason(entry: &Entry) -> String {
    match entry {
        Entry::Ungraded(ungraded) => ungraded.error.clone(),
        Entry::Graded(report) => match report.counterexamples.first() {
            Some(counterexample) => counterexample.symptom.to_string(),
            None => first_compiler_error(report)
                .unwrap_or(headline(report))
                .to_owned(),
        },
    }
}

fn first_compiler_error(report: &Report) -> Option<&str> {
    let line = (report.compiler_output.as_ref()?.lines())
        .find(|line| line.contains("error") || line.contains("Error"))?;
    // The file's name is in the same row already.
    let start = line.find(": error").map_or(0, |colon| colon + 2);
    Some(&line[start..])
}

/// The most CPU time and the most memory of any run that the report records.
pub(crate) fn peak_use(report: &Report) -> Option<(u64, u64)> {
    let tests = report.tests.iter().flatten();
    let counterexamples = report.counterexamples.iter();
    (tests.map(|test| (test.cpu_ms, test.memory_kb)))
        .chain(counterexamples.map(|found| (found.cpu_ms, found.memory_kb)))
        .reduce(|most, next| (most.0.max(next.0), most.1.max(next.1)))
}

/// `20 submissions: 14 AC, 5 WA, 1 CE`.
pub(crate) fn tally(entries: &[Entry]) -> String {
    let mut counts = BTreeMap::new();
    for entry in entries {
        *counts.entry(Standing::of(entry)).or_insert(0) += 1;
    }
    let parts: Vec<String> = (counts.into_iter())
        .map(|(standing, number)| format!("{} {}", count(number), standing.label()))
        .collect();
    let total = plural(entries.len() as u64, "submission");
    if parts.is_empty() {
        total
    } else {
        format!("{total}: {}", parts.join(", "))
    }
}
