//! Our own layout.

use std::time::Duration;

use counterex_problem::{Verdict, scaffold};

use crate::support::{Folder, assert_mentions, file_names, test_names};

const MANIFEST: &str = r#"version = "1"
title = "두 수"
aliases = [1000, "sum"]
impossible = -1
format = """
n:0..3
a: [1..9; n]
"""

[limits]
time = 1.5
memory = "64 MB"

[expected]
"slow.py" = ["TLE", "mle"]
"#;

fn problem_folder() -> Folder {
    Folder::with(&[
        ("problem.toml", MANIFEST),
        ("tests/10.in", "\u{feff}\r\n2 \r\n1\u{a0}2"),
        ("tests/10.out", "\u{feff}3\r\n"),
        ("tests/9.in", "0\n\n"),
        ("tests/sample.in", "1\n1\n"),
        ("tests/sample.ans", "1\n"),
        ("tests/big/1.in", "1\n9\n"),
        ("solutions/accepted/a.py", ""),
        ("solutions/accepted/b.cpp", ""),
        ("solutions/accepted/b", "left by a compiler"),
        ("solutions/accepted/.b.cpp.swp", ""),
        ("solutions/wrong/slow.py", ""),
        ("solutions/wrong/unlisted.py", ""),
    ])
}

#[test]
fn every_part_is_read() {
    let folder = problem_folder();
    let problem = folder.open();
    assert_eq!(problem.aliases, ["1000", "sum"]);
    assert_eq!(problem.impossible.as_deref(), Some("-1"));
    assert_eq!(problem.limits.cpu, Duration::from_millis(1500));
    assert_eq!(problem.limits.memory_bytes, 64 << 20);
    assert_eq!(test_names(&problem), ["sample", "9", "10", "big/1"]);
    assert_eq!(file_names(&problem.references), ["b.cpp", "a.py"]);
    let solutions = problem.solutions.iter();
    let expected: Vec<_> = solutions.map(|each| each.expectation.to_string()).collect();
    assert_eq!(expected, ["AC", "AC", "TLE or MLE", "anything but AC"]);
    assert!(
        !problem.solutions[3]
            .expectation
            .allows(Verdict::CompileError)
    );
}

#[test]
fn stored_tests_arrive_clean_but_keep_the_line_of_an_empty_list() {
    let folder = problem_folder();
    let tests = folder.open().tests;
    assert_eq!(tests[2].input().unwrap(), b"2\n1 2\n");
    assert_eq!(tests[2].answer().unwrap().unwrap(), b"3\n");
    assert_eq!(tests[1].input().unwrap(), b"0\n\n");
    assert_eq!(tests[1].answer().unwrap(), None);
}

#[test]
fn the_manifest_may_be_saved_in_any_usual_way() {
    let folder = problem_folder();
    let digest = folder.open().digest().unwrap();
    let utf16 = format!("\u{feff}{MANIFEST}");
    let saved = [
        utf16.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        utf16.replace('\n', "\r\n").into_bytes(),
        MANIFEST.replace(' ', "\u{a0}").into_bytes(),
    ];
    for bytes in saved {
        folder.write("problem.toml", bytes);
        let problem = folder.open();
        assert_eq!(problem.title, "두 수");
        assert_eq!(problem.digest().unwrap(), digest);
    }
}

#[test]
fn the_digest_follows_the_content_and_not_the_place() {
    let (first, second) = (problem_folder(), problem_folder());
    assert_eq!(first.open().digest(), second.open().digest());
    second.write("tests/sample.ans", "2\n");
    assert_ne!(first.open().digest(), second.open().digest());
}

#[test]
fn an_error_shows_its_line_and_a_remedy() {
    let folder = Folder::with(&[("problem.toml", "version = 1\n\n[limits]\n  tmie = \"2s\"\n")]);
    let expected = "problem.toml:4:3: unknown key `tmie`\n 4 |   tmie = \"2s\"\n   |   ^^^^\n\
                    help: did you mean `time`?";
    assert_eq!(folder.error(), expected);
}

#[test]
fn each_mistake_is_placed_and_explained() {
    let table = [
        ("version = 2\nnovelty = 1", ":1:11:", "upgrade counterex"),
        ("version = \"one\"", ":1:11:", "version = 1"),
        ("```toml\nversion = 1\n```", ":1:", "``` lines"),
        ("time = 2", ":1:1:", "under [limits]"),
        ("[limits]\nformat = 'n:1..2'", ":2:1:", "above the first"),
        ("title = “A”", ":1:9:", "straight quotes"),
        ("title = 'A'\ntitle = 'B'", ":2:1:", "remove one"),
        ("[limits]\ntime = 2s", ":2:8:", "key = \"value\""),
        ("[limits]\ntime = '0s'", ":2:8:", "like 2s"),
        ("[limits]\nmemory = [1]", ":2:10:", "expected a number"),
        ("solver = 'grid-pth'", ":1:10:", "`grid-path`"),
        ("reference = 'gone.py'", ":1:13:", "no file `gone.py`"),
        ("checker = 'lines'", ":1:11:", "[checker] table"),
        ("[checker]\nkind = 'flaot'", ":2:8:", "`float`"),
        ("[checker]\nkind = 'icpc'", ":2:8:", "program ="),
        ("[checker]\nprogram = 'c.py'", ":2:11:", "set `kind`"),
        ("[checker]\ntolerance = 1e-6", ":2:13:", "only the float"),
        (
            "[checker]\nkind = 'float'\ntolerance = nan",
            ":3:13:",
            "1e-6",
        ),
        ("[expected]\n'greed.py' = 'WA'", ":2:1:", "`greedy.py`"),
        ("[expected]\n'greedy.py' = 'AC'", ":2:15:", "\"WA\""),
        ("[expected]\ngreedy.py = 'WA'", ":2:1:", "double quotes"),
        (
            "format = \"\"\"\nn:1..9\na: [1..9; k]\n\"\"\"",
            ":3:11:",
            "`k`",
        ),
        ("format = \"n:1..9\\na: [1..9; k]\"", ":1:29:", "`k`"),
    ];
    let folder = Folder::with(&[("solutions/wrong/greedy.py", "")]);
    for (manifest, place, explanation) in table {
        folder.write("problem.toml", manifest);
        assert_mentions(folder.error(), &[place, explanation]);
    }
}

#[test]
fn a_huge_manifest_and_a_loop_of_links_are_refused() {
    let folder = Folder::with(&[("problem.toml", ""), ("tests/a.in", "")]);
    std::os::unix::fs::symlink(folder.join("tests"), folder.join("tests/again")).unwrap();
    assert_mentions(folder.error(), &["tests/again is a link"]);
    folder.write("problem.toml", "#".repeat(5 << 20));
    assert_mentions(folder.error(), &["problem.toml is larger than"]);
}

#[test]
fn a_new_problem_opens_and_never_overwrites() {
    let folder = Folder::with(&[]);
    scaffold(folder.path()).unwrap();
    let problem = folder.open();
    assert_eq!((problem.solutions.len(), problem.tests.len()), (2, 1));

    let folder = Folder::with(&[("tests/sample-1.ans", "mine")]);
    assert!(scaffold(folder.path()).unwrap_err().is_usage());
    assert!(!folder.join("problem.toml").exists());
    assert_eq!(
        std::fs::read(folder.join("tests/sample-1.ans")).unwrap(),
        b"mine"
    );
}
