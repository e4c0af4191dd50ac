//! `period --file`: many games, answered on all cores and printed in the order of their lines.

use std::io::Read;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::path::Path;
use std::sync::Mutex;
use std::sync::mpsc::{self, Receiver, SyncSender};

use anyhow::Context;
use primenim::input::{Layout, Reader, Record};
use primenim::{Game, Problem, Solver};

use super::question::{Found, Question};
use crate::commands::files::{self, Place};
use crate::output::period::PeriodWriter;
use crate::terminal::progress::Progress;
use crate::terminal::report::{Report, Status};
use crate::terminal::stdout::{OutputError, Stdout};

/// How many games the threads may run ahead of the one whose line is due.
const MOST_AHEAD: usize = 256;

/// The limit for each thread under `--values`. It is lower, since a waiting game keeps its table.
const MOST_AHEAD_WITH_TERMS: usize = 4;

/// What became of one line of the file.
enum Reply {
    Line {
        number: u64,
        game: Option<Game>,
        found: anyhow::Result<Found>,
    },
    /// The rest of the file cannot be read.
    Unreadable(Problem),
}

/// What the threads share. A thread reads a line and queues a channel for its reply under one
/// lock, so the queue is in the order of the lines.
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
    let reader =
        Reader::new(files::open(path)?, Layout::Games).with_timeout(question.factory.clock.0);
    // The games share the threads, so each game's table has one.
    let wanted = question.factory.threads;
    question.factory.threads = Some(NonZeroUsize::MIN);
    let threads = Solver::most_side_by_side().min(wanted.unwrap_or(NonZeroUsize::MAX));
    let ahead =
        if question.with_terms { MOST_AHEAD_WITH_TERMS * threads.get() } else { MOST_AHEAD };
    let (queue, results) = mpsc::sync_channel(ahead);
    let shared = Mutex::new(Shared { reader, queue });
    question.factory.progress = Progress::hidden();
    let answer_all = move || {
        let answer = || while work(&shared, &question).is_continue() {};
        std::thread::scope(|scope| {
            for _ in 1..threads.get() {
                // If the system refuses a thread, the others do its share.
                let _ = std::thread::Builder::new().spawn_scoped(scope, answer);
            }
            answer();
        });
    };
    // This thread is not joined: it may be waiting for input when the output has been closed.
    let started = std::thread::Builder::new().spawn(answer_all);
    started.ok().context("there is not enough memory to start a thread")?;

    while let Some(result) = receive(&results, stdout)? {
        match receive(&result, stdout)?.context("a thread has ended early")? {
            Reply::Unreadable(cause) => report.say(Status::Failed, "", cause.at(&name)),
            Reply::Line { number, game, found } => {
                let place = Place::Line(&name, number);
                match found {
                    Ok(mut found) => {
                        if found.finding.period.is_none() {
                            report.raise(Status::No);
                        }
                        found.write(writer)?;
                    }
                    Err(error) => {
                        let problem = report.problem(&error);
                        let written = writer
                            .error(game.map(|game| game.to_string()), &problem.to_string())
                            .and_then(|()| stdout.flush());
                        report.show(Status::Failed, place, &problem);
                        written?;
                    }
                }
            }
        }
    }
    Ok(())
}

/// Takes the next line and answers it. Breaks at the end of the file, or if nobody awaits replies.
fn work(shared: &Mutex<Shared>, question: &Question) -> ControlFlow<()> {
    let (sender, receiver) = mpsc::sync_channel(1);
    let Ok(mut shared) = shared.lock() else { return ControlFlow::Break(()) };
    let line = match shared.reader.read() {
        Ok(Some(record)) => Ok(record.clone()),
        Ok(None) => return ControlFlow::Break(()),
        Err(error) => Err(error),
    };
    if shared.queue.send(receiver).is_err() {
        return ControlFlow::Break(());
    }
    drop(shared);
    let reply = match line {
        Ok(record) => Reply::Line {
            number: record.line(),
            game: record.game().cloned(),
            found: find(&record, question),
        },
        Err(error) => Reply::Unreadable(error),
    };
    match sender.send(reply) {
        Ok(()) => ControlFlow::Continue(()),
        Err(_) => ControlFlow::Break(()),
    }
}

/// Answers the question for the game on one line.
fn find(record: &Record, question: &Question) -> anyhow::Result<Found> {
    // A line that could not be read has its error in place of the piles.
    record.piles().map_err(Clone::clone)?;
    let game = record.game().context("no game")?;
    question.find(question.factory.solver(game.clone()), game.to_string())
}

/// The next item. If it is slow to come, the lines so far are flushed first.
fn receive<T>(channel: &Receiver<T>, stdout: &Stdout) -> Result<Option<T>, OutputError> {
    match channel.recv_timeout(std::time::Duration::from_millis(1)) {
        Ok(item) => Ok(Some(item)),
        Err(_) => {
            stdout.flush()?;
            Ok(channel.recv().ok())
        }
    }
}
