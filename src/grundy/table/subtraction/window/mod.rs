//! The kernel for long ranges of takes, with or without scattered ones beside them.
//!
//! A range of takes reaches a window of piles. From one pile to the next that window gains one pile
//! and loses one, so a count of the values in it costs two steps a range, whatever its length.
//! A progression such as 4, 6, 8, … does the same from one pile to the next of its parity.
//!
//! The pile's value is the least that no window holds and no other take, or *single*, reaches.
//! Beside a long range, few values are missing from the windows and each has few piles. So it is
//! often quicker to *look* among those piles for one that is a single away than to try every single.

pub(super) mod progressions;

use super::goal::Goal;
use crate::error::Interrupt;
use crate::grundy::table::cells::{Cell, Cells, with_values};
use crate::grundy::table::multiset::Multiset;
use crate::machine::memory::{self, OutOfMemory};
use crate::machine::pacer::Pacer;
use crate::machine::vector::TILE_BITS;
use progressions::{Divided, Sizes};

/// Roughly the cycles to slide a window, to try a single, and to look at one pile of a value.
/// `cargo bench -- kernel` shows the times from which these are estimated.
const SLIDE_COST: u64 = 12;
const SINGLE_COST: u64 = 2;
const LOOK_COST: u64 = 8;

/// With fewer singles than this, trying them all is always quickest.
const FEW_SINGLES: usize = 32;

/// Once looking has cost as much as trying every single, it is not tried for this many piles.
const PILES_WITHOUT_LOOKS: usize = 16;

/// The allowance starts with credit for this many piles, so that a few costly ones at the start
/// do not end the work.
const GRACE: u64 = 64;

const NO_PILE: u32 = u32::MAX;

/// Roughly the most cycles a pile.
pub(super) fn cost(sizes: Sizes) -> u64 {
    SLIDE_COST * (sizes.progressions + 1) + SINGLE_COST * sizes.singles
}

/// Extends `cells` to `end`, or by fewer tiles if the piles cost more than `allowance` cycles each.
pub(super) fn extend(
    cells: &mut Cells,
    takes: &Divided,
    goal: Goal,
    end: usize,
    allowance: u64,
    pacer: &mut Pacer,
) -> Result<(), Interrupt> {
    let start = cells.len();
    let mut windows = Windows::before(start, cells, takes)?;
    let mut singles = Singles::new(cells, takes, end)?;
    cells.resize(end, 0);
    let mut pile = start;
    let mut cost = 0;
    let mut fill = || {
        while pile < end && cost <= allowance.saturating_mul((pile - start) as u64 + GRACE) {
            let window = windows.slide_to(pile, cells);
            let value = goal.entry(pile, singles.least_unreached(pile, window, cells));
            cells.set(pile, value)?;
            singles.remember(pile, value);
            pile += 1;
            let of_pile = SLIDE_COST * (takes.progressions.len() as u64 + 1) + singles.drain_cost();
            cost += of_pile;
            pacer.done = pile;
            // In a long table those cycles wait for memory, so three of them take two steps.
            pacer.spend(of_pile * 2 / 3)?;
        }
        Ok(())
    };
    let result = fill();
    cells.resize(pile / TILE_BITS * TILE_BITS, 0);
    result
}

/// The values that the progressions reach, for the latest pile of each residue modulo their step.
struct Windows<'a> {
    takes: &'a Divided,
    by_residue: Vec<Multiset>,
}

impl<'a> Windows<'a> {
    fn before(start: usize, cells: &Cells, takes: &'a Divided) -> Result<Self, OutOfMemory> {
        debug_assert!(takes.step.is_power_of_two() && start.is_multiple_of(takes.step));
        let mut by_residue = Vec::new();
        for residue in 0..takes.step {
            // A value is at most the number of moves.
            let mut window = Multiset::new(takes.take_count + 2)?;
            if let Some(pile) = (start + residue).checked_sub(takes.step) {
                for progression in &takes.progressions {
                    let usable = progression.first as usize..=pile.min(progression.last as usize);
                    usable
                        .step_by(takes.step)
                        .for_each(|take| window.insert(cells.get(pile - take)));
                }
            }
            by_residue.push(window);
        }
        Ok(Self { takes, by_residue })
    }

