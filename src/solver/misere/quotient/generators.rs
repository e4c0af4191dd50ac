//! The piles that the finder is given. Each other pile is replaced by its *stand-in*: some smaller
//! generators that together had its class when it was added.

use super::checker::{Checked, Finding};
use super::finder::{self, MOST_GENERATORS, Moves};
use super::monoid::{Class, IDENTITY, Monoid, Proposal};
use crate::error::Interrupt;
use crate::game::{Move, Options};
use crate::machine::memory::{self, OutOfMemory};
use crate::machine::pacer::Pacer;
use crate::solver::interner::Interner;

#[derive(Default)]
pub(super) struct StandIns {
    /// Each different stand-in, as a list of piles.
    lists: Interner<u64>,
    /// For each pile from 0, the number of its list.
    by_pile: Vec<u32>,
}

impl StandIns {
    /// Sets the stand-in of `pile`, and forgets those of larger piles.
    pub(super) fn set(&mut self, pile: u64, generators: &[u64]) -> Result<(), OutOfMemory> {
        let list = self.lists.number(generators)?;
        self.by_pile.truncate(pile as usize);
        memory::push(&mut self.by_pile, list)
    }

    /// The places among `generators` of those that `pile` is replaced by.
    fn spell(&self, pile: u64, generators: &[u64]) -> impl Iterator<Item = usize> {
        let own = generators.binary_search(&pile).ok();
        let list =
            if own.is_some() { &[][..] } else { self.lists.get(self.by_pile[pile as usize]) };
        own.into_iter().chain(list.iter().filter_map(|part| generators.binary_search(part).ok()))
    }

    pub(super) fn memory(&self) -> usize {
        self.lists.memory() + size_of_val(&self.by_pile[..])
    }
}

/// One try at a quotient of the piles up to `last`.
pub(super) struct Attempt<'a, 'p> {
    pub(super) last: u64,
    pub(super) stand_ins: &'a StandIns,
    pub(super) options: &'a mut Options,
    pub(super) pacer: &'a mut Pacer<'p>,
}

impl Attempt<'_, '_> {
    /// A checked quotient, and its generators. Those are `generators` at least.
    pub(super) fn run(&mut self, generators: Vec<u64>) -> Result<(Checked, Vec<u64>), Interrupt> {
        match self.find_and_check(generators) {
            // A stand-in that is no longer right can make the quotient infinite.
            Err(Interrupt::WildQuotient) => {
                let all = self.piles_with_moves()?;
                self.find_and_check(all)
            }
            result => result,
        }
    }

    fn find_and_check(
        &mut self,
        mut generators: Vec<u64>,
    ) -> Result<(Checked, Vec<u64>), Interrupt> {
        loop {
            if generators.len() > MOST_GENERATORS {
                return Err(Interrupt::WildQuotient);
            }
            let moves = generators.iter().map(|&pile| self.moves_of(pile, &generators));
            let moves: Vec<Moves> = moves.collect::<Result<_, _>>()?;
            let proposal = finder::find(&moves, self.pacer)?;
            let classes = memory::collect(
                (0..=self.last).map(|pile| self.claim(pile, &generators, &proposal)),
            )?;
            let monoid = Monoid::new(&proposal, self.pacer)?.ok_or(Interrupt::WildQuotient)?;
            match Checked::check(monoid, classes, &generators, self.options, self.pacer)? {
                Finding::Accepted(checked) => return Ok((checked, generators)),
                Finding::Refused(piles) => {
                    debug_assert!(piles.iter().all(|pile| !generators.contains(pile)));
                    memory::extend(&mut generators, &piles)?;
                    generators.sort_unstable();
                }
            }
        }
    }

    /// The class that `proposal` gives the stand-in of `pile`.
    fn claim(&self, pile: u64, generators: &[u64], proposal: &Proposal) -> Class {
        let parts = self.stand_ins.spell(pile, generators);
        parts.fold(IDENTITY, |class, part| proposal.actions[part][usize::from(class)])
    }

    /// The options of the generator `pile`, with stand-ins for what they leave.
    fn moves_of(&mut self, pile: u64, generators: &[u64]) -> Result<Moves, Interrupt> {
        let mut moves = Moves::default();
        let mut counts = vec![0_u16; generators.partition_point(|&smaller| smaller < pile)];
        self.options.for_each(pile, self.pacer, &mut |made: Move| {
            counts.fill(0);
            for (size, count) in made.groups() {
                for part in self.stand_ins.spell(size, generators) {
                    let sum = count.saturating_add(counts[part].into());
                    counts[part] = sum.try_into().map_err(|_| Interrupt::WildQuotient)?;
                }
            }
            moves.number(&counts)?;
            Ok(())
        })?;
        Ok(moves)
    }

    /// The piles that have a move. It stops once they are too many to be generators.
    fn piles_with_moves(&mut self) -> Result<Vec<u64>, Interrupt> {
        let mut piles = Vec::new();
        for pile in 1..=self.last {
            let mut has_move = false;
            self.options.for_each(pile, self.pacer, &mut |_| {
                has_move = true;
                Ok(())
            })?;
            if has_move {
                piles.push(pile);
            }
            if piles.len() > MOST_GENERATORS {
                break;
            }
        }
        Ok(piles)
    }
}
