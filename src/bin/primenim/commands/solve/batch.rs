//! From records to finished answers.

use std::io::Read;

use primenim::Convention;
use primenim::input::{Reader, Record};

use super::cache::{Named, Solvers};
use crate::commands::advice::{advise, within_pile_limit};
use crate::commands::factory::SolverFactory;
use crate::commands::files::Place;
use crate::output::answer::{Answer, Detail, Moves, Solution, Writer};
use crate::terminal::report::{Report, Status, Unproved};
use crate::terminal::stdout::{OutputError, Stdout};

pub struct Batch<'a, W> {
    pub solvers: Solvers,
    pub factory: SolverFactory,
    pub convention: Convention,
    /// How many winning moves to list, if any are asked for.
    pub max_moves: Option<u64>,
    pub writer: W,
    pub stdout: &'a Stdout,
    pub report: &'a mut Report,
    /// Whether the first player wins the last position answered.
    pub last_won: Option<bool>,
}

impl<W: Writer> Batch<'_, W> {
    /// Prints an answer or an error for each record of the input `name`. Only the output can fail.
    pub fn read(&mut self, mut reader: Reader<impl Read>, name: &str) -> Result<(), OutputError> {
        loop {
            match reader.read() {
                Ok(Some(record)) => {
                    let place = Place::Line(name, record.line());
                    if let Err(error) = self.answer(record, place) {
                        self.refuse(record, error, place)?;
                    }
                }
                Ok(None) => return Ok(()),
                Err(error) => {
                    // A read also fails if the flush before it did. Then this returns that failure.
                    self.stdout.flush()?;
                    self.report.say(Status::Failed, format_args!("{name}: {error}"));
                    return Ok(());
                }
            }
        }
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
        // The flush keeps the two streams in step on a terminal.
        let written = self.writer.error(record, &cause).and_then(|()| self.stdout.flush());
        self.report.say(Status::Failed, format_args!("{place}{cause}"));
        written
    }

    /// Prints the answer to one record. If there is none, it prints nothing and returns the cause.
    #[inline(always)]
    pub fn answer(&mut self, record: &Record, place: Place) -> anyhow::Result<()> {
        let piles = record.piles().map_err(Clone::clone)?;
        let convention = record.convention().unwrap_or(self.convention);
        let Named { solver, name } = self.solvers.get(record.game(), &self.factory);
        self.factory.clock.start(solver);
        let detail = self.writer.detail();
        let wants_only_verdict = detail == Detail::Verdict && self.max_moves.is_none();
        let verdict;
        let mut solution = Solution::default();
        let mut explained = None;
        let mut winning_moves = None;
        if wants_only_verdict {
            verdict = self.factory.finish(solver.verdict(piles, convention))?;
        } else {
            // The game is copied first, since the analysis borrows the solver.
            let game_to_explain = (detail == Detail::Explanation).then(|| solver.game().clone());
            let mut analysis = self.factory.finish(solver.analyse(piles, convention))?;
            let best;
            if let Some(game) = game_to_explain {
                let facts = analysis.explain().map_err(advise)?;
                best = facts.winning.map(|(best, _)| best);
                explained = Some((game, facts));
            } else {
                best = analysis.winning_move();
            }
            // Only JSON and CSV list a move's piles one by one.
            let most_piles =
                if detail == Detail::Solution { self.factory.max_table } else { u64::MAX };
            let listable = move |made| within_pile_limit(made, most_piles);
            best.map(listable).transpose()?;
            let outcome = analysis.outcome();
            verdict = outcome.into();
            solution = Solution { values: analysis.values(), nim_sum: outcome.nim_sum, best };
            if self.max_moves.is_some() {
                winning_moves = Some(
                    analysis.winning_moves().map(move |found| listable(found.map_err(advise)?)),
                );
            }
        }
        if let Some(what) = Unproved::of(verdict, !wants_only_verdict) {
            self.report.unproved(place, what)?;
        }
        self.last_won = Some(verdict.first_player_wins);
        let explanation = explained.as_ref().map(|(game, facts)| (game, facts));
        let mut stopped = None;
        let moves = match (&mut winning_moves, self.max_moves) {
            (Some(all), Some(most)) => Some(Moves { all, most, stopped: &mut stopped }),
            _ => None,
        };
        let answer =
            Answer { record, game: name, convention, piles, verdict, solution, explanation, moves };
        self.writer.answer(answer)?;
        if let Some(cause) = stopped {
            let flushed = self.stdout.flush();
            let message = format_args!("{place}the list of moves is cut short: {cause}");
            self.report.say(Status::Failed, message);
            flushed?;
        }
        Ok(())
    }
}
