//! Counts against the enumeration.

use crate::formats::{MAZE, WALLS};
use crate::{enumerated, generator};

#[test]
fn counts_are_exact_where_no_rule_filters() {
    assert_eq!(generator(WALLS).count_up_to(2), 0);
    assert_eq!(generator(WALLS).count_up_to(16), 29_475);
    assert_eq!(generator("n:1..9; permutation(n)").count_up_to(9), 46_233);
    assert_eq!(
        generator("a:1..1e9 b:1..1000").count_up_to(u64::MAX),
        1_000_000_000_000
    );
}

#[test]
fn counts_are_near_where_rules_filter() {
    let cases = [
        (MAZE, 14),
        ("n:2..1e5; tree(n)", 7),
        ("n:1..9 m:1..30; a:[0..9; n]; require sum(a) >= m", 4),
        ("n:1..20 q:1..9; repeat q: l:1..n r:l..n", 4),
    ];
    for (source, size) in cases {
        let generator = generator(source);
        let real = enumerated(&generator)
            .take_while(|input| input.0 <= size)
            .count() as u64;
        let count = generator.count_up_to(size);
        assert!(
            (real * 2 / 3..=real * 3 / 2).contains(&count),
            "{source}: {count} for {real}"
        );
    }
}

#[test]
fn inputs_too_rare_to_meet_are_not_counted_as_none() {
    assert!(generator("n:1..1e9; require n % 1000003 == 0").count_up_to(1) >= 999);
}

#[test]
fn counts_saturate() {
    assert_eq!(generator(WALLS).count_up_to(1_000_000), u64::MAX);
    assert_eq!(
        generator("string(1..1e6, 'a')").count_up_to(1_000_000),
        u64::MAX
    );
}
