//! Recipes of every shape: valid, within their size, and reaching every bound.

use std::collections::BTreeSet;

use crate::formats::{EVERY_SHAPE, WALLS};
use crate::{assert_valid, generator, made};

/// The endings of formats, and the bounds that they keep out of reach.
const RULED_OUT: [(&str, &str); 3] = [
    ("require l < r", "the upper bound of l (1..n)"),
    ("graph(n, m) connected", "the upper bound of m (0..150)"),
    ("graph(n, m) acyclic", "the upper bound of m (0..100)"),
];

#[test]
fn the_recipes_are_valid_and_reach_every_bound() {
    for source in EVERY_SHAPE {
        let generator = generator(source);
        let (format, recipes) = (generator.format(), generator.recipes(u64::MAX));
        let mut unreached = BTreeSet::from_iter(format.bounds());
        for recipe in &recipes {
            let input = generator.adversarial(recipe, 1);
            let input = input.unwrap_or_else(|| panic!("{source}: {}", recipe.name()));
            assert_valid(&generator, &input);
            for bound in format.bounds_reached(&input) {
                unreached.remove(&bound);
            }
        }
        let ruled_out = RULED_OUT.iter().filter(|(rule, _)| source.ends_with(rule));
        let ruled_out: Vec<&str> = ruled_out.map(|(_, bound)| *bound).collect();
        let unreached: Vec<String> = unreached.iter().map(ToString::to_string).collect();
        assert_eq!(unreached, ruled_out, "{source}");
        let names: BTreeSet<&str> = recipes.iter().map(|recipe| recipe.name()).collect();
        assert_eq!(names.len(), recipes.len(), "{source}");
    }
}

#[test]
fn recipes_keep_to_a_size_bound() {
    for source in EVERY_SHAPE {
        let generator = generator(source);
        for recipe in generator.recipes(30) {
            let size = generator
                .adversarial(&recipe, 2)
                .map(|input| generator.format().size(&input));
            assert!(
                recipe.size() <= 30 && size <= Some(30),
                "{source}: {}",
                recipe.name()
            );
        }
    }
}

#[test]
fn a_grid_has_dozens_of_recipes_at_each_size_with_the_longest_answer_first() {
    let recipes = generator(WALLS).recipes(u64::MAX);
    for tier in ["-small", "-middle", "-full"] {
        let names: Vec<&str> = recipes
            .iter()
            .map(|recipe| recipe.name())
            .filter(|name| name.ends_with(tier))
            .collect();
        assert!((30..=60).contains(&names.len()), "{names:?}");
        assert_eq!(names[0], format!("serpentine{tier}"));
    }
}

#[test]
fn one_dimension_is_at_its_bound_while_the_other_is_small() {
    let generator = generator(WALLS);
    let first_line = |name| {
        generator
            .format()
            .print(&made(&generator, name, u64::MAX))
            .lines()
            .next()
            .unwrap()
            .to_owned()
    };
    assert_eq!(first_line("n-alone-full"), "1000 1");
    assert_eq!(first_line("m-alone-full"), "1 1000");
}

#[test]
fn tests_are_many_and_tiny_or_one_and_huge() {
    let generator =
        generator("t:1..500\nrepeat t:\n  n:1..2000\n  [1..9; n]\nrequire sum(n) <= 2000");
    let lengths = |name| -> Vec<i64> {
        let input = made(&generator, name, u64::MAX);
        input.values[1]
            .as_rows()
            .unwrap()
            .iter()
            .map(|test| test.values[0].numbers()[0])
            .collect()
    };
    assert_eq!(lengths("random-full"), [2000]);
    assert_eq!(lengths("many-tests-full"), [4; 500]);
    assert!(lengths("huge-test-then-many-full")[0] > 1_500);
    assert!(lengths("many-tests-then-huge-full").last() > Some(&1_500));
}

#[test]
fn absurd_bounds_are_capped() {
    let generator = generator("n:1..1e9; [1..9; n]");
    assert_eq!(generator.size_cap(), Some(12_000_000));
    assert!(
        generator
            .recipes(u64::MAX)
            .iter()
            .all(|recipe| recipe.size() <= 12_000_000)
    );
    assert_eq!(
        crate::generator("n:1..1e6 m:1..1e6; grid(n, m, 'ab'); require n * m <= 1e6").size_cap(),
        None
    );
}
