//! Small programs and their verdicts.

use std::time::Duration;

use counterex_runner::{Ending, Job, Limits, Outcome, Source};

use crate::support::{AMPLE, MEGABYTE, build, has, runner_with_languages, text};

pub(crate) const MISBEHAVE: &str = include_str!("programs/misbehave.c");

/// The programs of `misbehave.c`. A right answer is `ok`.
const IN_C: &[Case] = &[
    ("spins", "TLE"),
    ("sleeps", "TLE"),
    ("ignores signals", "TLE"),
    ("20% over the time limit", "TLE"),
    ("half the time limit", "AC"),
    ("threads whose summed time is over", "TLE"),
    ("children whose summed time is over", "TLE"),
    ("waits for a spinning grandchild", "TLE"),
    ("a growing heap", "MLE"),
    ("a brief spike", "MLE"),
    ("half the memory limit", "AC"),
    ("a huge untouched array", "AC"),
    ("million-deep recursion", "AC"),
    ("endless recursion", "MLE"),
    ("children whose summed memory is over", "MLE"),
    ("children that share its memory", "AC"),
    ("endless stdout", "OLE"),
    ("50 MB of stderr", "AC"),
    ("NUL and non-UTF-8 output", "WA [0, 255, 254]"),
    ("never reads a large input", "AC"),
    ("seeks and mmaps stdin", "AC"),
    ("reopens its streams", "AC"),
    ("uses a scratch file", "AC"),
    ("uses a scratch file", "AC"),
    ("fills its folder", "OLE"),
    ("fills its folder with empty files", "OLE"),
    ("right output with a nonzero exit", "RE status 3"),
    ("a null pointer", "RE SIGSEGV"),
    ("aborts", "RE SIGABRT"),
    ("leaves a child", "AC"),
    ("forks up to a bound", "RE too many processes"),
    ("kills its own child", "AC"),
];

/// The first rows of that table are about time.
const ROWS_ABOUT_TIME: usize = 8;

/// An input and its verdict.
type Case = (&'static str, &'static str);

/// Programs that pick their behaviour by their input.
#[rustfmt::skip]
const IN_OTHER_LANGUAGES: &[(&str, &str, &[Case])] = &[
    ("a.cpp", "#include <cassert>\n#include <cstdio>\n#include <vector>
        int main() { int c = getchar(); std::vector<char> v(c == 'm' ? 1ULL << 60 : 1); assert(c != 'a'); return v.at(c); }",
     &[("m", "MLE"), ("a", "RE a failed assertion"), ("i", "RE std::out_of_range")]),
    ("a.rs", r#"fn main() { let s = std::io::read_to_string(std::io::stdin()).unwrap();
        let v = std::hint::black_box(vec![1u8; if s == "m" { 1 << 60 } else { 1 }]); v[s.parse::<usize>().unwrap()]; }"#,
     &[("m", "MLE"), ("5", "RE index out of bounds"), ("x", "RE unwrap of Err")]),
    ("a.py", "import sys
c = input()
def descend(n): return n and descend(n - 1)
if c == 'd': sys.setrecursionlimit(10**6)
if c in 'dr': descend(10**5)
if c == 'g': kept = [b'x' * 10**6 for _ in range(1000)]
if c == 'm': bytes(2**60)
if c == 'k': {}[c]
print('ok')",
     &[("d", "AC"), ("r", "RE RecursionError"), ("g", "MLE"), ("m", "MLE"), ("k", "RE KeyError")]),
    ("a.java", r#"class A { static int descend(int n) { return n == 0 ? 0 : descend(n - 1) + 1; } static Object[] kept;
        public static void main(String[] a) throws Exception { int c = System.in.read();
        if (c == 'd') descend(500000);
        if (c == 'g') for (int i = 0; i < 1000; i++) kept = new Object[] {kept, new byte[1000000]};
        if (c == 'c') for (int i = 0; i < 1000; i++) kept = new Object[] {new byte[1000000]};
        if (c == 'i') a[1] = ""; System.out.println("ok"); } }"#,
     &[("d", "AC"), ("g", "MLE"), ("c", "AC"), ("i", "RE ArrayIndexOutOfBoundsException")]),
    ("a.js", "const c = require('fs').readFileSync(0, 'utf8'), descend = (n) => n && descend(n - 1) + 1, kept = [];
        if (c == 'd') descend(300000);
        if (c == 'r') descend(-1);
        if (c == 'g') for (let i = 0; i < 1000; i++) kept.push(Array(100000).fill(0.5));
        if (c == 't') kept[0].x;
        console.log(' '.repeat(500000) + 'ok'); process.exit();",
     &[("d", "AC"), ("r", "RE RangeError"), ("g", "MLE"), ("t", "RE TypeError")]),
    ("a.go", "package main\nimport \"os\"\nvar kept [][]byte\nfunc main() { c := make([]byte, 1); os.Stdin.Read(c)
        for c[0] == 'g' && len(kept) < 1000 { b := make([]byte, 1<<20); for i := range b { b[i] = 1 }; kept = append(kept, b) }
        println(c[c[0]]) }",
     &[("g", "MLE"), ("i", "RE index out of bounds")]),
];

