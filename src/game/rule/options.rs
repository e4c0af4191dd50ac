//! The options that a rule gives one pile: what each of its moves leaves.

use std::ops::Range;

use super::arithmetic::Values;
use super::evaluate::{Column, Done, Evaluator};
use super::fault::RuleFault;
use super::lists::Lists;
use super::syntax::{Choice, Item, Rule, Term, Verb};
use crate::error::Interrupt;
use crate::game::moves::{Group, MOST_GROUPS};
use crate::machine::limits::Pacer;

/// Receives a pile's options, in no order and perhaps repeated. Each leaves only smaller piles.
pub(crate) trait Sink {
    /// Each of `piles` is left by some move.
    fn range(&mut self, piles: Range<u32>, pacer: &mut Pacer) -> Result<(), Interrupt>;

    /// Each `width` of the `groups` together are left by some move. A group may be empty.
    fn groups(&mut self, width: usize, groups: &[Group]) -> Result<(), Interrupt>;
}

impl Rule {
    /// Hands `sink` all options of `pile`.
    pub(crate) fn options(
        &self,
        pile: u32,
        lists: &mut Lists,
        pacer: &mut Pacer,
        sink: &mut dyn Sink,
    ) -> Done {
        if pile == 0 {
            return Ok(());
        }
        lists.cover(self, pile.into(), pacer)?;
        let mut names = [0; super::syntax::SLOTS];
        names[0] = pile.into();
        let mut evaluator = Evaluator { rule: self, lists, pacer, pile, names: &mut names };
        self.moves.iter().try_for_each(|(verb, list)| {
            evaluator.for_each_column(&list.clauses, &mut |evaluator, column| {
                list.items.iter().try_for_each(|item| evaluator.item(*verb, item, column, sink))
            })
        })
    }
}

impl Evaluator<'_, '_> {
    fn item(&mut self, verb: Verb, item: &Item, column: Column, sink: &mut dyn Sink) -> Done {
        match item {
            Item::Piles(terms) => self.several_piles(terms, column, sink),
            Item::Numbers(Choice::Single(number)) => {
                let values = self.values(number, column)?;
                self.single_piles(verb, values.stored(), sink)
            }
            Item::Numbers(Choice::Range(first, last)) => self.for_each_member(column, |this| {
                let (first, last) = (this.number(first)?, this.number(last)?);
                let piles = this.range_left(verb, first, last)?;
                if piles.is_empty() { Ok(()) } else { sink.range(piles, this.pacer) }
            }),
            Item::Numbers(choice) => self.for_each_member(column, |this| {
                this.walk(choice, &mut |this, numbers| this.single_piles(verb, numbers, sink))
            }),
        }
    }

    /// The piles that are left by the moves from `first` to `last`.
    fn range_left(&self, verb: Verb, first: i64, last: i64) -> Result<Range<u32>, Interrupt> {
        let pile = i64::from(self.pile);
        let (start, end) = match verb {
            Verb::Take => (pile - last.clamp(0, pile), pile + 1 - first.clamp(1, pile + 1)),
            Verb::Leave if first <= last && last > pile => {
                return Err(self.fault(RuleFault::MoreStones));
            }
            Verb::Leave => (first.clamp(0, pile), last.clamp(-1, pile - 1) + 1),
        };
        Ok(start as u32..end as u32)
    }

    fn single_piles(&self, verb: Verb, numbers: &[i64], sink: &mut dyn Sink) -> Done {
        let pile = i64::from(self.pile);
        let mut groups = Vec::with_capacity(numbers.len());
        for &number in numbers {
            let left = match verb {
                Verb::Take => pile.saturating_sub(number),
                Verb::Leave if number > pile => return Err(self.fault(RuleFault::MoreStones)),
                Verb::Leave => number,
            };
            if (0..pile).contains(&left) {
                groups.push(Group { size: left as u32, count: 1 });
            }
        }
        sink.groups(1, &groups)
    }

    fn several_piles(&mut self, terms: &[Term], column: Column, sink: &mut dyn Sink) -> Done {
        let mut evaluate =
            |term: &Term| Ok([self.values(&term.size, column)?, self.values(&term.count, column)?]);
        let terms = terms.iter().map(&mut evaluate).collect::<Result<Vec<_>, Interrupt>>()?;
        let len = column.members.len();
        let pile = self.pile;
        // Two plain piles are the common case, and worth a loop of their own.
        let groups = match &terms[..] {
            [[Values::Each(a), Values::Same(1)], [Values::Each(b), Values::Same(1)]]
                if are_legal_pairs(pile, a, b) =>
            {
                let pair = |(&a, &b): (&i64, &i64)| {
                    [a, b].map(|size| Group { size: size as u32, count: 1 })
                };
                Ok(a.iter().zip(b).map(pair).collect::<Vec<_>>().into_flattened())
            }
            terms => {
                let term_at = |term: usize, index| {
                    terms
                        .get(term)
                        .map_or([0; 2], |term| term.each_ref().map(|values| values.at(index)))
                };
                let option = |index| -> [_; MOST_GROUPS] {
                    std::array::from_fn(|term| term_at(term, index))
                };
                legal_options(pile, (0..len).map(option), terms.len())
            }
        };
        self.pacer.spend(len as u64)?;
        sink.groups(terms.len(), &groups.map_err(|fault| self.fault(fault))?)
    }
}

/// Whether each of `firsts`, with its partner in `seconds`, is a move from `pile`.
fn are_legal_pairs(pile: u32, firsts: &[i64], seconds: &[i64]) -> bool {
    let pile = i64::from(pile);
    // No term may be negative. Joining their sign bits needs no branch, so it is done in vectors.
    let signs = |(&first, &second): (&i64, &i64)| {
        let below_pile = |part: i64| (pile - 1).wrapping_sub(part);
        let taken = pile.wrapping_sub(first).wrapping_sub(second);
        first | second | below_pile(first) | below_pile(second) | taken
    };
    firsts.iter().zip(seconds).map(signs).fold(0, |all, signs| all | signs) >= 0
}

/// The first `width` groups of each of `options` that is a move from `pile`. A term is a size and a count.
fn legal_options(
    pile: u32,
    options: impl ExactSizeIterator<Item = [[i64; 2]; MOST_GROUPS]>,
    width: usize,
) -> Result<Vec<Group>, RuleFault> {
    let mut groups = Vec::with_capacity(options.len() * width);
    for terms in options.filter(|terms| terms.as_flattened().iter().all(|&number| number >= 0)) {
        let stones = terms.map(|[size, count]| (size as u64).saturating_mul(count as u64));
        if stones.iter().fold(0, |total, &stones| stones.saturating_add(total)) > pile.into() {
            return Err(RuleFault::MoreStones);
        }
        let mut option = [Group::default(); MOST_GROUPS];
        for ((group, [size, count]), stones) in option.iter_mut().zip(terms).zip(stones) {
            if stones > 0 {
                *group = Group { size: size as u32, count: count as u32 };
            }
        }
        // A part of the pile's own size leaves the pile as it was.
        if option.iter().all(|group| group.size < pile) {
            groups.extend_from_slice(&option[..width]);
        }
    }
    Ok(groups)
}
