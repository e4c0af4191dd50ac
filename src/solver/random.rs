//! The random numbers behind generated positions. They must be the same on every machine and in later
//! releases, so the algorithm and the mapping to ranges are spelled out here, not taken from a crate.

use crate::interval::Interval;

/// SplitMix64, by Steele, Lea and Flood.
pub(super) struct Random(pub(super) u64);

impl Random {
    fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 31
    }

    /// A uniform number of `range`: the top half of a random word times the range's size. The few
    /// products that would favour some numbers are drawn again.
    pub(super) fn within(&mut self, range: Interval) -> u64 {
        let Some(size) = (range.last - range.first).checked_add(1) else { return self.next() };
        loop {
            let product = u128::from(self.next()) * u128::from(size);
            let fraction = product as u64;
            if fraction >= size || fraction >= size.wrapping_neg() % size {
                return range.first + (product >> 64) as u64;
            }
        }
    }

    /// A number of `range` on a logarithmic scale: each length in bits is equally likely.
    pub(super) fn within_by_length(&mut self, range: Interval) -> u64 {
        let lengths = [range.first, range.last].map(|end| u64::from((end | 1).ilog2()));
        let top_bit = 1 << self.within(Interval::new(lengths[0], lengths[1]));
        self.within(Interval::new(
            range.first.max(top_bit & !1),
            range.last.min(top_bit | (top_bit - 1)),
        ))
    }

    /// That `share` of `count`, rounded up or down in proportion to its fraction.
    pub(super) fn share_of(&mut self, count: u64, share: f64) -> u64 {
        const ONE: u64 = 1 << 63;

        let parts = u128::from(count) * (share.clamp(0.0, 1.0) * ONE as f64) as u128;
        ((parts + u128::from(self.next() % ONE)) / u128::from(ONE)) as u64
    }

    /// A uniform number below the positive `end`.
    pub(super) fn below(&mut self, end: usize) -> usize {
        self.within(Interval::new(0, end as u64 - 1)) as usize
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_stream_is_that_of_splitmix64() {
        let mut random = super::Random(0);
        assert_eq!([random.next(), random.next()], [0xe220_a839_7b1d_cdaf, 0x6e78_9e6a_a1b9_65f4]);
    }
}
