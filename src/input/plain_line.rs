//! The fast path: a whole line of plain integers, with single spaces or commas between them.

use super::digits::{plain_integer, plain_integers};
use super::grouping::Commas;

/// Reads the line at the start of `bytes` into the empty `piles`, and returns its length without
/// its end. For any other line `piles` stays empty, and the general reader decides.
///
/// The end of `bytes` ends the line only if they are known to be `whole`.
#[inline(always)]
pub(super) fn read(
    bytes: &[u8],
    whole: bool,
    commas: Commas,
    piles: &mut Vec<u64>,
) -> Option<usize> {
    let separator = match bytes.get(plain_integer(bytes, 0)?.1) {
        Some(&next @ (b',' | b'\t' | b';')) => next,
        _ => b' ',
    };
    if separator == b',' && commas != Commas::Separate {
        return None;
    }
    read_separated(bytes, whole, separator, piles)
}

/// Like [`read`], for a line with this `separator`.
#[inline(always)]
pub(super) fn read_separated(
    bytes: &[u8],
    whole: bool,
    separator: u8,
    piles: &mut Vec<u64>,
) -> Option<usize> {
    let byte = |at: usize| bytes.get(at).copied().unwrap_or(if whole { b'\n' } else { 0 });
    let end = plain_integers(bytes, 0, piles, |end| (byte(end) == separator).then_some(end + 1));
    if let Some(end) = end
        && byte(end) == b'\n'
    {
        return Some(end);
    }
    piles.clear();
    None
}
