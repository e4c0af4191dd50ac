//! The set of amounts that a move of a subtraction game may take.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::time::Instant;

use super::family::{Expansion, Family, NAMES, Name};
use super::scattered::{Scattered, Sequence};
use crate::error::Interrupt;
use crate::game::error::Cause;
use crate::game::moves::Move;
use crate::interval::{self, Interval};
use crate::machine::memory::{self, OutOfMemory};
use crate::machine::vector::Isa;
use crate::sieve::{FactorSet, SEGMENT, factoring_steps, is_prime};

/// The search for a first take gives up once `no-` parts have ruled out this many amounts. Whether
/// such parts leave anything at all is a hard question in general.
const MOST_EXCEPTED: usize = 4096;

/// Scattered families alone may fill every gap, as in `1,prime,composite`. The block of takes from 1
/// is followed through this many of their members at most.
const MOST_SCATTERED_IN_BLOCK: usize = 4096;

/// The parts of a game's spelling on one side: those that give takes, or the `no-` parts.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(in crate::game) struct Parts {
    pub(in crate::game) families: Vec<Family>,
    pub(in crate::game) listed: Vec<Interval>,
}

impl Parts {
    /// Puts the parts in their canonical order, and returns their takes in two forms: merged
    /// intervals, and the families that have too many takes for that.
    fn expand(&mut self) -> Result<(Vec<Interval>, Vec<Scattered>), OutOfMemory> {
        self.families.sort_unstable();
        self.families.dedup();
        interval::merge(&mut self.listed);
        let mut intervals = Vec::new();
        let mut scattered = Vec::new();
        memory::extend(&mut intervals, &self.listed)?;
        for family in &self.families {
            match family.expand() {
                Expansion::Intervals(more) => memory::extend(&mut intervals, &more)?,
                Expansion::Scattered(family) => scattered.push(family),
            }
        }
        interval::merge(&mut intervals);
        Ok((intervals, scattered))
    }

    pub(in crate::game) fn try_clone(&self) -> Result<Self, OutOfMemory> {
        memory::ensure(self.memory())?;
        Ok(self.clone())
    }

    pub(in crate::game) fn is_empty(&self) -> bool {
        self.families.is_empty() && self.listed.is_empty()
    }

    fn memory(&self) -> usize {
        size_of_val(&self.families[..]) + size_of_val(&self.listed[..])
    }
}

/// The takes are those of `given`, less those of `excepted`. The other fields follow from these two.
pub(crate) struct Takes {
    pub(in crate::game) given: Parts,
    pub(in crate::game) excepted: Parts,
    /// The given intervals, less the excepted ones.
    pub(super) intervals: Vec<Interval>,
    pub(super) scattered: Vec<Scattered>,
    pub(super) excepted_intervals: Vec<Interval>,
    pub(super) excepted_scattered: Vec<Scattered>,
    /// The least take, unless [`MOST_EXCEPTED`] amounts stand before it.
    pub(in crate::game) first: Option<u64>,
    block_search: BlockSearch,
}

/// The search for [`Takes::block`] can be slow. Under a deadline it is done as the game is set up,
/// where it can be stopped.
enum BlockSearch {
    NotDone,
    /// What [`Takes::block`] returns.
    Done(Option<u64>),
}

/// What a proof of a period must know of the takes that some pile allows.
#[derive(Clone, Copy)]
pub(crate) struct Reach {
    /// None of those takes is larger.
    pub(crate) largest_take: u64,
    /// The last pile that allows no take beyond those.
    pub(crate) last_pile: u64,
}

impl Takes {
    pub(in crate::game) fn new(
        mut given: Parts,
        mut excepted: Parts,
        deadline: Option<Instant>,
    ) -> Result<Self, Cause> {
        let (intervals, scattered) = given.expand()?;
        let (excepted_intervals, excepted_scattered) = excepted.expand()?;
        let intervals = interval::subtract(intervals, &excepted_intervals)?;
        let mut takes = Self {
            given,
            excepted,
            intervals,
            scattered,
            excepted_intervals,
            excepted_scattered,
            first: None,
            block_search: BlockSearch::NotDone,
        };
        takes.first = takes.find_first(deadline)?;
        if deadline.is_some() && takes.excepted_scattered.is_empty() {
            takes.block_search = BlockSearch::Done(takes.find_block(deadline)?);
        }
        Ok(takes)
    }

    fn find_first(&self, deadline: Option<Instant>) -> Result<Option<u64>, Cause> {
        for (step, (amount, is_take)) in self.candidates(1).take(MOST_EXCEPTED).enumerate() {
            if is_take {
                return Ok(Some(amount));
            }
            check_time(step, deadline)?;
        }
        Ok(None)
    }

