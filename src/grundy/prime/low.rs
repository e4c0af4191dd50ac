//! The values of the small piles, kept for look-ups and for searches through a value's members.

use super::classes::{Classes, VALUES};
use super::sweep::{STRIP_PILES, append_values};
use crate::interval::Interval;
use crate::machine::vector::Isa;
use crate::sieve::{self, Sieve};

/// No more piles than this are kept. Searches go on past them, without keeping anything.
pub(super) const KEPT: u64 = 1 << 22;

pub(crate) struct LowPiles {
    classes: &'static Classes,
    isa: Isa,
    values: Vec<u8>,
    /// The piles of each value among the first [`Self::listed`], in rising order.
    members: [Vec<u32>; VALUES + 1],
    /// Which of those numbers are prime.
    primes: Vec<bool>,
}

impl LowPiles {
    pub(crate) fn new(classes: &'static Classes, isa: Isa) -> Self {
        Self { classes, isa, values: Vec::new(), members: Default::default(), primes: Vec::new() }
    }

    #[inline]
    pub(super) fn len(&self) -> u64 {
        self.values.len() as u64
    }

    /// How many piles the lists of members and primes cover.
    #[inline]
    fn listed(&self) -> u64 {
        self.primes.len() as u64
    }

    /// The values up to `pile`, which is below [`KEPT`]. They are kept from now on.
    #[inline]
    pub(crate) fn values_to(&mut self, pile: u64) -> &[u8] {
        debug_assert!(pile < KEPT);
        if pile >= self.len() {
            let new_len = (pile + 1).next_power_of_two().max(STRIP_PILES);
            let piles = Interval::new(self.len(), new_len - 1);
            append_values(
                self.classes,
                self.isa,
                &mut Sieve::new(self.isa),
                piles,
                &mut self.values,
            );
        }
        &self.values[..=pile as usize]
    }

    #[inline]
    pub(super) fn is_prime(&self, number: u64) -> bool {
        let listed = usize::try_from(number).ok().and_then(|number| self.primes.get(number));
        listed.copied().unwrap_or_else(|| sieve::is_prime(number))
    }

    /// The least pile of `value` among `piles` that `accept` takes. It may ask `self` about primes.
    #[inline]
    pub(crate) fn find(
        &mut self,
        value: u8,
        piles: Interval,
        accept: impl Fn(&Self, u64) -> bool,
    ) -> Option<u64> {
        let mut next = piles.first;
        while next <= piles.last.min(KEPT - 1) {
            if next >= self.listed() {
                self.list(next);
            }
            let members = &self.members[value as usize];
            let start =
                if next == 0 { 0 } else { members.partition_point(|&m| u64::from(m) < next) };
            let candidates = members[start..].iter().map(|&member| u64::from(member));
            let found = candidates.take_while(|&m| m <= piles.last).find(|&m| accept(self, m));
            if found.is_some() {
                return found;
            }
            next = self.listed();
        }
        self.find_beyond(value, Interval::new(next, piles.last), &|member| accept(self, member))
    }

    /// Extends the lists of members and primes to `pile` at least.
    #[cold]
    fn list(&mut self, pile: u64) {
        self.values_to(pile);
        let from = self.listed();
        for (pile, &value) in self.values.iter().enumerate().skip(from as usize) {
            self.members[value as usize].push(pile as u32);
        }
        self.primes.resize(self.values.len(), false);
        sieve::for_each_prime(self.isa, from, self.len() - 1, |prime| {
            self.primes[prime as usize] = true
        });
    }

    fn find_beyond(&self, value: u8, piles: Interval, accept: &dyn Fn(u64) -> bool) -> Option<u64> {
        if piles.first > piles.last {
            return None;
        }
        let mut sieve = Sieve::new(self.isa);
        let mut values = Vec::new();
        piles.pieces(STRIP_PILES).find_map(|piece| {
            values.clear();
            append_values(self.classes, self.isa, &mut sieve, piece, &mut values);
            memchr::memchr_iter(value, &values)
                .map(|at| piece.first + at as u64)
                .find(|&m| accept(m))
        })
    }

    pub(super) fn memory(&self) -> usize {
        self.values.capacity()
            + self.primes.capacity()
            + self.members.iter().map(|list| list.capacity() * 4).sum::<usize>()
    }
}
