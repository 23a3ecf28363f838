//! Making, checking and generating for a problem.

use std::fs;

use serde_json::Value;

use crate::user::{User, has};

fn manifest(user: &User, folder: &str) -> Vec<Value> {
    let manifest: Value =
        serde_json::from_str(&user.read(&format!("{folder}/manifest.json"))).unwrap();
    assert_eq!(manifest["version"], 1);
    manifest["cases"].as_array().unwrap().clone()
}

fn failed_checks(user: &User, status: i32) -> Vec<String> {
    let checks = user
        .run("counterex verify -p range --cases 20 --json")
        .with_status(status)
        .json();
    let failed = checks.iter().filter(|check| check["status"] != "passed");
    failed
        .map(|check| check["subject"].as_str().unwrap().to_owned())
        .collect()
}

#[test]
fn a_new_problem_verifies_until_something_in_it_is_broken() {
    let user = User::new();
    user.run("counterex new range").with_status(0);
    assert_eq!(failed_checks(&user, 0), [""; 0]);

    let (right, wrong) = (
        "solutions/accepted/every-range.rs",
        "solutions/wrong/allows-empty-range.rs",
    );
    user.write(
        "range/solutions/accepted/z-impostor.rs",
        user.read(&format!("range/{wrong}")),
    );
    user.write(
        &format!("range/{wrong}"),
        user.read(&format!("range/{right}")),
    );
    user.write("range/tests/z.in", "1\n5\n");
    user.write("range/tests/z.ans", "5\n");
    assert_eq!(
        failed_checks(&user, 3),
        ["solutions/accepted/z-impostor.rs", wrong]
    );

    fs::remove_dir_all(user.path("range/solutions/wrong")).unwrap();
    user.write(
        "range/problem.toml",
        "format = 'n:1..9; a:[-99..99; n]; require sum(a) != 5 and a[1] != 99 and max(a) < 99'\n",
    );
    user.write("range/tests/sample-1.ans", "123456\n");
    assert_eq!(
        failed_checks(&user, 3)[..3],
        ["stored inputs", "stored answers", "generated suite"]
    );
}

#[test]
fn each_case_of_a_suite_is_made_again_by_its_command() {
    let user = User::new();
    user.run("counterex gen -p maze --seed 7 --cases 8 --out suite")
        .with_status(0);
    let cases = manifest(&user, "suite");
    assert_eq!(cases.len(), 8);
    fs::rename(user.path("suite"), user.path("first")).unwrap();
    for case in &cases {
        let name = case["name"].as_str().unwrap();
        user.run(case["command"].as_str().unwrap()).with_status(0);
        assert_eq!(
            user.read(&format!("suite/{name}.in")),
            user.read(&format!("first/{name}.in"))
        );
        let answer = user
            .run(&format!("counterex solve -p maze first/{name}.in"))
            .with_status(0)
            .stdout;
        assert_eq!(answer, user.read(&format!("first/{name}.ans")));
    }
    assert_eq!(manifest(&user, "suite"), cases);
}

#[test]
fn gen_never_replaces_a_file_that_the_user_changed() {
    let user = User::new();
    let generate = "counterex gen -p maze --strategy random --cases 3 --out suite";
    user.run(generate).with_status(0);
    user.run(&format!("{generate} --seed 2")).with_status(0);
    user.write("suite/random-2.in", "mine\n");
    let before = user.read("suite/random-1.in");
    assert!(
        user.run(generate)
            .with_status(2)
            .stderr
            .contains("random-2.in")
    );
    assert_eq!(
        (
            user.read("suite/random-1.in"),
            user.read("suite/random-2.in")
        ),
        (before, "mine\n".into())
    );
}

#[test]
fn gen_against_fails_every_wrong_solution_and_names_the_survivor() {
    let user = User::new();
    user.copy(
        "wall-break/solutions/wrong/dfs-never-unmarks.rs",
        "all/first.rs",
    );
    user.copy(
        "wall-break/solutions/wrong/dfs-broken-flag-leaks.rs",
        "all/second.rs",
    );
    user.copy("wall-break/solutions/accepted/bfs.rs", "all/right.rs");
    let kills = &user
        .run("counterex gen -p 2206 --out kills --against all --cases 200 --max-size 20 --json")
        .with_status(0)
        .json()[0];
    assert_eq!(kills["survivors"], serde_json::json!(["all/right.rs"]));
    assert!(manifest(&user, "kills").len() <= 2);
    let graded = user
        .run("counterex grade all -p kills --json")
        .with_status(1)
        .json();
    assert_eq!(
        graded
            .iter()
            .map(|report| &report["verdict"])
            .collect::<Vec<_>>(),
        ["WA", "AC", "WA"]
    );
}

#[test]
fn an_exported_package_gives_the_same_verdicts() {
    if !has(&["python3"]) {
        return;
    }
    let user = User::new();
    user.run("counterex new range && counterex export range --cases 8 --out package")
        .with_status(0);
    let graded = user
        .run("counterex grade range/solutions -p package --shrink-time 0 --json")
        .with_status(1)
        .json();
    assert_eq!(
        graded
            .iter()
            .map(|report| &report["verdict"])
            .collect::<Vec<_>>(),
        ["AC", "WA"]
    );
}

#[test]
fn list_and_show_describe_the_bundled_problems() {
    let user = User::new();
    let list = user.run("counterex list").with_status(0).stdout;
    assert!(
        list.lines()
            .any(|line| line.contains("wall-break") && line.contains("2206")),
        "{list}"
    );
    let shown = user.run("counterex show 2206").with_status(0).stdout;
    assert!(
        ["2 s and 192 MB", "grid(n, m", "sample-1"]
            .iter()
            .all(|part| shown.contains(part)),
        "{shown}"
    );
}
