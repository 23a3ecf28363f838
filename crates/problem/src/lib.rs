//! Problems on disk, in counterex's layout or another tool's, and output checkers.

mod verdict;

pub use verdict::Verdict;
