//! How an input's tokens are laid out, whatever their values.

use crate::count::Count;

/// Names a field, a repeat's row number or a tag. They are handed out in reading order.
pub(crate) type Id = usize;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Item {
    /// With no field, a blank line.
    Line(Vec<Field>),
    Repeat(Repeat),
    /// A line whose first token says what follows.
    Tagged(Vec<Variant>),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Field {
    pub(crate) id: Id,
    pub(crate) width: Width,
}

/// How many tokens a field takes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Width {
    One,
    Counted(Count),
    RestOfLine,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Repeat {
    /// Holds the number of the row, from 1.
    pub(crate) id: Id,
    pub(crate) until: Until,
    pub(crate) body: Vec<Item>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Until {
    Counted(Count),
    /// The tokens of the line that follows the last row.
    Sentinel(Vec<String>),
    EndOfInput,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Variant {
    pub(crate) id: Id,
    pub(crate) tag: String,
    pub(crate) fields: Vec<Field>,
}

impl Repeat {
    /// The fields of a row, if each row is one line of the same form.
    pub(crate) fn row(&self) -> Option<&[Field]> {
        match &self.body[..] {
            [Item::Line(fields)] => Some(fields),
            _ => None,
        }
    }

    pub(crate) fn count(&self) -> Option<Count> {
        match self.until {
            Until::Counted(count) => Some(count),
            _ => None,
        }
    }
}

/// Visits every item in reading order, with the repeat that directly holds it.
pub(crate) fn visit<'a>(
    items: &'a [Item],
    parent: Option<&'a Repeat>,
    visitor: &mut impl FnMut(&'a Item, Option<&'a Repeat>),
) {
    for item in items {
        visitor(item, parent);
        if let Item::Repeat(repeat) = item {
            visit(&repeat.body, Some(repeat), visitor);
        }
    }
}

impl Item {
    /// The fields on this item's own line.
    pub(crate) fn fields(&self) -> Vec<Field> {
        match self {
            Self::Line(fields) => fields.clone(),
            Self::Tagged(variants) => variants.iter().flat_map(|one| one.fields.clone()).collect(),
            Self::Repeat(_) => Vec::new(),
        }
    }
}

/// The single integers that have been read and are still in view.
#[derive(Debug, Clone, Default)]
pub(crate) struct Scope(Vec<Option<i64>>);

impl Scope {
    pub(crate) fn get(&self, id: Id) -> Option<i64> {
        self.0.get(id).copied().flatten()
    }

    /// Also forgets every later one, which belonged to an earlier row.
    pub(crate) fn set(&mut self, id: Id, value: Option<i64>) {
        self.0.resize(id, None);
        self.0.push(value);
    }

    /// The ids that hold an integer in each of the scopes.
    pub(crate) fn shared<'a>(mut scopes: impl Iterator<Item = &'a Self>) -> Vec<Id> {
        let Some(first) = scopes.next() else {
            return Vec::new();
        };
        let mut ids: Vec<Id> = (0..first.0.len()).collect();
        for scope in scopes.chain([first]) {
            ids.retain(|&id| scope.get(id).is_some());
        }
        ids
    }
}
