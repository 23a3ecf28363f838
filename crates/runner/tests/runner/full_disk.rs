//! A full disk is the judge's trouble, never a verdict.
#![cfg(target_os = "linux")]

use std::fs;
use std::process::Command;

use counterex_runner::{Job, Runner, RunnerError, Settings, Source};

use crate::support::{AMPLE, assert_passes, build};

#[test]
#[ignore = "fills its temporary folder, so another test gives it a small one"]
fn on_a_small_disk() {
    let folder = std::env::temp_dir();
    let writer = "#include <stdio.h>\nint main() { FILE *f = fopen(\"f\", \"w\"); return !f || fputs(\"7\", f) < 0 || fclose(f); }";
    let Some(program) = build("a.c", writer) else {
        return;
    };
    assert!(fs::write(folder.join("filler"), vec![1; 5 << 20]).is_err());

    let job = Job::new(b"", AMPLE);
    let fresh_cache = Runner::new(Settings::new(folder.join("cache"))).unwrap();
    for error in [
        program.run(&job).unwrap_err(),
        program.run_warm(&job).unwrap_err(),
        fresh_cache.build(&Source::text("a.c", writer)).unwrap_err(),
    ] {
        assert!(matches!(error, RunnerError::DiskFull { .. }), "{error}");
    }
}

#[test]
fn a_full_disk_is_an_error_of_the_judge() {
    let folder = tempfile::tempdir().unwrap();
    let with_small_disk = |then: &str| {
        let mut command = Command::new("unshare");
        let script = format!("mount -t tmpfs -o size=4m small \"$TMPDIR\" && {then}");
        command
            .args(["--map-root-user", "--mount", "sh", "-c", &script])
            .env("TMPDIR", folder.path());
        command
    };
    if !with_small_disk("true")
        .output()
        .is_ok_and(|output| output.status.success())
    {
        eprintln!("skipped: this system does not allow a private mount");
        return;
    }
    assert_passes(
        with_small_disk("exec \"$0\" on_a_small_disk --ignored")
            .arg(std::env::current_exe().unwrap()),
    );
}
