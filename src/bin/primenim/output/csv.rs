//! A spreadsheet with a row for each position.

use primenim::Convention;

use super::answer::{Answer, Detail, Writer};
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
}

impl<'a> CsvWriter<'a> {
    pub fn new(stdout: &'a Stdout, players: Players) -> Self {
        let quoting = csv_core::Writer::new();
        let is_terminal = stdout::is_terminal();
        Self { stdout, players, quoting, is_terminal, has_header: false }
    }

    /// A cell of text, and the comma or line end after it.
    fn text(&self, out: &mut Vec<u8>, text: &str, end: u8) {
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
        out.push(end);
    }

    fn id(&self, out: &mut Vec<u8>, id: Option<&str>) {
        match id {
            None | Some("null") => self.text(out, "", b','),
            Some(id) => self.text(out, &plain_id(id), b','),
        }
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
        self.stdout.line(HEADER)
    }

    fn answer(&mut self, answer: Answer) -> Result<(), OutputError> {
        self.start()?;
        self.stdout.put(|out| {
            self.id(out, answer.id);
            self.text(out, &answer.game.text, b',');
            flag(out, answer.convention == Convention::Misere);
        })?;
        put_list(self.stdout, answer.piles.iter().copied(), b' ')?;
        self.stdout.put(|out| {
            out.push(b',');
            self.text(out, &self.players.winner(answer.verdict.first_player_wins).text, b',');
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
            flag(out, answer.verdict.proved);
            out.push(b'\n');
        })
    }

    fn error(&mut self, id: Option<&str>, cause: &str) -> Result<(), OutputError> {
        self.stdout.put(|out| {
            self.id(out, id);
            out.extend_from_slice(b",,,,,,,,,,");
            self.text(out, cause, b'\n');
        })
    }
}

fn flag(out: &mut Vec<u8>, value: bool) {
    if value { out.extend_from_slice(b"true,") } else { out.extend_from_slice(b"false,") }
}
