//! Finding where one JSON value ends, without reading beyond need.

use serde_json::value::RawValue;

use crate::input::source::{Source, Stop};

/// The extent of one value.
pub(super) struct Frame {
    pub(super) len: usize,
    /// It nests deeper than is allowed.
    pub(super) is_too_deep: bool,
}

/// Finds the end of the value at the start of `source`. A broken value may end where its flaw
/// shows. With `one_line`, no value goes past its line.
pub(super) fn frame(source: &mut Source, max_depth: usize, one_line: bool) -> Result<Frame, Stop> {
    if !matches!(source.bytes().first(), Some(b'[' | b'{' | b'"')) {
        let end = source.first_not(1, |byte| !b" \t\n,[]{}".contains(&byte))?;
        let len = end.map_or(source.bytes().len(), |(at, _)| at);
        return Ok(Frame { len, is_too_deep: false });
    }
    let mut scan = Scan { depth: 0, max_depth, last: b'[', quoting: Quoting::Between };
    let mut end = source
        .find(0, |bytes| bytes.iter().position(|&byte| byte == b'\n' || scan.ends_at(byte)))?;
    // Go on to a second line only if the first is sound so far.
    if !one_line
        && let Some(at) = end
        && source.bytes()[at] == b'\n'
        && validate(&source.text()[..=at]).is_err_and(|error| error.is_eof())
    {
        end = source.find(at, |bytes| bytes.iter().position(|&byte| scan.ends_at(byte)))?;
    }
    let len = end.map_or(source.bytes().len(), |at| at + 1);
    Ok(Frame { len, is_too_deep: scan.depth > max_depth })
}

/// `text` without the space around it, if it is one JSON value.
pub(super) fn validate(text: &str) -> serde_json::Result<&str> {
    serde_json::from_str(text).map(RawValue::get)
}

/// Whether a scan is in a string.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Quoting {
    Between,
    InString,
    Escaped,
}

impl Quoting {
    fn after(self, byte: u8) -> Self {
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
    max_depth: usize,
    /// The last byte that was not white space.
    last: u8,
    quoting: Quoting,
}

impl Scan {
    /// Whether the value ends with `byte`, or is plainly broken by it.
    #[inline]
    fn ends_at(&mut self, byte: u8) -> bool {
        let before = self.quoting;
        let last = self.last;
        self.quoting = before.after(byte);
        self.last = if byte.is_ascii_whitespace() { last } else { byte };
        match (before, byte) {
            (Quoting::Between, b'[' | b'{') => {
                self.depth += 1;
                // With no `[`, `,` or `:` before it, this starts the next line of JSON Lines.
                self.depth > self.max_depth || !matches!(last, b'[' | b',' | b':')
            }
            (Quoting::Between, b']' | b'}') => {
                self.depth -= 1;
                self.depth == 0
            }
            (Quoting::Between, _) => false,
            _ => byte == b'\n' || self.quoting == Quoting::Between && self.depth == 0,
        }
    }
}
