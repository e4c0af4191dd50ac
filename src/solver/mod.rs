//! Who wins a position, and by which moves.
//!
//! [`Solver`] gets each pile's value from [`grundy`](crate::grundy), and [`sum`] combines them. Where
//! that does not decide, [`judge`] turns to [`misere`].

mod analysis;
mod explanation;
mod generate;
mod judge;
mod knowledge;
mod misere;
mod position;
mod random;
mod single_piles;
mod sum;

use std::fmt;
use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::path::Path;
use std::time::Instant;

pub use analysis::Analysis;
pub use explanation::{Explanation, Reason};
pub use generate::{Generator, Plan};
pub use judge::Judge;
pub use misere::quotient::QuotientSummary;
pub use sum::{Outcome, Verdict};

use crate::error::Error;
use crate::game::convention::Convention;
use crate::game::{Game, Move};
use crate::grundy::count::Count;
use crate::grundy::guess::Guess;
use crate::grundy::method::Grundy;
use crate::grundy::nimber::Nimber;
use crate::grundy::period::Period;
use crate::grundy::recurrence::Recurrence;
use crate::machine::limits::{Limits, Progress};
use crate::machine::threads;
use knowledge::Knowledge;
use position::{After, is_lone, largest};
use sum::Sum;

/// Solves positions of one game. It keeps what it has computed, so use one for many positions.
///
/// # Errors
///
/// Each method that is given piles can fail in these ways, and leaves the solver fit for more work:
///
/// - [`Error::PastMaxTable`] or [`Error::OutOfMemory`], if the largest pile needs too large a table.
///   Prime Nim and games with a closed form need none. Nor does a position of a rule in normal
///   play, if each pile above the limit can reach only few others.
/// - [`Error::TimedOut`], if a [deadline](Self::set_deadline) passes.
/// - [`Error::PastMaxSearch`], if misère play has no quotient within the limit, and needs too large a search.
/// - [`Error::TableFile`], if a [table file](Self::with_table_file) cannot be added to.
/// - [`Error::Rule`], if the game is a rule that fails at one of the piles, or below.
pub struct Solver {
    known: Knowledge,
    /// The buffer of the latest [`Analysis`].
    values: Vec<Nimber>,
}

impl Solver {
    /// The largest pile that a table is built for, unless [`Self::with_max_table`] says otherwise.
    pub const DEFAULT_MAX_TABLE: u64 = 10_000_000;

    /// A solver for `game`. Nothing is computed until it is needed.
    pub fn new(game: Game) -> Self {
        let grundy = Grundy::new(game, Limits::new(Self::DEFAULT_MAX_TABLE));
        Self { known: Knowledge::new(grundy), values: Vec::new() }
    }

    /// Sets the largest pile that a table may be built for, in the search for a period too. It is also
    /// the most positions that a search of misère play may hold, and it bounds the work on a quotient.
    #[must_use]
    pub fn with_max_table(mut self, pile: u64) -> Self {
        self.known.grundy.limits.max_table = pile;
        self
    }

    /// Sets the most threads that a long table uses. By default that is one for each core. No
    /// result depends on it.
    #[must_use]
    pub fn with_threads(mut self, threads: NonZeroUsize) -> Self {
        self.known.grundy.limits.threads = Some(threads);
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
        self.known.grundy.keep_in(path.as_ref()).map(|()| self)
    }

    /// Has long work call `report` often.
    #[must_use]
    pub fn with_progress(mut self, report: impl FnMut(Progress) + Send + Sync + 'static) -> Self {
        self.known.grundy.limits.progress = Box::new(report);
        self
    }

    /// Sets the time at which long work is to give up, or clears it. An iterator of plain items,
    /// once it has been returned, is not stopped.
    pub fn set_deadline(&mut self, deadline: Option<Instant>) {
        self.known.grundy.limits.deadline = deadline;
    }

    /// Says that the positions to come follow from that of `piles`, as in a game being played. If
    /// that one needed no table, they are spared one too.
    pub fn play_from(&mut self, piles: &[u64]) {
        let grundy = &mut self.known.grundy;
        grundy.prefer_reach(grundy.is_by_reach(largest(piles)));
    }

