//! From records to finished answers.

use std::io::Read;

use primenim::input::{Reader, Record};
use primenim::{Analysis, Convention, Error, Game, Guessed, Length, Move, Outcome, Solver};

use super::cache::{Named, Solvers};
use crate::commands::factory::SolverFactory;
use crate::commands::files::{Place, in_input};
use crate::commands::piles::within_pile_limit;
use crate::output::answer::{Answer, Detail, GameName, Moves, Solution, Writer};
use crate::terminal::report::{Report, Status, Unproved};
use crate::terminal::stdout::{OutputError, Stdout};

pub struct Batch<'a> {
    pub solvers: Solvers,
    pub convention: Convention,
    pub printer: Printer<'a>,
}

/// One good record, with the defaults of the options filled in.
#[derive(Clone, Copy)]
struct Question<'a> {
    record: &'a Record,
    game: &'a GameName,
    convention: Convention,
    piles: &'a [u64],
    place: Place<'a>,
}

impl<'a> Question<'a> {
    fn answer(self, outcome: Outcome, solution: &'a Solution) -> Answer<'a> {
        let Self { record, game, convention, piles, .. } = self;
        Answer {
            record,
            game,
            convention,
            piles,
            outcome,
            length: None,
            solution,
            explanation: None,
        }
    }
}

/// Works out as much of each answer as is printed, and prints it.
pub struct Printer<'a> {
    pub factory: SolverFactory,
    /// How many winning moves to list, if any are asked for.
    pub max_moves: Option<u64>,
    pub wants_length: bool,
    pub detail: Detail,
    pub writer: Box<dyn Writer + 'a>,
    pub stdout: &'a Stdout,
    pub report: &'a mut Report,
    /// Whether the first player wins the last position answered.
    pub last_won: Option<bool>,
}

impl Batch<'_> {
    /// Prints an answer or an error for each record of the input `name`. Only the output can fail.
    pub fn read(&mut self, mut reader: Reader<impl Read>, name: &str) -> Result<(), OutputError> {
        loop {
            match reader.read() {
                Ok(Some(record)) => {
                    let place = Place::Line(name, record.line());
                    if let Err(error) = self.answer(record, place) {
                        self.printer.refuse(record, error, place)?;
                    }
                }
                Ok(None) => return Ok(()),
                Err(error) => {
                    // A read also fails if the flush before it did. Then this returns that failure.
                    self.printer.stdout.flush()?;
                    self.printer.report.say(Status::Failed, "", in_input(name, error));
                    return Ok(());
                }
            }
        }
    }

    /// Prints the answer to one record. If there is none, it prints nothing and returns the cause.
    #[inline]
    pub fn answer(&mut self, record: &Record, place: Place) -> anyhow::Result<()> {
        let printer = &mut self.printer;
        let piles = record.piles().map_err(Clone::clone)?;
        let convention = record.convention().unwrap_or(self.convention);
        let Named { solver, name } = self.solvers.get(record.game(), &printer.factory);
        let question = Question { record, game: name, convention, piles, place };
        printer.factory.clock.start(solver);
        let answered = printer.answer(question, solver);
        answered.inspect_err(|_| {
            printer.report.limits.least_guess = printer.least_guess(question, solver.game())
        })
    }
}

