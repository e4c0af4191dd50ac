//! One row of a spreadsheet, split into cells as RFC 4180 says.

use std::borrow::Cow;
use std::io::Read;
use std::ops::Range;

use csv_core::{ReadFieldResult, ReaderBuilder, Terminator};

use crate::input::comment::{comment_in, without_marks};
use crate::input::digits::plain_integer;
use crate::input::source::{Source, Stop};
use crate::memory;

/// As a delimiter, this stands for any run of spaces and tabs.
pub(super) const SPACES: u8 = b' ';

/// How far past its first line a quoted cell may run before its quote counts as never closed.
const LONGEST_RUN_ON: usize = 1 << 20;

struct Span {
    written: Range<usize>,
    text: Range<usize>,
    /// Set for a cell that is a plain integer and nothing else. Its text is then as written.
    number: Option<u64>,
}

pub(super) struct Row {
    pub(super) delimiter: u8,
    parser: csv_core::Reader,
    /// The row's lines, each with its end.
    written: Vec<u8>,
    /// The cells' contents, without their quotes.
    text: Vec<u8>,
    cells: Vec<Span>,
    /// The bytes of the input that the row takes up, and the line ends among them.
    length: usize,
    line_ends: u64,
    /// A quote is never closed. Then the row is only its first line, and lacks that cell.
    pub(super) is_unclosed: bool,
}

impl Row {
    pub(super) fn new(delimiter: u8) -> Self {
        let parser =
            ReaderBuilder::new().delimiter(delimiter).terminator(Terminator::Any(b'\n')).build();
        let (written, text, cells) = Default::default();
        Self {
            delimiter,
            parser,
            written,
            text,
            cells,
            length: 0,
            line_ends: 0,
            is_unclosed: false,
        }
    }

    /// Splits the row that starts with the next line, of `len` bytes, and consumes nothing.
    /// A comment ends the row, but for one in a cell of which `is_text` says that `#` is text.
    pub(super) fn split(
        &mut self,
        source: &mut Source<impl Read>,
        len: usize,
        is_text: impl Fn(usize) -> bool,
    ) -> Result<(), Stop> {
        self.written.clear();
        self.cells.clear();
        self.parser.reset();
        (self.length, self.line_ends, self.is_unclosed) = (0, 0, false);
        self.append_line(source, len)?;
        let (first_line, first_line_ends) = (self.length, self.line_ends);
        let mut may_have_comment =
            self.written.iter().fold(false, |any, &byte| any | (byte == b'#'));
        let (mut read, mut filled) = (0, 0);
        loop {
            // People put a space after the delimiter, before a quote too.
            read += self.written[read..].iter().take_while(|&&byte| byte == b' ').count();
            let (start, text_start, length) = (read, filled, self.length);
            // Most cells are plain integers or empty, and need no parser.
            let (number, end) = plain_integer(&self.written, start)
                .map_or((None, start), |(number, end)| (Some(number), end));
            if [self.delimiter, b'\n'].contains(&self.written[end]) {
                if end > start || self.delimiter != SPACES {
                    memory::push(
                        &mut self.cells,
                        Span { written: start..end, text: 0..0, number },
                    )?;
                }
                if self.written[end] == b'\n' {
                    return Ok(());
                }
                read = end + 1;
                continue;
            }
            let is_last = loop {
                let (result, consumed, produced) =
                    self.parser.read_field(&self.written[read..], &mut self.text[filled..]);
                (read, filled) = (read + consumed, filled + produced);
                if let ReadFieldResult::Field { record_end } = result {
                    break Some(record_end);
                }
                match source.line_end(self.length)? {
                    Some(end) if end < first_line + LONGEST_RUN_ON => {
                        self.append_line(source, end)?
                    }
                    _ => break None,
                }
                may_have_comment = true;
            };
            let mut span =
                Span { written: start..read - 1, text: text_start..filled, number: None };
            let is_closed = || is_well_quoted(&self.written[span.written.clone()]);
            let Some(is_last) = is_last.filter(|_| self.length == length || is_closed()) else {
                (self.length, self.line_ends, self.is_unclosed) =
                    (first_line, first_line_ends, true);
                return Ok(());
            };
            let lines = &self.written[..self.written.len() - 1];
            let comment = (may_have_comment && !is_text(self.cells.len()))
                .then(|| comment_in(lines, span.written.clone()))
                .flatten();
            if let Some(at) = comment {
                span.text.end = span.text.end.saturating_sub(span.written.end - at).max(text_start);
                span.written.end = at;
            }
            if self.delimiter != SPACES || !span.written.is_empty() {
                memory::push(&mut self.cells, span)?;
            }
            if is_last || comment.is_some() {
                return Ok(());
            }
        }
    }

