//! The layout of one position a line, or a row of a spreadsheet.

use std::io::Read;

use super::layout_hint::LayoutHint;
use crate::input::cells::{Cells, is_blank};
use crate::input::comment::content;
use crate::input::plain_line;
use crate::input::record::Record;
use crate::input::sheet::Sheet;
use crate::input::source::{Source, Stop, make_room_to_read};
use crate::input::step::Step;

pub(super) struct Lines {
    cells: Cells,
    sheet: Option<Box<Sheet>>,
    /// A line of up to this many plain integers means just those piles, whatever the header says.
    most_plain_piles: usize,
    layout_hint: Option<LayoutHint>,
}

impl Lines {
    /// `guessed` says that the layout was not asked for, so other readings deserve notes.
    pub(super) fn new(sheet: Option<Sheet>, guessed: bool, has_header: bool) -> Self {
        let most_plain_piles = sheet.as_ref().map_or(usize::MAX, Sheet::most_plain_piles);
        let guessed = guessed && most_plain_piles > 0;
        let layout_hint = guessed.then(|| LayoutHint::new(has_header));
        Self {
            cells: Cells::new(!guessed),
            sheet: sheet.map(Box::new),
            most_plain_piles,
            layout_hint,
        }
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
                step => return Ok(step),
            }
        }
        if self.layout_hint.as_mut().is_some_and(|so_far| !so_far.survives(record)) {
            self.layout_hint = None;
        }
        Ok(Step::Record)
    }

    #[inline(always)]
    fn read_plain(&self, bytes: &[u8], whole: bool, record: &mut Record) -> Option<usize> {
        if self.most_plain_piles == 0 {
            return None;
        }
        let len = plain_line::read(bytes, whole, &mut record.piles)?;
        if record.piles.len() > self.most_plain_piles {
            record.piles.clear();
            return None;
        }
        Some(len)
    }

    /// The general reader.
    fn read_any(
        &mut self,
        source: &mut Source<impl Read>,
        record: &mut Record,
    ) -> Result<Step, Stop> {
        loop {
            record.line = source.line;
            let Some(len) = source.line_end(0)? else { return Ok(Step::End) };
            let bytes = &source.bytes()[..len];
            // A long line was not all there at the first try.
            if self.read_plain(bytes, true, record).is_some() {
                source.consume_line(len);
                return Ok(Step::Record);
            }
            make_room_to_read(len)?;
            if let Some(sheet) = &mut self.sheet {
                match sheet.read(source, len, &mut self.cells, record)? {
                    Some(step) => return Ok(step),
                    None => continue,
                }
            }
            let line = content(bytes);
            let has_position = !is_blank(&line);
            if has_position {
                self.cells.read(&line, record)?;
                self.cells.finish_expected(line.trim(), record);
                record.inspect(bytes);
            }
            source.consume_line(len);
            if has_position {
                return Ok(Step::Record);
            }
        }
    }
}
