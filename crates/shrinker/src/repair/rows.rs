//! Repairs the rows of a repeat.

use std::collections::HashSet;

use counterex_input::{Graph, Order, Record, Repeat, Scope};

use super::Repair;

impl Repair {
    pub(super) fn repeat(
        &mut self,
        repeat: &Repeat,
        rows: &mut Vec<Record>,
        slot: usize,
        scope: &Scope,
    ) -> Option<()> {
        for (index, row) in rows.iter_mut().enumerate() {
            let blank = scope.enter(&repeat.variants.get(row.variant)?.block, index, &[]);
            self.rows.push((slot, index));
            self.block(&blank, &mut row.values)?;
            self.rows.pop();
        }
        // A shortfall within a row knows that row by its position, which must not change yet.
        if self.shortfalls.last().is_some_and(|last| {
            last.rows.starts_with(&self.rows)
                && last
                    .rows
                    .get(self.rows.len())
                    .is_some_and(|step| step.0 == slot)
        }) {
            return Some(());
        }
        if let Some(graph) = &repeat.graph {
            drop_forbidden_edges(graph, rows);
        }
        for key in &repeat.distinct {
            let mut seen = HashSet::new();
            rows.retain(|row| {
                seen.insert(Vec::from_iter(
                    key.iter().map(|&slot| row.values[slot].clone()),
                ))
            });
        }
        match repeat.order {
            Some((slot, Order::Ascending)) => rows.sort_by_key(|row| row.values[slot].as_scalar()),
            Some((slot, Order::Descending)) => {
                rows.sort_by_key(|row| std::cmp::Reverse(row.values[slot].as_scalar()))
            }
            None => {}
        }
        for (index, variant) in repeat.variants.iter().enumerate() {
            if let Some(times) = &variant.times {
                let actual = rows.iter().filter(|row| row.variant == index).count();
                let mut allowed = 0..self.fit((times, times), actual, scope)?;
                rows.retain(|row| row.variant != index || allowed.next().is_some());
            }
        }
        let kept = self.fit(repeat.count.ends(), rows.len(), scope)?;
        rows.truncate(kept);
        Some(())
    }
}

fn drop_forbidden_edges(graph: &Graph, rows: &mut Vec<Record>) {
    let mut seen = HashSet::new();
    rows.retain_mut(|row| {
        let Some((from, to)) = row.edge() else {
            return false;
        };
        if graph.ordered && from > to {
            row.values.swap(0, 1);
        }
        let key = if graph.directed && !graph.ordered {
            (from, to)
        } else {
            (from.min(to), from.max(to))
        };
        // A tree has no edge to spare, so there is no use in looking.
        graph.is_tree() || ((graph.loops || from != to) && (graph.multi || seen.insert(key)))
    });
}
