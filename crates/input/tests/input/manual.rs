//! The examples in the language reference.

use crate::parse;

const MANUAL: &str = include_str!("../../../../docs/format.md");

/// Each declaration in the manual, and the input that follows it.
pub(crate) fn examples() -> Vec<(&'static str, &'static str)> {
    let blocks = |kind| {
        MANUAL
            .split("```")
            .filter_map(move |block| block.strip_prefix(kind))
    };
    assert_eq!(blocks("format\n").count(), blocks("input\n").count());
    blocks("format\n").zip(blocks("input\n")).collect()
}

#[test]
fn every_example_accepts_its_input_and_prints_it_back() {
    assert!(examples().len() >= 12);
    for (source, text) in examples() {
        let format = parse(source);
        let input = format
            .read(text)
            .unwrap_or_else(|error| panic!("{source}\n{error}"));
        assert_eq!(format.check(&input), Ok(()), "{source}");
        assert_eq!(format.print(&input), text);
    }
}
