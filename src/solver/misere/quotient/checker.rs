//! The check that a monoid decides misère play. It trusts nothing of the finder, and shares no code with it.
//!
//! Each pile has a class, and a position has the product of its piles' classes. Let W(X) be the
//! classes z beside which X has a winning move: some option of X, times z, is a lost class. The lost
//! classes are right if
//!
//! - (A) no pile, times a class of its own W, is lost; and
//! - (B) each position that has a move, and whose class is not lost, has the identity in its W.
//!
//! The proof is by induction on a position X. If its class is not lost, then by (B) some option is
//! lost, so X is won. If its class is lost, suppose that X has a winning move in a pile h, and
//! write X as h + Y. Then the class of Y is in W(h), which contradicts (A). Piles with no move are
//! dropped, and the empty position is won, so the identity must not be a lost class.
//!
//! (B) is about infinitely many positions, but only about their [`Pair`]s: the class and the W. The pair of a
//! sum follows from those of its parts, and its W grows with theirs. So it is enough to check the pairs
//! whose W is minimal, which are few. The theorem follows Plambeck and Siegel (2008).

use std::collections::VecDeque;
use std::ops::Range;

use super::monoid::{Class, IDENTITY, Monoid};
use super::period;
use super::set::Set;
use crate::error::Interrupt;
use crate::game::{Group, Options, Sink};
use crate::grundy::period::Period;
use crate::machine::memory::{self, OutOfMemory};
use crate::machine::pacer::Pacer;

/// A monoid and the classes of the piles from 0, which together decide every position of those
/// piles. There is no way to make one but through the check.
pub(crate) struct Checked {
    monoid: Monoid,
    classes: Vec<Class>,
    /// The proved period of those classes, which then decide the positions of all piles.
    period: Option<Period>,
    /// For each class x, the classes z for which x·z is lost.
    lost_beside: Vec<Set>,
    /// For each class, the minimal ones among the W of its positions.
    minimal: Vec<Vec<Set>>,
}

pub(super) enum Finding {
    Accepted(Checked),
    /// These piles cannot have the classes that were claimed for them.
    Refused(Vec<u64>),
}

struct Pair {
    class: Class,
    wins: Set,
}

impl Checked {
    /// Checks the claim that the piles from 0 have `classes`. The piles `first` are taken first, so
    /// that a failure is blamed on the others.
    pub(super) fn check(
        monoid: Monoid,
        classes: Vec<Class>,
        first: &[u64],
        options: &mut Options,
        pacer: &mut Pacer,
    ) -> Result<Finding, Interrupt> {
        let mut lost_beside = Vec::new();
        for class in monoid.classes() {
            pacer.spend(monoid.len() as u64 / 2)?;
            lost_beside.push(Set::of(monoid.len(), |z| monoid.is_lost(monoid.row(class)[z]))?);
        }
        let minimal = monoid.classes().map(|_| Vec::new()).collect();
        let piles = 0..classes.len() as u64;
        let mut checked = Self { monoid, classes, period: None, lost_beside, minimal };
        let mut refused = Vec::new();
        for pile in first.iter().copied().chain(piles.filter(|pile| !first.contains(pile))) {
            let class = checked.classes[pile as usize];
            let is_admitted = match checked.wins_of(pile, options, pacer)? {
                Some(wins) => checked.admit(class, &wins, pacer)?,
                None => class == IDENTITY,
            };
            if !is_admitted {
                memory::push(&mut refused, pile)?;
            }
        }
        Ok(if refused.is_empty() { Finding::Accepted(checked) } else { Finding::Refused(refused) })
    }

    /// Adds the next pile, if some class passes the check for it. Otherwise nothing changes.
    pub(super) fn add_pile(
        &mut self,
        options: &mut Options,
        pacer: &mut Pacer,
    ) -> Result<Option<Class>, Interrupt> {
        let pile = self.classes.len();
        let Some(wins) = self.wins_of(pile as u64, options, pacer)? else {
            memory::push(&mut self.classes, IDENTITY)?;
            return Ok(Some(IDENTITY));
        };
        for class in self.monoid.classes() {
            if self.admit(class, &wins, pacer)? {
                memory::push(&mut self.classes, class)?;
                return Ok(Some(class));
            }
        }
        Ok(None)
    }

    /// Whether the classes so far prove a period. Only those of an octal game can.
    pub(super) fn prove_period(
        &mut self,
        options: &Options,
        pacer: &mut Pacer,
    ) -> Result<bool, Interrupt> {
        if let Some(largest_take) = options.game().largest_octal_take() {
            self.period = period::prove(&self.classes, largest_take, pacer)?;
        }
        Ok(self.period.is_some())
    }

    /// The W of `pile`; `None` if it has no move.
    fn wins_of(
        &self,
        pile: u64,
        options: &mut Options,
        pacer: &mut Pacer,
    ) -> Result<Option<Set>, Interrupt> {
        let mut reached =
            Reached { checked: self, is_reached: memory::filled(false, self.monoid.len())? };
        options.feed(pile, pacer, &mut reached)?;
        let mut wins = None;
        for (_, more) in
            reached.is_reached.iter().zip(&self.lost_beside).filter(|(is_reached, _)| **is_reached)
        {
            pacer.spend(more.steps())?;
            match &mut wins {
                None => wins = Some(more.try_clone()?),
                Some(wins) => wins.unite(more),
            }
        }
        Ok(wins)
    }

