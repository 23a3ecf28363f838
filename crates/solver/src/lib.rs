//! Reference solvers for the grid problems that counterex bundles.
