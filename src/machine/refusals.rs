//! The searches that have been given up, so that a batch pays for each only once.

use std::hash::Hash;

use hashbrown::HashMap;

use crate::error::{Error, Limit, Obstacle};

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

    /// Remembers the `question` if its `answer` is a search that was given up, and says whether it was.
    pub(crate) fn note<T>(&mut self, question: Question, answer: &Result<T, Error>) -> bool {
        let Err(Error::PastMaxTable { obstacle, .. } | Error::LengthOutOfReach { obstacle, .. }) =
            *answer
        else {
            return false;
        };
        // A pile past the limit is refused at once anyway.
        let has_searched = obstacle.limit != Limit::Piles;
        if has_searched {
            self.insert(question, obstacle);
        }
        has_searched
    }

    pub(crate) fn insert(&mut self, question: Question, obstacle: Obstacle) {
        if self.0.len() >= MOST_KEPT {
            self.0.clear();
        }
        self.0.insert(question, obstacle);
    }
}
