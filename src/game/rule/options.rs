//! The options that a rule gives one pile: what each of its moves leaves.

use std::ops::Range;

use super::arithmetic::Values;
use super::cut::Rest;
use super::evaluate::{Column, Done, Evaluator};
use super::fault::RuleFault;
use super::lists::Lists;
use super::syntax::{Choice, Item, Number, Rule, Term, Verb};
use super::wide::Wide;
use crate::error::Interrupt;
use crate::game::moves::{Group, MOST_GROUPS};
use crate::machine::pacer::Pacer;

/// Receives a pile's options, in no order and perhaps repeated. Each leaves only smaller piles.
pub(crate) trait Sink {
    /// Each of `piles` is left by some move. There is one at least.
    fn range(&mut self, piles: Range<u64>, pacer: &mut Pacer) -> Result<(), Interrupt>;

    /// Each `width` of the `groups` together are left by some move. A group may be empty.
    fn groups(&mut self, width: usize, groups: &[Group]) -> Result<(), Interrupt>;

    /// Each of `firsts` is left by some move, beside its partner in `seconds`. None is negative.
    fn pairs(&mut self, firsts: &[i64], seconds: &[i64]) -> Result<(), Interrupt> {
        let sizes = firsts.iter().zip(seconds).flat_map(|(&first, &second)| [first, second]);
        self.groups(2, &Vec::from_iter(sizes.map(|size| Group { size: size as u64, count: 1 })))
    }
}

/// Roughly the steps that a sink takes for each pile that a move leaves.
const SINK_STEPS: u64 = 2;

impl Rule {
    /// Whether a rule can be worked out for `pile` at all.
    #[inline]
    pub(crate) fn fits(pile: u64) -> bool {
        i64::try_from(pile).is_ok()
    }

    /// Hands `sink` all options of `pile`. The `lists` must have been [made](Lists::cover).
    pub(crate) fn options(
        &self,
        pile: u64,
        lists: &mut Lists,
        pacer: &mut Pacer,
        sink: &mut dyn Sink,
    ) -> Done {
        if pile == 0 {
            return Ok(());
        }
        let pile = i64::try_from(pile).map_err(|_| RuleFault::HugePile.at(1 << 63))?;
        lists.names[0] = pile.into();
        let mut evaluator = Evaluator { rule: self, lists, pacer, pile };
        self.moves.iter().try_for_each(|(verb, list)| {
            let whole = Rest { clauses: &list.clauses, moves: Some((*verb, &list.items)) };
            evaluator.for_each_column(whole, &mut |evaluator, column| {
                list.items.iter().try_for_each(|item| evaluator.item(*verb, item, column, sink))
            })
        })
    }
}

impl Evaluator<'_, '_> {
    fn item(&mut self, verb: Verb, item: &Item, column: Column, sink: &mut dyn Sink) -> Done {
        match item {
            Item::Piles(terms) => self.several_piles(terms, column, sink),
            Item::Numbers(Choice::Single(number)) => match self.values(number, column)? {
                Some(values) => self.single_piles(verb, values.stored(), sink),
                None => self.for_each_member(column, |this| {
                    let only = this.number(number)?;
                    this.range_of_piles(verb, [only, only], sink)
                }),
            },
            Item::Numbers(Choice::Range(first, last)) => self.for_each_member(column, |this| {
                let ends = [this.number(first)?, this.number(last)?];
                this.range_of_piles(verb, ends, sink)
            }),
            Item::Numbers(choice) => self.for_each_member(column, |this| {
                this.walk(choice, None, &mut |this, numbers| this.single_piles(verb, numbers, sink))
            }),
        }
    }

    /// The moves that take or leave each number from `first` to `last`.
    fn range_of_piles(
        &mut self,
        verb: Verb,
        [first, last]: [Wide; 2],
        sink: &mut dyn Sink,
    ) -> Done {
        let pile = i128::from(self.pile);
        if verb == Verb::Leave
            && last.capped() > pile
            && !first.compare(last).is_ok_and(|order| order.is_gt())
        {
            return Err(self.fault(RuleFault::MoreStones));
        }
        let (first, last) = (first.capped(), last.capped());
        let piles = match verb {
            Verb::Take => pile - last.clamp(0, pile)..pile + 1 - first.clamp(1, pile + 1),
            Verb::Leave => first.clamp(0, pile)..last.clamp(-1, pile - 1) + 1,
        };
        if piles.is_empty() {
            Ok(())
        } else {
            sink.range(piles.start as u64..piles.end as u64, self.pacer)
        }
    }

