//! Exhaustive, random and adversarial inputs for a declared format.
