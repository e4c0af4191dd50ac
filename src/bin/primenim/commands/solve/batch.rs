//! From records to finished answers.

use std::io::Read;

use primenim::input::{Reader, Record};
use primenim::{Analysis, Convention, Error, Explanation, Game, Guessed, Move, Outcome, Solver};

use super::cache::{Named, Solvers};
use crate::commands::advice::{Advice, advise, within_pile_limit};
use crate::commands::factory::SolverFactory;
use crate::commands::files::Place;
use crate::output::answer::{Answer, Detail, GameName, Moves, Solution, Writer};
use crate::terminal::report::{Report, Status, Unproved};
use crate::terminal::stdout::{OutputError, Stdout};

pub struct Batch<'a> {
    pub solvers: Solvers,
    pub convention: Convention,
    /// The piles above this one may be answered from a guess.
    pub guess_to: Option<u64>,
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
        Answer { record, game, convention, piles, outcome, solution, explanation: None }
    }
}

/// Works out as much of each answer as is printed, and prints it.
pub struct Printer<'a> {
    pub factory: SolverFactory,
    /// How many winning moves to list, if any are asked for.
    pub max_moves: Option<u64>,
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
                    self.printer.report.say(Status::Failed, format_args!("{name}: {error}"));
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
        if let Some(last) = self.guess_to.filter(|_| convention == Convention::Normal) {
            let guessed = solver.solve_by_guess(piles, last);
            printer.factory.progress.clear();
            let advice = Advice { is_guessing: true, ..Advice::default() };
            if let Some(guessed) = guessed.map_err(|error| advice.on(error))? {
                return printer.guessed(question, guessed);
            }
        }
        match (printer.detail, printer.max_moves) {
            (Detail::Winner, None) => printer.winner(question, solver),
            (Detail::Explanation, _) => printer.explanation(question, solver),
            _ => printer.solution(question, solver),
        }
    }
}

impl Printer<'_> {
    #[inline]
    fn winner(&mut self, question: Question, solver: &mut Solver) -> anyhow::Result<()> {
        let outcome = self.factory.finish(solver.solve(question.piles, question.convention))?;
        self.accept(outcome, Unproved::of(outcome, false), question.place)?;
        Ok(self.writer.answer(&question.answer(outcome, &Solution::NONE), None)?)
    }

    #[inline]
    fn solution(&mut self, question: Question, solver: &mut Solver) -> anyhow::Result<()> {
        let analysis = self.factory.finish(solver.analyse(question.piles, question.convention))?;
        self.print(question, analysis, None)
    }

    fn guessed(&mut self, question: Question, guessed: Guessed) -> anyhow::Result<()> {
        self.accept(guessed.outcome, Some(Unproved::Guess), question.place)?;
        Ok(self
            .writer
            .answer(&question.answer(guessed.outcome, &Solution::guessed(guessed)), None)?)
    }

    fn explanation(&mut self, question: Question, solver: &mut Solver) -> anyhow::Result<()> {
        // The game is copied first, since the analysis borrows the solver.
        let game = solver.game().clone();
        let mut analysis =
            self.factory.finish(solver.analyse(question.piles, question.convention))?;
        let facts = analysis.explain().map_err(advise)?;
        self.print(question, analysis, Some((&game, &facts)))
    }

    #[inline(always)]
    fn print(
        &mut self,
        question: Question,
        analysis: Analysis,
        explanation: Option<(&Game, &Explanation)>,
    ) -> anyhow::Result<()> {
        let solution = Solution::of(&analysis);
        let answer = Answer { explanation, ..question.answer(analysis.outcome(), &solution) };
        if let Some(best) = solution.best {
            within_pile_limit(best, self.most_piles())?;
        }
        self.accept(answer.outcome, Unproved::of(answer.outcome, true), question.place)?;
        match self.max_moves {
            None => Ok(self.writer.answer(&answer, None)?),
            Some(most) => self.with_moves(&answer, analysis.winning_moves(), most, question.place),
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
        moves: impl Iterator<Item = Result<Move, Error>>,
        most: u64,
        place: Place,
    ) -> anyhow::Result<()> {
        let most_piles = self.most_piles();
        let listable =
            |found: Result<Move, _>| within_pile_limit(found.map_err(advise)?, most_piles);
        let all = &mut moves.map(listable);
        let mut stopped = None;
        self.writer.answer(answer, Some(Moves { all, most, stopped: &mut stopped }))?;
        let Some(cause) = stopped else { return Ok(()) };
        if cause.is::<OutputError>() {
            return Err(cause);
        }
        let flushed = self.stdout.flush();
        let message = format_args!("{place}the list of moves is cut short: {cause}");
        self.report.say(Status::Failed, message);
        Ok(flushed?)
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
}
