//! Text that is not a valid input gets an error with its line, never a panic.

use counterex_solver::{by_name, names};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

#[test]
fn each_fault_is_named_with_its_line() {
    let solver = by_name("grid-path-one-break").unwrap();
    for (input, message) in [
        ("", "line 1: expected the numbers of rows and columns"),
        ("\n1 -1", "line 2: expected the numbers of rows and columns"),
        ("1 1 1", "line 1: expected the numbers of rows and columns"),
        ("0 3", "line 1: a grid has at least one row and one column"),
        ("2 2\n00\n", "line 3: expected row 2 of 2"),
        ("4000000000 1\n0", "line 3: expected row 2 of 4000000000"),
        ("1 2\n000", "line 2: this row has length 3, not 2"),
        ("1 3\n벽", "line 2: a row holds only 0 and 1"),
        ("1 1\n0\n0", "line 3: expected the end of the input"),
        ("2 1\n1\n0", "line 2: the start and the goal must be open"),
        ("2 1\n0\n1", "line 3: the start and the goal must be open"),
    ] {
        assert_eq!(solver.answer(input).unwrap_err().to_string(), message);
    }
}

#[test]
fn too_many_breaks_are_refused() {
    let solver = by_name("grid-path-k-breaks").unwrap();
    let error = solver.answer("1 1 101\n0\n").unwrap_err();
    let message = "line 1: this solver allows at most 100 breaks";
    assert_eq!(error.to_string(), message);
}

#[test]
fn loose_spacing_is_accepted() {
    let solver = by_name("grid-path").unwrap();
    let answer = solver.answer("\r\n 2  2 \r\n11 \r\n\r\n01");
    assert_eq!(answer.unwrap(), "3\n");
}

#[test]
fn damaged_inputs_are_answered_or_refused() {
    let mut random = ChaCha8Rng::seed_from_u64(2);
    let pieces = ["", "0", "1", "2", " ", "\n", "é", "18446744073709551615"];
    let originals = ["2 3\n101\n111\n", "2 3\n011\n010\n", "2 2 2\n01\n10\n"];
    for (name, original) in names().into_iter().zip(originals) {
        let solver = by_name(name).unwrap();
        for _ in 0..3000 {
            let mut parts: Vec<&str> = original.split("").collect();
            for _ in 0..random.random_range(1..=3) {
                let place = random.random_range(0..parts.len());
                parts[place] = pieces[random.random_range(0..pieces.len())];
            }
            let input = parts.concat();
            let error = solver.answer(&input).err();
            assert_eq!(solver.route(&input).err(), error);
            assert!(error.is_none_or(|error| error.line() <= input.lines().count() + 1));
        }
    }
}