    /// The game being solved.
    pub fn game(&self) -> &Game {
        &self.known.grundy.game
    }

    /// Roughly the bytes held for later positions.
    pub fn memory(&self) -> usize {
        self.known.memory() + self.values.capacity() * size_of::<Nimber>()
    }

    /// Whether the values of all piles up to `pile` are proved.
    pub fn is_proved(&self, pile: u64) -> bool {
        self.known.grundy.is_proved(pile)
    }

    /// The Grundy value of one pile. It can [fail](Self#errors).
    pub fn value(&mut self, pile: u64) -> Result<Nimber, Error> {
        self.known.grundy.find_value(pile)
    }

    /// Who wins, and the nim-sum. It can [fail](Self#errors).
    #[inline(always)]
    pub fn solve(&mut self, piles: &[u64], convention: Convention) -> Result<Outcome, Error> {
        let largest = largest(piles);
        let judge = Judge::choose(&mut self.known, piles, largest, convention)?;
        if judge != Judge::Sum || !self.is_proved(largest) {
            return self.solve_by_analysis(piles, convention);
        }
        // Keeping no list of the values saves a sixth of the time of a huge position.
        let mut sum = Sum::new(convention);
        self.known.grundy.for_each_value(piles, largest, |value| sum = sum.plus(value))?;
        Ok(sum.outcome(true))
    }

    /// For the positions whose outcome takes more than their nim-sum.
    #[inline(never)]
    fn solve_by_analysis(
        &mut self,
        piles: &[u64],
        convention: Convention,
    ) -> Result<Outcome, Error> {
        Ok(Analysis::without_moves(&mut self.known, piles, convention, &mut self.values)?.outcome())
    }

    /// Only who wins. For a single pile or a search that needs no table of values, which can be far
    /// quicker than [`Self::solve`]. It can [fail](Self#errors).
    #[inline(always)]
    pub fn verdict(&mut self, piles: &[u64], convention: Convention) -> Result<Verdict, Error> {
        let largest = largest(piles);
        let first_player_wins = match Judge::choose(&mut self.known, piles, largest, convention)? {
            Judge::Sum if is_lone(piles) => !self.known.grundy.is_lost(largest, convention)?,
            Judge::Sum => return self.solve(piles, convention).map(Verdict::from),
            judge => judge.wins_without_values(&mut self.known, After::no_move(piles))?,
        };
        Ok(Verdict { first_player_wins, proved: self.is_proved(largest), winner_proved: true })
    }

