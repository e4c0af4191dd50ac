//! The fast path: a whole line of plain integers, with single spaces or commas between them.

use super::digits::{plain_integer, plain_integers};

/// Reads the line at the start of `bytes` into the empty `piles`, and returns its length without
/// its end. For any other line `piles` stays empty, and the general reader decides.
///
/// The end of `bytes` ends the line only if they are known to be `whole`.
#[inline(always)]
pub(super) fn read(bytes: &[u8], whole: bool, piles: &mut Vec<u64>) -> Option<usize> {
    let byte = |at: usize| bytes.get(at).copied().unwrap_or(if whole { b'\n' } else { 0 });
    let after_first = byte(plain_integer(bytes, 0)?.1);
    let separator = if b",\t;".contains(&after_first) { after_first } else { b' ' };
    let end = plain_integers(bytes, 0, piles, |end| (byte(end) == separator).then_some(end + 1));
    let maybe_one_number =
        separator == b',' && piles.iter().skip(1).all(|pile| (100..1000).contains(pile));
    if let Some(end) = end
        && byte(end) == b'\n'
        && !maybe_one_number
    {
        return Some(end);
    }
    piles.clear();
    None
}
