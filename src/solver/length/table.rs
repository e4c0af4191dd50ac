//! The lengths of lone piles in a game that does not split, grown on demand.
//!
//! Three kernels compute the same table. The choice is made anew whenever more takes are listed.

use super::by_options::ByOptions;
use super::from_lost_piles::FromLostPiles;
use super::rank::{LONGEST, Rank};
use super::shortlists::Shortlists;
use crate::error::{Error, Interrupt};
use crate::game::convention::Convention;
use crate::game::{Game, Kind, Takes};
use crate::interval::Interval;
use crate::machine::budget::{Budget, needs_table};
use crate::machine::cost::{Ending, TRIAL_STEPS, TableCost, Target, WhenSpent, looking_ahead};
use crate::machine::memory;
use crate::machine::pacer::Pacer;
use crate::machine::vector::Isa;
use crate::solver::context::Context;

/// The takes are listed this far at least, so that their residue classes show.
const LEAST_LISTED: u64 = 1 << 16;

/// With no more ranges of takes than this, each pile looks at all of them.
const FEW_RANGES: usize = 16;

enum Kernel {
    ByOptions(ByOptions, Vec<Interval>),
    Shortlists(Box<Shortlists>),
    FromLostPiles(FromLostPiles),
}

pub(super) struct Table {
    piles: Piles,
    /// For a game that is no set of takes.
    by_moves: ByOptions,
    cost: TableCost,
    /// A start has been made on the table, for a forecast.
    has_trial: bool,
}

struct Piles {
    convention: Convention,
    ranks: Vec<Rank>,
    kernel: Kernel,
    /// The kernel knows the takes up to this one.
    listed_to: Option<u64>,
}

impl Table {
    pub(super) fn new(game: &Game, convention: Convention) -> Self {
        let kernel = Kernel::default();
        let piles = Piles { convention, ranks: Vec::new(), kernel, listed_to: None };
        let highest_power = if game.is_subtraction() { 2.0 } else { f64::INFINITY };
        Self {
            piles,
            by_moves: ByOptions::default(),
            cost: TableCost::new(highest_power),
            has_trial: false,
        }
    }

    #[inline]
    pub(super) fn length(&self, pile: u64) -> u64 {
        self.piles.ranks[pile as usize].length().into()
    }

    /// The least pile that the won `pile` can move to and that is lost soonest, if the kernel knows it.
    pub(super) fn quickest_option(&self, pile: u64) -> Option<u64> {
        let Piles { kernel: Kernel::Shortlists(kernel), ranks, convention, .. } = &self.piles
        else {
            return None;
        };
        let rank = Rank::of(ranks[pile as usize].length().checked_sub(1)?, *convention);
        kernel.least_option(pile as usize, rank, ranks).map(|left| left as u64)
    }

    /// Makes the lengths up to `pile` available, or says why not.
    pub(super) fn prepare(&mut self, pile: u64, context: &mut Context) -> Result<(), Error> {
        if pile < self.len() {
            return Ok(());
        }
        if pile > limit(&context.budget) {
            return self.refuse(pile, context);
        }
        self.grow(pile, WhenSpent::Forecast(pile), context)?.or_refusal(pile)
    }

    fn len(&self) -> u64 {
        self.piles.ranks.len() as u64
    }

    /// Refuses a `pile` past the limit. A short start on its table shows how long that would take.
    fn refuse(&mut self, pile: u64, context: &mut Context) -> Result<(), Error> {
        let max_table = limit(&context.budget);
        let mut obstacle = needs_table(pile.saturating_mul(size_of::<Rank>() as u64));
        obstacle.is_final |= pile > LONGEST;
        while !obstacle.is_final && !self.has_trial && self.len() <= max_table {
            let twice = (2 * self.len()).min(max_table);
            self.has_trial =
                self.grow(twice, WhenSpent::Stop(TRIAL_STEPS), context)? != Ending::Done;
        }
        let table_time =
            (!obstacle.is_final).then(|| self.cost.forecast(pile - self.len()).unwrap_or_default());
        Err(Error::LengthOutOfReach { pile, max_table, obstacle, table_time })
    }

