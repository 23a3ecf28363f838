//! Patterns beyond the format language.

use crate::{infer, text};

#[test]
fn a_text_must_follow_what_all_samples_did() {
    let evens = ["4/20 44 86 12", "5/30 50 72 94 18"];
    let cases: [(&[&str], &str, &str); 6] = [
        (&evens, "1/20", "1/21"),
        (&["(())()", "()[]"], "()", ")("),
        (&["12:30", "7:45"], "1:3", "13"),
        (
            &["3/0 5 7/5 0 9/7 9 0", "2/0 4/4 0"],
            "2/0 5/5 0",
            "2/0 5/7 0",
        ),
        (
            &["3 4/####/#..#/####", "4 3/###/#.#/#.#/###"],
            "1 2/##",
            "2 3/###/#.#",
        ),
        (
            &["5/1 2/1 3/3 4/3 5", "3/1 3/1 2"],
            "3/1 2/2 3",
            "3/1 2/3 2",
        ),
    ];
    for (samples, kept, broken) in cases {
        let structure = infer(samples);
        assert!(structure.keeps_habits(&text(kept)), "{kept}");
        assert!(!structure.keeps_habits(&text(broken)), "{broken}");
    }
}
