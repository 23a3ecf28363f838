//! Size, distance, bounds and places.

use crate::{lines, parse};

#[test]
fn size_counts_values_and_distance_starts_at_the_simplest() {
    for (source, text, size, distance) in [
        (
            "n:1..9 m:1..9; grid(n, m, open='1', wall='0')",
            "2 3/100/111",
            8,
            1 + 2 + 2,
        ),
        (
            "a:-9..9 b:5..9 c:-9..-2 d:a..9",
            "-3 7 -4 1",
            4,
            3 + 2 + 2 + 1,
        ),
        ("s:string(1..9, 'A-Z') x:0.0..9.0", "ABC 1.5", 4, 3 + 15),
        ("x:{-5, 2, 70} w:{yes, no}", "-5 no", 2, 1 + 1),
        (
            "repeat until '0 0': push x:1..9 | pop",
            "push 3/pop/0 0",
            5,
            2 + 1,
        ),
        (
            "[-2^63..2^63-1; 2]",
            "-9223372036854775808 -9223372036854775808",
            2,
            1 << 64,
        ),
    ] {
        let format = parse(source);
        let input = format.read(&lines(text)).unwrap();
        assert_eq!(
            (format.size(&input), format.distance(&input)),
            (size, distance),
            "{source}"
        );
    }
}

#[test]
fn an_input_says_which_bounds_it_reaches() {
    let format = parse("n:2..5; a:[1..n; n]; s:string(1..3); tree(n) w:0..9");
    let describe = |bounds: Vec<_>| bounds.iter().map(ToString::to_string).collect::<Vec<_>>();
    assert_eq!(format.bounds().len(), 10);
    let input = format.read(&lines("3/2 3 2/abc/1 2 0/2 3 5")).unwrap();
    assert_eq!(
        describe(format.bounds_reached(&input)),
        [
            "the upper bound of a (1..n)",
            "the upper bound of the length of s",
            "the lower bound of an edge's ends (tree(n))",
            "the upper bound of an edge's ends (tree(n))",
            "the lower bound of w (0..9)",
        ]
    );
}

#[test]
fn every_value_is_located_in_the_printed_text() {
    let format = parse("n:1..9; repeat n: x:1..99 s:string(1..3)");
    let input = format.read(&lines("2/10 ab/7 c")).unwrap();
    let text = format.print(&input);
    let found: Vec<_> = (format.locate(&input).into_iter())
        .map(|place| {
            (
                &text[place.span],
                input.get(&place.path).unwrap().numbers()[place.index],
            )
        })
        .collect();
    assert_eq!(
        found,
        [("2", 2), ("10", 10), ("a", 0), ("b", 1), ("7", 7), ("c", 2)]
    );
}
