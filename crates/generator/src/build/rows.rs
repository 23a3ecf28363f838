//! Rows, test cases, queries and edges.

use std::collections::HashSet;

use counterex_input::{Order, Record, Repeat, Value};

use super::columns::Columns;
use super::turns::tally;
use super::{Brief, Builder, Licence, size_of};
use crate::outline::Part;
use crate::outlook::{ANY_LEVEL, Interval, Site, Totals};
use crate::rule::Rule;

/// After so many attempts at one row, unused values are searched in order.
const ATTEMPTS_BY_CHANCE: usize = 3;

/// After so many, the row is given up, unless it was only a repeat of another.
const ATTEMPTS: usize = 16;

/// The rows of one form.
struct Form {
    columns: Columns,
    least_size: i128,
    made: usize,
    left: usize,
}

/// A repeat whose rows are being made.
struct Table<'a> {
    site: &'a Site<'a>,
    repeat: &'a Repeat,
    /// For each set of slots that must be distinct, the values taken.
    taken: Vec<HashSet<Vec<Value>>>,
    wanted: Vec<Option<i64>>,
}

impl Builder<'_> {
    pub(super) fn rows(
        &mut self,
        site: &Site,
        repeat: &Repeat,
        budget: i128,
    ) -> Result<Vec<Record>, Rule> {
        let count = self.count(site, &repeat.count, budget)?;
        self.spend(site, count)?;
        let mut spare = spare_size(site, count, budget)?;
        let turns = self.turns(site, repeat, count, spare)?;
        let mut forms = self.forms(site, repeat, &turns)?;
        let needed: i128 = forms
            .iter()
            .map(|form| form.least_size * form.left as i128)
            .sum();
        spare -= (needed - site.ahead(count.into(), ANY_LEVEL)?.0.size.low).max(0);
        let mut totals = Totals::new(site, count);
        let taken = vec![HashSet::new(); repeat.distinct.len()];
        let mut table = Table {
            site,
            repeat,
            taken,
            wanted: Vec::new(),
        };
        let (mut rows, split) = (Vec::with_capacity(count), self.style.split);
        for (index, variant) in turns.into_iter().enumerate() {
            let form = &mut forms[variant];
            form.left -= 1;
            let allowances = totals.allowances(variant, form.left.into(), |room| {
                split.share(room, form.left)
            });
            let budget = form.least_size + split.share(spare.max(0), count - index - 1);
            let brief = Brief {
                budget,
                wanted: &[],
                allowances: &allowances,
            };
            let row = self.row(&mut table, form, (index, variant), brief)?;
            form.made += 1;
            spare -= size_of_row(repeat, &row) - form.least_size;
            totals.add(
                variant,
                &site
                    .scope
                    .enter(&repeat.variants[variant].block, index, &row.values),
            );
            rows.push(row);
        }
        put_in_order(site, repeat, &mut rows);
        Ok(rows)
    }

    fn forms(&mut self, site: &Site, repeat: &Repeat, turns: &[usize]) -> Result<Vec<Form>, Rule> {
        let counts = tally(turns, repeat.variants.len()).into_iter().enumerate();
        counts
            .map(|(variant, left)| {
                let least_size = site.row(variant, turns.len()).map_or(0, |row| row.size.low);
                Ok(Form {
                    columns: self.columns(site, repeat, variant, left)?,
                    least_size,
                    made: 0,
                    left,
                })
            })
            .collect()
    }

    fn row(
        &mut self,
        table: &mut Table,
        form: &mut Form,
        (index, variant): (usize, usize),
        brief: Brief,
    ) -> Result<Record, Rule> {
        let (site, licence) = (table.site, self.licence);
        let outline = &site.part().variants[variant];
        let frame = site.scope.enter(&outline.block, index, &[]);
        let (mut attempt, mut clash) = (0, None::<usize>);
        let row = loop {
            form.columns.row(form.made, attempt == 0, &mut table.wanted);
            if let Some(set) = clash.filter(|_| attempt > ATTEMPTS_BY_CHANCE) {
                form.columns
                    .next_combination(&table.repeat.distinct[set], &mut table.wanted);
            }
            // Short rows run out, so a row that keeps repeating others is let grow.
            let growth = clash.map_or(0, |_| attempt / ATTEMPTS_BY_CHANCE);
            let brief = Brief {
                budget: brief.budget + growth as i128,
                wanted: &table.wanted,
                ..brief
            };
            match self.block(outline, &frame, brief) {
                Ok(values) => {
                    clash = table.claim(&values).err();
                    if clash.is_none() {
                        break Ok(Record { variant, values });
                    }
                }
                Err(rule) if self.effort < 0 || (attempt >= ATTEMPTS && clash.is_none()) => {
                    break Err(rule);
                }
                Err(_) => {}
            }
            attempt += 1;
            self.licence = licence.max(if attempt > 1 {
                Licence::AnyDimensions
            } else {
                Licence::AnyValues
            });
        };
        self.licence = licence;
        row
    }
}

fn put_in_order(site: &Site, repeat: &Repeat, rows: &mut [Record]) {
    if let Some((slot, order)) = repeat.order.filter(|_| !site.part().is_numbered) {
        rows.sort_by_key(|row| row.values[slot].as_scalar());
        if order == Order::Descending {
            rows.reverse();
        }
    }
}

impl Table<'_> {
    /// Books a row's values, or names the set of slots on which it repeats an earlier row.
    fn claim(&mut self, values: &[Value]) -> Result<(), usize> {
        let key = |slots: &Vec<usize>| slots.iter().map(|&slot| values[slot].clone()).collect();
        let keys: Vec<Vec<Value>> = self.repeat.distinct.iter().map(key).collect();
        if let Some(set) = self
            .taken
            .iter()
            .zip(&keys)
            .position(|(taken, key)| taken.contains(key))
        {
            return Err(set);
        }
        for (taken, key) in self.taken.iter_mut().zip(keys) {
            taken.insert(key);
        }
        Ok(())
    }
}

/// How much the rows may exceed their least size. Half is kept for any later dimensions.
fn spare_size(site: &Site, count: usize, budget: i128) -> Result<i128, Rule> {
    let (own, later) = site.ahead(Interval::from(count), ANY_LEVEL)?;
    let spare = budget.saturating_sub((own + later).size.low).max(0);
    let is_shared = site.outline.parts[site.slot + 1..]
        .iter()
        .any(Part::holds_dimension);
    Ok(if is_shared { spare / 2 } else { spare })
}

pub(super) fn size_of_row(repeat: &Repeat, row: &Record) -> i128 {
    let fields = repeat.variants[row.variant].block.fields.iter();
    fields
        .zip(&row.values)
        .map(|(field, value)| size_of(&field.shape, value))
        .sum()
}
