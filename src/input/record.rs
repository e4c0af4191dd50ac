//! One position as it was read, or the reason that it could not be.

use crate::game::convention::Convention;
use crate::game::{Game, GameError};
use crate::text::number::Flaw;
use crate::text::problem::{Hint, Problem};
use crate::text::quote::quote;

/// It stands for bytes that are not UTF-8.
const LOST: char = char::REPLACEMENT_CHARACTER;

/// One position as it was read, or the reason that it could not be.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Record {
    pub(super) line: u64,
    pub(super) piles: Vec<u64>,
    /// JSON text, or empty.
    pub(super) id: String,
    /// JSON text for each kept field, with a newline after each.
    pub(super) kept: String,
    pub(super) game: Option<Game>,
    pub(super) convention: Option<Convention>,
    pub(super) error: Option<Problem>,
    /// The record is bad, and its bytes are no text.
    pub(super) garbled: bool,
}

impl Record {
    /// The line, from 1, on which the record starts; for a bad one in text, that of its flaw.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// The piles.
    ///
    /// # Errors
    /// If the record is bad.
    #[inline]
    pub fn piles(&self) -> Result<&[u64], &Problem> {
        match &self.error {
            None => Ok(&self.piles),
            Some(error) => Err(error),
        }
    }

    /// The record's id, as JSON text on one line.
    #[inline]
    pub fn id(&self) -> Option<&str> {
        if self.id.is_empty() { None } else { Some(&self.id) }
    }

    /// The fields of [`Reader::with_kept`](super::Reader::with_kept) in turn, each as JSON text on one
    /// line. One that the record lacks is `null`, and so are all after the last.
    pub fn kept(&self) -> impl Iterator<Item = &str> {
        self.kept.split_terminator('\n').chain(std::iter::repeat("null"))
    }

    /// The game that the record names.
    pub fn game(&self) -> Option<&Game> {
        self.game.as_ref()
    }

    /// The convention that the record names.
    pub fn convention(&self) -> Option<Convention> {
        self.convention
    }

    /// Empties the record and keeps its buffers.
    #[inline(always)]
    pub(super) fn reset(&mut self, line: u64) {
        self.line = line;
        self.piles.clear();
        self.id.clear();
        self.kept.clear();
        self.game = None;
        self.convention = None;
        self.error = None;
        self.garbled = false;
    }

    /// Makes the record bad. If it is bad already, it keeps its first cause.
    pub(super) fn fail(&mut self, problem: impl Into<Problem>) {
        let mut problem = problem.into();
        if problem.cause.contains(LOST) {
            problem.hints = vec!["some bytes are not UTF-8, so save the file as UTF-8".into()];
        }
        self.error.get_or_insert(problem);
    }

    /// Makes the record bad. If it is bad already, its hints are made to settle this `problem` too.
    pub(super) fn add_problem(&mut self, problem: &Problem) {
        match self.error.take() {
            Some(earlier) => self.error = Some(earlier.and(problem)),
            None => self.fail(problem.clone()),
        }
    }

    /// Adds hints to the error of a bad record.
    pub(super) fn add_hints(&mut self, hints: impl IntoIterator<Item = Hint>) {
        self.error = self.error.take().map(|problem| problem.with_hints(hints));
    }

    /// Makes the record bad if its id or a kept field has lost bytes, since a copy would be wrong.
    pub(super) fn refuse_lossy_copies(&mut self) {
        let mut copies = std::iter::once(self.id.as_str()).chain(self.kept.lines());
        let Some(lossy) = copies.find(|json| json.contains(LOST)) else { return };
        self.fail(format!("{} cannot be copied to the output", quote(lossy.trim_matches('"'))));
        self.id.clear();
        self.kept.clear();
    }

    /// Marks a bad record whose bytes are no text.
    #[inline]
    pub(super) fn inspect(&mut self, text: &str) {
        self.garbled = self.error.is_some() && is_garbled(text);
    }

    /// Takes over the flaw of a line that the record has a part of.
    pub(super) fn absorb(&mut self, line: &Self) {
        if self.error.is_none() && line.error.is_some() {
            self.error = line.error.clone();
            self.line = line.line;
        }
        self.garbled |= self.error.is_some() && line.garbled;
    }

    pub(super) fn set_game(&mut self, game: Result<Game, GameError>) {
        match game {
            Ok(game) => self.game = Some(game),
            Err(error) => self.fail(error.problem()),
        }
    }

    /// The value of the number spelled `text`. A flaw fails the record, and 0 stands in.
    pub(super) fn accept(&mut self, text: &str, number: Result<u64, Flaw>) -> u64 {
        number.unwrap_or_else(|flaw| {
            self.fail(flaw.about(text));
            0
        })
    }
}

/// Whether `text` came from binary data: it has a zero byte, or has a control character and was
/// not UTF-8.
pub(super) fn is_garbled(text: &str) -> bool {
    let is_control = |c: char| c.is_ascii_control() && !c.is_ascii_whitespace();
    text.contains('\0') || text.contains(is_control) && text.contains(LOST)
}
