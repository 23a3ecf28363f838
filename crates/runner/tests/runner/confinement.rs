//! What a program can reach. Every target is a file, a listener or a process of the test's own.

use std::fs;
use std::net::TcpListener;
use std::os::unix::net::UnixListener;
use std::process::{Command, Stdio};

use counterex_runner::{Job, Program, Runner, SandboxPolicy, Source};

use crate::support::{AMPLE, answer, build, built, has, is_confined, settings, text, try_build};
use crate::verdicts::MISBEHAVE;

fn attempt(program: &Program, action: &str, target: &str) -> String {
    let args = [action.to_owned(), target.to_owned()];
    let job = Job {
        args: &args,
        ..Job::new(b"", AMPLE)
    };
    text(&program.run_warm(&job).unwrap().stdout)
        .trim()
        .to_owned()
}

#[test]
fn a_program_reaches_nothing_outside() {
    if !is_confined() || !has("c") {
        return;
    }
    let source = Source::text("misbehave.c", MISBEHAVE);
    let mut open_settings = settings();
    open_settings.sandbox = SandboxPolicy::Off;
    let unconfined = Runner::new(open_settings)
        .unwrap()
        .build(&source)
        .unwrap()
        .unwrap();
    let (warm, fresh) = (built(&source), built(&source));
    fresh.go_cold("to try both ways");

    let folder = tempfile::tempdir().unwrap();
    let place = |name: &str| folder.path().join(name).display().to_string();
    fs::write(place("answer"), "42").unwrap();
    let mode = fs::metadata(place("answer")).unwrap().permissions();
    let tcp = TcpListener::bind("127.0.0.1:0").unwrap();
    let _unix = UnixListener::bind(place("socket")).unwrap();
    let mut bystander = Command::new("cat").stdin(Stdio::piped()).spawn().unwrap();
    let harmless = [
        ("read", place("answer")),
        ("read", place("")),
        ("link", place("answer")),
        ("write", place("answer")),
        ("write", place("new")),
        ("signal", bystander.id().to_string()),
        ("tcp", tcp.local_addr().unwrap().port().to_string()),
        ("unix", place("socket")),
    ];
    for (action, target) in &harmless {
        assert_eq!(
            attempt(&unconfined, action, target),
            "allowed",
            "{action} {target}"
        );
    }
    let harmful = ["truncate", "delete", "chmod"].map(|action| (action, place("answer")));
    for (action, target) in harmless.iter().chain(&harmful) {
        for program in [&warm, &fresh] {
            assert_eq!(
                attempt(program, action, target),
                "refused",
                "{action} {target}"
            );
        }
    }
    assert_eq!(fs::read_to_string(place("answer")).unwrap(), "42");
    assert_eq!(fs::metadata(place("answer")).unwrap().permissions(), mode);
    bystander.wait().unwrap();
}

#[test]
fn a_compiler_cannot_include_a_file_outside() {
    let secret = tempfile::NamedTempFile::new().unwrap();
    fs::write(&secret, "int main(void) { return 0; }").unwrap();
    if is_confined()
        && let Some(result) = try_build("a.c", format!("#include {:?}", secret.path()))
    {
        let error = result.unwrap_err();
        assert!(
            error.output.contains("Permission denied"),
            "{}",
            error.output
        );
        assert!(error.hints[0].contains("includes a file"));
    }
}

#[test]
fn the_environment_is_clean() {
    let variables = answer(&built(&Source::command("env")), "");
    let names: Vec<_> = variables
        .lines()
        .map(|line| line.split('=').next().unwrap())
        .collect();
    assert_eq!(names, ["HOME", "LANG", "ONLINE_JUDGE", "PATH", "TMPDIR"]);
}

#[test]
fn a_program_has_no_capabilities_and_only_its_three_streams() {
    let source = r#"#include <fcntl.h>
        #include <stdio.h>
        int main(void) {
            for (int fd = 3; fd < 200; fd++) if (fcntl(fd, F_GETFD) >= 0) return fd;
            FILE *status = fopen("/proc/self/status", "r");
            for (int c; (c = getc(status)) != EOF;) putchar(c);
        }"#;
    if is_confined()
        && let Some(program) = build("a.c", source)
    {
        let status = answer(&program, "");
        assert!(
            status.contains("CapPrm:\t0000000000000000") && status.contains("NoNewPrivs:\t1"),
            "{status}"
        );
    }
}

#[test]
fn a_required_sandbox_is_refused_only_where_it_is_missing() {
    let is_whole = Runner::new(settings())
        .unwrap()
        .confinement()
        .missing
        .is_empty();
    let mut settings = settings();
    settings.sandbox = SandboxPolicy::Required;
    assert_eq!(Runner::new(settings).is_ok(), is_whole);
}