impl Printer<'_> {
    #[inline(always)]
    fn answer(&mut self, question: Question, solver: &mut Solver) -> anyhow::Result<()> {
        let Question { piles, convention, .. } = question;
        if let Some(last) = self.report.limits.guess_to
            && !self.is_proved_under_strict(question, solver)
        {
            let guessed = solver.guess(piles, convention, last, self.detail != Detail::Winner);
            if let Some(guessed) = self.factory.finish(guessed)? {
                return self.guessed(question, guessed);
            }
        }
        match (self.detail, self.max_moves) {
            // The length says who wins, so a name needs no values.
            (Detail::Winner, None) if self.wants_length => {
                let Length { moves, outcome, .. } =
                    self.factory.finish(solver.length(piles, convention))?;
                self.accept(outcome, None, question.place)?;
                let answer = question.answer(outcome, &Solution::NONE);
                Ok(self.writer.answer(&Answer { length: Some(moves), ..answer }, None)?)
            }
            (Detail::Winner, None) => {
                let outcome = self.factory.finish(solver.solve(piles, convention))?;
                self.accept(outcome, Unproved::of(outcome, false), question.place)?;
                Ok(self.writer.answer(&question.answer(outcome, &Solution::NONE), None)?)
            }
            (Detail::Explanation, _) => self.explanation(question, solver),
            _ => {
                let analysis = self.factory.finish(if self.wants_length {
                    solver.analyse_with_length(piles, convention)
                } else {
                    solver.analyse(piles, convention)
                })?;
                let solution = Solution::of(&analysis);
                let answer = question.answer(analysis.outcome(), &solution);
                self.print(
                    &Answer { length: analysis.length(), ..answer },
                    analysis,
                    question.place,
                )
            }
        }
    }

    /// The least `--guess` that could answer a `question` that has been refused.
    #[cold]
    fn least_guess(&self, question: Question, game: &Game) -> Option<u64> {
        let is_lone = question.piles.iter().filter(|&&pile| pile > 0).count() <= 1;
        let can_be_guessed = question.convention == Convention::Normal || is_lone;
        let is_wanted =
            !self.wants_length && self.report.limits.guess_to.is_none() && !self.report.strict;
        (can_be_guessed && is_wanted).then(|| game.least_guess().max(10_000))
    }

    /// `--strict` refuses a guess, so every position gets its full search first.
    fn is_proved_under_strict(&self, question: Question, solver: &mut Solver) -> bool {
        let Question { piles, convention, .. } = question;
        self.report.strict
            && match self.detail {
                Detail::Winner => solver.solve(piles, convention).is_ok(),
                _ => solver.analyse(piles, convention).is_ok(),
            }
    }

    fn guessed(&mut self, question: Question, guessed: Guessed) -> anyhow::Result<()> {
        let unproved = (!guessed.outcome.proved).then_some(Unproved::Guess);
        self.accept(guessed.outcome, unproved, question.place)?;
        Ok(self
            .writer
            .answer(&question.answer(guessed.outcome, &Solution::guessed(guessed)), None)?)
    }

    fn explanation(&mut self, question: Question, solver: &mut Solver) -> anyhow::Result<()> {
        // The game is copied first, since the analysis borrows the solver.
        let game = solver.game().clone();
        let mut analysis =
            self.factory.finish(solver.analyse(question.piles, question.convention))?;
        let facts = analysis.explain()?;
        let solution = Solution::of(&analysis);
        let answer = question.answer(analysis.outcome(), &solution);
        self.print(
            &Answer { explanation: Some((&game, &facts)), ..answer },
            analysis,
            question.place,
        )
    }

    #[inline(always)]
    fn print(&mut self, answer: &Answer, analysis: Analysis, place: Place) -> anyhow::Result<()> {
        if let Some(best) = answer.solution.best {
            within_pile_limit(best, self.most_piles())?;
        }
        self.accept(answer.outcome, Unproved::of(answer.outcome, true), place)?;
        match self.max_moves {
            None => Ok(self.writer.answer(answer, None)?),
            Some(most) => {
                self.with_moves(answer, analysis.winning_moves_with_lengths(), most, place)
            }
        }
    }

    /// The most piles that a printed move may leave. Only JSON and CSV list them one by one.
    fn most_piles(&self) -> u64 {
        if self.detail == Detail::Solution { self.factory.max_table } else { u64::MAX }
    }

    /// Takes in an outcome that is about to be printed, unless some of the answer is `unproved` and
    /// `--strict` refuses it.
    #[inline]
    fn accept(
        &mut self,
        outcome: Outcome,
        unproved: Option<Unproved>,
        place: Place,
    ) -> Result<(), Unproved> {
        if let Some(what) = unproved {
            self.report.unproved(place, what)?;
        }
        self.last_won = Some(outcome.first_player_wins);
        Ok(())
    }

    /// Prints an answer with up to `most` of its winning moves.
    fn with_moves(
        &mut self,
        answer: &Answer,
        moves: impl Iterator<Item = Result<(Move, Option<u64>), Error>>,
        most: u64,
        place: Place,
    ) -> anyhow::Result<()> {
        let most_piles = self.most_piles();
        let listable = |found: Result<_, Error>| {
            let (made, length) = found?;
            Ok((within_pile_limit(made, most_piles)?, length))
        };
        let all = &mut moves.map(listable);
        let mut stopped = None;
        self.writer.answer(answer, Some(Moves { all, most, stopped: &mut stopped }))?;
        let Some(cause) = stopped else { return Ok(()) };
        if cause.downcast_ref() == Some(&Error::Stopped) {
            return Err(cause);
        }
        let flushed = self.stdout.flush();
        self.report.say(
            Status::Failed,
            format_args!("{place}the list of moves is cut short: "),
            cause,
        );
        Ok(flushed?)
    }

    #[cold]
    fn refuse(
        &mut self,
        record: &Record,
        error: anyhow::Error,
        place: Place,
    ) -> Result<(), OutputError> {
        if error.downcast_ref() == Some(&Error::Stopped) {
            // This returns the failure that has stopped the solver.
            return self.stdout.flush();
        }
        let problem = match error.downcast::<OutputError>() {
            Ok(failure) => return Err(failure),
            Err(error) => self.report.problem(&error),
        };
        // The flush keeps the two streams in step on a terminal.
        let written =
            self.writer.error(record, &problem.to_string()).and_then(|()| self.stdout.flush());
        self.report.show(Status::Failed, place, &problem);
        written
    }
}
