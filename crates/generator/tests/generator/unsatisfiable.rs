//! Formats that give no input are reported, with the rule at fault.

use counterex_generator::{Generator, NoInput};
use counterex_input::Format;

fn obstacle(source: &str) -> NoInput {
    let format = Format::parse(source).unwrap_or_else(|error| panic!("{source}: {error}"));
    Generator::new(format)
        .and_then(|generator| generator.example())
        .unwrap_err()
}

#[test]
fn an_impossible_rule_is_named() {
    let cases = [
        (
            "n:1..3; a:[1..4; n] distinct; require sum(a) >= 10",
            "sum(a) >= 10",
        ),
        (
            "n:1..9 m:7..9; graph(n, m); require n * n <= 9",
            "graph(n, m)",
        ),
        ("n:1..20; require n * n == 50", "n * n == 50"),
        (
            "s:string(1..3, 'ab'); require count(s, 'a') >= 2 and count(s, 'b') >= 2",
            "count(s, 'b') >= 2",
        ),
        (
            "n:1..9 k:5..9\nrepeat k distinct: x:1..n y:1..n\nrequire n * n <= 4",
            "repeat k",
        ),
    ];
    for (source, rule) in cases {
        let obstacle = obstacle(source);
        assert!(
            matches!(obstacle, NoInput::Impossible { .. }),
            "{source}: {obstacle}"
        );
        assert!(obstacle.to_string().contains(rule), "{source}: {obstacle}");
    }
}

#[test]
fn a_rule_that_nothing_was_found_to_meet_is_not_called_impossible() {
    let obstacle = obstacle("n:1..1e5; a:[1..1e9; n]; require sum(2 * a) % 2 == 1");
    assert!(matches!(obstacle, NoInput::NotFound { .. }), "{obstacle}");
    assert!(
        obstacle.to_string().contains("sum(2 * a) % 2 == 1"),
        "{obstacle}"
    );
}

#[test]
fn a_format_whose_least_input_is_absurd_is_refused() {
    assert!(matches!(
        obstacle("[1..9; 1e9]"),
        NoInput::TooLarge {
            least: 1_000_000_000,
            ..
        }
    ));
}
