//! Confirming a batch of guesses: each pile must have a move to every rare value below its guess.
//!
//! Take a rare value w and a small pile a. Splitting a off after a take t gives w wherever the
//! table holds G(a) XOR w, a + t piles earlier. That is one vector comparison for the whole batch,
//! and it succeeds often if G(a) XOR w is a frequent value. This test is a *probe*, and a pile is
//! *open* until some probe succeeds for it. Whenever the known probes leave a pile open, a scan
//! finds a new one, so the probes come to fit the game by themselves.
//!
//! A batch only reads the known probes, and hands back the new ones. So it costs the same steps on
//! whichever thread it runs.

use std::sync::Arc;

use super::guess::BATCH;
use super::scan::{find_split, search_steps};
use super::sparse::Space;
use crate::game::Breaking;
use crate::grundy::table::cells::Cell;

/// Probes applied between two looks at whether any pile is still open.
const PROBES_PER_LOOK: usize = 8;

/// The most probes kept for a value. One that needs more gains little from them.
const MOST_PROBES: usize = 2048;

/// A new probe is the best of up to this many splits for each take.
const CANDIDATES: usize = 16;

/// Once there is a candidate, only this many more parts are searched for a better one.
const EXTRA_PARTS: usize = 1 << 15;

/// How many piles before a run are copied to [`Recent`].
const RECENT: usize = 1 << 15;

/// Roughly the steps to start on a rare value, to apply a look's probes to bytes, and to learn a probe.
const TARGET_STEPS: usize = 16;
const LOOK_STEPS: usize = 6;
const LEARN_STEPS: usize = 64;

/// What became of one batch.
pub(super) struct Verdict {
    /// How many of its piles are confirmed, up to the first that is not.
    pub(super) confirmed: usize,
    pub(super) steps: usize,
    /// The new probes, each with its rare value.
    learned: Vec<(u32, Probe)>,
}

/// The end of the table at a byte a pile, where 255 stands for all larger values too. Most probes
/// look no further back, and a vector holds twice as many bytes as entries of a wide table.
#[derive(Default)]
pub(super) struct Recent {
    first_pile: usize,
    bytes: Vec<u8>,
}

impl Recent {
    /// Copies what the probes can read of `values` for the piles from `start` on.
    #[inline(always)]
    pub(super) fn copy<T: Cell>(&mut self, values: &[T], start: usize) {
        self.first_pile = start.saturating_sub(RECENT);
        self.bytes.clear();
        let narrow = |&value: &T| value.min(T::of(u8::MAX.into())).index() as u8;
        self.bytes.extend(values[self.first_pile..].iter().map(narrow));
    }
}

/// The probes for one rare value.
#[derive(Clone, Default)]
struct Probes {
    /// Those that [`Recent`] can answer.
    recent: Vec<Probe>,
    others: Vec<Probe>,
}

/// A pile has a move to the probe's rare value if the pile `distance` below it has `value`.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Probe {
    distance: usize,
    value: u32,
}

impl Probe {
    /// Clears the entries of `open`, the batch from `start`, for which the probe succeeds.
    #[inline(always)]
    fn apply<T: Cell>(self, open: &mut [T; BATCH], values: &[T], start: usize) {
        let below = &values[start - self.distance..][..BATCH];
        let value = T::of(self.value);
        for index in 0..BATCH {
            open[index] = open[index] & T::mask(below[index] != value);
        }
    }
}

pub(super) struct Confirmer {
    code: Arc<Breaking>,
    space: Space,
    /// How many piles had each value at the last census.
    frequencies: Vec<i64>,
    /// By rare value.
    probes: Vec<Probes>,
}

impl Confirmer {
    pub(super) fn new(code: Arc<Breaking>, space: Space, frequencies: Vec<i64>) -> Self {
        Self { code, space, frequencies, probes: Vec::new() }
    }

    /// Takes over the probes of an `earlier` confirmer. They hold for all later piles.
    pub(super) fn inherit(&mut self, earlier: Self) {
        self.probes = earlier.probes;
    }

    pub(super) fn memory(&self) -> usize {
        let kept = self.probes.iter().map(|probes| probes.recent.len() + probes.others.len());
        size_of_val(&self.frequencies[..]) + kept.sum::<usize>() * size_of::<Probe>()
    }

    /// Keeps the new probes of `verdict`, as far as there is room.
    pub(super) fn keep(&mut self, verdict: Verdict) {
        for (target, probe) in verdict.learned {
            self.probes.resize(self.probes.len().max(target as usize + 1), Probes::default());
            let Probes { recent, others } = &mut self.probes[target as usize];
            let is_recent = probe.distance <= RECENT && probe.value < u8::MAX.into();
            let known = if is_recent { recent } else { others };
            if known.len() < MOST_PROBES && !known.contains(&probe) {
                known.push(probe);
            }
        }
    }

