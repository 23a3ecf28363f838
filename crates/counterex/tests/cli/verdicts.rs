//! Each verdict, from a solution's source to the report.

use crate::user::{User, summaries};

/// Prints the number that it reads, after doing `fault` when that is 7 or more.
fn echo_with(fault: &str) -> String {
    format!(
        "fn main() {{
            let n: u64 = std::io::read_to_string(std::io::stdin()).unwrap().trim().parse().unwrap();
            if n >= 7 {{ {fault} }}
            println!(\"{{n}} 0\");
        }}"
    )
}

const PROBLEM: &str = "--reference right.rs --format 'n:1..50' --checker lines --time-limit 400ms --memory-limit 64MB";

fn user_with(fault: &str) -> User {
    let user = User::new();
    user.write("right.rs", echo_with(""));
    user.write("a.rs", echo_with(fault));
    user
}

#[test]
fn each_fault_gets_its_verdict_on_the_least_number() {
    let table = [
        ("println!(\"{} 0\", n + 1); return;", "WA", "too_high"),
        ("return;", "WA", "no_output"),
        ("println!(\"{n}\\n0\"); return;", "PE", "wrong_spacing"),
        ("std::process::exit(3);", "RE", "exit_status"),
        ("panic!();", "RE", "exception"),
        (
            "for i in 0..200_000_000_000u64 { std::hint::black_box(i); }",
            "TLE",
            "too_slow",
        ),
        (
            "std::hint::black_box(vec![1u8; 128 << 20]);",
            "MLE",
            "too_much_memory",
        ),
    ];
    for (fault, verdict, symptom) in table {
        let report = user_with(fault).report(&format!("find a.rs {PROBLEM} --time 120s"), 1);
        assert_eq!(
            (&report["verdict"], &report["counterexamples"][0]["input"]),
            (&verdict.into(), &"7\n".into()),
            "{fault}"
        );
        assert_eq!(summaries(&report), [format!("{symptom} 1 value proven")]);
    }
}

#[test]
fn a_search_ends_when_every_input_has_been_run() {
    let report = user_with("").report(&format!("find a.rs {PROBLEM} --time 1h"), 0);
    assert_eq!(
        (
            &report["coverage"]["whole_space"],
            &report["coverage"]["exhaustive"]
        ),
        (&true.into(), &50.into())
    );
}

#[test]
fn a_compile_error_names_the_users_file_and_line() {
    let report = user_with("nonsense").report(&format!("grade a.rs {PROBLEM}"), 1);
    assert_eq!(report["verdict"], "CE");
    assert!(
        report["compiler_output"]
            .as_str()
            .unwrap()
            .contains("a.rs:3"),
        "{report}"
    );
}

#[test]
fn debug_output_is_pointed_out_and_cannot_drive_the_terminal() {
    let user = user_with("println!(\"\\x1b[2Jdebug\\x07\"); eprintln!(\"\\x1b]0;title\\x07\");");
    std::fs::rename(user.path("a.rs"), user.path("a\x1b[31m.rs")).unwrap();
    let report = user
        .run(&format!(
            "CLICOLOR_FORCE=1 counterex find a*.rs {PROBLEM} --time 120s"
        ))
        .with_status(1)
        .stdout;
    assert!(
        report.contains("debug prints") && report.contains("\\u{1b}[2Jdebug"),
        "{report}"
    );
    assert!(
        ["\x1b[2J", "\x1b]", "\x07", "\x1b[31m.rs"]
            .iter()
            .all(|raw| !report.contains(raw)),
        "{report:?}"
    );
}

#[test]
fn a_command_stands_in_for_a_solution() {
    let report = user_with("").report(&format!("find --cmd 'echo 1 0' {PROBLEM} --time 120s"), 1);
    assert_eq!(
        (&report["solution"], &report["counterexamples"][0]["input"]),
        (&"echo 1 0".into(), &"2\n".into())
    );
}

#[test]
fn the_report_records_whether_it_was_confined() {
    let report = user_with("").report(&format!("find a.rs {PROBLEM} --cases 3 --no-sandbox"), 0);
    assert!(
        report["sandbox"]["missing"]
            .as_array()
            .unwrap()
            .contains(&"landlock".into()),
        "{report}"
    );
}

#[test]
fn a_stored_test_is_graded_at_any_size_and_replays_without_a_reference() {
    let user = user_with("println!(\"1 1\"); return;");
    user.write("tests/1.in", "7\n");
    user.write("tests/1.out", "7 0\n");
    let report = user
        .run("counterex grade a.rs -p tests --max-size 0")
        .with_status(1)
        .stdout;
    user.run(report.lines().last().unwrap()).with_status(1);
}

#[test]
fn grade_all_marks_every_part_of_the_suite_that_has_a_failure() {
    let report = user_with("return;").report(&format!("grade a.rs {PROBLEM} --all --cases 30"), 1);
    let tests = report["tests"].as_array().unwrap();
    let verdict_of = |prefix: &str| {
        &tests
            .iter()
            .find(|test| test["name"].as_str().unwrap().starts_with(prefix))
            .unwrap()["verdict"]
    };
    assert_eq!(
        [verdict_of("exhaustive"), verdict_of("random")],
        ["WA", "WA"]
    );
}
