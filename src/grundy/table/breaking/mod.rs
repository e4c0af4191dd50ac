//! The exact table of a take-and-break game.
//!
//! A split into piles a and b has the value G(a) XOR G(b), so by the definition a pile costs as many
//! steps as it has stones. Most games have a [sparse space](sparse), which cuts that to a constant:
//! a batch of piles is [guessed](guess) on the assumption that none has a rare value, and the guess
//! is then [confirmed](confirm), on [other cores](run) too. A pile that is not confirmed, and every
//! pile of a game without such a space, is settled by a [scan] of its splits.

mod confirm;
mod guess;
mod run;
mod scan;
mod sparse;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use super::cells::{Cells, with_values};
use super::exact::ExactTable;
use super::proof::{Evidence, Theorem};
use crate::error::Interrupt;
use crate::game::{Breaking, Reach};
use crate::machine::memory::{self, OutOfMemory};
use crate::machine::pacer::Pacer;
use crate::machine::threads::Threads;
use crate::machine::vector::Isa;
use confirm::{Confirmer, Recent};
use guess::{BATCH, Guesser};
use run::Sparse;
use scan::Scanner;
use sparse::{Census, Space};

/// The first table length at which a sparse space is sought; after that, at each doubling.
/// By then every take is well below the length.
const FIRST_CENSUS: usize = 1 << 10;

pub(crate) struct BreakingTable {
    isa: Isa,
    pub(crate) code: Arc<Breaking>,
    cells: Cells,
    scanner: Scanner,
    sparse: Option<Sparse>,
    next_census: usize,
}

impl BreakingTable {
    pub(crate) fn new(isa: Isa, code: Arc<Breaking>) -> Self {
        let scanner = Scanner::new(code.clone());
        Self { isa, code, cells: Cells::new(), scanner, sparse: None, next_census: FIRST_CENSUS }
    }

    fn choose_space(&mut self) -> Result<(), OutOfMemory> {
        let earlier = self.sparse.take();
        let census = Census::of(&self.cells)?;
        if let Some(space) = census.best_space(&self.code.splitting_takes()) {
            self.adopt(space, &census)?;
        }
        if let (Some(sparse), Some(earlier)) = (&mut self.sparse, earlier)
            && sparse.space == earlier.space
        {
            sparse.confirmer.inherit(earlier.confirmer);
            sparse.streak = earlier.streak;
        }
        self.next_census = 2 * self.cells.len();
        Ok(())
    }

    fn adopt(&mut self, space: Space, census: &Census) -> Result<(), OutOfMemory> {
        let is_rare = |&pile: &usize| !space.is_common(pile, self.cells.get(pile));
        let rare = memory::collect((1..self.cells.len()).filter(is_rare))?;
        let guesser = Guesser::new(&self.code, space, &rare, &self.cells);
        let confirmer = Confirmer::new(self.code.clone(), space, census.frequencies());
        self.sparse = Some(Sparse {
            space,
            rare,
            guesser,
            confirmer,
            recent: Recent::default(),
            ahead: Vec::new(),
            streak: 0,
            steps: 0,
        });
        Ok(())
    }

    fn append_by_scan(&mut self) -> Result<(), OutOfMemory> {
        let pile = self.cells.len();
        let largest = self.cells.largest;
        let sparse = self.sparse.as_ref().map(|sparse| (sparse.space, &sparse.rare[..]));
        let value = with_values!(&self.cells.store, values => self.isa.run(
            #[inline(always)]
            || self.scanner.next_value(values, largest, sparse),
        ));
        // Taken out, so that running out of memory below drops it and never leaves it out of date.
        let mut sparse = self.sparse.take();
        self.cells.push(value)?;
        if let Some(Sparse { space, rare, guesser, .. }) = &mut sparse {
            let is_rare = !space.is_common(pile, value);
            if is_rare {
                memory::push(rare, pile)?;
            }
            if !guesser.has_room_for(value) {
                *guesser = Guesser::new(&self.code, *space, rare, &self.cells);
            } else if is_rare {
                guesser.add_rare(pile, value);
            }
        }
        self.sparse = sparse;
        Ok(())
    }
}

impl ExactTable for BreakingTable {
    #[inline]
    fn cells(&self) -> &Cells {
        &self.cells
    }

    fn restore(&mut self, cells: Cells, _: &mut Pacer) -> Result<(), Interrupt> {
        self.cells = cells;
        Ok(())
    }

    fn grow(
        &mut self,
        pile: u64,
        threads: &mut Threads,
        pacer: &mut Pacer,
    ) -> Result<(), Interrupt> {
        let room = usize::try_from(pile).ok().and_then(|pile| pile.checked_add(BATCH + 1));
        self.cells.reserve_growing(room.ok_or(OutOfMemory)?)?;
        while self.cells.len() as u64 <= pile {
            if self.cells.len() >= self.next_census {
                self.choose_space()?;
            }
            let all_confirmed = match &mut self.sparse {
                Some(sparse) => {
                    sparse.append_run(self.isa, &mut self.cells, pile as usize + 1, threads)?
                }
                None => false,
            };
            if !all_confirmed {
                self.append_by_scan()?;
            }
            let of_run =
                self.sparse.as_mut().map_or(0, |sparse| std::mem::take(&mut sparse.steps) as u64);
            pacer.done = self.cells.len();
            pacer.spend(of_run + self.scanner.drain_steps())?;
        }
        Ok(())
    }

    /// Guy and Smith: a period p holds from a pile n ≥ 1 on, if it holds on the n + p + t piles
    /// from there, where t is the largest take. A table of `len` piles shows it on len − n − p
    /// of them, and the two lengths meet at (len + t) / 2.
    fn theorem(&self, _: u64) -> Option<Theorem> {
        let reach = Reach { largest_take: self.code.largest_take() as u64, last_pile: u64::MAX };
        let evidence = |len: u64, largest_take: u64| Evidence {
            length: (len + largest_take).div_ceil(2),
            from: 1,
        };
        self.code.is_octal().then_some(Theorem { reach, evidence })
    }

    fn memory(&self) -> usize {
        let sparse = |sparse: &Sparse| {
            2 * size_of_val(&sparse.rare[..]) + sparse.guesser.memory() + sparse.confirmer.memory()
        };
        self.cells.memory() + self.sparse.as_ref().map_or(0, sparse)
    }
}