    /// Whether (A) and (B) still hold with a pile of `class` whose W is `wins`. If so, it takes in
    /// the pairs of all positions that have that pile.
    fn admit(&mut self, class: Class, wins: &Set, pacer: &mut Pacer) -> Result<bool, Interrupt> {
        pacer.spend(wins.steps())?;
        let pile = Pair { class, wins: wins.try_clone()? };
        if wins.meets(&self.lost_beside[usize::from(class)]) || !self.has_needed_move(&pile) {
            return Ok(false);
        }
        if is_covered(&self.minimal, &pile, pacer)? {
            return Ok(true);
        }
        let mut queue = VecDeque::new();
        let mut added: Vec<Vec<Set>> = self.monoid.classes().map(|_| Vec::new()).collect();
        let mut known = self
            .monoid
            .classes()
            .zip(&self.minimal)
            .flat_map(|(class, sets)| sets.iter().map(move |set| (class, set)));
        let mut next = Some(Pair { class, wins: wins.try_clone()? });
        while let Some(pair) = next {
            if !self.has_needed_move(&pair) {
                return Ok(false);
            }
            if !is_covered(&self.minimal, &pair, pacer)? && !is_covered(&added, &pair, pacer)? {
                queue.try_reserve(1).map_err(|_| OutOfMemory)?;
                queue.push_back(self.sum(pair.class, &pair.wins, &pile, pacer)?);
                insert(&mut added[usize::from(pair.class)], pair.wins)?;
            }
            next = match known.next() {
                Some((class, set)) => Some(self.sum(class, set, &pile, pacer)?),
                None => queue.pop_front(),
            };
        }
        for (minimal, added) in self.minimal.iter_mut().zip(added) {
            added.into_iter().try_for_each(|set| insert(minimal, set))?;
        }
        Ok(true)
    }

    /// Condition (B), for one pair.
    fn has_needed_move(&self, pair: &Pair) -> bool {
        self.monoid.is_lost(pair.class) || pair.wins.has(IDENTITY)
    }

    /// The pair of a position of `class` and `wins`, beside `other`. A move is in one of the two.
    fn sum(
        &self,
        class: Class,
        wins: &Set,
        other: &Pair,
        pacer: &mut Pacer,
    ) -> Result<Pair, Interrupt> {
        pacer.spend(self.monoid.len() as u64)?;
        let (row, other_row) = (self.monoid.row(class), self.monoid.row(other.class));
        let wins = Set::of(self.monoid.len(), |z| wins.has(other_row[z]) | other.wins.has(row[z]))?;
        Ok(Pair { class: self.monoid.times(class, other.class), wins })
    }

    pub(super) fn monoid(&self) -> &Monoid {
        &self.monoid
    }

    pub(super) fn period(&self) -> Option<Period> {
        self.period
    }

    /// The largest pile that has a class.
    pub(crate) fn last_pile(&self) -> u64 {
        if self.period.is_some() { u64::MAX } else { self.classes.len() as u64 - 1 }
    }

    /// The class of a pile up to the [last](Self::last_pile).
    #[inline]
    pub(super) fn class_of(&self, pile: u64) -> Class {
        self.classes[self.period.map_or(pile, |period| period.reduce(pile)) as usize]
    }

    pub(super) fn memory(&self) -> usize {
        let sets = self.minimal.iter().flatten().chain(&self.lost_beside);
        self.monoid.memory() + size_of_val(&self.classes[..]) + sets.map(Set::memory).sum::<usize>()
    }
}

/// Whether `sets`, which are listed by class, have one of the pair's class within the pair's W.
fn is_covered(sets: &[Vec<Set>], pair: &Pair, pacer: &mut Pacer) -> Result<bool, Interrupt> {
    let of_class = &sets[usize::from(pair.class)];
    pacer.spend(of_class.len() as u64 * 4)?;
    Ok(of_class.iter().any(|set| set.is_within(&pair.wins)))
}

/// Adds `set`, in place of those that contain it.
fn insert(sets: &mut Vec<Set>, set: Set) -> Result<(), OutOfMemory> {
    // With the room made first, a lack of memory loses none of the sets.
    sets.try_reserve(1).map_err(|_| OutOfMemory)?;
    sets.retain(|other| !set.is_within(other));
    sets.push(set);
    Ok(())
}

/// The classes that a pile's moves lead to.
struct Reached<'a> {
    checked: &'a Checked,
    is_reached: Vec<bool>,
}

impl Sink for Reached<'_> {
    fn range(&mut self, piles: Range<u64>, pacer: &mut Pacer) -> Result<(), Interrupt> {
        for &class in &self.checked.classes[piles.start as usize..piles.end as usize] {
            self.is_reached[usize::from(class)] = true;
        }
        pacer.spend((piles.end - piles.start) / 2)
    }

    fn groups(&mut self, width: usize, groups: &[Group]) -> Result<(), Interrupt> {
        let Checked { monoid, classes, .. } = self.checked;
        for left in groups.chunks(width) {
            let parts =
                left.iter().map(|group| monoid.power(classes[group.size as usize], group.count));
            self.is_reached[usize::from(parts.fold(IDENTITY, |x, y| monoid.times(x, y)))] = true;
        }
        Ok(())
    }
}