    /// The k for which 1 to k are takes and k + 1 is none, if the block can be followed to its end.
    pub(super) fn block(&self) -> Option<u64> {
        match self.block_search {
            BlockSearch::Done(block) => block,
            // Only a deadline makes the search fail.
            BlockSearch::NotDone => self.find_block(None).unwrap_or(None),
        }
    }

    fn find_block(&self, deadline: Option<Instant>) -> Result<Option<u64>, Cause> {
        let mut k = 0_u64;
        for step in 0..=MOST_SCATTERED_IN_BLOCK + self.intervals.len() {
            let Some(next) = k.checked_add(1).filter(|&next| self.allows(next)) else {
                return Ok(Some(k));
            };
            k = interval::find(&self.intervals, next).map_or(next, |interval| interval.last);
            check_time(step, deadline)?;
        }
        Ok(None)
    }

    pub(crate) fn primes() -> Self {
        Self::named(Name::Prime)
    }

    /// The takes of one name.
    pub(in crate::game) fn named(name: Name) -> Self {
        Self::of_family(Family::new(name, 0))
    }

    pub(in crate::game) fn of_family(family: Family) -> Self {
        let given = Parts { families: vec![family], listed: Vec::new() };
        Self::new(given, Parts::default(), None).expect("one family is small, and has no deadline")
    }

    pub(crate) fn allows(&self, take: u64) -> bool {
        if take == 0 {
            return false;
        }
        let is_in = |intervals: &[Interval]| interval::find(intervals, take).is_some();
        let is_member =
            |families: &[Scattered]| families.iter().any(|family| family.contains(take));
        // The excepted intervals are already taken out of `intervals`, but not out of `scattered`.
        let is_left = is_in(&self.intervals)
            || (!is_in(&self.excepted_intervals) && is_member(&self.scattered));
        is_left && !is_member(&self.excepted_scattered)
    }

    /// The amounts from `first` on that the given parts have, in rising order, each with whether it is a
    /// take. An excepted interval counts as one amount.
    fn candidates(&self, first: u64) -> impl Iterator<Item = (u64, bool)> {
        let mut next = Some(first);
        std::iter::from_fn(move || {
            let from = next?;
            let later = self.intervals.partition_point(|interval| interval.last < from);
            let listed = self.intervals.get(later).map(|interval| interval.first.max(from));
            let scattered = self.scattered.iter().filter_map(|family| family.next_from(from));
            let candidate = scattered.chain(listed).min()?;
            let excepted = interval::find(&self.excepted_intervals, candidate);
            next = excepted.map_or(candidate, |interval| interval.last).checked_add(1);
            Some((candidate, self.allows(candidate)))
        })
    }

    /// The moves of `pile`, the smallest take first, found as they are asked for.
    pub(in crate::game) fn moves(&self, pile: u64) -> impl Iterator<Item = Move> {
        self.between(1, pile).map(move |take| Move::new(pile, take, 0))
    }

    /// The takes from the positive `first` to `last`, found as they are asked for.
    pub(in crate::game) fn between(&self, first: u64, last: u64) -> impl Iterator<Item = u64> {
        let candidates = self.candidates(first).take_while(move |&(amount, _)| amount <= last);
        candidates.filter(|&(_, is_take)| is_take).map(|(take, _)| take)
    }

    /// Roughly the most steps that [`Self::allows`] needs for `take`.
    pub(in crate::game) fn steps_to_test(&self, take: u64) -> u64 {
        const PRIMALITY_STEPS: u64 = 100;
        const BISECTION_STEPS: u64 = 400;

        let steps = |family: &Scattered| match family.sequence {
            Sequence::Factors(FactorSet::Prime | FactorSet::OddPrime | FactorSet::Composite) => {
                PRIMALITY_STEPS
            }
            Sequence::Factors(_) => factoring_steps(take),
            Sequence::Polynomial(_) => BISECTION_STEPS,
        };
        self.scattered.iter().map(steps).sum()
    }

    /// The largest number in the spelling.
    pub(in crate::game) fn largest_constant(&self) -> u64 {
        let of_family = |family: &Family| match family.name {
            Name::Powers(base) => base,
            _ => family.offset.unsigned_abs() as u64,
        };
        let of_parts = |parts: &Parts| {
            parts.families.iter().map(of_family).chain(parts.listed.last().map(|it| it.last)).max()
        };
        of_parts(&self.given).max(of_parts(&self.excepted)).unwrap_or(0)
    }

    pub(crate) fn smallest(&self) -> u64 {
        // A game without takes is refused when it is made.
        self.first.unwrap_or(1)
    }

    pub(crate) fn are_the_primes(&self) -> bool {
        let is_primes = |family: &Family| {
            matches!(family.name, Name::Prime | Name::OddPrime) && family.offset == 0
        };
        !self.scattered.is_empty()
            && self.given.families.iter().all(is_primes)
            && self.excepted.is_empty()
            && self.allows(2)
            && interval::numbers(&self.intervals, u64::MAX).all(is_prime)
    }