    /// Evaluates the piles once, for the outcome, the values and the moves together.
    /// It can [fail](Self#errors).
    #[inline(always)]
    pub fn analyse<'a>(
        &'a mut self,
        piles: &'a [u64],
        convention: Convention,
    ) -> Result<Analysis<'a>, Error> {
        Analysis::new(&mut self.known, piles, convention, &mut self.values)
    }

    /// One winning move: the first of [`Self::winning_moves`] in the first pile whose value can be
    /// lowered to win. It can [fail](Self#errors).
    ///
    /// Only misère play can need a move that raises a value, and where the values do not decide that, the
    /// move is simply the first. There is no move in a lost position,
    /// nor where misère play is won by having none.
    pub fn winning_move(
        &mut self,
        piles: &[u64],
        convention: Convention,
    ) -> Result<Option<Move>, Error> {
        Ok(self.analyse(piles, convention)?.winning_move())
    }

    /// Every winning move: by pile, then fewest stones left, then fewest piles left, then their list.
    /// Each is found when it is asked for, unless a rule or a search gives them. It can [fail](Self#errors).
    pub fn winning_moves<'a>(
        &'a mut self,
        piles: &'a [u64],
        convention: Convention,
    ) -> Result<impl Iterator<Item = Move>, Error> {
        self.analyse(piles, convention)?.certain_moves()
    }

    /// Does a stage of the work on `piles`, and returns the last of them that is ready now, the
    /// first at least. So a long table can be shown while it grows. The work is for
    /// [`Self::values`], or with a convention for [`Self::losing_piles`]. It can [fail](Self#errors).
    pub fn advance(
        &mut self,
        piles: RangeInclusive<u64>,
        outcomes: Option<Convention>,
    ) -> Result<u64, Error> {
        self.known.advance(piles.into(), outcomes)
    }

    /// Each of `piles` with its value, as a stream. It can [fail](Self#errors).
    pub fn values(
        &mut self,
        piles: RangeInclusive<u64>,
    ) -> Result<impl Iterator<Item = (u64, Nimber)>, Error> {
        self.known.grundy.values(piles.into())
    }

    /// A bound, not always tight, on the values of the piles up to `pile`. It can [fail](Self#errors).
    pub fn value_bound(&mut self, pile: u64) -> Result<Nimber, Error> {
        self.known.grundy.value_bound(pile)
    }

    /// Those of `piles` that the first player loses as a position of one pile.
    /// It can [fail](Self#errors).
    pub fn losing_piles(
        &mut self,
        piles: RangeInclusive<u64>,
        convention: Convention,
    ) -> Result<impl Iterator<Item = u64>, Error> {
        self.known.losing_piles(piles.into(), convention)
    }

    /// The values that occur among `piles`, in rising order, and how often. For Prime Nim a long
    /// range is counted on all cores. It can [fail](Self#errors).
    pub fn counts(
        &mut self,
        piles: RangeInclusive<u64>,
    ) -> Result<impl Iterator<Item = Count> + use<>, Error> {
        self.known.grundy.counts(piles.into())
    }

    /// The period of the values; `None` if there is none, or no table within the limit proves one.
    ///
    /// # Errors
    /// [`Error::EndlessTakes`] or [`Error::NoPeriodTheorem`] if no table could prove one; or if
    /// memory or time runs out.
    pub fn period(&mut self) -> Result<Option<Period>, Error> {
        self.known.grundy.period()
    }

    /// The period of who wins a single pile, which can be shorter than that of the values.
    ///
    /// # Errors
    /// As for [`Self::period`], and [`Error::NotTame`] if neither the values nor a periodic quotient
    /// decide misère play.
    pub fn outcome_period(&mut self, convention: Convention) -> Result<Option<Period>, Error> {
        self.known.outcome_period(convention)
    }

    /// The misère quotient of an octal game, as far towards a period as the limits allow.
    ///
    /// # Errors
    /// [`Error::NoPeriodTheorem`] for any other game; or if memory or time runs out.
    pub fn misere_quotient(&mut self) -> Result<QuotientSummary, Error> {
        self.known.quotient()
    }

    /// The shortest pattern in the values of the piles up to `last` that starts in their first
    /// quarter and occurs four times. It is not proved, and no answer rests on it.
    ///
    /// # Errors
    /// The [usual ones](Self#errors). `last` must be within the limit on tables, for any game.
    pub fn guess_period(&mut self, last: u64) -> Result<Option<Guess>, Error> {
        self.known.grundy.guess(last)
    }

    /// Like [`Self::guess_period`], for who wins a single pile.
    pub fn guess_outcome_period(
        &mut self,
        last: u64,
        convention: Convention,
    ) -> Result<Option<Guess>, Error> {
        let mut is_lost = self.known.grundy.room_for_terms(last)?;
        is_lost.resize(last as usize + 1, 0);
        self.losing_piles(0..=last, convention)?.for_each(|pile| is_lost[pile as usize] = 1);
        self.known.grundy.limits.check_time()?;
        Guess::of(&is_lost).map_err(|_| Error::OutOfMemory { pile: last })
    }

    /// Like [`Self::guess_period`], for equations such as G(2k+1) = G(k).
    pub fn guess_recurrence(&mut self, last: u64) -> Result<Option<Recurrence>, Error> {
        self.known.grundy.guess_recurrence(last)
    }

    /// Seeded positions for tests, won and lost ones mixed. Few are lost merely by equal pairs, and
    /// the ends of both ranges occur early.
    ///
    /// # Errors
    /// [`Error::NoSuchPosition`], [`Error::TooManyPiles`] or [`Error::NotTame`], and the [usual ones](Self#errors).
    pub fn generate(&mut self, plan: &Plan) -> Result<Generator<'_>, Error> {
        self.known.require_tame(*plan.stones.end(), plan.convention)?;
        Generator::new(&mut self.known.grundy, plan)
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("game", self.game()).finish_non_exhaustive()
    }
}
