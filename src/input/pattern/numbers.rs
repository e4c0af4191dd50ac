//! The numbers of an input, whatever lines they stand on.

use std::io::Read;

use crate::input::cells::Cells;
use crate::input::plain_line;
use crate::input::record::Record;
use crate::input::source::{LONGEST_RECORD, Source, Stop};

pub(super) struct Numbers {
    pub(super) cells: Cells,
    /// The line in hand, read like a position. A bad cell fails it, and counts as a 0.
    pub(super) line: Record,
    used: usize,
    /// The bytes read for the record under way.
    pub(super) length: usize,
    /// How many numbers have been handed out in all.
    pub(super) total: u64,
}

impl Numbers {
    pub(super) fn new() -> Self {
        Self { cells: Cells::new(true), line: Record::default(), used: 0, length: 0, total: 0 }
    }

    pub(super) fn left_on_line(&self) -> usize {
        self.line.piles.len() - self.used
    }

    /// Goes on to the next line that has a number or a flaw, unless this one has numbers left.
    /// False at the end of the input.
    pub(super) fn has_more(&mut self, source: &mut Source<impl Read>) -> Result<bool, Stop> {
        while self.left_on_line() == 0 {
            self.line.reset(source.line);
            self.used = 0;
            let plain = plain_line::read(source.bytes(), false, &mut self.line.piles);
            let Some(len) = plain.map_or_else(|| source.line_end(0), |len| Ok(Some(len)))? else {
                return Ok(false);
            };
            if self.length + len > LONGEST_RECORD {
                return Err(Stop::TooLong);
            }
            let has_content = match plain {
                Some(_) => {
                    source.consume_line(len);
                    true
                }
                None => self.cells.read_line(source, len, &mut self.line)?,
            };
            // Blank lines count only once the record has begun.
            if has_content || self.length > 0 {
                self.length += len + 1;
            }
            if self.line.error.is_some() {
                break;
            }
        }
        Ok(true)
    }

    /// Up to `most` numbers of the line in hand. Its flaw and its notes pass to `record`.
    pub(super) fn take(&mut self, most: u64, record: &mut Record) -> &[u64] {
        if record.error.is_none() && self.line.error.is_some() {
            (record.error, record.line) = (self.line.error.clone(), self.line.line);
        }
        record.garbled |= self.line.garbled;
        self.line.notes.iter().for_each(|note| record.note(note.kind(), || note.to_string()));
        let count = most.min(self.left_on_line() as u64) as usize;
        self.used += count;
        self.total += count as u64;
        &self.line.piles[self.used - count..self.used]
    }
}
