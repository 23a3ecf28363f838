mod graphs;
mod grids;
mod harness;
mod large;
mod lists;
mod properties;
mod rows;
