//! The moves that a game gives a pile.

use super::kinds::{Game, Kind};
use super::moves::{Move, PileMove};

impl Game {
    /// The moves of a position, found as they are asked for: by pile, then smallest take first,
    /// then unsplit before split.
    pub fn moves(&self, piles: &[u64]) -> impl Iterator<Item = Move> {
        let in_pile = move |(index, &pile): (usize, &u64)| {
            self.pile_moves(pile).map(move |found| found.at(index, pile))
        };
        piles.iter().enumerate().flat_map(in_pile)
    }

    fn pile_moves(&self, pile: u64) -> Box<dyn Iterator<Item = PileMove> + '_> {
        match &self.0 {
            Kind::Subtraction(takes) => Box::new(takes.rising(pile).map(PileMove::taking)),
            Kind::Breaking(rules) => {
                Box::new((0..=pile.min(rules.largest_take() as u64)).flat_map(move |take| {
                    let least = u64::from(!rules.may_leave_whole(take, pile - take));
                    let parts = least..=rules.largest_smaller_part(take, pile - take);
                    parts.map(move |part| PileMove { take, part })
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
        let pile = *piles.get(index)?;
        let rest = pile.checked_sub(take)?;
        let part = part.map_or(Some(0), |part| Some(part.min(rest.checked_sub(part)?)))?;
        let is_legal = match &self.0 {
            Kind::Subtraction(takes) => part == 0 && takes.allows(take),
            Kind::Breaking(rules) if part == 0 => rules.may_leave_whole(take, rest),
            Kind::Breaking(rules) => part <= rules.largest_smaller_part(take, rest),
        };
        is_legal.then(|| PileMove { take, part }.at(index, pile))
    }
}
