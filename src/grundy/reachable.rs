//! A rule's value for a pile above its table, from only the piles that it can reach.
//!
//! In a game that divides, a pile of 10^18 reaches a few thousand others. One pass finds them, from
//! the largest down, and gives up if they are too many. A second works out their values, from the
//! smallest up.
//!
//! The limits count piles, moves and steps, never seconds, and each pile starts afresh. So neither
//! the machine nor the earlier questions decide whether it is answered.

use std::collections::BinaryHeap;
use std::ops::Range;
use std::sync::Arc;

use hashbrown::HashMap;
use hashbrown::hash_map::Entry;

use super::table::LARGEST_RULE_PILE;
use crate::error::{Error, Interrupt, Obstacle};
use crate::game::{Group, Lists, Rule, RuleFault, Sink, Wanted};
use crate::machine::budget::Budget;
use crate::machine::memory::{self, OutOfMemory};
use crate::machine::pacer::{OnProgress, Pacer};

/// A pile may reach a tenth as many piles as a table may have.
const MOVES_PER_PILE: u64 = 10;

/// A rule may also work long and find no move. So the steps are limited too: to this many for each
/// move that is allowed, but never to fewer than take about a second.
const STEPS_PER_MOVE: u64 = 25;
const FEWEST_STEPS: u64 = 250_000_000;

/// Roughly the steps to look a pile up.
const LOOKUP_STEPS: u64 = 4;

/// The rule's sets are listed this far, whatever the pile.
const LISTED: u64 = 1 << 16;

pub(super) struct Reachable {
    rule: Arc<Rule>,
    lists: Lists,
    /// The values of the latest pile, and of all that it can reach.
    values: HashMap<u64, u32>,
}

impl Reachable {
    pub(super) fn new(rule: Arc<Rule>) -> Self {
        Self { rule, lists: Lists::default(), values: HashMap::new() }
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
        let max_table = budget.max_table;
        let mut survey = Survey::new(max_table);
        let go_on = &mut |_| budget.go_on();
        let result =
            self.survey(pile, &mut survey, go_on).and_then(|()| self.evaluate(&mut survey, go_on));
        match result {
            Ok(()) => {
                self.values = survey.found;
                Ok(())
            }
            Err(Interrupt::PastAllowance) => {
                let is_hopeless = pile > LARGEST_RULE_PILE && survey.looks_endless(pile);
                let obstacle =
                    if is_hopeless { Obstacle::ReachesCountless } else { Obstacle::ReachesTooMany };
                Err(Error::PastMaxTable { pile, max_table, obstacle })
            }
            Err(interrupt) => Err(interrupt.before(pile)),
        }
    }

    /// The first pass.
    fn survey(
        &mut self,
        top: u64,
        survey: &mut Survey,
        go_on: OnProgress,
    ) -> Result<(), Interrupt> {
        self.lists.cover(&self.rule, LISTED, &mut Pacer::new(go_on))?;
        let steps = survey.moves_left.saturating_mul(STEPS_PER_MOVE).max(FEWEST_STEPS);
        let mut pacer = Pacer::new(go_on).with_allowance(steps);
        survey.reach(top)?;
        while let Some(pile) = survey.waiting.pop() {
            memory::push(&mut survey.done, pile)?;
            let listed = self.rule.options(pile, &mut self.lists, &mut pacer, survey);
            if listed == Err(RuleFault::LongList.at(pile)) {
                survey.has_endless_list = true;
                return Err(Interrupt::PastAllowance);
            }
            listed?;
        }
        pacer.check()
    }

    /// The second pass. It replaces the marks in `survey.found` by values.
    fn evaluate(&mut self, survey: &mut Survey, go_on: OnProgress) -> Result<(), Interrupt> {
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
    /// Each with a mark: how many piles were done when a move last left it alone.
    found: HashMap<u64, u32>,
    waiting: BinaryHeap<u64>,
    /// In falling order.
    done: Vec<u64>,
    most_piles: usize,
    moves_left: u64,
    /// One list of the rule has more members than any limit would allow.
    has_endless_list: bool,
}

impl Survey {
    fn new(max_table: u64) -> Self {
        Self {
            found: HashMap::new(),
            waiting: BinaryHeap::new(),
            done: Vec::new(),
            most_piles: (max_table / MOVES_PER_PILE).min(LARGEST_RULE_PILE) as usize,
            moves_left: max_table,
            has_endless_list: false,
        }
    }

    /// Takes in `pile`, and returns its mark.
    fn reach(&mut self, pile: u64) -> Result<&mut u32, Interrupt> {
        memory::make_room_in(&mut self.found)?;
        let is_full = self.found.len() == self.most_piles;
        match self.found.entry(pile) {
            Entry::Occupied(known) => Ok(known.into_mut()),
            Entry::Vacant(_) if is_full => Err(Interrupt::PastAllowance),
            Entry::Vacant(new) => {
                self.waiting.try_reserve(1).map_err(|_| OutOfMemory)?;
                self.waiting.push(pile);
                Ok(new.insert(0))
            }
        }
    }

    /// Takes in a move that leaves the one pile `left`. If the rule lists it twice, it counts once.
    fn move_to(&mut self, left: u64) -> Result<(), Interrupt> {
        let mark = self.done.len() as u32;
        let is_new = std::mem::replace(self.reach(left)?, mark) != mark;
        if is_new { self.count_move() } else { Ok(()) }
    }

    fn count_move(&mut self) -> Result<(), Interrupt> {
        self.moves_left = self.moves_left.checked_sub(1).ok_or(Interrupt::PastAllowance)?;
        Ok(())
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
            return Err(Interrupt::PastAllowance);
        }
        for left in piles {
            pacer.spend(LOOKUP_STEPS)?;
            self.move_to(left)?;
        }
        Ok(())
    }

    fn groups(&mut self, width: usize, groups: &[Group]) -> Result<(), Interrupt> {
        for left in groups.chunks(width) {
            if let [Group { size, count: 1 }] = *left {
                self.move_to(size)?;
                continue;
            }
            self.count_move()?;
            for group in left {
                self.reach(group.size)?;
            }
        }
        Ok(())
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
