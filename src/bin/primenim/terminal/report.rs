//! Notes and errors on standard error, and the exit status that they add up to.

use std::fmt::{self, Display};
use std::io::{self, Write};
use std::process::ExitCode;

use primenim::{Outcome, VERIFIED_BOUND};

use super::stdout::OutputError;

/// No message is longer, in characters, whatever path or input it names.
const LONGEST: usize = 600;

/// How a run ends. A later variant overrides an earlier one.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    #[default]
    Answered,
    No,
    Failed,
    Usage,
}

impl From<Status> for ExitCode {
    fn from(status: Status) -> Self {
        Self::from(match status {
            Status::Answered => 0,
            Status::Failed => 1,
            Status::Usage => 2,
            Status::No => 3,
        })
    }
}

/// The options were wrong, in a way that clap cannot see.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Usage(pub String);

/// Fails with a [`Usage`] error if the options `clash`.
pub fn refuse_if(clash: bool, message: &str) -> Result<(), Usage> {
    if clash { Err(Usage(message.into())) } else { Ok(()) }
}

/// The part of an answer that rests on the conjecture, or on a guess.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unproved {
    #[error(
        "the winner is not proved: it depends on the value of a pile above {VERIFIED_BOUND}, and so on the conjecture that Prime Nim's rule goes on holding there"
    )]
    Winner,
    #[error(
        "the winner is proved, but for piles above {VERIFIED_BOUND} the values from 2 on are not proved, and rest on a conjecture; to avoid that, ask only for the winner's name or a table of outcomes"
    )]
    ValuesBesideWinner,
    #[error(
        "for piles above {VERIFIED_BOUND} the values from 2 on are not proved, and rest on a conjecture"
    )]
    Values,
    #[error(
        "the answer is not proved: it assumes that the pattern from --guess goes on for ever; --strict refuses such answers"
    )]
    Guess,
}

impl Unproved {
    /// What is in doubt if `outcome` is printed, with its values or moves or without.
    #[inline]
    pub fn of(outcome: Outcome, with_values: bool) -> Option<Self> {
        if outcome.proved {
            return None;
        }
        if !outcome.winner_proved {
            return Some(Self::Winner);
        }
        if with_values { Some(Self::ValuesBesideWinner) } else { None }
    }
}

#[derive(Default)]
pub struct Report {
    pub strict: bool,
    status: Status,
    noted: Vec<Unproved>,
}

impl Report {
    pub fn raise(&mut self, status: Status) {
        self.status = self.status.max(status);
    }

    /// Whether nothing has gone wrong so far.
    pub fn is_clean(&self) -> bool {
        self.status == Status::Answered
    }

    /// Says what went wrong, or why the answer is no.
    pub fn say(&mut self, status: Status, message: impl Display) {
        self.raise(status);
        print(format_args!("{message}"));
    }

    /// Notes, once, what is not proved; `--strict` refuses the answer instead.
    pub fn unproved(&mut self, place: impl Display, what: Unproved) -> Result<(), Unproved> {
        if self.strict {
            return Err(what);
        }
        if !self.noted.contains(&what) {
            self.noted.push(what);
            print(format_args!("{place}note: {what}"));
        }
        Ok(())
    }

    /// The exit status, after saying what stopped the command or its last output, if anything did.
    /// A closed pipe is no error, and leaves the status as it was.
    pub fn conclude(
        mut self,
        result: anyhow::Result<()>,
        flushed: Result<(), OutputError>,
    ) -> Status {
        let mut output = flushed;
        if let Err(error) = result {
            if let Some(message) = error.downcast_ref::<clap::Error>() {
                if message.use_stderr() {
                    let _ = message.print();
                    return Status::Usage;
                }
                // clap hands over the help and the version as errors too.
                output = message.print().map_err(OutputError);
            } else if error.downcast_ref() == Some(&primenim::Error::Stopped) {
                // The output has failed, and `flushed` says how.
            } else if error.is::<Usage>() {
                self.say(Status::Usage, error);
            } else {
                match error.downcast::<OutputError>() {
                    Ok(failure) => output = Err(failure),
                    Err(error) => self.say(Status::Failed, format_args!("{error:#}")),
                }
            }
        }
        if let Err(failure) = output
            && !failure.is_closed_pipe()
        {
            self.say(Status::Failed, failure);
        }
        self.status
    }
}

/// Prints a line without changing the exit status.
pub fn print(message: fmt::Arguments) {
    let message = message.to_string();
    // A long message loses its middle, because its end says what went wrong.
    let cut = LONGEST / 2..message.chars().count().saturating_sub(LONGEST / 2);
    let mut line = String::from("primenim: ");
    for (index, character) in message.chars().enumerate() {
        if cut.contains(&index) {
            if index == cut.start {
                line.push('…');
            }
        } else if character.is_control() {
            line.extend(character.escape_debug());
        } else {
            line.push(character);
        }
    }
    line.push('\n');
    // If standard error is closed, the exit status is all that is left to tell.
    let _ = io::stderr().write_all(line.as_bytes());
}

/// Prints lines of the program's own, indented, below a message.
pub fn print_details(details: &str) {
    for line in details.lines() {
        let _ = writeln!(io::stderr(), "  {line}");
    }
}
