//! Who wins a position, and by which moves.
//!
//! Either the [`values`] decide, which come from [`grundy`](crate::grundy) and are combined by [`sum`],
//! or the judge of [`misere`] play does. A position is judged once, and its moves and its
//! [`explanation`] are asked of that [`analysis`].

mod analysis;
mod context;
mod explanation;
mod generate;
mod guess;
mod interner;
mod length;
mod misere;
mod outcome;
mod position;
mod random;
mod sum;
mod tree;
mod values;

use std::fmt;
use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::path::Path;
use std::time::Instant;

pub use analysis::Analysis;
pub use explanation::{Explanation, Reason};
pub use generate::{Generator, Plan};
pub use guess::{Guess, Guessed, Recurrence};
pub use length::Length;
pub use misere::QuotientSummary;
pub use outcome::{Method, Outcome};

use crate::error::{Error, Obstacle};
use crate::game::convention::Convention;
use crate::game::{Game, Move, Moves};
use crate::grundy::Grundy;
use crate::grundy::count::Count;
use crate::grundy::nimber::Nimber;
use crate::grundy::period::Period;
use crate::machine::budget::{self, Budget};
use crate::machine::progress::Progress;
use crate::machine::threads;
pub(crate) use context::Context;
use guess::{Guesser, Question, seen};
use length::Lengths;
use misere::Judge;

/// Solves positions of one game. It keeps what it has computed, so use one for many positions.
///
/// # Errors
///
/// Each method that is given piles can fail in these ways, and leaves the solver fit for more work:
///
/// - [`Error::PastMaxTable`] or [`Error::OutOfMemory`], if the largest pile needs too long a table,
///   and no search within the [budget](Self::with_max_table) can do without it. Prime Nim and games
///   with a closed form need none.
/// - [`Error::TooSlow`], if a table or a count would take over an hour.
/// - [`Error::TimedOut`], if a [deadline](Self::set_deadline) passes.
/// - [`Error::TableFile`], if a [table file](Self::with_table_file) cannot be added to.
/// - [`Error::Rule`], if the game is a rule that fails at one of the piles, or below.
pub struct Solver {
    context: Context,
    judge: Judge,
    guesser: Guesser,
    /// By convention.
    lengths: [Option<Box<Lengths>>; 2],
    /// The buffer of the latest [`Analysis`].
    values: Vec<Nimber>,
}

impl Solver {
    /// The largest pile that a table is built for, unless [`Self::with_max_table`] says otherwise.
    pub const DEFAULT_MAX_TABLE: u64 = budget::DEFAULT_MAX_TABLE;

    /// A solver for `game`. Nothing is computed until it is needed.
    pub fn new(game: Game) -> Self {
        Self::with_budget(game, Budget::new(Self::DEFAULT_MAX_TABLE))
    }

    fn with_budget(game: Game, budget: Budget) -> Self {
        let (judge, guesser) = (Judge::new(&game), Guesser::default());
        let context = Context::new(game, budget);
        Self { context, judge, guesser, lengths: [None, None], values: Vec::new() }
    }

    /// Sets the largest pile that a table may be built for. It also sets the budget of each search
    /// that may find nothing: for a period, a misère quotient or winner, or the piles that a rule's
    /// pile reaches. By default that is a few seconds' worth of steps, and it grows in proportion.
    #[must_use]
    pub fn with_max_table(self, pile: u64) -> Self {
        // What was refused may now be answered, so all but the table of values starts afresh.
        let Context { game, mut grundy, budget, .. } = self.context;
        let mut solver = Self::with_budget(game, Budget { max_table: pile, ..budget });
        if let (Some(tables), Some(earlier)) = (solver.context.grundy.tables(), grundy.tables()) {
            tables.take_values_from(earlier);
        }
        solver
    }

    /// Sets the most threads that a long table uses. By default that is one for each core. No
    /// result depends on it.
    #[must_use]
    pub fn with_threads(mut self, threads: NonZeroUsize) -> Self {
        self.context.budget.threads = Some(threads);
        self
    }

    /// How many solvers can work side by side: one for each core, or fewer where a cap on memory has
    /// no room for their threads. A thread that cannot make even small allocations aborts the process.
    pub fn most_side_by_side() -> NonZeroUsize {
        threads::affordable(None, 0).unwrap_or(NonZeroUsize::MIN)
    }

