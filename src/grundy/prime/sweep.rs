//! The Prime Nim rule for a range of piles, 64 of one parity to a word.
//!
//! The range goes by in *strips*, each held as two *planes* of bits: its even and its odd piles.
//! The values 0 to 8 each keep to one parity, and are settled in turn, a whole plane at a time. Of
//! the piles still without a value, those a prime above one of the value's exceptions are blocked,
//! which is the bitmap of primes, shifted. Among the rest, each member blocks the pile 2 above it.
//! The few piles that none of these values takes are settled one by one.

use super::classes::{self, Class, Classes, LAST_EXCEPTION, VALUES};
use super::pile::LonePile;
use crate::interval::Interval;
use crate::machine::vector::{self, Isa, TILE_WORDS};
use crate::sieve::{PrimeBitmap, Sieve};

const PLANE_WORDS: usize = 4 * TILE_WORDS;
pub(crate) const STRIP_PILES: u64 = PLANE_WORDS as u64 * 128;

/// How far below its first pile a sweep reads the primes.
pub(crate) const REACH: u64 = LAST_EXCEPTION + 256;

/// A strip's piles of one parity: bit i is pile `first + 2i + parity`.
pub(crate) type Plane = [u64; PLANE_WORDS];

/// What a strip holds of one value whose residue class is a parity.
#[derive(Clone)]
pub(crate) struct ParityValue {
    pub(crate) parity: u64,
    /// The piles of that parity which have the value.
    pub(crate) members: Plane,
    /// The piles of the other parity which have a larger value, and so need a witness for this one.
    pub(crate) passed: Plane,
    /// 1 if the last pile of that parity in the strip before had the value.
    carry: u64,
}

/// The values of [`STRIP_PILES`] piles, less those outside the sweep's range.
pub(crate) struct Strip {
    /// A multiple of 128.
    pub(crate) first: u64,
    /// One for each of the [`parity_classes`] classes.
    pub(crate) by_parity: Vec<ParityValue>,
    /// The exceptions, and the piles of the rare values beyond those.
    pub(crate) singles: Vec<(u64, u8)>,
    /// The singles just before the pile in hand, whether in range or not.
    recent: Vec<(u64, u8)>,
}

/// Calls `visit` with each strip of `piles`. `primes` reaches [`REACH`] below them.
#[inline(always)]
pub(crate) fn sweep(
    classes: &'static Classes,
    primes: &PrimeBitmap,
    piles: Interval,
    mut visit: impl FnMut(&Strip),
) {
    debug_assert!(piles.first <= piles.last);
    let start = piles.first / 128 * 128;
    let mut strip = Strip::before(classes, start);
    for index in 0..=(piles.last - start) / STRIP_PILES {
        strip.first = start + index * STRIP_PILES;
        strip.evaluate(classes, primes, piles.last);
        if index == 0 {
            strip.drop_below(piles.first);
        }
        visit(&strip);
    }
}

/// Appends the values of `piles`, which fit in memory, to `values`.
#[inline(never)]
pub(crate) fn append_values(
    classes: &'static Classes,
    isa: Isa,
    sieve: &mut Sieve,
    piles: Interval,
    values: &mut Vec<u8>,
) {
    let start = values.len();
    values.resize(start + (piles.last - piles.first) as usize + 1, 0);
    let values = &mut values[start..];
    let primes = sieve.bitmap(piles.first, piles.last, REACH);
    isa.run(
        #[inline(always)]
        || {
            sweep(classes, primes, piles, |strip| {
                strip.for_each(|pile, value| values[(pile - piles.first) as usize] = value);
            });
        },
    );
}

/// The classes that get a [`ParityValue`]: those before the first that is not a parity.
pub(crate) fn parity_classes(classes: &Classes) -> &[Class] {
    &classes[..classes.iter().take_while(|class| class.modulus == 2).count()]
}

/// How many bits separate a pile from its difference with `member`, of the other parity.
pub(crate) fn shift_for(member: u64) -> usize {
    member.div_ceil(2) as usize
}

