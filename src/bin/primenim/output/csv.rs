//! A spreadsheet with a row for each position.

use primenim::Convention;
use primenim::input::Record;
use serde_json::value::RawValue;

use super::answer::{Answer, Detail, Moves, Writer, kept_names};
use super::escape::{plain_id, printable};
use super::number::{push_number, put_list};
use super::players::Players;
use crate::terminal::stdout::{self, OutputError, Stdout};

/// The columns before `length`, if that is there, and `error`.
const HEADER: &str = "id,game,misere,piles,winner,nim_sum,from_pile,take,leaves,split,proved";

/// Where a spreadsheet program that does not split at commas may start a new cell.
const BREAKS: [char; 4] = [';', '\t', '\n', '\r'];

pub struct CsvWriter<'a> {
    stdout: &'a Stdout,
    players: Players,
    /// CSV has no escapes, so control characters are spelled out only for a terminal.
    is_terminal: bool,
    header: String,
    has_header: bool,
    has_lengths: bool,
    kept_headings: Vec<String>,
}

impl<'a> CsvWriter<'a> {
    pub fn new(stdout: &'a Stdout, players: Players, has_lengths: bool, kept: &[String]) -> Self {
        let length = if has_lengths { ",length" } else { "" };
        let header = format!("{HEADER}{length},error");
        let kept_headings = kept_names(kept, header.split(','));
        let is_terminal = stdout::is_terminal();
        Self { stdout, players, is_terminal, header, has_header: false, has_lengths, kept_headings }
    }

    /// A cell of text.
    fn text(&self, out: &mut Vec<u8>, text: &str) {
        let shown = self.is_terminal.then(|| printable(text));
        let text = shown.as_deref().unwrap_or(text);
        // A spreadsheet program may split at a semicolon or a tab too.
        let is_special = |byte: u8| matches!(byte, b',' | b';' | b'\t' | b'"' | b'\n' | b'\r');
        // Unquoted, a row that starts with `#` would be read back as a comment.
        if !text.bytes().any(is_special) && !text.starts_with('#') {
            out.extend(is_like_formula(text).then_some(b'\''));
            return out.extend_from_slice(text.as_bytes());
        }
        out.push(b'"');
        // Such a program ignores our quotes, so each piece may become a cell.
        for (index, piece) in text.split_inclusive(BREAKS).enumerate() {
            let is_risky = match index {
                0 => is_like_formula(text),
                _ => is_like_formula(piece.trim_end_matches(BREAKS).trim_start_matches('"')),
            };
            out.extend(is_risky.then_some(b'\''));
            let start = out.len();
            out.resize(start + 2 * piece.len(), 0);
            let (_, _, written) =
                csv_core::quote(piece.as_bytes(), &mut out[start..], b'"', b'"', true);
            out.truncate(start + written);
        }
        out.push(b'"');
    }

    /// The cell for a JSON value from the input.
    fn copied(&self, out: &mut Vec<u8>, json: &str) {
        if json != "null" {
            self.text(out, &plain_id(json));
        }
    }

    fn start_row(&self, out: &mut Vec<u8>, record: &Record) {
        self.copied(out, record.id().unwrap_or("null"));
        out.push(b',');
    }

    fn end_row(&self, out: &mut Vec<u8>, record: &Record) {
        for json in record.kept().take(self.kept_headings.len()) {
            out.push(b',');
            self.copied(out, json);
        }
        out.push(b'\n');
    }
}

impl Writer for CsvWriter<'_> {
    fn detail(&self) -> Detail {
        Detail::Solution
    }

    fn start(&mut self) -> Result<(), OutputError> {
        if self.has_header {
            return Ok(());
        }
        self.has_header = true;
        self.stdout.put(|out| {
            out.extend_from_slice(self.header.as_bytes());
            for heading in &self.kept_headings {
                out.push(b',');
                self.text(out, heading);
            }
            out.push(b'\n');
        })
    }

    fn answer(&mut self, answer: &Answer, _: Option<Moves>) -> Result<(), OutputError> {
        self.start()?;
        self.stdout.put(|out| {
            self.start_row(out, answer.record);
            self.text(out, &answer.game.text);
            out.push(b',');
            flag(out, answer.convention == Convention::Misere);
        })?;
        put_list(self.stdout, answer.piles.iter().copied(), b' ')?;
        self.stdout.put(|out| {
            out.push(b',');
            self.text(out, &self.players.winner(answer.outcome.first_player_wins).text);
            out.push(b',');
            answer.solution.nim_sum.iter().for_each(|nim_sum| push_number(out, nim_sum.0));
            out.push(b',');
            match answer.solution.best {
                None => out.extend_from_slice(b",,,"),
                Some(best) => {
                    for number in [best.index as u64 + 1, best.take, best.leaves] {
                        push_number(out, number);
                        out.push(b',');
                    }
                }
            }
        })?;
        if let Some(best) = answer.solution.best.filter(|best| best.splits()) {
            put_list(self.stdout, best.piles_left(), b' ')?;
        }
        self.stdout.put(|out| {
            out.push(b',');
            flag(out, answer.outcome.proved);
            if let Some(length) = answer.length {
                push_number(out, length);
                out.push(b',');
            }
            self.end_row(out, answer.record);
        })
    }

    fn error(&mut self, record: &Record, cause: &str) -> Result<(), OutputError> {
        self.stdout.put(|out| {
            self.start_row(out, record);
            out.extend_from_slice(b",,,,,,,,,,");
            out.extend(self.has_lengths.then_some(b','));
            self.text(out, cause);
            self.end_row(out, record);
        })
    }
}

fn flag(out: &mut Vec<u8>, value: bool) {
    if value { out.extend_from_slice(b"true,") } else { out.extend_from_slice(b"false,") }
}

/// Whether a spreadsheet would run the cell, unless an apostrophe comes first.
#[inline]
fn is_like_formula(text: &str) -> bool {
    let visible = text.trim_start_matches(|c: char| c.is_whitespace() || c.is_control());
    let has_sign = visible.starts_with(['=', '+', '-', '@']) || text.starts_with(['\t', '\r']);
    has_sign && !is_negative_number(text)
}

/// Whether it is spelled as in JSON. Such a cell is no formula, and must stay a number.
fn is_negative_number(text: &str) -> bool {
    text.starts_with('-') && serde_json::from_str::<&RawValue>(text).is_ok()
}
