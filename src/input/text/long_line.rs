//! The plain start of a very long line, read piece by piece. The fresh memory for holding such a line
//! whole would cost more than reading it.

use std::io::Read;

use crate::input::digits::plain_integer;
use crate::input::source::{Source, Stop};
use crate::memory::{self, OutOfMemory};
use crate::vector::ones;

/// A shorter line is left whole.
const LONG: usize = 16 << 10;

/// A line may be endless, and its piles take more room than its text, so no more than this is read.
const MOST: usize = 16 << 20;

/// Pairs are cancelled among the piles below this: larger ones rarely repeat.
const SMALL: usize = 1 << 16;

/// What was read of a line.
#[derive(Clone, Copy)]
pub(super) struct Start {
    /// In bytes.
    pub(super) length: usize,
    pub(super) first_pile: u64,
    /// How many piles went in pairs.
    pub(super) cancelled: u64,
}

/// Appends piles from the start of the next line, if it is long, and consumes them. It leaves
/// two plain piles at least, so that the rest of the line reads as it would have after the others.
///
/// With `cancel_pairs`, a size that occurs three times or more is kept only once or twice.
pub(super) fn read_start(
    source: &mut Source<impl Read>,
    piles: &mut Vec<u64>,
    cancel_pairs: bool,
) -> Result<Option<Start>, Stop> {
    debug_assert!(piles.is_empty());
    // For each small size, 0 until it occurs, and then 1 and 2 by turns.
    let mut copies = Vec::new();
    // The OR of those sizes, so that none is larger.
    let mut sizes_used = 0;
    let (mut consumed, mut count, mut first_pile) = (0, 0, None);
    while consumed < MOST && memchr::memchr(b'\n', source.bytes()).is_none() {
        if source.bytes().len() >= LONG {
            if cancel_pairs && copies.is_empty() {
                copies = vec![0_u8; SMALL];
            }
            first_pile = first_pile.or(plain_integer(source.bytes(), 0).map(|(pile, _)| pile));
            let (len, read) = spaced_integers(source.bytes(), |pile| {
                match usize::try_from(pile).ok().and_then(|size| copies.get_mut(size)) {
                    Some(copies) => {
                        *copies = *copies % 2 + 1;
                        sizes_used |= pile as usize;
                        Ok(())
                    }
                    None => memory::push(piles, pile),
                }
            })?;
            source.advance(len, 0);
            (consumed, count) = (consumed + len, count + read);
            if source.bytes().len() >= LONG {
                break;
            }
        }
        if !source.fill()? {
            break;
        }
    }
    let copies = &copies[..copies.len().min(sizes_used + 1)];
    // Room for the rest of the line too: growing the list step by step would touch twice the memory.
    let kept: usize = copies.iter().map(|&copies| usize::from(copies)).sum();
    if kept > 0 {
        memory::reserve(piles, piles.len() + kept + source.bytes().len() / 2 + 2)?;
    }
    for (size, &copies) in (0..).zip(copies) {
        memory::extend(piles, &[size; 2])?;
        piles.truncate(piles.len() - 2 + usize::from(copies));
    }
    let start =
        |first_pile| Start { length: consumed, first_pile, cancelled: count - piles.len() as u64 };
    Ok(first_pile.map(start))
}

/// Hands `visit` the plain integers at the start of `bytes` that have one space after them, but for
/// the last two, and returns their length and their number.
///
/// The ends of the numbers are found first, 64 bytes at a time, so that no number's reading waits for
/// the one before it.
fn spaced_integers(
    bytes: &[u8],
    mut visit: impl FnMut(u64) -> Result<(), OutOfMemory>,
) -> Result<(usize, u64), OutOfMemory> {
    // The last two numbers, with where they start.
    let (mut held, mut count, mut start) = ([(0, 0); 2], 0_u64, 0);
    for (block, first) in bytes.as_chunks::<64>().0.iter().zip((0..).step_by(64)) {
        for end in ones(possible_spaces(block)).map(|bit| first + bit) {
            let Some((pile, _)) =
                plain_integer(bytes, start).filter(|found| found.1 == end && bytes[end] == b' ')
            else {
                return Ok((held[0].1, count.saturating_sub(2)));
            };
            if count >= 2 {
                visit(held[0].0)?;
            }
            (held, count, start) = ([held[1], (pile, start)], count + 1, end + 1);
        }
    }
    Ok((held[0].1, count.saturating_sub(2)))
}

/// A bit for each byte that may be a space: a digit has the bit 0x10, and a space has not.
fn possible_spaces(block: &[u8; 64]) -> u64 {
    // The multiplication gathers the lowest bit of each of a word's bytes into its top byte.
    let of_word = |word: &[u8; 8]| {
        (!u64::from_le_bytes(*word) >> 4 & 0x0101_0101_0101_0101)
            .wrapping_mul(0x0102_0408_1020_4080)
            >> 56
    };
    block.as_chunks().0.iter().rev().fold(0, |bits, word| bits << 8 | of_word(word))
}
