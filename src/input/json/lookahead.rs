//! Looking ahead to tell whether the input is JSON Lines with a broken line, or one long document.

use serde::de::IgnoredAny;

use crate::input::comment::{Content, next_content};
use crate::input::source::{Source, Stop};

/// No more of a line than this is read ahead: a document's second line may hold all the rest.
const LONGEST_LOOK: usize = 1 << 20;

/// What a line looks like.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Look {
    /// Whole values: a line of JSON Lines.
    Whole,
    /// It is indented further than the line on which the value in question began.
    Indented,
    /// It goes on with something begun above.
    Inner,
    Broken,
    /// It opens a value, and is too long to tell more.
    Long,
    /// The input has ended.
    Nothing,
}

/// Looks at the lines ahead in turn, and consumes nothing.
pub(super) struct Lookahead {
    /// Where the next line starts.
    pub(super) at: usize,
    /// The indentation of the value in question.
    pub(super) indent: usize,
}

impl Lookahead {
    pub(super) fn next(&mut self, source: &mut Source) -> Result<Look, Stop> {
        let Some(Content { at: start, first, indent }) = next_content(source, self.at)? else {
            return Ok(Look::Nothing);
        };
        if indent > self.indent {
            return Ok(Look::Indented);
        }
        if first.is_ascii_digit() || b"\"]},:-".contains(&first) {
            return Ok(Look::Inner);
        }
        let mut room = LONGEST_LOOK;
        let end = source.find(start, |bytes| {
            let seen = &bytes[..bytes.len().min(room)];
            room -= seen.len();
            let line_end = memchr::memchr(b'\n', seen);
            if line_end.is_none() && room == 0 { Some(seen.len()) } else { line_end }
        })?;
        self.at = end.unwrap_or(source.bytes().len());
        let line = &source.bytes()[start..self.at];
        if line.len() == LONGEST_LOOK {
            return Ok(Look::Long);
        }
        let mut values = serde_json::Deserializer::from_slice(line).into_iter::<IgnoredAny>();
        let sound =
            values.next().is_some_and(|value| value.is_ok()) && matches!(first, b'[' | b'{');
        if !sound {
            return Ok(Look::Broken);
        }
        Ok(match line[values.byte_offset()..].trim_ascii_start().first() {
            Some(b',' | b']' | b'}') => Look::Inner,
            _ => Look::Whole,
        })
    }
}
