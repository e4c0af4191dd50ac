//! Guessing a batch of values: for each pile, the least common value that no move reaches.
//!
//! A set of common values is kept as a bitset of their [codes](Space::code), 64 to a word. The common
//! options of splitting m stones are G(r) XOR G(m − r), for each rare pile r whose partner m − r is
//! common. With each common pile's value stored as a set of one, the partners of all rare piles of
//! one value are ORed together, for 32 consecutive m at once. The XOR with that value is then one
//! [permutation](xor_each) of the bits, however many rare piles share it.

use std::collections::VecDeque;

use super::sparse::Space;
use crate::game::Breaking;
use crate::grundy::table::cells::{Cell, Cells};
use crate::machine::memory::{self, OutOfMemory};

/// Piles guessed, and then confirmed, together.
pub(super) const BATCH: usize = 128;

/// The most piles guessed before any of them is confirmed.
pub(super) const LONGEST_RUN: usize = 1 << 14;

/// How many consecutive m are split together. A rare pile of this size or more is *far*, unless
/// it is distant: its partners all lie before the chunk, so their values are known. A smaller one
/// is *near*.
const CHUNK: usize = 32;

/// The stored sets reach back by the size of the largest far pile, at 12 bytes a pile or more. So one
/// late rare pile would make Grundy's game to 10^7 take nine times the memory. Instead, the latest
/// [`MOST_DISTANT`] rare piles of this size or more are *distant*: their partners are read from
/// the table, one by one.
const NEAREST_DISTANT: usize = 8 * LONGEST_RUN;
const MOST_DISTANT: usize = 8;

/// The code of a rare pile or of padding. XORed with any real code, it lies beyond every set.
const NO_CODE: u32 = 1 << 30;

/// Entries too old to be a partner are dropped only once there are this many at least.
const SLACK: usize = 1 << 14;

/// The far rare piles that have one code.
struct FarGroup {
    code: u32,
    piles: Vec<usize>,
}

pub(super) struct Guesser {
    space: Space,
    shrinking_takes: Vec<usize>,
    splitting_takes: Vec<usize>,
    /// How far below a pile its takes can lead: the largest, rounded up to whole chunks.
    lead: usize,
    /// The rare piles below [`CHUNK`], with their codes.
    near: Vec<(usize, u32)>,
    /// The far rare piles, grouped by code. In Gray-code order, neighbours differ in few bits,
    /// which keeps each [`xor_each`] short.
    far: Vec<FarGroup>,
    /// The largest far rare pile, or [`CHUNK`] if there is none.
    last_far: usize,
    /// The distant rare piles, in rising order, with their codes.
    distant: VecDeque<(usize, u32)>,
    /// The codes of the latest piles. Entry i is for the pile `origin + i - lead`, and the piles
    /// below 0 are padding.
    codes: Vec<u32>,
    /// `singletons[w][i]` is word w of the set that holds only `codes[i]`.
    singletons: Vec<Vec<u64>>,
    origin: usize,
    /// The common options of splitting m stones, for the latest m, in a ring for each word.
    splits: Vec<Vec<u64>>,
    /// The rings are filled for the m below this. It is 0 if they must be filled anew.
    splits_end: usize,
}

impl Guesser {
    pub(super) fn new(game_code: &Breaking, space: Space, rare: &[usize], cells: &Cells) -> Self {
        // A code has one bit fewer than its value, so a word of 64 codes covers 128 values.
        let values = (cells.largest.max(space.mask) as usize + 1).next_power_of_two();
        let words = values.div_ceil(128);
        let lead = game_code.largest_take().next_multiple_of(CHUNK);
        let mut guesser = Self {
            space,
            shrinking_takes: game_code.shrinking_takes(),
            splitting_takes: game_code.splitting_takes(),
            lead,
            near: Vec::new(),
            far: Vec::new(),
            last_far: CHUNK,
            distant: VecDeque::new(),
            codes: Vec::new(),
            singletons: vec![Vec::new(); words],
            origin: 0,
            splits: vec![vec![0; (lead + CHUNK).next_power_of_two()]; words],
            splits_end: 0,
        };
        rare.iter().for_each(|&pile| guesser.add_rare(pile, cells.get(pile)));
        guesser
    }

    pub(super) fn has_room_for(&self, value: u32) -> bool {
        (value as usize) < 128 * self.singletons.len()
    }

