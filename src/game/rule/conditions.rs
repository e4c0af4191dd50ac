//! The conditions of a rule, for a column of members at a time.

use super::evaluate::{Column, Evaluator};
use super::syntax::{Choice, Comparison, Condition, Link, Number, Slot};
use crate::error::Interrupt;

impl Evaluator<'_, '_> {
    /// Moves the `members` of `slot` for which `condition` holds to the front, and counts them.
    pub(super) fn keep(
        &mut self,
        condition: &Condition,
        slot: Slot,
        members: &mut [i64],
    ) -> Result<usize, Interrupt> {
        match condition {
            Condition::And(both) => {
                let kept = self.keep(&both[0], slot, members)?;
                self.keep(&both[1], slot, &mut members[..kept])
            }
            Condition::Or(either) => {
                let kept = self.keep(&either[0], slot, members)?;
                Ok(kept + self.keep(&either[1], slot, &mut members[kept..])?)
            }
            Condition::Not(denied) => {
                let kept = self.keep(denied, slot, members)?;
                members.rotate_left(kept);
                Ok(members.len() - kept)
            }
            Condition::Chain(first, links) => {
                let mut left = first;
                let mut kept = members.len();
                for link in links {
                    kept = self.keep_by_link(left, link, slot, &mut members[..kept])?;
                    if let Link::Compare(_, right) = link {
                        left = right;
                    }
                }
                Ok(kept)
            }
        }
    }

    fn keep_by_link(
        &mut self,
        left: &Number,
        link: &Link,
        slot: Slot,
        members: &mut [i64],
    ) -> Result<usize, Interrupt> {
        if members.is_empty() {
            return Ok(0);
        }
        let column = Column { slot, members };
        let passes = match link {
            Link::Compare(comparison, right) => self.compare(left, *comparison, right, column)?,
            Link::In(list) => self.are_in(left, list, column)?,
            Link::NotIn(list) => {
                self.are_in(left, list, column)?.iter().map(|is_in| !is_in).collect()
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

    fn compare(
        &mut self,
        left: &Number,
        comparison: Comparison,
        right: &Number,
        column: Column,
    ) -> Result<Vec<bool>, Interrupt> {
        if let Some(left) = self.values(left, column)?
            && let Some(right) = self.values(right, column)?
        {
            let holds = |index| comparison.holds(left.at(index).cmp(&right.at(index)));
            return Ok((0..column.members.len()).map(holds).collect());
        }
        let mut passes = Vec::new();
        self.for_each_member(column, |this| {
            let order = this.number(left)?.compare(this.number(right)?);
            passes.push(comparison.holds(order.map_err(|fault| this.fault(fault))?));
            Ok(())
        })?;
        Ok(passes)
    }

    fn are_in(
        &mut self,
        number: &Number,
        list: &[Choice],
        column: Column,
    ) -> Result<Vec<bool>, Interrupt> {
        let values = self.values(number, column)?;
        let mut passes = Vec::new();
        self.for_each_member(column, |this| {
            let value = match &values {
                Some(values) => values.at(passes.len()).into(),
                None => this.number(number)?,
            };
            this.pacer.spend(2 * list.len() as u64)?;
            let mut is_found = false;
            for choice in list {
                is_found = is_found || this.contains(choice, value)?;
            }
            passes.push(is_found);
            Ok(())
        })?;
        Ok(passes)
    }
}
