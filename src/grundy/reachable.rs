//! A rule's value for a pile that is not in its table, from only the piles that it can reach.
//!
//! In a game that divides, a pile of 10^18 reaches a few thousand others. One pass finds them, from
//! the largest down, and gives up if they are too many. A second works out their values, from the
//! smallest up.
//!
//! The two passes share the budget, and each pile starts afresh. So earlier questions can only
//! help it, by having reached it.
//!
//! A pile that could have a table is tried too, as a *shortcut*, but given up far sooner.

use std::collections::BinaryHeap;
use std::ops::Range;
use std::sync::Arc;

use hashbrown::HashMap;
use hashbrown::hash_map::Entry;

use super::table::LARGEST_RULE_PILE;
use crate::error::{Error, Interrupt, Limit, Obstacle, Work};
use crate::game::{Group, Lists, Rule, RuleFault, Sink, Wanted};
use crate::machine::budget::Budget;
use crate::machine::memory::{self, OutOfMemory};
use crate::machine::pacer::{Pacer, Report};
use crate::machine::progress::Progress;
use crate::machine::refusals::Refusals;

/// Roughly the bytes that each pile takes, and the steps to store it and to look it up.
const PILE_BYTES: u64 = 48;
const STORE_STEPS: u64 = 128;
const LOOKUP_STEPS: u64 = 6;

/// A shortcut may reach one in this many of the piles below it. Each costs a few times as much as
/// in a table, so one that fails adds about a tenth to the table's time.
const SHORTCUT_SHARE: u64 = 32;

/// A table below this pile is too quick for a shortcut to pay.
const LEAST_SHORTCUT: u64 = 1 << 12;

/// A search is *quick* if it takes no more steps than this.
const QUICK_STEPS: u64 = 1_000_000;

/// Quick searches may fail for so many steps, and for so many more with each pile that is asked about.
const VAIN_STEPS: u64 = 50 * QUICK_STEPS;
const VAIN_STEPS_PER_PILE: u64 = 500;

/// Beyond that, a search is *thrifty*, and has only the steps for a handful of piles.
const THRIFTY_STEPS: u64 = 1500;

/// The rule's sets are listed this far, whatever the pile.
const LISTED: u64 = 1 << 16;

pub(super) struct Reachable {
    rule: Arc<Rule>,
    /// As in a [rule's table](super::table).
    without_moves: u32,
    lists: Lists,
    /// The values of the latest piles, and of all that they can reach.
    values: HashMap<u64, u32>,
    /// How many piles all shortcuts have reached, whether they failed or not.
    reached_by_shortcuts: u64,
    refused: Refusals<u64>,
    /// The steps that quick searches have spent in vain, and that they may have by now.
    vain_steps: u64,
    most_vain_steps: u64,
}

impl Reachable {
    pub(super) fn new(rule: Arc<Rule>, without_moves: u32) -> Self {
        Self {
            rule,
            without_moves,
            vain_steps: 0,
            most_vain_steps: VAIN_STEPS,
            lists: Lists::default(),
            values: HashMap::new(),
            reached_by_shortcuts: 0,
            refused: Refusals::new(),
        }
    }

    /// Whether `pile` cannot have a table, but may be answered here.
    #[inline]
    pub(super) fn is_needed_for(pile: u64, budget: &Budget) -> bool {
        pile > budget.max_table.min(LARGEST_RULE_PILE) && Rule::fits(pile)
    }

    /// The value of a pile that is [explored](Self::explore), or that such a pile can reach.
    pub(super) fn value(&self, pile: u64) -> u64 {
        if pile == 0 { self.without_moves.into() } else { self.values[&pile].into() }
    }

    #[inline]
    pub(super) fn has(&self, pile: u64) -> bool {
        self.values.contains_key(&pile)
    }

