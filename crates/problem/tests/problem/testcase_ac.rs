//! Folders of testcase.ac.

use std::time::Duration;

use counterex_problem::{Catalog, Checker, Layout, Settings};

use crate::support::{Folder, assert_mentions, file_names, open, test_names};

const USES_TESTLIB: &str = "#include \"testlib.h\"\n";

#[test]
fn each_file_gets_its_role() {
    let folder = Folder::with(&[
        (
            "metadata.yaml",
            "title: \"합\"\ntimeLimitMs: 500\nmemoryLimitMb: 128\n",
        ),
        ("correct_a.py", ""),
        ("correct_b.cpp", ""),
        ("rejected.py", ""),
        ("generator_small.py", ""),
        ("singlegen_large.py", ""),
        ("singlegen_large.py.out", ""),
        ("validator.cpp", ""),
        ("additional_1.in", "\n a \n"),
        ("sample_1.in", "1"),
        ("sample_1.out", "2"),
        ("testcase_1.txt", ""),
        ("testcase_2.in.txt", ""),
        ("testcase_2.out.txt", ""),
        ("mine.cpp", ""),
    ]);
    let problem = folder.open();
    assert_eq!(
        (problem.layout, &*problem.title),
        (Layout::TestcaseAc, "합")
    );
    assert_eq!(problem.limits.cpu, Duration::from_millis(500));
    assert_eq!(problem.limits.memory_bytes, 128 << 20);
    assert_eq!(
        file_names(&problem.references),
        ["correct_b.cpp", "correct_a.py"]
    );
    assert_eq!(file_names(&problem.generators), ["generator_small.py"]);
    assert_eq!(
        file_names(&problem.single_generators),
        ["singlegen_large.py"]
    );
    assert_eq!(problem.validators.len(), 1);
    assert!(!problem.solutions[2].expectation.is_accepted());
    let names = [
        "sample_1",
        "additional_1",
        "testcase_1.txt",
        "testcase_2.in.txt",
    ];
    assert_eq!(test_names(&problem), names);
    let answered: Vec<_> = problem.tests.iter().map(|test| test.has_answer()).collect();
    assert_eq!(answered, [true, false, false, true]);
    assert_eq!(problem.tests[1].input().unwrap(), b"\n a \n");
    assert_mentions(
        problem.left_out.concat(),
        &["mine.cpp", "singlegen_large.py.out"],
    );
}

#[test]
fn missing_or_zero_limits_are_the_defaults() {
    for file in [("metadata.yaml", "timeLimitMs: 0"), ("correct.py", "")] {
        let limits = Folder::with(&[file]).open().limits;
        assert_eq!((limits.cpu.as_secs(), limits.memory_bytes), (2, 256 << 20));
    }
}

#[test]
fn a_memory_limit_too_small_to_start_in_is_raised() {
    let problem = Folder::with(&[("metadata.yaml", "memoryLimitMb: 2")]).open();
    assert_eq!(problem.limits.memory_bytes, 8 << 20);
    assert_mentions(problem.notes.concat(), &["2 MB"]);
}

#[test]
fn an_output_only_problem_has_one_empty_test() {
    let problem = Folder::with(&[("metadata.yaml", "outputOnly: true")]).open();
    assert_eq!(test_names(&problem), ["no-input"]);
    assert_eq!(problem.tests[0].input().unwrap(), b"");
}

#[test]
fn a_special_judge_is_never_replaced_by_a_comparison() {
    let problem = Folder::with(&[("metadata.yaml", "isSpecialJudge: true")]).open();
    assert!(
        matches!(problem.checker, Checker::Unavailable(reason) if reason.contains("--checker"))
    );
}

#[test]
fn a_checker_behind_a_broken_link_is_missed_by_name() {
    let folder = Folder::with(&[("metadata.yaml", "")]);
    std::os::unix::fs::symlink("../gone/checker.cpp", folder.join("checker.cpp")).unwrap();
    assert!(
        matches!(folder.open().checker, Checker::Unavailable(reason) if reason.contains("link"))
    );
}

#[test]
fn what_is_not_understood_is_refused_by_name() {
    let folder = Folder::with(&[("metadata.yaml", "title: 합\nisInteractive: true")]);
    assert_mentions(
        folder.error(),
        &["metadata.yaml:2:1: unsupported key `isInteractive`"],
    );
    folder.write("metadata.yaml", "codes:\n  correct.py: cobol");
    folder.write("correct.py", "");
    assert_mentions(folder.error(), &["does not support the language `cobol`"]);
}

#[test]
fn testlib_comes_from_the_checkout_or_a_setting_or_is_missed_by_name() {
    let folder = Folder::with(&[
        ("checkout/third_party/testlib/testlib.h", "theirs"),
        ("checkout/testcase/boj/1/validator.cpp", USES_TESTLIB),
        ("copy/validator.cpp", USES_TESTLIB),
        ("copy/checker.cpp", USES_TESTLIB),
        ("elsewhere/testlib.h", "mine"),
    ]);
    let inside = open(&folder.join("checkout/testcase/boj/1")).unwrap();
    assert_eq!(&*inside.testlib_header.unwrap(), b"theirs");

    let copy = folder.join("copy");
    let catalog = Catalog::new(Settings {
        checkout: None,
        testlib: Some(folder.join("elsewhere/testlib.h")),
    });
    let supplied = catalog.open(copy.to_str().unwrap()).unwrap();
    assert_eq!(&*supplied.testlib_header.unwrap(), b"mine");

    let bare = open(&copy).unwrap();
    if bare.testlib_header.is_some() {
        return eprintln!("skipped: this system has a testlib.h of its own");
    }
    assert!(bare.validators.is_empty() && matches!(bare.checker, Checker::Unavailable(_)));
    assert_mentions(bare.notes.concat(), &["validator.cpp", "config testlib"]);
}
