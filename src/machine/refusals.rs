//! The searches that have been given up, so that a batch pays for each only once.

use std::hash::Hash;

use hashbrown::HashMap;

use super::budget::Budget;
use crate::error::Obstacle;

/// An endless batch must not fill the memory, so beyond this many they are all forgotten.
const MOST_KEPT: usize = 1 << 14;

pub(crate) struct Refusals<Question> {
    /// The limit that they were made under.
    max_table: u64,
    known: HashMap<Question, Obstacle>,
}

impl<Question> Default for Refusals<Question> {
    fn default() -> Self {
        Self { max_table: 0, known: HashMap::new() }
    }
}

impl<Question: Eq + Hash> Refusals<Question> {
    /// Forgets them if `budget` has changed since they were made.
    pub(crate) fn keep_to(&mut self, budget: &Budget) {
        if self.max_table != budget.max_table || self.known.len() >= MOST_KEPT {
            *self = Self { max_table: budget.max_table, known: HashMap::new() };
        }
    }

    pub(crate) fn get(&self, question: &Question) -> Option<Obstacle> {
        self.known.get(question).copied()
    }

    pub(crate) fn insert(&mut self, question: Question, obstacle: Obstacle) {
        self.known.insert(question, obstacle);
    }
}
