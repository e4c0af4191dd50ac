//! The numbers, conditions and lists of a rule, for one pile.
//!
//! Walking the tree for each member of a `for` would cost far more than the arithmetic. So the
//! members of the innermost `for` go through each operation together, as a *column*. A condition
//! moves the members that pass to the front of their column, and what comes after it sees only
//! those. So a member that has been dropped can raise no error.

use super::arithmetic::{Values, square_root};
use super::fault::RuleFault;
use super::lists::Lists;
use super::syntax::{Choice, Clause, Comprehension, Fold, Item, Number, Rule, SLOTS, Slot};
use crate::error::Interrupt;
use crate::interval;
use crate::machine::limits::Pacer;

/// The most members in a column. A few columns fit the first-level cache together.
const COLUMN: usize = 512;

/// The most members of a list that is walked.
const LONGEST_LIST: u64 = 1_000_000_000;

/// Roughly the steps that factoring a large number may take.
pub(super) const FACTORING: u64 = 10_000;

/// Some of the values that one `for` name takes. Never empty.
#[derive(Clone, Copy)]
pub(super) struct Column<'a> {
    pub(super) slot: Slot,
    pub(super) members: &'a [i64],
}

/// Outside any `for`: one member, of a name that nothing reads.
const NO_COLUMN: Column = Column { slot: SLOTS - 1, members: &[0] };

pub(super) type Done = Result<(), Interrupt>;

pub(super) struct Evaluator<'a, 'p> {
    pub(super) rule: &'a Rule,
    pub(super) lists: &'a mut Lists,
    pub(super) pacer: &'a mut Pacer<'p>,
    pub(super) pile: u32,
    /// The value of each name from `for`, but for the name of the column in hand.
    pub(super) names: &'a mut [i64; SLOTS],
}

impl Evaluator<'_, '_> {
    pub(super) fn fault(&self, fault: RuleFault) -> Interrupt {
        fault.at(self.pile.into())
    }

    pub(super) fn number(&mut self, number: &Number) -> Result<i64, Interrupt> {
        Ok(self.values(number, NO_COLUMN)?.at(0))
    }

    pub(super) fn values(&mut self, number: &Number, column: Column) -> Result<Values, Interrupt> {
        let values = match number {
            &Number::Literal(value) => return Ok(Values::Same(value)),
            &Number::Name(slot) if slot != column.slot => {
                return Ok(Values::Same(self.names[slot]));
            }
            Number::Name(_) => Ok(Values::Each(column.members.to_vec())),
            Number::Binary(operator, operands) => operator
                .apply(self.values(&operands[0], column)?, self.values(&operands[1], column)?),
            Number::Sqrt(square) => self.values(square, column)?.map(square_root),
            Number::Fold(fold, list) if list.slots_read >> column.slot & 1 == 0 => {
                Ok(Values::Same(self.fold(*fold, list)?))
            }
            Number::Fold(fold, list) => {
                let mut values = Vec::new();
                self.for_each_member(column, |this| {
                    this.fold(*fold, list).map(|value| values.push(value))
                })?;
                Ok(Values::Each(values))
            }
        };
        let values = values.map_err(|fault| self.fault(fault))?;
        self.pacer.spend(values.stored().len() as u64)?;
        Ok(values)
    }

    /// For what cannot be done a column at a time.
    pub(super) fn for_each_member(
        &mut self,
        column: Column,
        mut visit: impl FnMut(&mut Self) -> Done,
    ) -> Done {
        column.members.iter().try_for_each(|&member| {
            self.names[column.slot] = member;
            self.pacer.spend(1)?;
            visit(self)
        })
    }

    fn fold(&mut self, fold: Fold, list: &Comprehension) -> Result<i64, Interrupt> {
        // The sum is wide, so that it overflows only if its result does.
        let mut sum = 0_i128;
        let mut least = i64::MAX;
        let mut most = i64::MIN;
        let mut add = |numbers: &[i64]| {
            for &number in numbers {
                least = least.min(number);
                most = most.max(number);
                sum = sum.saturating_add(number.into());
            }
            Ok(())
        };
        self.for_each_column(&list.clauses, &mut |this, column| {
            list.items.iter().try_for_each(|item| match item {
                Item::Numbers(Choice::Single(number)) => {
                    add(&this.values(number, column)?.spread(column.members.len()))
                }
                Item::Numbers(choice) => this.for_each_member(column, |this| {
                    this.walk(choice, &mut |_, members| add(members))
                }),
                Item::Piles(_) => Ok(()),
            })
        })?;
        match fold {
            Fold::Sum => sum.try_into().map_err(|_| self.fault(RuleFault::Overflow)),
            Fold::Min | Fold::Max if least > most => Err(self.fault(RuleFault::EmptyList)),
            Fold::Min => Ok(least),
            Fold::Max => Ok(most),
        }
    }

