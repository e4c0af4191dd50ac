//! Finding where one JSON value ends, without reading beyond need. serde_json judges its syntax.

use serde_json::value::RawValue;

use crate::input::source::{Source, Stop};

pub(super) const DEEPEST: usize = 128;

pub(super) struct Frame {
    /// The value's length, or as much of it as shows that it is broken.
    pub(super) len: usize,
    /// Its deepest nesting, counted no further than one past [`DEEPEST`].
    pub(super) depth: usize,
}

/// Frames the value at the start of `source`, which lies inside `outer` arrays. With `one_line`, it
/// ends with its line at the latest.
pub(super) fn frame(source: &mut Source, outer: usize, one_line: bool) -> Result<Frame, Stop> {
    if !matches!(source.bytes().first(), Some(b'[' | b'{' | b'"')) {
        let end = source.first_not(1, |byte| !b" \t\n,[]{}".contains(&byte))?;
        return Ok(Frame { len: end.map_or(source.bytes().len(), |(at, _)| at), depth: outer });
    }
    let mut scan = Scan { depth: outer, outer, deepest: outer, last: b'[', place: Place::Between };
    let mut end = source
        .find(0, |bytes| bytes.iter().position(|&byte| byte == b'\n' || scan.ends_at(byte)))?;
    // Go on to a second line only if the first is sound so far.
    if let Some(at) = end.filter(|_| !one_line)
        && source.bytes()[at] == b'\n'
        && validate(&source.bytes()[..=at]).is_err_and(|error| error.is_eof())
    {
        end = source.find(at, |bytes| bytes.iter().position(|&byte| scan.ends_at(byte)))?;
    }
    Ok(Frame { len: end.map_or(source.bytes().len(), |at| at + 1), depth: scan.deepest })
}

/// The text of `bytes`, if they are one JSON value.
pub(super) fn validate(bytes: &[u8]) -> serde_json::Result<&str> {
    serde_json::from_slice(bytes).map(RawValue::get)
}

/// serde_json's message without its place, which counts from the start of the value.
pub(super) fn cause(error: &serde_json::Error) -> String {
    let message = error.to_string();
    message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause).to_owned()
}

/// Whether a scan is in a string.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Place {
    Between,
    InString,
    Escaped,
}

impl Place {
    pub(super) fn after(self, byte: u8) -> Self {
        match (self, byte) {
            (Self::Between, b'"') | (Self::Escaped, _) => Self::InString,
            (Self::InString, b'"') => Self::Between,
            (Self::InString, b'\\') => Self::Escaped,
            _ => self,
        }
    }
}

struct Scan {
    depth: usize,
    outer: usize,
    deepest: usize,
    /// The last byte that was not white space.
    last: u8,
    place: Place,
}

impl Scan {
    /// Whether the value ends with `byte`, or is plainly broken by it.
    #[inline]
    fn ends_at(&mut self, byte: u8) -> bool {
        let before = self.place;
        self.place = before.after(byte);
        let last = if byte.is_ascii_whitespace() {
            self.last
        } else {
            std::mem::replace(&mut self.last, byte)
        };
        match (before, byte) {
            (Place::Between, b'[' | b'{') => {
                self.depth += 1;
                self.deepest = self.deepest.max(self.depth);
                // A value right after a value is the next line of JSON Lines.
                self.depth > DEEPEST || !matches!(last, b'[' | b',' | b':')
            }
            (Place::Between, b']' | b'}') => {
                self.depth -= 1;
                self.depth == self.outer
            }
            (Place::Between, _) => false,
            _ => byte == b'\n' || self.place == Place::Between && self.depth == self.outer,
        }
    }
}
