//! One record a line: a position, a row of a spreadsheet, or a game.

use super::layout_hint::LayoutHint;
use crate::input::comment::content;
use crate::input::piles::{PileReader, is_blank};
use crate::input::plain_line;
use crate::input::record::{Record, Step};
use crate::input::settings::{Layout, Settings};
use crate::input::sheet::{self, Schema, Sheet};
use crate::input::source::{Source, Stop, make_room_to_read};

pub(crate) struct Lines {
    sheet: Option<Sheet>,
    layout: Layout,
    /// The fast path may read a line of up to this many integers. Longer ones need the header.
    most_plain_piles: usize,
    layout_hint: Option<LayoutHint>,
}

impl Lines {
    /// `stated_lines` is the lone number that was skipped as the header, if one was.
    pub(crate) fn new(
        schema: Option<Schema>,
        stated_lines: Option<u64>,
        settings: &Settings,
    ) -> Self {
        let &Settings { layout, header, .. } = settings;
        let unheaded = if layout == Layout::Games { 0 } else { usize::MAX };
        let most_plain_piles = schema.as_ref().map_or(unheaded, Schema::most_plain_piles);
        // Unless the user or a header has said what the lines are, other readings deserve notes.
        let layout =
            if layout == Layout::Auto && most_plain_piles == 0 { Layout::Lines } else { layout };
        let layout_hint = (layout == Layout::Auto).then(|| LayoutHint::new(header, stated_lines));
        Self { sheet: schema.map(Sheet::new), layout, most_plain_piles, layout_hint }
    }

    #[inline(always)]
    pub(crate) fn read(&mut self, source: &mut Source, record: &mut Record) -> Result<Step, Stop> {
        loop {
            record.line = source.line;
            if let Some(len) = self.read_plain(source.bytes(), false, record) {
                source.advance(len + 1, 1);
                break;
            }
            let Some(len) = source.line_end(0)? else {
                let hint = self.layout_hint.take().and_then(LayoutHint::note);
                return Ok(hint.map_or(Step::End, Step::Note));
            };
            match self.read_any(source, len, record)? {
                None => {}
                Some(Step::Record) => break,
                Some(note) => return Ok(note),
            }
        }
        if let Some(hint) = &mut self.layout_hint
            && !hint.still_fits(record)
        {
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
        let is_doubtful =
            |sheet: &Sheet| sheet.schema.refuses_commas() && bytes[..len].contains(&b',');
        if record.piles.len() > self.most_plain_piles
            || self.sheet.as_ref().is_some_and(is_doubtful)
        {
            record.piles.clear();
            return None;
        }
        Some(len)
    }

    /// Reads the next line, of `len` bytes. `None` if it is blank or a comment.
    fn read_any(
        &mut self,
        source: &mut Source,
        len: usize,
        record: &mut Record,
    ) -> Result<Option<Step>, Stop> {
        let bytes = &source.bytes()[..len];
        let mut pile_reader = PileReader::new(self.layout != Layout::Auto);
        let mut step = Some(Step::Record);
        // Try the fast path again: at first, the buffer may have held only part of the line.
        if self.read_plain(bytes, true, record).is_none() {
            make_room_to_read(bytes)?;
            if let Some(sheet) = &mut self.sheet {
                return sheet::read(sheet, source, len, pile_reader, record);
            }
            let text = content(bytes);
            let line = text.trim();
            if is_blank(line) {
                step = None;
            } else if self.layout == Layout::Games {
                // A spreadsheet quotes a list of takes, since it has commas.
                record.read_game(line.trim_matches('"'));
            } else {
                pile_reader.read(line, record)?;
                pile_reader.finish_expected(line.as_bytes(), record);
            }
            record.inspect(bytes);
        }
        source.consume_line(len);
        Ok(step)
    }
}
