//! Numbers as text, quickly: batches spend much of their time here.

use crate::terminal::stdout::{OutputError, Stdout};

#[inline(always)]
pub fn push_number(out: &mut Vec<u8>, number: u64) {
    let Ok(small @ ..10_000) = u32::try_from(number) else {
        return out.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
    };
    // Four digits in a word, so that a small number's length costs neither a branch nor a call.
    // 42 is the bytes 0, 0, 4, 2; the zeros in front are counted, and shifted out.
    let digits =
        (small / 1000) | (small / 100 % 10) << 8 | (small / 10 % 10) << 16 | (small % 10) << 24;
    let zeros = (digits | 1 << 24).trailing_zeros() / 8;
    out.extend_from_slice(&((digits | 0x3030_3030) >> (8 * zeros)).to_le_bytes());
    out.truncate(out.len() - zeros as usize);
}

/// The columns that `number` takes.
pub fn digits(number: u64) -> usize {
    number.checked_ilog10().map_or(1, |log| log as usize + 1)
}

/// Appends the piles that a move leaves, with `separator` between them.
#[cold]
pub fn push_split(out: &mut Vec<u8>, made: primenim::Move, separator: u8) {
    for (index, pile) in made.piles_left().enumerate() {
        out.extend((index > 0).then_some(separator));
        push_number(out, pile);
    }
}

/// Writes `numbers` with `separator` between them, in pieces, since they may be very many.
#[inline]
pub fn put_list(
    stdout: &Stdout,
    numbers: impl IntoIterator<Item = u64>,
    separator: u8,
) -> Result<(), OutputError> {
    const PIECE: usize = 1024;

    let (mut numbers, mut separator_due) = (numbers.into_iter().peekable(), false);
    while numbers.peek().is_some() {
        stdout.put(|out| {
            for number in numbers.by_ref().take(PIECE) {
                if std::mem::replace(&mut separator_due, true) {
                    out.push(separator);
                }
                push_number(out, number);
            }
        })?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    #[test]
    fn numbers_are_spelled_as_the_standard_library_spells_them() {
        for number in (0..10_100).chain([1 << 32, u64::MAX]) {
            let mut out = b"x".to_vec();
            super::push_number(&mut out, number);
            assert_eq!(out, format!("x{number}").as_bytes());
        }
    }
}