    /// Appends the line of the input that starts where the row so far ends, and ends at `end`.
    fn append_line(&mut self, source: &Source<impl Read>, end: usize) -> Result<(), Stop> {
        let start = self.written.len();
        memory::extend(&mut self.written, without_marks(&source.bytes()[self.length..end]))?;
        memory::push(&mut self.written, b'\n')?;
        if self.delimiter == SPACES {
            self.written[start..]
                .iter_mut()
                .filter(|byte| **byte == b'\t')
                .for_each(|tab| *tab = b' ');
        }
        if self.text.len() <= self.written.len() {
            memory::resize(&mut self.text, self.written.capacity() + 1, 0)?;
        }
        self.length = source.bytes().len().min(end + 1);
        self.line_ends += u64::from(self.length > end);
        Ok(())
    }

    pub(super) fn len(&self) -> usize {
        self.cells.len()
    }

    /// How many cells there are, up to the last that is not empty.
    pub(super) fn filled(&self) -> usize {
        (0..self.len()).rfind(|&index| !self.text(index).is_empty()).map_or(0, |index| index + 1)
    }

    /// A cell's contents without the space around them; nothing past the row's end.
    #[inline]
    pub(super) fn text(&self, index: usize) -> &[u8] {
        self.cells.get(index).map_or(&[], |span| match span.number {
            Some(_) => &self.written[span.written.clone()],
            None => self.text[span.text.clone()].trim_ascii(),
        })
    }

    /// The number in a cell that is a plain integer and nothing else.
    pub(super) fn plain_integer(&self, index: usize) -> Option<u64> {
        self.cells.get(index)?.number
    }

    /// Consumes the row.
    pub(super) fn consume(&self, source: &mut Source<impl Read>) {
        source.advance(self.length, self.line_ends);
    }

    /// The cells `indices` as they were written, with their quotes and the delimiters between them.
    pub(super) fn written(&self, indices: Range<usize>) -> &[u8] {
        let spans = self.cells.get(indices).unwrap_or_default();
        let ends = spans.first().zip(spans.last());
        ends.map_or(&[], |(first, last)| &self.written[first.written.start..last.written.end])
    }

    pub(super) fn is_quoted(&self, index: usize) -> bool {
        self.written(index..index + 1).starts_with(b"\"")
    }

    pub(super) fn is_well_quoted(&self, index: usize) -> bool {
        is_well_quoted(self.written(index..index + 1))
    }

    /// A heading or an id, and whether it was not UTF-8. Then it is taken as Windows-1252, in which
    /// Excel saves CSV across western Europe and the Americas.
    pub(super) fn label(&self, index: usize) -> (Cow<'_, str>, bool) {
        let text = self.text(index);
        let inside = text.strip_prefix(b"'").and_then(|rest| rest.strip_suffix(b"'"));
        let text = inside.filter(|_| !self.is_quoted(index)).unwrap_or(text);
        match str::from_utf8(text) {
            Ok(text) => (text.trim().into(), false),
            Err(_) => (encoding_rs::WINDOWS_1252.decode_without_bom_handling(text).0, true),
        }
    }
}

/// Whether `cell` is one pair of quotes, with only doubled ones inside. If a cell that spans lines is
/// not, the quote that seemed to close it opens a cell of a later row.
fn is_well_quoted(cell: &[u8]) -> bool {
    let inside =
        cell.trim_ascii_end().strip_prefix(b"\"").and_then(|rest| rest.strip_suffix(b"\""));
    inside.is_some_and(|inside| {
        inside.chunk_by(|a, b| a == b).all(|run| run[0] != b'"' || run.len() % 2 == 0)
    })
}
