//! Where each Prime Nim value lives: one residue class, and a few small exceptions.
//!
//! These are findings. `cargo test classes_are_derived` derives them from the exact table.

/// How many values the Prime Nim rule has. It also stands as the value of a pile that fits none.
pub(crate) const VALUES: usize = 12;

/// No exception lies above this.
pub(crate) const LAST_EXCEPTION: u64 = 5566;

/// The class of each value, from 0.
pub(crate) type Classes = [Class; VALUES];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Class {
    /// A prime, so the only prime by which two members can differ.
    pub(crate) modulus: u64,
    pub(crate) residue: u64,
    /// The piles of this value outside the class, in rising order.
    pub(crate) exceptions: &'static [u64],
}

const fn class(modulus: u64, residue: u64, exceptions: &'static [u64]) -> Class {
    Class { modulus, residue, exceptions }
}

pub(crate) static CLASSES: Classes = [
    class(2, 1, &[0, 10, 34, 100, 310]),
    class(2, 1, &[2, 12, 36, 102, 312]),
    class(2, 1, &[4, 14, 38, 104, 314, 1574]),
    class(2, 1, &[6, 16, 40, 106, 316, 1576, 1996, 5566]),
    class(2, 0, &[17]),
    class(2, 0, &[19]),
    class(2, 0, &[21]),
    class(2, 1, &[24]),
    class(2, 1, &[]),
    class(5, 3, &[]),
    class(2, 1, &[]),
    class(2, 0, &[]),
];

impl Class {
    #[inline]
    pub(crate) fn contains(&self, pile: u64) -> bool {
        // Parity spares a division.
        let residue = if self.modulus == 2 { pile & 1 } else { pile % self.modulus };
        residue == self.residue
    }

    /// Whether a move from `pile` reaches one of the exceptions.
    #[inline]
    pub(crate) fn exception_in_reach(&self, pile: u64, is_prime: impl FnMut(u64) -> bool) -> bool {
        self.exceptions.iter().filter_map(|&exception| pile.checked_sub(exception)).any(is_prime)
    }
}

/// Each exception with its value.
pub(crate) fn exceptions(classes: &Classes) -> impl Iterator<Item = (u64, u8)> {
    classes
        .iter()
        .zip(0..)
        .flat_map(|(class, value)| class.exceptions.iter().map(move |&pile| (pile, value)))
}

/// Whether only a take up to 5 can lead from `pile` to `value`, because the distance to each pile
/// of that value is a multiple of 2, 3 or 5.
///
/// Without this, a search for such a move would run through every smaller pile. Past the
/// exceptions, these values keep to narrow classes. R is the rule of `docs/mathematics.md`.
///
/// - An even pile m of value 9 or 11 is a multiple of 6. The values 4, 5 and 6 are all blocked at
///   m, and R(m−2) blocks at most one of them. If R(m−2) were 4, then m−19 would not be prime, and
///   nothing would block 5. If it were 5, nothing would block 6. So 4 and 5 are blocked by primes:
///   m−17 and m−19 are twin primes, and 6 divides m.
/// - A pile m of value 10 is 5, 7, 11, 17 or 23 mod 30. The value 8 is blocked at m, so
///   R(m−2) = 8, and 0, 3 and 7 must be blocked by primes. For 7, that makes m−24 prime. If
///   m ≡ 1 mod 3, then for 0 and 3 it makes m and m−6 prime too. That leaves 5, 7, 11, 13, 17 and
///   23 mod 30, and at 13 the value would be 9.
///
/// A test confirms that, mod 2310, no other search is hopeless in this way.
pub(super) fn only_small_takes_reach(pile: u64, value: u8) -> bool {
    match value {
        9 | 11 => pile % 6 == 3,
        10 => pile % 30 == 2,
        _ => false,
    }
}
