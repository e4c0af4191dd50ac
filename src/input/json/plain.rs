//! The fast path: a record on one line with plain integers and, at most, a plain id.
//!
//! Without it, a batch of such records takes about a third longer.

use crate::input::digits::{plain_integer, plain_integers};
use crate::input::record::Record;
use crate::input::source::make_room_to_copy;

/// Reads the record at the start of `text` into the empty `record`, and returns its length.
/// After `None` the record may be partly filled, and the general reader decides.
#[inline(always)]
pub(super) fn record(text: &str, record: &mut Record) -> Option<usize> {
    let bytes = text.as_bytes();
    if *bytes.first()? != b'{' {
        return piles(bytes, 0, &mut record.piles);
    }
    let mut at = 0;
    loop {
        at = after_space(bytes, at + 1);
        let after =
            |key: &[u8]| bytes[at..].starts_with(key).then(|| after_space(bytes, at + key.len()));
        at = if let Some(at) = after(b"\"id\":")
            && record.id.is_empty()
        {
            id(text, at, &mut record.id)?
        } else {
            let at = after(b"\"piles\":").or_else(|| after(b"\"stones\":"))?;
            if !record.piles.is_empty() {
                return None;
            }
            piles(bytes, at, &mut record.piles)?
        };
        match bytes.get(at)? {
            b',' => {}
            b'}' if !record.piles.is_empty() => return Some(at + 1),
            _ => return None,
        }
    }
}

#[inline]
fn after_space(bytes: &[u8], at: usize) -> usize {
    at + usize::from(bytes.get(at) == Some(&b' '))
}

/// An array of one pile at least.
#[inline(always)]
fn piles(bytes: &[u8], at: usize, piles: &mut Vec<u64>) -> Option<usize> {
    if bytes.get(at) != Some(&b'[') {
        return None;
    }
    let next = |end: usize| (bytes.get(end) == Some(&b',')).then(|| after_space(bytes, end + 1));
    let end = plain_integers(bytes, after_space(bytes, at + 1), piles, next)?;
    (*bytes.get(end)? == b']').then_some(end + 1)
}

/// An integer, or a string of ASCII without escapes.
#[inline]
fn id(text: &str, at: usize, id: &mut String) -> Option<usize> {
    let bytes = text.as_bytes();
    let end = if *bytes.get(at)? == b'"' {
        let is_special = |&byte: &u8| matches!(byte, b'"' | b'\\' | ..b' ' | 0x80..);
        let end = at + 1 + bytes[at + 1..].iter().position(is_special)?;
        if bytes[end] != b'"' {
            return None;
        }
        end + 1
    } else {
        plain_integer(bytes, at)?.1
    };
    make_room_to_copy(&text[at..end]).ok()?;
    id.push_str(&text[at..end]);
    Some(end)
}

#[cfg(test)]
mod tests {
    use super::super::{Members, Objects};
    use crate::input::record::Record;

    #[test]
    fn what_the_fast_path_reads_the_general_reader_reads_alike() {
        let samples =
            r#"{"id":"re","piles":[10,0, 123456789012]}|{"stones": [4], "id": 70}|[2,30]"#;
        let pieces = concat!(r#""id":1,|,"piles":[1]|"|\| |,|0|1|-|.|e|[|]|}||"#, "\t");
        let samples: Vec<&str> = samples.split('|').collect();
        let pieces: Vec<&str> = pieces.split('|').collect();
        let mut rng = fastrand::Rng::with_seed(11);
        let mut read = 0;
        for _ in 0..100_000 {
            let mut bytes = rng.choice(&samples).unwrap().as_bytes().to_vec();
            for _ in 0..rng.usize(..3) {
                let at = rng.usize(..bytes.len());
                bytes.splice(at..at + rng.usize(..2), rng.choice(&pieces).unwrap().bytes());
            }

            let mut fast = Record::default();
            let mut general = Record::default();
            let text = String::from_utf8(bytes).unwrap();
            if let Some(len) = super::record(&text, &mut fast) {
                let mut members = Members::default();
                assert_eq!(members.scan(text.as_bytes(), 9).unwrap().len, len);
                Objects::new(&Default::default())
                    .read(&text[..len], &members, &mut general)
                    .unwrap();
                assert_eq!(fast, general, "{text}");
                read += 1;
            }
        }
        assert!(read > 30_000);
    }
}