    /// The largest amount that a part like `no-100..` leaves.
    pub(super) fn cap(&self) -> Option<u64> {
        let endless = self.excepted.families.iter().filter(|family| family.name == Name::Nim);
        endless.map(|family| family.offset as u64).min()
    }

    pub(crate) fn is_finite(&self) -> bool {
        self.given.families.iter().all(|family| family.is_finite()) || self.cap().is_some()
    }

    /// The reach of the takes up to `pile`; `None` unless the takes are finite.
    pub(crate) fn reach(&self, pile: u64) -> Option<Reach> {
        if !self.scattered.is_empty() {
            return self.cap().map(|largest_take| Reach { largest_take, last_pile: u64::MAX });
        }
        let usable = interval::up_to(&self.intervals, pile);
        self.is_finite().then(|| Reach {
            largest_take: usable.last().map_or(1, |interval| interval.last),
            last_pile: self.intervals.get(usable.len()).map_or(u64::MAX, |next| next.first - 1),
        })
    }

    /// The takes as one interval, if that is what they are.
    pub(crate) fn as_interval(&self) -> Option<Interval> {
        let is_plain = self.scattered.is_empty() && self.excepted_scattered.is_empty();
        if is_plain && self.intervals.len() == 1 { Some(self.intervals[0]) } else { None }
    }

    /// Every take up to `last`, as merged intervals. It calls `check_time` now and then.
    pub(crate) fn list_to(
        &self,
        isa: Isa,
        last: u64,
        check_time: &mut dyn FnMut() -> Result<(), Interrupt>,
    ) -> Result<Vec<Interval>, Interrupt> {
        let last = last.min(self.cap().unwrap_or(last));
        let mut union = |intervals: &[Interval], families: &[Scattered]| {
            let cut = |interval: &Interval| Interval::new(interval.first, interval.last.min(last));
            let mut list = memory::collect(interval::up_to(intervals, last).iter().map(cut))?;
            for family in families {
                for amounts in Interval::new(1, last).pieces(SEGMENT) {
                    let mut room = Ok(());
                    family.for_each(isa, amounts, |take| {
                        room = room.and_then(|()| interval::push(&mut list, take));
                    });
                    room?;
                    check_time()?;
                }
                interval::merge(&mut list);
            }
            Ok::<_, Interrupt>(list)
        };
        let given = union(&self.intervals, &self.scattered)?;
        let excepted = union(&self.excepted_intervals, &self.excepted_scattered)?;
        Ok(interval::subtract(given, &excepted)?)
    }

    /// Calls `visit` with each take among the positive `amounts`, in rising order. The set must be one name.
    pub(in crate::game) fn for_each_of_name(&self, amounts: Interval, mut visit: impl FnMut(u64)) {
        for listed in interval::up_to(&self.intervals, amounts.last) {
            (listed.first.max(amounts.first)..=listed.last.min(amounts.last)).for_each(&mut visit);
        }
        self.scattered
            .iter()
            .for_each(|family| family.for_each(Isa::widest(), amounts, &mut visit));
    }

    /// What a move takes, in words, if the game is a single name.
    pub(in crate::game) fn in_words(&self) -> Option<&'static str> {
        let [Family { name, offset: 0 }] = self.given.families[..] else { return None };
        if !self.given.listed.is_empty() || !self.excepted.is_empty() {
            return None;
        }
        NAMES.iter().find(|set| set.name == name).map(|set| set.in_words)
    }

    pub(in crate::game) fn memory(&self) -> usize {
        self.given.memory()
            + self.excepted.memory()
            + size_of_val(&self.intervals[..])
            + size_of_val(&self.excepted_intervals[..])
    }
}

/// For a search whose steps may each have to factor huge numbers. A short search is never stopped.
fn check_time(step: usize, deadline: Option<Instant>) -> Result<(), Cause> {
    const UNTIMED_STEPS: usize = 8;

    if let Some(deadline) = deadline
        && step >= UNTIMED_STEPS
        && Instant::now() >= deadline
    {
        return Err(Cause::TimedOut);
    }
    Ok(())
}

impl PartialEq for Takes {
    fn eq(&self, other: &Self) -> bool {
        self.given == other.given && self.excepted == other.excepted
    }
}

impl Eq for Takes {}

impl Hash for Takes {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.given, &self.excepted).hash(state);
    }
}

impl fmt::Display for Takes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut comma = "";
        for (no, parts) in [("", &self.given), ("no-", &self.excepted)] {
            for family in &parts.families {
                write!(f, "{comma}{no}{family}")?;
                comma = ",";
            }
            for &Interval { first, last } in &parts.listed {
                write!(f, "{comma}{no}{first}")?;
                comma = ",";
                match last - first {
                    0 => {}
                    1 => write!(f, ",{no}{last}")?,
                    _ => write!(f, "..{last}")?,
                }
            }
        }
        Ok(())
    }
}