    /// Like [`Self::explore`], if that is quick. A batch does not pay much in vain again and again.
    pub(super) fn explore_if_quick(&mut self, pile: u64, budget: &mut Budget) -> Result<(), Error> {
        if !Rule::fits(pile) {
            return Ok(());
        }
        self.most_vain_steps += VAIN_STEPS_PER_PILE;
        let is_thrifty = self.vain_steps > self.most_vain_steps;
        let most_steps = if is_thrifty { THRIFTY_STEPS } else { QUICK_STEPS };
        let mut survey = Survey { most_steps, ..Survey::new(most_steps / STORE_STEPS, budget) };
        match self.explore_by(pile, &mut survey, budget) {
            Ok(None) => {}
            Err(error @ (Error::TimedOut | Error::Stopped)) => return Err(error),
            _ if is_thrifty => {}
            Ok(Some(_)) | Err(_) => self.vain_steps += survey.spent + 4 * STORE_STEPS,
        }
        Ok(())
    }

    /// Whether a shortcut to `pile` may be much quicker than the `missing` piles of the table. In a
    /// long batch it is not, since one table serves all.
    pub(super) fn is_worth_a_try(&self, pile: u64, missing: u64) -> bool {
        self.reached_by_shortcuts < missing / SHORTCUT_SHARE || self.values.contains_key(&pile)
    }

    /// Like [`Self::explore`], as a shortcut. False if it fails, and the table must say why.
    pub(super) fn explore_if_few(&mut self, pile: u64, budget: &mut Budget) -> Result<bool, Error> {
        if pile < LEAST_SHORTCUT {
            return Ok(self.values.contains_key(&pile));
        }
        let mut survey = Survey::new(pile / SHORTCUT_SHARE, budget);
        let explored = self.explore_by(pile, &mut survey, budget);
        self.reached_by_shortcuts += (survey.done.len() + survey.waiting.len()) as u64;
        match explored {
            Err(error @ (Error::TimedOut | Error::Stopped)) => Err(error),
            explored => Ok(explored == Ok(None)),
        }
    }

    /// Whether the shortcut to `pile` has failed only for want of steps.
    pub(super) fn lacks_steps_for(&self, pile: u64) -> bool {
        self.refused.get(&pile).is_some_and(|obstacle| obstacle.limit == Limit::Steps)
    }

    /// Works out the values of `pile` and of all that it can reach, or says what stands in the way.
    pub(super) fn explore(
        &mut self,
        pile: u64,
        budget: &mut Budget,
    ) -> Result<Option<Obstacle>, Error> {
        self.explore_by(pile, &mut Survey::new(LARGEST_RULE_PILE, budget), budget)
    }

    fn explore_by(
        &mut self,
        pile: u64,
        survey: &mut Survey,
        budget: &mut Budget,
    ) -> Result<Option<Obstacle>, Error> {
        // What a known pile reaches is part of what fitted the budget before.
        if pile == 0 || self.values.contains_key(&pile) {
            return Ok(None);
        }
        budget.check_time()?;
        let explored =
            self.survey(pile, survey, budget).and_then(|()| self.evaluate(survey, budget));
        match explored.and_then(|()| self.keep(std::mem::take(&mut survey.found), budget)) {
            Ok(()) => Ok(None),
            Err(Interrupt::Spent(limit)) => {
                let obstacle = survey.obstacle(pile, limit);
                if survey.most_steps > QUICK_STEPS {
                    self.refused.insert(pile, obstacle);
                }
                Ok(Some(obstacle))
            }
            Err(interrupt) => Err(interrupt.before(pile)),
        }
    }

    /// Adds the `found` values to the earlier ones, or has them replace those if both are too many.
    fn keep(&mut self, found: HashMap<u64, u32>, budget: &Budget) -> Result<(), Interrupt> {
        if self.values.is_empty() || (self.values.len() + found.len()) as u64 > most_piles(budget) {
            self.values = found;
            return Ok(());
        }
        memory::ensure(2 * found.allocation_size())?;
        self.values.try_reserve(found.len()).map_err(|_| OutOfMemory)?;
        self.values.extend(found);
        Ok(())
    }

    /// The first pass.
    fn survey(
        &mut self,
        top: u64,
        survey: &mut Survey,
        budget: &mut Budget,
    ) -> Result<(), Interrupt> {
        let allowance = budget.allowance().half().at_most(survey.most_steps);
        let max_table = budget.max_table;
        let report =
            &mut |now: Report| budget.tell(Progress::new(Work::Reach, now.steps, allowance.steps));
        let mut pacer = Pacer::new(report).with_allowance(allowance);
        let surveyed = self.survey_by(top, max_table, survey, &mut pacer);
        survey.spent = pacer.spent();
        surveyed
    }

