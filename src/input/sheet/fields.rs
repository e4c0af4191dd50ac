//! The cells of a row that are no piles: its id, its game and its convention.

use super::row::Row;
use crate::convention::Convention;
use crate::game::Game;
use crate::input::note::NoteKind;
use crate::input::record::Record;
use crate::number;
use crate::quote::{quote, quote_bytes};

/// What spreadsheets call the row of sums under a table.
const TOTALS: [&str; 5] = ["total", "totals", "grand total", "subtotal", "sum"];

pub(super) fn read_id(row: &Row, index: usize, record: &mut Record) {
    let (id, is_1252) = row.label(index);
    if is_1252 {
        record.note(NoteKind::Windows1252, || {
                format!("the id {} is not UTF-8, and is read as Windows-1252; save the file as UTF-8 to be sure", quote(&id))
            });
    }
    if TOTALS.iter().any(|total| id.trim_end_matches(':').eq_ignore_ascii_case(total)) {
        record.note(NoteKind::MaybeTotal, || {
            format!("the row {} is read as a position, but looks like a table's sums", quote(&id))
        });
    }
    if id.bytes().any(|byte| matches!(byte, b'"' | b'\\' | ..b' ')) {
        record.id = serde_json::Value::from(id).to_string();
    } else if !id.is_empty() {
        record.id.extend(["\"", &id, "\""]);
    }
}

/// Reads the column `game`.
#[derive(Default)]
pub(super) struct GameColumn {
    /// The latest cell, and its game: most rows repeat it.
    latest: Option<(Vec<u8>, Game)>,
}

impl GameColumn {
    pub(super) fn read(&mut self, cell: &[u8], record: &mut Record) {
        if let Some((_, game)) = self.latest.as_ref().filter(|latest| latest.0 == cell) {
            record.game = Some(game.clone());
        } else if !cell.is_empty() {
            let text = String::from_utf8_lossy(cell);
            record.read_game(&text);
            if number::parse(&text).is_ok() {
                record.note(NoteKind::MaybeGameNumber, || {
                    format!("the game {} has that one take; if the column only numbers the games, give --id game", quote(&text))
                });
            }
            // A cell with a note is read again, so that each of its rows gets the note.
            self.latest = record
                .game
                .clone()
                .filter(|_| record.notes.is_empty())
                .map(|game| (cell.to_vec(), game));
        }
    }
}

pub(super) fn read_misere(cell: &[u8], record: &mut Record) {
    let is_one_of =
        |words: [&str; 3]| words.iter().any(|word| cell.eq_ignore_ascii_case(word.as_bytes()));
    if is_one_of(["true", "yes", "1"]) {
        record.convention = Some(Convention::Misere);
    } else if is_one_of(["false", "no", "0"]) {
        record.convention = Some(Convention::Normal);
    } else if !cell.is_empty() {
        record.fail(|| {
            format!(
                "'misere' must be true, yes, 1, false, no, 0 or empty, not {}",
                quote_bytes(cell)
            )
        });
    }
}
