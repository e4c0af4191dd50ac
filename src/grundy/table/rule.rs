//! The exact table of a rule, by the definition: mark the value of each option, and take the least
//! one missing.
//!
//! A long range of options is a *window* on the table. Its ends move little from one pile to the
//! next, so the counts of its values are kept, and only the piles at its ends go in or out. The k-th
//! long range of a pile takes over the k-th window. If that was for another range of the rule, it
//! merely has further to move.

use std::ops::Range;
use std::sync::Arc;

use super::cells::{Cell, Cells, with_values};
use super::exact::ExactTable;
use super::multiset::Multiset;
use super::proof::Theorem;
use crate::error::Interrupt;
use crate::game::{Group, Lists, Rule, RuleFault, Sink};
use crate::machine::memory;
use crate::machine::pacer::Pacer;
use crate::machine::threads::Threads;

/// The piles of a rule's table, and its length, have 32 bits.
pub(crate) const LARGEST_RULE_PILE: u64 = u32::MAX as u64 - 1;

/// A range of fewer piles than this is marked pile by pile.
const SHORTEST_WINDOW: usize = 16;

/// Once a pile has this many windows, its other ranges are marked pile by pile.
const MOST_WINDOWS: usize = 16;

/// Roughly the steps that a pile costs besides its options.
const PILE_STEPS: u64 = 36;

pub(crate) struct RuleTable {
    rule: Arc<Rule>,
    /// The value of a pile that has no move. It is 0, except in the table of [lone piles](crate::grundy::Grundy::of_lone_piles).
    without_moves: u32,
    lists: Lists,
    cells: Cells,
    /// For each value, the last pile that had an option of it outside its windows.
    marks: Vec<u32>,
    windows: Vec<Range<u32>>,
    /// The values in all windows together. It is made along with `marks`, and is as long.
    in_windows: Option<Multiset>,
    /// The long ranges of the pile in hand.
    ranges: Vec<Range<u32>>,
}

impl RuleTable {
    pub(crate) fn new(rule: Arc<Rule>, without_moves: u32) -> Self {
        Self {
            rule,
            without_moves,
            lists: Lists::default(),
            cells: Cells::new(),
            marks: Vec::new(),
            windows: Vec::new(),
            in_windows: None,
            ranges: Vec::new(),
        }
    }

    fn next_value(&mut self, pacer: &mut Pacer) -> Result<u32, Interrupt> {
        let pile = self.cells.len() as u32;
        // No XOR of values reaches the next power of two, and the least missing one may be that.
        let values = (self.cells.largest as usize + 1).next_power_of_two() + 1;
        let in_windows = match &mut self.in_windows {
            Some(in_windows) if self.marks.len() == values => in_windows,
            outgrown => {
                *outgrown = None;
                self.windows.clear();
                memory::resize(&mut self.marks, values, u32::MAX)?;
                outgrown.insert(Multiset::new(values)?)
            }
        };
        self.ranges.clear();
        let mut marker = Marker {
            pile,
            cells: &self.cells,
            marks: &mut self.marks,
            ranges: &mut self.ranges,
            has_move: false,
        };
        self.lists.cover(&self.rule, pile.into(), pacer)?;
        self.rule.options(pile.into(), &mut self.lists, pacer, &mut marker)?;
        let has_move = marker.has_move;

        self.windows.resize(self.windows.len().max(self.ranges.len()), 0..0);
        for (index, window) in self.windows.iter_mut().enumerate() {
            let range = self.ranges.get(index).cloned().unwrap_or(0..0);
            let moved =
                with_values!(&self.cells.store, values => slide(window, range, values, in_windows));
            pacer.spend(moved)?;
        }
        let mut value = in_windows.next_missing(0);
        let mut steps = PILE_STEPS;
        while self.marks[value as usize] == pile {
            value = in_windows.next_missing(value + 1);
            steps += 1;
        }
        pacer.spend(steps)?;
        Ok(if has_move { value } else { self.without_moves })
    }
}