    fn survey_by(
        &mut self,
        top: u64,
        max_table: u64,
        survey: &mut Survey,
        pacer: &mut Pacer,
    ) -> Result<(), Interrupt> {
        self.lists.cover(&self.rule, LISTED, pacer)?;
        survey.reach(top)?;
        while let Some(pile) = survey.waiting.pop() {
            // Whatever reaches a refused pile has all of that pile's work too. But a failed shortcut
            // says nothing of a larger pile, which may reach more.
            if let Some(obstacle) = self.refused.get(&pile)
                && (pile == top || pile > max_table)
            {
                survey.met = Some(obstacle);
                return Err(Interrupt::Spent(obstacle.limit));
            }
            memory::push(&mut survey.done, pile)?;
            let listed = self.rule.options(pile, &mut self.lists, pacer, survey);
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
            let mut marker =
                Marker { pile, values: &survey.found, marks: &mut marks, has_move: false };
            self.rule.options(pile, &mut self.lists, &mut pacer, &mut marker)?;
            let has_move = marker.has_move;
            let least_missing = marks.iter().take_while(|&&mark| mark == pile).count();
            let value = if has_move { least_missing } else { self.without_moves as usize };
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

/// How many piles a survey may hold. As many more may be kept from earlier ones.
fn most_piles(budget: &Budget) -> u64 {
    budget.allowance().half().bytes / PILE_BYTES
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
    most_steps: u64,
    spent: u64,
    /// The steps that the pacer has yet to count.
    steps: u64,
    /// The most piles that one range has had.
    longest_range: u64,
    /// One list of the rule has more members than any limit would allow.
    has_endless_list: bool,
    /// Why one of the piles was refused before, if it was.
    met: Option<Obstacle>,
}

impl Survey {
    /// It gives up beyond `most` piles, or as many as the budget has room for.
    fn new(most: u64, budget: &Budget) -> Self {
        Self {
            found: HashMap::new(),
            waiting: BinaryHeap::new(),
            done: Vec::new(),
            most_piles: most.min(most_piles(budget)) as usize,
            most_steps: u64::MAX,
            spent: 0,
            steps: 0,
            longest_range: 0,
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
            got_to: self.longest_range.max(self.found.len() as u64),
            is_final: top > LARGEST_RULE_PILE && self.looks_endless(top),
        })
    }

    /// Whether, at the pace so far, the way down from `top` has more piles than any limit allows.
    fn looks_endless(&self, top: u64) -> bool {
        // While only `top` itself has been looked at, its largest option shows the pace.
        let latest = self.done.last().filter(|&&pile| pile < top);
        let Some(&next) = latest.or(self.waiting.peek()) else { return self.has_endless_list };
        let piles_for_all =
            self.done.len() as u128 * u128::from(top) / u128::from((top - next).max(1));
        self.has_endless_list || piles_for_all > LARGEST_RULE_PILE.into()
    }
}

impl Sink for Survey {
    fn range(&mut self, piles: Range<u64>, pacer: &mut Pacer) -> Result<(), Interrupt> {
        let len = piles.end - piles.start;
        self.longest_range = self.longest_range.max(len);
        if len > self.most_piles as u64 || !memory::is_available((len * PILE_BYTES) as usize) {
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
    has_move: bool,
}

impl Sink for Marker<'_> {
    fn range(&mut self, piles: Range<u64>, pacer: &mut Pacer) -> Result<(), Interrupt> {
        self.has_move = true;
        for left in piles {
            pacer.spend(LOOKUP_STEPS)?;
            self.marks[self.values[&left] as usize] = self.pile;
        }
        Ok(())
    }

    fn groups(&mut self, width: usize, groups: &[Group]) -> Result<(), Interrupt> {
        self.has_move |= !groups.is_empty();
        for left in groups.chunks(width) {
            let value = Group::nim_sum(left, |size| self.values[&size].into());
            self.marks[value as usize] = self.pile;
        }
        Ok(())
    }
}
