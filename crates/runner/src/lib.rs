//! Builds, confines, runs and measures one program.
