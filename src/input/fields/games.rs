//! The games that records name. Parsing one takes far longer than the rest of its record.

use std::time::Duration;

use hashbrown::HashMap;

use crate::game::{Game, GameError};
use crate::machine::limits::deadline_after;

/// Past either limit, all that is kept is forgotten.
const MOST_GAMES: usize = 1024;
const MOST_BYTES: usize = 4 << 20;

/// What each spelling so far came to.
#[derive(Default)]
pub(crate) struct Games {
    known: HashMap<String, Result<Game, GameError>>,
    bytes: usize,
    /// The time that setting up one game may take.
    timeout: Option<Duration>,
}

impl Games {
    pub(crate) fn new(timeout: Option<Duration>) -> Self {
        Self { timeout, ..Self::default() }
    }

    #[inline]
    pub(crate) fn get(&mut self, spelling: &str) -> Result<Game, GameError> {
        match self.known.get(spelling) {
            Some(game) => game.clone(),
            None => self.learn(spelling),
        }
    }

    fn learn(&mut self, spelling: &str) -> Result<Game, GameError> {
        let game = Game::parse(spelling, deadline_after(self.timeout));
        let bytes = spelling.len() + game.as_ref().map_or(0, Game::memory);
        if self.known.len() == MOST_GAMES || self.bytes + bytes > MOST_BYTES {
            self.known.clear();
            self.bytes = 0;
        }
        if bytes <= MOST_BYTES {
            self.known.insert(spelling.into(), game.clone());
            self.bytes += bytes;
        }
        game
    }
}
