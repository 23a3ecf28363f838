//! Each thing that could make a warm run differ from a fresh one.

use std::time::Duration;

use counterex_runner::{Ending, Job, Outcome, Program, Source};

use crate::support::{AMPLE, build, built, has, text};

const PYTHON: &str = include_str!("programs/hazards.py");

/// The choice is the first line of input and the only argument.
fn run(program: &Program, choice: &str, warm: bool, cutoff: Option<Duration>) -> Outcome {
    let (input, args) = (format!("{choice}\nsecond line\n"), [choice.to_owned()]);
    let job = Job {
        args: &args,
        cutoff,
        ..Job::new(input.as_bytes(), AMPLE)
    };
    if warm {
        program.run_warm(&job)
    } else {
        program.run(&job)
    }
    .unwrap()
}

/// Each choice gives the same warm and fresh, and so does an ordinary case after it. Those in
/// `handed_over` are expected to go to a fresh process, and those in `hangs` to be cut off.
fn check(program: &Program, hazards: &[&str], handed_over: &[&str], hangs: &[&str]) {
    let result = |outcome: Outcome| (outcome.ending, outcome.exception, text(&outcome.stdout));
    let ordinary = result(run(program, "ordinary", false, None));
    assert_eq!(ordinary.0, Ending::Exited(0));
    let assert_unharmed = |choice: &str| {
        let after = run(program, "ordinary", true, None);
        assert!(!after.fresh, "after {choice}: {:?}", program.cold_reason());
        assert_eq!(result(after), ordinary, "after {choice}");
    };
    for choice in hazards.iter().chain(handed_over) {
        let warm = run(program, choice, true, None);
        assert!(
            !warm.fresh || handed_over.contains(choice),
            "{choice}: {:?}",
            program.cold_reason()
        );
        assert_eq!(
            result(warm),
            result(run(program, choice, false, None)),
            "{choice}"
        );
        assert_unharmed(choice);
    }
    for choice in hangs {
        let outcome = run(program, choice, true, Some(Duration::from_millis(5)));
        assert_eq!(
            (outcome.ending, outcome.fresh),
            (Ending::CutOff, false),
            "{choice}"
        );
        assert_unharmed(choice);
    }
}

#[test]
fn native_cases_see_fresh_state() {
    if cfg!(all(target_os = "linux", target_env = "gnu"))
        && let Some(program) = build("a.cpp", include_str!("programs/hazards.cpp"))
    {
        check(
            &program,
            &["exit", "atexit", "close", "throw"],
            &[],
            &["spin"],
        );
    }
}

#[test]
fn python_cases_see_fresh_state() {
    let hazards = [
        "exit",
        "quit with text",
        "exit at once",
        "atexit",
        "finaliser",
        "unflushed",
        "close",
        "replace",
        "builtins",
        "late thread",
        "throw",
    ];
    for language in ["python", "pypy"]
        .into_iter()
        .filter(|language| has(language))
    {
        let program = built(&Source::text("a.py", PYTHON).language(language));
        // PyPy's limit is on the size of the stack, so it has no exact depth to come near.
        let near_the_limit: &[&str] = if language == "python" {
            &["nearly too deep"]
        } else {
            &[]
        };
        check(&program, &hazards, near_the_limit, &["spin", "sleep"]);
    }
}

#[test]
fn java_cases_see_fresh_state() {
    let Some(program) = build("a.java", include_str!("programs/Hazards.java")) else {
        return;
    };
    let hazards = [
        "shapes",
        "exit",
        "close",
        "replace",
        "unflushed",
        "descriptors",
        "late thread",
        "exit in a thread",
        "daemon",
        "throw",
    ];
    let hangs = [
        "spin",
        "allocate",
        "recurse",
        "swallow",
        "spin in a thread",
        "sleep",
    ];
    check(&program, &hazards, &["exhaust the heap"], &hangs);
}

#[test]
fn a_java_case_that_keeps_state_in_its_thread_gets_a_new_one() {
    let source = r#"class A { public static void main(String[] a) {
        Thread main = Thread.currentThread();
        System.out.println(main.getName() + main.isInterrupted());
        main.setName("renamed");
        main.interrupt();
    } }"#;
    if let Some(program) = build("a.java", source) {
        check(&program, &["again"], &[], &[]);
    }
}

#[test]
fn kotlin_cases_see_fresh_state() {
    let source = r#"var runs = 0
        fun main(args: Array<String>) {
            val choice = readLine()!!
            println(listOf(++runs, choice).joinToString())
            if (choice == "exit") kotlin.system.exitProcess(7)
            if (choice == "throw") choice.toInt()
            while (choice == "spin") runs++
        }"#;
    if let Some(program) = build("풀이.kt", source) {
        check(&program, &["exit", "throw"], &[], &["spin"]);
    }
}

#[test]
fn node_cases_see_fresh_state() {
    let Some(program) = build("a.js", include_str!("programs/hazards.js")) else {
        return;
    };
    let hazards = [
        "file",
        "exit",
        "lines",
        "early close",
        "iterate",
        "data",
        "promise",
    ];
    check(&program, &hazards, &["reject", "throw"], &["spin"]);
    assert!(text(&run(&program, "timer", true, None).stdout).ends_with("timer\n"));
    assert_eq!(program.cold_reason().unwrap(), "it uses setTimeout");
}
