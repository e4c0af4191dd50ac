//! One pass over a JSON value, which checks its syntax and finds its members.
//!
//! The records of a batch mostly differ only in their values. So the text between the values of one
//! object is kept, and the next is first compared with that:
//!
//! ```text
//! {"id": "a", "piles": [2,3]}
//! {"id": ▒▒▒, "piles": ▒▒▒▒▒}      three gaps, and any sound value between them
//! ```

use std::ops::Range;

use crate::input::digits::plain_integer;
use crate::input::syntax::{Cursor, Step};
use crate::machine::memory;

/// An object with more keys is refused, which bounds the memory for them.
pub(super) const MOST_KEYS: usize = 100_000;

/// The members of the latest value. A value that is no object is its own only member. The buffers
/// are kept from record to record.
#[derive(Default)]
pub(super) struct Members {
    /// The keys as they are written, each followed by a newline.
    pub(super) keys: Vec<u8>,
    /// It changes whenever the keys may have.
    pub(super) version: u64,
    pub(super) all: Vec<Member>,
    integers: Vec<u64>,
    /// The text before each value and after the last, and where each of those gaps ends in it.
    gaps: Vec<u8>,
    gap_ends: Vec<usize>,
    line_ends_in_gaps: u64,
}

pub(super) struct Member {
    /// Where its value is written.
    pub(super) value: Range<usize>,
    /// Where the numbers of a value like `4` or `[2,3]` are in [`Members::integers`]. Empty for any other.
    integers: Range<usize>,
}

/// How far a value reaches.
#[derive(Clone, Copy)]
pub(super) struct Extent {
    pub(super) len: usize,
    pub(super) line_ends: u64,
}

impl Members {
    /// Scans the value at the start of `bytes`, which may nest `depth` deep. `None` if it is broken,
    /// too deep or unfinished, or if memory cannot hold its numbers.
    #[inline(always)]
    pub(super) fn scan(&mut self, bytes: &[u8], depth: usize) -> Option<Extent> {
        self.scan_as_before(bytes, depth).or_else(|| self.scan_afresh(bytes, depth))
    }

    /// Scans a value with the gaps of the one before. `None` for any other.
    #[inline(always)]
    fn scan_as_before(&mut self, bytes: &[u8], depth: usize) -> Option<Extent> {
        let count = self.gap_ends.len().checked_sub(1)?;
        self.all.clear();
        self.integers.clear();
        let mut cursor = Cursor::new(bytes);
        let mut start = 0;
        for index in 0..count {
            let end = self.gap_ends[index];
            cursor.word(&self.gaps[start..end])?;
            self.value(&mut cursor, depth.checked_sub(1)?)?;
            start = end;
        }
        cursor.word(&self.gaps[start..])?;
        Some(Extent { len: cursor.at, line_ends: cursor.line_ends + self.line_ends_in_gaps })
    }

    fn scan_afresh(&mut self, bytes: &[u8], depth: usize) -> Option<Extent> {
        self.version += 1;
        self.keys.clear();
        self.all.clear();
        self.integers.clear();
        self.gap_ends.clear();
        let mut cursor = Cursor::new(bytes);
        if cursor.peek() == b'{' {
            self.object(&mut cursor, depth)?;
            self.keep_gaps(&bytes[..cursor.at])?;
        } else {
            self.value(&mut cursor, depth)?;
        }
        Some(Extent { len: cursor.at, line_ends: cursor.line_ends })
    }

    /// The numbers of a member like `4` or `[2,3]`. Any other has none.
    #[inline]
    pub(super) fn integers_of(&self, member: &Member) -> &[u64] {
        &self.integers[member.integers.clone()]
    }

    /// The key that the latest scan came to last, as it is written.
    pub(super) fn last_key(&self) -> Option<&str> {
        str::from_utf8(&self.keys).ok()?.lines().last()
    }

    fn keep_gaps(&mut self, object: &[u8]) -> Option<()> {
        self.gaps.clear();
        let in_values: usize = self.all.iter().map(|member| member.value.len()).sum();
        memory::reserve(&mut self.gaps, object.len() - in_values).ok()?;
        let mut start = 0;
        let end = object.len()..object.len();
        for value in self.all.iter().map(|member| &member.value).chain([&end]) {
            self.gaps.extend_from_slice(&object[start..value.start]);
            start = value.end;
            self.gap_ends.push(self.gaps.len());
        }
        self.line_ends_in_gaps = self.gaps.iter().filter(|&&byte| byte == b'\n').count() as u64;
        Some(())
    }

