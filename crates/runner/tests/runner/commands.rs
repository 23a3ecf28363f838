//! Executables, scripts and command lines.

use std::fs;

use counterex_runner::{Job, Source};

use crate::languages::folder_of;
use crate::support::{AMPLE, answer, assert_passes, built, has, is_confined, run, these_tests};

#[test]
fn a_script_needs_neither_an_extension_nor_the_permission_to_execute() {
    let folder = folder_of(&[
        ("add", "#!/bin/sh\nread a b; echo $((a + b))"),
        ("other", "#!/usr/bin/env python3\nprint(7)"),
    ]);
    assert_eq!(
        answer(&built(&Source::file(folder.path().join("add"))), "3 4\n"),
        "7"
    );
    if has("python") {
        let program = built(&Source::file(folder.path().join("other")));
        assert_eq!(
            (program.language(), answer(&program, "").as_str()),
            ("Python", "7")
        );
    }
}

#[test]
fn an_executable_gets_arguments_and_files() {
    let args = ["-c", "cat in/put > out/put"].map(str::to_owned);
    let job = Job {
        args: &args,
        files: &[("in/put", b"7"), ("out/", b"")],
        collect: &["out/put", "out/absent"],
        ..Job::new(b"", AMPLE)
    };
    let outcome = built(&Source::file("/bin/sh")).run_warm(&job).unwrap();
    assert_eq!(outcome.files, [("out/put".to_owned(), b"7".to_vec())]);
}

#[test]
#[ignore = "needs a current folder of its own, so another test starts it"]
fn in_a_users_folder() {
    let lines = [
        ("c", "sh sum.sh"),
        ("c", "./sum.sh"),
        ("c", "cat | sh ./sum.sh | cat"),
        ("c", "sh -c 'sh sum.sh'"),
        ("python", "python3 sum.py"),
        ("python", "python3 -m sum"),
    ];
    for (_, line) in lines.iter().filter(|(language, _)| has(language)) {
        assert_eq!(
            answer(&built(&Source::command(*line)), "3 4\n"),
            "7",
            "{line}"
        );
    }
    let digest = || Source::command("sh sum.sh").digest().unwrap();
    let before = digest();
    fs::write("sum.sh", "cat \"$(dirname \"$0\")/1.ans\"").unwrap();
    assert_ne!(digest(), before);
    if is_confined() {
        for line in ["sh sum.sh", "sh sum.sh ."] {
            let program = built(&Source::command(line));
            assert!(
                program.hints(&run(&program, ""))[0].contains("refused a file"),
                "{line}"
            );
        }
        assert_eq!(
            answer(&built(&Source::command("sh sum.sh 1.ans")), ""),
            "42"
        );
    }
}

#[test]
fn a_command_reads_the_files_that_it_names_and_no_others() {
    let folder = folder_of(&[
        ("sum.sh", "#!/bin/sh\nread a b; echo $((a + b))"),
        ("sum.py", "print(sum(map(int, input().split())))"),
        ("1.ans", "42"),
    ]);
    assert_passes(these_tests(None, "in_a_users_folder").current_dir(folder.path()));
}
