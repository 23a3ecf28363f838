//! The values that an expression can see.

use crate::{Block, EvalError, Field, Value, Variable};

/// A block's values so far, and those of the blocks around it. It costs nothing to make.
#[derive(Debug, Clone, Copy)]
pub struct Scope<'a> {
    block: &'a Block,
    values: &'a [Value],
    depth: usize,
    row: usize,
    outer: Option<&'a Scope<'a>>,
}

impl<'a> Scope<'a> {
    /// The outermost block. `values` may stop short of its last field.
    pub fn root(block: &'a Block, values: &'a [Value]) -> Self {
        Self {
            block,
            values,
            depth: 0,
            row: 0,
            outer: None,
        }
    }

    /// Row `row`, from 0, of a repeat in this scope's block.
    pub fn enter(&'a self, block: &'a Block, row: usize, values: &'a [Value]) -> Self {
        Self {
            block,
            values,
            depth: self.depth + 1,
            row,
            outer: Some(self),
        }
    }

    /// The same block and row, with other values.
    pub fn with(&self, values: &'a [Value]) -> Self {
        Self { values, ..*self }
    }

    pub fn block(&self) -> &'a Block {
        self.block
    }

    pub fn values(&self) -> &'a [Value] {
        self.values
    }

    /// The number of repeats around the block.
    pub fn depth(&self) -> usize {
        self.depth
    }

    /// A field and its value.
    pub fn get(&self, variable: Variable) -> Result<(&'a Field, &'a Value), EvalError> {
        let scope = self.at(variable.depth)?;
        let field = scope.block.fields.get(variable.slot);
        field
            .zip(scope.values.get(variable.slot))
            .ok_or(EvalError::Unknown)
    }

    pub(crate) fn row(&self) -> usize {
        self.row
    }

    pub(crate) fn at(&self, depth: usize) -> Result<&Self, EvalError> {
        let mut scope = self;
        while scope.depth != depth {
            scope = scope.outer.ok_or(EvalError::Unknown)?;
        }
        Ok(scope)
    }
}
