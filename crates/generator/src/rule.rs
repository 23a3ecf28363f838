//! The part of a declaration that an input could not meet.

use counterex_input::{Field, Format, Requirement};

/// A field or a requirement, by its bytes in the declaration.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Rule {
    start: usize,
    end: usize,
}

impl Rule {
    /// Its first line, as it was declared.
    pub(crate) fn quote(self, format: &Format) -> &str {
        let text = format.source().get(self.start..self.end);
        text.and_then(|text| text.lines().next())
            .unwrap_or_default()
            .trim()
    }
}

impl From<&Field> for Rule {
    fn from(field: &Field) -> Self {
        Self {
            start: field.span.start,
            end: field.span.end,
        }
    }
}

impl From<&Requirement> for Rule {
    fn from(requirement: &Requirement) -> Self {
        Self {
            start: requirement.span.start,
            end: requirement.span.end,
        }
    }
}
