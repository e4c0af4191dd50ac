//! `primenim period`: the proved period of one game, or of each game in a file.

use std::io::Read;
use std::num::NonZeroUsize;
use std::path::Path;
use std::sync::Mutex;
use std::sync::mpsc::{self, Receiver, SyncSender};

use anyhow::{Context, anyhow, ensure};
use primenim::input::{Event, Layout, Note, Reader};
use primenim::{Convention, Error, Game, Guess, Period, Solver};

use super::factory::{self, SolverFactory, advise};
use super::files::{self, Place};
use super::table::{letter, outcomes};
use crate::args::subcommands;
use crate::args::values::convention;
use crate::output::period::{AsJson, Finding, InWords, PeriodWriter, Repetition, Terms};
use crate::terminal::progress::Progress;
use crate::terminal::report::{Report, Status, Usage};
use crate::terminal::stdout::{OutputError, Stdout};

/// How many games the threads may run ahead of the one whose line is due.
const MOST_AHEAD: usize = 256;

pub fn run(
    mut args: subcommands::Period,
    stdout: &Stdout,
    report: &mut Report,
) -> anyhow::Result<()> {
    args.common.game = args.common.game.or(args.operand);
    let (game, mut factory) = factory::open(&args.common, &args.timeout, None, report)?;
    factory.threads = args.threads.get(report);
    let outcomes = args.outcomes.then_some(convention(args.misere));
    let question = Question {
        factory,
        outcomes,
        guess_to: args.guess.map(|last| last.get(report)),
        with_terms: args.values,
    };
    let writer: &dyn PeriodWriter = if args.json { &AsJson(stdout) } else { &InWords(stdout) };
    match args.file {
        Some(path) => survey(&path, question, writer, stdout, report),
        None => {
            let solver = question.factory.kept_solver(game.game, &args.table_file)?;
            one_game(solver, game.name, &question, writer, report)
        }
    }
}

/// What is asked of each game.
#[derive(Clone)]
struct Question {
    factory: SolverFactory,
    /// The convention, if it is the outcomes whose period is sought.
    outcomes: Option<Convention>,
    /// The last pile to look at, if a guess will do.
    guess_to: Option<u64>,
    with_terms: bool,
}

impl Question {
    fn find(&self, solver: &mut Solver, name: String) -> anyhow::Result<Finding> {
        self.factory.start(solver);
        let proved = |Period { preperiod, period, .. }| Repetition { preperiod, period, saltus: 0 };
        let guessed = |Guess { preperiod, period, saltus, .. }| Repetition {
            preperiod,
            period: period.into(),
            saltus,
        };
        let period = self.factory.finish(match (self.guess_to, self.outcomes) {
            (Some(last), _) => solver.guess_period(last).map(|found| found.map(guessed)),
            (None, Some(convention)) => {
                solver.outcome_period(convention).map(|found| found.map(proved))
            }
            (None, None) => solver.period().map(|found| found.map(proved)),
        })?;
        let terms = period.filter(|_| self.with_terms).map(|period| self.terms(solver, period));
        Ok(Finding { name, period, seen_to: self.guess_to, terms: terms.transpose()? })
    }

    fn terms(&self, solver: &mut Solver, period: Repetition) -> anyhow::Result<Terms> {
        fn collect<T>(items: impl Iterator<Item = T>, last: u64) -> anyhow::Result<Vec<T>> {
            let mut all = Vec::new();
            all.try_reserve_exact((last as usize).saturating_add(1))
                .ok()
                .context("there is not enough memory for --values")?;
            all.extend(items);
            Ok(all)
        }
        let count = u128::from(period.preperiod) + period.period;
        let last = u64::try_from(count - 1).unwrap_or(u64::MAX);
        ensure!(
            last <= self.factory.max_table,
            "--values would list {count} piles; raise --max-table to allow it"
        );
        Ok(match self.outcomes {
            Some(convention) => {
                let outcomes = outcomes(solver, 0..=last, convention).map_err(advise)?;
                Terms::Outcomes(collect(outcomes.map(|(_, is_won)| letter(is_won)), last)?)
            }
            None => Terms::Values(collect(
                solver.values(0..=last).map_err(advise)?.map(|(_, value)| value.0),
                last,
            )?),
        })
    }
}

fn one_game(
    mut solver: Solver,
    name: String,
    question: &Question,
    writer: &dyn PeriodWriter,
    report: &mut Report,
) -> anyhow::Result<()> {
    let finding =
        question.find(&mut solver, name.clone()).map_err(|error| match error.downcast_ref() {
            Some(Error::EndlessTakes | Error::NoPeriodTheorem) => {
                Usage(format!("{name}: {error}; --guess 1e4 looks for a pattern without a proof"))
                    .into()
            }
            _ => error,
        })?;
    if finding.period.is_some() {
        return Ok(writer.finding(&finding)?);
    }
    // Without a period, only a formula reaches every pile with no table.
    let has_formula = Solver::new(solver.game().clone()).with_max_table(0).value(u64::MAX).is_ok();
    let limit = question.factory.max_table;
    let why = match (question.guess_to, has_formula) {
        (Some(last), _) => format!("the values of the piles up to {last} show no pattern"),
        (None, true) => "there is no period: the values rise for ever".into(),
        (None, false) => format!(
            "no period is proved by the piles up to {limit}; raise --max-table to look further"
        ),
    };
    report.say(Status::No, format_args!("{name}: {why}"));
    Ok(())
}

/// What became of one line of the file.
enum Reply {
    Line {
        number: u64,
        game: Option<Game>,
        notes: Vec<Note>,
        finding: anyhow::Result<Finding>,
    },
    /// The file cannot be read on.
    Unreadable(String),
}

/// The file, and the queue on which each line's result is awaited in the order of the lines.
struct Shared {
    reader: Reader<Box<dyn Read + Send>>,
    queue: SyncSender<Receiver<Reply>>,
}

fn survey(
    path: &Path,
    mut question: Question,
    writer: &dyn PeriodWriter,
    stdout: &Stdout,
    report: &mut Report,
) -> anyhow::Result<()> {
    let name = files::name(path);
    let reader = Reader::new(files::open(path).with_context(|| name.clone())?, Layout::Games);
    // The games share the threads, so each game's table has one.
    let wanted = question.factory.threads.replace(NonZeroUsize::MIN);
    let threads = primenim::available_threads().min(wanted.unwrap_or(NonZeroUsize::MAX));
    let (queue, results) = mpsc::sync_channel(MOST_AHEAD);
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
            Reply::Line { number, game, notes, finding } => {
                let place = Place::Line(&name, number);
                let noted = notes.iter().try_for_each(|note| report.note_on_record(place, note));
                match noted.and(finding) {
                    Ok(finding) => {
                        report.raise(if finding.period.is_some() {
                            Status::Answered
                        } else {
                            Status::No
                        });
                        writer.finding(&finding)?;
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
                question.find(&mut question.factory.solver(game.clone()), game.to_string())
            };
            let game = record
                .piles()
                .map_err(|error| anyhow!("{error}"))
                .and_then(|_| record.game().context("no game"));
            Reply::Line {
                number: record.line(),
                game: record.game().cloned(),
                notes: record.notes().to_vec(),
                finding: game.and_then(find),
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
