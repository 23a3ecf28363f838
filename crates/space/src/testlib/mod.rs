//! A testlib validator run backwards.
#![allow(dead_code, unused_variables)]

use counterex_runner::{Runner, Source};

use crate::{
    Case, Enumerated, Halt, InputSpace, Picture, Probe, Recipe, Rejection, SpaceError, Variation,
};

/// The inputs that a testlib validator accepts.
pub(crate) struct Reversed;

/// Why a validator cannot be run backwards.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Unfit {
    #[error("it is not a single C++ file that reads its input with testlib")]
    NotTestlib,
    #[error("it does not compile against counterex's own testlib.h:\n{0}")]
    DoesNotCompile(String),
}

impl Reversed {
    /// Builds the validator. How to draw its inputs is learnt later, when first needed.
    pub(crate) fn open(
        validator: &Source,
        args: &[String],
        samples: &[String],
        runner: &Runner,
    ) -> Result<Result<Self, Unfit>, SpaceError> {
        Ok(Err(Unfit::NotTestlib))
    }

    /// Whether any valid input besides the samples has been drawn.
    pub(crate) fn can_generate(&self) -> Result<bool, SpaceError> {
        todo!()
    }
}

impl InputSpace for Reversed {
    fn validate(&self, text: &str) -> Result<Result<Case, Rejection>, SpaceError> {
        todo!()
    }
    fn checks_validity(&self) -> bool {
        true
    }
    fn random(&self, seed: u64, index: u64, max_size: u64) -> Result<Option<Case>, SpaceError> {
        todo!()
    }
    fn recipes(&self, max_size: u64) -> Vec<Recipe> {
        todo!()
    }
    fn adversarial(&self, recipe: &Recipe, seed: u64) -> Result<Option<Case>, SpaceError> {
        todo!()
    }
    fn enumerate(&self) -> Box<dyn Iterator<Item = Result<Enumerated, SpaceError>> + Send + '_> {
        todo!()
    }
    fn count_up_to(&self, size: u64) -> Option<u64> {
        todo!()
    }
    fn shrink(&self, case: &Case, probe: &mut dyn Probe) -> Result<(), Halt> {
        todo!()
    }
    fn variations(&self, case: &Case) -> Result<Vec<Variation>, SpaceError> {
        todo!()
    }
    fn picture(&self, case: &Case) -> Option<Picture> {
        todo!()
    }
    fn describe_size(&self, size: u64) -> String {
        todo!()
    }
    fn warnings(&self) -> Vec<String> {
        todo!()
    }
}