impl Strip {
    /// The state just before `first`. It comes from the rule for one pile, because a value can
    /// depend on piles any distance below it, so starting the sweep a little earlier would not do.
    fn before(classes: &'static Classes, first: u64) -> Self {
        let mut rule = LonePile::new(classes);
        let recent: Vec<(u64, u8)> = (first.saturating_sub(longest_step(classes))..first)
            .map(|pile| (pile, rule.value(pile)))
            .collect();
        let by_parity = parity_classes(classes).iter().zip(0..).map(|(class, value)| ParityValue {
            parity: class.residue,
            members: [0; PLANE_WORDS],
            passed: [0; PLANE_WORDS],
            carry: recent.contains(&((first + class.residue).wrapping_sub(2), value)).into(),
        });
        Self { first, by_parity: by_parity.collect(), singles: Vec::new(), recent }
    }

    #[inline(always)]
    fn evaluate(&mut self, classes: &Classes, primes: &PrimeBitmap, last: u64) {
        let piles = (last - self.first).min(STRIP_PILES - 1) as usize + 1;
        let mut open = [first_bits(piles.div_ceil(2)), first_bits(piles / 2)];
        self.singles.clear();
        if self.first <= LAST_EXCEPTION {
            let in_range = self.first..=last;
            for (pile, value) in classes::exceptions(classes).filter(|(e, _)| in_range.contains(e))
            {
                let bit = (pile - self.first) as usize / 2;
                open[pile as usize % 2][bit / 64] &= !(1 << (bit % 64));
                self.singles.push((pile, value));
            }
        }
        for (planes, class) in self.by_parity.iter_mut().zip(classes) {
            let parity = planes.parity as usize;
            planes.resolve(class, primes, self.first, &mut open[parity]);
            planes.passed = open[1 - parity];
        }
        self.resolve_singly(classes, primes, &open);
    }

    /// The rule as written, for the few piles that no parity value took.
    #[inline(always)]
    fn resolve_singly(&mut self, classes: &Classes, primes: &PrimeBitmap, open: &[Plane; 2]) {
        let mut left = Vec::with_capacity(64);
        for (plane, parity) in open.iter().zip(0..) {
            vector::for_each_one(plane, |bit| left.push(self.first + 2 * bit as u64 + parity));
        }
        left.sort_unstable();
        let step = longest_step(classes);
        for pile in left {
            self.recent.retain(|&(below, _)| pile - below <= step);
            let qualifies = |&value: &usize| {
                let class = &classes[value];
                class.contains(pile)
                    && !self.recent.contains(&(pile.wrapping_sub(class.modulus), value as u8))
                    && !class.exception_in_reach(pile, |take| primes.contains(take))
            };
            let value = (self.by_parity.len()..VALUES).find(qualifies).unwrap_or(VALUES) as u8;
            self.recent.push((pile, value));
            self.singles.push((pile, value));
        }
    }

    /// Forgets the piles below `pile`, which lies in the first word.
    fn drop_below(&mut self, pile: u64) {
        debug_assert!(pile - self.first < 128);
        let kept =
            |parity: u64| u64::MAX.unbounded_shl((pile - self.first + 1 - parity) as u32 / 2);
        for planes in &mut self.by_parity {
            planes.members[0] &= kept(planes.parity);
            planes.passed[0] &= kept(1 - planes.parity);
        }
        self.singles.retain(|&(single, _)| single >= pile);
    }

    /// Calls `visit` with each pile and its value, in no useful order.
    #[inline(always)]
    pub(crate) fn for_each(&self, mut visit: impl FnMut(u64, u8)) {
        for (planes, value) in self.by_parity.iter().zip(0..) {
            let first = self.first + planes.parity;
            vector::for_each_one(&planes.members, |bit| visit(first + 2 * bit as u64, value));
        }
        self.singles.iter().for_each(|&(pile, value)| visit(pile, value));
    }
}

