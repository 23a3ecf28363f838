//! No declaration and no input causes a panic, a hang or a huge allocation.

use counterex_input::Format;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};

use crate::declarations::FORMS;
use crate::{lines, manual, parse};

#[rustfmt::skip]
const PIECES: &[&str] = &[
    "", "", " ", "\n", "\n  ", "0", "1", "2", "-1", "0.5", "1e18", "9223372036854775807",
    "-9223372036854775808", "1e38", "n", "a", "g", "x", "..", ":", ";", ",", "(", ")", "[", "]", "{",
    "}", "|", "*", "/", "^", "-", "<", "==", "'", "' '", "''", "é", "sum(", "len(", "max(", " distinct",
    " lines", " packed", " inline", " times ", "repeat n:", "require ", " until ", " blank",
];

/// Replacements of a few characters, each by one of the pieces.
type Edits = Vec<(Index, usize, &'static str)>;

fn edits(most: usize) -> impl Strategy<Value = Edits> {
    prop::collection::vec((any::<Index>(), 0..3_usize, select(PIECES)), 0..=most)
}

fn edited(text: &str, edits: &Edits) -> String {
    let mut letters: Vec<char> = text.chars().collect();
    for (place, length, piece) in edits {
        let start = place.index(letters.len() + 1);
        letters.splice(start..letters.len().min(start + length), piece.chars());
    }
    letters.into_iter().collect()
}

fn examples() -> impl Strategy<Value = (&'static str, String)> {
    let forms = FORMS.iter().map(|&(source, text, _)| (source, lines(text)));
    let documented = manual::examples()
        .into_iter()
        .map(|(source, text)| (source, text.to_owned()));
    select(forms.chain(documented).collect::<Vec<_>>())
}

/// Whatever is refused has a place in the text; whatever is read is valid and round-trips.
fn exercise(source: &str, text: &str) {
    let format = match Format::parse(source) {
        Ok(format) => format,
        Err(error) => return assert!(source.get(error.span).is_some() && error.help.is_some()),
    };
    match format.read(text) {
        Err(error) => assert!(error.line <= text.lines().count() + 1 && error.column >= 1),
        Ok(input) => {
            assert_eq!(format.check(&input), Ok(()));
            assert!(
                format
                    .bounds_reached(&input)
                    .iter()
                    .all(|bound| format.bounds().contains(bound))
            );
            assert_eq!(format.read(&format.print(&input)), Ok(input));
        }
    }
}

proptest! {
    #![proptest_config(Config {
        cases: 10_000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn damaged_declarations((source, text) in examples(), edits in edits(3)) {
        exercise(&edited(source, &edits), &text);
    }

    #[test]
    fn damaged_inputs((source, text) in examples(), edits in edits(3)) {
        exercise(source, &edited(&text, &edits));
    }

    #[test]
    fn arbitrary_text((source, _) in examples(), text in "(?s).{0,12}") {
        exercise(&text, "1");
        exercise(source, &text);
    }
}

#[test]
fn deep_or_explosive_nesting_is_refused() {
    for (open, close, depth) in [
        ("(", ")", 9000),
        ("[", ";1]", 9000),
        ("-", "", 9000),
        ("n+", "", 9000),
        ("n^", "", 9000),
        ("[(x:", ");1]", 5000),
        ("abs(", ")", 40),
        ("(0<", "<9)", 20),
    ] {
        let source = format!(
            "n:1..9; require 0 < {}n{}",
            open.repeat(depth),
            close.repeat(depth)
        );
        assert!(Format::parse(&source).is_err(), "{open}");
    }
    assert!(Format::parse(&format!("{}n:1..9", "repeat 1: ".repeat(5000))).is_err());
    assert!(Format::parse(&"n:1..9;".repeat(10_000)).is_err());
}

#[test]
fn huge_counts_cost_no_more_than_the_text() {
    for body in [
        "[1..9; n]",
        "grid(n, n, 'ab')",
        "tree(n)",
        "permutation(n)",
        "string(n)",
        "repeat n: blank",
        "[1..9; n, 0]",
    ] {
        let format = parse(&format!("n:1..1e18; {body}"));
        assert!(format.read("1000000000000000000\n1 2\n").is_err(), "{body}");
    }
}
