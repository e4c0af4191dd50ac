//! One pass over a JSON value, which checks its syntax and finds its members.
//!
//! The records of a batch mostly differ only in their values. So one is kept as a model, and the
//! next is first compared with that:
//!
//! ```text
//! {"id": "a", "input": {"piles": [2,3]}}
//! {"id": ▒▒▒, "input": {"piles": ▒▒▒▒▒}}      the same text, and any sound value in each gap
//! ```

use std::ops::Range;

use crate::input::digits::plain_integer;
use crate::input::syntax::{Cursor, Step};
use crate::machine::memory;

/// An object with more keys is refused, which bounds the memory for them.
pub(super) const MOST_KEYS: usize = 100_000;

/// In a longer record the keys take little of the time.
const LONGEST_MODEL: usize = 4 << 10;

/// The members of the latest value, and those of the objects among them. A value that is no object
/// is read as one that has it under `piles`. The buffers are kept from record to record.
#[derive(Default)]
pub(super) struct Members {
    /// The keys as they are written, each on a line. Lines `{` and `}` enclose those of an object.
    pub(super) keys: Vec<u8>,
    /// What is known of those keys. It is cleared whenever they may have changed.
    pub(super) shape: Option<usize>,
    /// Where each value is written. For an object with members, that is only its `{`.
    pub(super) values: Vec<Range<usize>>,
    /// The numbers of values like `4` and `[2,3]`, and where those of each value are.
    pub(super) integers: Vec<u64>,
    pub(super) integer_places: Vec<Range<usize>>,
    pub(super) line_ends: u64,
    model: Vec<u8>,
    line_ends_in_gaps: u64,
    model_values: Vec<Range<usize>>,
    /// How deep any value in the model's gaps may nest.
    model_room: usize,
}

impl Members {
    /// Scans the value at the start of `bytes`, which may nest `depth` deep, and gives its length.
    /// `None` if it is broken, too deep or unfinished, or if memory cannot hold its numbers.
    #[inline(always)]
    pub(super) fn scan(&mut self, bytes: &[u8], depth: usize) -> Option<usize> {
        self.scan_like_model(bytes).or_else(|| self.scan_afresh(bytes, depth))
    }

    #[inline(always)]
    pub(super) fn scan_like_model(&mut self, bytes: &[u8]) -> Option<usize> {
        self.model.first().filter(|&first| bytes.first() == Some(first))?;
        let mut cursor = self.start(bytes);
        let mut compared = 0;
        for index in 0..self.model_values.len() {
            let Range { start, end } = self.model_values[index];
            cursor.word(&self.model[compared..start])?;
            if cursor.opens_object() != (self.model[start..end] == *b"{") {
                return None;
            }
            self.value(&mut cursor, self.model_room)?;
            compared = end;
        }
        self.line_ends = cursor.line_ends + self.line_ends_in_gaps;
        cursor.word(&self.model[compared..]).map(|()| cursor.at)
    }

    fn scan_afresh(&mut self, bytes: &[u8], depth: usize) -> Option<usize> {
        let mut cursor = self.start(bytes);
        (self.shape, self.model_room) = (None, depth - 1);
        self.keys.clear();
        self.model.clear();
        if cursor.peek() == b'{' {
            self.object(&mut cursor, depth)?;
        } else {
            self.keys.extend(b"\"piles\"");
            self.value(&mut cursor, depth)?;
        }
        if cursor.at <= LONGEST_MODEL {
            self.model.extend(&bytes[..cursor.at]);
            self.model_values.clone_from(&self.values);
            let in_values = self.values.iter().flat_map(|value| &bytes[value.clone()]);
            self.line_ends_in_gaps =
                cursor.line_ends - in_values.filter(|&&byte| byte == b'\n').count() as u64;
        }
        self.line_ends = cursor.line_ends;
        Some(cursor.at)
    }

    #[inline(always)]
    fn start<'a>(&mut self, bytes: &'a [u8]) -> Cursor<'a> {
        self.values.clear();
        self.integers.clear();
        self.integer_places.clear();
        Cursor::new(bytes)
    }

    fn object(&mut self, cursor: &mut Cursor, depth: usize) -> Option<()> {
        let depth = depth.checked_sub(1)?;
        self.model_room = self.model_room.min(depth.saturating_sub(1));
        let mut step = cursor.open(b'}');
        while step == Step::Item {
            let (key, start) = (cursor.key()?, *cursor);
            if self.values.len() > MOST_KEYS {
                cursor.value(depth)?;
            } else {
                memory::extend(&mut self.keys, key).ok()?;
                memory::push(&mut self.keys, b'\n').ok()?;
                self.value(cursor, depth)?;
                if start.opens_object() {
                    *cursor = start;
                    self.keys.extend(b"{\n");
                    self.object(cursor, depth)?;
                    self.keys.extend(b"}\n");
                }
            }
            step = cursor.after_item(b'}')?;
        }
        Some(())
    }

    /// Takes in a value, or only the `{` of an object with members.
    #[inline(always)]
    fn value(&mut self, cursor: &mut Cursor, depth: usize) -> Option<()> {
        let (start, first) = (*cursor, self.integers.len());
        if start.opens_object() {
            cursor.at += 1;
        } else if depth == 0 || self.plain_integers(cursor).is_none() {
            *cursor = start;
            self.integers.truncate(first);
            cursor.value(depth)?;
        }
        memory::push(&mut self.values, start.at..cursor.at).ok()?;
        memory::push(&mut self.integer_places, first..self.integers.len()).ok()
    }

    /// Reads a plain integer, or an array of them. Piles are mostly written so, and this spares
    /// them a second pass.
    #[inline(always)]
    fn plain_integers(&mut self, cursor: &mut Cursor) -> Option<()> {
        if cursor.peek() != b'[' {
            return self.integer(cursor).filter(|()| !matches!(cursor.peek(), b'.' | b'e' | b'E'));
        }
        let mut step = cursor.open(b']');
        while step == Step::Item {
            self.integer(cursor)?;
            step = cursor.after_item(b']')?;
        }
        Some(())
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
            let len = members.scan(text.as_bytes(), 128);
            assert_eq!(len.map(|len| &text[..len]), expected, "{text}");
            let Some(json) = expected else { continue };
            assert_eq!(members.line_ends as usize, json.matches('\n').count());
            let mut fresh = Members::default();
            fresh.scan(text.as_bytes(), 128);
            assert_eq!((&members.keys, &members.values), (&fresh.keys, &fresh.values), "{text}");
            let places = members.values.iter().zip(&members.integer_places);
            for (value, integers) in places.filter(|(_, integers)| !integers.is_empty()) {
                let list = format!("[{}]", text[value.clone()].trim_matches(['[', ']']));
                let numbers: Vec<u64> = serde_json::from_str(&list).unwrap();
                assert_eq!(members.integers[integers.clone()], numbers, "{text}");
            }
            sound += 1;
        }
        assert!(sound > 70_000, "{sound}");
    }
}
