//! A game's quotient, grown one pile at a time for as long as the work allows.
//!
//! Usually the checker finds a class for the next pile in the monoid as it is. If not, that pile
//! becomes a generator, and the finder proposes a new monoid.

use super::checker::Checked;
use super::generators::{Attempt, StandIns};
use crate::error::{Error, Interrupt, Limit, Work};
use crate::game::Options;
use crate::machine::pacer::Pacer;
use crate::machine::progress::Progress;
use crate::solver::context::Context;

#[derive(Default)]
pub(crate) struct Growth {
    quotient: Option<Checked>,
    /// In rising order.
    generators: Vec<u64>,
    stand_ins: StandIns,
    /// The steps taken for the piles that are done. Counting only those, a quotient gets equally
    /// far whatever was asked before, and whatever ran out of time.
    spent: u64,
    /// The next pile was given up; and no higher limit would mend that.
    has_given_up: bool,
    is_final: bool,
    /// It was given up for want of memory, which says nothing of the game.
    ran_out_of_memory: bool,
}

impl Growth {
    /// The quotient so far.
    pub(crate) fn quotient(&self) -> Option<&Checked> {
        self.quotient.as_ref()
    }

    /// The quotient, if it has got as far as `pile`.
    pub(crate) fn covering(&self, pile: u64) -> Option<&Checked> {
        self.quotient().filter(|quotient| pile <= quotient.last_pile())
    }

    /// Whether more work might bring the quotient to `pile`.
    pub(crate) fn may_reach(&self, pile: u64, context: &Context) -> bool {
        let may_find_period = context.game.largest_octal_take().is_some();
        !self.has_given_up && (pile <= context.budget.max_table || may_find_period)
    }

    /// Works until the quotient has a period, or is given up. No search can stand in for a period,
    /// so here a lack of memory is an error.
    pub(crate) fn seek_period(&mut self, context: &mut Context) -> Result<(), Error> {
        self.extend_to(u64::MAX, context)?;
        if self.ran_out_of_memory {
            let last_pile = self.quotient().map_or(0, Checked::last_pile);
            return Err(Error::OutOfMemory { pile: last_pile + 1 });
        }
        Ok(())
    }

    /// Works until the quotient has `pile`, or is given up.
    pub(crate) fn extend_to(&mut self, pile: u64, context: &mut Context) -> Result<(), Error> {
        self.work_towards(pile, u64::MAX, context)
    }

    /// The same, but it stops after so many `steps`. The work on an unfinished pile is lost.
    pub(crate) fn work_towards(
        &mut self,
        pile: u64,
        steps: u64,
        context: &mut Context,
    ) -> Result<(), Error> {
        if !self.may_reach(pile, context) {
            return Ok(());
        }
        let Context { options, budget, .. } = context;
        let max_table = budget.max_table;
        // The search has the other half.
        let whole = budget.allowance().half();
        let turn = whole.at_most(self.spent.saturating_add(steps));
        while self.covering(pile).is_none() {
            let done = self.quotient().map_or(0, Checked::last_pile);
            let report =
                &mut |_| budget.tell(Progress::new(Work::Quotient, done, pile.min(max_table)));
            let mut pacer = Pacer::new(report).with_allowance(turn.after(self.spent));
            match self.add_pile(max_table, options, &mut pacer) {
                Ok(()) => self.spent += pacer.spent(),
                Err(Interrupt::Spent(limit)) => {
                    self.has_given_up = limit != Limit::Steps || turn.steps == whole.steps;
                    break;
                }
                // No limit helps a quotient that is too large. And without memory the pile may be
                // half added, so no later call may go on from here.
                Err(why @ (Interrupt::WildQuotient | Interrupt::OutOfMemory)) => {
                    self.ran_out_of_memory = why == Interrupt::OutOfMemory;
                    self.give_up();
                    break;
                }
                Err(interrupt) => return Err(interrupt.before(pile)),
            }
        }
        Ok(())
    }

    /// Whether it has been given up in a way that no higher limit would mend.
    pub(crate) fn is_final(&self) -> bool {
        self.is_final
    }

    /// Ends the growth, whatever the limits.
    pub(crate) fn give_up(&mut self) {
        (self.has_given_up, self.is_final) = (true, true);
    }

    /// Proves a period, or else adds the next pile. If the time or a limit ends it, all is as it was.
    fn add_pile(
        &mut self,
        max_table: u64,
        options: &mut Options,
        pacer: &mut Pacer,
    ) -> Result<(), Interrupt> {
        /// Roughly the steps that a pile takes even if it has no moves.
        const STEPS_PER_PILE: u64 = 320;

        pacer.spend(STEPS_PER_PILE)?;
        pacer.check()?;
        let pile = self.quotient().map_or(0, |quotient| quotient.last_pile() + 1);
        if let Some(checked) = &mut self.quotient {
            if checked.prove_period(options, pacer)? {
                return Ok(());
            }
            if pile > max_table {
                return Err(Interrupt::Spent(Limit::Piles));
            }
            if let Some(class) = checked.add_pile(options, pacer)? {
                let factors = checked.monoid().factors(class).map(|place| self.generators[place]);
                return Ok(self.stand_ins.set(pile, &Vec::from_iter(factors))?);
            }
        }
        let mut generators = self.generators.clone();
        // Pile 0 has no move. It starts the quotient with the one class of no generators.
        if pile > 0 {
            generators.push(pile);
        }
        self.stand_ins.set(pile, &[])?;
        let mut attempt = Attempt { last: pile, stand_ins: &self.stand_ins, options, pacer };
        let (checked, generators) = attempt.run(generators)?;
        self.quotient = Some(checked);
        self.generators = generators;
        Ok(())
    }

    pub(crate) fn memory(&self) -> usize {
        self.quotient().map_or(0, Checked::memory) + self.stand_ins.memory()
    }
}
