//! The length of the game under best play, which is also called its remoteness.
//!
//! It is 0 where there is no move. Otherwise it is one more than that of the shortest lost option,
//! if there is one, and else than that of the longest option. Lengths do not add, so only a lone
//! pile can have a formula or a [`table`], and all else needs a [`search`].

mod by_options;
mod from_lost_piles;
mod rank;
mod search;
mod shortlists;
mod table;

use super::context::Context;
use super::outcome::Outcome;
use super::position::{After, largest, telling_piles};
use crate::error::{Error, Interrupt};
use crate::game::convention::Convention;
use crate::game::{EveryMove, Game, Kind, Move, Order, Query, Rule};
use crate::grundy::count::{Count, Tally};
use crate::grundy::nimber::Nimber;
use crate::interval::Interval;
use crate::machine::pacer::Pacer;
use search::Search;
use table::Table;

const PILES_PER_TIME_CHECK: u64 = 1 << 16;

/// How long a position lasts under *best play*, in which the winner wins as soon as possible, and
/// the loser holds out as long as possible. [`Solver::length`](crate::Solver::length) makes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Length {
    /// The moves of both players together.
    pub moves: u64,
    /// Who wins, which follows from whether that number is odd.
    pub outcome: Outcome,
}

/// What is known of a game's lengths in one convention.
pub(super) struct Lengths {
    convention: Convention,
    lone_source: Source,
    table: Table,
    search: Search,
}

/// The length of a position, and where to find those of its winning options.
#[derive(Clone, Copy)]
pub(super) struct Measured {
    pub(super) length: Length,
    source: Source,
    /// No larger pile has a move.
    largest: u64,
}

/// Where the lengths of a position and of its winning options are.
#[derive(Clone, Copy)]
enum Source {
    /// For a lone pile, where the takes are 1 to this one.
    Formula {
        largest_take: u64,
    },
    Table,
    Search,
}

impl Source {
    fn of_lone_piles(game: &Game) -> Self {
        match &game.0 {
            Kind::Subtraction(takes) => match takes.as_interval() {
                Some(Interval { first: 1, last }) => Self::Formula { largest_take: last },
                _ => Self::Table,
            },
            _ if game.may_split() => Self::Search,
            _ => Self::Table,
        }
    }
}

