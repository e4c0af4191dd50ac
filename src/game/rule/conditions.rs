//! The conditions of a rule, for a column of members at a time.

use super::evaluate::{Column, Evaluator, FACTORING, digits};
use super::syntax::{Choice, Condition, Slot};
use crate::error::Interrupt;
use crate::interval;

impl Evaluator<'_, '_> {
    /// Moves the `members` of `slot` for which `condition` holds to the front, and counts them.
    pub(super) fn keep(
        &mut self,
        condition: &Condition,
        slot: Slot,
        members: &mut [i64],
    ) -> Result<usize, Interrupt> {
        if members.is_empty() {
            return Ok(0);
        }
        let column = Column { slot, members };
        let passes: Vec<bool> = match condition {
            Condition::And(both) => {
                let kept = self.keep(&both[0], slot, members)?;
                return self.keep(&both[1], slot, &mut members[..kept]);
            }
            Condition::Or(either) => {
                let kept = self.keep(&either[0], slot, members)?;
                return Ok(kept + self.keep(&either[1], slot, &mut members[kept..])?);
            }
            Condition::Not(denied) => {
                let kept = self.keep(denied, slot, members)?;
                members.rotate_left(kept);
                return Ok(members.len() - kept);
            }
            Condition::Compare(comparison, left, right) => {
                let left = self.values(left, column)?;
                let right = self.values(right, column)?;
                let holds = |index| comparison.holds(left.at(index).cmp(&right.at(index)));
                (0..members.len()).map(holds).collect()
            }
            Condition::In(number, list) => {
                let numbers = self.values(number, column)?;
                let mut passes = Vec::new();
                self.for_each_member(column, |this| {
                    this.contains(list, numbers.at(passes.len())).map(|found| passes.push(found))
                })?;
                passes
            }
        };
        self.pacer.spend(passes.len() as u64)?;
        let mut kept = 0;
        for (index, passes) in passes.into_iter().enumerate() {
            // Swapping two members that both fail does no harm, and spares a branch.
            members.swap(kept, index);
            kept += usize::from(passes);
        }
        Ok(kept)
    }

    /// Whether `number` is in `list`, which is not walked for that.
    fn contains(&mut self, list: &[Choice], number: i64) -> Result<bool, Interrupt> {
        for choice in list {
            let is_found = match choice {
                Choice::Single(other) => self.number(other)? == number,
                Choice::Range(first, last) => {
                    (self.number(first)?..=self.number(last)?).contains(&number)
                }
                Choice::Divisors(of) => {
                    let of = self.number(of)?;
                    number > 0 && of != 0 && of % number == 0
                }
                Choice::Digits(of) => digits(self.number(of)?).any(|digit| digit == number),
                &Choice::Set(set) => match u64::try_from(number) {
                    Ok(large) if large > self.lists.listed_to => {
                        self.pacer.spend(FACTORING)?;
                        self.rule.sets[set].allows(large)
                    }
                    listed => listed
                        .is_ok_and(|small| interval::find(&self.lists.sets[set], small).is_some()),
                },
            };
            if is_found {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
