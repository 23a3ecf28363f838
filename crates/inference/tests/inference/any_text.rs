//! Whatever the samples are, nothing panics, and what is declared reads them.

use counterex_inference::{Hypothesis, Structure};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

fn sample() -> impl Strategy<Value = String> {
    let oddities = [
        "-1",
        "007",
        "0.5",
        "ab",
        "#",
        "한",
        "9223372036854775807",
        "-9223372036854775808",
    ];
    let token = prop_oneof![
        6 => (0..4).prop_map(|number: i32| number.to_string()),
        1 => prop::sample::select(oddities.to_vec()).prop_map(String::from),
    ];
    let line = prop::collection::vec(token, 1..4).prop_map(|tokens| tokens.join(" ") + "\n");
    prop::collection::vec(line, 1..5).prop_map(|lines| lines.concat())
}

proptest! {
    #![proptest_config(Config {
        rng_seed: RngSeed::Fixed(1),
        cases: 100, max_shrink_iters: 0,
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn a_declaration_reads_its_samples(samples in prop::collection::vec(sample(), 1..3)) {
        if let Some(structure) = Structure::infer(&samples) {
            for hypothesis in [Hypothesis::Observed, Hypothesis::Relaxed, Hypothesis::Bare] {
                let declaration = structure.declaration(hypothesis);
                // The language refuses a few odd ones, such as rows that may be empty until the end.
                let Some(format) = structure.format(hypothesis) else { continue };
                for sample in &samples {
                    prop_assert_eq!(format.read(sample).err(), None, "{}", declaration);
                    prop_assert!(structure.keeps_habits(sample));
                }
            }
        }
    }
}
