//! An outline in the making.

use std::rc::Rc;

use crate::count::Count;
use crate::outline::{Id, Item, Repeat, Scope, Until};
use crate::sample::{Lines, Token};
use crate::walk::{Cursor, Listener};

const MAX_DEPTH: usize = 3;
/// As many as a [`Mixture`] has bits for.
const MAX_IDS: usize = 64;
const ROW_NUMBER_COST: u32 = 8;
const MIXED_FIELD_COST: u32 = 25;

#[derive(Debug, Clone)]
pub(super) struct Draft<'a> {
    /// Those of the innermost open repeat, or of the whole input.
    pub(super) items: Vec<Item>,
    /// One for each sample that has come this far: a repeat with no rows holds its sample back.
    pub(super) cursors: Vec<Cursor<'a>>,
    pub(super) next_id: Id,
    pub(super) cost: u32,
    /// The numbers that already count something.
    used: Vec<Id>,
    open: Vec<Rc<Opened<'a>>>,
}

/// A repeat whose body is being drafted.
#[derive(Debug)]
struct Opened<'a> {
    id: Id,
    until: Until,
    items_before: Vec<Item>,
    cursors_before: Vec<Cursor<'a>>,
}

impl<'a> Draft<'a> {
    pub(super) fn new(samples: &[&'a Lines<'a>]) -> Self {
        Self {
            items: Vec::new(),
            cursors: samples.iter().map(|lines| Cursor::new(lines)).collect(),
            next_id: 0,
            cost: 0,
            used: Vec::new(),
            open: Vec::new(),
        }
    }

    pub(super) fn is_complete(&self) -> bool {
        self.is_outermost() && self.cursors.iter().all(|cursor| cursor.rest().is_empty())
    }

    pub(super) fn is_outermost(&self) -> bool {
        self.open.is_empty()
    }

    /// Whether the innermost repeat goes on to the end of the input.
    pub(super) fn runs_to_the_end(&self) -> bool {
        let innermost = self.open.last();
        innermost.is_some_and(|opened| opened.until == Until::EndOfInput)
    }

    /// Drafts that share this have the same future, so only the cheapest need go on.
    pub(super) fn milestone(&self) -> Option<(Vec<usize>, usize)> {
        let positions = || self.cursors.iter().map(|cursor| cursor.position).collect();
        self.is_outermost()
            .then(|| (positions(), self.visible().len()))
    }

    fn visible(&self) -> Vec<Id> {
        Scope::shared(self.cursors.iter().map(|cursor| &cursor.scope))
    }

    /// The counts that could apply next, with `more` numbers in view.
    pub(super) fn counts(&self, more: impl Iterator<Item = Id>) -> Vec<Count> {
        let rows: Vec<Id> = self.open.iter().map(|opened| opened.id).collect();
        let mut visible = self.visible();
        visible.extend(more);
        Count::candidates(&visible, &rows)
    }

    /// Pays for a count. Numbers tend to be used once each, in the order given.
    pub(super) fn charge(&mut self, count: Count) {
        self.cost += count.oddness();
        let first_here = self.open.last().map_or(0, |opened| opened.id + 1);
        for id in count.uses() {
            let mut skipped = self.visible().into_iter().filter(|&other| other < id);
            if self.open.iter().any(|opened| opened.id == id) {
                self.cost += ROW_NUMBER_COST;
            } else if self.used.contains(&id) {
                self.cost += 2;
            } else if skipped.any(|other| other >= first_here && !self.used.contains(&other)) {
                self.cost += 1;
            }
            self.used.push(id);
        }
    }