    pub(super) fn add_rare(&mut self, pile: usize, value: u32) {
        let code = self.space.code(value);
        if pile < NEAREST_DISTANT {
            self.add_near_or_far(pile, code);
            return;
        }
        self.distant.push_back((pile, code));
        if self.distant.len() > MOST_DISTANT
            && let Some((oldest, its_code)) = self.distant.pop_front()
        {
            self.add_near_or_far(oldest, its_code);
        }
    }

    fn add_near_or_far(&mut self, pile: usize, code: u32) {
        self.last_far = self.last_far.max(pile);
        if pile < CHUNK {
            self.near.push((pile, code));
            return;
        }
        let gray_rank =
            |code: u32| [1, 2, 4, 8, 16].iter().fold(code, |rank, by| rank ^ rank >> by);
        match self.far.binary_search_by_key(&gray_rank(code), |group| gray_rank(group.code)) {
            Ok(index) => self.far[index].piles.push(pile),
            Err(index) => self.far.insert(index, FarGroup { code, piles: vec![pile] }),
        }
    }

    /// Forgets the guesses from `end` on.
    pub(super) fn forget_from(&mut self, end: usize) {
        let len = end + self.lead - self.origin;
        self.codes.truncate(len);
        self.singletons.iter_mut().for_each(|words| words.truncate(len));
        if end < self.splits_end {
            self.splits_end = 0;
        }
    }

    /// Stores the code of each pile that the guesses after `cells` may need as a partner, and
    /// reserves `room` entries for the guesses themselves.
    pub(super) fn catch_up(&mut self, cells: &Cells, room: usize) -> Result<(), OutOfMemory> {
        let origin = cells.len().saturating_sub(self.last_far);
        let is_stale = origin > self.origin + SLACK.max(self.last_far);
        if origin < self.origin || is_stale {
            // Entries cannot be added at the front, so an earlier origin drops them all.
            let len = self.codes.len();
            let dropped = if is_stale { ..len.min(origin - self.origin) } else { ..len };
            self.codes.drain(dropped);
            self.singletons.iter_mut().for_each(|words| drop(words.drain(dropped)));
            self.origin = origin;
        }
        let end = cells.len() + self.lead - self.origin;
        if self.codes.capacity() < end + room {
            memory::reserve(&mut self.codes, 2 * (end + room))?;
        }
        for words in self.singletons.iter_mut().filter(|words| words.capacity() < end + room) {
            memory::reserve(words, 2 * (end + room))?;
        }
        for entry in self.codes.len()..end {
            let pile = (self.origin + entry).saturating_sub(self.lead);
            let is_partner = pile > 0 && self.space.is_common(pile, cells.get(pile));
            self.push(if is_partner { self.space.code(cells.get(pile)) } else { NO_CODE });
        }
        Ok(())
    }

    #[inline(always)]
    fn push(&mut self, code: u32) {
        self.codes.push(code);
        for (word, words) in self.singletons.iter_mut().enumerate() {
            words.push(singleton(code, word));
        }
    }

    /// Fills up `ahead` with guesses for the `len` piles after `values`. They are fewer only
    /// if a value outgrows the sets.
    #[inline(always)]
    pub(super) fn guess_run<T: Cell>(&mut self, values: &[T], ahead: &mut Vec<u32>, len: usize) {
        while ahead.len() < len && self.guess_batch(values, ahead).is_some() {}
    }

    /// Appends one batch to `ahead`. `None` if it stops short, at a value that outgrows the sets.
    #[inline(always)]
    fn guess_batch<T: Cell>(&mut self, values: &[T], ahead: &mut Vec<u32>) -> Option<()> {
        let start = values.len() + ahead.len();
        debug_assert_eq!(self.origin + self.codes.len(), start + self.lead);
        // Unless the rings end at `start`, refill them from as far back as a take can lead.
        let first = if self.splits_end == start { start } else { start - self.lead };
        self.splits_end = start + BATCH;
        for chunk in (first..start + BATCH).step_by(CHUNK) {
            for word in 0..self.splits.len() {
                let by_far_piles = self.far_splits(chunk, word);
                let ring = &mut self.splits[word];
                let last_slot = ring.len() - 1;
                for (stones, set) in (chunk..).zip(by_far_piles) {
                    ring[stones & last_slot] = set;
                }
            }
            for pile in chunk..chunk + CHUNK {
                self.add_near_splits(pile);
                self.add_distant_splits(values, pile);
                if pile >= start {
                    let code = self.least_unreached(values, ahead, pile)?;
                    ahead.push(self.space.decode(pile, code));
                    self.push(code);
                }
            }
        }
        Some(())
    }

