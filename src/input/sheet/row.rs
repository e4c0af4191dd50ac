//! One row of a spreadsheet, split into cells as RFC 4180 says.

use std::borrow::Cow;
use std::ops::Range;

use encoding_rs::{UTF_8, WINDOWS_1252};

use crate::input::comment::{BOM, comment_in, is_comment, without_marks};
use crate::input::digits::plain_integer;
use crate::input::source::{Source, Stop};
use crate::machine::memory;

/// As a delimiter, this stands for any run of spaces and tabs.
pub(super) const SPACES: u8 = b' ';

/// How far past its first line a quoted cell may run before its quote counts as never closed.
const LONGEST_RUN_ON: usize = 1 << 20;

pub(super) struct Row<'a> {
    /// The input from the row's start on, and how much of it the row's lines take up.
    bytes: &'a [u8],
    pub(super) length: usize,
    /// Where each cell is written, with its quotes.
    pub(super) cells: Vec<Range<usize>>,
    /// A quote is never closed. Then the row is only its first line.
    pub(super) is_unclosed: bool,
}

/// A heading or an id.
pub(super) struct Label<'a> {
    pub(super) text: Cow<'a, str>,
    /// It was not UTF-8, and so was read as Windows-1252.
    pub(super) is_windows_1252: bool,
}

impl<'a> Row<'a> {
    /// Splits the row that starts with the next line, and consumes nothing.
    /// A comment ends the row, unless `is_text(index, cell)` says that `#` is text in that cell.
    pub(super) fn split(
        source: &'a mut Source,
        delimiter: u8,
        is_text: impl Fn(usize, &[u8]) -> bool,
    ) -> Result<Self, Stop> {
        let len = source.line_end(0)?.unwrap_or(0);
        let ends_cell = |&byte: &u8| byte == delimiter || delimiter == SPACES && byte == b'\t';
        let mut at = if source.bytes()[..len].starts_with(BOM) { BOM.len() } else { 0 };
        let mut cells = Vec::with_capacity(8);
        let mut end = len;
        let mut has_stray_quote = false;
        loop {
            // Most cells are plain integers, and need no closer look.
            while let Some((_, stop)) = plain_integer(source.bytes(), at)
                && source.bytes().get(stop) == Some(&delimiter)
            {
                memory::push(&mut cells, at..stop)?;
                at = stop + 1;
            }
            // People put a space after the delimiter, before a quote too.
            let start = at + source.bytes()[at..end].iter().take_while(|&&b| b == b' ').count();
            // After a stray quote, only one cell may run on to later lines. Otherwise many lines
            // like `y","2` would take quadratic time.
            let limit = if has_stray_quote && end > len { 0 } else { len + LONGEST_RUN_ON };
            let old_end = end;
            let quotes_end = after_quotes(source, start, &mut end, limit)?;
            let line = &source.bytes()[..end];
            let tail = quotes_end.map(|from| &line[from..]).unwrap_or_default();
            let tail = &tail[..tail.iter().position(ends_cell).unwrap_or(tail.len())];
            // A quote on a later line with text after it is no closer: it opens a later row's cell.
            let may_close = end == old_end || tail.trim_ascii().is_empty();
            let Some(from) = quotes_end.filter(|_| may_close) else {
                cells.retain(|cell: &Range<usize>| cell.end <= len);
                cells.push(start.min(len)..len);
                return Ok(Self { bytes: source.bytes(), length: len, cells, is_unclosed: true });
            };
            let mut cell = start..from + tail.len();
            let mut comment = None;
            if tail.iter().any(|byte| matches!(byte, b'"' | b'#')) {
                has_stray_quote |= tail.contains(&b'"');
                if let Some(hash) = comment_in(line, cell.clone())
                    && !is_text(cells.len(), &line[cell.clone()])
                {
                    comment = Some(hash);
                }
            }
            at = cell.end + 1;
            cell.end = comment.unwrap_or(cell.end);
            if delimiter != SPACES || !cell.is_empty() {
                memory::push(&mut cells, cell)?;
            }
            if at > end || comment.is_some() {
                return Ok(Self { bytes: source.bytes(), length: end, cells, is_unclosed: false });
            }
        }
    }

