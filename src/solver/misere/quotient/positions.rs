//! What a checked quotient says of positions.

use super::checker::Checked;
use super::monoid::{Class, IDENTITY};
use crate::error::Error;
use crate::game::{Group, Kind, Move, Order, Query, Wanted};
use crate::grundy::period::Period;
use crate::interval::Interval;
use crate::machine::memory::{self, OutOfMemory};
use crate::solver::context::Context;

/// How far a game's misère quotient has been proved, and how large it is there.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct QuotientSummary {
    /// The period of the piles' classes, if one is proved.
    pub period: Option<Period>,
    /// The largest pile that it has.
    pub last_pile: u64,
    /// How many classes it has.
    pub classes: usize,
    /// How many of them are lost.
    pub lost: usize,
    /// A higher limit would take it no further.
    pub is_final: bool,
}

impl Checked {
    pub(crate) fn summary(&self, is_final: bool) -> QuotientSummary {
        let monoid = self.monoid();
        let lost = monoid.classes().filter(|&class| monoid.is_lost(class)).count();
        QuotientSummary {
            period: self.period(),
            last_pile: self.last_pile(),
            classes: monoid.len(),
            lost,
            is_final,
        }
    }

    /// Whether the player to move loses `groups`, which are sizes with their counts, beside a
    /// position of the class `beside`.
    fn is_lost(&self, beside: Class, groups: impl Iterator<Item = (u64, u64)>) -> bool {
        let monoid = self.monoid();
        let classes = groups.map(|(size, count)| monoid.power(self.class_of(size), count));
        monoid.is_lost(classes.fold(beside, |x, y| monoid.times(x, y)))
    }

    /// Whether the player to move wins the position of `groups`.
    pub(crate) fn wins(&self, groups: impl Iterator<Item = (u64, u64)>) -> bool {
        !self.is_lost(IDENTITY, groups)
    }

    fn is_lost_alone(&self, pile: u64) -> bool {
        self.monoid().is_lost(self.class_of(pile))
    }

    /// For each of `piles`, the class of all the others.
    pub(crate) fn classes_beside(&self, piles: &[u64]) -> Result<Vec<Class>, OutOfMemory> {
        let monoid = self.monoid();
        let mut beside = memory::filled(IDENTITY, piles.len())?;
        let mut earlier = IDENTITY;
        for (class, &pile) in beside.iter_mut().zip(piles) {
            *class = earlier;
            earlier = monoid.times(earlier, self.class_of(pile));
        }
        let mut later = IDENTITY;
        for (class, &pile) in beside.iter_mut().zip(piles).rev() {
            *class = monoid.times(*class, later);
            later = monoid.times(later, self.class_of(pile));
        }
        Ok(beside)
    }

    /// The first winning move in `pile`, or the next one `after` another. The rest of the position
    /// has the class `beside`.
    pub(crate) fn winning_move(
        &self,
        pile: u64,
        beside: Class,
        after: Option<Move>,
        context: &mut Context,
    ) -> Result<Option<Move>, Error> {
        if let Kind::Breaking(code) = &context.game.0 {
            let repeats = self.period().map(|period| (period.preperiod, period.period as u64));
            let wins =
                |part, other_part| self.is_lost(beside, [(part, 1), (other_part, 1)].into_iter());
            return Ok(code.next_move(pile, after, repeats, wins));
        }
        let query = Query { pile, order: Order::LargestTake, value: None };
        context.options.next_within(
            query,
            after,
            &mut ToLost { quotient: self, beside },
            &mut context.budget,
        )
    }

    /// Those of `piles` that are lost alone.
    pub(crate) fn losing_piles(&self, piles: Interval) -> impl Iterator<Item = u64> {
        let mut last = piles.last;
        // If no pile is lost in one lap of the period, the rest need not be looked through.
        if let Some(Period { preperiod, period }) = self.period()
            && !(preperiod..preperiod + period as u64).any(|pile| self.is_lost_alone(pile))
        {
            last = last.min(preperiod);
        }
        (piles.first..=last).filter(|&pile| self.is_lost_alone(pile))
    }

    /// The period of who wins a single pile, if the classes have one.
    pub(crate) fn outcome_period(&self) -> Option<Period> {
        self.period().map(|period| period.of_property(|pile| self.is_lost_alone(pile)))
    }
}

/// Wants the moves that leave a lost position.
struct ToLost<'a> {
    quotient: &'a Checked,
    beside: Class,
}

impl Wanted for ToLost<'_> {
    fn has(&self, groups: &[Group]) -> bool {
        self.quotient.is_lost(self.beside, groups.iter().map(|group| (group.size, group.count)))
    }
}
