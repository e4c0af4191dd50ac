//! The members of a rule's lists: going through them, and asking whether a number is one.

use super::cut::{Bounds, Rest};
use super::evaluate::{COLUMN, Done, Evaluator};
use super::fault::RuleFault;
use super::lists::Lists;
use super::syntax::{Choice, Number, Slot};
use super::wide::Wide;
use crate::error::Interrupt;
use crate::sieve::factoring_steps;

/// The most members of a range that is walked.
const LONGEST_LIST: u64 = 1_000_000_000;

/// Roughly the steps to find the next member of a set, beyond those that are listed.
const UNLISTED_STEPS: u64 = 1000;

/// Roughly the steps to find out whether some members are barren.
const LOOK_STEPS: u64 = 16;

/// The name that a `for` clause gives the members, and what follows that clause.
type Use<'a> = Option<(Slot, Rest<'a>)>;

type Visit<'v, E> = &'v mut dyn FnMut(&mut E, &mut [i64]) -> Done;

impl Evaluator<'_, '_> {
    /// Hands `visit` the members of `choice`, some at a time. It may leave out those that are of no use.
    pub(super) fn walk(&mut self, choice: &Choice, used: Use, visit: Visit<Self>) -> Done {
        match choice {
            Choice::Single(number) => self.narrow(number).and_then(|only| visit(self, &mut [only])),
            Choice::Range(first, last) => self.walk_range(first, last, used, visit),
            Choice::Divisors(number) => {
                // The largest divisor of the least number is out of range.
                let size = self.narrow(number)?.checked_abs();
                let size = size.ok_or_else(|| self.fault(RuleFault::Overflow))? as u64;
                self.pacer.spend(factoring_steps(size))?;
                let worth_sieving = self.lists.covered_to.min(self.pile as u64);
                let divisors =
                    self.lists.divisors.of(size, worth_sieving.try_into().unwrap_or(u32::MAX))?;
                let mut divisors: Vec<i64> =
                    divisors.into_iter().map(|divisor| divisor as i64).collect();
                self.visit_all(&mut divisors, visit)
            }
            Choice::Digits(number) => {
                let mut digits: Vec<i64> = digits(self.narrow(number)?).collect();
                self.pacer.spend(2 * digits.len() as u64)?;
                self.visit_all(&mut digits, visit)
            }
            &Choice::Set(set) => self.walk_set(set, used, visit),
        }
    }

    fn walk_range(&mut self, first: &Number, last: &Number, used: Use, visit: Visit<Self>) -> Done {
        let Some([first, mut last]) = self.ends(first, last)? else { return Ok(()) };
        if let Ok(first) = first.narrow()
            && let Some(end) = self.cut_short(first, last.narrow().unwrap_or(i64::MAX), used)?
        {
            last = end.into();
        }
        if last.capped().abs_diff(first.capped()) >= LONGEST_LIST.into() {
            return Err(self.fault(RuleFault::LongList));
        }
        let [Ok(first), Ok(last)] = [first, last].map(Wide::narrow) else {
            return Err(self.fault(RuleFault::Overflow));
        };
        for start in (first..=last).step_by(COLUMN) {
            let len = (last - start + 1).min(COLUMN as i64);
            let mut members: Vec<i64> = (0..len).map(|step| start + step).collect();
            self.visit_all(&mut members, visit)?;
        }
        Ok(())
    }

    /// An earlier end for a list from `first` to `last`, if the members after that are barren.
    fn cut_short(&mut self, first: i64, last: i64, used: Use) -> Result<Option<i64>, Interrupt> {
        let Some((slot, rest)) = used else { return Ok(None) };
        let Lists { names, spans, .. } = &mut *self.lists;
        let mut bounds = Bounds { pile: self.pile, slot, names, spans, looks: 0 };
        let barren = bounds.first_barren(first, last, rest);
        self.pacer.spend(LOOK_STEPS * bounds.looks)?;
        Ok(barren.map(|barren| barren - 1))
    }

    /// The ends of a range, unless it is empty.
    pub(super) fn ends(
        &mut self,
        first: &Number,
        last: &Number,
    ) -> Result<Option<[Wide; 2]>, Interrupt> {
        let ends = [self.number(first)?, self.number(last)?];
        let order = ends[0].compare(ends[1]).map_err(|fault| self.fault(fault))?;
        Ok(order.is_le().then_some(ends))
    }

    fn walk_set(&mut self, set: usize, used: Use, visit: Visit<Self>) -> Done {
        let last = self.cut_short(1, self.pile, used)?.unwrap_or(self.pile) as u64;
        let listed = self.lists.sets[set].clone();
        let mut members = listed.up_to(last).map(|member| member as i64);
        loop {
            let mut column: Vec<i64> = members.by_ref().take(COLUMN).collect();
            self.visit_all(&mut column, visit)?;
            if column.len() < COLUMN {
                break;
            }
        }
        if last <= self.lists.listed_to {
            return Ok(());
        }
        let unlisted = self.rule.sets[set].between(self.lists.listed_to + 1, last);
        for member in unlisted {
            self.pacer.spend(UNLISTED_STEPS)?;
            visit(self, &mut [member as i64])?;
        }
        Ok(())
    }

    fn visit_all(&mut self, members: &mut [i64], visit: Visit<Self>) -> Done {
        self.pacer.spend(members.len() as u64)?;
        members.chunks_mut(COLUMN).try_for_each(|column| visit(self, column))
    }

    /// Whether `number` is in `choice`, which is not walked for that.
    pub(super) fn contains(&mut self, choice: &Choice, number: Wide) -> Result<bool, Interrupt> {
        let fitting = number.narrow().ok();
        let order = |this: &mut Self, other: &Number| {
            number.compare(this.number(other)?).map_err(|fault| this.fault(fault))
        };
        Ok(match choice {
            Choice::Single(other) => order(self, other)?.is_eq(),
            Choice::Range(first, last) => {
                let is_past_first = order(self, first)?.is_ge();
                order(self, last)?.is_le() && is_past_first
            }
            Choice::Divisors(of) => {
                let of = self.narrow(of)?;
                of != 0 && number.divides(of).map_err(|fault| self.fault(fault))?
            }
            Choice::Digits(of) => digits(self.narrow(of)?).any(|digit| Some(digit) == fitting),
            &Choice::Set(set) => {
                if number.capped() < 1 {
                    return Ok(false);
                }
                let number = fitting.ok_or_else(|| self.fault(RuleFault::Overflow))? as u64;
                if number <= self.lists.listed_to {
                    return Ok(self.lists.sets[set].has(number));
                }
                self.pacer.spend(self.rule.sets[set].steps_to_test(number))?;
                self.rule.sets[set].allows(number)
            }
        })
    }
}

/// The decimal digits, the last first, without the sign.
fn digits(number: i64) -> impl Iterator<Item = i64> {
    let tens = |&rest: &i64| Some(rest / 10).filter(|&rest| rest != 0);
    std::iter::successors(Some(number), tens).map(|rest| (rest % 10).abs())
}
