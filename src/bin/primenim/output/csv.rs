//! A spreadsheet with a row for each position.

use primenim::Convention;
use primenim::input::Record;

use super::answer::{Answer, Detail, Moves, Writer, kept_names};
use super::escape::{plain_id, printable};
use super::number::{push_number, put_list};
use super::players::Players;
use crate::terminal::stdout::{self, OutputError, Stdout};

const HEADER: &str = "id,game,misere,piles,winner,nim_sum,from_pile,take,leaves,split,proved,error";

pub struct CsvWriter<'a> {
    stdout: &'a Stdout,
    players: Players,
    quoting: csv_core::Writer,
    /// CSV has no escapes, so control characters are spelled out only for a terminal.
    is_terminal: bool,
    has_header: bool,
    kept_headings: Vec<String>,
}

impl<'a> CsvWriter<'a> {
    pub fn new(stdout: &'a Stdout, players: Players, kept: &[String]) -> Self {
        let kept_headings = kept_names(kept, HEADER.split(','));
        let quoting = csv_core::Writer::new();
        let is_terminal = stdout::is_terminal();
        Self { stdout, players, quoting, is_terminal, has_header: false, kept_headings }
    }

    /// A cell of text.
    fn text(&self, out: &mut Vec<u8>, text: &str) {
        let shown = self.is_terminal.then(|| printable(text));
        let text = shown.as_deref().unwrap_or(text).as_bytes();
        // A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first.
        let is_like_formula = text.first().is_some_and(|first| b"=+-@\t\r".contains(first));
        // Unquoted, a row that starts with `#` would be read back as a comment.
        if self.quoting.should_quote(text) || text.starts_with(b"#") {
            out.push(b'"');
            if is_like_formula {
                out.push(b'\'');
            }
            let start = out.len();
            out.resize(start + 2 * text.len(), 0);
            let (_, _, written) = csv_core::quote(text, &mut out[start..], b'"', b'"', true);
            out.truncate(start + written);
            out.push(b'"');
        } else {
            if is_like_formula {
                out.push(b'\'');
            }
            out.extend_from_slice(text);
        }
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
            // A negative number is no formula, and must stay a number.
            match json.trim_matches('"') {
                number if is_negative_number(number) => out.extend_from_slice(number.as_bytes()),
                _ => self.copied(out, json),
            }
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
            out.extend_from_slice(HEADER.as_bytes());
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
            push_number(out, answer.solution.nim_sum.0);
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
            self.end_row(out, answer.record);
        })
    }

    fn error(&mut self, record: &Record, cause: &str) -> Result<(), OutputError> {
        self.stdout.put(|out| {
            self.start_row(out, record);
            out.extend_from_slice(b",,,,,,,,,,");
            self.text(out, cause);
            self.end_row(out, record);
        })
    }
}

fn flag(out: &mut Vec<u8>, value: bool) {
    if value { out.extend_from_slice(b"true,") } else { out.extend_from_slice(b"false,") }
}

fn is_negative_number(text: &str) -> bool {
    let is_digits = |size: &str| size.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.');
    text.strip_prefix('-').is_some_and(is_digits) && text.parse::<f64>().is_ok()
}
