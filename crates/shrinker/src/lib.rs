//! Smaller inputs that keep a failure.
