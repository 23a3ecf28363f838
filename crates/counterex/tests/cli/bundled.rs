//! Every bundled problem with every one of its solutions. These take long, so they are ignored
//! unless asked for: `cargo test --release -p counterex --test cli -- --ignored --test-threads 1`.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::user::{User, has, repository};

const TOOLCHAINS: [&str; 5] = ["gcc", "g++", "javac", "python3", "node"];

fn children(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<PathBuf> = fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .collect();
    paths.sort();
    assert!(!paths.is_empty(), "{}", folder.display());
    paths
}

fn problems() -> Vec<PathBuf> {
    if has(&TOOLCHAINS) {
        children(&repository().join("problems"))
    } else {
        Vec::new()
    }
}

fn solutions(kind: &str) -> Vec<PathBuf> {
    problems()
        .iter()
        .flat_map(|problem| children(&problem.join("solutions").join(kind)))
        .collect()
}

fn find(solution: &Path, options: &str) -> Value {
    let ran = User::new().run(&format!(
        "counterex find '{}' {options} --shrink-time 0 --json",
        solution.display()
    ));
    ran.json().pop().unwrap_or_else(|| panic!("{}", ran.stderr))
}

#[test]
#[ignore = "slow"]
fn every_problem_verifies() {
    for problem in problems() {
        let name = problem.file_name().unwrap().display();
        for check in User::new()
            .run(&format!("counterex verify {name} --json"))
            .with_status(0)
            .json()
        {
            assert_eq!(check["status"], "passed", "{name}: {check}");
        }
    }
}

#[test]
#[ignore = "slow"]
fn find_catches_every_wrong_solution() {
    for solution in solutions("wrong") {
        let report = find(&solution, "--time 3m");
        assert!(report["counterexamples"][0].is_object(), "{report}");
    }
}

#[test]
#[ignore = "slow"]
fn every_solution_gives_the_same_result_warm_and_cold() {
    for solution in [solutions("accepted"), solutions("wrong")].concat() {
        let [warm, cold] = ["", "--cold"].map(|mode| {
            find(
                &solution,
                &format!("--strategy random --max-size 24 --cases 30 {mode}"),
            )
        });
        assert!(
            !warm["notes"].to_string().contains("fresh process"),
            "{warm}"
        );
        for field in ["input", "found_by"] {
            assert_eq!(
                warm["counterexamples"][0][field],
                cold["counterexamples"][0][field],
                "{}",
                solution.display()
            );
        }
    }
}