impl ParityValue {
    /// How many piles of the strip have the value.
    #[inline(always)]
    pub(crate) fn count(&self) -> u64 {
        self.members.iter().map(|word| u64::from(word.count_ones())).sum()
    }

    /// The first pile with the value, in the strip that starts at `first`.
    pub(super) fn first_member(&self, first: u64) -> Option<u64> {
        let word = self.members.iter().position(|&word| word != 0)?;
        let bit = 64 * word as u64 + u64::from(self.members[word].trailing_zeros());
        Some(first + 2 * bit + self.parity)
    }

    /// Moves the piles that have this value out of `open`.
    #[inline(always)]
    fn resolve(&mut self, class: &Class, primes: &PrimeBitmap, first: u64, open: &mut Plane) {
        let mut unblocked = *open;
        for &exception in class.exceptions {
            let bit = primes.bit_of(first) - shift_for(exception);
            let low = &primes.bytes()[bit / 8..][..PLANE_WORDS * 8];
            let high = &primes.bytes()[bit / 8 + 1..][..PLANE_WORDS * 8];
            for ((word, low), high) in
                unblocked.iter_mut().zip(low.as_chunks().0).zip(high.as_chunks().0)
            {
                // The two loads overlap in seven bytes, where they agree.
                *word &= !(u64::from_le_bytes(*low) >> (bit % 8)
                    | u64::from_le_bytes(*high) << (8 - bit % 8));
            }
        }
        self.carry = alternate(&unblocked, self.carry, &mut self.members);
        for (open, member) in open.iter_mut().zip(&self.members) {
            *open &= !member;
        }
    }
}

/// Keeps the first, third, fifth… bit of each run of ones, since a member blocks the next pile.
/// `carry` is the kept bit before the first word; returns the last one.
///
/// A run that starts on an even bit keeps its even bits, and any other run its odd ones:
///
/// ```text
/// bit            7 6 5 4 3 2 1 0
/// word           1 1 1 . . 1 1 1
/// even_starts    . . . . . . . 1
/// their sum      1 1 1 . 1 . . .     the carry clears the run that starts on an even bit
/// from_even      . . . . . 1 1 1
/// kept           1 . 1 . . 1 . 1
/// ```
///
/// If the word before ends on a kept bit, the run at bit 0 keeps its other half instead.
#[inline(always)]
fn alternate(runs: &Plane, carry: u64, kept: &mut Plane) -> u64 {
    const EVEN: u64 = 0x5555_5555_5555_5555;
    let first_run = |word: u64| word & !word.wrapping_add(1);

    // Each word alone. Adding a run's first bit carries through the run and clears it.
    let mut carries = [carry; PLANE_WORDS + 1];
    for ((kept, &word), carry) in kept.iter_mut().zip(runs).zip(&mut carries[1..]) {
        let even_starts = word & !(word << 1) & EVEN;
        let from_even = word & !word.wrapping_add(even_starts);
        *kept = word & (from_even ^ !EVEN);
        *carry = *kept >> 63;
    }
    // Only a word of all ones hands on the carry that it gets.
    if runs.iter().fold(false, |any, &word| any | (word == u64::MAX)) {
        for index in (0..PLANE_WORDS).filter(|&index| runs[index] == u64::MAX) {
            carries[index + 1] = carries[index];
        }
    }
    for ((kept, &word), carry) in kept.iter_mut().zip(runs).zip(&carries) {
        *kept ^= first_run(word) & carry.wrapping_neg();
    }
    carries[PLANE_WORDS]
}

/// A plane with its first `count` bits set.
fn first_bits(count: usize) -> Plane {
    let mut plane = [u64::MAX; PLANE_WORDS];
    if let Some((partial, rest)) = plane[count / 64..].split_first_mut() {
        *partial = !(u64::MAX << (count % 64));
        rest.fill(0);
    }
    plane
}

/// The furthest that the rule looks back in one step.
fn longest_step(classes: &Classes) -> u64 {
    classes.iter().map(|class| class.modulus).max().unwrap_or(0)
}
