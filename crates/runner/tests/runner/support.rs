//! What the tests share.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;
use std::time::Duration;

use counterex_runner::{CompileError, Job, Limits, Outcome, Program, Runner, Settings, Source};

pub(crate) const MEGABYTE: u64 = 1 << 20;

/// Far more than any well-behaved program here needs.
pub(crate) const AMPLE: Limits = Limits::new(Duration::from_secs(20), 256 * MEGABYTE);

/// Names the cache of a copy of these tests that another test has started.
pub(crate) const CACHE_VARIABLE: &str = "RUNNER_TEST_CACHE";

pub(crate) fn settings() -> Settings {
    let usual = || Path::new(env!("CARGO_TARGET_TMPDIR")).join("runner-cache");
    Settings::new(std::env::var_os(CACHE_VARIABLE).map_or_else(usual, PathBuf::from))
}

/// Each test has its own, so that its helper processes end with it.
pub(crate) fn runner() -> Runner {
    Runner::new(settings()).unwrap()
}

/// A runner with `text` as the user's language file.
pub(crate) fn runner_with_languages(text: &str) -> Runner {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, text).unwrap();
    let mut settings = settings();
    settings.languages_file = Some(file.path().to_owned());
    Runner::new(settings).unwrap()
}

/// Says that something is skipped, which continuous integration does not allow.
pub(crate) fn skip(reason: &str) {
    assert!(std::env::var("CI").as_deref() != Ok("true"), "{reason}");
    eprintln!("skipped: {reason}");
}

/// Whether the language, given by name or extension, is installed.
pub(crate) fn has(language: &str) -> bool {
    static PROBER: LazyLock<Runner> = LazyLock::new(runner);
    let remedy = PROBER.toolchain(language).unwrap().remedy;
    remedy.inspect(|remedy| skip(remedy)).is_none()
}

pub(crate) fn is_confined() -> bool {
    let missing = runner().confinement().missing;
    if !missing.is_empty() {
        skip(&format!("no {}", missing.join(" or ")));
    }
    missing.is_empty()
}

/// `None` if the language that the name's extension stands for is not installed.
pub(crate) fn try_build(
    name: &str,
    text: impl AsRef<[u8]>,
) -> Option<Result<Program, CompileError>> {
    has(name.rsplit('.').next().unwrap())
        .then(|| runner().build(&Source::text(name, text)).unwrap())
}

pub(crate) fn build(name: &str, text: impl AsRef<[u8]>) -> Option<Program> {
    try_build(name, text)
        .map(|built| built.unwrap_or_else(|error| panic!("{name}: {}", error.output)))
}

pub(crate) fn built(source: &Source) -> Program {
    runner()
        .build(source)
        .unwrap()
        .unwrap_or_else(|error| panic!("{}", error.output))
}

pub(crate) fn run(program: &Program, input: &str) -> Outcome {
    program.run(&Job::new(input.as_bytes(), AMPLE)).unwrap()
}

/// The output of a run that must succeed.
pub(crate) fn answer(program: &Program, input: &str) -> String {
    let outcome = run(program, input);
    assert!(
        outcome.succeeded(),
        "{:?}: {}",
        outcome.ending,
        text(&outcome.stderr)
    );
    text(&outcome.stdout).trim().to_owned()
}

pub(crate) fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into_owned()
}

/// Runs the tests whose names hold `filter` in a new process, ignored ones too.
pub(crate) fn these_tests(executable: Option<&Path>, filter: &str) -> Command {
    let mut command =
        Command::new(executable.map_or_else(|| std::env::current_exe().unwrap(), Path::to_owned));
    command.args([filter, "--include-ignored", "--nocapture"]);
    command
}

pub(crate) fn assert_passes(command: &mut Command) {
    let output = command.output().unwrap();
    let said = text(&[output.stdout, output.stderr].concat());
    assert!(
        output.status.success() && !said.contains("ok. 0 passed"),
        "{said}"
    );
}

/// Waits, for a long time if need be, until `condition` holds.
pub(crate) fn eventually(what: &str, mut condition: impl FnMut() -> bool) {
    let holds = (0..6000).any(|_| {
        std::thread::sleep(Duration::from_millis(10));
        condition()
    });
    assert!(holds, "it never came true that {what}");
}
