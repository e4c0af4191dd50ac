//! The exact table of any kind of game.

use std::sync::Arc;

use super::breaking::BreakingTable;
use super::cells::Cells;
use super::exact::ExactTable;
use super::rule::RuleTable;
use super::subtraction::{Goal, SubtractionTable};
use crate::game::{Breaking, Rule, Takes};
use crate::machine::vector::Isa;

/// An enum rather than a boxed trait, so that looking a value up needs no call.
pub(crate) enum AnyTable {
    Subtraction(SubtractionTable),
    Breaking(Box<BreakingTable>),
    Rule(Box<RuleTable>),
}

impl AnyTable {
    pub(crate) fn of_takes(takes: &Arc<Takes>, goal: Goal) -> Self {
        Self::Subtraction(SubtractionTable::new(Isa::widest(), takes.clone(), goal))
    }

    pub(crate) fn of_code(code: &Arc<Breaking>) -> Self {
        Self::Breaking(BreakingTable::new(Isa::widest(), code.clone()).into())
    }

    /// `without_moves` is the value of a pile that has no move.
    pub(crate) fn of_rule(rule: &Arc<Rule>, without_moves: u32) -> Self {
        Self::Rule(RuleTable::new(rule.clone(), without_moves).into())
    }

    #[inline]
    pub(super) fn cells(&self) -> &Cells {
        match self {
            Self::Subtraction(table) => table.cells(),
            Self::Breaking(table) => table.cells(),
            Self::Rule(table) => table.cells(),
        }
    }

    pub(super) fn get(&self) -> &dyn ExactTable {
        match self {
            Self::Subtraction(table) => table,
            Self::Breaking(table) => &**table,
            Self::Rule(table) => &**table,
        }
    }

    pub(super) fn get_mut(&mut self) -> &mut dyn ExactTable {
        match self {
            Self::Subtraction(table) => table,
            Self::Breaking(table) => &mut **table,
            Self::Rule(table) => &mut **table,
        }
    }
}