    fn single_piles(&mut self, verb: Verb, numbers: &[i64], sink: &mut dyn Sink) -> Done {
        let pile = self.pile;
        let mut groups = Vec::with_capacity(numbers.len());
        for &number in numbers {
            let left = match verb {
                Verb::Take => pile.saturating_sub(number),
                Verb::Leave if number > pile => return Err(self.fault(RuleFault::MoreStones)),
                Verb::Leave => number,
            };
            if (0..pile).contains(&left) {
                groups.push(Group { size: left as u64, count: 1 });
            }
        }
        self.pacer.spend(SINK_STEPS * (4 + numbers.len() as u64))?;
        sink.groups(1, &groups)
    }

    fn several_piles(&mut self, terms: &[Term], column: Column, sink: &mut dyn Sink) -> Done {
        let len = column.members.len();
        self.pacer.spend(SINK_STEPS * (terms.len() * len) as u64)?;
        let mut groups = Vec::new();
        let Some(columns) = self.columns_of(terms, column)? else {
            self.for_each_member(column, |this| this.push_wide_option(terms, &mut groups))?;
            return sink.groups(terms.len(), &groups);
        };
        // Two plain piles are the common case, and worth a loop of their own.
        if let [[Values::Each(firsts), Values::Same(1)], [Values::Each(seconds), Values::Same(1)]] =
            &columns[..]
            && are_smaller_piles(self.pile, firsts)
            && are_smaller_piles(self.pile, seconds)
        {
            return sink.pairs(firsts, seconds);
        }
        groups.reserve(terms.len() * len);
        let mut option = [[0; 2]; MOST_GROUPS];
        for index in 0..len {
            for (term, [sizes, counts]) in option.iter_mut().zip(&columns) {
                *term = [sizes.at(index), counts.at(index)];
            }
            push_option(self.pile, &option[..terms.len()], &mut groups)
                .map_err(|fault| self.fault(fault))?;
        }
        sink.groups(terms.len(), &groups)
    }

    /// The sizes and the counts of each term. `None` if some number outgrows 64 bits.
    fn columns_of(
        &mut self,
        terms: &[Term],
        column: Column,
    ) -> Result<Option<Vec<[Values; 2]>>, Interrupt> {
        let mut columns = Vec::with_capacity(terms.len());
        for Term { size, count } in terms {
            let Some(sizes) = self.values(size, column)? else { return Ok(None) };
            let Some(counts) = self.values(count, column)? else { return Ok(None) };
            columns.push([sizes, counts]);
        }
        Ok(Some(columns))
    }

    /// Like [`push_option`], for the names as they stand and with numbers of any size.
    fn push_wide_option(&mut self, terms: &[Term], groups: &mut Vec<Group>) -> Done {
        let mut capped = |number: &Number| self.number(number).map(Wide::capped);
        let wide = terms.iter().map(|term| Ok([capped(&term.size)?, capped(&term.count)?]));
        let wide: Vec<[i128; 2]> = wide.collect::<Result<_, Interrupt>>()?;
        if wide.as_flattened().iter().any(|&number| number < 0) {
            return Ok(());
        }
        let narrow = |[size, count]: [i128; 2]| match (size.try_into(), count.try_into()) {
            (Ok(size), Ok(count)) => Ok([size, count]),
            (Ok(0), _) | (_, Ok(0)) => Ok([0, 0]),
            (Err(_), _) => Err(RuleFault::MoreStones),
            (_, Err(_)) => Err(RuleFault::Overflow),
        };
        let option: Result<Vec<[i64; 2]>, _> = wide.into_iter().map(narrow).collect();
        let pushed = option.and_then(|option| push_option(self.pile, &option, groups));
        pushed.map_err(|fault| self.fault(fault))
    }
}

/// Whether all `sizes` are from 0 to `pile` − 1.
fn are_smaller_piles(pile: i64, sizes: &[i64]) -> bool {
    // Joining sign bits needs no branch, so it is done in vectors.
    sizes.iter().fold(0, |signs, &size| signs | size | (pile - 1).wrapping_sub(size)) >= 0
}

/// Appends a group for each of `terms`, if together they are a move from `pile`. A term is a size
/// and a count.
#[inline]
fn push_option(pile: i64, terms: &[[i64; 2]], groups: &mut Vec<Group>) -> Result<(), RuleFault> {
    if terms.as_flattened().iter().any(|&number| number < 0) {
        return Ok(());
    }
    let group = |&[size, count]: &[i64; 2]| {
        if size == 0 || count == 0 {
            Group::default()
        } else {
            Group { size: size as u64, count: count as u64 }
        }
    };
    let stones =
        terms.iter().map(group).map(|group| u128::from(group.size) * u128::from(group.count));
    let stones: u128 = stones.sum();
    if terms.iter().any(|term| group(term).size >= pile as u64) {
        // The pile alone, as it was, is no move.
        return if stones == pile as u128 { Ok(()) } else { Err(RuleFault::MoreStones) };
    }
    if stones > u64::MAX.into() {
        return Err(RuleFault::TooManyStones);
    }
    groups.extend(terms.iter().map(group));
    Ok(())
}
