//! Lengths in linear time where the takes are dense in some residue classes, as the primes are.
//!
//! Call those classes *regular*. For each class of piles, a *shortlist* has the earlier piles of the
//! best ranks that lie at a regular distance. The first of them whose distance is a take is the best
//! option, unless one of the few irregular takes gives a better. Since a regular distance is often
//! a take, that needs only a few tries. For example, all primes but 2, 3, 5 and 7 lie in 48 classes
//! modulo 210, and even near 10^8 almost one number in four in those classes is prime.
//!
//! If a whole shortlist fails, the pile looks through all its options. So a bad choice of classes
//! costs time, and never a length.

use super::rank::Rank;
use crate::error::Interrupt;
use crate::game::convention::Convention;
use crate::interval::{self, Interval};
use crate::machine::memory::{self, OutOfMemory};
use crate::machine::pacer::Pacer;

const MODULUS: usize = 2 * 3 * 5 * 7;

/// A class is regular if one in so many of its numbers is a take.
const SPARSEST: usize = 8;

const SHORTLIST: usize = 128;

/// Roughly the steps that a pile costs, if its shortlist serves.
const PILE_STEPS: u64 = 16;

#[derive(Clone, Copy)]
struct Candidate {
    rank: Rank,
    pile: u32,
}

pub(super) struct Shortlists {
    /// A bit for each number, set for the takes.
    takes: Vec<u64>,
    take_count: i64,
    regular_classes: Vec<usize>,
    irregular_takes: Vec<u32>,
    /// By class, each in the order of rank.
    lists: Vec<Vec<Candidate>>,
    /// By class: a pile must have a better rank than this to enter any list.
    bars: [Rank; MODULUS],
    /// Roughly the steps that this method has saved, beside working from the lost piles.
    saved_steps: i64,
}

impl Shortlists {
    /// For the `takes` up to `last`, with the table `ranks`; `None` if no class is regular. The lists
    /// of an `earlier` one for that table spare some work.
    pub(super) fn new(
        takes: &[Interval],
        last: u64,
        ranks: &[Rank],
        earlier: Option<Self>,
    ) -> Result<Option<Self>, OutOfMemory> {
        let all = || interval::numbers(takes, last).map(|take| take as usize);
        let mut bits = memory::filled(0, last as usize / 64 + 1)?;
        let mut counts = [0; MODULUS];
        for take in all() {
            bits[take / 64] |= 1 << (take % 64);
            counts[take % MODULUS] += 1;
        }
        let is_regular = |class: usize| counts[class] * SPARSEST >= last as usize / MODULUS;
        let regular_classes: Vec<usize> = (0..MODULUS).filter(|&class| is_regular(class)).collect();
        if regular_classes.is_empty() {
            return Ok(None);
        }
        let irregular = all().filter(|take| !is_regular(take % MODULUS)).map(|take| take as u32);
        let take_count = counts.iter().sum::<usize>() as i64;
        let mut new = Self {
            takes: bits,
            take_count,
            regular_classes,
            irregular_takes: memory::collect(irregular)?,
            lists: vec![Vec::new(); MODULUS],
            bars: [Rank::NONE; MODULUS],
            saved_steps: SHORTLIST as i64 * take_count,
        };
        match earlier.filter(|earlier| earlier.regular_classes == new.regular_classes) {
            Some(earlier) => new.lists = earlier.lists,
            None => ranks.iter().enumerate().for_each(|(pile, &rank)| new.offer(pile, rank)),
        }
        Ok(Some(new))
    }

    /// Whether working from the lost piles would have been slower so far.
    pub(super) fn pays(&self) -> bool {
        self.saved_steps >= 0
    }

    /// Extends `ranks` to `end` piles, for as long as that [pays](Self::pays).
    pub(super) fn extend(
        &mut self,
        ranks: &mut Vec<Rank>,
        end: usize,
        convention: Convention,
        pacer: &mut Pacer,
    ) -> Result<(), Interrupt> {
        while ranks.len() < end && self.pays() {
            let pile = ranks.len();
            let mut best = Rank::NONE;
            let mut steps = 0;
            for &take in self.irregular_takes.iter().take_while(|&&take| take as usize <= pile) {
                best = best.min(ranks[pile - take as usize]);
                steps += 1;
            }
            best = self.best_listed(pile, best).unwrap_or_else(|| {
                steps += pile as i64;
                let takes = (1..=pile).filter(|&take| self.is_take(take));
                takes.fold(Rank::NONE, |best, take| best.min(ranks[pile - take]))
            });
            let rank = best.before(convention);
            ranks.push(rank);
            self.offer(pile, rank);
            self.saved_steps += i64::from(rank.is_lost()) * self.take_count - steps;
            pacer.done = pile + 1;
            pacer.spend(PILE_STEPS + steps as u64)?;
        }
        Ok(())
    }

    /// The better of `other` and the best option at a regular distance; `None` if the list is too short.
    #[inline]
    fn best_listed(&self, pile: usize, other: Rank) -> Option<Rank> {
        let list = &self.lists[pile % MODULUS];
        let settles =
            |listed: &&Candidate| listed.rank >= other || self.is_take(pile - listed.pile as usize);
        match list.iter().find(settles) {
            Some(listed) => Some(listed.rank.min(other)),
            None => (list.len() < SHORTLIST).then_some(other),
        }
    }

    /// The least option of `pile` that has the best `rank`; `None` if its list is too short to tell.
    pub(super) fn least_option(&self, pile: usize, rank: Rank, ranks: &[Rank]) -> Option<usize> {
        // A list has the best piles of the whole table, and among equals the least ones.
        let list = &self.lists[pile % MODULUS];
        let equals =
            list.iter().filter(|listed| listed.rank == rank).map(|listed| listed.pile as usize);
        let regular =
            equals.take_while(|&left| left < pile).find(|&left| self.is_take(pile - left));
        let may_be_cut = list
            .get(SHORTLIST - 1)
            .is_some_and(|last| (last.rank, last.pile as usize) < (rank, pile));
        if regular.is_none() && may_be_cut {
            return None;
        }
        let irregular =
            self.irregular_takes.iter().map_while(|&take| pile.checked_sub(take as usize));
        irregular.filter(|&left| ranks[left] == rank).chain(regular).min()
    }

    #[inline]
    fn is_take(&self, number: usize) -> bool {
        self.takes[number / 64] >> (number % 64) & 1 == 1
    }

    /// Puts `pile` on the lists at a regular distance that it is good enough for.
    #[inline]
    fn offer(&mut self, pile: usize, rank: Rank) {
        if rank >= self.bars[pile % MODULUS] {
            return;
        }
        let bar_of =
            |list: &[Candidate]| list.get(SHORTLIST - 1).map_or(Rank::NONE, |last| last.rank);
        let mut bar = rank;
        for distance in &self.regular_classes {
            let list = &mut self.lists[(pile + distance) % MODULUS];
            if rank < bar_of(list) {
                list.truncate(SHORTLIST - 1);
                let place = list.partition_point(|listed| listed.rank <= rank);
                list.insert(place, Candidate { rank, pile: pile as u32 });
            }
            bar = bar.max(bar_of(list));
        }
        self.bars[pile % MODULUS] = bar;
    }

    pub(super) fn memory(&self) -> usize {
        let lists = MODULUS * SHORTLIST * size_of::<Candidate>();
        lists + size_of_val(&self.takes[..]) + size_of_val(&self.irregular_takes[..])
    }
}
