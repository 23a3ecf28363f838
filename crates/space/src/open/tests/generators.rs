//! Generators that misbehave.

use std::sync::atomic::{AtomicU32, Ordering};

use super::*;

const SMALL: Option<&str> = Some("x:1..9");

fn digit(seed: u32) -> Result<String, String> {
    Ok(format!("{}\n", 1 + seed % 9))
}

fn crashing() -> Built {
    generator("broken", |_| Err("crashed with NameError".to_owned()))
}

fn fault(generators: Vec<Built>) -> String {
    open_examples(generators, SMALL).err().unwrap().to_string()
}

/// The one warning, from a space that still gives valid cases and no others.
fn warning(generators: Vec<Built>) -> String {
    let space = open_examples(generators, SMALL).unwrap();
    let cases: Vec<Case> = draws(&space, (0..40).step_by(2)).collect();
    assert!(cases.len() >= 5 && cases.iter().all(|case| case.text.len() == 2));
    let [warning] = space.warnings().try_into().unwrap();
    warning
}

#[test]
fn seeds_depend_on_the_seed_and_index_alone() {
    let space = open_examples(
        vec![generator("echo", |seed| Ok(format!("{seed}\n")))],
        None,
    )
    .unwrap();
    let seeds: Vec<i64> = draws(&space, [2, 0, 1].into_iter())
        .map(|case| rows(&case.text)[0][0])
        .collect();
    assert_eq!(seeds, [436_003_129, 359_561_652, 824_528_875]);
    assert_eq!(space.warnings(), [""; 0]);
}

#[test]
fn one_that_ignores_its_seed_is_used_with_a_warning() {
    let constant = generator("gen", |_| digit(0));
    assert!(warning(vec![constant]).contains("ignores its seed: every seed gave the same"));
    let runs = AtomicU32::new(0);
    let unseeded = generator("gen", move |_| digit(runs.fetch_add(1, Ordering::Relaxed)));
    assert!(warning(vec![unseeded]).contains("ignores its seed: one seed gave different"));
}

#[test]
fn invalid_output_is_never_used() {
    let sloppy = generator("gen", |seed| Ok(format!("{}\n", 1 + seed % 12)));
    assert!(warning(vec![sloppy]).contains("gen gave an invalid input with seed 9 (line 1: "));
    let wrong = generator("gen", |_| Ok("10\n".to_owned()));
    assert!(fault(vec![wrong]).starts_with("the generator gen gave no valid input"));
}

#[test]
fn a_crash_is_a_fault_only_if_nothing_else_works() {
    assert!(fault(vec![crashing()]).contains("broken crashed with NameError with seed 1"));
    assert!(
        warning(vec![crashing(), generator("gen", digit)])
            .contains("left out: the generator broken")
    );
    let shaky = generator("gen", |seed| {
        if seed % 4 == 3 {
            Err("ran too long".into())
        } else {
            digit(seed)
        }
    });
    assert!(warning(vec![shaky]).contains("gen ran too long with seed 3"));
}

#[test]
fn a_single_generator_is_a_recipe() {
    let single = generator("folder/singlegen max.py", |_| Ok("3\n1 2 3\n".to_owned()));
    let supply = Supply::survey(Vec::new(), vec![single], None).unwrap();
    let space = from_examples(supply, Vec::new(), None, Vec::new()).unwrap();
    let [recipe] = space.recipes(4).try_into().unwrap();
    assert_eq!(recipe.name, "single-1-singlegen-max");
    assert_eq!(space.adversarial(&recipe, 1).unwrap().unwrap().size, 4);
    assert_eq!(space.adversarial(&space.recipes(3)[0], 1).unwrap(), None);
}
