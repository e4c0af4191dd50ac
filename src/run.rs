//! Runs of consecutive numbers: takes in a game, piles in a sweep.

/// The numbers from `first` to `last`, ends included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Run {
    pub(crate) first: u64,
    pub(crate) last: u64,
}

impl Run {
    pub(crate) fn new(first: u64, last: u64) -> Self {
        Self { first, last }
    }

    pub(crate) fn single(number: u64) -> Self {
        Self::new(number, number)
    }

    pub(crate) fn contains(self, number: u64) -> bool {
        (self.first..=self.last).contains(&number)
    }

    /// The run cut before each multiple of `size`; nothing if it is reversed.
    pub(crate) fn pieces(self, size: u64) -> impl Iterator<Item = Self> {
        let piece = move |first: u64| {
            let last = first.saturating_add(size - 1 - first % size).min(self.last);
            (first <= last).then_some(Self { first, last })
        };
        std::iter::successors(piece(self.first), move |run| piece(run.last.checked_add(1)?))
    }
}

impl From<Run> for (u64, u64) {
    fn from(run: Run) -> Self {
        (run.first, run.last)
    }
}

/// Sorts the runs and joins those that touch.
pub(crate) fn merge(runs: &mut Vec<Run>) {
    runs.sort_unstable();
    runs.dedup_by(|next, kept| {
        let touches = next.first <= kept.last.saturating_add(1);
        if touches {
            kept.last = kept.last.max(next.last);
        }
        touches
    });
}

/// Those of the merged `runs` that start at or below `number`.
pub(crate) fn up_to(runs: &[Run], number: u64) -> &[Run] {
    &runs[..runs.partition_point(|run| run.first <= number)]
}

/// Every number of the merged `runs` up to `last`, in rising order.
pub(crate) fn numbers(runs: &[Run], last: u64) -> impl DoubleEndedIterator<Item = u64> {
    up_to(runs, last).iter().flat_map(move |run| run.first..=run.last.min(last))
}
