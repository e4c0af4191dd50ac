//! The input as text with LF line ends, in a buffer that grows to hold one record.

use std::io::Read;

use super::decode::{Decoder, MOST_DECODED};
use crate::machine::memory::{self, OutOfMemory};
use crate::text::problem::Problem;

/// The longest record, in bytes.
pub(super) const LONGEST_RECORD: usize = 256 << 20;

/// Why the input cannot be read on.
#[derive(Debug)]
pub(crate) enum Stop {
    TooLong,
    Memory,
    /// The record in hand is bad, and nothing after it can be trusted. If the record has an error
    /// already, that one is reported instead.
    Misfit(Box<Problem>),
    /// The input as a whole is refused from here on.
    Refused(Box<Problem>),
}

impl Stop {
    pub(super) fn misfit(problem: impl Into<Problem>) -> Self {
        Self::Misfit(Box::new(problem.into()))
    }

    pub(super) fn refused(problem: impl Into<Problem>) -> Self {
        Self::Refused(Box::new(problem.into()))
    }

    pub(super) fn problem(self) -> Problem {
        match self {
            Self::TooLong => "the record is longer than the limit of 256 MiB".into(),
            Self::Memory => "there is not enough memory for the record".into(),
            Self::Misfit(problem) | Self::Refused(problem) => *problem,
        }
    }
}

impl From<OutOfMemory> for Stop {
    fn from(_: OutOfMemory) -> Self {
        Self::Memory
    }
}

/// Any buffered input. All the readers share this one type.
pub(crate) type Source<'a> = Buffered<dyn Read + 'a>;

pub(crate) struct Buffered<R: ?Sized> {
    buffer: String,
    start: usize,
    /// The line, from 1, of the first unread byte.
    pub(super) line: u64,
    /// The first mark, if there is one. What is consumed stays in the buffer until the return.
    held_from: Option<usize>,
    decoder: Decoder<R>,
}

/// A place to return to.
#[derive(Clone, Copy)]
pub(super) struct Mark {
    start: usize,
    pub(super) line: u64,
}

impl<R: Read> Buffered<R> {
    pub(super) fn new(input: R) -> Self {
        Self {
            decoder: Decoder::new(input),
            buffer: String::new(),
            start: 0,
            line: 1,
            held_from: None,
        }
    }
}

impl Source<'_> {
    /// What has been read and not consumed.
    #[inline]
    pub(super) fn text(&self) -> &str {
        &self.buffer[self.start..]
    }

    #[inline]
    pub(super) fn bytes(&self) -> &[u8] {
        &self.buffer.as_bytes()[self.start..]
    }

    /// Whether any of the bytes consumed so far were not UTF-8.
    #[inline]
    pub(super) fn has_lost_bytes(&self) -> bool {
        self.decoder
            .first_loss
            .is_some_and(|at| at + self.bytes().len() as u64 <= self.decoder.given)
    }

    /// Drops `len` bytes, of which `lines` are line ends.
    #[inline]
    pub(super) fn advance(&mut self, len: usize, lines: u64) {
        self.start += len;
        self.line += lines;
    }

    /// Drops up to `len` bytes.
    #[inline]
    pub(super) fn consume(&mut self, len: usize) {
        let bytes = &self.bytes()[..len.min(self.bytes().len())];
        let lines = bytes.iter().filter(|&&byte| byte == b'\n').count();
        self.advance(bytes.len(), lines as u64);
    }

    pub(super) fn mark(&mut self) -> Mark {
        self.held_from.get_or_insert(self.start);
        Mark { start: self.start, line: self.line }
    }

    /// The bytes consumed since the first mark.
    pub(super) fn held(&self) -> usize {
        self.held_from.map_or(0, |first| self.start - first)
    }

    /// Goes back to a mark, and gives up all marks.
    pub(super) fn return_to(&mut self, Mark { start, line }: Mark) {
        (self.start, self.line, self.held_from) = (start, line, None);
    }

    /// Reads once more, which may block. False at the end of the input.
    fn fill(&mut self) -> Result<bool, Stop> {
        if self.bytes().len() > LONGEST_RECORD {
            return Err(Stop::TooLong);
        }
        if self.held_from.is_none() {
            self.buffer.drain(..self.start);
            self.start = 0;
        }
        let len = self.buffer.len();
        if self.buffer.capacity() < len + MOST_DECODED {
            memory::reserve_text(
                &mut self.buffer,
                (2 * len).min(LONGEST_RECORD) + 2 * MOST_DECODED,
            )?;
        }
        self.decoder.read(&mut self.buffer).map_err(|error| Stop::refused(error.to_string()))
    }

    /// The offset, from `from` on, at which `search` first finds something; `None` at the end of
    /// the input. It sees each byte once, and nothing is read beyond need.
    #[inline]
    pub(super) fn find(
        &mut self,
        mut from: usize,
        mut search: impl FnMut(&[u8]) -> Option<usize>,
    ) -> Result<Option<usize>, Stop> {
        loop {
            let rest = self.bytes().get(from..).unwrap_or_default();
            match search(rest) {
                Some(at) if from + at > LONGEST_RECORD => return Err(Stop::TooLong),
                Some(at) => return Ok(Some(from + at)),
                None => from += rest.len(),
            }
            if !self.fill()? {
                return Ok(None);
            }
        }
    }

    /// The first byte from `from` on for which `skip` is false, and its offset.
    #[inline(always)]
    pub(super) fn first_not(
        &mut self,
        from: usize,
        skip: impl Fn(u8) -> bool,
    ) -> Result<Option<(usize, u8)>, Stop> {
        if let Some(&byte) = self.bytes().get(from).filter(|&&byte| !skip(byte)) {
            return Ok(Some((from, byte)));
        }
        let at = self.find(from, |bytes| bytes.iter().position(|&byte| !skip(byte)))?;
        Ok(at.map(|at| (at, self.bytes()[at])))
    }

    /// The end of the line that holds the offset `from`; `None` if the input has no byte there.
    pub(super) fn line_end(&mut self, from: usize) -> Result<Option<usize>, Stop> {
        let end = self.find(from, |bytes| memchr::memchr(b'\n', bytes))?;
        if end.is_some() {
            return Ok(end);
        }
        // The last line may have no line end.
        let len = self.bytes().len();
        Ok((len > from).then_some(len))
    }
}

/// Checks that there is memory for the few copies that reading a record of `len` bytes makes.
#[inline(always)]
pub(super) fn make_room_to_read(len: usize) -> Result<(), OutOfMemory> {
    memory::ensure(len.saturating_mul(6))
}

/// Checks that there is memory to keep a `field` as JSON and to print it in any format. That takes a few
/// copies, some with twice the room that they need.
#[inline]
pub(super) fn make_room_to_copy(field: &str) -> Result<(), OutOfMemory> {
    /// The copies of a shorter field are too small to count.
    const LONG: usize = 16 << 10;

    if field.len() < LONG {
        return Ok(());
    }
    // These may be escaped, at worst as in `\u0081`, whose UTF-8 starts with 0xc2.
    let escaped = field.bytes().filter(|byte| matches!(byte, ..b' ' | b'"' | b'\\' | 0x7f | 0xc2));
    let longest = field.len().saturating_add(escaped.count().saturating_mul(5));
    memory::ensure(longest.saturating_mul(6))
}

/// A space within a line.
pub(super) fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t')
}
