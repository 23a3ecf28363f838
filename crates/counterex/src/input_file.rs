//! An input that the user gives, as a file or on standard input.

use std::io::IsTerminal;
use std::path::Path;

use counterex_grader::{Case, Judge};
use counterex_text::{Cleaned, clean_input, read_file, read_stream};

use crate::failure::Failure;
use crate::output;

const MAX_BYTES: u64 = 256 << 20;
/// How much of a long line is shown on each side of a fault.
const CONTEXT_CHARACTERS: usize = 40;

pub(crate) struct InputFile {
    name: String,
    cleaned: Cleaned,
}

impl InputFile {
    /// `-` is standard input.
    pub(crate) fn read(path: &Path) -> Result<Self, Failure> {
        let (name, bytes) = if path == Path::new("-") {
            let (name, stdin) = ("standard input", std::io::stdin());
            if stdin.is_terminal() {
                output::note("type or paste the input, then press Ctrl-D");
            }
            (name.to_owned(), read_stream(stdin.lock(), name, MAX_BYTES)?)
        } else {
            (path.display().to_string(), read_file(path, MAX_BYTES)?)
        };
        Ok(Self {
            name,
            cleaned: clean_input(&bytes),
        })
    }

    pub(crate) fn validate(&self, judge: &Judge) -> Result<Case, Failure> {
        judge.validate(&self.cleaned.text)?.map_err(|rejection| {
            let (place, excerpt) = match rejection.place {
                Some((line, column)) => (
                    format!(
                        ", line {}, column {column}",
                        line + self.cleaned.skipped_lines
                    ),
                    self.excerpt(line, column).unwrap_or_default(),
                ),
                None => Default::default(),
            };
            Failure::usage(format!(
                "{}{place}: not a valid input: {}\n{excerpt}\
                 Correct the input; `counterex show` prints a problem's format and samples.",
                self.name, rejection.rule
            ))
        })
    }

    fn excerpt(&self, line: usize, column: usize) -> Option<String> {
        let text = self.cleaned.text.lines().nth(line.checked_sub(1)?)?;
        let before = column.saturating_sub(1);
        let skipped = before.saturating_sub(CONTEXT_CHARACTERS);
        let shown: String = text
            .chars()
            .skip(skipped)
            .take(2 * CONTEXT_CHARACTERS)
            .collect();
        Some(format!(
            "  | {}\n  | {}^\n",
            shown.replace('\t', " "),
            " ".repeat(before - skipped)
        ))
    }
}
