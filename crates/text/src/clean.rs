//! The clean form of a test input.

use crate::decode_plain;

/// An input as a solution should receive it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Cleaned {
    /// No blank lines around it, no trailing spaces, and a final newline unless it is empty.
    pub text: String,
    /// Blank lines dropped from the top; add this to a line number to point into the original.
    pub skipped_lines: usize,
}

/// Cleans an input that a person saved or pasted.
pub fn clean_input(bytes: &[u8]) -> Cleaned {
    let decoded = decode_plain(bytes);
    let mut text = String::with_capacity(decoded.len() + 1);
    let mut skipped_lines = 0;
    for line in decoded.trim_end().lines().map(str::trim_end) {
        if text.is_empty() && line.is_empty() {
            skipped_lines += 1;
        } else {
            text.push_str(line);
            text.push('\n');
        }
    }
    Cleaned {
        text,
        skipped_lines,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn surrounding_blank_lines_go_and_inner_ones_stay() {
        let cleaned = clean_input(b"\r\n \r\n2 3 \r\n\r\n011\t\r\n\r\n");
        assert_eq!(cleaned.text, "2 3\n\n011\n");
        assert_eq!(cleaned.skipped_lines, 2);
    }

    #[test]
    fn a_final_newline_is_added() {
        assert_eq!(clean_input(b"1").text, "1\n");
        assert_eq!(clean_input(b" \n").text, "");
    }

    proptest::proptest! {
        #![proptest_config(proptest::test_runner::Config {
            rng_seed: proptest::test_runner::RngSeed::Fixed(1),
            ..Default::default()
        })]
        #[test]
        fn any_bytes_give_clean_lines(bytes: Vec<u8>) {
            let text = clean_input(&bytes).text;
            assert!(!text.contains('\r') && !text.contains(" \n") && !text.starts_with('\n'));
        }
    }
}
