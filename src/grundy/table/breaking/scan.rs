//! One pile's value, by a scan of its splits.
//!
//! Marking the value of each split is scalar work. Asking whether any split has one given value is
//! vector work, dozens of times quicker. So the scan marks a few splits, searches the rest for the
//! least value still unmarked, and after each find marks more for about as long as the search took.
//! The value that a search does not find is the pile's.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::sparse::Space;
use crate::game::Breaking;
use crate::grundy::table::cells::Cell;

/// Splits compared between two looks for a hit.
const CHUNK: usize = 128;

/// Roughly how many splits are searched in the time that one is marked.
const SEARCHED_PER_MARK: usize = 48;

/// Roughly the work of a scan: how many splits are marked in a step, how many bytes of them are
/// searched, and the steps to start a search and to pick its hit out of a chunk.
const MARKS_PER_STEP: usize = 2;
const BYTES_SEARCHED_PER_STEP: usize = 64;
const SEARCH_STEPS: usize = 32;

/// The fewest splits that are marked before each search.
const FEWEST_MARKS: usize = 64;

/// The first of `parts` for which G(part) XOR G(`rest` − part) is `target`.
#[inline(always)]
pub(super) fn find_split<T: Cell>(
    values: &[T],
    rest: usize,
    target: T,
    parts: RangeInclusive<usize>,
) -> Option<usize> {
    let (mut from, last) = parts.into_inner();
    if from > last {
        return None;
    }
    let smaller = values[from..=last].as_chunks::<CHUNK>().0;
    let larger = values[..=rest - from].as_rchunks::<CHUNK>().1.iter().rev();
    for (smaller, larger) in smaller.iter().zip(larger) {
        let mut hit = T::ZERO;
        for index in 0..CHUNK {
            hit = hit | T::mask(smaller[index] ^ larger[CHUNK - 1 - index] == target);
        }
        if hit != T::ZERO {
            break;
        }
        from += CHUNK;
    }
    (from..last + 1).find(|&part| values[part] ^ values[rest - part] == target)
}

/// Roughly the steps of a [`find_split`] that has compared so many `splits`.
#[inline(always)]
pub(super) fn search_steps<T>(splits: usize) -> usize {
    SEARCH_STEPS + splits * size_of::<T>() / BYTES_SEARCHED_PER_STEP
}

pub(super) struct Scanner {
    code: Arc<Breaking>,
    splitting_takes: Vec<usize>,
    /// The values known to be options of the pile in hand.
    seen: Vec<bool>,
    /// The steps since the last call of [`Self::drain_steps`].
    steps: usize,
}

impl Scanner {
    pub(super) fn new(code: Arc<Breaking>) -> Self {
        Self { splitting_takes: code.splitting_takes(), code, seen: Vec::new(), steps: 0 }
    }

    pub(super) fn drain_steps(&mut self) -> u64 {
        std::mem::take(&mut self.steps) as u64
    }

    /// The value of the pile after `values`, none of which is above `largest`. `sparse` is a space
    /// and its rare piles. Their splits give every common option, so a common value needs no search.
    #[inline(always)]
    pub(super) fn next_value<T: Cell>(
        &mut self,
        values: &[T],
        largest: u32,
        sparse: Option<(Space, &[usize])>,
    ) -> u32 {
        let pile = values.len();
        let code = &self.code;
        // No XOR of values reaches the next power of two.
        let bound = (largest as usize + 1).next_power_of_two();
        self.seen.clear();
        self.seen.resize(bound + 1, false);
        let seen = &mut self.seen[..];
        for take in 1..=pile.min(code.largest_take()) {
            if code.may_leave_whole(take as u64, (pile - take) as u64) {
                seen[values[pile - take].index()] = true;
            }
        }
        // For each splitting take, the stones left and the most in the smaller part.
        let splits = self.splitting_takes.iter().take_while(|&&take| take < pile).map(|&take| {
            let rest = pile - take;
            let most = code.largest_smaller_part(take as u64, rest as u64) as usize;
            (rest, most)
        });
        for (rest, most) in splits.clone() {
            let rare: &[usize] = match sparse {
                Some((_, rare)) => rare,
                None => &[],
            };
            let parts = rare.iter().take_while(|&&part| part < rest);
            for &part in parts.filter(|&&part| part.min(rest - part) <= most) {
                seen[(values[part] ^ values[rest - part]).index()] = true;
            }
        }

        let rare_piles = sparse.map_or(0, |(_, rare)| rare.len());
        self.steps += code.largest_take() + rare_piles * self.splitting_takes.len();

        let mut value = 0;
        let mut marked = 0;
        let mut searched = 0;
        loop {
            let marks = FEWEST_MARKS + searched / SEARCHED_PER_MARK;
            for (rest, most) in splits.clone().filter(|&(_, most)| most > marked) {
                let smaller = &values[marked + 1..=most.min(marked + marks)];
                self.steps += smaller.len() / MARKS_PER_STEP;
                for (&smaller, &larger) in smaller.iter().zip(values[..rest - marked].iter().rev())
                {
                    seen[(smaller ^ larger).index()] = true;
                }
            }
            marked += marks;
            value += seen[value..].iter().take_while(|&&seen| seen).count();
            if value == bound
                || sparse.is_some_and(|(space, _)| space.is_common(pile, value as u32))
            {
                return value as u32;
            }
            let mut found = None;
            for (rest, most) in splits.clone() {
                if found.is_none() {
                    found = find_split(values, rest, T::of(value as u32), marked + 1..=most);
                    let compared = found.unwrap_or(most).saturating_sub(marked);
                    self.steps += search_steps::<T>(compared);
                }
            }
            let Some(part) = found else { return value as u32 };
            seen[value] = true;
            searched = part - marked;
        }
    }
}
