//! The numbers and clauses of a rule, for one pile.
//!
//! Walking the tree for each member of a `for` would cost far more than the arithmetic. So the
//! members of the innermost `for` go through each operation together, as a *column*. A condition
//! moves the members that pass to the front of their column, and what comes after it sees only
//! those. So a member that has been dropped can raise no error.
//!
//! A column has numbers of 64 bits. If one outgrows those, its expression is worked out again
//! member by member, in [`Wide`] numbers.

use super::arithmetic::{Values, square_root};
use super::cut::Rest;
use super::fault::RuleFault;
use super::lists::Lists;
use super::syntax::{
    Choice, Clause, Comprehension, Fold, Item, Number, Operator, Rule, SLOTS, Slot,
};
use super::wide::Wide;
use crate::error::Interrupt;
use crate::machine::pacer::Pacer;

/// The most members in a column. A few columns fit the first-level cache together.
pub(super) const COLUMN: usize = 512;

/// Roughly the steps of a [`Pacer`] for a gcd, and for anything that is done member by member.
const GCD_STEPS: u64 = 48;
const MEMBER_STEPS: u64 = 16;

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
    pub(super) pile: i64,
}

impl Evaluator<'_, '_> {
    pub(super) fn fault(&self, fault: RuleFault) -> Interrupt {
        fault.at(self.pile as u64)
    }

    /// The value of `number` for the names as they stand.
    #[inline]
    pub(super) fn number(&mut self, number: &Number) -> Result<Wide, Interrupt> {
        match self.values(number, NO_COLUMN)? {
            Some(values) => Ok(values.at(0).into()),
            None => self.wide(number),
        }
    }

    /// The same, where it must fit 64 signed bits.
    pub(super) fn narrow(&mut self, number: &Number) -> Result<i64, Interrupt> {
        self.number(number)?.narrow().map_err(|fault| self.fault(fault))
    }

    fn wide(&mut self, number: &Number) -> Result<Wide, Interrupt> {
        let result = match number {
            &Number::Literal(value) => Ok(value.into()),
            &Number::Name(slot) => Ok(self.lists.names[slot]),
            Number::Binary(operator, operands) => {
                self.pacer.spend(MEMBER_STEPS + 4 * operator.extra_steps())?;
                self.wide(&operands[0])?.apply(*operator, self.wide(&operands[1])?)
            }
            Number::Sqrt(square) => self.wide(square)?.square_root(),
            Number::Fold(fold, list) => Ok(self.fold(*fold, list)?),
        };
        result.map_err(|fault| self.fault(fault))
    }

    /// The values of `number` for a column. `None` if some number on the way outgrows 64 bits.
    pub(super) fn values(
        &mut self,
        number: &Number,
        column: Column,
    ) -> Result<Option<Values>, Interrupt> {
        let mut steps = 1;
        let values = match number {
            &Number::Literal(value) => return Ok(Some(Values::Same(value))),
            &Number::Name(slot) if slot != column.slot => {
                return Ok(self.lists.names[slot].narrow().ok().map(Values::Same));
            }
            Number::Name(_) => Ok(Values::Each(column.members.to_vec())),
            Number::Binary(operator, operands) => {
                let Some(left) = self.values(&operands[0], column)? else { return Ok(None) };
                let Some(right) = self.values(&operands[1], column)? else { return Ok(None) };
                steps += operator.extra_steps();
                operator.apply(left, right)
            }
            Number::Sqrt(square) => {
                let Some(squares) = self.values(square, column)? else { return Ok(None) };
                steps += MEMBER_STEPS / 4;
                squares.map(square_root)
            }
            Number::Fold(fold, list) if list.slots_read >> column.slot & 1 == 0 => {
                self.fold(*fold, list)?.narrow().map(Values::Same)
            }
            Number::Fold(fold, list) => {
                let mut values = Vec::new();
                self.for_each_member(column, |this| {
                    values.push(this.fold(*fold, list)?.narrow());
                    Ok(())
                })?;
                values.into_iter().collect::<Result<_, _>>().map(Values::Each)
            }
        };
        match values {
            Ok(values) => {
                self.pacer.spend(MEMBER_STEPS / 4 + steps * values.stored().len() as u64)?;
                Ok(Some(values))
            }
            Err(RuleFault::Overflow) => Ok(None),
            Err(fault) => Err(self.fault(fault)),
        }
    }

