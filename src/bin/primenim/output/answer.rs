//! A finished answer, and what every writer of answers offers.
//!
//! Only long lists of moves or values are unfinished: they are computed as they are printed.

use primenim::input::Record;
use primenim::{Analysis, Convention, Explanation, Game, Guessed, Method, Move, Nimber, Outcome};

use super::escape::json_string;
use crate::terminal::stdout::OutputError;

/// How much of an answer a writer prints. The rest is not worked out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    Winner,
    Solution,
    Explanation,
}

/// One form of the answers. Each position of a batch gets one call, of `answer` or of `error`.
pub trait Writer {
    fn detail(&self) -> Detail;

    /// There are `moves` only if they were asked for.
    fn answer(&mut self, answer: &Answer, moves: Option<Moves>) -> Result<(), OutputError>;

    fn error(&mut self, record: &Record, cause: &str) -> Result<(), OutputError>;

    /// Called before the first position of a batch, even of an empty one.
    fn start(&mut self) -> Result<(), OutputError> {
        Ok(())
    }
}

/// What the `kept` fields are called in an output that has the names `taken`.
pub fn kept_names<'a>(kept: &[String], taken: impl IntoIterator<Item = &'a str>) -> Vec<String> {
    let mut names: Vec<String> = taken.into_iter().map(String::from).collect();
    let own = names.len();
    for name in kept {
        let mut name = name.trim().to_owned();
        while names.iter().any(|other| other.eq_ignore_ascii_case(&name)) {
            name.insert_str(0, "input_");
        }
        names.push(name);
    }
    names.split_off(own)
}

/// A game's name, for people and as a JSON string.
pub struct GameName {
    pub text: String,
    pub json: String,
}

impl GameName {
    pub fn new(text: String) -> Self {
        Self { json: json_string(&text), text }
    }
}

pub struct Answer<'a> {
    /// For its id and its kept fields.
    pub record: &'a Record,
    pub game: &'a GameName,
    pub convention: Convention,
    pub piles: &'a [u64],
    pub outcome: Outcome,
    /// The moves of best play, if they are asked for.
    pub length: Option<u64>,
    /// [`Solution::NONE`] with [`Detail::Winner`].
    pub solution: &'a Solution<'a>,
    /// Only with [`Detail::Explanation`].
    pub explanation: Option<(&'a Game, &'a Explanation)>,
}

#[derive(Clone, Copy)]
pub struct Solution<'a> {
    pub method: Method,
    pub values: &'a [Nimber],
    /// `None` if only the winner is guessed. Then there are no values either.
    pub nim_sum: Option<Nimber>,
    pub best: Option<Move>,
    /// The values are a guess, so no move was sought.
    pub is_guessed: bool,
}

impl<'a> Solution<'a> {
    pub const NONE: Self =
        Self { method: Method::Values, values: &[], nim_sum: None, best: None, is_guessed: false };

    #[inline]
    pub fn of(analysis: &Analysis<'a>) -> Self {
        Self {
            method: analysis.method(),
            values: analysis.values(),
            nim_sum: Some(analysis.nim_sum()),
            best: analysis.winning_move(),
            is_guessed: false,
        }
    }

    pub fn guessed(Guessed { values, nim_sum, .. }: Guessed<'a>) -> Self {
        Self { values, nim_sum, is_guessed: true, ..Self::NONE }
    }
}

/// The winning moves, each with its length if that is asked for. They are a stream, since there may be
/// more than memory holds.
pub struct Moves<'a> {
    pub all: &'a mut dyn Iterator<Item = anyhow::Result<(Move, Option<u64>)>>,
    pub most: u64,
    /// Receives the error that ends the stream, if one does.
    pub stopped: &'a mut Option<anyhow::Error>,
}

/// How a list of moves ended.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ListEnd {
    Complete,
    AtLimit,
    Stopped,
}

impl Moves<'_> {
    /// Hands `write` each move up to the limit, with its index and its length.
    pub fn write_each(
        self,
        mut write: impl FnMut(u64, Move, Option<u64>) -> Result<(), OutputError>,
    ) -> Result<ListEnd, OutputError> {
        for (index, found) in (0..=self.most).zip(self.all) {
            match found {
                Ok(_) if index == self.most => return Ok(ListEnd::AtLimit),
                Ok((winning, length)) => write(index, winning, length)?,
                Err(error) => {
                    *self.stopped = Some(error);
                    return Ok(ListEnd::Stopped);
                }
            }
        }
        Ok(ListEnd::Complete)
    }
}
