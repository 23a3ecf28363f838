//! The part of a long text that is worth showing, with its control characters spelt out.

use counterex_text::{abridge, printable, printable_line};

use crate::units::plural;

const WHOLE_INPUT_LINES: usize = 40;
const WHOLE_INPUT_BYTES: usize = 2000;
const STDERR_LINES_AT_EACH_END: usize = 5;

/// Whether an input is short enough to be shown whole, so that it can be copied from the screen.
pub(crate) fn is_short(input: &str) -> bool {
    input.len() <= WHOLE_INPUT_BYTES && input.lines().count() <= WHOLE_INPUT_LINES
}

/// The first lines of a text, without a final line break.
pub(crate) fn head(text: &str, max_lines: usize, max_width: usize) -> String {
    printable(abridge(text, max_lines, max_width).trim_end())
}

/// Both ends of stderr, since Java names the exception first and Python last.
pub(crate) fn stderr(text: &str, max_width: usize) -> String {
    let lines: Vec<&str> = text.trim_end().lines().collect();
    let each_end = STDERR_LINES_AT_EACH_END;
    let left_out = lines.len().saturating_sub(2 * each_end);
    if left_out <= 1 {
        return head(text.trim_end(), lines.len(), max_width);
    }
    format!(
        "{}\n… {}\n{}",
        head(&lines[..each_end].join("\n"), each_end, max_width),
        plural(left_out as u64, "more line"),
        head(
            &lines[each_end + left_out..].join("\n"),
            each_end,
            max_width
        ),
    )
}

/// A compiler's first messages; the later ones mostly follow from them.
pub(crate) fn compiler_output(text: &str) -> String {
    head(text, 40, 240)
}

/// A checker's message or an error, which may be of any length.
pub(crate) fn message(text: &str) -> String {
    head(text.trim(), 12, 600)
}

/// The first line of a text, for a table cell.
pub(crate) fn first_line(text: &str, max_width: usize) -> String {
    let line = text.trim().lines().next().unwrap_or_default();
    match line.char_indices().nth(max_width) {
        Some((cut, _)) => printable_line(&line[..cut]) + "…",
        None => printable_line(line),
    }
}
