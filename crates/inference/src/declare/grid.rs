//! Grids and matrices, with their pinned cells, markers and paths.

use std::collections::BTreeSet;

use super::cells::{Cells, code};
use super::value::alphabet;
use super::{Writer, quoted};
use crate::count::Count;
use crate::facts::{Kind, Text};
use crate::outline::{Field, Id, Width};

/// With more symbols than this, none of them is a wall or a marker.
const MAX_SYMBOLS: usize = 6;
/// A symbol that every sample has this often at most, and equally often, is a marker.
const MAX_MARKERS: usize = 3;

struct Grid<'a> {
    name: &'a str,
    height: String,
    width: String,
    samples: Vec<Cells>,
    /// The simplest first; none if there are many.
    symbols: Vec<i64>,
    of_characters: bool,
}

impl Writer<'_> {
    pub(super) fn grid(&self, repeat: Id, field: Field, height: Count) -> Option<Vec<String>> {
        let id = field.id;
        let (width, letters, layout) = match (field.width, &self.facts[id].kind) {
            (Width::One, Kind::Text(Text { length, alphabet })) => ((*length)?, Some(alphabet), ""),
            (Width::Counted(width), Kind::Text(text)) if !self.is_string(id) => {
                (width, Some(&text.alphabet), " spaced")
            }
            (Width::Counted(width), Kind::Integer) => (width, None, ""),
            _ => return None,
        };
        if width.uses().contains(&repeat) || self.indexes(id, repeat) {
            return None;
        }
        let column = self.trace.column(id);
        let mut symbols: Vec<i64> = match letters {
            Some(letters) => letters.iter().map(|&letter| code(letter)).collect(),
            None => Vec::from_iter(column.numbers().collect::<BTreeSet<_>>()),
        };
        if symbols.len() > MAX_SYMBOLS {
            symbols.clear();
        }
        let grid = Grid {
            name: &self.names[id],
            height: height.write(&self.names),
            width: width.write(&self.names),
            samples: column
                .passes()
                .filter_map(|rows| Cells::read(rows, letters.is_some()))
                .collect(),
            symbols,
            of_characters: letters.is_some(),
        };
        let terrain = grid
            .terrain()
            .filter(|_| letters.is_some() || grid.symbols == [0, 1]);
        let cells = match (terrain, letters) {
            (Some(terrain), _) => grid.legend(terrain),
            (None, Some(letters)) => alphabet(letters),
            (None, None) => self.value(id),
        };
        let Grid {
            name,
            height,
            width,
            ..
        } = &grid;
        let mut lines = vec![format!("{name}:grid({height}, {width}, {cells}){layout}")];
        let none_is_empty = grid.samples.len() == self.trace.passes(repeat).len();
        if self.keeps_invariants() && none_is_empty {
            let rules = [
                grid.pins(),
                grid.markers(),
                Vec::from_iter(terrain.and_then(|both| grid.path(both))),
            ];
            lines.extend(rules.concat().iter().map(|rule| format!("require {rule}")));
        }
        Some(lines)
    }
}

impl Grid<'_> {
    fn literal(&self, symbol: i64) -> String {
        match u32::try_from(symbol).ok().and_then(char::from_u32) {
            Some(character) if self.of_characters => quoted(&character.to_string(), '\''),
            _ => symbol.to_string(),
        }
    }

    fn total(&self, symbol: i64) -> usize {
        self.samples
            .iter()
            .map(|cells| cells.find(symbol).count())
            .sum()
    }

    fn is_rare(&self, symbol: i64) -> bool {
        let cells: usize = self.symbols.iter().map(|&other| self.total(other)).sum();
        self.total(symbol) * 10 <= cells || self.fixed_count(symbol).is_some()
    }

    fn fixed_count(&self, symbol: i64) -> Option<usize> {
        let mut counts = self.samples.iter().map(|cells| cells.find(symbol).count());
        let first = counts.next().filter(|&count| count <= MAX_MARKERS)?;
        counts.all(|count| count == first).then_some(first)
    }

    /// The open cell and the wall, if all other symbols are markers.
    fn terrain(&self) -> Option<(i64, i64)> {
        let (&open, others) = self.symbols.split_first()?;
        let wall = *others.iter().max_by_key(|&&symbol| self.total(symbol))?;
        others
            .iter()
            .all(|&symbol| symbol == wall || self.is_rare(symbol))
            .then_some((open, wall))
    }

    fn legend(&self, (open, wall): (i64, i64)) -> String {
        let mut legend = format!("open={}, wall={}", self.literal(open), self.literal(wall));
        let markers = self
            .symbols
            .iter()
            .filter(|&&symbol| symbol != open && symbol != wall);
        for (&marker, number) in markers.zip(1..) {
            legend += &format!(", marker{number}={}", self.literal(marker));
        }
        legend
    }

    fn pins(&self) -> Vec<String> {
        if self.symbols.len() < 2 {
            return Vec::new();
        }
        let pin = |(bottom, right): (bool, bool)| {
            let mut corners = self
                .samples
                .iter()
                .map(|cells| cells.at(cells.corner(bottom, right)));
            let first = corners.next()?;
            let row = if bottom { &self.height } else { "1" };
            let column = if right { &self.width } else { "1" };
            corners
                .all(|corner| corner == first)
                .then(|| format!("{}[{row}][{column}] == {}", self.name, self.literal(first)))
        };
        let corners = [(false, false), (false, true), (true, false), (true, true)];
        corners.into_iter().filter_map(pin).collect()
    }

    fn markers(&self) -> Vec<String> {
        let rule = |&symbol: &i64| {
            let count = format!("count({}, {})", self.name, self.literal(symbol));
            let always = self
                .samples
                .iter()
                .all(|cells| cells.find(symbol).next().is_some());
            match self.fixed_count(symbol) {
                Some(fixed) => Some(format!("{count} == {fixed}")),
                None => (always && self.is_rare(symbol)).then(|| format!("{count} >= 1")),
            }
        };
        self.symbols.iter().filter_map(rule).collect()
    }

    /// A path that every sample has: between two lone markers, or else between two corners.
    fn path(&self, (open, wall): (i64, i64)) -> Option<String> {
        let Self {
            name,
            height,
            width,
            ..
        } = self;
        let is_lone = |&&symbol: &&i64| {
            ![open, wall].contains(&symbol) && self.fixed_count(symbol) == Some(1)
        };
        let lone: Vec<i64> = self.symbols.iter().filter(is_lone).copied().collect();
        let joined = |cells: &Cells| match lone[..] {
            [from, to] => cells
                .find(from)
                .zip(cells.find(to))
                .all(|(from, to)| cells.joins(from, to, wall)),
            _ => cells.joins((0, 0), cells.corner(true, true), wall),
        };
        self.samples.iter().all(joined).then(|| match lone[..] {
            [from, to] => format!(
                "reachable({name}, {}, {})",
                self.literal(from),
                self.literal(to)
            ),
            _ => format!("reachable({name}, 1, 1, {height}, {width})"),
        })
    }
}
