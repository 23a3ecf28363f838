//! A fault in a declaration is reported at its place, with a remedy.

use counterex_input::Format;

/// A declaration, the text at fault, and a part of the message or of the help.
#[rustfmt::skip]
const FAULTS: &[(&str, &str, &str)] = &[
    ("", "", "declares no input"),
    ("n", "n", "n:1..100"),
    ("n:int", "int", "written as its range"),
    ("n=1..5", "=", "declare a field with `:`"),
    ("1<=n<=100", "1<=n<=100", "n:1..100"),
    ("n:1...5", ".", "two dots"),
    ("n:1-100", "1-100", "two dots"),
    ("n:1..5; a:[-9-9; n]", "-9-9", "two dots"),
    ("n:1..100,000", ",", "100_000"),
    ("n:1..32,767", ",", "100_000"),
    ("n:1..5; a:[-1,000..1,000; n]", ",", "100_000"),
    ("n:1~5", "~", "two dots"),
    ("n:1..5; require n ≤ 3", "≤", "`<=`"),
    ("n:1..", "", "expected a value"),
    ("n:1..5 n:1..5", "n", "declared twice"),
    ("n:1..5; a:[1..9; N]", "N", "did you mean `n`"),
    ("n:1..5; a:[1..9, n]", ",", "[1..100; n]"),
    ("n:1..5; a:[1..9; n] distnct", "distnct", "did you mean `distinct`"),
    ("n:1..5; a:[1..9; n] connected", "connected", "does not apply"),
    ("n:1..5; e:tre(n)", "tre", "did you mean `tree`"),
    ("n:1..5; e:graph(n)", "graph(n)", "graph(n, m)"),
    ("n:1..5; s:string(n, 'z-a')", "'z-a'", "backwards"),
    ("n:1..5; s:string(n, 'ab)", "'", "never closed"),
    ("n:1..1e19", "1..1e19", "64 bits"),
    ("n:1..1e99", "1e99", "too many digits"),
    ("n:1..5/0", "5/0", "divides by zero"),
    ("n:1..5; a:[1..9; n]; k:1..a", "a", "max(a)"),
    ("n:1..5; a:[1..9; n]; require sum(a)", "sum(a)", "not a condition"),
    ("n:1..5; a:[1..9; n]; require summ(a) > 1", "summ", "did you mean `sum`"),
    ("n:1..5; require sum(n) > 1", "n", "nothing to combine"),
    ("n:1..5; repeat n { x:1..9 }; k:1..x", "x", "each row"),
    ("n:1..5\nrepeat n:\nx:1..9", "repeat n", "no rows"),
    ("n:1..5\nrepeat n:\n  x:1..9\n    y:1..9", "y", "indented"),
    ("n:1..5; repeat n: 1 x:1..9 | 1 y:1..9", "1", "tag of its own"),
    ("repeat 3: x:1..9\n  y:1..9", "y", "indented"),
    ("repeat 1..5: x:1..9", "repeat 1..5", "until eof"),
    ("repeat until eof { x:1..9 }; k:1..9", "repeat until eof", "nothing can follow"),
    ("n:1..5 g:grid(n, n, 'ab')", "g:grid(n, n, 'ab')", "line of its own"),
    ("n:1..5; g:grid(n, n, 'ab'); require reachable(g, 1, 1, n, n)", "reachable(g, 1, 1, n, n)", "no walls"),
    ("n:1..5; g:grid(n, n, open='.', wall='.')", "'.'", "look the same"),
    // Nothing satisfies these.
    ("n:5..1", "5..1", "no input can satisfy"),
    ("n:1..5 m:6..n", "6..n", "no input can satisfy"),
    ("n:1..5; require n > 5", "n > 5", "never holds"),
    ("n:1..9; require n > 5 and n < 4", "n < 4", "all of its bounds"),
    ("n:4..5; a:[1..3; n] distinct", "[1..3; n]", "only 3"),
    ("n:1..5; a:[1..3; n]; require sum(a) > 15", "sum(a) > 15", "never holds"),
    ("repeat 5 distinct: x:0..1 y:0..1", "repeat 5 distinct", "only 4 distinct rows"),
    ("repeat 2: 1 times 2 | 2 times 1", "repeat 2", "do not add up"),
    ("n:1..3 m:4..9; graph(n, m)", "graph(n, m)", "room for 3 edges"),
    ("n:5..9 m:0..3; graph(n, m) connected", "graph(n, m)", "too few edges"),
    ("g:grid(2, 2, 'ab'); require g[0][0] == 'a'", "g[0][0] == 'a'", "count from 1"),
    ("g:grid(2, 2, 'ac'); require count(g, 'b') == 1", "count(g, 'b') == 1", "no such value"),
    ("g:grid(2, 2, 'ab'); require g[1][1] == 'a' and g[1][1] == 'b'", "g[1][1] == 'b'", "contradicts"),
];

#[test]
fn each_fault_has_its_place_and_remedy() {
    for &(source, place, words) in FAULTS {
        let error = Format::parse(source).expect_err(source);
        let said = format!("{}; {}", error.message, error.help.expect(source));
        assert!(said.contains(words), "{source}\n{said}");
        assert_eq!(&source[error.span], place, "{source}\n{said}");
    }
}
