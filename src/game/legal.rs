//! The legal moves of a position, for the library's users.

use std::fmt;
use std::ops::Range;

use super::kinds::{Game, Kind};
use super::moves::{Group, MOST_GROUPS, Move};
use super::options::{Options, Query};
use super::shortlist::{EveryMove, Order, Wanted};
use crate::error::Error;
use crate::machine::budget::{Budget, DEFAULT_MAX_TABLE};
use crate::machine::pacer::Pacer;

/// Moves that are found as they are asked for.
///
/// Finding the next can fail, as where a rule divides by 0. That ends the iterator, and
/// [`Self::try_next`] then gives the cause.
pub struct Moves<'a> {
    found: Box<dyn Iterator<Item = Result<Move, Error>> + Send + 'a>,
    error: Option<Error>,
}

impl<'a> Moves<'a> {
    pub(crate) fn new(found: impl Iterator<Item = Result<Move, Error>> + Send + 'a) -> Self {
        Self { found: Box::new(found), error: None }
    }

    /// The next move, if there is one.
    ///
    /// # Errors
    /// If it cannot be found.
    pub fn try_next(&mut self) -> Result<Option<Move>, Error> {
        let next = self.next();
        self.error.clone().map_or(Ok(next), Err)
    }
}

impl Iterator for Moves<'_> {
    type Item = Move;

    fn next(&mut self) -> Option<Move> {
        if self.error.is_some() {
            return None;
        }
        self.found.next()?.map_err(|error| self.error = Some(error)).ok()
    }
}

impl fmt::Debug for Moves<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Moves").field("error", &self.error).finish_non_exhaustive()
    }
}

impl Game {
    /// The moves of a position: by pile, then most stones left, which is smallest take first, then
    /// fewest piles left.
    pub fn moves<'a>(&'a self, piles: &'a [u64]) -> Moves<'a> {
        let in_pile = move |(index, &pile): (usize, &u64)| {
            self.pile_moves(pile).map(move |found| Ok(found?.at(index)))
        };
        Moves::new(piles.iter().enumerate().flat_map(in_pile))
    }

    fn pile_moves(&self, pile: u64) -> Box<dyn Iterator<Item = Result<Move, Error>> + Send + '_> {
        match &self.0 {
            Kind::Subtraction(takes) => Box::new(takes.moves(pile).map(Ok)),
            Kind::Breaking(code) => Box::new(code.moves(pile).map(Ok)),
            Kind::Rule(_) => {
                let mut options = Options::new(self.clone());
                let query = Query { pile, order: Order::SmallestTake, value: None };
                let mut latest = None;
                Box::new(std::iter::from_fn(move || {
                    let next =
                        next_move(&mut options, query, latest, &mut EveryMove).transpose()?;
                    latest = next.clone().ok();
                    Some(next)
                }))
            }
        }
    }

    /// The move that leaves the piles `left` in place of pile `index`, if it is legal.
    ///
    /// # Errors
    /// If the game is a rule that fails at that pile, or has too much work for it.
    pub fn move_leaving(
        &self,
        piles: &[u64],
        index: usize,
        left: &[u64],
    ) -> Result<Option<Move>, Error> {
        let Some(&pile) = piles.get(index) else { return Ok(None) };
        let Some(made) = describe(pile, left) else { return Ok(None) };
        Ok(self.is_legal(pile, made)?.then(|| made.at(index)))
    }

    fn is_legal(&self, pile: u64, made: Move) -> Result<bool, Error> {
        let Move { take, leaves, .. } = made;
        Ok(match &self.0 {
            Kind::Subtraction(_) | Kind::Breaking(_) if made.adds_stones() => false,
            Kind::Subtraction(takes) => !made.splits() && takes.allows(take),
            Kind::Breaking(code) => match made.split {
                Some([smaller, _]) => smaller <= code.largest_smaller_part(take, leaves),
                None => !made.splits() && code.may_leave_whole(take, leaves),
            },
            Kind::Rule(_) => {
                let query = Query { pile, order: Order::LargestTake, value: None };
                let options = &mut Options::new(self.clone());
                next_move(options, query, None, &mut Only { pile, made })?.is_some()
            }
        })
    }
}

/// [`Options::next`] with no deadline.
fn next_move(
    options: &mut Options,
    query: Query,
    after: Option<Move>,
    wanted: &mut dyn Wanted,
) -> Result<Option<Move>, Error> {
    let go_on = &mut |_| Ok(());
    let mut pacer = Pacer::new(go_on);
    // A rule can have endless work for a pile that is too large for any table.
    if query.pile >= u32::MAX.into() {
        pacer = pacer.with_allowance(Budget::new(DEFAULT_MAX_TABLE).allowance());
    }
    options.next(query, after, wanted, &mut pacer).map_err(|interrupt| interrupt.before(query.pile))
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
