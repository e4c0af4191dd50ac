//! The moves that a game gives a pile.
//!
//! A set of takes and an octal code give their moves in order. A rule gives them in any order, and
//! may give more than memory holds. So each pass over them keeps just the next few in order.

use std::collections::VecDeque;
use std::ops::Range;

use super::kinds::{Game, Kind};
use super::moves::{Group, MOST_GROUPS, Move};
use super::rule::{Lists, Sink};
use crate::machine::limits::{Interrupt, Pacer};

/// How many moves one pass over a pile's moves keeps.
const KEPT: usize = 1024;

impl Game {
    /// The moves of a position, found as they are asked for: by pile, then smallest take first,
    /// then fewest piles left.
    ///
    /// For a rule, the piles must be ones that a [`Solver`](crate::Solver) can answer. Where that
    /// would give an error, this lists no moves.
    pub fn moves(&self, piles: &[u64]) -> impl Iterator<Item = Move> {
        let in_pile = move |(index, &pile): (usize, &u64)| {
            self.pile_moves(pile).map(move |found| found.at(index))
        };
        piles.iter().enumerate().flat_map(in_pile)
    }

    fn pile_moves(&self, pile: u64) -> Box<dyn Iterator<Item = Move> + '_> {
        match &self.0 {
            Kind::Subtraction(takes) => {
                Box::new(takes.rising(pile).map(move |take| Move::new(pile, take, 0)))
            }
            Kind::Breaking(rules) => {
                Box::new((0..=pile.min(rules.largest_take() as u64)).flat_map(move |take| {
                    let least = u64::from(!rules.may_leave_whole(take, pile - take));
                    let parts = least..=rules.largest_smaller_part(take, pile - take);
                    parts.map(move |part| Move::new(pile, take, part))
                }))
            }
            Kind::Rule(_) => {
                let (mut options, mut latest) = (Options::new(self.clone()), None);
                Box::new(std::iter::from_fn(move || {
                    let query = Query { pile, order: Order::SmallestTake, value: None };
                    latest = Some(
                        options
                            .next(query, latest, |_| true, &mut Pacer::new(&mut |_| Ok(())))
                            .ok()??,
                    );
                    latest
                }))
            }
        }
    }

    /// The move that takes `take` from pile `index`, if it is legal. With `part`, it leaves a pile
    /// of that size and another with the rest.
    pub fn legal_move(
        &self,
        piles: &[u64],
        index: usize,
        take: u64,
        part: Option<u64>,
    ) -> Option<Move> {
        let rest = piles.get(index)?.checked_sub(take)?;
        let part = part.unwrap_or(0);
        self.move_leaving(piles, index, &[part, rest.checked_sub(part)?])
    }

    /// The move that leaves the piles `left` in place of pile `index`, if it is legal.
    pub fn move_leaving(&self, piles: &[u64], index: usize, left: &[u64]) -> Option<Move> {
        let pile = *piles.get(index)?;
        let take = left.iter().try_fold(pile, |rest, &part| rest.checked_sub(part))?;
        let mut left: Vec<u64> = left.iter().copied().filter(|&part| part > 0).collect();
        left.sort_unstable();
        let made = match left[..] {
            [] | [_] => Move::new(pile, take, 0),
            [part, _] => Move::new(pile, take, part),
            _ => {
                let group = |equal: &[u64]| {
                    Some(Group {
                        size: equal[0].try_into().ok()?,
                        count: equal.len().try_into().ok()?,
                    })
                };
                let groups: Option<Vec<Group>> = left.chunk_by(u64::eq).map(group).collect();
                Move::leaving(
                    pile,
                    &groups
                        .filter(|groups| groups.len() <= MOST_GROUPS && pile <= u32::MAX.into())?,
                )
            }
        };
        let is_legal = match (&self.0, left.len()) {
            (Kind::Subtraction(takes), ..=1) => takes.allows(take),
            (Kind::Breaking(rules), ..=1) => rules.may_leave_whole(take, made.leaves),
            (Kind::Breaking(rules), 2) => {
                made.part() <= rules.largest_smaller_part(take, made.leaves)
            }
            (Kind::Subtraction(_) | Kind::Breaking(_), _) => false,
            (Kind::Rule(_), _) => {
                let (mut options, mut is_found) = (Options::new(self.clone()), false);
                let visit = &mut |listed| {
                    is_found |= listed == made;
                    Ok(())
                };
                options.for_each(pile, &mut Pacer::new(&mut |_| Ok(())), visit).is_ok() && is_found
            }
        };
        is_legal.then(|| made.at(index))
    }
}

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
        let Kind::Rule(rule) = &self.game.0 else {
            return self
                .game
                .pile_moves(pile)
                .try_for_each(|made| pacer.spend(1).and_then(|()| visit(made)));
        };
        rule.options(
            pile.try_into().map_err(|_| Interrupt::HUGE_PILE)?,
            &mut self.lists,
            pacer,
            &mut AsMoves { pile, visit },
        )
    }

    /// The first move of `query`, or the next one `after` another. `is_wanted` says which belong to it.
    pub(crate) fn next(
        &mut self,
        query: Query,
        after: Option<Move>,
        is_wanted: impl Fn(&Move) -> bool,
        pacer: &mut Pacer,
    ) -> Result<Option<Move>, Interrupt> {
        let (after, order) = (after.map(|after| after.at(0)), query.order);
        let continues_query =
            after.is_some_and(|after| self.last_given.take() == Some((query, after)));
        if !continues_query || self.upcoming.is_empty() && !self.is_last_pass {
            self.last_given = None;
            let (mut kept, mut ceiling) = (Vec::new(), None);
            // Keeps the first `KEPT` moves. If there are that many, it returns the last one's key.
            let trim = |kept: &mut Vec<Move>| {
                kept.sort_by_cached_key(|made| order.key(made));
                kept.dedup();
                kept.truncate(KEPT);
                kept.get(KEPT - 1).map(|last| order.key(last))
            };
            let floor = after.map(|after| order.key(&after));
            self.for_each(query.pile, pacer, &mut |made| {
                let is_within = |key| {
                    floor.as_ref().is_none_or(|floor| key > *floor)
                        && ceiling.as_ref().is_none_or(|ceiling| key < *ceiling)
                };
                if is_wanted(&made) && is_within(order.key(&made)) {
                    kept.push(made);
                }
                if kept.len() == 2 * KEPT {
                    ceiling = trim(&mut kept);
                }
                Ok(())
            })?;
            self.is_last_pass = trim(&mut kept).is_none();
            self.upcoming = kept.into();
        }
        let next = self.upcoming.pop_front();
        self.last_given = next.map(|next| (query, next));
        Ok(next)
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
