//! Plain integers, for the fast paths of text and JSON.
//!
//! Eight bytes are read as one word, so that the length of a short number costs no branch.
//! For the text `1234,...`, with the word's lowest byte on the left:
//!
//! ```text
//! XOR with '0'      1   2   3   4   28  …        digits become 0 to 9, other bytes more
//! non-digits        .   .   .   .   x   …        adding 118 sets the top bit of a byte above 9
//! moved up          0   0   0   0   1   2   3   4      the bytes after the number fall out
//! pairs               0       0       12      34       each is 10 × left + right
//! fours                   0              1234          each is 100 × left + right
//! ```
//!
//! One multiplication makes all the pairs, since x × (10 << 8 | 1) adds ten times each byte to the
//! next; a second makes the fours, and a third the number. With a plain loop over the digits,
//! batches of text take 15% to 35% longer.

/// The plain integer at `at`, and where it ends: up to 19 digits, without a leading zero.
/// Anything else is left to the general readers. At the end of `bytes`, more digits may be to come.
#[inline(always)]
pub(super) fn plain_integer(bytes: &[u8], at: usize) -> Option<(u64, usize)> {
    const ZEROS: u64 = u64::from_le_bytes([b'0'; 8]);
    const HIGH_BITS: u64 = u64::from_le_bytes([0x80; 8]);

    let rest = bytes.get(at..)?;
    let padded = || std::array::from_fn(|index| rest.get(index).copied().unwrap_or(0));
    let first_eight = rest.first_chunk().copied().unwrap_or_else(padded);
    let word = u64::from_le_bytes(first_eight) ^ ZEROS;
    let non_digits = (word | word.wrapping_add(u64::from_le_bytes([0x80 - 10; 8]))) & HIGH_BITS;
    let len = non_digits.trailing_zeros() as usize / 8;
    if len == 0 || word as u8 == 0 && len > 1 {
        return None;
    }
    let digits = word << (64 - 8 * len);
    let pairs = (digits.wrapping_mul(10 << 8 | 1) >> 8) & 0x00ff_00ff_00ff_00ff;
    let fours = (pairs.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_ffff_0000_ffff;
    let mut value = fours.wrapping_mul(10_000 << 32 | 1) >> 32;
    let mut end = at + len;
    while len == 8 && bytes.get(end).is_some_and(u8::is_ascii_digit) {
        if end - at == 19 {
            return None;
        }
        value = value * 10 + u64::from(bytes[end] - b'0');
        end += 1;
    }
    Some((value, end))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agrees_with_the_standard_library() {
        let mut rng = fastrand::Rng::with_seed(9);
        for _ in 0..100_000 {
            let digits: String = (0..rng.usize(..23)).map(|_| rng.digit(10)).collect();
            let len = rng.usize(..9);
            let after =
                std::iter::repeat_with(|| rng.u8(..)).skip_while(u8::is_ascii_digit).take(len);
            let bytes: Vec<u8> = digits.bytes().chain(after).collect();
            let plain = digits.len() < 20 && (digits == "0" || !digits.starts_with('0'));
            let expected = digits.parse().ok().filter(|_| plain).map(|value| (value, digits.len()));
            assert_eq!(plain_integer(&bytes, 0), expected, "{bytes:?}");
        }
    }
}
