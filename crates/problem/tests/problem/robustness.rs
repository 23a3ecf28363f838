//! No settings file, however damaged, causes a panic.

use counterex_problem::{parse_memory, parse_time};
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngSeed};

use crate::support::{Folder, open};

const SETTINGS_FILES: [(&str, &str); 5] = [
    (
        "problem.toml",
        "version = 1\ntitle = \"미로\"\nformat = \"\"\"\nn:1..9\\u0020m:1..n\na: [1..9; n]\n\"\"\"\n\
         [limits]\ntime = \"2s\"\nmemory = 64\n[checker]\nkind = 'float'\ntolerance = 1e-6\n",
    ),
    (
        "metadata.yaml",
        "title: \"미로\"\ntimeLimitMs: 100\ncodes:\n  a.c: c99\n",
    ),
    (
        "problem.yaml",
        "type: [scoring]\nname: {en: 미로}\nlimits:\n  time_limit: 1.5\nconstants: {n: {value: 1}}\n",
    ),
    (
        "data/secret/testdata.yaml",
        "range: 0 100\ngrader_flags: min\ninput_validator_flags: {v: [a]}\n",
    ),
    (
        "submissions/submissions.yaml",
        "'{accepted,x}/*': {score: [1, 2], secret: {permitted: [AC]}}\n",
    ),
];

const PIECES: [&str; 16] = [
    "", "\n", "\"", "'", "\\", "[", "{", "}", ": ", "=", "-", "1e999", ".nan", "미", "\0", "\x1b",
];

proptest! {
    #![proptest_config(Config {
        cases: 1000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn a_damaged_file_opens_or_gives_a_printable_error(
        (path, text) in prop::sample::select(&SETTINGS_FILES[..]),
        edits in prop::collection::vec((any::<Index>(), 0..6_usize, prop::sample::select(&PIECES[..])), 1..4),
    ) {
        let mut bytes = text.as_bytes().to_vec();
        for (place, length, piece) in edits {
            let start = place.index(bytes.len());
            bytes.splice(start..bytes.len().min(start + length), piece.bytes());
        }
        let folder = Folder::with(&[("data/secret/1.in", ""), ("submissions/accepted/a.py", "")]);
        if path.contains('/') {
            folder.write("problem.yaml", "type: scoring");
        }
        folder.write(path, bytes);
        if let Err(error) = open(folder.path()) {
            let message = error.to_string();
            prop_assert!(message.contains(path) && !message.contains(['\0', '\x1b']), "{message}");
        }
    }

    #[test]
    fn any_text_is_a_usable_limit_or_an_error(text in "[-+0-9.e]{0,24} ?(|s|ms|h|years|MB|GB|미)") {
        prop_assert!(parse_time(&text).ok().is_none_or(|time| !time.is_zero()));
        prop_assert!(parse_memory(&text).ok().is_none_or(|bytes| bytes > 0));
    }
}