const SMALL_MEMORY: Limits = Limits {
    memory_bytes: 64 * MEGABYTE,
    output_bytes: MEGABYTE,
    ..AMPLE
};

fn verdict(outcome: &Outcome) -> String {
    match (&outcome.ending, &outcome.exception) {
        (Ending::Exited(0), _) if text(&outcome.stdout).trim() == "ok" => "AC".to_owned(),
        (Ending::Exited(0), _) => format!("WA {:?}", outcome.stdout),
        (Ending::TimeLimit, _) => "TLE".to_owned(),
        (Ending::MemoryLimit, _) => "MLE".to_owned(),
        (Ending::OutputLimit, _) => "OLE".to_owned(),
        (_, Some(name)) | (Ending::Signalled(name), _) => format!("RE {name}"),
        (Ending::Exited(status), _) => format!("RE status {status}"),
        (other, _) => format!("{other:?}"),
    }
}

fn check_c_programs(warm: bool) {
    let Some(program) = build("misbehave.c", MISBEHAVE) else {
        return;
    };
    let input = vec![b'7'; 2 << 20];
    let brief = Limits {
        wall: Duration::from_millis(400),
        ..SMALL_MEMORY.with_cpu(Duration::from_millis(100))
    };
    let judge = |(index, &(name, _)): (usize, &(&'static str, &str))| {
        let args = [name.to_owned()];
        let job = Job {
            args: &args,
            ..Job::new(
                &input,
                if index < ROWS_ABOUT_TIME {
                    brief
                } else {
                    SMALL_MEMORY
                },
            )
        };
        (
            name,
            verdict(
                &if warm {
                    program.run_warm(&job)
                } else {
                    program.run(&job)
                }
                .unwrap(),
            ),
        )
    };
    let wrong: Vec<_> = IN_C
        .iter()
        .enumerate()
        .map(judge)
        .zip(IN_C)
        .filter(|((_, got), (_, expected))| got != expected)
        .collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
    assert_eq!(program.cold_reason(), None);
}

#[test]
fn c_programs_get_their_verdicts_fresh() {
    check_c_programs(false);
}

#[test]
fn c_programs_get_their_verdicts_warm() {
    check_c_programs(true);
}

#[test]
fn a_heap_that_grows_on_past_the_time_limit_is_mle() {
    let Some(program) = build("misbehave.c", MISBEHAVE) else {
        return;
    };
    for (name, expected) in [
        ("a slowly growing heap", "MLE"),
        ("spins with half the memory limit", "TLE"),
    ] {
        let args = [name.to_owned()];
        let job = Job {
            args: &args,
            ..Job::new(b"", SMALL_MEMORY.with_cpu(Duration::from_secs(1)))
        };
        assert_eq!(verdict(&program.run(&job).unwrap()), expected, "{name}");
    }
}

#[test]
fn each_runtimes_failures_are_named() {
    for (name, source, cases) in IN_OTHER_LANGUAGES {
        let Some(program) = build(name, source) else {
            continue;
        };
        for (input, expected) in *cases {
            let outcome = program
                .run(&Job::new(input.as_bytes(), SMALL_MEMORY))
                .unwrap();
            assert_eq!(
                verdict(&outcome),
                *expected,
                "{name} on {input}: {}",
                text(&outcome.stderr)
            );
        }
    }
}

#[test]
fn a_compile_that_never_ends_is_a_compile_error() {
    if !has("rust") {
        return;
    }
    let runner = runner_with_languages("[languages.rust]\nbuild_seconds = 2");
    let endless =
        "#![allow(long_running_const_eval)] const N: u8 = loop {}; fn main() { println!(\"{N}\") }";
    let error = runner
        .build(&Source::text("a.rs", endless))
        .unwrap()
        .unwrap_err();
    assert!(
        error.output.contains("did not finish within 2 s"),
        "{}",
        error.output
    );
}

#[test]
fn the_judges_own_memory_is_not_counted() {
    let Some(program) = build("misbehave.c", MISBEHAVE) else {
        return;
    };
    let ballast = std::hint::black_box(vec![1_u8; 100 << 20]);
    let args = ["half the memory limit".to_owned()];
    let outcome = program
        .run(&Job {
            args: &args,
            ..Job::new(&ballast[..1], AMPLE)
        })
        .unwrap();
    assert!(
        (31 << 10..40 << 10).contains(&outcome.memory_kb),
        "{}",
        outcome.memory_kb
    );
}
