//! The counterex format language and its typed inputs.
