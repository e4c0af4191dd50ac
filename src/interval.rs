//! Intervals of consecutive numbers: takes in a game, piles in a sweep.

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

impl From<Interval> for (u64, u64) {
    fn from(interval: Interval) -> Self {
        (interval.first, interval.last)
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
