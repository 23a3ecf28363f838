//! The words and named arguments that qualify a type.

use crate::syntax::{Modifier, Name, Node, Parsed, Term, is_modifier, modifier_words};
use crate::{FormatError, Order};

/// Each is taken by the type that understands it; any that remains is an error.
pub(super) struct Modifiers(Vec<Modifier>);

impl Modifiers {
    pub(super) fn new(written: &[Modifier]) -> Self {
        Self(written.to_vec())
    }

    /// Adds a call's named arguments and those bare ones that are modifiers; gives the others.
    /// The first `fixed` arguments are never modifiers.
    pub(super) fn absorb<'t>(
        &mut self,
        arguments: &'t [Term],
        named: &[Modifier],
        fixed: usize,
    ) -> Vec<&'t Term> {
        self.0.extend_from_slice(named);
        let mut others = Vec::new();
        for (position, argument) in arguments.iter().enumerate() {
            match &argument.node {
                Node::Name(text) if position >= fixed && is_modifier(text) => {
                    let name = Name {
                        text: text.clone(),
                        span: argument.span.clone(),
                    };
                    self.0.push(Modifier { name, value: None });
                }
                _ => others.push(argument),
            }
        }
        others
    }

    /// Takes a bare word, or `word=true`, or `word=false`.
    pub(super) fn switch(&mut self, word: &str) -> Option<bool> {
        let setting = |modifier: &Modifier| match modifier.value.as_ref().map(|value| &value.node) {
            _ if modifier.name.text != word => None,
            None => Some(true),
            Some(Node::Name(value)) => value.to_lowercase().parse().ok(),
            Some(_) => None,
        };
        let position = self
            .0
            .iter()
            .position(|modifier| setting(modifier).is_some())?;
        setting(&self.0.remove(position))
    }

    pub(super) fn flag(&mut self, word: &str) -> bool {
        self.switch(word) == Some(true)
    }

    pub(super) fn value(&mut self, word: &str) -> Option<Term> {
        let matches = |modifier: &Modifier| modifier.name.text == word && modifier.value.is_some();
        let position = self.0.iter().position(matches)?;
        self.0.remove(position).value
    }

    /// Takes every `name=value` that is not a known modifier.
    pub(super) fn other_values(&mut self) -> Vec<Term> {
        let is_other = |modifier: &mut Modifier| !is_modifier(&modifier.name.text);
        self.0
            .extract_if(.., is_other)
            .filter_map(|modifier| modifier.value)
            .collect()
    }

    /// Whether the values are distinct, and how they are sorted.
    pub(super) fn arrangement(&mut self) -> (bool, Option<Order>) {
        let distinct = self.flag("distinct");
        for (word, strict, order) in ORDERS {
            if self.flag(word) {
                return (distinct || strict, Some(order));
            }
        }
        (distinct, None)
    }

    pub(super) fn into_rest(self) -> Vec<Modifier> {
        self.0
    }

    /// `kind` names the type, with its article.
    pub(super) fn finish(self, kind: &str) -> Parsed<()> {
        let Some(Modifier { name, .. }) = self.0.first() else {
            return Ok(());
        };
        let help = match name.text.as_str() {
            "base" => "trees, graphs and permutations take `base=0` or `base=1`",
            _ => "remove it, or the word that it repeats or contradicts",
        };
        Err(FormatError::new(
            &name.span,
            format!("`{}` does not apply to {kind} here", name.text),
        )
        .suggest(
            &name.text,
            modifier_words().filter(|_| !is_modifier(&name.text)),
            help,
        ))
    }
}

/// The words for an order, and whether it is strict.
pub(super) const ORDERS: [(&str, bool, Order); 5] = [
    ("sorted", false, Order::Ascending),
    ("nondecreasing", false, Order::Ascending),
    ("increasing", true, Order::Ascending),
    ("nonincreasing", false, Order::Descending),
    ("decreasing", true, Order::Descending),
];
