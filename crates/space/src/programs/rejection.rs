//! Tells a validator's refusal from its crash, and finds the reason in what it printed.

use counterex_runner::{Ending, Outcome};
use counterex_text::{abridge, printable_line};

use crate::Rejection;

/// What a validator raises on purpose, or meets when it reads a malformed input.
const REFUSING_EXCEPTIONS: [&str; 11] = [
    "AssertionError",
    "EOFError",
    "Error",
    "Exception",
    "IllegalArgumentException",
    "IndexError",
    "InputMismatchException",
    "NoSuchElementException",
    "NumberFormatException",
    "StopIteration",
    "ValueError",
];

/// Why a validator did not accept an input, or `None` if it broke down.
pub(super) fn read(name: &str, outcome: &Outcome) -> Option<Rejection> {
    let stderr = String::from_utf8_lossy(&outcome.stderr);
    // A panic is how Rust and Go fail an assertion.
    let panicked = stderr.contains("panicked at") || stderr.starts_with("panic: ");
    let refused = match (&outcome.ending, &outcome.exception) {
        (Ending::Exited(_), None) => true,
        (Ending::Exited(_), Some(exception)) => {
            let unqualified = exception.rsplit('.').next().unwrap_or(exception);
            panicked || REFUSING_EXCEPTIONS.contains(&unqualified)
        }
        (Ending::Signalled(signal), _) => signal == "SIGABRT" && stderr.contains("Assertion"),
        _ => false,
    };
    let said = message(&stderr).or_else(|| message(&String::from_utf8_lossy(&outcome.stdout)));
    refused.then(|| Rejection {
        place: said.as_deref().and_then(place),
        rule: match said {
            Some(said) => format!("{name} says: {said}"),
            None => format!("{name} rejects it and gives no reason"),
        },
    })
}

/// The one line of a program's complaint that says the most.
pub(super) fn message(printed: &str) -> Option<String> {
    let lines: Vec<&str> = printed
        .lines()
        .map(str::trim)
        .filter(|line| line.chars().any(char::is_alphanumeric))
        .collect();
    let after = |marker: &str| {
        let position = lines.iter().position(|line| line.contains(marker))?;
        lines.get(position + 1)
    };
    let line = if printed.contains("Traceback (most recent call last)") {
        // A bare assertion is explained by its own source line, which stands just above.
        lines.iter().rfind(|line| **line != "AssertionError")?
    } else {
        after("panicked at")
            .or_else(|| lines.iter().find(|line| names_an_error(line)))
            .or(lines.first())?
    };
    let line = line.strip_prefix("FAIL ").unwrap_or(line);
    Some(abridge(&printable_line(line), 1, 300).trim_end().to_owned())
}

fn names_an_error(line: &str) -> bool {
    let first_word = line.split([' ', ':']).next().unwrap_or(line);
    first_word.ends_with("Error")
}

/// The place in the input that a message names, as `3:7: ...` or `... line 3, column 7`.
fn place(message: &str) -> Option<(usize, usize)> {
    let mut parts = message.splitn(3, ':').map(str::parse);
    if let (Some(Ok(line)), Some(Ok(column))) = (parts.next(), parts.next()) {
        return Some((line, column)).filter(|_| line > 0 && column > 0);
    }
    let lowered = message.to_lowercase();
    let words: Vec<&str> = lowered
        .split(|character: char| !character.is_alphanumeric())
        .collect();
    let number_after = |word: &str| {
        let mut pairs = words.windows(2).filter(|pair| pair[0] == word);
        pairs.find_map(|pair| pair[1].parse().ok().filter(|number| *number > 0))
    };
    Some((number_after("line")?, number_after("column").unwrap_or(1)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ruling(ending: Ending, exception: Option<&str>, stderr: &str) -> Option<Rejection> {
        let mut outcome = Outcome::new(ending);
        outcome.exception = exception.map(str::to_owned);
        outcome.stderr = stderr.into();
        read("v", &outcome)
    }

    #[test]
    fn a_message_gives_the_rule_and_the_place() {
        for (stderr, place) in [
            ("FAIL Expected EOLN (stdin, line 2)\n", Some((2, 1))),
            ("3:7: too large\n", Some((3, 7))),
            ("Line 4, column 2: not a digit\n", Some((4, 2))),
            ("the line is too long\n", None),
        ] {
            let rejection = ruling(Ending::Exited(3), None, stderr).unwrap();
            assert_eq!(rejection.place, place, "{stderr}");
            assert!(rejection.rule.starts_with("v says: ") && !rejection.rule.contains("FAIL"));
        }
    }

    #[test]
    fn a_bare_assertion_is_quoted() {
        let stderr = "Traceback (most recent call last):\n  File \"v.py\", line 2, in <module>\n    \
                      assert n <= 5\n           ^^^^^^\nAssertionError\n";
        let rejection = ruling(Ending::Exited(1), Some("AssertionError"), stderr).unwrap();
        assert_eq!(rejection.rule, "v says: assert n <= 5");
        assert_eq!(rejection.place, None);
    }

    #[test]
    fn a_breakdown_is_not_a_refusal() {
        let signal = |name: &str| Ending::Signalled(name.to_owned());
        let assertion = "v: v.cpp:4: int main(): Assertion `n <= 5' failed.";
        assert!(ruling(signal("SIGABRT"), None, assertion).is_some());
        assert!(ruling(signal("SIGABRT"), None, "double free").is_none());
        assert!(ruling(signal("SIGSEGV"), None, "").is_none());
        assert!(ruling(Ending::TimeLimit, None, "").is_none());
        assert!(ruling(Ending::Exited(1), Some("NameError"), "assert m").is_none());
    }
}
