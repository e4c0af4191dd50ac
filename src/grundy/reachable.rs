//! A rule's value for a pile above its table, from only the piles that it can reach.
//!
//! In a game that divides, a pile of 10^18 reaches a few thousand others. One pass finds them, from
//! the largest down, and gives up if they are too many. A second works out their values, from the
//! smallest up.
//!
//! The two passes share the budget, and each pile starts afresh. So neither the machine nor the
//! earlier questions decide whether it is answered.

use std::collections::BinaryHeap;
use std::ops::Range;
use std::sync::Arc;

use hashbrown::HashMap;
use hashbrown::hash_map::Entry;

use super::table::LARGEST_RULE_PILE;
use crate::error::{Error, Interrupt, Limit, Obstacle};
use crate::game::{Group, Lists, Rule, RuleFault, Sink, Wanted};
use crate::machine::budget::Budget;
use crate::machine::memory::{self, OutOfMemory};
use crate::machine::pacer::{Pacer, Reading};
use crate::machine::progress::{Progress, Work};
use crate::machine::refusals::Refusals;

/// Roughly the bytes that each pile takes, and the steps to store it and to look it up.
const PILE_BYTES: u64 = 48;
const STORE_STEPS: u64 = 128;
const LOOKUP_STEPS: u64 = 6;

/// The rule's sets are listed this far, whatever the pile.
const LISTED: u64 = 1 << 16;

pub(super) struct Reachable {
    rule: Arc<Rule>,
    lists: Lists,
    /// The values of the latest pile, and of all that it can reach.
    values: HashMap<u64, u32>,
    refused: Refusals<u64>,
}

impl Reachable {
    pub(super) fn new(rule: Arc<Rule>) -> Self {
        Self { rule, lists: Lists::default(), values: HashMap::new(), refused: Refusals::default() }
    }

    /// Whether `pile` cannot have a table, but may be answered here.
    #[inline]
    pub(super) fn is_for(pile: u64, budget: &Budget) -> bool {
        pile > budget.max_table.min(LARGEST_RULE_PILE) && i64::try_from(pile).is_ok()
    }

    /// The value of a pile that is [explored](Self::explore), or that such a pile can reach.
    pub(super) fn value(&self, pile: u64) -> u64 {
        if pile == 0 { 0 } else { self.values[&pile].into() }
    }

    /// Works out the values of `pile` and of all that it can reach.
    pub(super) fn explore(&mut self, pile: u64, budget: &mut Budget) -> Result<(), Error> {
        // What a known pile reaches is part of what fitted the limits before.
        if pile == 0 || self.values.contains_key(&pile) {
            return Ok(());
        }
        self.values = HashMap::new();
        budget.check_time()?;
        self.refused.keep_to(budget);
        let mut survey = Survey::new(budget.allowance().half().bytes / PILE_BYTES);
        let result = self
            .survey(pile, &mut survey, budget)
            .and_then(|()| self.evaluate(&mut survey, budget));
        match result {
            Ok(()) => {
                self.values = survey.found;
                Ok(())
            }
            Err(Interrupt::Spent(limit)) => {
                let obstacle = survey.obstacle(pile, limit);
                self.refused.insert(pile, obstacle);
                Err(budget.refusal(pile, obstacle))
            }
            Err(interrupt) => Err(interrupt.before(pile)),
        }
    }

    /// The first pass.
    fn survey(
        &mut self,
        top: u64,
        survey: &mut Survey,
        budget: &mut Budget,
    ) -> Result<(), Interrupt> {
        let allowance = budget.allowance().half();
        let report =
            &mut |now: Reading| budget.tell(Progress::new(Work::Reach, now.steps, allowance.steps));
        let mut pacer = Pacer::new(report).with_allowance(allowance);
        self.lists.cover(&self.rule, LISTED, &mut pacer)?;
        survey.reach(top)?;
        while let Some(pile) = survey.waiting.pop() {
            // Whatever reaches a refused pile has all of that pile's work, too.
            if let Some(obstacle) = self.refused.get(&pile) {
                survey.met = Some(obstacle);
                return Err(Interrupt::Spent(obstacle.limit));
            }
            memory::push(&mut survey.done, pile)?;
            let listed = self.rule.options(pile, &mut self.lists, &mut pacer, survey);
            if listed == Err(RuleFault::LongList.at(pile)) {
                survey.has_endless_list = true;
                return Err(Interrupt::Spent(Limit::Steps));
            }
            listed?;
            pacer.spend(std::mem::take(&mut survey.steps))?;
        }
        pacer.check()
    }

