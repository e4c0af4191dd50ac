//! The games that records name. Parsing one takes far longer than the rest of its record.

use std::time::Duration;

use hashbrown::HashMap;

use super::piles::json_numbers;
use super::value::Value;
use crate::game::{Game, GameError};
use crate::input::record::Record;
use crate::input::source::Stop;
use crate::machine::budget::deadline_after;

/// Past either limit, all that is kept is forgotten.
const MOST_GAMES: usize = 1024;
const MOST_BYTES: usize = 4 << 20;

/// What each spelling so far came to.
#[derive(Default)]
pub(crate) struct Games {
    known: HashMap<String, Result<Game, GameError>>,
    /// The same for the JSON arrays of takes that were good.
    of_arrays: HashMap<String, Game>,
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
        if self.make_room(spelling.len() + game.as_ref().map_or(0, Game::memory)) {
            self.known.insert(spelling.into(), game.clone());
        }
        game
    }

    /// Gives `record`, which has no piles yet, the game whose takes are in `array`.
    pub(super) fn of_takes(&mut self, array: Value, record: &mut Record) -> Result<(), Stop> {
        if let Some(game) = self.of_arrays.get(array.written()) {
            record.game = Some(game.clone());
            return Ok(());
        }
        json_numbers(array, record)?;
        let game = Game::from_takes(record.piles.drain(..));
        record.set_game(game);
        if let (Some(game), None) = (&record.game, &record.error)
            && self.make_room(array.written().len() + game.memory())
        {
            self.of_arrays.insert(array.written().into(), game.clone());
        }
        Ok(())
    }

    /// Makes room for a game of so many `bytes`, unless it is too large to keep.
    fn make_room(&mut self, bytes: usize) -> bool {
        if bytes > MOST_BYTES {
            return false;
        }
        if self.known.len() + self.of_arrays.len() == MOST_GAMES || self.bytes + bytes > MOST_BYTES
        {
            *self = Self::new(self.timeout);
        }
        self.bytes += bytes;
        true
    }
}
