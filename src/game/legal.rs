//! The legal moves of a position, for the library's users.

use std::ops::Range;

use super::kinds::{Game, Kind};
use super::moves::{Group, MOST_GROUPS, Move};
use super::options::{Options, Query};
use super::shortlist::{EveryMove, Order, Wanted};
use crate::machine::limits::Pacer;

/// A rule can have endless work for a pile too large for a table. It is given up after this many
/// steps, which take some seconds.
const MOST_STEPS_IN_HUGE_PILE: u64 = 1 << 31;

impl Game {
    /// The moves of a position, found as they are asked for: by pile, then most stones left,
    /// which is smallest take first, then fewest piles left.
    ///
    /// For a rule, the piles must be ones that a [`Solver`](crate::Solver) can answer. Where the
    /// rule has an error, this lists no moves.
    pub fn moves(&self, piles: &[u64]) -> impl Iterator<Item = Move> {
        let in_pile = move |(index, &pile): (usize, &u64)| {
            self.pile_moves(pile).map(move |found| found.at(index))
        };
        piles.iter().enumerate().flat_map(in_pile)
    }

    fn pile_moves(&self, pile: u64) -> Box<dyn Iterator<Item = Move> + '_> {
        match &self.0 {
            Kind::Subtraction(takes) => Box::new(takes.moves(pile)),
            Kind::Breaking(code) => Box::new(code.moves(pile)),
            Kind::Rule(_) => {
                let mut options = Options::new(self.clone());
                let query = Query { pile, order: Order::SmallestTake, value: None };
                let mut latest = None;
                Box::new(std::iter::from_fn(move || {
                    latest = Some(next_move(&mut options, query, latest, &mut EveryMove)?);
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
        let made = describe(pile, left)?;
        self.is_legal(pile, made).then(|| made.at(index))
    }

    fn is_legal(&self, pile: u64, made: Move) -> bool {
        let Move { take, leaves, .. } = made;
        match &self.0 {
            Kind::Subtraction(_) | Kind::Breaking(_) if made.adds_stones() => false,
            Kind::Subtraction(takes) => !made.splits() && takes.allows(take),
            Kind::Breaking(code) => match made.split {
                Some([smaller, _]) => smaller <= code.largest_smaller_part(take, leaves),
                None => !made.splits() && code.may_leave_whole(take, leaves),
            },
            Kind::Rule(_) => {
                let query = Query { pile, order: Order::LargestTake, value: None };
                next_move(&mut Options::new(self.clone()), query, None, &mut Only { pile, made })
                    .is_some()
            }
        }
    }
}

/// [`Options::next`] with no deadline. After an error there is no move.
fn next_move(
    options: &mut Options,
    query: Query,
    after: Option<Move>,
    wanted: &mut dyn Wanted,
) -> Option<Move> {
    let allowance = if query.pile < u32::MAX.into() { u64::MAX } else { MOST_STEPS_IN_HUGE_PILE };
    let go_on = &mut |_| Ok(());
    let mut pacer = Pacer::new(go_on).with_allowance(allowance);
    options.next(query, after, wanted, &mut pacer).ok()?
}

/// Looks for one move of `pile`.
struct Only {
    pile: u64,
    made: Move,
}

impl Wanted for Only {
    fn has(&self, groups: &[Group]) -> bool {
        Move::leaving(self.pile, groups) == self.made
    }

    fn first_in(&mut self, piles: Range<u64>) -> Option<u64> {
        Some(self.made.leaves).filter(|size| !self.made.splits() && piles.contains(size))
    }
}

/// The move that leaves the piles `left` of `pile`, unless no game could have it.
fn describe(pile: u64, left: &[u64]) -> Option<Move> {
    left.iter().try_fold(0_u64, |stones, &part| stones.checked_add(part))?;
    let mut left: Vec<u64> = left.iter().copied().filter(|&part| part > 0).collect();
    left.sort_unstable();
    let group = |equal: &[u64]| Group { size: equal[0], count: equal.len() as u64 };
    let groups: Vec<Group> = left.chunk_by(u64::eq).map(group).collect();
    (groups.len() <= MOST_GROUPS).then(|| Move::leaving(pile, &groups))
}
