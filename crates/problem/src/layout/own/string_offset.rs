//! From a place in the value of a TOML string to the place in the file.

/// Where the byte `offset` of the value is written in `literal`, which includes its quotes.
pub(super) fn offset_in_literal(literal: &str, offset: usize) -> usize {
    let is_multiline = literal.starts_with("\"\"\"") || literal.starts_with("'''");
    let has_escapes = literal.starts_with('"');
    let mut rest = literal
        .get(if is_multiline { 3 } else { 1 }..)
        .unwrap_or("");
    if is_multiline {
        rest = rest.strip_prefix('\n').unwrap_or(rest);
    }
    let mut passed = 0;
    while !rest.is_empty() {
        let (written, meant) = next_unit(rest, has_escapes);
        if passed + meant > offset {
            break;
        }
        passed += meant;
        rest = rest.get(written..).unwrap_or("");
    }
    literal.len() - rest.len()
}

/// The lengths of the next character or escape: as it is written, and in the value.
fn next_unit(text: &str, has_escapes: bool) -> (usize, usize) {
    let Some(escape) = text.strip_prefix('\\').filter(|_| has_escapes) else {
        let length = text.chars().next().map_or(1, char::len_utf8);
        return (length, length);
    };
    let digits = match escape.bytes().next() {
        Some(b'x') => 2,
        Some(b'u') => 4,
        Some(b'U') => 8,
        // A backslash at the end of a line swallows the white space after it.
        Some(b' ' | b'\t' | b'\n') => return (text.len() - escape.trim_start().len(), 0),
        _ => return (2, 1),
    };
    let character = escape
        .get(1..=digits)
        .and_then(|code| char::from_u32(u32::from_str_radix(code, 16).ok()?));
    (2 + digits, character.map_or(1, char::len_utf8))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_marker_is_found_in_every_kind_of_string() {
        let literals = [
            r#""a@""#,
            r"'a\n@'",
            r#""a\n\t\"\u00e9\U0001F600\x41 @""#,
            "\"\"\"\n미로\n  b @\n\"\"\"",
            "\"\"\"a \\  \n   @\"\"\"",
            "'''\n\\\n@'''",
        ];
        for literal in literals {
            let table: toml::Table = format!("key = {literal}").parse().unwrap();
            let offset = table["key"].as_str().unwrap().find('@').unwrap();
            let found = offset_in_literal(literal, offset);
            assert_eq!(Some(found), literal.find('@'), "{literal}");
        }
    }
}
