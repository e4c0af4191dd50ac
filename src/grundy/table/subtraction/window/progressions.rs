//! Dividing the takes, for the window kernel, into long progressions and the singles left over.

use crate::interval::{self, Interval};
use crate::machine::memory::{self, OutOfMemory};

/// A progression is *dominant* if it has this many takes, more than a scattered set gives by
/// chance, or if it has 1/64 of all takes. If over [`MOST_DOMINANT`] qualify, only the share counts.
const DOMINANT_LENGTH: u64 = 128;
const MOST_DOMINANT: u64 = 64;

/// A way of dividing the takes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Division {
    /// 1 for ranges; 2 for progressions such as the even numbers among the composites.
    pub(crate) step: u64,
    /// A progression with fewer takes than this goes among the singles.
    pub(crate) shortest: u64,
}

/// How many progressions and singles a division gives.
#[derive(Clone, Copy, Default)]
pub(crate) struct Sizes {
    pub(super) progressions: u64,
    pub(super) singles: u64,
}

pub(crate) struct Divided {
    pub(super) step: usize,
    /// Each is the takes from `first` to `last`, `step` apart. They are sorted by `first`.
    pub(super) progressions: Vec<Interval>,
    /// The other takes, in rising order.
    pub(super) singles: Vec<usize>,
    /// How many takes there are in all.
    pub(super) take_count: usize,
}

impl Division {
    /// Each range that is cheaper to slide than to go through.
    pub(crate) const EVERY_RANGE: Self = Self { step: 1, shortest: 8 };

    /// The division into dominant progressions that leaves the fewest singles, if there are any.
    pub(crate) fn dominant(takes: &[Interval], last: u64) -> Option<Self> {
        let share = interval::count(takes, last) / MOST_DOMINANT;
        let counted = [1, 2].into_iter().filter_map(|step| {
            let divisions = [DOMINANT_LENGTH.min(share), share]
                .map(|length| Self { step, shortest: length.max(Self::EVERY_RANGE.shortest) });
            let mut counted =
                divisions.into_iter().map(|division| (division, division.count(takes, last)));
            counted.find(|(_, sizes)| sizes.progressions <= MOST_DOMINANT)
        });
        let useful = counted.filter(|(_, sizes)| sizes.progressions > 0);
        // Step 2 costs more, and gains a few takes at the ends of any range. So it wins only if it
        // leaves under 8/9 of the singles that step 1 does.
        let best = useful.min_by_key(|(division, sizes)| sizes.singles * (7 + division.step));
        best.map(|(division, _)| division)
    }

    pub(crate) fn count(self, takes: &[Interval], last: u64) -> Sizes {
        let mut sizes = Sizes::default();
        self.for_each(takes, last, |progression| {
            let length = self.length(progression);
            if length < self.shortest {
                sizes.singles += length;
            } else {
                sizes.progressions += 1;
            }
        });
        sizes
    }

    pub(crate) fn apply(self, takes: &[Interval], last: u64) -> Result<Divided, OutOfMemory> {
        let sizes = self.count(takes, last);
        let step = self.step as usize;
        let mut progressions = Vec::new();
        let mut singles = Vec::new();
        memory::reserve(&mut progressions, sizes.progressions as usize)?;
        memory::reserve(&mut singles, sizes.singles as usize)?;
        self.for_each(takes, last, |found| {
            if self.length(found) < self.shortest {
                singles.extend((found.first as usize..=found.last as usize).step_by(step));
            } else {
                progressions.push(found);
            }
        });
        progressions.sort_unstable();
        singles.sort_unstable();
        Ok(Divided {
            step,
            progressions,
            singles,
            take_count: interval::count(takes, last) as usize,
        })
    }

    fn length(self, progression: Interval) -> u64 {
        (progression.last - progression.first) / self.step + 1
    }

    /// Calls `visit` with each progression of the takes up to `last` that cannot be made longer.
    fn for_each(self, takes: &[Interval], last: u64, mut visit: impl FnMut(Interval)) {
        let mut under_way: Vec<Option<Interval>> = vec![None; self.step as usize];
        for interval in interval::up_to(takes, last) {
            let end = interval.last.min(last);
            for first in (interval.first..=end).take(self.step as usize) {
                let top = end - (end - first) % self.step;
                match &mut under_way[(first % self.step) as usize] {
                    Some(progression) if progression.last + self.step == first => {
                        progression.last = top
                    }
                    slot => {
                        if let Some(finished) = *slot {
                            visit(finished);
                        }
                        *slot = Some(Interval::new(first, top));
                    }
                }
            }
        }
        under_way.into_iter().flatten().for_each(visit);
    }
}
