//! Grading a folder of submissions.

use std::fs;
use std::process::Stdio;

use serde_json::Value;

use crate::stopping::signal;
use crate::user::{User, has, repository, wait_until};

const GRADE: &str =
    "counterex grade class -p wall-break --max-size 30 --cases 20 --shrink-time 120s";

fn class(user: User) -> User {
    for name in ["김하나.rs", "b/main.rs", "=c.rs"] {
        user.copy(
            "wall-break/solutions/wrong/dfs-never-unmarks.rs",
            &format!("class/{name}"),
        );
    }
    user.copy("wall-break/solutions/accepted/bfs.rs", "class/d.rs");
    user.copy("wall-break/solutions/accepted/bfs.rs", "class/e.rs");
    user.write("class/f.rs", "fn main() {");
    user.write("class/notes.txt", "not a program");
    user
}

/// What must not depend on how the work was divided.
fn results(reports: Vec<Value>) -> Vec<String> {
    let result = |report: Value| {
        let found = &report["counterexamples"][0];
        let tests: Vec<_> = report["tests"]
            .as_array()
            .unwrap()
            .iter()
            .map(|test| (&test["name"], &test["verdict"]))
            .collect();
        format!(
            "{} {} {} {} {tests:?}",
            report["solution"], report["verdict"], found["input"], found["minimality"]
        )
    };
    reports.into_iter().map(result).collect()
}

#[test]
fn workers_and_shards_give_the_same_results() {
    let user = class(User::new());
    let alone = results(
        user.run(&format!("{GRADE} -j 1 --json"))
            .with_status(1)
            .json(),
    );
    let verdicts: Vec<&str> = alone
        .iter()
        .map(|result| result.split('"').nth(3).unwrap())
        .collect();
    assert_eq!(verdicts, ["WA", "WA", "AC", "AC", "CE", "WA"]);
    assert_eq!(
        results(
            user.run(&format!("{GRADE} -j 2 --json"))
                .with_status(1)
                .json()
        ),
        alone
    );
    if has(&["parallel"]) {
        user.run(&format!("PARALLEL_HOME=. parallel --will-cite '{GRADE} --shard {{}}/4 --json > shard-{{}}.jsonl' ::: 1 2 3 4"));
        assert_eq!(
            results(
                user.run("counterex merge shard-*.jsonl --json")
                    .with_status(1)
                    .json()
            ),
            alone
        );
        let ran = user.run("counterex merge shard-[134].jsonl").with_status(2);
        assert!(ran.stderr.contains("shard 2/4"), "{}", ran.stderr);
        let ran = user
            .run("head -n 1 shard-1.jsonl > cut.jsonl; counterex merge cut.jsonl shard-[234].jsonl")
            .with_status(2);
        assert!(ran.stderr.contains("submission 5 of 6"), "{}", ran.stderr);
    }
}

#[test]
fn shards_of_one_solutions_cases_merge_into_the_whole_run() {
    let user = class(User::new());
    let grade = GRADE.replace("grade class", "grade class/d.rs");
    let whole = results(user.run(&format!("{grade} --json")).with_status(0).json());
    user.run(&format!(
        "for k in 1 2 3; do {grade} --shard $k/3 --json > $k.jsonl; done"
    ))
    .with_status(0);
    assert_eq!(
        results(
            user.run("counterex merge 1.jsonl 2.jsonl 3.jsonl --json")
                .with_status(0)
                .json()
        ),
        whole
    );
    user.run("counterex merge 1.jsonl 3.jsonl").with_status(2);
    user.run(&format!(
        "echo '// edited' >> class/d.rs; {grade} --shard 2/3 --json > 2.jsonl"
    ))
    .with_status(0);
    user.run("counterex merge 1.jsonl 2.jsonl 3.jsonl")
        .with_status(2);
}

#[test]
fn a_shared_mistake_is_shown_once_and_a_broken_submission_stops_nothing() {
    let user = class(User::new());
    fs::File::create(user.path("class/a-huge.rs"))
        .unwrap()
        .set_len(64 << 20)
        .unwrap();
    std::os::unix::fs::symlink(repository().join("README.md"), user.path("class/link.rs")).unwrap();
    let ran = user
        .run(&format!(
            "{GRADE} --csv marks.csv --html class.html --junit class.xml"
        ))
        .with_status(2);
    assert!(
        ran.stdout.contains("3 share this mistake") && ran.stdout.contains("ungraded"),
        "{}",
        ran.stdout
    );
    assert!(
        ran.stderr.contains("link.rs, class/notes.txt"),
        "{}",
        ran.stderr
    );
    for file in ["marks.csv", "class.html", "class.xml"] {
        assert!(user.read(file).contains("김하나.rs"), "{file}");
    }
}

#[test]
fn a_killed_run_resumes_with_the_same_report() {
    let user = class(User::with_own_cache());
    let mut judge = user
        .shell(&format!("exec {GRADE} -j 1 --json > part.jsonl"))
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let part = || fs::read_to_string(user.path("part.jsonl")).unwrap_or_default();
    wait_until(|| part().contains('\n'));
    signal(&judge, "KILL");
    judge.wait().unwrap();

    let resumed = user.run(&format!("{GRADE} --json")).with_status(1);
    assert!(
        resumed.stderr.contains("keep their results"),
        "{}",
        resumed.stderr
    );
    assert_eq!(resumed.stdout.lines().next(), part().lines().next());
    let whole = user.run(&format!("{GRADE} --json")).with_status(1);
    assert!(
        !whole.stderr.contains("keep their results"),
        "{}",
        whole.stderr
    );
    assert_eq!(results(resumed.json()), results(whole.json()));

    user.write("whole.jsonl", &whole.stdout);
    user.copy("wall-break/solutions/accepted/bfs.rs", "class/f.rs");
    let late = user
        .run(&format!("{GRADE} --reuse whole.jsonl --json"))
        .with_status(1);
    assert!(late.stderr.contains("5 of 6"), "{}", late.stderr);
    assert_eq!(late.json()[4]["verdict"], "AC");
}
