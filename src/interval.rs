//! Intervals of consecutive numbers: takes in a game, piles in a sweep.

use crate::machine::memory::{self, OutOfMemory};

/// The numbers from `first` to `last`, ends included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Interval {
    pub(crate) first: u64,
    pub(crate) last: u64,
}

impl Interval {
    pub(crate) fn new(first: u64, last: u64) -> Self {
        Self { first, last }
    }

    pub(crate) fn single(number: u64) -> Self {
        Self::new(number, number)
    }

    pub(crate) fn contains(self, number: u64) -> bool {
        (self.first..=self.last).contains(&number)
    }

    /// How many numbers it has. The count for all 2^64 numbers is cut to `u64::MAX`.
    pub(crate) fn len(self) -> u64 {
        (self.last - self.first).saturating_add(1)
    }

    /// The interval cut before each multiple of `size`; nothing if it is reversed.
    pub(crate) fn pieces(self, size: u64) -> impl Iterator<Item = Self> {
        let piece = move |first: u64| {
            let last = first.saturating_add(size - 1 - first % size).min(self.last);
            (first <= last).then_some(Self { first, last })
        };
        std::iter::successors(piece(self.first), move |interval| {
            piece(interval.last.checked_add(1)?)
        })
    }
}

impl From<std::ops::RangeInclusive<u64>> for Interval {
    fn from(range: std::ops::RangeInclusive<u64>) -> Self {
        Self::new(*range.start(), *range.end())
    }
}

/// Sorts the intervals and joins those that touch.
pub(crate) fn merge(intervals: &mut Vec<Interval>) {
    intervals.sort_unstable();
    intervals.dedup_by(|next, kept| {
        let touches = next.first <= kept.last.saturating_add(1);
        if touches {
            kept.last = kept.last.max(next.last);
        }
        touches
    });
}

/// Those of the merged `intervals` that start at or below `number`.
pub(crate) fn up_to(intervals: &[Interval], number: u64) -> &[Interval] {
    &intervals[..intervals.partition_point(|interval| interval.first <= number)]
}

/// Every number of the merged `intervals` up to `last`, in rising order.
pub(crate) fn numbers(intervals: &[Interval], last: u64) -> impl DoubleEndedIterator<Item = u64> {
    up_to(intervals, last).iter().flat_map(move |interval| interval.first..=interval.last.min(last))
}

/// The one of the merged `intervals` that has `number`.
pub(crate) fn find(intervals: &[Interval], number: u64) -> Option<Interval> {
    up_to(intervals, number).last().copied().filter(|interval| interval.contains(number))
}

/// Appends `number`, as part of the last interval if it directly follows that.
pub(crate) fn push(intervals: &mut Vec<Interval>, number: u64) -> Result<(), OutOfMemory> {
    match intervals.last_mut() {
        Some(interval) if interval.last.checked_add(1) == Some(number) => interval.last = number,
        _ => memory::push(intervals, Interval::single(number))?,
    }
    Ok(())
}

/// The numbers of `kept` that are not in `dropped`. All three lists are merged.
pub(crate) fn subtract(
    kept: Vec<Interval>,
    dropped: &[Interval],
) -> Result<Vec<Interval>, OutOfMemory> {
    if dropped.is_empty() {
        return Ok(kept);
    }
    let mut rest = Vec::new();
    for Interval { first, last } in kept {
        let holes = up_to(dropped, last);
        // The first number not yet dealt with; `None` once that is past `u64::MAX`.
        let mut next = Some(first);
        for hole in &holes[holes.partition_point(|hole| hole.last < first)..] {
            if let Some(first) = next
                && first < hole.first
            {
                memory::push(&mut rest, Interval::new(first, hole.first - 1))?;
            }
            next = hole.last.checked_add(1);
        }
        if let Some(first) = next
            && first <= last
        {
            memory::push(&mut rest, Interval::new(first, last))?;
        }
    }
    Ok(rest)
}

/// How many numbers of the merged `intervals` are at most `last`.
pub(crate) fn count(intervals: &[Interval], last: u64) -> u64 {
    let cut = |interval: &Interval| Interval::new(interval.first, interval.last.min(last)).len();
    up_to(intervals, last).iter().map(cut).sum()
}
