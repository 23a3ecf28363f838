//! No problem folder: only the files that a contestant already has.

use crate::user::{User, has};

const READ: &str = "input()\na = list(map(int, input().split()))\n";
const FORMAT: &str = "--format 'n:1..200; a:[1..100; n]'";

/// The task is to count distinct values. The solution counts runs of equal ones.
fn contestant() -> Option<User> {
    let user = User::new();
    user.write("brute.py", format!("{READ}print(len(set(a)))\n"));
    user.write(
        "sol.py",
        format!("{READ}print(1 + sum(x != y for x, y in zip(a, a[1:])))\n"),
    );
    user.write(
        "gen.py",
        "import random, sys\nrandom.seed(int(sys.argv[1]))\nn = random.randint(50, 150)\n\
         print(n)\nprint(*[random.randint(1, 100) for _ in range(n)])\n",
    );
    user.write("v.py", "n = int(input())\na = list(map(int, input().split()))\nassert 1 <= n == len(a) and all(1 <= x <= 100 for x in a)\n");
    has(&["python3"]).then_some(user)
}

fn notes(report: &serde_json::Value) -> String {
    report["notes"].to_string()
}

#[test]
fn a_generator_alone_gives_a_small_input_and_says_what_was_not_checked() {
    let Some(user) = contestant() else { return };
    let report = user.report(
        "find sol.py --reference brute.py --generator gen.py --cases 50",
        1,
    );
    let found = &report["counterexamples"][0];
    assert_eq!(
        (&found["input"], &found["minimality"]),
        (&"3\n1 2 1\n".into(), &"local".into())
    );
    assert!(notes(&report).contains("not checked"), "{report}");

    let report = user.report(
        "find sol.py --reference brute.py --generator gen.py --validator v.py --cases 500",
        1,
    );
    assert_eq!(report["counterexamples"][0]["input"], "3\n1 2 1\n");
    assert!(!notes(&report).contains("not checked"), "{report}");
}

#[test]
fn a_reference_that_crashes_is_the_problems_fault() {
    let Some(user) = contestant() else { return };
    user.write(
        "crash.py",
        format!("{READ}print(len(set(a)) + 0 // (a[0] - 4))\n"),
    );
    let ran = user
        .run(&format!(
            "counterex find brute.py --reference crash.py {FORMAT} --cases 50"
        ))
        .with_status(3);
    assert!(
        ran.stderr.contains("crash.py") && ran.stderr.contains("ZeroDivisionError"),
        "{}",
        ran.stderr
    );
    assert!(
        ran.stderr.contains("\n1\n4\n") && ran.stdout.is_empty(),
        "{}",
        ran.stderr
    );
}

#[test]
fn a_slow_brute_force_narrows_the_search() {
    let Some(user) = contestant() else { return };
    user.write(
        "slow.py",
        format!("{READ}for _ in range(10**10 * (len(a) > 20)): pass\nprint(len(set(a)))\n"),
    );
    let report = user.report(
        &format!("find brute.py --reference slow.py {FORMAT} --strategy random --cases 100"),
        0,
    );
    assert!(notes(&report).contains("too slow"), "{report}");
}

#[test]
fn crashes_are_found_with_no_reference() {
    let Some(user) = contestant() else { return };
    user.write("crash.py", format!("{READ}print(a[a[0] // 9])\n"));
    let report = user.report(&format!("find crash.py {FORMAT} --cases 50"), 1);
    let found = &report["counterexamples"][0];
    assert_eq!(
        (&found["input"], &found["symptom"]["name"]),
        (&"1\n9\n".into(), &"IndexError".into())
    );
    assert!(notes(&report).contains("no reference"), "{report}");
}

#[test]
fn a_checker_that_crashes_gives_no_verdict() {
    let Some(user) = contestant() else { return };
    user.write("check.py", "raise KeyError\n");
    let ran = user
        .run(&format!(
            "counterex find sol.py --reference brute.py {FORMAT} --checker check.py --json"
        ))
        .with_status(3);
    assert!(
        ran.stderr.contains("check.py") && ran.stdout.is_empty(),
        "{}",
        ran.stderr
    );
}

#[test]
fn shrink_waits_for_a_brute_force_on_the_input_that_it_was_given() {
    let Some(user) = contestant() else { return };
    user.write(
        "slow.py",
        format!("import time\n{READ}while time.process_time() < 2.5: pass\nprint(len(set(a)))\n"),
    );
    user.write("given.txt", "3\n1 2 1\n");
    assert_eq!(
        user.report(
            &format!("shrink sol.py given.txt --reference slow.py {FORMAT} --shrink-time 0"),
            1
        )["verdict"],
        "WA"
    );
}

#[test]
fn node_reads_standard_input_by_a_relative_path_and_stays_warm() {
    let Some(user) = contestant().filter(|_| has(&["node"])) else {
        return;
    };
    user.write(
        "a.js",
        "const local = require('path').join(__dirname, 'in.txt');\n\
         const text = require('fs').readFileSync(local ? './dev/stdin' : local, 'utf8');\n\
         console.log(new Set(text.trim().split('\\n')[1].split(' ')).size);\n",
    );
    let report = user.report(
        &format!("find a.js --reference brute.py {FORMAT} --strategy random --cases 5"),
        0,
    );
    assert!(report.get("notes").is_none(), "{report}");
}