    #[inline]
    fn slide_to(&mut self, pile: usize, cells: &Cells) -> &Multiset {
        let step = self.takes.step;
        let window = &mut self.by_residue[pile & (step - 1)];
        for progression in self.takes.progressions.iter().take_while(|p| p.first <= pile as u64) {
            window.insert(cells.get(pile - progression.first as usize));
            if let Some(left_behind) = pile.checked_sub(progression.last as usize + step) {
                window.remove(cells.get(left_behind));
            }
        }
        window
    }
}

/// The takes outside the progressions.
struct Singles<'a> {
    takes: &'a [usize],
    /// How many of them the pile in hand allows.
    usable: usize,
    /// For each value, the last pile that was found to reach it by trying every single.
    reached_from: Vec<usize>,
    chains: Option<Chains>,
    /// Looking at a value's piles is not tried again before this pile.
    next_look: usize,
    /// Cycles spent since the last call of [`Self::drain_cost`].
    cost: u64,
}

/// The piles of each value as a linked list, the latest first.
struct Chains {
    latest: Vec<u32>,
    previous: Vec<u32>,
    is_single: Vec<bool>,
}

impl<'a> Singles<'a> {
    fn new(cells: &Cells, divided: &'a Divided, end: usize) -> Result<Self, OutOfMemory> {
        let takes = &divided.singles[..];
        let values = if takes.is_empty() { 0 } else { divided.take_count + 2 };
        let mut chains = None;
        if takes.len() >= FEW_SINGLES && end < NO_PILE as usize {
            let mut is_single = memory::filled(false, end)?;
            takes.iter().for_each(|&take| is_single[take] = true);
            let latest = memory::filled(NO_PILE, values)?;
            let previous = memory::filled(0, end)?;
            chains = Some(Chains { latest, previous, is_single });
        }
        let reached_from = memory::filled(usize::MAX, values)?;
        let mut singles = Self { takes, usable: 0, reached_from, chains, next_look: 0, cost: 0 };
        (0..cells.len()).for_each(|pile| singles.remember(pile, cells.get(pile)));
        Ok(singles)
    }

    #[inline]
    fn remember(&mut self, pile: usize, value: u32) {
        if let Some(chains) = &mut self.chains {
            let latest = &mut chains.latest[value as usize];
            chains.previous[pile] = *latest;
            *latest = pile as u32;
        }
    }

    fn drain_cost(&mut self) -> u64 {
        std::mem::take(&mut self.cost)
    }

    /// The least value that is missing from `window`, and that no single reaches from `pile`.
    #[inline]
    fn least_unreached(&mut self, pile: usize, window: &Multiset, cells: &Cells) -> u32 {
        self.usable += self.takes[self.usable..].iter().take_while(|&&take| take <= pile).count();
        let mut value = window.next_missing(0);
        if self.usable == 0 {
            return value;
        }
        let cost_of_all = self.usable as u64 * SINGLE_COST;
        if let Some(chains) = &self.chains
            && pile >= self.next_look
        {
            let mut earlier_pile = chains.latest[value as usize];
            while self.cost < cost_of_all {
                if earlier_pile == NO_PILE {
                    return value;
                }
                if chains.is_single[pile - earlier_pile as usize] {
                    value = window.next_missing(value + 1);
                    earlier_pile = chains.latest[value as usize];
                } else {
                    earlier_pile = chains.previous[earlier_pile as usize];
                }
                self.cost += LOOK_COST;
            }
            self.next_look = pile + PILES_WITHOUT_LOOKS;
        }
        self.cost += cost_of_all;
        with_values!(&cells.store, values => for take in &self.takes[..self.usable] {
            self.reached_from[values[pile - take].index()] = pile;
        });
        while self.reached_from[value as usize] == pile {
            value = window.next_missing(value + 1);
        }
        value
    }
}