    /// Keeps the table of values in a file: reads what is there, and adds to it as the table grows.
    /// The file is locked until the solver is dropped. A game that needs no table has no file.
    ///
    /// # Errors
    /// [`Error::TableFile`] if the file is in use, is of another game or a later format, or is
    /// damaged before its end. It is then left as it was.
    pub fn with_table_file(mut self, path: impl AsRef<Path>) -> Result<Self, Error> {
        let Context { game, grundy, budget, .. } = &mut self.context;
        budget.has_table_file = true;
        if let Some(tables) = grundy.tables() {
            tables.values.keep_in(path.as_ref(), game, budget)?;
        }
        Ok(self)
    }

    /// Has long work call `report` often.
    #[must_use]
    pub fn with_progress(mut self, report: impl FnMut(Progress) + Send + Sync + 'static) -> Self {
        self.context.budget.progress = Box::new(report);
        self
    }

    /// Has long work ask `must_stop` after each report of its progress. If that says so, the work
    /// ends with [`Error::Stopped`].
    #[must_use]
    pub fn with_stop(mut self, must_stop: fn() -> bool) -> Self {
        self.context.budget.must_stop = must_stop;
        self
    }

    /// Sets the time at which long work is to give up, or clears it. An iterator of plain items,
    /// once it has been returned, is not stopped. Under a deadline, no work is refused as
    /// [too slow](Error::TooSlow).
    pub fn set_deadline(&mut self, deadline: Option<Instant>) {
        self.context.budget.deadline = deadline;
    }

    /// The game being solved.
    pub fn game(&self) -> &Game {
        &self.context.game
    }

    /// Roughly the bytes held for later positions.
    pub fn memory(&self) -> usize {
        let Context { game, grundy, options, .. } = &self.context;
        let of_game = game.memory() + grundy.memory() + options.memory();
        let of_lengths: usize = self.lengths.iter().flatten().map(|it| it.memory()).sum();
        of_game + of_lengths + self.judge.memory() + self.values.capacity() * size_of::<Nimber>()
    }

    /// The bytes that the budget allows: 32 for each pile that a table may have.
    pub fn memory_budget(&self) -> u64 {
        self.context.budget.allowance().bytes
    }

    /// Whether the values of all piles up to `pile` are proved.
    pub fn is_proved(&self, pile: u64) -> bool {
        self.context.grundy.is_proved(pile)
    }

    /// The Grundy value of one pile. It can [fail](Self#errors).
    pub fn value(&mut self, pile: u64) -> Result<Nimber, Error> {
        self.context.grundy.find_value(pile, &mut self.context.budget)
    }

    /// Only who wins. For a single pile or a search, that can be far quicker than [`Self::analyse`].
    /// It can [fail](Self#errors).
    #[inline]
    pub fn solve(&mut self, piles: &[u64], convention: Convention) -> Result<Outcome, Error> {
        let Self { context, judge, values, .. } = self;
        analysis::outcome(piles, convention, values, judge, context)
    }

