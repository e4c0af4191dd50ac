//! The legal moves of a position, for the library's users.

use super::kinds::{Game, Kind};
use super::moves::{Group, MOST_GROUPS, Move};
use super::options::{Options, Order, Query};
use crate::machine::limits::Pacer;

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
            Kind::Subtraction(takes) => Box::new(takes.moves(pile)),
            Kind::Breaking(code) => Box::new(code.moves(pile)),
            Kind::Rule(_) => {
                let mut options = Options::new(self.clone());
                let query = Query { pile, order: Order::SmallestTake, value: None };
                let mut latest = None;
                Box::new(std::iter::from_fn(move || {
                    let next =
                        options.next(query, latest, |_| true, &mut Pacer::new(&mut |_| Ok(())));
                    latest = Some(next.ok()??);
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
            Kind::Subtraction(takes) => !made.splits() && takes.allows(take),
            Kind::Breaking(code) => match made.split {
                Some([smaller, _]) => smaller <= code.largest_smaller_part(take, leaves),
                None => !made.splits() && code.may_leave_whole(take, leaves),
            },
            Kind::Rule(_) => {
                let mut is_found = false;
                let visit = &mut |listed| {
                    is_found |= listed == made;
                    Ok(())
                };
                let mut options = Options::new(self.clone());
                options.for_each(pile, &mut Pacer::new(&mut |_| Ok(())), visit).is_ok() && is_found
            }
        }
    }
}

/// The move that leaves the piles `left` of `pile`, unless no game could have it.
fn describe(pile: u64, left: &[u64]) -> Option<Move> {
    let take = left.iter().try_fold(pile, |rest, &part| rest.checked_sub(part))?;
    let mut left: Vec<u64> = left.iter().copied().filter(|&part| part > 0).collect();
    left.sort_unstable();
    match left[..] {
        [] | [_] => Some(Move::new(pile, take, 0)),
        [part, _] => Some(Move::new(pile, take, part)),
        _ => {
            let group = |equal: &[u64]| {
                Some(Group { size: equal[0].try_into().ok()?, count: equal.len().try_into().ok()? })
            };
            let groups: Vec<Group> = left.chunk_by(u64::eq).map(group).collect::<Option<_>>()?;
            let fits = groups.len() <= MOST_GROUPS && pile <= u32::MAX.into();
            fits.then(|| Move::leaving(pile, &groups))
        }
    }
}