    /// The row as a message would quote it.
    pub(super) fn line(&self) -> &'a [u8] {
        without_marks(&self.bytes[..self.length]).trim_ascii()
    }

    /// Whether the row starts like a comment.
    pub(super) fn is_comment(&self) -> bool {
        self.line().starts_with(b"#") && is_comment(self.line(), 0)
    }

    /// How many cells there are, up to the last that is not empty.
    pub(super) fn filled(&self) -> usize {
        (1..=self.cells.len()).rfind(|&count| !self.text(count - 1).is_empty()).unwrap_or(0)
    }

    /// The cells `indices` as they were written, with their quotes and the delimiters between them.
    #[inline]
    pub(super) fn written(&self, indices: Range<usize>) -> &'a [u8] {
        let cells = self.cells.get(indices).unwrap_or_default();
        match (cells.first(), cells.last()) {
            (Some(first), Some(last)) => without_marks(&self.bytes[first.start..last.end]),
            _ => &[],
        }
    }

    /// The number in a cell that is a plain integer and nothing else.
    #[inline]
    pub(super) fn plain_integer(&self, index: usize) -> Option<u64> {
        let cell = self.cells.get(index)?;
        let (pile, end) = plain_integer(self.bytes, cell.start)?;
        (end == cell.end).then_some(pile)
    }

    pub(super) fn is_quoted(&self, index: usize) -> bool {
        self.written(index..index + 1).starts_with(b"\"")
    }

    /// A cell's contents without its quotes and the space around them; nothing past the row's end.
    #[inline]
    pub(super) fn text(&self, index: usize) -> Cow<'a, [u8]> {
        let written = self.written(index..index + 1).trim_ascii();
        let Some(inside) = written.strip_prefix(b"\"") else { return written.into() };
        let inside = inside.strip_suffix(b"\"").unwrap_or(inside).trim_ascii();
        if !inside.contains(&b'"') {
            return inside.into();
        }
        // Of each doubled quote, the second stays.
        let mut is_dropped = false;
        let stays = |&byte: &u8| {
            is_dropped = byte == b'"' && !is_dropped;
            !is_dropped
        };
        inside.iter().copied().filter(stays).collect()
    }

    /// A cell as a heading or an id. What is not UTF-8 is read as Windows-1252, in which Excel
    /// saves CSV across western Europe and the Americas.
    pub(super) fn label(&self, index: usize) -> Label<'a> {
        let text = match self.text(index) {
            Cow::Borrowed([b'\'', inside @ .., b'\'']) if !self.is_quoted(index) => inside.into(),
            text => text,
        };
        if let Cow::Borrowed(text) = text
            && let Ok(text) = str::from_utf8(text)
        {
            return Label { text: text.trim().into(), is_windows_1252: false };
        }
        let encoding = if str::from_utf8(&text).is_ok() { UTF_8 } else { WINDOWS_1252 };
        let (decoded, _) = encoding.decode_without_bom_handling(&text);
        Label { text: decoded.trim().to_owned().into(), is_windows_1252: encoding != UTF_8 }
    }
}

/// The offset after the quoted text at `at`, or `at` if there is none. It moves the row's `end` on
/// to later lines as needed. `None` if the quote is not closed by `limit`.
#[inline]
fn after_quotes(
    source: &mut Source,
    mut at: usize,
    end: &mut usize,
    limit: usize,
) -> Result<Option<usize>, Stop> {
    // A doubled quote closes one quoted stretch and opens the next.
    while source.bytes()[at..*end].starts_with(b"\"") {
        at += 1;
        while !source.bytes()[at..*end].contains(&b'"') {
            let Some(next) = source.line_end(*end + 1)?.filter(|&next| next <= limit) else {
                return Ok(None);
            };
            at = *end;
            *end = next;
        }
        at += source.bytes()[at..].iter().take_while(|&&byte| byte != b'"').count() + 1;
    }
    Ok(Some(at))
}