impl Lengths {
    /// The one for `convention` among those `kept`. It is made when it is first needed.
    pub(super) fn kept_in<'a>(
        kept: &'a mut [Option<Box<Self>>; 2],
        game: &Game,
        convention: Convention,
    ) -> &'a mut Self {
        kept[convention as usize].get_or_insert_with(|| {
            let (table, search) = (Table::new(game, convention), Search::new(convention));
            Box::new(Self { convention, lone_source: Source::of_lone_piles(game), table, search })
        })
    }

    pub(super) fn of_position(
        &mut self,
        piles: &[u64],
        context: &mut Context,
    ) -> Result<Measured, Error> {
        let in_play = piles_in_play(piles, context)?;
        let largest = largest(&in_play);
        let (moves, source) = match self.lone_source {
            source @ (Source::Formula { .. } | Source::Table) if in_play.len() <= 1 => {
                self.prepare(largest, context)?;
                (self.of_pile(largest), source)
            }
            _ => (self.search.solve(in_play, context)?, Source::Search),
        };
        let outcome = Outcome::proved(!rank::is_lost(moves, self.convention));
        Ok(Measured { length: Length { moves, outcome }, source, largest })
    }

    /// The length after the winning move `made` from `piles`, which were last asked about.
    pub(super) fn after(
        &mut self,
        piles: &[u64],
        made: Move,
        measured: Measured,
    ) -> Result<u64, Error> {
        match measured.source {
            Source::Search => {
                self.search.known(After { piles, made: Some(made) }, measured.largest)
            }
            _ => Ok(self.of_pile(made.leaves)),
        }
    }

    /// The first of the quickest moves from the won `piles`, if that is known without going through their winning moves.
    pub(super) fn quickest_move(&self, piles: &[u64], measured: Measured) -> Option<Move> {
        let Measured { source: Source::Table, largest: pile, .. } = measured else { return None };
        let index = piles.iter().position(|&other| other == pile)?;
        Some(Move::new(pile, pile - self.table.quickest_option(pile)?, 0).at(index))
    }

    /// Makes the lengths of the lone piles up to `last` available to [`Self::of_pile`].
    pub(super) fn prepare(&mut self, last: u64, context: &mut Context) -> Result<(), Error> {
        match self.lone_source {
            Source::Formula { .. } => Ok(()),
            Source::Table => self.table.prepare(last, context),
            Source::Search => self.search.solve_lone_piles(last, context),
        }
    }

    #[inline]
    pub(super) fn of_pile(&self, pile: u64) -> u64 {
        match self.lone_source {
            Source::Formula { largest_take } => by_formula(pile, largest_take, self.convention),
            Source::Table => self.table.length(pile),
            Source::Search => self.search.of_lone_pile(pile),
        }
    }

    pub(super) fn counts(
        &mut self,
        piles: Interval,
        context: &mut Context,
    ) -> Result<impl Iterator<Item = Count> + use<>, Error> {
        self.prepare(piles.last, context)?;
        let for_each = |visit: &mut dyn FnMut(u64, u64)| {
            piles.pieces(PILES_PER_TIME_CHECK).try_for_each(|piece| {
                (piece.first..=piece.last).for_each(|pile| visit(pile, self.of_pile(pile)));
                context.budget.check_time()
            })
        };
        let (mut least, mut longest) = (u64::MAX, 0);
        for_each(&mut |_, length| (least, longest) = (least.min(length), longest.max(length)))?;
        // A formula's lengths may be huge, so they are counted from the least.
        let mut tally = Tally::new(longest.saturating_sub(least))
            .map_err(|_| Error::OutOfMemory { pile: piles.last })?;
        for_each(&mut |pile, length| tally.add(pile, (length - least) as usize, 1))?;
        Ok(tally
            .into_counts()
            .map(move |count| Count { value: Nimber(count.value.0 + least), ..count }))
    }

    pub(super) fn memory(&self) -> usize {
        self.table.memory() + self.search.memory()
    }
}

/// The winner answers each take so that the two make a *round* of `largest_take` + 1 stones.
fn by_formula(pile: u64, largest_take: u64, convention: Convention) -> u64 {
    // Misère play is normal play for all stones but one, which the loser then takes.
    let last_stone = pile.min((convention == Convention::Misere).into());
    let (stones, round) = (u128::from(pile - last_stone), u128::from(largest_take) + 1);
    let moves = 2 * (stones / round) + u128::from(stones % round != 0);
    moves as u64 + last_stone
}

/// The piles that may have a move, in rising order. Only they bear on the length.
fn piles_in_play(piles: &[u64], context: &mut Context) -> Result<Vec<u64>, Error> {
    let mut in_play = telling_piles(piles, true)?;
    let (is_lone, mut moving) = (in_play.len() == 1, 0);
    for pile in in_play.iter_mut().rev() {
        // Within the limit, it helps to know that a pile has no move only if that leaves a lone one.
        if *pile <= context.budget.max_table && (moving > 1 || is_lone) {
            break;
        }
        if may_move(*pile, context)? { moving += 1 } else { *pile = 0 }
    }
    in_play.retain(|&pile| pile > 0);
    Ok(in_play)
}

/// True also if the pile is too large for a rule, or has too many moves to look through.
fn may_move(pile: u64, context: &mut Context) -> Result<bool, Error> {
    if context.has_quick_moves() {
        return Ok(context.game.moves(&[pile]).next().is_some());
    }
    if !Rule::fits(pile) {
        return Ok(true);
    }
    let Context { options, budget, .. } = context;
    let allowance = budget.allowance().half();
    let report = &mut |_| budget.go_on();
    let query = Query { pile, order: Order::LargestTake, value: None };
    match options.next(
        query,
        None,
        &mut EveryMove,
        &mut Pacer::new(report).with_allowance(allowance),
    ) {
        Ok(first) => Ok(first.is_some()),
        Err(Interrupt::Spent(_)) => Ok(true),
        Err(interrupt) => Err(interrupt.before(pile)),
    }
}
