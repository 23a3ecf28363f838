//! Writing a problem in other layouts.

use std::path::Path;

use counterex_problem::{
    ExportCase, ExportLayout, Layout, OutputJudge, Problem, ProblemError, Verdict, export,
};
use counterex_runner::{Ending, Job, Runner};

use crate::support::{Folder, assert_mentions, open, python_runner, runner, test_names};

const DOUBLE: &str = "print(2 * int(input()))";

fn doubling_problem(settings: &str) -> Folder {
    Folder::with(&[
        (
            "problem.toml",
            &format!("title = 'Twice: 50%'\nformat = 'n:1..9'\n{settings}"),
        ),
        ("solutions/accepted/double.py", DOUBLE),
    ])
}

fn write(
    problem: &Problem,
    layout: ExportLayout,
    folder: &Path,
    runner: &Runner,
) -> Result<Vec<String>, ProblemError> {
    let cases = [("one", 2), ("a/두", 3), ("again", 3)].map(|(name, number)| ExportCase {
        name: name.to_owned(),
        input: format!("{number}\n").into(),
        answer: format!("{}\n", 2 * number).into(),
        is_sample: number == 2,
    });
    export(problem, cases, layout, folder, runner)
}

#[test]
fn a_package_opens_again_with_its_solutions_under_their_real_verdicts() {
    let Some(runner) = python_runner() else {
        return;
    };
    let source = doubling_problem("limits = { time = 20, memory = 64 }\nchecker.kind = 'float'");
    source.write("solutions/wrong/squares.py", "print(int(input()) ** 2)");
    source.write("solutions/wrong/crashes.py", "exit(1)");
    source.write("solutions/wrong/survives.py", DOUBLE);
    source.write("solutions/wrong/unfinished.js", "(");
    let target = source.join("twice");
    let notes = write(&source.open(), ExportLayout::Icpc, &target, &runner).unwrap();
    assert_mentions(
        notes.concat(),
        &["survives.py is left out", "limits are 62 s and 1024 MB"],
    );

    let package = open(&target).unwrap();
    assert_eq!(
        (package.layout, &*package.title),
        (Layout::Icpc, "Twice: 50%")
    );
    assert_eq!(
        package.checker.to_string(),
        source.open().checker.to_string()
    );
    assert_eq!(test_names(&package), ["sample/0001-one", "secret/0002-a"]);
    let solutions: Vec<_> = package.solutions.iter().map(|each| &*each.name).collect();
    let expected = [
        "submissions/accepted/double.py",
        "submissions/run_time_error/crashes.py",
        "submissions/wrong_answer/squares.py",
    ];
    assert_eq!(solutions, expected);
}

#[test]
fn checkers_and_validators_are_made_to_follow_the_icpc_conventions() {
    let Some(runner) = python_runner() else {
        return;
    };
    let checker = "import sys\nsys.exit(open(sys.argv[2]).read() != open(sys.argv[3]).read())";
    for kind in ["kind = 'lines'", "kind = 'testlib', program = 'checker.py'"] {
        let source = doubling_problem(&format!("validator = 'odd.py'\nchecker = {{ {kind} }}"));
        source.write("checker.py", checker);
        source.write("odd.py", "assert int(input()) % 2");
        let target = source.join("twice");
        write(&source.open(), ExportLayout::Icpc, &target, &runner).unwrap();

        let package = open(&target).unwrap();
        let judge = OutputJudge::prepare(&package, &runner).unwrap();
        let verdicts = [b"1 2\n", b"1\n2\n"]
            .map(|output| judge.check(None, b"", b"1 2\n", output).unwrap().verdict);
        assert_eq!(verdicts, [Verdict::Accepted, Verdict::WrongAnswer]);
        let validator = runner
            .build(&package.validators[1].source)
            .unwrap()
            .unwrap();
        let endings = [b"3\n", b"4\n"].map(|input| {
            validator
                .run(&Job::new(input, package.limits))
                .unwrap()
                .ending
        });
        assert_eq!(endings, [Ending::Exited(42), Ending::Exited(43)]);
    }
}

#[test]
fn a_plain_folder_opens_again_and_is_never_overwritten() {
    let runner = runner();
    let source = doubling_problem("");
    let target = source.join("out");
    write(&source.open(), ExportLayout::Oj, &target, &runner).unwrap();
    assert!(target.join("test/sample-0001-one.out").is_file());
    let error = write(&source.open(), ExportLayout::Oj, &target, &runner).unwrap_err();
    assert_mentions(error, &["already exists"]);
    assert_eq!(
        test_names(&open(&target).unwrap()),
        ["sample-0001-one", "test-0002-a"]
    );
}

#[test]
fn a_package_that_cannot_be_finished_leaves_nothing() {
    let source = doubling_problem("");
    source.write("problem.toml", "");
    let target = source.join("twice");
    let error = write(&source.open(), ExportLayout::Icpc, &target, &runner());
    assert_mentions(error.unwrap_err(), &["needs an input validator"]);
    assert!(!target.exists());
}
