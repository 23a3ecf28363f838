//! Nothing outlives its run, and a long run leaks nothing.

use std::fs;
use std::path::Path;
use std::thread;

use counterex_runner::{Cancel, Ending, Job, Runner, Source};

use crate::support::{
    AMPLE, CACHE_VARIABLE, answer, assert_passes, build, eventually, has, settings, these_tests,
};

/// Leaves a child outside its session, shows both numbers in a file, and waits if asked to.
const LINGERER: &str = r#"#include <stdio.h>
    #include <unistd.h>
    int main(void) {
        int child = fork();
        if (child == 0) return setsid(), sleep(100);
        FILE *file = fopen("draft", "w");
        fprintf(file, "%d %d", getpid(), child);
        fclose(file);
        rename("draft", "processes");
        return getchar() == 'w' ? sleep(100) : 0;
    }"#;

fn are_gone(processes: &str) -> bool {
    processes
        .split(' ')
        .all(|process| !Path::new("/proc").join(process).exists())
}

#[test]
fn a_child_ends_with_the_run() {
    let Some(program) = build("a.c", LINGERER) else {
        return;
    };
    let job = Job {
        collect: &["processes"],
        ..Job::new(b"", AMPLE)
    };
    for outcome in [program.run(&job), program.run_warm(&job)] {
        assert!(are_gone(
            std::str::from_utf8(&outcome.unwrap().files[0].1).unwrap()
        ));
    }
}

#[test]
fn cancelling_ends_one_job_and_interrupting_ends_all() {
    let Some(program) = build("a.c", LINGERER) else {
        return;
    };
    let cancel = Cancel::new();
    let job = Job {
        cancel: Some(&cancel),
        ..Job::new(b"w", AMPLE)
    };
    thread::scope(|scope| {
        let runs = [
            scope.spawn(|| program.run(&job)),
            scope.spawn(|| program.run_warm(&job)),
        ];
        thread::sleep(std::time::Duration::from_millis(100));
        cancel.cancel();
        for run in runs {
            assert_eq!(run.join().unwrap().unwrap().ending, Ending::Cancelled);
        }
    });

    let settings = settings();
    let interrupt = settings.interrupt.clone();
    let runner = Runner::new(settings).unwrap();
    let program = runner
        .build(&Source::text("a.c", LINGERER))
        .unwrap()
        .unwrap();
    let run = thread::spawn(move || program.run_warm(&Job::new(b"w", AMPLE)));
    thread::sleep(std::time::Duration::from_millis(100));
    interrupt.cancel();
    assert!(run.join().unwrap().unwrap_err().is_interrupted());
    assert!(
        runner
            .build(&Source::command("true"))
            .unwrap_err()
            .is_interrupted()
    );
}

#[test]
#[ignore = "a judge for another test to kill"]
fn doomed_judge() {
    let program = build("a.c", LINGERER).unwrap();
    let job = Job::new(b"w", AMPLE);
    thread::scope(|scope| {
        scope.spawn(|| program.run_warm(&job));
        program.run(&job).unwrap();
    });
}

#[test]
fn a_judge_that_is_killed_leaves_no_process_and_no_folder() {
    if !has("c") {
        return;
    }
    let temporary = tempfile::tempdir().unwrap();
    let mut judge = these_tests(None, "doomed_judge");
    let mut judge = judge
        .env("TMPDIR", temporary.path())
        .stdout(std::process::Stdio::null())
        .spawn()
        .unwrap();
    let folders = || {
        fs::read_dir(temporary.path())
            .unwrap()
            .map(|entry| entry.unwrap().path())
    };
    let shown = || {
        folders()
            .flat_map(|folder| fs::read_to_string(folder.join("processes")))
            .collect::<Vec<_>>()
    };
    eventually("both runs have begun", || shown().len() == 2);
    let processes = shown().join(" ");
    judge.kill().unwrap();
    judge.wait().unwrap();
    eventually("all is gone", || {
        are_gone(&processes) && folders().count() == 0
    });
}

#[test]
fn judges_that_share_a_cache_build_the_same_source_at_once() {
    if !has("c") {
        return;
    }
    let cache = tempfile::tempdir().unwrap();
    let judge = || {
        let runner = Runner::new(counterex_runner::Settings::new(cache.path())).unwrap();
        let source = Source::text("a.c", "#include <stdio.h>\nint main(void) { puts(\"7\"); }");
        assert_eq!(answer(&runner.build(&source).unwrap().unwrap(), ""), "7");
    };
    thread::scope(|scope| (0..3).for_each(|_| drop(scope.spawn(judge))));
}

#[test]
#[ignore = "counts descriptors, so another test runs it in a process of its own"]
fn many_runs_alone() {
    let source =
        "#include <stdio.h>\nint main(void) { int n; scanf(\"%d\", &n); printf(\"%d\", n + 1); }";
    let Some(program) = build("a.c", source) else {
        return;
    };
    let run_many = |numbers: std::ops::Range<u32>| {
        for number in numbers {
            let input = number.to_string();
            let job = Job::new(input.as_bytes(), AMPLE);
            let outcome = if number % 8 == 0 {
                program.run(&job)
            } else {
                program.run_warm(&job)
            };
            assert_eq!(outcome.unwrap().stdout, (number + 1).to_string().as_bytes());
        }
        fs::read_dir("/dev/fd").unwrap().count()
    };
    assert_eq!(run_many(0..16), run_many(16..800));
}

#[test]
fn many_runs_leak_no_descriptor() {
    assert_passes(these_tests(None, "many_runs_alone").env(CACHE_VARIABLE, settings().cache_dir));
}
