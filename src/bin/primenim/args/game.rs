//! The value of `--game`.

use std::ffi::{OsStr, OsString};

use clap::builder::{PossibleValue, TypedValueParser};
use primenim::Game;

/// Accepts any word, and offers the named games to a shell's completion.
#[derive(Clone)]
pub struct GameParser;

impl TypedValueParser for GameParser {
    type Value = OsString;

    fn parse_ref(
        &self,
        _: &clap::Command,
        _: Option<&clap::Arg>,
        word: &OsStr,
    ) -> Result<OsString, clap::Error> {
        Ok(word.into())
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(Game::names().map(PossibleValue::new)))
    }
}
