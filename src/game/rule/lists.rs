//! What the evaluation of a rule keeps from pile to pile: its named sets, a sieve of divisors,
//! and room for its names.

use std::sync::Arc;

use super::span::Span;
use super::syntax::{Rule, SLOTS};
use super::wide::Wide;
use crate::error::Interrupt;
use crate::interval::Interval;
use crate::machine::pacer::Pacer;
use crate::machine::vector::Isa;
use crate::sieve::Divisors;

#[derive(Default)]
pub(crate) struct Lists {
    /// The members of each set, up to `listed_to`.
    pub(super) sets: Vec<Arc<Vec<Interval>>>,
    pub(super) listed_to: u64,
    pub(super) divisors: Divisors,
    /// The value of each name, but for that of the column in hand.
    pub(super) names: Vec<Wide>,
    /// Room for their bounds, while a list is cut.
    pub(super) spans: Vec<Span>,
}

impl Lists {
    /// Lists the sets of `rule` up to `pile` at least. A larger pile can be worked out too, but
    /// its sets are slow.
    #[inline]
    pub(crate) fn cover(
        &mut self,
        rule: &Rule,
        pile: u64,
        pacer: &mut Pacer,
    ) -> Result<(), Interrupt> {
        if pile > self.listed_to {
            let last = (pile + pile / 2).max(1 << 10);
            let listed =
                rule.sets.iter().map(|set| set.list_to(Isa::widest(), last, &mut || pacer.check()));
            self.sets = listed.map(|set| set.map(Arc::new)).collect::<Result<_, _>>()?;
            self.listed_to = last;
            self.names.resize(SLOTS, 0.into());
            self.spans.resize(SLOTS, Span::at_least(0));
        }
        Ok(())
    }

    pub(crate) fn memory(&self) -> usize {
        self.sets.iter().map(|set| size_of_val(&set[..])).sum::<usize>() + self.divisors.memory()
    }
}
