//! Notes and errors on standard error, and the exit status that they add up to.

use std::fmt::{self, Display};
use std::io::{self, Write};
use std::process::ExitCode;

use primenim::VERIFIED_BOUND;
use primenim::input::{Note, NoteKind};

use super::stdout::OutputError;

/// No message is longer, in characters, whatever path or input it names.
const LONGEST: usize = 500;

/// In the order in which they override each other.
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

/// An answer that rests on the conjecture.
#[derive(Debug, thiserror::Error)]
#[error(
    "Prime Nim is verified for piles up to {VERIFIED_BOUND}; above that the answer is not proved, and rests on the conjecture that its rule goes on holding"
)]
pub struct Unproved;

#[derive(Default)]
pub struct Report {
    pub strict: bool,
    status: Status,
    /// The kinds of note given so far; `None` is the one on the conjecture.
    noted: Vec<Option<NoteKind>>,
}

impl Report {
    pub fn raise(&mut self, status: Status) {
        self.status = self.status.max(status);
    }

    /// Says what went wrong, or why the answer is no.
    pub fn say(&mut self, status: Status, message: impl Display) {
        self.raise(status);
        print(format_args!("{message}"));
    }

    pub fn note(&mut self, place: impl Display, note: &Note) {
        self.note_once(Some(note.kind()), place, note);
    }

    /// Notes that an answer rests on the conjecture; `--strict` refuses it instead.
    pub fn unproved(&mut self, place: impl Display) -> Result<(), Unproved> {
        if self.strict {
            return Err(Unproved);
        }
        self.note_once(None, place, Unproved);
        Ok(())
    }

    fn note_once(&mut self, kind: Option<NoteKind>, place: impl Display, message: impl Display) {
        if self.strict {
            self.raise(Status::Failed);
        }
        if !self.noted.contains(&kind) {
            self.noted.push(kind);
            print(format_args!("{place}note: {message}"));
        }
    }

    /// The exit status, after saying what stopped the command, if anything did.
    pub fn conclude(mut self, result: anyhow::Result<()>) -> Status {
        let Err(error) = result else { return self.status };
        if let Some(clap) = error.downcast_ref::<clap::Error>() {
            return match clap.print() {
                _ if clap.use_stderr() => Status::Usage,
                printed => self.conclude(printed.map_err(|error| OutputError(error).into())),
            };
        }
        if error
            .downcast_ref::<OutputError>()
            .is_some_and(|error| error.0.kind() == io::ErrorKind::BrokenPipe)
        {
            return Status::Answered;
        }
        self.say(
            if error.is::<Usage>() { Status::Usage } else { Status::Failed },
            format_args!("{error:#}"),
        );
        self.status
    }
}

fn print(message: fmt::Arguments) {
    let message = message.to_string();
    // The cause comes last, so it is the middle that gives way.
    let cut = LONGEST / 2..message.chars().count().saturating_sub(LONGEST / 2);
    let mut line = String::from("primenim: ");
    for (index, character) in message.chars().enumerate() {
        match character {
            _ if cut.contains(&index) => line.extend((index == cut.start).then_some('…')),
            _ if character.is_control() => line.extend(character.escape_debug()),
            _ => line.push(character),
        }
    }
    line.push('\n');
    // If standard error is closed, the exit status is all that is left to tell.
    let _ = io::stderr().write_all(line.as_bytes());
}
