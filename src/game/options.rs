//! A pile's moves for the solver: all of them in any order, or one after the other.
//!
//! A set of takes and an octal code give their moves in order. A rule gives them in any order, and
//! may give more than memory holds. So each pass over them keeps just the next few in order.

use std::collections::VecDeque;
use std::ops::Range;

use super::kinds::{Game, Kind};
use super::moves::{Group, Move};
use super::rule::{Lists, Sink};
use super::shortlist::{Order, Shortlist, Wanted};
use crate::error::{Error, Interrupt};
use crate::machine::budget::Budget;
use crate::machine::pacer::Pacer;

/// How many moves the first pass of a query keeps, which is often the only one; and a later pass.
const KEPT_AT_FIRST: usize = 16;
const KEPT_LATER: usize = 1024;

/// Roughly the steps to hand on one move by itself.
const MOVE_STEPS: u64 = 5;

/// A rule's sets are listed for piles up to this one. A table hardly gets further with them.
const LARGEST_LISTED: u64 = 1 << 24;

/// Which moves of a pile are being listed, and in what order.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Query {
    pub(crate) pile: u64,
    pub(crate) order: Order,
    /// The value that the moves must lead to, if any. It only tells queries apart: the caller's
    /// [`Wanted`] does the choosing.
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

    pub(crate) fn game(&self) -> &Game {
        &self.game
    }

    /// Hands `visit` each move of `pile`, in no order and perhaps more than once.
    pub(crate) fn for_each(
        &mut self,
        pile: u64,
        pacer: &mut Pacer,
        visit: Visit,
    ) -> Result<(), Interrupt> {
        self.feed(pile, pacer, &mut AsMoves { pile, visit })
    }

    /// The same for a `sink`, which sees only what each move leaves.
    pub(crate) fn feed(
        &mut self,
        pile: u64,
        pacer: &mut Pacer,
        sink: &mut dyn Sink,
    ) -> Result<(), Interrupt> {
        let feed_one = |made: Move| {
            pacer.spend(MOVE_STEPS)?;
            let parts = [made.part(), made.leaves - made.part()];
            sink.groups(2, &parts.map(|size| Group { size, count: 1 }))
        };
        match &self.game.0 {
            Kind::Subtraction(takes) => takes.moves(pile).try_for_each(feed_one),
            Kind::Breaking(code) => code.moves(pile).try_for_each(feed_one),
            Kind::Rule(rule) => {
                self.lists.cover(rule, if pile <= LARGEST_LISTED { pile } else { 1 }, pacer)?;
                rule.options(pile, &mut self.lists, pacer, sink)
            }
        }
    }

    /// The first move of `query`, or the next one `after` another. `wanted` says which belong to it.
    pub(crate) fn next(
        &mut self,
        query: Query,
        after: Option<Move>,
        wanted: &mut dyn Wanted,
        pacer: &mut Pacer,
    ) -> Result<Option<Move>, Interrupt> {
        let after = after.map(|after| after.at(0));
        let last_given = self.last_given.take();
        let continues_query = after.is_some_and(|after| last_given == Some((query, after)));
        let needs_more = self.upcoming.is_empty() && !self.is_last_pass;
        if !continues_query || needs_more {
            let most = if after.is_none() { KEPT_AT_FIRST } else { KEPT_LATER };
            let mut shortlist = Shortlist::new(query.pile, query.order, after, most, wanted);
            self.feed(query.pile, pacer, &mut shortlist)?;
            self.upcoming = shortlist.into_moves().into();
            self.is_last_pass = self.upcoming.len() < most;
        }
        let next = self.upcoming.pop_front();
        self.last_given = next.map(|next| (query, next));
        Ok(next)
    }

    /// Like [`Self::next`], under the deadline of `budget`.
    pub(crate) fn next_within(
        &mut self,
        query: Query,
        after: Option<Move>,
        wanted: &mut dyn Wanted,
        budget: &mut Budget,
    ) -> Result<Option<Move>, Error> {
        budget.check_time()?;
        let found = self.next(query, after, wanted, &mut Pacer::new(&mut |_| budget.go_on()));
        found.map_err(|interrupt| interrupt.before(query.pile))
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
    fn range(&mut self, piles: Range<u64>, pacer: &mut Pacer) -> Result<(), Interrupt> {
        piles.into_iter().try_for_each(|left| {
            pacer.spend(MOVE_STEPS)?;
            (self.visit)(Move::new(self.pile, self.pile - left, 0))
        })
    }

    fn groups(&mut self, width: usize, groups: &[Group]) -> Result<(), Interrupt> {
        groups.chunks(width).try_for_each(|left| (self.visit)(Move::leaving(self.pile, left)))
    }
}
