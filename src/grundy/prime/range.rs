//! Questions about a range of Prime Nim's piles, answered by the sweep.

use super::classes::{CLASSES, VALUES};
use super::sweep::{self, REACH};
use crate::error::Error;
use crate::grundy::count::Tally;
use crate::interval::Interval;
use crate::machine::budget::Budget;
use crate::machine::cost::{TableCost, Target, WhenSpent};
use crate::machine::threads;
use crate::machine::vector::Isa;
use crate::sieve::{SEGMENT, Sieve};

/// Piles in one piece of a stream: enough to pay for the sieve, few enough to start at once.
const STREAMED: u64 = 1 << 20;

/// The values of `piles`, in order.
pub(crate) fn stream(piles: Interval) -> impl Iterator<Item = u8> {
    let isa = Isa::widest();
    let mut sieve = Sieve::new(isa);
    // A short first piece, since a search may soon have what it wants.
    let first = Interval::new(piles.first, piles.last.min(piles.first.saturating_add(1 << 12)));
    let rest =
        first.last.checked_add(1).map(|next| Interval::new(next.max(piles.first), piles.last));
    [first].into_iter().chain(rest).flat_map(|part| part.pieces(STREAMED)).flat_map(move |piece| {
        let mut values = Vec::new();
        sweep::append_values(&CLASSES, isa, &mut sieve, piece, &mut values);
        values
    })
}

/// Those of `piles` that have `value`, in rising order.
pub(crate) fn piles_with(value: u64, piles: Interval) -> impl Iterator<Item = u64> {
    let searched = (value < VALUES as u64).then(|| (piles.first..=piles.last).zip(stream(piles)));
    searched
        .into_iter()
        .flatten()
        .filter(move |&(_, found)| u64::from(found) == value)
        .map(|(pile, _)| pile)
}

/// How many of some piles have one value, and the first that has.
#[derive(Clone, Copy)]
struct Found {
    piles: u64,
    first: u64,
}

/// Counts the values of `piles`, 64 to a word and on all cores.
pub(crate) fn tally(piles: Interval, budget: &mut Budget) -> Result<Tally, Error> {
    let no_memory = |_| Error::OutOfMemory { pile: piles.last };
    let threads =
        threads::affordable(budget.threads, Sieve::working_bytes(piles.last)).map_err(no_memory)?;
    let mut tally = Tally::new(VALUES as u64).map_err(no_memory)?;
    let new_worker = || {
        let isa = Isa::widest();
        let mut sieve = Sieve::new(isa);
        move |segment| (count_segment(isa, &mut sieve, segment), Sieve::steps(segment))
    };
    // The piles are counted from the start of the range.
    let when_spent = WhenSpent::Forecast(piles.len());
    let target = Target { last: piles.len(), when_spent, is_one_stage: false };
    let ending = TableCost::new(2.0).run(0, target, budget, |pacer| {
        let mut result = Ok(());
        threads::share(piles.pieces(SEGMENT), threads, new_worker, |(counts, steps)| {
            for (value, Found { piles, first }) in counts.into_iter().enumerate() {
                tally.add(first, value, piles);
                pacer.done = pacer.done.saturating_add(piles as usize);
            }
            result = pacer.spend(steps);
            result.is_ok()
        });
        result
    });
    ending.map_err(|interrupt| interrupt.before(piles.last))?.or_refusal(piles.last)?;
    Ok(tally)
}

fn count_segment(isa: Isa, sieve: &mut Sieve, piles: Interval) -> [Found; VALUES + 1] {
    let mut counts = [Found { piles: 0, first: u64::MAX }; VALUES + 1];
    let primes = sieve.bitmap(piles.first, piles.last, REACH);
    isa.run(
        #[inline(always)]
        || {
            sweep::sweep(
                &CLASSES,
                primes,
                piles,
                #[inline(always)]
                |strip| {
                    for (found, planes) in counts.iter_mut().zip(&strip.by_parity) {
                        if found.piles == 0 {
                            found.first = planes.first_member(strip.first).unwrap_or(u64::MAX);
                        }
                        found.piles += planes.count();
                    }
                    for &(pile, value) in &strip.singles {
                        let found = &mut counts[value as usize];
                        *found = Found { piles: found.piles + 1, first: found.first.min(pile) };
                    }
                },
            );
        },
    );
    counts
}
