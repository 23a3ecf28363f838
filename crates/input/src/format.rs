//! A declaration, and what can be done with it.
#![allow(unused)]

use std::ops::Range;
use std::sync::Arc;

use crate::{Block, Bound, Field, FormatError, Input, InputError, Path, Scope, Value, Violation};

/// A parsed declaration of a problem's input. Cheap to clone.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Format {
    source: Arc<str>,
    root: Arc<Block>,
}

/// Where one value stands in an input's printed text.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Located {
    pub path: Path,
    /// Its position among the [`Value::numbers`] at that path.
    pub index: usize,
    /// In bytes.
    pub span: Range<usize>,
}

impl Format {
    pub fn parse(source: &str) -> Result<Self, FormatError> {
        todo!()
    }
    pub fn source(&self) -> &str {
        &self.source
    }
    pub fn root(&self) -> &Block {
        &self.root
    }
    pub fn read(&self, text: &str) -> Result<Input, InputError> {
        todo!()
    }
    pub fn check(&self, input: &Input) -> Result<(), Violation> {
        todo!()
    }
    pub fn print(&self, input: &Input) -> String {
        todo!()
    }
    pub fn locate(&self, input: &Input) -> Vec<Located> {
        todo!()
    }
    pub fn size(&self, input: &Input) -> u64 {
        todo!()
    }
    pub fn distance(&self, input: &Input) -> u128 {
        todo!()
    }
    /// Visits every field's value in reading order, a repeat before its rows.
    pub fn visit(&self, input: &Input, visit: &mut impl FnMut(&Path, &Field, &Value, &Scope)) {
        todo!()
    }
    pub fn bounds(&self) -> Vec<Bound> {
        todo!()
    }
    pub fn bounds_reached(&self, input: &Input) -> Vec<Bound> {
        todo!()
    }
}

impl Field {
    /// Checks a value against this field, the rows of a repeat and their requirements included.
    pub fn check(&self, value: &Value, scope: &Scope) -> Result<(), Violation> {
        todo!()
    }
}
