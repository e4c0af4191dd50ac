//! One row of a spreadsheet, split into cells as RFC 4180 says.

use std::borrow::Cow;
use std::ops::Range;

use crate::input::comment::{BOM, comment_in, without_marks};
use crate::input::fields::cell_text;
use crate::input::source::{Source, Stop};
use crate::machine::memory;

/// As a delimiter, this stands for any run of spaces and tabs.
pub(crate) const SPACES: u8 = b' ';

/// How far past its first line a quoted cell may run before its quote counts as never closed.
const LONGEST_RUN_ON: usize = 1 << 20;

/// Text that rows are split from: the input, or one line of it that has been set aside.
pub(crate) trait Lines {
    fn text(&self) -> &str;

    /// As for [`Source::line_end`].
    fn line_end(&mut self, from: usize) -> Result<Option<usize>, Stop>;

    #[inline]
    fn bytes(&self) -> &[u8] {
        self.text().as_bytes()
    }
}

impl Lines for Source<'_> {
    #[inline]
    fn text(&self) -> &str {
        Source::text(self)
    }

    fn line_end(&mut self, from: usize) -> Result<Option<usize>, Stop> {
        Source::line_end(self, from)
    }
}

impl Lines for &str {
    fn text(&self) -> &str {
        self
    }

    fn line_end(&mut self, from: usize) -> Result<Option<usize>, Stop> {
        Ok((from < self.len()).then_some(self.len()))
    }
}

/// Where each cell of a row is written, with its quotes.
pub(super) type Cells = Vec<Range<usize>>;

#[derive(Clone, Copy)]
pub(super) struct Row<'a> {
    /// The row's lines.
    pub(super) text: &'a str,
    pub(super) cells: &'a [Range<usize>],
    /// A quote is never closed. Then the row is only its first line.
    pub(super) is_unclosed: bool,
}

impl<'a> Row<'a> {
    /// Splits the row that starts with the next line, of `len` bytes, and consumes nothing.
    /// A comment ends the row, unless `is_text(index, cell)` says that `#` is text in that cell.
    #[inline]
    pub(super) fn split(
        source: &'a mut (impl Lines + ?Sized),
        len: usize,
        delimiter: u8,
        cells: &'a mut Cells,
        is_text: impl Fn(usize, &str) -> bool,
    ) -> Result<Self, Stop> {
        let end = split(source, len, delimiter, cells, is_text)?;
        Ok(Self { text: &source.text()[..end.unwrap_or(len)], cells, is_unclosed: end.is_none() })
    }

    /// How many cells there are, up to the last that is not empty.
    pub(super) fn filled(&self) -> usize {
        let is_filled = |&count: &usize| !self.cell(count - 1).trim_ascii().is_empty();
        (1..=self.cells.len()).rfind(is_filled).unwrap_or(0)
    }

    /// The cell as it was written; nothing past the row's end.
    #[inline]
    pub(super) fn written(&self, index: usize) -> &'a str {
        self.cells.get(index).map_or("", |cell| &self.text[cell.clone()])
    }

    /// The cells from `index` on as they were written, with the delimiters between them.
    pub(super) fn written_from(&self, index: usize) -> &'a str {
        let end = self.cells.last().map_or(0, |last| last.end);
        self.cells.get(index).map_or("", |first| without_marks(&self.text[first.start..end]))
    }

    pub(super) fn is_quoted(&self, index: usize) -> bool {
        self.written(index).trim_ascii_start().starts_with('"')
    }

    #[inline]
    pub(super) fn cell(&self, index: usize) -> Cow<'a, str> {
        cell_text(self.written(index))
    }
}

/// Splits a row whose first line has `len` bytes, and returns where it ends. `None` if a quote is
/// never closed.
#[inline]
fn split(
    source: &mut (impl Lines + ?Sized),
    len: usize,
    delimiter: u8,
    cells: &mut Cells,
    is_text: impl Fn(usize, &str) -> bool,
) -> Result<Option<usize>, Stop> {
    let ends_cell = |byte: &u8| *byte == delimiter || delimiter == SPACES && *byte == b'\t';
    let mut at = if source.text().starts_with(BOM) { BOM.len() } else { 0 };
    let mut end = len;
    let mut has_stray_quote = false;
    cells.clear();
    while at <= end {
        // Most cells have neither a quote nor a comment.
        let rest = &source.bytes()[at..end];
        let plain = rest
            .iter()
            .take_while(|&byte| !ends_cell(byte) && !matches!(byte, b'"' | b'#'))
            .count();
        if rest.get(plain).is_none_or(ends_cell) && (plain > 0 || delimiter != SPACES) {
            memory::push(cells, at..at + plain)?;
            at += plain + 1;
            continue;
        }
        // People put a space after the delimiter, before a quote too.
        let start = at + source.bytes()[at..end].iter().take_while(|&&byte| byte == b' ').count();
        // After a stray quote, only one cell may run on to later lines. Otherwise many lines like
        // `y","2` would take quadratic time.
        let limit = if has_stray_quote && end > len { 0 } else { len + LONGEST_RUN_ON };
        let Some(quoted) = quoted_part(source, start..end, limit, ends_cell)? else {
            cells.retain(|cell| cell.end <= len);
            cells.push(start.min(len)..len);
            return Ok(None);
        };
        end = quoted.row_end;
        let text = &source.text()[..end];
        let rest = &text.as_bytes()[quoted.end..];
        let unquoted = &rest[..rest.iter().position(ends_cell).unwrap_or(rest.len())];
        has_stray_quote |= unquoted.contains(&b'"');

        let cell = start..quoted.end + unquoted.len();
        let comment =
            comment_in(text, cell.clone()).filter(|_| !is_text(cells.len(), &text[cell.clone()]));
        at = if comment.is_some() { end + 1 } else { cell.end + 1 };
        let cell = start..comment.unwrap_or(cell.end);
        if delimiter != SPACES || !cell.is_empty() {
            memory::push(cells, cell)?;
        }
    }
    Ok(Some(end))
}

/// Where the quoted text at the start of a cell ends, and where that line of its row does.
struct Quoted {
    end: usize,
    row_end: usize,
}

/// Finds the quoted text, if any, at the start of the `rest` of a line. It may run on to later
/// lines. `None` if the quote is not closed by `limit`.
fn quoted_part(
    source: &mut (impl Lines + ?Sized),
    rest: Range<usize>,
    limit: usize,
    ends_cell: impl Fn(&u8) -> bool,
) -> Result<Option<Quoted>, Stop> {
    let Range { start: mut at, end: mut row_end } = rest;
    // A doubled quote closes one quoted stretch and opens the next.
    while source.bytes()[at..row_end].starts_with(b"\"") {
        at += 1;
        while !source.bytes()[at..row_end].contains(&b'"') {
            let Some(next) = source.line_end(row_end + 1)?.filter(|&next| next <= limit) else {
                return Ok(None);
            };
            at = row_end;
            row_end = next;
        }
        at += source.bytes()[at..].iter().take_while(|&&byte| byte != b'"').count() + 1;
    }
    // A quote on a later line with text after it is no closer: it opens a later row's cell.
    let mut after = source.bytes()[at..row_end].iter().take_while(|byte| !ends_cell(byte));
    let closes = row_end == rest.end || after.all(u8::is_ascii_whitespace);
    Ok(closes.then_some(Quoted { end: at, row_end }))
}