    /// The second pass. It fills in the values of `survey.found`.
    fn evaluate(&mut self, survey: &mut Survey, budget: &mut Budget) -> Result<(), Interrupt> {
        let go_on = &mut |_| budget.go_on();
        let mut pacer = Pacer::new(go_on);
        // No pile has the mark that the values start with.
        let mut marks = Vec::new();
        let mut largest = 0_usize;
        for &pile in survey.done.iter().rev() {
            // No XOR of values reaches the next power of two, and the least missing one may be that.
            memory::resize(&mut marks, (largest + 1).next_power_of_two() + 1, u64::MAX)?;
            let mut marker = Marker { pile, values: &survey.found, marks: &mut marks };
            self.rule.options(pile, &mut self.lists, &mut pacer, &mut marker)?;
            let value = marks.iter().take_while(|&&mark| mark == pile).count();
            largest = largest.max(value);
            if let Some(entry) = survey.found.get_mut(&pile) {
                *entry = value.try_into().map_err(|_| OutOfMemory)?;
            }
        }
        Ok(())
    }

    pub(super) fn memory(&self) -> usize {
        self.values.allocation_size() + self.lists.memory()
    }
}

/// Wants the moves that lead to `target`.
pub(super) struct ToValue<'a> {
    pub(super) reachable: &'a Reachable,
    pub(super) target: u64,
}

impl Wanted for ToValue<'_> {
    fn has(&self, groups: &[Group]) -> bool {
        Group::nim_sum(groups, |size| self.reachable.value(size)) == self.target
    }
}

/// The piles that have been reached so far.
struct Survey {
    /// Each with room for its value.
    found: HashMap<u64, u32>,
    waiting: BinaryHeap<u64>,
    /// In falling order.
    done: Vec<u64>,
    most_piles: usize,
    /// The steps that the pacer has yet to count.
    steps: u64,
    /// One list of the rule has more members than any limit would allow.
    has_endless_list: bool,
    /// Why one of the piles was refused before, if it was.
    met: Option<Obstacle>,
}

impl Survey {
    fn new(most_piles: u64) -> Self {
        Self {
            found: HashMap::new(),
            waiting: BinaryHeap::new(),
            done: Vec::new(),
            most_piles: most_piles.min(LARGEST_RULE_PILE) as usize,
            steps: 0,
            has_endless_list: false,
            met: None,
        }
    }

    fn reach(&mut self, pile: u64) -> Result<(), Interrupt> {
        memory::make_room_in(&mut self.found)?;
        let is_full = self.found.len() == self.most_piles;
        match self.found.entry(pile) {
            Entry::Occupied(_) => self.steps += LOOKUP_STEPS,
            Entry::Vacant(_) if is_full => return Err(Interrupt::Spent(Limit::Bytes)),
            Entry::Vacant(new) => {
                self.waiting.try_reserve(1).map_err(|_| OutOfMemory)?;
                self.waiting.push(pile);
                new.insert(0);
                self.steps += STORE_STEPS;
            }
        }
        Ok(())
    }

    /// What stood in the way of the piles below `top`, now that `limit` has ended the survey.
    fn obstacle(&self, top: u64, limit: Limit) -> Obstacle {
        self.met.unwrap_or(Obstacle {
            work: Work::Reach,
            limit,
            got_to: self.found.len() as u64,
            is_final: top > LARGEST_RULE_PILE && self.looks_endless(top),
        })
    }

    /// Whether, at the pace so far, the way down from `top` has more piles than any limit allows.
    fn looks_endless(&self, top: u64) -> bool {
        // While only `top` itself has been looked at, its largest option shows the pace.
        let latest = self.done.last().filter(|&&pile| pile < top);
        let next = *latest.or(self.waiting.peek()).unwrap_or(&top);
        let piles_for_all =
            self.done.len() as u128 * u128::from(top) / u128::from((top - next).max(1));
        self.has_endless_list || piles_for_all > LARGEST_RULE_PILE.into()
    }
}

impl Sink for Survey {
    fn range(&mut self, piles: Range<u64>, pacer: &mut Pacer) -> Result<(), Interrupt> {
        let len = piles.end - piles.start;
        if len > self.most_piles as u64 {
            self.has_endless_list = len > LARGEST_RULE_PILE;
            // The largest shows how fast the piles fall.
            self.reach(piles.end - 1)?;
            return Err(Interrupt::Spent(Limit::Bytes));
        }
        for left in piles {
            self.reach(left)?;
            pacer.spend(std::mem::take(&mut self.steps))?;
        }
        Ok(())
    }

    fn groups(&mut self, _: usize, groups: &[Group]) -> Result<(), Interrupt> {
        groups.iter().try_for_each(|group| self.reach(group.size))
    }
}

/// Marks the value of each option of `pile`.
struct Marker<'a> {
    pile: u64,
    values: &'a HashMap<u64, u32>,
    /// For each value, the last pile that had an option of it.
    marks: &'a mut [u64],
}

impl Sink for Marker<'_> {
    fn range(&mut self, piles: Range<u64>, pacer: &mut Pacer) -> Result<(), Interrupt> {
        for left in piles {
            pacer.spend(LOOKUP_STEPS)?;
            self.marks[self.values[&left] as usize] = self.pile;
        }
        Ok(())
    }

    fn groups(&mut self, width: usize, groups: &[Group]) -> Result<(), Interrupt> {
        for left in groups.chunks(width) {
            let value = Group::nim_sum(left, |size| self.values[&size].into());
            self.marks[value as usize] = self.pile;
        }
        Ok(())
    }
}
