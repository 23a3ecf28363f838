//! The declaration that each kind of input gets.

use counterex_inference::Hypothesis;

use crate::{infer, text};

const HYPOTHESES: [Hypothesis; 4] = [
    Hypothesis::Observed,
    Hypothesis::Widened,
    Hypothesis::Relaxed,
    Hypothesis::Bare,
];

/// Also checks that every hypothesis reads every sample, and agrees on its size.
#[track_caller]
fn declares(samples: &[&str], observed: &str) {
    let structure = infer(samples);
    assert_eq!(structure.declaration(Hypothesis::Observed), observed);
    for hypothesis in HYPOTHESES {
        let declaration = structure.declaration(hypothesis);
        let format = structure.format(hypothesis).expect(&declaration);
        for sample in samples.iter().map(|sample| text(sample)) {
            let input = format.read(&sample).expect(&declaration);
            assert_eq!(format.size(&input), structure.measure(&sample).size);
        }
    }
}

#[test]
fn lists() {
    declares(&["3/70 20 70", "4/50 90 30 40"], "n:1..4; a:[20..90; n]");
    declares(
        &["3/20/35/70", "4/30/40/50/90"],
        "n:1..4; x:[20..90; n] distinct sorted lines",
    );
    declares(
        &["2/30 50 30 20", "3/90 20 40 90 50 60"],
        "n:1..3; a:[20..90; 2*n]",
    );
    declares(&["3 70 20 70", "2 50 90"], "n:1..3 a:[20..90; n]");
    declares(&["3/2 3 1", "4/4 1 3 2"], "n:1..4; a:permutation(n)");
    declares(
        &["3/0.5 -1.25 0.5", "2/2 0.75"],
        "n:1..3; a:[-1.25..2.00; n]",
    );
    declares(
        &["3 90/70 20 70", "2 100/50 60"],
        "n:1..3 x:90..100; a:[20..x-1; n]; require sum(a) >= x",
    );
}

#[test]
fn strings_and_words() {
    declares(
        &["5/abcab/dd", "3/cab/abcd"],
        "n:1..5; s:string(n, 'abc'); r:string(1..4, 'a-d')",
    );
    declares(&["4/1011", "3/110"], "n:1..4; s:string(n, '10')");
    declares(
        &["it's a line/and another", "one more"],
        r#"repeat 1..2 until eof distinct { s:string(1..11, "adehil-orst' ") }"#,
    );
    declares(
        &["left 7", "right 9", "left 20", "right 8"],
        r#"s:{"left", "right"} x:7..20"#,
    );
}

#[test]
fn grids() {
    declares(
        &["2 3/011/010", "3 4/0100/1111/1000"],
        "n:1..3 m:1..4; require m > n; s:grid(n, m, open='0', wall='1'); require s[1][1] == '0'; require s[n][m] == '0'",
    );
    declares(
        &["2 3/110/011", "3 4/1011/1110/0011"],
        "n:1..3 m:1..4; require m > n; s:grid(n, m, open='1', wall='0'); require s[1][1] == '1'; require s[n][1] == '0'; require s[n][m] == '1'; require reachable(s, 1, 1, n, m)",
    );
    declares(
        &["2 3/S#E/...", "3 4/.E.#/#.../S.##"],
        "n:1..3 m:1..4; require m > n; s:grid(n, m, open='.', wall='#', marker1='E', marker2='S'); require count(s, 'E') == 1; require count(s, 'S') == 1; require reachable(s, 'E', 'S')",
    );
    declares(
        &["3 2/11 50 13/14 15 16", "2 3/17 18/19 20/21 22"],
        "n:1..3 m:1..3; a:grid(m, n, 11..50)",
    );
    declares(
        &["2/70/30 80", "3/20/90 40/50 60 50"],
        "n:1..3; repeat n distinct as i { a:[20..90; i] }",
    );
}

