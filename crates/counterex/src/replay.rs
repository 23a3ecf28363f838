//! Command lines that repeat a run.

use std::borrow::Cow;
use std::path::Path;
use std::time::Duration;

use clap::ValueEnum;
use counterex_grader::{Counterexample, Minimality, Mode, Report};
use counterex_runner::Source;

use crate::cli::{CaseArgs, ExamineArgs, ProblemArgs};

/// An input of up to this many bytes goes into the line itself, which then needs no file.
const LONGEST_INLINE_INPUT: usize = 80;

/// A command line being put together, quoted for a POSIX shell.
pub(crate) struct CommandLine(String);

impl CommandLine {
    pub(crate) fn new(command: &str) -> Self {
        let program = std::env::args_os()
            .next()
            .unwrap_or_else(|| "counterex".into());
        Self(format!("{} {command}", quote(&program.to_string_lossy())))
    }

    fn word(mut self, word: &str) -> Self {
        self.0 = format!("{} {}", self.0, quote(word));
        self
    }

    /// `./` keeps a name with a leading dash from being read as an option.
    fn path(self, path: &str) -> Self {
        if path.starts_with('-') {
            self.word(&format!("./{path}"))
        } else {
            self.word(path)
        }
    }

    fn flag(self, name: &str, is_set: bool) -> Self {
        if is_set { self.word(name) } else { self }
    }

    pub(crate) fn option(self, name: &str, value: Option<impl ToString>) -> Self {
        match value.map(|value| value.to_string()) {
            Some(value) if value.starts_with('-') => self.word(&format!("{name}={value}")),
            Some(value) => self.word(name).word(&value),
            None => self,
        }
    }

    pub(crate) fn problem(self, args: &ProblemArgs) -> Self {
        let one_line = |format: &str| format.lines().count() <= 1;
        let (short, long) = match args.format.as_deref() {
            Some(format) if !one_line(format) => (None, Some(format)),
            format => (format, None),
        };
        let mut line = (self.option("-p", args.problem.as_ref()))
            .option("--reference", args.reference.as_deref().map(Path::display))
            .option("--format", short)
            .option("--generator", args.generator.as_deref().map(Path::display))
            .option("--validator", args.validator.as_deref().map(Path::display))
            .option("--checker", args.checker.as_ref())
            .option("--time-limit", args.time_limit.map(seconds))
            .option("--memory-limit", args.memory_limit.map(megabytes))
            .flag("--no-allowances", args.no_allowances);
        if let Some(format) = long {
            line.0 += &format!(" --format \"$({})\"", printf(format));
        }
        line
    }

    fn cases(self, args: &CaseArgs) -> Self {
        let strategy = args
            .strategy
            .to_possible_value()
            .filter(|name| name.get_name() != "mixed");
        (self.option("--seed", Some(args.seed)))
            .option("--cases", args.cases)
            .option("--time", args.time.map(seconds))
            .option("--max-size", args.max_size)
            .option("--strategy", strategy.as_ref().map(|name| name.get_name()))
    }

    /// The solution, the input if there is one, and what bears on how they are judged.
    fn subject(self, solution: &Source, input: Option<&str>, args: &ExamineArgs) -> Self {
        let line = match &args.cmd {
            Some(command) => self.option("--cmd", Some(command)),
            None => self.path(solution.name()),
        };
        let line = match input {
            Some("-") => line.word("-"),
            Some(file) => line.path(file),
            None => line,
        };
        (line.problem(&args.problem))
            .option("--language", args.language.as_ref())
            .flag("--cold", args.machine.cold)
            .flag("--no-sandbox", args.machine.no_sandbox)
    }

    pub(crate) fn finish(self) -> String {
        self.0
    }
}

/// Gives a report and its counterexamples their replay lines. `input` is what `shrink` was given.
pub(crate) fn attach(
    report: &mut Report,
    solution: &Source,
    input: Option<&Path>,
    args: &ExamineArgs,
) {
    let input = input.map(|path| path.to_string_lossy());
    let command = match report.mode {
        Mode::Grade => "grade",
        Mode::Find => "find",
        Mode::Shrink => "shrink",
    };
    let mut whole = CommandLine::new(command).subject(solution, input.as_deref(), args);
    if report.mode != Mode::Shrink {
        whole = whole.cases(&args.cases);
    }
    let whole = whole
        .flag("--all", args.all)
        .option(
            "--shard",
            report
                .shard
                .map(|shard| format!("{}/{}", shard.index, shard.count)),
        )
        .option("--shrink-time", args.shrink_time.map(seconds));
    report.replay = Some(whole.finish());
    for found in &mut report.counterexamples {
        found.replay = for_counterexample(found, solution, args);
    }
}

fn for_counterexample(
    found: &Counterexample,
    solution: &Source,
    args: &ExamineArgs,
) -> Option<String> {
    let (pipe, input) = match &found.saved_to {
        _ if found.input.len() <= LONGEST_INLINE_INPUT => {
            (format!("{} | ", printf(&found.input)), "-")
        }
        saved_to => (String::new(), saved_to.as_deref()?),
    };
    // Given more time, an unfinished input would turn into another.
    let no_shrinking = (found.minimality == Minimality::Unfinished).then_some("0");
    let line = CommandLine::new("shrink")
        .subject(solution, Some(input), args)
        .option("--time", no_shrinking);
    Some(pipe + &line.finish())
}

/// A command that prints `text`, on one line.
fn printf(text: &str) -> String {
    let format = text
        .replace('\\', "\\\\")
        .replace('%', "%%")
        .replace('\n', "\\n")
        .replace('\'', "\\047");
    format!(
        "printf {}'{format}'",
        if text.starts_with('-') { "-- " } else { "" }
    )
}

fn quote(word: &str) -> Cow<'_, str> {
    let is_plain = |character: char| character.is_alphanumeric() || "-_./:=+,@".contains(character);
    if !word.is_empty() && word.chars().all(is_plain) {
        word.into()
    } else {
        format!("'{}'", word.replace('\'', r"'\''")).into()
    }
}

fn seconds(time: Duration) -> String {
    format!("{}s", time.as_secs_f64())
}

fn megabytes(bytes: u64) -> String {
    format!("{}MB", bytes as f64 / f64::from(1 << 20))
}

#[cfg(test)]
mod tests {
    use std::process::Command;

    use super::*;

    fn shell_prints(line: &str) -> String {
        String::from_utf8(
            Command::new("sh")
                .args(["-c", line])
                .output()
                .unwrap()
                .stdout,
        )
        .unwrap()
    }

    #[test]
    fn a_shell_reads_back_what_was_quoted() {
        for text in [
            "-1 2\n",
            "50% of \\n\n",
            "it's $HOME `x` \"y\"\n",
            "미로 탐색\n",
        ] {
            assert_eq!(shell_prints(&printf(text)), text);
            assert_eq!(shell_prints(&format!("printf %s {}", quote(text))), text);
        }
    }
}
