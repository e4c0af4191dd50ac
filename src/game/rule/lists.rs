//! What the evaluation of a rule keeps from pile to pile: its named sets, and a sieve of divisors.

use std::sync::Arc;

use super::syntax::Rule;
use crate::error::Interrupt;
use crate::interval::Interval;
use crate::machine::limits::Pacer;
use crate::machine::vector::Isa;
use crate::sieve::Divisors;

#[derive(Default)]
pub(crate) struct Lists {
    /// The members of each set, up to `listed_to`.
    pub(super) sets: Vec<Arc<Vec<Interval>>>,
    pub(super) listed_to: u64,
    pub(super) divisors: Divisors,
}

impl Lists {
    /// Lists the sets of `rule` up to `pile` at least.
    #[inline]
    pub(super) fn cover(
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
        }
        Ok(())
    }

    pub(crate) fn memory(&self) -> usize {
        self.sets.iter().map(|set| size_of_val(&set[..])).sum::<usize>() + self.divisors.memory()
    }
}
