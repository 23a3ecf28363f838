//! Tiny and boundary cases from an inferred format, for a validator to choose from.

use counterex_inference::{Hypothesis, Structure};

use crate::declared::Declared;
use crate::programs::Validator;
use crate::{Case, InputSpace, Recipe};

/// One draw in so many comes from the relaxed format, which a validator refuses more often.
const RELAXED_EVERY: u64 = 3;
const WIDENED_PREFIX: &str = "inferred-";
const RELAXED_PREFIX: &str = "relaxed-";

/// That a guessed format cannot be satisfied is no fault of the problem, so nothing here fails.
pub(super) struct Guesses {
    structure: Structure,
    widened: Option<Declared>,
    /// The examples may have been distinct, sorted or connected by chance or by habit.
    relaxed: Declared,
}

impl Guesses {
    pub(super) fn learn(structure: &Structure, validator: &dyn Validator) -> Option<Self> {
        let mut structure = structure.clone();
        // Only an interruption ends this early, and the next run of any program reports that.
        structure
            .calibrate(&mut |text| validator.accepts_guess(text))
            .ok()?;
        let relaxed = structure.format(Hypothesis::Relaxed)?;
        let widened = structure
            .format(Hypothesis::Widened)
            .filter(|format| *format != relaxed);
        Some(Self {
            structure,
            widened: widened.and_then(|format| Declared::new(format).ok()),
            relaxed: Declared::new(relaxed).ok()?,
        })
    }

    /// With the ranges that the validator allows.
    pub(super) fn structure(&self) -> &Structure {
        &self.structure
    }

    /// The format whose inputs are most often valid.
    pub(super) fn likeliest(&self) -> &Declared {
        self.widened.as_ref().unwrap_or(&self.relaxed)
    }

    pub(super) fn random(&self, seed: u64, index: u64, max_size: u64) -> Option<Case> {
        let declared = match index % RELAXED_EVERY {
            1 => &self.relaxed,
            _ => self.likeliest(),
        };
        declared.random(seed, index, max_size).ok()?
    }

    fn named(&self) -> impl Iterator<Item = (&str, &Declared)> {
        let widened = self.widened.iter().map(|widened| (WIDENED_PREFIX, widened));
        widened.chain([(RELAXED_PREFIX, &self.relaxed)])
    }

    pub(super) fn recipes(&self, max_size: u64) -> Vec<Recipe> {
        let all = self.named().flat_map(|(prefix, declared)| {
            declared
                .recipes(max_size)
                .into_iter()
                .map(move |recipe| Recipe {
                    name: format!("{prefix}{}", recipe.name),
                    ..recipe
                })
        });
        all.collect()
    }

    pub(super) fn adversarial(&self, recipe: &Recipe, seed: u64) -> Option<Case> {
        self.named().find_map(|(prefix, declared)| {
            let name = recipe.name.strip_prefix(prefix)?.to_owned();
            declared
                .adversarial(&Recipe { name, ..*recipe }, seed)
                .ok()?
        })
    }
}