    /// Judges the position once, for its outcome, its values and its moves together.
    /// It can [fail](Self#errors).
    #[inline(always)]
    pub fn analyse<'a>(
        &'a mut self,
        piles: &'a [u64],
        convention: Convention,
    ) -> Result<Analysis<'a>, Error> {
        let Self { context, judge, values, .. } = self;
        Analysis::new(piles, convention, values, judge, context)
    }

    /// The move of [`Analysis::winning_move`]. It can [fail](Self#errors).
    pub fn winning_move(
        &mut self,
        piles: &[u64],
        convention: Convention,
    ) -> Result<Option<Move>, Error> {
        Ok(self.analyse(piles, convention)?.winning_move())
    }

    /// The moves of [`Analysis::winning_moves`], with no error among them. It can [fail](Self#errors).
    pub fn winning_moves<'a>(
        &'a mut self,
        piles: &'a [u64],
        convention: Convention,
    ) -> Result<Moves<'a>, Error> {
        self.analyse(piles, convention)?.certain_moves()
    }

    /// How long `piles` last under best play.
    ///
    /// # Errors
    /// The [usual ones](Self#errors), with [`Error::LengthOutOfReach`] for a position that is too large.
    pub fn length(&mut self, piles: &[u64], convention: Convention) -> Result<Length, Error> {
        let lengths = Lengths::kept_in(&mut self.lengths, &self.context.game, convention);
        Ok(lengths.of_position(piles, &mut self.context)?.length)
    }

    /// The first of [`Self::winning_moves`] that wins soonest. It can fail as that and [`Self::length`] do.
    pub fn quickest_move(
        &mut self,
        piles: &[u64],
        convention: Convention,
    ) -> Result<Option<Move>, Error> {
        Ok(self.analyse_with_length(piles, convention)?.winning_move())
    }

    /// Like [`Self::analyse`], with the [length](Analysis::length), and a quickest move as the winning
    /// one. It can fail as that and [`Self::length`] do.
    pub fn analyse_with_length<'a>(
        &'a mut self,
        piles: &'a [u64],
        convention: Convention,
    ) -> Result<Analysis<'a>, Error> {
        let Self { context, judge, values, lengths, .. } = self;
        let lengths = Lengths::kept_in(lengths, &context.game, convention);
        let measured = lengths.of_position(piles, context)?;
        Analysis::new(piles, convention, values, judge, context)?.with_length(lengths, measured)
    }

    /// Each of `piles` with its length as a lone pile. It can fail as [`Self::length`] does.
    pub fn lengths(
        &mut self,
        piles: RangeInclusive<u64>,
        convention: Convention,
    ) -> Result<impl Iterator<Item = (u64, u64)>, Error> {
        let lengths = Lengths::kept_in(&mut self.lengths, &self.context.game, convention);
        lengths.prepare(*piles.end(), &mut self.context)?;
        Ok(piles.map(move |pile| (pile, lengths.of_pile(pile))))
    }

    /// Like [`Self::counts`], for [`Self::lengths`]. It goes through every pile.
    pub fn length_counts(
        &mut self,
        piles: RangeInclusive<u64>,
        convention: Convention,
    ) -> Result<impl Iterator<Item = Count> + use<>, Error> {
        let lengths = Lengths::kept_in(&mut self.lengths, &self.context.game, convention);
        lengths.counts(piles.into(), &mut self.context)
    }

    /// Like [`Self::advance`], for [`Self::lengths`].
    pub fn advance_lengths(
        &mut self,
        piles: RangeInclusive<u64>,
        convention: Convention,
    ) -> Result<u64, Error> {
        /// Each stage makes the table longer by one part in so many.
        const GROWTH: u64 = 16;

        let (first, last) = piles.into_inner();
        // Nothing is shown of a table that must be refused in the end.
        let is_past_limit = last > self.context.budget.max_table;
        let ready =
            if is_past_limit { last } else { last.min(first.saturating_add(first / GROWTH)) };
        self.context.budget.check_time()?;
        self.lengths(first..=ready, convention).map(|_| ready)
    }

    /// Does a stage of the work on `piles`, and returns the last of them that is ready now, the
    /// first at least. So a long table can be shown while it grows. The work is for
    /// [`Self::values`], or with a convention for [`Self::losing_piles`]. It can [fail](Self#errors).
    pub fn advance(
        &mut self,
        piles: RangeInclusive<u64>,
        outcomes: Option<Convention>,
    ) -> Result<u64, Error> {
        let piles = piles.into();
        let ready = self.context.grundy.advance(piles, outcomes, &mut self.context.budget)?;
        if self.judge.is_needed(ready, outcomes.unwrap_or_default(), &mut self.context)? {
            return self.judge.advance(piles, ready, &mut self.context);
        }
        Ok(ready)
    }

    /// Each of `piles` with its value, as a stream. It can [fail](Self#errors).
    pub fn values(
        &mut self,
        piles: RangeInclusive<u64>,
    ) -> Result<impl Iterator<Item = (u64, Nimber)>, Error> {
        self.context.grundy.values(piles.into(), &mut self.context.budget)
    }

    /// A bound, not always tight, on the values of the piles up to `pile`. It can [fail](Self#errors).
    pub fn value_bound(&mut self, pile: u64) -> Result<Nimber, Error> {
        self.context.grundy.value_bound(pile, &mut self.context.budget)
    }

    /// Those of `piles` that the first player loses as a position of one pile.
    /// It can [fail](Self#errors).
    pub fn losing_piles(
        &mut self,
        piles: RangeInclusive<u64>,
        convention: Convention,
    ) -> Result<impl Iterator<Item = u64>, Error> {
        self.judge.losing_piles(piles.into(), convention, &mut self.context)
    }

    /// The values that occur among `piles`, in rising order, and how often. For Prime Nim a long
    /// range is counted on all cores. It can [fail](Self#errors).
    pub fn counts(
        &mut self,
        piles: RangeInclusive<u64>,
    ) -> Result<impl Iterator<Item = Count> + use<>, Error> {
        self.context.grundy.counts(piles.into(), &mut self.context.budget)
    }

    /// The period of the values; `None` if there is none, or the search ends without a proof.
    ///
    /// # Errors
    /// [`Error::EndlessTakes`] or [`Error::NoPeriodTheorem`] if no table could prove one; or if
    /// memory or time runs out.
    pub fn period(&mut self) -> Result<Option<Period>, Error> {
        self.context.grundy.period(None, &mut self.context.budget)
    }

    /// The period of who wins a single pile, which can be shorter than that of the values.
    ///
    /// # Errors
    /// As for [`Self::period`], and [`Error::NotTame`] if neither the values nor a periodic quotient
    /// decide misère play.
    pub fn outcome_period(&mut self, convention: Convention) -> Result<Option<Period>, Error> {
        match convention {
            Convention::Normal => {
                self.context.grundy.period(Some(convention), &mut self.context.budget)
            }
            Convention::Misere => self.judge.outcome_period(&mut self.context),
        }
    }

    /// What ended the latest search of [`Self::period`] or [`Self::outcome_period`], if it found none.
    pub fn period_obstacle(&self) -> Option<Obstacle> {
        let Grundy::Table(tables) = &self.context.grundy else { return None };
        tables.period_obstacle
    }

    /// The misère quotient of an octal game, as far towards a period as the limits allow.
    ///
    /// # Errors
    /// [`Error::NoPeriodTheorem`] for any other game; or if memory or time runs out.
    pub fn misere_quotient(&mut self) -> Result<QuotientSummary, Error> {
        self.judge.quotient(&mut self.context)
    }

    /// The shortest pattern in the values of the piles up to `last` that starts in their first
    /// quarter and occurs four times. It is not proved.
    ///
    /// # Errors
    /// The [usual ones](Self#errors). `last` must be within the limit on tables, for any game.
    pub fn guess_period(&mut self, last: u64) -> Result<Option<Guess>, Error> {
        seen::period(&seen::values(last, &mut self.context)?)
    }

    /// Like [`Self::guess_period`], for who wins a single pile.
    pub fn guess_outcome_period(
        &mut self,
        last: u64,
        convention: Convention,
    ) -> Result<Option<Guess>, Error> {
        seen::period(&seen::outcomes(last, convention, &mut self.judge, &mut self.context)?)
    }

    /// Like [`Self::guess_period`], for equations such as G(2k+1) = G(k).
    pub fn guess_recurrence(&mut self, last: u64) -> Result<Option<Recurrence>, Error> {
        let values = seen::values(last, &mut self.context)?;
        let steps = self.context.budget.allowance().steps;
        seen::recurrence(&values, steps, &mut self.context.budget)
    }

    /// Who wins in normal play, if the piles above `last` follow a pattern. The table goes to `last`,
    /// and on for a fifth of the budget, and the pattern must hold on all of it. If the values have
    /// none, one of the outcomes serves for a lone pile.
    ///
    /// It is `None` if the values can be proved within the budget, so that [`Self::analyse`] should be asked.
    /// Once that has failed, later positions get only a short search before they are guessed.
    ///
    /// ```
    /// let mut halves = primenim::Solver::new("take 1..n/2".parse()?);
    /// let guessed = halves.solve_by_guess(&[u64::MAX], 1000)?.unwrap();
    /// assert!(!guessed.outcome.first_player_wins && !guessed.outcome.proved);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::NoPattern`], [`Error::ShortGuess`] or [`Error::GuessOutOfRange`], and those of
    /// [`Self::guess_period`].
    pub fn solve_by_guess(
        &mut self,
        piles: &[u64],
        last: u64,
    ) -> Result<Option<Guessed<'_>>, Error> {
        self.guess(piles, Convention::Normal, last, true)
    }

    /// The same in either convention. Unless the caller `needs_values`, it is `None` as soon as
    /// [`Self::solve`] has the winner. Misère play uses only the outcomes, so for several piles it is `None`.
    pub fn guess(
        &mut self,
        piles: &[u64],
        convention: Convention,
        last: u64,
        needs_values: bool,
    ) -> Result<Option<Guessed<'_>>, Error> {
        let question = Question { piles, convention, asked: last, needs_values };
        self.guesser.solve(question, &mut self.judge, &mut self.context)
    }

    /// Seeded positions for tests, won and lost ones mixed. Few are lost merely by equal pairs. One in
    /// five has small piles, and in misère play one in five has another winner than in normal play. In
    /// a run of ten or more, the ends of both ranges occur early.
    ///
    /// # Errors
    /// [`Error::NoSuchPosition`], [`Error::TooManyPiles`] or [`Error::NotTame`], and the [usual ones](Self#errors).
    pub fn generate(&mut self, plan: &Plan) -> Result<Generator<'_>, Error> {
        if self.judge.is_needed(*plan.stones.end(), plan.convention, &mut self.context)? {
            return Err(Error::NotTame);
        }
        Generator::new(&mut self.context, plan)
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("game", self.game()).finish_non_exhaustive()
    }
}
