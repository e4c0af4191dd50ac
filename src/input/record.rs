//! One position as it was read, or the reason that it could not be.

use std::time::{Duration, Instant};

use super::error::InputError;
use super::note::{Note, NoteKind};
use crate::game::convention::Convention;
use crate::game::{Game, GameError};
use crate::text::number::Flaw;
use crate::text::quote::counted;

/// One position as it was read, or the reason that it could not be.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Record {
    pub(super) line: u64,
    pub(super) piles: Vec<u64>,
    /// JSON text, or empty.
    pub(super) id: String,
    pub(super) game: Option<Game>,
    pub(super) convention: Option<Convention>,
    pub(super) notes: Vec<Note>,
    pub(super) error: Option<InputError>,
    /// The record is bad, and its bytes are no text.
    pub(super) garbled: bool,
    /// The time that setting up its game may take.
    pub(super) timeout: Option<Duration>,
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
    pub fn piles(&self) -> Result<&[u64], &InputError> {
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

    /// The game that the record names.
    pub fn game(&self) -> Option<&Game> {
        self.game.as_ref()
    }

    /// The convention that the record names.
    pub fn convention(&self) -> Option<Convention> {
        self.convention
    }

    /// Doubts about this record: one of each kind, and more for its game and its unknown keys.
    pub fn notes(&self) -> &[Note] {
        &self.notes
    }

    /// Empties the record and keeps its buffers.
    #[inline(always)]
    pub(super) fn reset(&mut self, line: u64) {
        self.line = line;
        self.piles.clear();
        self.id.clear();
        self.notes.clear();
        self.game = None;
        self.convention = None;
        self.error = None;
        self.garbled = false;
    }

    /// Makes the record bad. If it is bad already, it keeps its first cause.
    pub(super) fn fail(&mut self, cause: String) {
        self.error.get_or_insert(InputError(cause));
    }

    /// Fails the record unless it has as many piles as the key or column `name` says.
    pub(super) fn check_count(&mut self, name: &str, count: u64) {
        let found = self.piles.len() as u64;
        if count != found {
            self.fail(format!(
                "'{name}' is {count}, but the position has {}",
                counted(found, "pile")
            ));
        }
    }

    /// Marks a bad record whose bytes are no text.
    pub(super) fn inspect(&mut self, bytes: &[u8]) {
        self.garbled = self.error.is_some() && is_garbled(bytes);
    }

    /// Takes over the flaw and the notes of a line that the record has a part of.
    pub(super) fn absorb(&mut self, line: &Self) {
        if self.error.is_none() && line.error.is_some() {
            self.error = line.error.clone();
            self.line = line.line;
        }
        self.garbled |= self.error.is_some() && line.garbled;
        for note in &line.notes {
            self.note(note.kind(), note.to_string());
        }
    }

    /// Adds a note, unless the record has one of that kind.
    pub(super) fn note(&mut self, kind: NoteKind, message: String) {
        if self.notes.iter().all(|note| note.kind() != kind) {
            self.notes.push(Note::new(kind, message));
        }
    }

    /// The deadline of a game whose setting up starts now.
    pub(super) fn deadline(&self) -> Option<Instant> {
        self.timeout.and_then(|timeout| Instant::now().checked_add(timeout))
    }

    /// Gives the record the game spelled `text`, or fails it.
    pub(super) fn read_game(&mut self, text: &str) {
        self.set_game(Game::parse(text, self.deadline()));
    }

    pub(super) fn set_game(&mut self, game: Result<Game, GameError>) {
        match game {
            Ok(game) => self.game = Some(game),
            Err(error) => self.fail(error.to_string()),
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

/// Whether `bytes` look like binary data: they have a zero byte, or have a control character and
/// are not UTF-8.
pub(super) fn is_garbled(bytes: &[u8]) -> bool {
    let control = |byte: &u8| byte.is_ascii_control() && !byte.is_ascii_whitespace();
    bytes.contains(&0) || bytes.iter().any(control) && str::from_utf8(bytes).is_err()
}

/// What a layout's reader has found next.
pub(crate) enum Step {
    /// It filled the record.
    Record,
    Note(Note),
    End,
}
