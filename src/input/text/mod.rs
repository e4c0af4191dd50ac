//! Positions in text.

mod cells;
mod grouping;
mod header;
mod layout_hint;
mod lines;
mod plain;
mod spanning;

use std::io::Read;

use super::comment::content;
use super::source::{Source, Stop};
use super::{Layout, Note, NoteKind, Record, Step};
use crate::quote::quote;
use cells::{Cells, is_blank};
use header::Header;
use lines::Lines;
use spanning::Spanning;

/// A header is copied, so the names of columns beyond this many bytes are passed over.
const LONGEST_HEADER: usize = 4 << 20;

enum Body {
    Lines(Lines),
    Spanning(Spanning),
}

pub(super) struct Text {
    body: Body,
    /// A header line is still to be dropped.
    header: bool,
    /// A comment came first, which the user may have meant as the header.
    commented: bool,
}

impl Text {
    pub(super) fn new(layout: Layout, header: bool, commented: bool) -> Self {
        let body = match layout {
            Layout::Auto | Layout::Lines => Body::Lines(Lines::new(layout == Layout::Auto)),
            _ => Body::Spanning(Spanning::new(layout)),
        };
        Self { body, header, commented }
    }

    #[inline(always)]
    pub(super) fn read(
        &mut self,
        source: &mut Source<impl Read>,
        record: &mut Record,
    ) -> Result<Step, Stop> {
        if self.header
            && let Some(note) = self.drop_header(source)?
        {
            return Ok(Step::Note(note));
        }
        match &mut self.body {
            Body::Lines(lines) => lines.read(source, record),
            Body::Spanning(spanning) => spanning.read(source, record),
        }
    }

    #[cold]
    fn drop_header(&mut self, source: &mut Source<impl Read>) -> Result<Option<Note>, Stop> {
        let mut note = None;
        while self.header
            && let Some(len) = source.line_end(0)?
        {
            let line = content(&source.bytes()[..len.min(LONGEST_HEADER)]);
            self.header = is_blank(&line);
            if let Body::Lines(lines) = &mut self.body {
                lines.header = Some(Header::new(&line)).filter(|_| !self.header);
            }
            if self.commented && super::position(&line).piles().is_ok_and(|piles| piles.len() > 1) {
                let message = format!(
                    "skipped {} as the header, since a comment is not one",
                    quote(line.trim())
                );
                note = Some(Note::new(NoteKind::Skipped, message));
            }
            source.consume_line(len);
        }
        self.header = false;
        Ok(note)
    }
}

/// Reads all of `text` as one position.
pub(super) fn position(text: &str, record: &mut Record) {
    record.reset(1);
    let mut cells = Cells::new(true);
    for line in text.split(['\n', '\r']) {
        if let Err(stop) = cells.read(&content(line.as_bytes()), record) {
            record.fail(|| stop.to_string());
        }
    }
    cells.finish_expected(text, record);
}