    /// Checks the `guessed` piles from `start` on.
    /// Only the piles below `settled` are known to be right. A probe may read a later guess, so
    /// a pile's result holds only if every guess before it is confirmed too.
    #[inline(always)]
    pub(super) fn confirm<T: Cell>(
        &self,
        values: &[T],
        recent: &Recent,
        settled: usize,
        start: usize,
        guessed: usize,
    ) -> Verdict {
        let mut verdict = Verdict { confirmed: guessed, steps: 0, learned: Vec::new() };
        let steps = &mut verdict.steps;
        // A guess of 0 needs no confirming, so 0 also marks the piles that are no longer checked.
        let mut guesses = [T::ZERO; BATCH];
        guesses[..guessed].copy_from_slice(&values[start..][..guessed]);
        let largest = guesses.iter().max().map_or(0, |guess| guess.index());
        let no_probes = Probes::default();

        for target in 0..largest as u32 {
            let is_rare = [0, 1].map(|index| T::mask(!self.space.is_common(start + index, target)));
            if is_rare == [T::ZERO; 2] {
                continue;
            }
            let mut open = [T::ZERO; BATCH];
            for (open, guesses) in
                open.as_chunks_mut::<2>().0.iter_mut().zip(guesses.as_chunks::<2>().0)
            {
                open[0] = is_rare[0] & T::mask(guesses[0] > T::of(target));
                open[1] = is_rare[1] & T::mask(guesses[1] > T::of(target));
            }
            *steps += TARGET_STEPS;
            let probes = self.probes.get(target as usize).unwrap_or(&no_probes);
            let open = with_cell_type::<T, u8>(open);
            let Some(open) =
                apply_all(&probes.recent, open, &recent.bytes, start - recent.first_pile, steps)
            else {
                continue;
            };
            let open = with_cell_type::<u8, T>(open);
            let Some(mut open) = apply_all(&probes.others, open, values, start, steps) else {
                continue;
            };
            while let Some(index) = open.iter().position(|&entry| entry != T::ZERO) {
                let Some(probe) = self.learn(values, settled, start + index, target, steps) else {
                    guesses[index..].fill(T::ZERO);
                    verdict.confirmed = index;
                    break;
                };
                probe.apply(&mut open, values, start);
                verdict.learned.push((target, probe));
            }
        }
        verdict
    }

    /// Finds a probe that shows a move from `pile` to `target`. It is valid for every pile from `settled` on.
    #[inline(always)]
    fn learn<T: Cell>(
        &self,
        values: &[T],
        settled: usize,
        pile: usize,
        target: u32,
        steps: &mut usize,
    ) -> Option<Probe> {
        *steps += LEARN_STEPS;
        let shrinks = |&take: &usize| values[pile - take].into() == target;
        let shrinking = self.code.shrinking_takes().into_iter().find(shrinks);
        let mut candidates =
            Vec::from_iter(shrinking.map(|distance| Probe { distance, value: target }));
        for take in self.code.splitting_takes() {
            let mut from = 1;
            // A part up to `last` has a confirmed value, and is the smaller part for every pile
            // from `settled` on.
            let mut last = (settled - take - 1) / 2;
            for _ in 0..CANDIDATES {
                if !candidates.is_empty() && from == 1 {
                    last = last.min(EXTRA_PARTS);
                }
                let found = find_split(values, pile - take, T::of(target), from..=last);
                *steps += search_steps::<T>(found.unwrap_or(last).saturating_sub(from));
                let Some(part) = found else { break };
                candidates.push(Probe {
                    distance: take + part,
                    value: values[pile - take - part].into(),
                });
                from = part + 1;
                last = last.min(part + EXTRA_PARTS);
            }
        }
        let frequency = |probe: &Probe| self.frequencies.get(probe.value as usize).copied();
        candidates.into_iter().rev().max_by_key(frequency)
    }
}

#[inline(always)]
fn with_cell_type<A: Cell, B: Cell>(open: [A; BATCH]) -> [B; BATCH] {
    let mut converted = [B::ZERO; BATCH];
    for index in 0..BATCH {
        converted[index] = B::mask(open[index] != A::ZERO);
    }
    converted
}

/// The piles that are still open after `probes`, or `None` as soon as there are none.
#[inline(always)]
fn apply_all<T: Cell>(
    probes: &[Probe],
    mut open: [T; BATCH],
    values: &[T],
    start: usize,
    steps: &mut usize,
) -> Option<[T; BATCH]> {
    for probes in probes.chunks(PROBES_PER_LOOK) {
        if !is_any_open(&open) {
            return None;
        }
        *steps += LOOK_STEPS * size_of::<T>();
        for probe in probes {
            probe.apply(&mut open, values, start);
        }
    }
    is_any_open(&open).then_some(open)
}

#[inline(always)]
fn is_any_open<T: Cell>(open: &[T; BATCH]) -> bool {
    open.iter().fold(T::ZERO, |any, &entry| any | entry) != T::ZERO
}