    /// One word of the options that the far rare piles give to the splits of `first` stones and on.
    #[inline(always)]
    fn far_splits(&self, first: usize, word: usize) -> [u64; CHUNK] {
        let entry = first + self.lead - self.origin;
        // The sets are kept XORed with the current group's code, so that its partners can be ORed
        // in unchanged. The last `xor_each` undoes that.
        let mut sets = [0; CHUNK];
        let mut applied = 0;
        for FarGroup { code, piles } in &self.far {
            xor_each(&mut sets, applied ^ code);
            applied = *code;
            let partners = &self.singletons[word ^ (code / 64) as usize];
            for pile in piles {
                for (set, partner) in sets.iter_mut().zip(&partners[entry - pile..][..CHUNK]) {
                    *set |= partner;
                }
            }
        }
        xor_each(&mut sets, applied);
        sets
    }

    #[inline(always)]
    fn add_near_splits(&mut self, stones: usize) {
        let codes = &self.codes[..stones + self.lead - self.origin];
        for (word, ring) in self.splits.iter_mut().enumerate() {
            let option =
                |&(pile, code): &(usize, u32)| singleton(code ^ codes[codes.len() - pile], word);
            let slot = stones & (ring.len() - 1);
            ring[slot] |= self.near.iter().map(option).fold(0, |set, option| set | option);
        }
    }

    #[inline(always)]
    fn add_distant_splits<T: Cell>(&mut self, values: &[T], stones: usize) {
        for &(pile, code) in self.distant.iter().take_while(|&&(pile, _)| pile < stones) {
            // A distant pile is longer than any run of guesses, so its partner is in the table.
            let partner = stones - pile;
            let value = values[partner].into();
            if self.space.is_common(partner, value) {
                let option = code ^ self.space.code(value);
                let ring = &mut self.splits[option as usize / 64];
                let slot = stones & (ring.len() - 1);
                ring[slot] |= 1 << (option % 64);
            }
        }
    }

    /// The code of the least common value that no move of `pile` reaches.
    #[inline(always)]
    fn least_unreached<T: Cell>(&self, values: &[T], ahead: &[u32], pile: usize) -> Option<u32> {
        for (word, ring) in self.splits.iter().enumerate() {
            let mut reached = 0;
            for take in &self.splitting_takes {
                reached |= ring[(pile - take) & (ring.len() - 1)];
            }
            for take in &self.shrinking_takes {
                let guessed = || ahead[pile - take - values.len()];
                let value = values.get(pile - take).map_or_else(guessed, |&value| value.into());
                let is_common = self.space.is_common(pile, value);
                reached |=
                    singleton(if is_common { self.space.code(value) } else { NO_CODE }, word);
            }
            if reached != u64::MAX {
                return Some(64 * word as u32 + reached.trailing_ones());
            }
        }
        None
    }

    /// Roughly the steps to guess a batch.
    pub(super) fn steps_per_batch(&self) -> usize {
        let far_piles: usize = self.far.iter().map(|group| group.piles.len()).sum();
        let takes = self.shrinking_takes.len() + self.splitting_takes.len();
        let by_chunk = 2 * far_piles + 8 * self.far.len();
        let by_pile = self.near.len() / 2 + takes + 2;
        self.singletons.len() * (by_chunk * BATCH / CHUNK + by_pile * BATCH)
    }

    pub(super) fn memory(&self) -> usize {
        self.codes.capacity() * (size_of::<u32>() + self.singletons.len() * size_of::<u64>())
    }
}

/// Word `word` of the set that has only `code`.
#[inline]
fn singleton(code: u32, word: usize) -> u64 {
    1_u64.unbounded_shl(code.wrapping_sub(64 * word as u32))
}

/// Moves bit i of each word to bit i XOR `by`, for the low six bits of `by`. XOR with 1 swaps
/// neighbouring bits, XOR with 2 neighbouring pairs, and so on: by 2, 0b0001 becomes 0b0100.
#[inline(always)]
fn xor_each(words: &mut [u64; CHUNK], by: u32) {
    const LOWER_HALVES: [u64; 6] = [
        0x5555_5555_5555_5555,
        0x3333_3333_3333_3333,
        0x0f0f_0f0f_0f0f_0f0f,
        0x00ff_00ff_00ff_00ff,
        0x0000_ffff_0000_ffff,
        0x0000_0000_ffff_ffff,
    ];
    for bit in crate::machine::vector::ones(u64::from(by % 64)) {
        let distance = 1 << bit;
        let lower = LOWER_HALVES[bit];
        for word in words.iter_mut() {
            *word = (*word & lower) << distance | *word >> distance & lower;
        }
    }
}