    /// With one more item that takes `ids` ids, if it fits.
    pub(super) fn with(&self, item: Item, ids: usize, cost: u32) -> Option<Self> {
        if self.next_id + ids > MAX_IDS || !self.has_room() {
            return None;
        }
        let read = |cursor: &Cursor<'a>| {
            let mut cursor = cursor.clone();
            cursor.read(&item, &mut ()).map(|()| cursor)
        };
        let cursors = self.cursors.iter().map(read).collect::<Option<_>>()?;
        let mut next = self.moved_to(cursors, self.items.clone());
        next.items.push(item);
        next.next_id += ids;
        next.cost += cost;
        Some(next)
    }

    /// Whether the samples have lines enough for one more in every row.
    fn has_room(&self) -> bool {
        let Some(opened) = self.open.last() else {
            return true;
        };
        let Until::Counted(count) = opened.until else {
            return true;
        };
        let lines = self
            .items
            .iter()
            .filter(|item| !matches!(item, Item::Repeat(_)));
        let needed = lines.count() + 1;
        opened.cursors_before.iter().all(|cursor| {
            // The last line may be a blank one that cleaning took away.
            count.evaluate(&cursor.scope).unwrap_or(0) * needed <= cursor.rest().len() + 1
        })
    }

    /// A repeat directly within another is left to a count such as `n*m`.
    pub(super) fn may_open(&self) -> bool {
        self.is_outermost() || (self.open.len() < MAX_DEPTH && !self.items.is_empty())
    }

    /// With a repeat begun, if some sample has a row of it.
    pub(super) fn opening(&self, until: Until, cost: u32) -> Option<Self> {
        let mut cursors = Vec::new();
        for cursor in &self.cursors {
            if cursor.has_row(&until, 0)? {
                cursors.push(cursor);
            }
        }
        cursors.first()?;
        let mut next = self.moved_to(cursors.into_iter().cloned().collect(), Vec::new());
        if let Until::Counted(count) = until {
            next.charge(count);
        }
        for cursor in &mut next.cursors {
            cursor.scope.set(self.next_id, Some(1));
        }
        next.open.push(Rc::new(Opened {
            id: self.next_id,
            until,
            items_before: self.items.clone(),
            cursors_before: self.cursors.clone(),
        }));
        next.next_id += 1;
        next.cost += cost;
        Some(next)
    }

    /// With the innermost repeat ended, if its body fits every row.
    pub(super) fn close(&self, effort: &mut usize) -> Option<Self> {
        let opened = self.open.last().filter(|_| !self.items.is_empty())?;
        let repeat = Item::Repeat(Repeat {
            id: opened.id,
            until: opened.until.clone(),
            body: self.items.clone(),
        });
        let mut cursors = Vec::new();
        let mut mixture = Mixture::default();
        for start in &opened.cursors_before {
            let mut cursor = start.clone();
            let fits = cursor.read(&repeat, &mut mixture);
            *effort += 1 + cursor.position - start.position;
            fits?;
            cursors.push(cursor);
        }
        let mut next = self.moved_to(cursors, opened.items_before.clone());
        next.open.pop();
        next.cost += MIXED_FIELD_COST * mixture.mixed_fields();
        next.items.push(repeat);
        Some(next)
    }

    fn moved_to(&self, cursors: Vec<Cursor<'a>>, items: Vec<Item>) -> Self {
        Self {
            items,
            cursors,
            used: self.used.clone(),
            open: self.open.clone(),
            ..*self
        }
    }
}

/// Which fields have held numbers, and which words. One that holds both is probably misplaced.
#[derive(Default)]
struct Mixture {
    numbers: u64,
    words: u64,
}

impl Mixture {
    fn mixed_fields(&self) -> u32 {
        (self.numbers & self.words).count_ones()
    }
}

impl<'a> Listener<'a> for Mixture {
    fn field(&mut self, id: Id, tokens: &'a [Token<'a>], _: &Scope) {
        match tokens.first() {
            Some(token) if token.number.is_some() => self.numbers |= 1 << id,
            Some(token) if !token.text.ends_with(|last: char| last.is_ascii_digit()) => {
                self.words |= 1 << id;
            }
            _ => {}
        }
    }
}