/// Moves `window` to `range`, and returns how many piles went in or out.
fn slide<T: Cell>(
    window: &mut Range<u32>,
    range: Range<u32>,
    values: &[T],
    counts: &mut Multiset,
) -> u64 {
    let without = |a: &Range<u32>, b: &Range<u32>| {
        (a.start..a.end.min(b.start)).chain(a.start.max(b.end)..a.end)
    };
    let mut moved = 0;
    without(&range, window).for_each(|entering| {
        counts.insert(values[entering as usize].into());
        moved += 1;
    });
    without(window, &range).for_each(|leaving| {
        counts.remove(values[leaving as usize].into());
        moved += 1;
    });
    *window = range;
    moved
}

struct Marker<'a> {
    pile: u32,
    cells: &'a Cells,
    marks: &'a mut [u32],
    ranges: &'a mut Vec<Range<u32>>,
    has_move: bool,
}

impl Marker<'_> {
    /// Equal piles cancel in pairs, so a group has the value of its size only if its count is odd.
    #[inline(always)]
    fn mark<T: Cell>(&mut self, values: &[T], width: usize, groups: &[Group]) {
        let value =
            |group: &Group| values[group.size as usize].index() * (group.count as usize % 2);
        for option in groups.chunks_exact(width) {
            self.marks[option.iter().fold(0, |sum, group| sum ^ value(group))] = self.pile;
        }
    }
}

impl Sink for Marker<'_> {
    fn range(&mut self, piles: Range<u64>, pacer: &mut Pacer) -> Result<(), Interrupt> {
        self.has_move = true;
        let piles = piles.start as u32..piles.end as u32;
        if piles.len() >= SHORTEST_WINDOW && self.ranges.len() < MOST_WINDOWS {
            self.ranges.push(piles);
            return Ok(());
        }
        with_values!(&self.cells.store, values => {
            for value in &values[piles.start as usize..piles.end as usize] {
                self.marks[value.index()] = self.pile;
            }
        });
        pacer.spend(piles.len() as u64)
    }

    fn groups(&mut self, width: usize, groups: &[Group]) -> Result<(), Interrupt> {
        self.has_move |= !groups.is_empty();
        // With a constant width, the loop over an option's groups is unrolled.
        with_values!(&self.cells.store, values => match width {
            1 => self.mark(values, 1, groups),
            _ => self.mark(values, width, groups),
        });
        Ok(())
    }

    fn pairs(&mut self, firsts: &[i64], seconds: &[i64]) -> Result<(), Interrupt> {
        self.has_move = true;
        with_values!(&self.cells.store, values => {
            for (&first, &second) in firsts.iter().zip(seconds) {
                self.marks[(values[first as usize] ^ values[second as usize]).index()] = self.pile;
            }
        });
        Ok(())
    }
}

impl ExactTable for RuleTable {
    /// A later pile may be an error, or take for ever.
    fn looks_ahead(&self) -> bool {
        false
    }

    #[inline]
    fn cells(&self) -> &Cells {
        &self.cells
    }

    fn restore(&mut self, cells: Cells, _: &mut Pacer) -> Result<(), Interrupt> {
        self.cells = cells;
        Ok(())
    }

    fn grow(&mut self, pile: u64, _: &mut Threads, pacer: &mut Pacer) -> Result<(), Interrupt> {
        if pile > LARGEST_RULE_PILE {
            return Err(RuleFault::HugePile.at(LARGEST_RULE_PILE + 1));
        }
        let len = pile as usize + 1;
        self.cells.reserve_growing(len)?;
        for pile in self.cells.len()..len {
            pacer.done = pile;
            let value = self.next_value(pacer)?;
            self.cells.push(value)?;
        }
        Ok(())
    }

    fn theorem(&self, _: u64) -> Option<Theorem> {
        None
    }

    fn memory(&self) -> usize {
        self.cells.memory() + 2 * size_of_val(&self.marks[..]) + self.lists.memory()
    }
}
