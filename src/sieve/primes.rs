//! A segmented sieve of Eratosthenes, for any 64-bit range.
//!
//! Multiples are crossed off on a compact [wheel](super::wheel), which is then unrolled into a
//! [bitmap](super::bitmap) of the odd numbers. Where sieving up to the square root would cost too
//! much, the sieve stops early, and a primality test judges the survivors.

use super::bitmap::{self, PrimeBitmap};
use super::wheel::Wheel;
use crate::interval::Interval;
use crate::machine::vector::Isa;

/// The length of range that the sieve is tuned for: its wheel stays in the second-level cache.
pub(crate) const SEGMENT: u64 = 1 << 24;

/// Bounds the memory for sieving primes, to 16 MB.
const LARGEST_SIEVING_PRIME: u64 = 1 << 26;

/// Where survivors are tested anyway, deeper sieving than this removes too few to pay.
const PARTIAL_DEPTH: u64 = 1 << 18;

/// Whether `number` is prime. The test is deterministic for all 64 bits.
#[inline]
pub(crate) fn is_prime(number: u64) -> bool {
    machine_prime::is_prime(number)
}

/// A sieve of Eratosthenes that keeps its buffers and sieving primes from range to range.
pub(crate) struct Sieve {
    isa: Isa,
    wheel: Wheel,
    /// The wheel knows every prime up to here.
    depth: u64,
    bitmap: PrimeBitmap,
}

impl Sieve {
    pub(crate) fn new(isa: Isa) -> Self {
        Self { isa, wheel: Wheel::default(), depth: 6, bitmap: PrimeBitmap::default() }
    }

    /// Roughly the most bytes that a sieve holds, for segments up to `last`.
    pub(crate) fn working_bytes(last: u64) -> usize {
        // One number in 16 is a sieving prime at most, and a list of them may be half empty.
        (4 << 20) + last.isqrt().min(LARGEST_SIEVING_PRIME) as usize / 2
    }

    /// Roughly the steps to find the primes of a `segment`, and to go through them. The sieving
    /// primes cost more as they get more, until a test of each survivor takes over.
    pub(crate) fn steps(segment: Interval) -> u64 {
        segment.len() / 4 + (segment.last.isqrt() / 2).min(12 * segment.len())
    }

    /// The primes from `from - behind` to `to`. The range may reach below 0, where none is prime.
    pub(crate) fn bitmap(&mut self, from: u64, to: u64, behind: u64) -> &mut PrimeBitmap {
        debug_assert!(from <= to);
        let low = from.saturating_sub(behind);
        let length = to - low;
        let root = to.isqrt();
        // A short range far out is quicker to test than to sieve to the root.
        let deepest = length.saturating_mul(4).clamp(1 << 12, LARGEST_SIEVING_PRIME);
        let depth = if root <= deepest { root } else { length.clamp(1 << 8, PARTIAL_DEPTH) };
        self.deepen(depth);

        let first_row = low / bitmap::ROW;
        let rows = (to / bitmap::ROW - first_row + 1) as usize;
        let wheel = self.wheel.sift(self.isa, first_row * 64, rows * 64, depth);
        self.bitmap.unroll(wheel, first_row, behind.saturating_sub(from));
        if depth < root {
            self.bitmap.retain(low, to, is_prime);
        }
        &mut self.bitmap
    }

    fn deepen(&mut self, depth: u64) {
        if depth > self.depth {
            let wheel = &mut self.wheel;
            for_each_prime(self.isa, self.depth + 1, depth, |prime| wheel.add_prime(prime));
            self.depth = depth;
        }
    }
}

/// Calls `visit` with each prime from `from` to `to`, in rising order.
pub(crate) fn for_each_prime(isa: Isa, from: u64, to: u64, mut visit: impl FnMut(u64)) {
    // Setting up a sieve costs more than testing a few numbers; this also ends the recursion.
    if to.saturating_sub(from) < 1 << 9 {
        (from..=to).filter(|&number| is_prime(number)).for_each(visit);
        return;
    }
    let visit: &mut dyn FnMut(u64) = &mut visit;
    let mut sieve = Sieve::new(isa);
    for Interval { first, last } in Interval::new(from, to).pieces(SEGMENT) {
        sieve.bitmap(first, last, 0).for_each(first, last, &mut *visit);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn segments_agree_with_primal() {
        let to = 2 * SEGMENT + 1000;
        let expected: Vec<u64> =
            primal::Primes::all().map(|p| p as u64).take_while(|&p| p <= to).collect();
        for isa in Isa::available() {
            let mut primes = Vec::new();
            for_each_prime(isa, 0, to, |prime| primes.push(prime));
            assert!(primes == expected, "{isa:?}");
        }
    }

    #[test]
    fn ranges_agree_with_primal_at_every_magnitude() {
        let mut rng = fastrand::Rng::with_seed(2);
        let mut sieve = Sieve::new(Isa::widest());
        let mut ranges =
            vec![(0, 0), (2, 2), (0, 48), (0, 49), (1919, 1921), (u64::MAX - 5000, u64::MAX)];
        ranges.push((1_000_003 * 1_000_003 - 300_000, 1_000_003 * 1_000_003));
        for bits in 2..64 {
            let from = rng.u64(1 << (bits - 1)..1 << bits);
            ranges.push((from, from + rng.u64(..5000)));
        }
        for (from, to) in ranges {
            let behind = rng.u64(..3000);
            let low = from.saturating_sub(behind);
            let bitmap = sieve.bitmap(from, to, behind);
            let expected: Vec<u64> = (low..=to).filter(|&n| primal::is_prime(n)).collect();
            let found: Vec<u64> = (low..=to).filter(|&n| bitmap.contains(n)).collect();
            assert_eq!(found, expected, "{low} to {to}");
            assert_eq!(bitmap.count(low, to), expected.len() as u64);
        }
    }

    #[test]
    fn strong_pseudoprimes_are_composite() {
        for number in [2047, 3_215_031_751, 341_550_071_728_321, 3_825_123_056_546_413_051] {
            assert!(!is_prime(number));
        }
        assert!(is_prime(u64::MAX - 58));
    }
}
