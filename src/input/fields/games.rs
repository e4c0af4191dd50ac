//! The games that records name. Parsing one takes far longer than the rest of its record.

use std::time::Duration;

use hashbrown::HashMap;

use super::piles::json_numbers;
use super::value::Value;
use crate::game::{Game, GameError};
use crate::input::record::Record;
use crate::input::source::Stop;
use crate::machine::budget::deadline_after;

/// Past so many bytes, all that is kept is forgotten. A small game counts as larger, for its entry.
const MOST_BYTES: usize = 4 << 20;
const LEAST_BYTES: usize = 4 << 10;

type Parsed = Result<Game, GameError>;

/// What each spelling so far came to.
#[derive(Default)]
pub(crate) struct Games {
    /// Those in text, and those in JSON arrays.
    known: [HashMap<String, Parsed>; 2],
    bytes: usize,
    /// The time that setting up one game may take.
    timeout: Option<Duration>,
}

impl Games {
    pub(crate) fn new(timeout: Option<Duration>) -> Self {
        Self { timeout, ..Self::default() }
    }

    /// The game that `value` spells. A JSON array has its takes, and a bad one fails `record`.
    #[inline]
    pub(crate) fn get(&mut self, value: Value, record: &mut Record) -> Result<Parsed, Stop> {
        let (spelling, is_array) = (value.text(), !value.is_text());
        if let Some(game) = self.known[usize::from(is_array)].get(&*spelling) {
            return Ok(game.clone());
        }
        let game = if is_array {
            json_numbers(value, record)?;
            Game::from_takes(record.piles.drain(..))
        } else {
            Game::parse(&spelling, deadline_after(self.timeout))
        };
        let bytes = LEAST_BYTES.max(spelling.len() + game.as_ref().map_or(0, Game::memory));
        if bytes <= MOST_BYTES && record.error.is_none() {
            if self.bytes + bytes > MOST_BYTES {
                *self = Self::new(self.timeout);
            }
            self.bytes += bytes;
            self.known[usize::from(is_array)].insert(spelling.into(), game.clone());
        }
        Ok(game)
    }
}
