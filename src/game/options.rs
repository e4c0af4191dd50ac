//! A pile's moves for the solver: all of them in any order, or one after the other.
//!
//! A set of takes and an octal code give their moves in order. A rule gives them in any order, and
//! may give more than memory holds. So each pass over them keeps just the next few in order.

use std::collections::VecDeque;
use std::ops::Range;

use super::kinds::{Game, Kind};
use super::moves::{Group, Move};
use super::rule::{Lists, RuleFault, Sink};
use crate::error::Interrupt;
use crate::machine::limits::Pacer;

/// How many moves one pass over a pile's moves keeps.
const KEPT: usize = 1024;

/// Which moves come first. Among those of one take, it is always those that leave the fewest piles.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Order {
    SmallestTake,
    LargestTake,
}

impl Order {
    fn key(self, made: &Move) -> impl Ord + use<> {
        (if self == Self::SmallestTake { made.take } else { made.leaves }, made.rank())
    }
}

/// Which moves of a pile are being listed, and in what order.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Query {
    pub(crate) pile: u64,
    pub(crate) order: Order,
    /// The value that the moves must lead to, if any. It only tells queries apart: the caller's
    /// `is_wanted` does the choosing.
    pub(crate) value: Option<u64>,
}

/// Lists the moves of any game, under a deadline.
pub(crate) struct Options {
    game: Game,
    lists: Lists,
    /// The moves that follow `last_given` in its query.
    upcoming: VecDeque<Move>,
    last_given: Option<(Query, Move)>,
    /// `upcoming` runs to the query's end, so no further pass is needed.
    is_last_pass: bool,
}

impl Options {
    pub(crate) fn new(game: Game) -> Self {
        Self {
            game,
            lists: Lists::default(),
            upcoming: VecDeque::new(),
            last_given: None,
            is_last_pass: false,
        }
    }

    /// Hands `visit` each move of `pile`, in no order and perhaps more than once.
    pub(crate) fn for_each(
        &mut self,
        pile: u64,
        pacer: &mut Pacer,
        visit: Visit,
    ) -> Result<(), Interrupt> {
        let paced = |made| pacer.spend(1).and_then(|()| visit(made));
        match &self.game.0 {
            Kind::Subtraction(takes) => takes.moves(pile).try_for_each(paced),
            Kind::Breaking(code) => code.moves(pile).try_for_each(paced),
            Kind::Rule(rule) => {
                let huge = |_| RuleFault::HugePile.at(u32::MAX.into());
                let sink = &mut AsMoves { pile, visit };
                rule.options(pile.try_into().map_err(huge)?, &mut self.lists, pacer, sink)
            }
        }
    }

    /// The first move of `query`, or the next one `after` another. `is_wanted` says which belong to it.
    pub(crate) fn next(
        &mut self,
        query: Query,
        after: Option<Move>,
        is_wanted: impl Fn(&Move) -> bool,
        pacer: &mut Pacer,
    ) -> Result<Option<Move>, Interrupt> {
        let after = after.map(|after| after.at(0));
        let last_given = self.last_given.take();
        let continues_query = after.is_some_and(|after| last_given == Some((query, after)));
        let needs_more = self.upcoming.is_empty() && !self.is_last_pass;
        if !continues_query || needs_more {
            let kept = self.pass(query, after, is_wanted, pacer)?;
            self.is_last_pass = kept.len() < KEPT;
            self.upcoming = kept.into();
        }
        let next = self.upcoming.pop_front();
        self.last_given = next.map(|next| (query, next));
        Ok(next)
    }

    /// The first [`KEPT`] moves of `query` that come `after` another.
    fn pass(
        &mut self,
        Query { pile, order, .. }: Query,
        after: Option<Move>,
        is_wanted: impl Fn(&Move) -> bool,
        pacer: &mut Pacer,
    ) -> Result<Vec<Move>, Interrupt> {
        let trim = |kept: &mut Vec<Move>| {
            kept.sort_by_cached_key(|made| order.key(made));
            kept.dedup();
            kept.truncate(KEPT);
        };
        let mut kept = Vec::new();
        // Only a move between these two can be among those that are kept.
        let floor = after.map(|after| order.key(&after));
        let mut ceiling = None;
        self.for_each(pile, pacer, &mut |made| {
            let is_within = |key| {
                floor.as_ref().is_none_or(|floor| key > *floor)
                    && ceiling.as_ref().is_none_or(|ceiling| key < *ceiling)
            };
            if is_wanted(&made) && is_within(order.key(&made)) {
                kept.push(made);
            }
            if kept.len() == 2 * KEPT {
                trim(&mut kept);
                ceiling = kept.get(KEPT - 1).map(|last| order.key(last));
            }
            Ok(())
        })?;
        trim(&mut kept);
        Ok(kept)
    }

    pub(crate) fn memory(&self) -> usize {
        self.lists.memory() + self.upcoming.capacity() * size_of::<Move>()
    }
}

type Visit<'a> = &'a mut dyn FnMut(Move) -> Result<(), Interrupt>;

struct AsMoves<'a> {
    pile: u64,
    visit: Visit<'a>,
}

impl Sink for AsMoves<'_> {
    fn range(&mut self, piles: Range<u32>, pacer: &mut Pacer) -> Result<(), Interrupt> {
        piles.into_iter().try_for_each(|left| {
            pacer.spend(1)?;
            (self.visit)(Move::new(self.pile, self.pile - u64::from(left), 0))
        })
    }

    fn groups(&mut self, width: usize, groups: &[Group]) -> Result<(), Interrupt> {
        groups.chunks(width).try_for_each(|left| (self.visit)(Move::leaving(self.pile, left)))
    }
}
