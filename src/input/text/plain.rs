//! The fast path: a whole line of plain integers, with single spaces or commas between them.

use crate::input::digits::{plain_integer, plain_integers};

/// Appends the piles of the line at the start of `bytes`, and returns its length without its end.
/// For any other line it leaves `piles` alone, and the general reader decides.
///
/// The end of `bytes` ends the line only if they are known to be `whole`.
#[inline(always)]
pub(super) fn line(bytes: &[u8], whole: bool, piles: &mut Vec<u64>) -> Option<usize> {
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

#[cfg(test)]
mod tests {
    use super::super::cells::Cells;
    use crate::input::Record;

    #[test]
    fn what_the_fast_path_reads_the_general_reader_reads_alike() {
        let pieces = [
            "0",
            "1",
            "12",
            "345",
            "000",
            "9999999999",
            " ",
            " ",
            ",",
            ",",
            ";",
            "\t",
            ".",
            "e",
            "#",
        ];
        let (mut rng, mut read) = (fastrand::Rng::with_seed(10), 0);
        for _ in 0..200_000 {
            let line: String = (0..rng.usize(1..8)).map(|_| rng.choice(pieces).unwrap()).collect();
            let (mut fast, mut general) = (Record::default(), Record::default());
            if let Some(len) = super::line(line.as_bytes(), true, &mut fast.piles) {
                Cells::new(true).read(&line, &mut general).unwrap();
                assert_eq!((len, fast), (line.len(), general), "{line:?}");
                read += 1;
            }
        }
        assert!(read > 10_000);
    }
}
