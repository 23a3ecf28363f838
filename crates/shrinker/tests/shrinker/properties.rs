//! Whatever the fault, each candidate is valid, new and smaller; the harness asserts that.

use std::hash::{DefaultHasher, Hash, Hasher};

use counterex_input::Format;
use counterex_shrinker::{Candidate, Probe, shrink};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::harness::shrink_with;

/// A declaration, an input, and the least input of all.
#[rustfmt::skip]
const EXAMPLES: &[(&str, &str, &str)] = &[
    ("a:-2^63..2^63-1 b:a..2^63-1", "-9223372036854775808 9223372036854775807", "0 0"),
    ("n:1..2^63-1 k:0..9; [1..n; k] distinct", "9223372036854775807 3/9223372036854775807 5 77", "1 0/"),
    ("n:{2, 4, 6}; [{-1, 1}; n]", "4/1 -1 -1 1", "2/1 1"),
    ("n:2..9; a:[0..99; n] nonincreasing; require sum(a) == 100", "4/40 30 20 10", "2/50 50"),
    ("n:1..9; a:[1..9; n]; k:1..max(a); require n % 2 == 1", "5/3 9 4 1 7/8", "1/1/1"),
    ("n:1..5 m:1..5; [0..9; n*m]", "2 3/1 2 3 4 5 6", "1 1/0"),
    ("s:string(1..9, 'a-z '); t:string(len(s))", "to be/hello", "a/a"),
    ("n:0..9 m:0..9; [0..9; n, m]", "2 3/1 2 3/4 5 6", "0 0"),
    ("n:2..9 m:2..9; g:grid(n, m, open='1', wall='0'); require reachable(g, n, 1, 1, m)", "3 4/0111/0100/1101", "2 2/11/11"),
    ("n:1..9; repeat n: l:1..99 sorted r:1..99; require l < r", "3/5 9/5 70/44 45", "1/1 2"),
    ("n:1..9; repeat n: k:0..3 [1..n; k] distinct", "3/2 3 1/0/3 2 1 3", "1/0"),
    ("repeat until eof: push x:1..9 | pop", "push 4/pop/push 9/pop", "pop"),
    ("n:1..9; [1..9; n]; tree(n) w:0..9; q:1..9; repeat q: a:1..n b:1..n", "4/5 6 7 8/4 2 1/2 3 9/1 3 3/2/4 1/2 2", "1/1/1/1 1"),
    ("n:1..9 m:0..9; graph(n, m) loops multi ordered", "5 4/1 1/2 5/2 5/3 4", "1 0"),
    ("t:1..9; repeat t: n:3..9; graph(n, n) connected", "1/5/1 5/5 2/2 1/3 2/4 3", "1/3/1 2/1 3/2 3"),
    ("n:1..9; parents(n, root=0); permutation(n, base=0)", "5/3 3 0 1 4/4 0 3 1 2", "1/0/0"),
];

#[test]
fn a_fault_on_every_input_gives_the_least_of_all() {
    for (source, start, least) in EXAMPLES {
        let shrunk = shrink_with(source, &start.replace('/', "\n"), |_| true);
        assert_eq!(
            shrunk.text.replace('\n', "/"),
            format!("{least}/"),
            "{source}"
        );
    }
}

proptest! {
    #![proptest_config(Config {
        cases: 300,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn an_arbitrary_fault_is_shrunk_soundly_and_always_alike(
        (source, start, _) in prop::sample::select(EXAMPLES),
        salt: u64,
        rarity in 2..60_u64,
    ) {
        let fails = |candidate: &Candidate| {
            let mut hasher = DefaultHasher::new();
            (salt, &candidate.text).hash(&mut hasher);
            hasher.finish().is_multiple_of(rarity)
        };
        let start = start.replace('/', "\n");
        prop_assert_eq!(shrink_with(source, &start, fails), shrink_with(source, &start, fails));
    }
}

#[test]
fn the_error_of_a_probe_ends_the_shrinking() {
    struct OutOfTime;
    impl Probe for OutOfTime {
        type Error = &'static str;
        fn first_failing(&mut self, _: &[Candidate]) -> Result<Option<usize>, Self::Error> {
            Err("a candidate came after the time was up")
        }
        fn check_time(&mut self) -> Result<(), Self::Error> {
            Err("time is up")
        }
    }
    let format = Format::parse("x:1..9").unwrap();
    assert_eq!(
        shrink(&format, format.read("9").unwrap(), &mut OutOfTime),
        Err("time is up")
    );
}