    /// For what cannot be done a column at a time.
    pub(super) fn for_each_member(
        &mut self,
        column: Column,
        mut visit: impl FnMut(&mut Self) -> Done,
    ) -> Done {
        column.members.iter().try_for_each(|&member| {
            self.lists.names[column.slot] = member.into();
            self.pacer.spend(MEMBER_STEPS)?;
            visit(self)
        })
    }

    fn fold(&mut self, fold: Fold, list: &Comprehension) -> Result<Wide, Interrupt> {
        let mut total: Option<Wide> = (fold == Fold::Sum).then_some(0.into());
        let mut add = |this: &Self, next: Wide| {
            let folded = total.map_or(Ok(next), |total| total.fold(fold, next));
            total = Some(folded.map_err(|fault| this.fault(fault))?);
            Ok(())
        };
        self.for_each_column(Rest { clauses: &list.clauses, moves: None }, &mut |this, column| {
            list.items.iter().try_for_each(|item| match item {
                Item::Numbers(Choice::Single(number)) => match this.values(number, column)? {
                    Some(values) => add(this, fold.of(&values.spread(column.members.len()))),
                    None => this.for_each_member(column, |this| {
                        let next = this.wide(number)?;
                        add(this, next)
                    }),
                },
                Item::Numbers(choice) => this.for_each_member(column, |this| {
                    this.walk(choice, None, &mut |this, members| add(this, fold.of(members)))
                }),
                Item::Piles(_) => Ok(()),
            })
        })?;
        total.ok_or_else(|| self.fault(RuleFault::EmptyList))
    }

    /// Runs through the clauses of `rest`, and hands `visit` the members of the innermost `for` that pass.
    pub(super) fn for_each_column(
        &mut self,
        rest: Rest,
        visit: &mut dyn FnMut(&mut Self, Column) -> Done,
    ) -> Done {
        let Some((clause, clauses)) = rest.clauses.split_first() else {
            return visit(self, NO_COLUMN);
        };
        let inner = Rest { clauses, ..rest };
        let (slot, list) = match clause {
            Clause::If(condition) => {
                let holds = self.keep(condition, NO_COLUMN.slot, &mut [0])? > 0;
                return if holds { self.for_each_column(inner, visit) } else { Ok(()) };
            }
            Clause::For(slot, list) => (*slot, list),
        };
        for choice in list {
            if let Choice::Single(number) = choice {
                // It need not fit a column.
                self.lists.names[slot] = self.number(number)?;
                self.pacer.spend(MEMBER_STEPS)?;
                self.for_each_column(inner, visit)?;
            } else {
                self.walk(choice, Some((slot, inner)), &mut |this, members| {
                    this.with_members(slot, members, inner, visit)
                })?;
            }
        }
        Ok(())
    }

    /// Runs through the `inner` clauses for some `members` of the name in `slot`.
    fn with_members(
        &mut self,
        slot: Slot,
        members: &mut [i64],
        inner: Rest,
        visit: &mut dyn FnMut(&mut Self, Column) -> Done,
    ) -> Done {
        if inner.clauses.iter().any(|clause| matches!(clause, Clause::For(..))) {
            let column = Column { slot, members };
            return self.for_each_member(column, |this| this.for_each_column(inner, visit));
        }
        let mut kept = members.len();
        for clause in inner.clauses {
            if let Clause::If(condition) = clause {
                kept = self.keep(condition, slot, &mut members[..kept])?;
            }
        }
        if kept > 0 { visit(self, Column { slot, members: &members[..kept] }) } else { Ok(()) }
    }
}

impl Operator {
    /// Roughly the steps that it takes beyond those of an addition.
    fn extra_steps(self) -> u64 {
        match self {
            Self::Gcd => GCD_STEPS,
            Self::Divide | Self::Remainder | Self::Power => 2,
            _ => 0,
        }
    }
}

impl Fold {
    /// The min, max or sum of one or more `numbers`.
    fn of(self, numbers: &[i64]) -> Wide {
        let each = numbers.iter().copied();
        match self {
            Self::Min => each.fold(i64::MAX, i64::min).into(),
            Self::Max => each.fold(i64::MIN, i64::max).into(),
            Self::Sum => Wide::Exact(each.map(i128::from).sum()),
        }
    }
}
