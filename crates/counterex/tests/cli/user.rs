//! A user with an empty folder and no settings.

use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use serde_json::Value;
use tempfile::TempDir;

const BINARY: &str = env!("CARGO_BIN_EXE_counterex");

pub(crate) struct User {
    root: TempDir,
    cache: PathBuf,
}

pub(crate) struct Ran {
    pub(crate) status: i32,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

impl User {
    /// Shares its build cache with other tests, as several judges on one machine do.
    pub(crate) fn new() -> Self {
        let root = TempDir::new().unwrap();
        fs::create_dir(root.path().join("work")).unwrap();
        Self {
            root,
            cache: Path::new(env!("CARGO_TARGET_TMPDIR")).join("cache"),
        }
    }

    pub(crate) fn with_own_cache() -> Self {
        let user = Self::new();
        Self {
            cache: user.root.path().join("cache"),
            ..user
        }
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.root.path().join("work").join(name)
    }

    pub(crate) fn state(&self) -> PathBuf {
        self.root.path().join("state")
    }

    pub(crate) fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }

    pub(crate) fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Copies a file from under problems/.
    pub(crate) fn copy(&self, bundled: &str, name: &str) {
        self.write(
            name,
            fs::read(repository().join("problems").join(bundled)).unwrap(),
        );
    }

    /// A shell line in which `counterex` is the binary under test.
    pub(crate) fn shell(&self, line: &str) -> Command {
        let paths = env::var_os("PATH").unwrap();
        let folder = Path::new(BINARY).parent().unwrap().to_owned();
        let mut command = Command::new("sh");
        command
            .args(["-c", line])
            .current_dir(self.path(""))
            .env(
                "PATH",
                env::join_paths([folder].into_iter().chain(env::split_paths(&paths))).unwrap(),
            )
            .env("XDG_CACHE_HOME", &self.cache)
            .env("XDG_STATE_HOME", self.state())
            .env("XDG_CONFIG_HOME", self.root.path().join("config"))
            .env_remove("COUNTEREX_CHECKOUT")
            .env_remove("COUNTEREX_TESTLIB")
            .env_remove("CLICOLOR_FORCE")
            .stdin(Stdio::null());
        command
    }

    pub(crate) fn run(&self, line: &str) -> Ran {
        self.shell(line).output().unwrap().into()
    }

    /// Runs `counterex ARGUMENTS --json` and gives its one report. Budgets are far beyond need, so
    /// that a loaded machine changes no result.
    pub(crate) fn report(&self, arguments: &str, status: i32) -> Value {
        let shrink_time = if arguments.contains("--shrink-time") {
            ""
        } else {
            "--shrink-time 120s"
        };
        let mut lines = self
            .run(&format!("counterex {arguments} {shrink_time} --json"))
            .with_status(status)
            .json();
        assert_eq!(lines.len(), 1, "{lines:?}");
        lines.remove(0)
    }
}

impl From<Output> for Ran {
    fn from(output: Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self {
            status: output.status.code().unwrap_or(-1),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }
}

impl Ran {
    #[track_caller]
    pub(crate) fn with_status(self, status: i32) -> Self {
        assert_eq!(
            self.status, status,
            "stdout:\n{:.3000}\nstderr:\n{}",
            self.stdout, self.stderr
        );
        self
    }

    pub(crate) fn json(&self) -> Vec<Value> {
        self.stdout
            .lines()
            .map(|line| serde_json::from_str(line).unwrap())
            .collect()
    }
}

pub(crate) fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// Whether all of `programs` are installed. In CI they have to be.
pub(crate) fn has(programs: &[&str]) -> bool {
    let paths = env::var_os("PATH").unwrap();
    let missing = programs
        .iter()
        .find(|program| !env::split_paths(&paths).any(|folder| folder.join(program).is_file()));
    if let Some(program) = missing {
        assert!(
            env::var("CI").as_deref() != Ok("true"),
            "{program} is not installed"
        );
        // Written directly, because the test harness hides what `eprintln!` prints.
        let notice = format!(
            "skipped {}: {program} is not installed\n",
            thread::current().name().unwrap()
        );
        std::io::Write::write_all(&mut std::io::stderr(), notice.as_bytes()).unwrap();
    }
    missing.is_none()
}

/// The bound only keeps a broken test from hanging.
#[track_caller]
pub(crate) fn wait_until(mut condition: impl FnMut() -> bool) {
    let began = Instant::now();
    while !condition() {
        assert!(
            began.elapsed() < Duration::from_secs(180),
            "it never happened"
        );
        thread::sleep(Duration::from_millis(10));
    }
}

/// Each counterexample as `symptom size minimality`.
pub(crate) fn summaries(report: &Value) -> Vec<String> {
    let summary = |found: &Value| {
        let parts = [
            &found["symptom"]["kind"],
            &found["size_text"],
            &found["minimality"],
        ];
        parts.map(|part| part.as_str().unwrap()).join(" ")
    };
    report["counterexamples"]
        .as_array()
        .unwrap()
        .iter()
        .map(summary)
        .collect()
}
