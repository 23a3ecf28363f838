//! Bare shapes: sequences, terrains, trees and graphs. Nothing here knows the format language.

pub(crate) mod graph;
pub(crate) mod sequence;
pub(crate) mod terrain;
pub(crate) mod tree;
