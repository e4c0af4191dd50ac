//! The Grundy table: the values of the piles from 0, and beyond those by a proved period.
//!
//! Each kind of game has its own way to work the values out, in [`subtraction`], [`breaking`] and
//! [`rule`]. All else is shared: [`prepare`] decides how far to go, [`growth`] goes there, [`period`]
//! looks for a proof that the values repeat, [`saving`] keeps them in a file, and [`queries`] and
//! [`moves`] read them.

mod any;
mod breaking;
mod cells;
pub(crate) mod exact;
mod file;
mod growth;
mod index;
pub(super) mod moves;
mod multiset;
mod period;
mod prepare;
mod proof;
mod queries;
mod rule;
mod saving;
mod stages;
pub(crate) mod subtraction;

use std::collections::BTreeMap;
use std::time::Instant;

pub(super) use any::AnyTable;
use file::TableFile;
use index::Index;
use proof::Proof;
pub(super) use rule::LARGEST_RULE_PILE;
use stages::Stages;

use crate::machine::cost::TableCost;

pub(crate) struct Table {
    pub(super) exact: AnyTable,
    proof: Option<Proof>,
    /// For each largest take, the pile to which a period was sought, so that no search is repeated.
    searched: BTreeMap<u64, u64>,
    /// Made only when a pile is sought by its value.
    index: Index,
    /// How many piles have been scanned for a value since the index was made.
    scanned: u64,
    stages: Stages,
    cost: TableCost,
    /// The most steps that a search has spent to their end.
    searched_steps: u64,
    file: Option<TableFile>,
    /// When the file was last added to.
    saved_at: Option<Instant>,
}

impl Table {
    pub(super) fn new(exact: AnyTable) -> Self {
        // Only a rule can give a pile more moves than it has stones, times a constant.
        let highest_power = if matches!(exact, AnyTable::Rule(_)) { f64::INFINITY } else { 2.0 };
        Self {
            exact,
            proof: None,
            searched: BTreeMap::new(),
            index: Index::default(),
            scanned: 0,
            stages: Stages::default(),
            cost: TableCost::new(highest_power),
            searched_steps: 0,
            file: None,
            saved_at: None,
        }
    }

    /// How many piles have been worked out.
    #[inline]
    pub(crate) fn len(&self) -> u64 {
        self.exact.cells().len() as u64
    }

    /// The value of a pile that has been [prepared](Self::prepare).
    #[inline]
    pub(crate) fn value(&self, pile: u64) -> u64 {
        let cells = self.exact.cells();
        let pile = match self.proof {
            Some(proof) if pile >= cells.len() as u64 => proof.period.reduce(pile),
            _ => pile,
        };
        cells.get(pile as usize).into()
    }

    /// No value in the table is larger.
    fn largest(&self) -> u64 {
        self.exact.cells().largest.into()
    }

    pub(super) fn memory(&self) -> usize {
        self.exact.get().memory() + self.index.memory()
    }
}
