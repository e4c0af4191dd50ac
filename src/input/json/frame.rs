//! Finding where one JSON value ends, without reading beyond need.

use serde::de::IgnoredAny;
use serde_json::from_str;

use crate::input::source::{Source, Stop};

/// The length of the value at the start of `source`, and whether it nests too deep. A broken value
/// may end where its flaw shows. With `one_line`, no value goes past its line.
pub(super) fn frame(
    source: &mut Source,
    max_depth: usize,
    one_line: bool,
) -> Result<(usize, bool), Stop> {
    if !matches!(source.bytes().first(), Some(b'[' | b'{' | b'"')) {
        let end = source.first_not(1, |byte| !b" \t\n,[]{}".contains(&byte))?;
        return Ok((end.map_or(source.bytes().len(), |(at, _)| at), false));
    }
    let mut scan = Scan { depth: 0, max_depth, last: b'[', is_in_string: false, is_escaped: false };
    let mut end = source
        .find(0, |bytes| bytes.iter().position(|&byte| byte == b'\n' || scan.ends_at(byte)))?;
    // Go on to a second line only if the first is sound so far.
    if !one_line
        && let Some(at) = end
        && source.bytes()[at] == b'\n'
        && from_str::<IgnoredAny>(&source.text()[..=at]).is_err_and(|error| error.is_eof())
    {
        end = source.find(at, |bytes| bytes.iter().position(|&byte| scan.ends_at(byte)))?;
    }
    Ok((end.map_or(source.bytes().len(), |at| at + 1), scan.depth > max_depth))
}

struct Scan {
    depth: usize,
    max_depth: usize,
    /// The last byte that was not white space.
    last: u8,
    is_in_string: bool,
    is_escaped: bool,
}

impl Scan {
    /// Whether the value ends with `byte`, or is plainly broken by it.
    #[inline]
    fn ends_at(&mut self, byte: u8) -> bool {
        let (was_in_string, last) = (self.is_in_string, self.last);
        self.is_in_string ^= byte == b'"' && !self.is_escaped;
        self.is_escaped = was_in_string && byte == b'\\' && !self.is_escaped;
        self.last = if byte.is_ascii_whitespace() { last } else { byte };
        match byte {
            _ if was_in_string => byte == b'\n' || !self.is_in_string && self.depth == 0,
            b'[' | b'{' => {
                self.depth += 1;
                // With no `[`, `,` or `:` before it, this starts the next line of JSON Lines.
                self.depth > self.max_depth || !matches!(last, b'[' | b',' | b':')
            }
            b']' | b'}' => {
                self.depth -= 1;
                self.depth == 0
            }
            _ => false,
        }
    }
}
