//! From one record to its output.

use std::fmt;

use anyhow::anyhow;
use primenim::input::{Note, Record};
use primenim::{Convention, Move};

use crate::cli::options::Workshop;
use crate::cli::report::{Report, Status};
use crate::cli::solvers::{Named, Solvers};
use crate::cli::stdout::{OutputError, Stdout};
use crate::output::explain::Explanation;
use crate::output::{Players, json, words};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    Name,
    Json,
    Explanation,
}

/// Where a record came from, as the start of a message.
#[derive(Clone, Copy)]
pub enum Place<'a> {
    Arguments,
    Line(&'a str, u64),
}

impl fmt::Display for Place<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Arguments => Ok(()),
            Self::Line(name, line) => write!(f, "{name}, line {line}: "),
        }
    }
}

pub struct Answerer<'a> {
    pub solvers: Solvers,
    pub workshop: Workshop,
    pub convention: Convention,
    pub form: Form,
    /// How many winning moves to list, if any are asked for.
    pub max_moves: Option<u64>,
    pub players: Players,
    pub stdout: &'a Stdout,
    pub report: &'a mut Report,
    /// Whether the first player wins the last position answered.
    pub last_won: Option<bool>,
}

impl Answerer<'_> {
    /// Gives a record of a batch its one line, an answer or an error.
    #[inline(always)]
    pub fn answer_or_refuse(&mut self, record: &Record, place: Place) -> Result<(), OutputError> {
        self.answer(record, record.notes().iter(), place)
            .or_else(|error| self.refuse(record, error, place))
    }

    #[cold]
    fn refuse(
        &mut self,
        record: &Record,
        error: anyhow::Error,
        place: Place,
    ) -> Result<(), OutputError> {
        let cause = match error.downcast::<OutputError>() {
            Ok(failure) => return Err(failure),
            Err(cause) => cause.to_string(),
        };
        match self.form {
            Form::Json => self.stdout.put(|out| json::error(out, record.id(), &cause))?,
            _ => self.stdout.line("error")?,
        }
        // So that the two streams stay in step on a terminal.
        self.stdout.flush()?;
        self.report.say(Status::Failed, format_args!("{place}{cause}"));
        Ok(())
    }

    /// Prints the answer. If there is none, it prints nothing.
    #[inline(always)]
    pub fn answer<'n>(
        &mut self,
        record: &Record,
        notes: impl Iterator<Item = &'n Note>,
        place: Place,
    ) -> anyhow::Result<()> {
        let piles = record.piles().map_err(Clone::clone)?;
        for note in notes {
            if self.report.strict {
                return Err(anyhow!("refused by --strict: {note}"));
            }
            self.report.note(place, note);
        }
        let convention = record.convention().unwrap_or(self.convention);
        let Named { solver, name, json_name } = self.solvers.get(record.game(), &self.workshop);
        let outcome = self.workshop.finish(solver.solve(piles, convention))?;
        if !outcome.proved {
            self.report.unproved(place)?;
        }
        let follows = self.last_won.replace(outcome.first_player_wins).is_some();
        let winner = self.players.winner(outcome.first_player_wins);
        match self.form {
            Form::Name => self.stdout.line(&winner.text)?,
            Form::Json => {
                let best = solver.winning_move(piles, convention)?;
                let answer = json::Answer {
                    id: record.id(),
                    game: json_name,
                    convention,
                    winner: &winner.json,
                    outcome,
                    best,
                };
                self.stdout.put(|out| answer.open(out))?;
            }
            Form::Explanation => {
                let explanation = Explanation::new(solver, name, piles, convention)?;
                self.stdout.line(format!(
                    "{}{}",
                    if follows { "\n" } else { "" },
                    explanation.text(&self.players)
                ))?;
            }
        }
        if let Some(most) = self.max_moves {
            list_moves(self.stdout, self.form, solver.winning_moves(piles, convention)?, most)?;
        }
        match self.form {
            Form::Name => {}
            Form::Json => self.stdout.put(json::close)?,
            Form::Explanation => self.stdout.line(&winner.text)?,
        }
        Ok(())
    }
}

/// Streams the moves: there may be more than memory holds.
fn list_moves(
    stdout: &Stdout,
    form: Form,
    moves: impl Iterator<Item = Move>,
    most: u64,
) -> Result<(), OutputError> {
    let (mut moves, json) = (moves.peekable(), form == Form::Json);
    match form {
        Form::Json => stdout.put(json::open_moves)?,
        Form::Explanation if moves.peek().is_some() => stdout.line("Winning moves:")?,
        _ => {}
    }
    for (index, winning) in (0..most).zip(&mut moves) {
        match json {
            true => stdout.put(|out| json::listed_move(out, winning, index == 0))?,
            false => stdout.line(format!("  take {}", words::taking(winning)))?,
        }
    }
    match (json, moves.peek().is_some()) {
        (true, more) => stdout.put(|out| json::close_moves(out, more)),
        (false, true) => stdout.line("  and more; --max-moves raises the limit"),
        (false, false) => Ok(()),
    }
}
