//! Numbers as text, without the cost of `format!`.

use crate::terminal::stdout::{OutputError, Stdout};

#[inline(always)]
pub fn push_number(out: &mut Vec<u8>, number: impl itoa::Integer) {
    match itoa::Buffer::new().format(number).as_bytes() {
        // A copy of a fixed length needs no call.
        &[one] => out.push(one),
        &[one, two] => out.extend_from_slice(&[one, two]),
        &[one, two, three] => out.extend_from_slice(&[one, two, three]),
        &[one, two, three, four] => out.extend_from_slice(&[one, two, three, four]),
        digits => out.extend_from_slice(digits),
    }
}

/// The columns that `number` takes.
pub fn digits(number: u64) -> usize {
    number.checked_ilog10().map_or(1, |log| log as usize + 1)
}

/// Writes `numbers` with `separator` between them, in pieces, since they may be very many.
#[inline]
pub fn put_list(
    stdout: &Stdout,
    numbers: impl IntoIterator<Item = u64>,
    separator: u8,
) -> Result<(), OutputError> {
    const PIECE: usize = 1024;

    let mut numbers = numbers.into_iter().peekable();
    let mut separator_due = false;
    while numbers.peek().is_some() {
        stdout.put(|out| {
            for number in numbers.by_ref().take(PIECE) {
                if separator_due {
                    out.push(separator);
                }
                separator_due = true;
                push_number(out, number);
            }
        })?;
    }
    Ok(())
}
