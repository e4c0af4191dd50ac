//! The fast path: plain integers, with the same separator between all.

use super::digits::plain_integer;
use super::grouping::Commas;
use crate::machine::memory;

/// Reads the line at the start of `bytes` into the empty `piles`, and returns its length without
/// its end. For any other line `piles` stays empty, and the general reader decides.
#[inline(always)]
pub(super) fn read(bytes: &[u8], commas: Commas, piles: &mut Vec<u64>) -> Option<usize> {
    read_until(bytes, Some(&b'\n'), commas, piles)
}

/// The same for a whole line, which may be in square brackets. False for any other.
#[inline]
pub(super) fn read_all(line: &[u8], commas: Commas, piles: &mut Vec<u64>) -> bool {
    match line {
        [b'[', list @ .., b']'] => read_until(list, None, Commas::Separate, piles).is_some(),
        _ => read_until(line, None, commas, piles).is_some(),
    }
}

#[inline(always)]
fn read_until(
    bytes: &[u8],
    last: Option<&u8>,
    commas: Commas,
    piles: &mut Vec<u64>,
) -> Option<usize> {
    let (mut pile, mut end) = plain_integer(bytes, 0)?;
    let (separator, has_space) = match bytes[end..] {
        [b',', b' ', ..] => (b',', true),
        [b',', ..] if commas != Commas::Separate => return None,
        [next @ (b',' | b'\t' | b';'), ..] => (next, false),
        _ => (b' ', false),
    };
    while memory::push(piles, pile).is_ok() {
        if bytes.get(end) == last {
            return Some(end);
        }
        let goes_on =
            bytes.get(end) == Some(&separator) && (!has_space || bytes.get(end + 1) == Some(&b' '));
        let Some(next) = plain_integer(bytes, end + 1 + usize::from(has_space)).filter(|_| goes_on)
        else {
            break;
        };
        (pile, end) = next;
    }
    piles.clear();
    None
}
