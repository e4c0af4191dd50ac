//! What the evaluation of a rule keeps from pile to pile: its named sets, a sieve of divisors,
//! and room for its names.

use std::sync::Arc;

use super::span::Span;
use super::syntax::{Rule, SLOTS};
use super::wide::Wide;
use crate::error::Interrupt;
use crate::game::takes::set::Takes;
use crate::interval::Interval;
use crate::machine::budget::DEFAULT_MAX_TABLE;
use crate::machine::memory;
use crate::machine::pacer::Pacer;
use crate::sieve::{Divisors, SEGMENT};

/// The sets of one rule may take so many bytes for each pile, which is a quarter of the budget.
const MOST_BYTES_PER_PILE: u64 = 8;

/// The members of a set in rising order, 64 numbers to a word. Words with no member are left out,
/// so the squares take little room, and no set takes more than a quarter of a byte for each number.
#[derive(Default)]
pub(super) struct Members(Vec<(u64, u64)>);

impl Members {
    fn of(set: &Takes, last: u64, pacer: &mut Pacer) -> Result<Self, Interrupt> {
        let mut words: Vec<(u64, u64)> = Vec::new();
        for piece in Interval::new(1, last).pieces(SEGMENT) {
            let mut room = Ok(());
            set.for_each_of_name(piece, |member| match words.last_mut() {
                Some((index, bits)) if *index == member / 64 => *bits |= 1 << (member % 64),
                _ => room = room.and(memory::push(&mut words, (member / 64, 1 << (member % 64)))),
            });
            room?;
            pacer.check()?;
        }
        words.shrink_to_fit();
        Ok(Self(words))
    }

    pub(super) fn has(&self, number: u64) -> bool {
        let found = self.0.binary_search_by_key(&(number / 64), |word| word.0);
        found.is_ok_and(|at| self.0[at].1 >> (number % 64) & 1 == 1)
    }

    pub(super) fn up_to(&self, last: u64) -> impl Iterator<Item = u64> {
        let members = self.0.iter().flat_map(|&(index, bits)| {
            let rests = std::iter::successors(Some(bits), |rest| {
                Some(rest & (rest - 1)).filter(|&it| it > 0)
            });
            rests.map(move |rest| 64 * index + u64::from(rest.trailing_zeros()))
        });
        members.take_while(move |&member| member <= last)
    }
}

#[derive(Default)]
pub(crate) struct Lists {
    /// The members of each set, up to `listed_to`.
    pub(super) sets: Vec<Arc<Members>>,
    pub(super) listed_to: u64,
    /// The lists are as long as they will be for the piles up to this one.
    pub(super) covered_to: u64,
    pub(super) divisors: Divisors,
    /// The value of each name, but for that of the column in hand.
    pub(super) names: Vec<Wide>,
    /// Room for their bounds, while a list is cut.
    pub(super) spans: Vec<Span>,
}

impl Lists {
    /// Lists the sets of `rule` for the piles up to `pile`, as far as the budget of memory allows.
    /// Beyond the lists a set is slow.
    #[inline]
    pub(crate) fn cover(
        &mut self,
        rule: &Rule,
        pile: u64,
        pacer: &mut Pacer,
    ) -> Result<(), Interrupt> {
        if pile > self.covered_to {
            let covered_to = (pile + pile / 2).max(1 << 10);
            let room = MOST_BYTES_PER_PILE * pile.max(DEFAULT_MAX_TABLE);
            let last = covered_to.min(4 * room / rule.sets.len().max(1) as u64);
            (self.sets, self.covered_to) = (Vec::new(), 0);
            let listed = rule.sets.iter().map(|set| Members::of(set, last, pacer).map(Arc::new));
            self.sets = listed.collect::<Result<_, _>>()?;
            (self.listed_to, self.covered_to) = (last, covered_to);
            self.names.resize(SLOTS, 0.into());
            self.spans.resize(SLOTS, Span::at_least(0));
        }
        Ok(())
    }

    pub(crate) fn memory(&self) -> usize {
        self.sets.iter().map(|set| size_of_val(&set.0[..])).sum::<usize>() + self.divisors.memory()
    }
}