    fn object(&mut self, cursor: &mut Cursor, depth: usize) -> Option<()> {
        let depth = depth.checked_sub(1)?;
        let mut step = cursor.open(b'}');
        while step == Step::Item {
            let key = cursor.key()?;
            if self.all.len() > MOST_KEYS {
                cursor.value(depth)?;
            } else {
                memory::extend(&mut self.keys, key).ok()?;
                self.keys.push(b'\n');
                self.value(cursor, depth)?;
            }
            step = cursor.after_item(b'}')?;
        }
        Some(())
    }

    #[inline(always)]
    fn value(&mut self, cursor: &mut Cursor, depth: usize) -> Option<()> {
        let start = *cursor;
        let first = self.integers.len();
        if depth == 0 || self.plain_integers(cursor).is_none() {
            *cursor = start;
            self.integers.truncate(first);
            cursor.value(depth)?;
        }
        self.all.push(Member { value: start.at..cursor.at, integers: first..self.integers.len() });
        Some(())
    }

    /// Reads a plain integer, or an array of them. Piles are mostly written so, and this spares
    /// them a second pass.
    #[inline(always)]
    fn plain_integers(&mut self, cursor: &mut Cursor) -> Option<()> {
        match cursor.peek() {
            b'[' => {
                let mut step = cursor.open(b']');
                while step == Step::Item {
                    self.integer(cursor)?;
                    step = cursor.after_item(b']')?;
                }
                Some(())
            }
            b'0'..=b'9' => {
                self.integer(cursor).filter(|()| !matches!(cursor.peek(), b'.' | b'e' | b'E'))
            }
            _ => None,
        }
    }

    #[inline(always)]
    fn integer(&mut self, cursor: &mut Cursor) -> Option<()> {
        let (number, end) = plain_integer(cursor.bytes, cursor.at)?;
        cursor.at = end;
        memory::push(&mut self.integers, number).ok()
    }
}

#[cfg(test)]
mod tests {
    use serde_json::value::RawValue;

    use super::*;

    #[test]
    fn the_scan_accepts_what_serde_json_does_and_reads_the_same_integers() {
        let samples = [
            r#"{"id":"r\"é\u00e9","piles":[10,0, 123456789012],"x":{"y":[null,true,-1.5e+3]}}"#,
            "{ \"stones\" : [\n 4 ] , \"id\": 70, \"b\":false, \"c\":[], \"d\":{} }",
            "[2,30]",
        ];
        let pieces = "\"id\":1,|\"|\\| |,|:|0|1|-|+|.|e|u|[|]|{|}||\t|\n|\x01".split('|');
        let pieces: Vec<&str> = pieces.collect();
        let mut rng = fastrand::Rng::with_seed(11);
        let mut members = Members::default();
        let mut sound = 0;
        for _ in 0..200_000 {
            let mut chars: Vec<char> = rng.choice(samples).unwrap().chars().collect();
            for _ in 0..rng.usize(..3) {
                let at = rng.usize(1..chars.len());
                chars.splice(at..at + rng.usize(..2), rng.choice(&pieces).unwrap().chars());
            }
            let text = String::from_iter(chars);

            let mut values = serde_json::Deserializer::from_str(&text).into_iter::<&RawValue>();
            let expected = values.next().and_then(Result::ok).map(RawValue::get);
            let extent = members.scan(text.as_bytes(), 128);
            assert_eq!(extent.map(|extent| &text[..extent.len]), expected, "{text}");
            let (Some(extent), Some(json)) = (extent, expected) else { continue };
            assert_eq!(extent.line_ends as usize, json.matches('\n').count());
            for member in members.all.iter().filter(|member| !member.integers.is_empty()) {
                let list = format!("[{}]", text[member.value.clone()].trim_matches(['[', ']']));
                let numbers: Vec<u64> = serde_json::from_str(&list).unwrap();
                assert_eq!(members.integers[member.integers.clone()], numbers, "{text}");
            }
            sound += 1;
        }
        assert!(sound > 70_000, "{sound}");
    }
}
