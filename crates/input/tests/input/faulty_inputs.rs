//! An invalid input is reported with its line, its column and the broken rule.

use crate::{lines, parse};

const LIST: &str = "n:1..5; a:[1..9; n] distinct; require sum(a) < 20";
const MAZE: &str = "n:1..5 m:1..5; g:grid(n, m, open='0', wall='1')
                    require g[n][m] == '0' and reachable(g, 1, 1, n, m)";
const DAG: &str = "n:1..5 m:0..9; edges:dag(n, m)";
const QUERIES: &str = "q:1..5; repeat q: 1 x:1..9 times 1 | 2";

#[rustfmt::skip]
const FAULTS: &[(&str, &str, &str)] = &[
    (LIST, "", "line 1, column 1: expected n (an integer in `1..5`), found the end of the input"),
    (LIST, "6", "line 1, column 1: n is 6, but must be at most 5 (`1..5`)"),
    (LIST, "02", "line 1, column 1: expected n (an integer with no leading zero or needless sign), found `02`"),
    (LIST, "2 1 2", "line 1, column 3: expected the end of the line after n, found `1`"),
    (LIST, "2//1 2", "line 2, column 1: expected a[1] (an integer in `1..9`), found an empty line"),
    (LIST, "2/1/2", "line 2, column 2: expected a[2] (an integer in `1..9`), found the end of the line"),
    (LIST, "2/1 \u{1b}x", "line 2, column 3: expected a[2] (an integer in `1..9`), found `\\u{1b}x`"),
    (LIST, "2/1   0", "line 2, column 5: a[2] is 0, but must be at least 1 (`1..9`)"),
    (LIST, "3/4 5 4", "line 2, column 5: a[3] is 4, but that occurs earlier, and the values of a must be distinct"),
    (LIST, "3/9 8 7", "line 2, column 1: the rule `sum(a) < 20` does not hold"),
    (LIST, "1/1// 7", "line 4, column 2: expected the end of the input, found `7`"),
    (MAZE, "2 2/00", "line 3, column 1: expected g[2], found the end of the input"),
    (MAZE, "2 2/00/0x", "line 3, column 2: expected g[2][2] (one of `0`, `1`), found `x`"),
    (MAZE, "2 2/000/00", "line 2, column 3: the number of characters in g[1] is 3, but must be 2"),
    (MAZE, "1 2/0 0", "line 2, column 2: the number of characters in g[1] is 1, but must be 2; they are written with no spaces between them"),
    (MAZE, "2 2/00/01", "line 3, column 2: the rule `g[n][m] == '0'` does not hold"),
    (MAZE, "2 2/01/10", "line 2, column 1: the rule `reachable(g, 1, 1, n, m)` does not hold"),
    (DAG, "3 2/1 2/3 3", "line 3, column 1: the edge 3 3 is a loop, which is not allowed"),
    (DAG, "3 2/1 2/1 2", "line 3, column 1: the edge 1 2 occurs earlier, and no edge may occur twice"),
    (DAG, "3 3/3 1/2 3/3 2", "line 3, column 1: the edge 2 3 lies on a cycle, but the graph must be acyclic"),
    ("n:1..5; tree(n)", "4/1 2/2 3/3 1", "line 4, column 1: the edge 3 1 closes a cycle, which is not allowed"),
    ("graph(4, 3) connected", "1 2/2 3/3 1", "line 1, column 1: the graph has 2 components, but must be connected"),
    ("k:1..n n:1..9", "5 4", "line 1, column 3: the rule `k:1..n` does not hold"),
    (QUERIES, "2/2/3", "line 3, column 1: expected a tag (one of `1`, `2`), found `3`"),
    (QUERIES, "2/2/2", "line 2, column 1: the number of rows of form 1 in `repeat q` is 0, but must be 1"),
    ("repeat until '0': x:1..9", "1/2", "line 3, column 1: expected the closing line `0`, found the end of the input"),
];

#[test]
fn each_fault_has_its_place_and_rule() {
    for &(source, text, expected) in FAULTS {
        let error = parse(source).read(&lines(text)).expect_err(text);
        assert_eq!(error.to_string(), expected);
    }
}
