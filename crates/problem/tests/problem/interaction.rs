//! Interactive problems: the verdict, whichever side ends first.

use std::time::Duration;

use counterex_problem::{OutputJudge, Verdict};
use counterex_runner::{Ending, Job, Source};

use crate::support::{Folder, assert_mentions, python_runner};

/// Says a number and wants it back. It crashes if it gets nothing.
const INTERACTOR: &str = "import sys
number = open(sys.argv[1]).read().strip()
print(number, flush=True)
sys.exit(42 if input() == number else 43)";

#[test]
fn the_side_that_goes_wrong_first_decides() {
    let Some(runner) = python_runner() else {
        return;
    };
    let folder = Folder::with(&[
        ("problem.yaml", "validation: custom interactive"),
        ("output_validators/echo.py", INTERACTOR),
    ]);
    let problem = folder.open();
    let judge = OutputJudge::prepare(&problem, &runner).unwrap();
    let run = |text: &str| {
        let solution = runner
            .build(&Source::text("solution.py", text))
            .unwrap()
            .unwrap();
        let job = Job::new(b"7\n", problem.limits.with_cpu(Duration::from_secs(1)));
        let (outcome, ruling) = judge.interact(None, &solution, &job, b"")?;
        Ok::<_, counterex_problem::CheckerError>(
            ruling.map(|each| each.verdict).ok_or(outcome.ending),
        )
    };
    let table = [
        ("print(input())", Ok(Verdict::Accepted)),
        ("input(); print(0)", Ok(Verdict::WrongAnswer)),
        (
            "input(); print(0, flush=True); input()",
            Ok(Verdict::WrongAnswer),
        ),
        (
            "print(input(), flush=True); exit(5)",
            Err(Ending::Exited(5)),
        ),
        ("input(); exit(5)", Err(Ending::Exited(5))),
        ("input(); input()", Err(Ending::TimeLimit)),
    ];
    for (solution, expected) in table {
        assert_eq!(run(solution).unwrap(), expected, "{solution}");
    }
    assert_mentions(run("input()").unwrap_err(), &["echo.py", "EOFError"]);
}
