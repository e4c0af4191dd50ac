//! The winner's name.

use primenim::input::Record;

use super::answer::{Answer, Detail, ListEnd, Moves, Writer};
use super::number::push_number;
use super::players::Players;
use super::words::{self, Person};
use crate::terminal::stdout::{OutputError, Stdout};

pub struct NameWriter<'a> {
    pub stdout: &'a Stdout,
    pub players: Players,
}

impl Writer for NameWriter<'_> {
    fn detail(&self) -> Detail {
        Detail::Winner
    }

    fn answer(&mut self, answer: &Answer, moves: Option<Moves>) -> Result<(), OutputError> {
        let winner = &self.players.winner(answer.outcome.first_player_wins).text;
        match answer.length {
            None => self.stdout.line(winner)?,
            Some(length) => self.stdout.put(|out| {
                out.extend_from_slice(winner.as_bytes());
                out.extend_from_slice(b" in ");
                push_number(out, length);
                out.extend_from_slice(if length == 1 { b" move\n" } else { b" moves\n" });
            })?,
        }
        if let Some(moves) = moves {
            list(self.stdout, None, moves)?;
        }
        Ok(())
    }

    fn error(&mut self, _: &Record, _: &str) -> Result<(), OutputError> {
        self.stdout.line("error")
    }
}

/// Lists the moves in words, under `title` if there are any.
pub fn list(stdout: &Stdout, mut title: Option<&str>, moves: Moves) -> Result<(), OutputError> {
    let mut line = |text: &str| {
        if let Some(title) = title.take() {
            stdout.line(title)?;
        }
        stdout.line(format!("  {text}"))
    };
    let end = moves.write_each(|_, winning, length| {
        let wins = match length {
            None => String::new(),
            Some(1) => "; wins in 1 move".into(),
            Some(length) => format!("; wins in {length} moves"),
        };
        line(&(words::of_move(winning, Person::Plain) + &wins))
    })?;
    match end {
        ListEnd::Complete => Ok(()),
        ListEnd::AtLimit => line("and more; --max-moves raises the limit"),
        ListEnd::Stopped => line("and more, perhaps; the list is cut short"),
    }
}