    fn grow(
        &mut self,
        pile: u64,
        when_spent: WhenSpent,
        context: &mut Context,
    ) -> Result<Ending, Error> {
        let (len, limit) = (self.len(), limit(&context.budget));
        let Context { game, options, budget, .. } = context;
        let Self { piles, by_moves, cost, .. } = self;

        let ahead = looking_ahead(pile, len).min(limit);
        if piles.ranks.capacity() as u64 <= pile {
            let reserved = memory::reserve(&mut piles.ranks, ahead as usize + 1);
            reserved.map_err(|_| Error::OutOfMemory { pile })?;
        }
        // A rule may fail at a later pile, so it goes no further than it must.
        let room = piles.ranks.capacity() as u64 - 1;
        let last = if game.is_subtraction() { ahead.min(room) } else { pile };
        let target = Target { last, when_spent, is_one_stage: false };
        let ending = cost.run(len, target, budget, |pacer| {
            pacer.done = len as usize;
            if let Kind::Subtraction(takes) = &game.0 {
                return piles.extend(takes, last, limit, pacer);
            }
            let end = last as usize + 1;
            by_moves.extend_by_moves(&mut piles.ranks, options, end, piles.convention, pacer)
        });
        ending.map_err(|interrupt| interrupt.before(pile))
    }

    pub(super) fn memory(&self) -> usize {
        let of_kernel = match &self.piles.kernel {
            Kernel::ByOptions(kernel, _) => kernel.memory(),
            Kernel::Shortlists(kernel) => kernel.memory(),
            Kernel::FromLostPiles(kernel) => kernel.memory(),
        };
        size_of_val(&self.piles.ranks[..]) + of_kernel + self.by_moves.memory()
    }
}

/// The last pile that the table may have.
fn limit(budget: &Budget) -> u64 {
    budget.max_table.min(LONGEST)
}

impl Default for Kernel {
    fn default() -> Self {
        Self::ByOptions(ByOptions::default(), Vec::new())
    }
}

impl Piles {
    /// Extends the table to the pile `last`. It will never pass `limit`.
    fn extend(
        &mut self,
        takes: &Takes,
        last: u64,
        limit: u64,
        pacer: &mut Pacer,
    ) -> Result<(), Interrupt> {
        let end = last as usize + 1;
        while self.ranks.len() < end {
            let is_failing = matches!(&self.kernel, Kernel::Shortlists(kernel) if !kernel.pays());
            if is_failing || self.listed_to < Some(last) {
                let twice = (2 * self.ranks.len() as u64).min(limit);
                self.choose_kernel(takes, last.max(twice).max(LEAST_LISTED), pacer)?;
            }
            let Self { convention, ranks, kernel, .. } = self;
            match kernel {
                Kernel::ByOptions(kernel, takes) => {
                    kernel.extend_by_takes(ranks, takes, end, *convention, pacer)?;
                }
                Kernel::Shortlists(kernel) => kernel.extend(ranks, end, *convention, pacer)?,
                Kernel::FromLostPiles(kernel) => kernel.extend(ranks, end, *convention, pacer)?,
            }
        }
        Ok(())
    }

    fn choose_kernel(
        &mut self,
        set: &Takes,
        last: u64,
        pacer: &mut Pacer,
    ) -> Result<(), Interrupt> {
        let takes = set.list_to(Isa::widest(), last, &mut || pacer.check())?;
        // If memory runs out from here on, the next call starts afresh.
        self.listed_to = None;
        let shortlists = match std::mem::take(&mut self.kernel) {
            _ if takes.len() <= FEW_RANGES => None,
            Kernel::ByOptions(..) => Shortlists::new(&takes, last, &self.ranks, None)?,
            Kernel::Shortlists(earlier) if earlier.pays() => {
                Shortlists::new(&takes, last, &self.ranks, Some(*earlier))?
            }
            Kernel::Shortlists(_) | Kernel::FromLostPiles(_) => None,
        };
        self.kernel = match shortlists {
            Some(shortlists) => Kernel::Shortlists(shortlists.into()),
            None if takes.len() <= FEW_RANGES => Kernel::ByOptions(ByOptions::default(), takes),
            None => Kernel::FromLostPiles(FromLostPiles::new(takes, &self.ranks)?),
        };
        self.listed_to = Some(last);
        Ok(())
    }
}
