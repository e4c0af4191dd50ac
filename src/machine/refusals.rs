//! The searches that have been given up, so that a batch pays for each only once.

use std::hash::Hash;

use hashbrown::HashMap;

use crate::error::Obstacle;

/// An endless batch must not fill the memory, so beyond this many they are all forgotten.
const MOST_KEPT: usize = 1 << 14;

pub(crate) struct Refusals<Question>(HashMap<Question, Obstacle>);

impl<Question: Eq + Hash> Refusals<Question> {
    pub(crate) fn new() -> Self {
        Self(HashMap::new())
    }

    pub(crate) fn get(&self, question: &Question) -> Option<Obstacle> {
        self.0.get(question).copied()
    }

    pub(crate) fn insert(&mut self, question: Question, obstacle: Obstacle) {
        if self.0.len() >= MOST_KEPT {
            self.0.clear();
        }
        self.0.insert(question, obstacle);
    }
}
