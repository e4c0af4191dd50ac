//! Notes and errors on standard error, and the exit status that they add up to.

use std::collections::VecDeque;
use std::fmt::{self, Display};
use std::io::{self, Write};
use std::process::ExitCode;

use primenim::{Error, Outcome, Problem, VERIFIED_BOUND};

use super::hints::Limits;
use super::stdout::OutputError;
use crate::args::argv;
use crate::args::given::Given;
use crate::output::escape::printable;

/// No message is longer, in characters, whatever path or input it names.
const LONGEST: usize = 600;

/// A hint is not repeated while it is among this many of the latest.
const RECENT_HINTS: usize = 64;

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
pub struct Usage(pub Problem);

/// Fails with a [`Usage`] error if the options `clash`.
pub fn refuse_if(clash: bool, cause: &str, hint: &str) -> Result<(), Usage> {
    if clash { Err(Usage(Problem::new(cause).hint(hint))) } else { Ok(()) }
}

/// The part of an answer that rests on the conjecture, or on a guess.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unproved {
    #[error(
        "the winner is not proved: it depends on the value of a pile above {VERIFIED_BOUND}, which rests on a conjecture"
    )]
    Winner,
    #[error(
        "the winner is proved, but the values and moves are not proved: most values of piles above {VERIFIED_BOUND} rest on a conjecture"
    )]
    ValuesBesideWinner,
    #[error(
        "for piles above {VERIFIED_BOUND}, Grundy values of 2 or more are not proved, and rest on a conjecture"
    )]
    Values,
    #[error("the answer is not proved: it assumes that the pattern from --guess goes on for ever")]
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
    pub limits: Limits,
    /// `None` until the arguments have been read.
    pub given: Option<Given>,
    status: Status,
    recent_hints: VecDeque<String>,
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

    /// What went wrong, with hints that fit the user's command. Every error passes through here.
    #[cold]
    pub fn problem(&self, error: &anyhow::Error) -> Problem {
        let mut problem = if let Some(error) = error.downcast_ref::<Error>() {
            self.limits.problem(error)
        } else if let Some(problem) =
            error.downcast_ref().or(error.downcast_ref().map(|Usage(problem)| problem))
        {
            problem.clone()
        } else if let Some(error) = error.downcast_ref() {
            argv::problem(error)
        } else if error.is::<Unproved>() {
            Problem::new(error.to_string()).hint("to get the answer anyway, leave out --strict")
        } else {
            Problem::new(format!("{error:#}"))
        };
        if let Some(given) = &self.given {
            problem.hints = problem.hints.into_iter().filter_map(|hint| given.fit(hint)).collect();
        }
        problem
    }

    /// Says what went wrong, or why the answer is no.
    pub fn say(&mut self, status: Status, place: impl Display, error: impl Into<anyhow::Error>) {
        self.show(status, place, &self.problem(&error.into()));
    }

    /// The same, for what [`Self::problem`] has made.
    pub fn show(&mut self, status: Status, place: impl Display, problem: &Problem) {
        self.raise(status);
        print(format_args!("{place}{}", problem.cause));
        for hint in problem.hints.iter().map(ToString::to_string) {
            if !self.recent_hints.contains(&hint) {
                print_details(&format!("hint: {}", printable(&hint)));
                self.recent_hints.truncate(RECENT_HINTS - 1);
                self.recent_hints.push_front(hint);
            }
        }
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
        match result.map_err(anyhow::Error::downcast::<OutputError>) {
            Ok(()) => {}
            Err(Ok(failure)) => output = Err(failure),
            Err(Err(error)) => match (error.downcast_ref::<clap::Error>(), error.downcast_ref()) {
                // clap hands over the help and the version as errors too.
                (Some(help), _) if !help.use_stderr() => output = help.print().map_err(OutputError),
                // The output has failed, and `flushed` says how.
                (_, Some(Error::Stopped)) => {}
                (Some(_), _)
                | (_, Some(Error::NotTame | Error::EndlessTakes | Error::NoPeriodTheorem)) => {
                    self.say(Status::Usage, "", error)
                }
                _ if error.is::<Usage>() => self.say(Status::Usage, "", error),
                _ => self.say(Status::Failed, "", error),
            },
        }
        if let Err(failure) = output
            && !failure.is_closed_pipe()
        {
            self.say(Status::Failed, "", failure);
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
        let _ = io::stderr().write_all(format!("  {line}\n").as_bytes());
    }
}