    /// Runs through `clauses`, and hands `visit` the members of the innermost `for` that pass.
    pub(super) fn for_each_column(
        &mut self,
        clauses: &[Clause],
        visit: &mut dyn FnMut(&mut Self, Column) -> Done,
    ) -> Done {
        let (slot, list, inner) = match clauses {
            [] => return visit(self, NO_COLUMN),
            [Clause::If(condition), inner @ ..] => {
                let holds = self.keep(condition, NO_COLUMN.slot, &mut [0])? > 0;
                return if holds { self.for_each_column(inner, visit) } else { Ok(()) };
            }
            [Clause::For(slot, list), inner @ ..] => (*slot, list, inner),
        };
        let is_innermost = inner.iter().all(|clause| matches!(clause, Clause::If(_)));
        let mut with_members = |this: &mut Self, members: &mut [i64]| {
            if !is_innermost {
                return this.for_each_member(Column { slot, members }, |this| {
                    this.for_each_column(inner, visit)
                });
            }
            let mut kept = members.len();
            for clause in inner {
                if let Clause::If(condition) = clause {
                    kept = this.keep(condition, slot, &mut members[..kept])?;
                }
            }
            if kept > 0 { visit(this, Column { slot, members: &members[..kept] }) } else { Ok(()) }
        };
        list.iter().try_for_each(|choice| self.walk(choice, &mut with_members))
    }

    /// Hands `visit` the members of `choice`, some at a time.
    pub(super) fn walk(
        &mut self,
        choice: &Choice,
        visit: &mut dyn FnMut(&mut Self, &mut [i64]) -> Done,
    ) -> Done {
        match choice {
            Choice::Single(number) => self.number(number).and_then(|only| visit(self, &mut [only])),
            Choice::Range(first, last) => {
                let (mut first, last) = (self.number(first)?, self.number(last)?);
                if first <= last && last.abs_diff(first) >= LONGEST_LIST {
                    return Err(self.fault(RuleFault::LongList));
                }
                while first <= last {
                    let len = last.abs_diff(first).min(COLUMN as u64 - 1) as i64 + 1;
                    self.visit_all(
                        &mut (0..len).map(|step| first + step).collect::<Vec<_>>(),
                        visit,
                    )?;
                    let Some(next) = first.checked_add(len) else { break };
                    first = next;
                }
                Ok(())
            }
            Choice::Divisors(number) => {
                let number = self.number(number)?;
                // The largest divisor of the least number is out of range.
                let size = number.checked_abs().ok_or(self.fault(RuleFault::Overflow))? as u64;
                self.pacer.spend(if size > self.pile.into() { FACTORING } else { 0 })?;
                let divisors = self.lists.divisors.of(size, self.pile)?;
                self.visit_all(
                    &mut divisors.into_iter().map(|divisor| divisor as i64).collect::<Vec<_>>(),
                    visit,
                )
            }
            Choice::Digits(number) => {
                let mut digits: Vec<i64> = digits(self.number(number)?).collect();
                self.visit_all(&mut digits, visit)
            }
            &Choice::Set(set) => {
                let set = self.lists.sets[set].clone();
                let mut members =
                    interval::numbers(&set, self.pile.into()).map(|member| member as i64);
                loop {
                    let mut column: Vec<i64> = members.by_ref().take(COLUMN).collect();
                    self.visit_all(&mut column, visit)?;
                    if column.len() < COLUMN {
                        return Ok(());
                    }
                }
            }
        }
    }

    fn visit_all(
        &mut self,
        members: &mut [i64],
        visit: &mut dyn FnMut(&mut Self, &mut [i64]) -> Done,
    ) -> Done {
        self.pacer.spend(members.len() as u64)?;
        members.chunks_mut(COLUMN).try_for_each(|column| visit(self, column))
    }
}

/// The decimal digits, the last first, without the sign.
pub(super) fn digits(number: i64) -> impl Iterator<Item = i64> {
    let tens = |&rest: &i64| Some(rest / 10).filter(|&rest| rest != 0);
    std::iter::successors(Some(number), tens).map(|rest| (rest % 10).abs())
}
