//! The value of `--game`.

use std::ffi::{OsStr, OsString};
use std::fs::File;

use clap::builder::{OsStringValueParser, PossibleValue, TypedValueParser};
use clap_lex::OsStrExt;
use primenim::Game;
use primenim::input::{self, Note};

#[derive(Clone)]
pub struct GameArgument {
    pub game: Game,
    /// The canonical spelling, or `@FILE` as it was typed.
    pub name: String,
    pub notes: Vec<Note>,
    /// As when the shell has split `2, 3, 5` at its spaces.
    pub ends_in_comma: bool,
}

impl GameArgument {
    fn parse(word: OsString) -> anyhow::Result<Self> {
        let text = word.to_string_lossy();
        if let Some(path) = word.strip_prefix("@") {
            let (game, notes) = input::takes(File::open(path)?)?;
            return Ok(Self { game, name: text.into(), notes, ends_in_comma: false });
        }
        let (game, note) = input::game(&text)?;
        let ends_in_comma = text.trim_end().ends_with(',');
        Ok(Self { notes: note.into_iter().collect(), ends_in_comma, ..game.into() })
    }
}

impl From<Game> for GameArgument {
    fn from(game: Game) -> Self {
        Self { name: game.to_string(), game, notes: Vec::new(), ends_in_comma: false }
    }
}

/// Parses any game, and offers the named ones to a shell's completion.
#[derive(Clone)]
pub struct GameParser;

impl TypedValueParser for GameParser {
    type Value = GameArgument;

    fn parse_ref(
        &self,
        command: &clap::Command,
        argument: Option<&clap::Arg>,
        word: &OsStr,
    ) -> Result<GameArgument, clap::Error> {
        OsStringValueParser::new().try_map(GameArgument::parse).parse_ref(command, argument, word)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(Game::names().map(PossibleValue::new)))
    }
}
