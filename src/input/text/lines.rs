//! The layout of one position a line.

use std::io::Read;

use super::cells::{Cells, is_blank};
use super::header::{Header, LONGEST_TITLE, is_title, opens_json};
use super::layout_hint::LayoutHint;
use super::plain;
use crate::input::comment::content;
use crate::input::source::{Source, Stop};
use crate::input::{Note, NoteKind, Record, Step};
use crate::quote::quote;

/// Input with more titles than this has no positions, and may be endless.
const MOST_TITLES: u64 = 10_000;

/// How much is looked at of a line too long to be a title.
const GLIMPSE: usize = 4 << 10;

pub(super) struct Lines {
    cells: Cells,
    pub(super) header: Option<Header>,
    /// Whether the lines above the first position have been dealt with.
    started: bool,
    layout_hint: Option<LayoutHint>,
}

impl Lines {
    /// `guessed` says that the layout was not asked for, so other readings deserve notes.
    pub(super) fn new(guessed: bool) -> Self {
        let layout_hint = guessed.then(LayoutHint::default);
        Self { cells: Cells::new(guessed), header: None, started: false, layout_hint }
    }

    #[inline(always)]
    pub(super) fn read(
        &mut self,
        source: &mut Source<impl Read>,
        record: &mut Record,
    ) -> Result<Step, Stop> {
        if !self.started
            && let Some(step) = self.skip_titles(source)?
        {
            return Ok(step);
        }
        if self.header.is_none()
            && let Some(len) = plain::line(source.bytes(), false, &mut record.piles)
        {
            record.line = source.line;
            source.advance(len + 1, 1);
        } else if !self.read_any(source, record)? {
            return Ok(self
                .layout_hint
                .take()
                .and_then(LayoutHint::note)
                .map_or(Step::End, Step::Note));
        }
        if self.layout_hint.as_mut().is_some_and(|so_far| !so_far.survives(record)) {
            self.layout_hint = None;
        }
        Ok(Step::Record)
    }

    /// The general reader. False at the end of the input.
    fn read_any(
        &mut self,
        source: &mut Source<impl Read>,
        record: &mut Record,
    ) -> Result<bool, Stop> {
        loop {
            record.line = source.line;
            let Some(len) = source.line_end(0)? else { return Ok(false) };
            let bytes = &source.bytes()[..len];
            // A long line was not all there at the first try.
            if self.header.is_none() && plain::line(bytes, true, &mut record.piles).is_some() {
                source.consume_line(len);
                return Ok(true);
            }
            let line = content(bytes);
            if is_blank(&line) {
                source.consume_line(len);
                continue;
            }
            match &self.header {
                Some(header) => {
                    let rest = header.take_id(&line, record);
                    self.cells.read(&rest, record)?;
                }
                None => self.cells.read(&line, record)?,
            }
            self.cells.finish_expected(line.trim(), record);
            record.inspect(bytes);
            source.consume_line(len);
            return Ok(true);
        }
    }

    /// Drops the lines above the first position, and returns what is to be said of them.
    #[cold]
    fn skip_titles(&mut self, source: &mut Source<impl Read>) -> Result<Option<Step>, Stop> {
        self.started = true;
        let (mut count, mut first) = (0, String::new());
        while count < MOST_TITLES
            && let Some(len) = source.line_end(0)?
        {
            // An overlong line is the first position; decoding all of it here would double the work.
            let overlong = len > LONGEST_TITLE;
            let line = content(&source.bytes()[..if overlong { GLIMPSE } else { len }]);
            if count > 0 && opens_json(&line) {
                let cause = format!(
                    "JSON starts on line {}, but the line {first} above it is neither JSON nor a # comment",
                    source.line
                );
                return Ok(Some(Step::Refuse(cause)));
            }
            // Under a header with `id`, only a rule is no row.
            let in_table = self.header.as_ref().is_some_and(Header::names_id);
            let is_rule = || line.chars().all(|c| "-=_+|,; \t".contains(c));
            if overlong || !is_blank(&line) {
                if overlong || !is_title(&line) || in_table && !is_rule() {
                    let columns = self.settle_header(&line);
                    let more =
                        if count > 1 { format!(" and {} more", count - 1) } else { String::new() };
                    let message = format!(
                        "skipped the line {first}{more} above the first position; {columns}"
                    );
                    return Ok(
                        (count > 0).then_some(Step::Note(Note::new(NoteKind::Skipped, message)))
                    );
                }
                if count == 0 {
                    first = quote(line.trim());
                }
                count += 1;
                if !is_rule() {
                    self.header = Some(Header::new(&line));
                }
            }
            source.consume_line(len);
        }
        Ok((count > 0).then(|| Step::Refuse(format!("no position found, only lines like {first}"))))
    }

    /// Keeps the header only if it has an id column, and says how the columns are read.
    fn settle_header(&mut self, first_row: &str) -> String {
        let Some(mut header) = self.header.take() else {
            return "every column is read as a pile".into();
        };
        header.fit(first_row);
        let columns = header.describe();
        if header.has_id() {
            (self.header, self.layout_hint, self.cells.doubt_commas) = (Some(header), None, false);
        }
        columns
    }
}
