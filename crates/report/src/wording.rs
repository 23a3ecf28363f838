//! The claims that a report makes, worded once for every format. Each is safe to print.

use counterex_grader::{Counterexample, Coverage, Minimality, Mode, Report};
use counterex_text::{count, printable_line};

use crate::units::series;

/// `It prints nothing.`
pub(crate) fn sentence(clause: &str) -> String {
    let clause = printable_line(clause);
    let mut characters = clause.chars();
    let first = characters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(characters).chain(['.']).collect()
}

/// `6 cells, shrunk from 42 cells (random-17)`.
pub(crate) fn origin(found: &Counterexample) -> String {
    let (size, case) = (&found.size_text, &found.found_by);
    printable_line(&if found.size < found.found_size {
        format!("{size}, shrunk from {} ({case})", found.found_size_text)
    } else {
        format!("{size} ({case})")
    })
}

/// What a counterexample's minimality claims.
pub(crate) fn minimality(report: &Report, found: &Counterexample) -> &'static str {
    let for_one_symptom = report.mode == Mode::Shrink || report.counterexamples.len() > 1;
    match found.minimality {
        Minimality::Proven if for_one_symptom => "proven minimal: no smaller input fails this way",
        Minimality::Proven => "proven minimal: no smaller input fails",
        Minimality::Local => "no shrinking step keeps the failure, but a smaller input may exist",
        Minimality::Unfinished => "the best so far: a smaller input may exist",
    }
}

/// `every input of up to 14 cells, 3,100 random and 22 adversarial cases`.
pub(crate) fn coverage(coverage: &Coverage) -> Option<String> {
    if coverage.whole_space {
        let inputs = count(coverage.exhaustive);
        return Some(format!("every valid input of this problem ({inputs})"));
    }
    let complete = coverage.complete_size_text.as_ref();
    let kinds = [
        (coverage.exhaustive, "enumerated"),
        (coverage.stored, "stored"),
        (coverage.random, "random"),
        (coverage.adversarial, "adversarial"),
    ];
    let counted = kinds.iter().skip(usize::from(complete.is_some()));
    let counted: Vec<_> = counted.filter(|(number, _)| *number > 0).collect();
    let mut parts = Vec::from_iter(complete.map(|size| format!("every input of up to {size}")));
    parts.extend((counted.iter()).map(|(number, kind)| format!("{} {kind}", count(*number))));
    let noun = match counted[..] {
        [] if parts.is_empty() => return None,
        [] => "",
        [(1, _)] => " case",
        _ => " cases",
    };
    let mut text = series(&parts) + noun;
    if let Some(largest) = &coverage.largest_size_text {
        text += &format!("; the largest had {largest}");
    }
    Some(printable_line(&text))
}

/// Where to get an input that is too long to show.
pub(crate) fn whole_input(found: &Counterexample) -> String {
    match &found.saved_to {
        Some(file) => format!("The whole input is in {}", printable_line(file)),
        None => "The whole input is in the --json report".to_owned(),
    }
}
