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
    let _ = observed; println!("@@{} {}", std::panic::Location::caller().line(), structure.declaration(Hypothesis::Observed));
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
    declares(&["3/70 20 70", "4/50 90 30 40"], "@");
    declares(&["3/20/35/70", "4/30/40/50/90"], "@");
    declares(&["2/30 50 30 20", "3/90 20 40 90 50 60"], "@");
    declares(&["3 70 20 70", "2 50 90"], "@");
    declares(&["3/2 3 1", "4/4 1 3 2"], "@");
    declares(&["3/0.5 -1.25 0.5", "2/2 0.75"], "@");
    declares(&["3 90/70 20 70", "2 100/50 60"], "@");
}

#[test]
fn strings_and_words() {
    declares(&["5/abcab/dd", "3/cab/abcd"], "@");
    declares(&["4/1011", "3/110"], "@");
    declares(&["it's a \"line\"/and another", "one more"], "@");
    declares(&["left 7", "right 9", "left 20", "right 8"], "@");
}

#[test]
fn grids() {
    declares(&["2 3/011/010", "3 4/0100/1111/1000"], "@");
    declares(&["2 3/110/011", "3 4/1011/1110/0011"], "@");
    declares(&["2 3/S#E/...", "3 4/.E.#/#.../S.##"], "@");
    declares(&["3 2/11 50 13/14 15 16", "2 3/17 18/19 20/21 22"], "@");
    declares(&["2/70/30 80", "3/20/90 40/50 60 50"], "@");
}

#[test]
fn trees_and_graphs() {
    declares(&["4/1 2/3 2/2 4", "5/2 1/1 3/4 3/3 5"], "@");
    declares(&["4/0 1 70/2 1 70/1 3 20", "3/2 0 50/0 1 90"], "@");
    declares(&["4/1 1 2", "6/1 2 1 4 2"], "@");
    declares(&["4/2 0 2 3", "5/0 1 1 5 2"], "@");
    declares(&["4 5/1 2/2 3/3 1/4 1/2 4", "5 4/1 2/3 2/3 4/5 4"], "@");
    declares(&["4 5/1 2/2 1/3 3/4 1/1 2", "5 2/1 2/5 4"], "@");
    declares(&["4 4/2 1/1 3/2 3/4 3", "5 2/1 2/5 4"], "@");
}

#[test]
fn queries() {
    declares(&["4 3/70 20 70 30/1 4/2 2/2 3", "5 2/50 90 30 40 30/3 5/1 2"], "@");
    declares(&["3/push 70/pop/push 20", "4/pop/push 50/push 90/pop"], "@");
    declares(&["4 1 2/1 4/2 1 3/2 2 2", "5 3 1/1 1/2 3 5/1 5/1 2"], "@");
}

#[test]
fn test_cases_and_endings() {
    declares(&["2/3/70 20 70/1/50", "3/2/90 30/4/40 30 60 80/1/20"], "@");
    declares(&["2/2/70 20/70 20/1/50 30", "1/3/90 30/40 30/60 80"], "@");
    declares(&["2/ab/7/cab/9", "3/b/8/ca/7/cc/8"], "@");
    declares(&["70 20/70 20/50 90/0 0", "30 40/0 0"], "@");
    declares(&["70 20/70 20/50 90", "30 40"], "@");
    declares(&["2//70//20", "1//50"], "@");
}

#[test]
fn looser_hypotheses_drop_invariants_and_then_shapes() {
    let structure = infer(&["4 4/1 2 30/2 3 50/3 1 70/4 1 90", "3 2/1 2 40/3 2 80"]);
    println!("@@{} {}", line!(), structure.declaration(Hypothesis::Relaxed));
    println!("@@{} {}", line!(), structure.declaration(Hypothesis::Bare));
}

#[test]
fn a_number_that_counts_nothing_makes_an_open_end_uncertain() {
    assert!(infer(&["70 20 70", "30 40"]).is_certain());
    assert!(!infer(&["4/7 2 7 3 1 1", "3/3 4 9", "6/1 2 3 4 5 6 7 8 9 1 2 3 4 5 6"]).is_certain());
}

#[test]
fn one_more_sample_can_overturn_a_coincidence() {
    let first = infer(&["2 2/70 20"]);
    println!("@@{} {}", line!(), first.declaration(Hypothesis::Bare));
    let second = first.including(&text("1 3/50 60 70")).unwrap();
    println!("@@{} {}", line!(), second.declaration(Hypothesis::Bare));
}
