//! Text under construction, and the blocks that every view is made of.

use counterex_text::printable_line;
use textwrap::{Options, WordSplitter, wrap};

use super::Style;
use super::paint::{FAINT, LABEL, NOTICE, PLAIN, pad, paint};
use crate::facts::Fact;

pub(super) const INDENT: &str = "  ";
const LABEL_WIDTH: usize = 9;

/// Whatever is added must be safe to print already.
pub(super) struct Page {
    text: String,
    width: usize,
}

impl Page {
    pub(super) fn new(style: Style) -> Self {
        // Narrower leaves no room beside a label; wider is hard to read.
        Self {
            text: String::new(),
            width: style.width.clamp(40, 120),
        }
    }

    pub(super) fn width(&self) -> usize {
        self.width
    }

    pub(super) fn line(&mut self, line: &str) {
        self.verbatim(line.trim_end_matches(' '));
    }

    /// Keeps trailing spaces, which some validators demand of an input.
    pub(super) fn verbatim(&mut self, line: &str) {
        self.text += line;
        self.text.push('\n');
    }

    pub(super) fn indented(&mut self, text: &str) {
        for line in text.lines() {
            self.line(&format!("{INDENT}{line}"));
        }
    }

    /// One blank line, however often it is asked for.
    pub(super) fn gap(&mut self) {
        if !self.text.is_empty() && !self.text.ends_with("\n\n") {
            self.text.push('\n');
        }
    }

    pub(super) fn prose(&mut self, style: anstyle::Style, text: &str) {
        self.hanging("", style, text);
    }

    /// Wraps `text` to the right of `lead`. Words stay whole, so that a path can be copied.
    pub(super) fn hanging(&mut self, lead: &str, style: anstyle::Style, text: &str) {
        let margin = textwrap::core::display_width(lead);
        let options = Options::new(self.width.saturating_sub(margin))
            .break_words(false)
            .word_splitter(WordSplitter::NoHyphenation);
        for (number, line) in wrap(text, options).iter().enumerate() {
            let lead = pad(if number == 0 { lead } else { "" }, margin);
            self.line(&(lead + &paint(style, line)));
        }
    }

    pub(super) fn facts(&mut self, facts: &[Fact]) {
        for fact in facts {
            let colour = if fact.needs_attention() {
                NOTICE.bold()
            } else {
                LABEL
            };
            let label = pad(&paint(colour, fact.label), LABEL_WIDTH);
            self.hanging(&format!("{INDENT}{label}"), PLAIN, &fact.text);
        }
    }

    /// A command alone on its line, so that it can be pasted.
    pub(super) fn replay(&mut self, command: Option<&String>) {
        if let Some(command) = command {
            self.gap();
            self.line(&paint(FAINT, "replay:"));
            self.line(&printable_line(command));
        }
    }

    pub(super) fn finish(self) -> String {
        self.text.trim_end_matches('\n').to_owned() + "\n"
    }
}
