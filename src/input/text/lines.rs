//! The layout of one position a line, or a row of a spreadsheet.

use std::io::Read;

use super::layout_hint::LayoutHint;
use crate::input::cells::{Cells, is_blank};
use crate::input::comment::content;
use crate::input::plain_line;
use crate::input::record::Record;
use crate::input::sheet::{self, Schema};
use crate::input::source::{Source, Stop, make_room_to_read};
use crate::input::step::Step;

pub(super) struct Lines {
    schema: Option<Schema>,
    /// A line of up to this many plain integers means just those piles, whatever the header says.
    most_plain_piles: usize,
    /// Neither the user nor a header has said what the lines are, so other readings deserve notes.
    is_guessed: bool,
    layout_hint: Option<LayoutHint>,
}

impl Lines {
    pub(super) fn new(schema: Option<Schema>, is_auto: bool, has_header: bool) -> Self {
        let most_plain_piles = schema.as_ref().map_or(usize::MAX, Schema::most_plain_piles);
        let is_guessed = is_auto && most_plain_piles > 0;
        let layout_hint = is_guessed.then(|| LayoutHint::new(has_header));
        Self { schema, most_plain_piles, is_guessed, layout_hint }
    }

    #[inline(always)]
    pub(super) fn read(
        &mut self,
        source: &mut Source<impl Read>,
        record: &mut Record,
    ) -> Result<Step, Stop> {
        if let Some(len) = self.read_plain(source.bytes(), false, record) {
            source.advance(len + 1, 1);
        } else {
            match self.read_any(source, record)? {
                Step::Record => {}
                Step::End => {
                    let hint = self.layout_hint.take().and_then(LayoutHint::note);
                    return Ok(hint.map_or(Step::End, Step::Note));
                }
                note => return Ok(note),
            }
        }
        self.layout_hint.take_if(|so_far| !so_far.survives(record));
        Ok(Step::Record)
    }

    #[inline(always)]
    fn read_plain(&self, bytes: &[u8], whole: bool, record: &mut Record) -> Option<usize> {
        let len = plain_line::read(bytes, whole, &mut record.piles)?;
        if record.piles.len() > self.most_plain_piles {
            record.piles.clear();
            return None;
        }
        Some(len)
    }

    /// The general reader.
    fn read_any(&self, source: &mut Source<impl Read>, record: &mut Record) -> Result<Step, Stop> {
        loop {
            record.line = source.line;
            let Some(len) = source.line_end(0)? else { return Ok(Step::End) };
            let (bytes, mut cells) = (&source.bytes()[..len], Cells::new(!self.is_guessed));
            // A long line was not all there at the first try.
            if self.most_plain_piles == 0 || self.read_plain(bytes, true, record).is_none() {
                make_room_to_read(len)?;
                if let Some(schema) = &self.schema {
                    match sheet::read(schema, source, len, cells, record)? {
                        Some(step) => return Ok(step),
                        None => continue,
                    }
                }
                let line = content(bytes);
                if is_blank(&line) {
                    source.consume_line(len);
                    continue;
                }
                cells.read(&line, record)?;
                cells.finish_expected(line.trim().as_bytes(), record);
                record.inspect(bytes);
            }
            source.consume_line(len);
            return Ok(Step::Record);
        }
    }
}
