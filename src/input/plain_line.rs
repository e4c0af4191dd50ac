//! The fast path: a whole line of plain integers, with single spaces or commas between them.

use super::digits::{plain_integer, plain_integers};

/// Appends the piles of the line at the start of `bytes`, and returns its length without its end.
/// For any other line it leaves `piles` alone, and the general reader decides.
///
/// The end of `bytes` ends the line only if they are known to be `whole`.
#[inline(always)]
pub(super) fn read(bytes: &[u8], whole: bool, piles: &mut Vec<u64>) -> Option<usize> {
    let start = piles.len();
    let len = scan(bytes, piles).filter(|&len| whole || len < bytes.len());
    if len.is_none() {
        piles.truncate(start);
    }
    len
}

#[inline(always)]
fn scan(bytes: &[u8], piles: &mut Vec<u64>) -> Option<usize> {
    let byte = |at: usize| bytes.get(at).copied().unwrap_or(b'\n');
    let separator = Some(byte(plain_integer(bytes, 0)?.1))
        .filter(|byte| b",\t;".contains(byte))
        .unwrap_or(b' ');
    let second = piles.len() + 1;
    let at = plain_integers(bytes, 0, piles, |end| (byte(end) == separator).then_some(end + 1))?;
    let maybe_one_number =
        separator == b',' && piles[second..].iter().all(|pile| (100..1000).contains(pile));
    (byte(at) == b'\n' && !maybe_one_number).then_some(at)
}
