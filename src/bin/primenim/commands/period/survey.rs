//! `period --file`: many games, answered on all cores and printed in the order of their lines.

use std::io::Read;
use std::num::NonZeroUsize;
use std::path::Path;
use std::sync::Mutex;
use std::sync::mpsc::{self, Receiver, SyncSender};

use anyhow::{Context, anyhow};
use primenim::Game;
use primenim::input::{Event, Layout, Note, Reader};

use super::question::{Found, Question};
use crate::commands::files::{self, Place};
use crate::output::period::PeriodWriter;
use crate::terminal::progress::Progress;
use crate::terminal::report::{Report, Status};
use crate::terminal::stdout::{OutputError, Stdout};

/// How many games the threads may run ahead of the one whose line is due.
const MOST_AHEAD: usize = 256;

/// The same for each thread, if a waiting game keeps its table so as to list its terms.
const MOST_AHEAD_WITH_TERMS: usize = 4;

/// What became of one line of the file.
enum Reply {
    Line {
        number: u64,
        game: Option<Game>,
        notes: Vec<Note>,
        found: anyhow::Result<Found>,
    },
    /// The file cannot be read on.
    Unreadable(String),
}

/// The file, and the queue on which each line's result is awaited in the order of the lines.
struct Shared {
    reader: Reader<Box<dyn Read + Send>>,
    queue: SyncSender<Receiver<Reply>>,
}

pub fn survey(
    path: &Path,
    mut question: Question,
    writer: &dyn PeriodWriter,
    stdout: &Stdout,
    report: &mut Report,
) -> anyhow::Result<()> {
    let name = files::name(path);
    let reader = Reader::new(files::open(path).with_context(|| name.clone())?, Layout::Games)
        .with_timeout(question.factory.clock.0);
    // The games share the threads, so each game's table has one.
    let wanted = question.factory.threads.replace(NonZeroUsize::MIN);
    let threads = primenim::available_threads().min(wanted.unwrap_or(NonZeroUsize::MAX));
    let ahead =
        if question.with_terms { MOST_AHEAD_WITH_TERMS * threads.get() } else { MOST_AHEAD };
    let (queue, results) = mpsc::sync_channel(ahead);
    let shared = Mutex::new(Shared { reader, queue });
    question.factory.progress = Progress::hidden();
    let answer_all = move || {
        let answer = || while work(&shared, &question).is_some() {};
        primenim::with_helpers(std::iter::repeat_n(answer, threads.get() - 1), |_| answer());
    };
    // This thread is not joined: it may be waiting for input when the output has been closed.
    let started = std::thread::Builder::new().spawn(answer_all);
    started.ok().context("there is not enough memory to start a thread")?;

    while let Some(result) = receive(&results, stdout)? {
        match receive(&result, stdout)?.context("a thread has ended early")? {
            Reply::Unreadable(cause) => report.say(Status::Failed, format_args!("{name}: {cause}")),
            Reply::Line { number, game, notes, found } => {
                let place = Place::Line(&name, number);
                let noted = notes.iter().try_for_each(|note| report.note_on_record(place, note));
                match noted.and(found) {
                    Ok(mut found) => {
                        report.raise(if found.finding.period.is_some() {
                            Status::Answered
                        } else {
                            Status::No
                        });
                        found.write(writer)?;
                    }
                    Err(cause) => {
                        let written = writer
                            .error(game.map(|game| game.to_string()), &cause.to_string())
                            .and_then(|()| stdout.flush());
                        report.say(Status::Failed, format_args!("{place}{cause}"));
                        written?;
                    }
                }
            }
        }
    }
    Ok(())
}

/// Takes the next line and answers it. `None` when there is no more to do.
fn work(shared: &Mutex<Shared>, question: &Question) -> Option<()> {
    let (sender, receiver) = mpsc::sync_channel(1);
    let mut shared = shared.lock().ok()?;
    let line = match shared.reader.read().transpose()? {
        Ok(Event::Record(record)) => Ok(record.clone()),
        Ok(Event::Note(_)) => return Some(()),
        Err(error) => Err(error),
    };
    shared.queue.send(receiver).ok()?;
    drop(shared);
    let reply = line.map_or_else(
        |error| Reply::Unreadable(error.to_string()),
        |record| {
            let find = |game: &Game| {
                question.find(question.factory.solver(game.clone()), game.to_string())
            };
            let game = record
                .piles()
                .map_err(|error| anyhow!("{error}"))
                .and_then(|_| record.game().context("no game"));
            Reply::Line {
                number: record.line(),
                game: record.game().cloned(),
                notes: record.notes().to_vec(),
                found: game.and_then(find),
            }
        },
    );
    sender.send(reply).ok()
}

/// The next item. If it is slow to come, the lines so far are flushed first.
fn receive<T>(channel: &Receiver<T>, stdout: &Stdout) -> Result<Option<T>, OutputError> {
    match channel.recv_timeout(std::time::Duration::from_millis(1)) {
        Ok(item) => Ok(Some(item)),
        Err(_) => stdout.flush().map(|()| channel.recv().ok()),
    }
}