#[test]
fn trees_and_graphs() {
    declares(&["4/1 2/3 2/2 4", "5/2 1/1 3/4 3/3 5"], "n:2..5; tree(n)");
    declares(
        &["4/0 1 70/2 1 70/1 3 20", "3/2 0 50/0 1 90"],
        "n:2..4; tree(n) base=0 z:20..90",
    );
    declares(&["4/1 1 2", "6/1 2 1 4 2"], "n:2..6; a:parents(n)");
    declares(
        &["4/2 0 2 3", "5/0 1 1 5 2"],
        "n:1..5; a:parents(n, root=0)",
    );
    declares(
        &["4 5/1 2/2 3/3 1/4 1/2 4", "5 4/1 2/3 2/3 4/5 4"],
        "n:2..5 m:1..5; graph(n, m) connected",
    );
    declares(
        &["4 5/1 2/2 1/3 3/4 1/1 2", "5 2/1 2/5 4"],
        "n:2..5 m:1..5; graph(n, m) multi loops",
    );
    declares(
        &["4 4/2 1/1 3/2 3/4 3", "5 2/1 2/5 4"],
        "n:2..5 m:1..4; require m <= n; graph(n, m) directed acyclic",
    );
}

#[test]
fn queries() {
    declares(
        &["4 3/70 20 70 30/1 4/2 2/2 3", "5 2/50 90 30 40 30/3 5/1 2"],
        "n:1..5 m:1..3; require m < n; a:[20..90; n]; repeat m { x:1..n-1 y:1..n distinct; require y >= x }",
    );
    declares(
        &["3/push 70/pop/push 20", "4/pop/push 50/push 90/pop"],
        r#"n:1..4; repeat n { | "pop" | "push" x:20..90 }"#,
    );
    declares(
        &["4 1 2/1 4/2 1 3/2 2 2", "6 3 1/1 1/2 3 6/1 5/1 2"],
        "n:1..6 m:1..3 k:1..2; require m <= n; require k <= n; repeat m+k { | 1 x:1..n times m | 2 y:1..n-1 z:y..n times k }",
    );
}

#[test]
fn test_cases_and_endings() {
    declares(
        &["2/3/70 20 70/1/50", "3/2/90 30/4/40 30 60 80/1/20"],
        "t:1..3; repeat t { n:1..4; a:[20..90; n] }",
    );
    declares(
        &["2/2/70 20/70 20/1/50 30", "1/3/90 30/40 30/60 80"],
        "t:1..2; repeat t { n:1..3; repeat n { x:40..90 y:20..80 sorted } }",
    );
    declares(
        &["2/ab/7/cab/9", "3/b/8/ca/7/cc/8"],
        "t:1..3; repeat t { s:string(1..3, 'abc'); x:7..9 }",
    );
    declares(
        &["70 20/70 20/50 90/0 0", "30 40/0 0"],
        r#"repeat 1..3 until "0 0" { x:30..70 nonincreasing y:20..90 }"#,
    );
    declares(
        &["70 20/70 20/50 90", "30 40"],
        "repeat 1..3 until eof { x:30..70 nonincreasing y:20..90 }",
    );
    declares(
        &["2//70//20", "1//50"],
        "t:1..2; repeat t { blank; x:20..70 }",
    );
}

#[test]
fn looser_hypotheses_drop_invariants_and_then_shapes() {
    let structure = infer(&["4 4/1 2 30/2 3 50/3 1 70/4 1 90", "3 2/1 2 40/3 2 80"]);
    assert_eq!(
        structure.declaration(Hypothesis::Relaxed),
        "n:1..4 m:1..4; graph(n, m) directed multi loops z:1..90"
    );
    assert_eq!(
        structure.declaration(Hypothesis::Bare),
        "n:0..4 m:0..4; repeat m { x:0..4 y:0..3 z:0..90 }"
    );
}

#[test]
fn a_number_that_counts_nothing_makes_an_open_end_uncertain() {
    assert!(infer(&["70 20 70", "30 40"]).is_certain());
    assert!(
        !infer(&[
            "4/7 2 7 3 1 1",
            "3/3 4 9",
            "6/1 2 3 4 5 6 7 8 9 1 2 3 4 5 6"
        ])
        .is_certain()
    );
}

#[test]
fn one_more_sample_can_overturn_a_coincidence() {
    let first = infer(&["2 2/70 20"]);
    assert_eq!(
        first.declaration(Hypothesis::Bare),
        "n:0..2 x:0..2; a:[0..70; n]"
    );
    let second = first.including(&text("1 3/50 60 70")).unwrap();
    assert_eq!(
        second.declaration(Hypothesis::Bare),
        "x:0..2 n:0..3; a:[0..70; n]"
    );
}
