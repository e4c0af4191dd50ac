//! Gathering what stands above the first position: comments, titles and a header.

use super::title::{Kind, LONGEST_TITLE, named_separator};
use crate::input::comment::{content, without_marks};
use crate::input::fields::Roles;
use crate::input::piles::position;
use crate::input::settings::Settings;
use crate::input::sheet::Header;
use crate::input::source::{Mark, Source, Stop};
use crate::machine::memory;
use crate::text::number;
use crate::text::problem::Problem;
use crate::text::quote::quote;

/// Input with more lines of text than this, or more bytes from the first of them on, has no
/// positions, and may be endless.
const MOST_LINES: usize = 10_000;
const MOST_BYTES: usize = 1 << 20;

/// A line of text.
pub(super) struct Line {
    pub(super) text: String,
    pub(super) header: Header,
    pub(super) start: Mark,
    /// This is past any underline.
    pub(super) end: Mark,
    /// `--header` has skipped it.
    pub(super) is_told: bool,
}

pub(super) struct Preamble<'a> {
    pub(super) settings: &'a Settings,
    pub(super) lines: Vec<Line>,
    /// The last comment below those, or nothing.
    pub(super) comment: String,
    /// That of a line like `sep=;`.
    pub(super) separator: Option<u8>,
    /// The start of the first line that may be a position, if one comes before the limits.
    pub(super) row: Option<String>,
}

impl<'a> Preamble<'a> {
    /// Consumes the lines above the first that may be a position.
    pub(super) fn gather(source: &mut Source, settings: &'a Settings) -> Result<Self, Stop> {
        let mut above =
            Self { settings, lines: vec![], comment: "".into(), separator: None, row: None };
        while let Some(len) = source.line_end(0)?
            && above.row.is_none()
            && above.lines.len() <= MOST_LINES
            && source.held() <= MOST_BYTES
        {
            above.take_in(source, len)?;
        }
        Ok(above)
    }

    /// Whether `--header` skips the next line of text.
    fn is_told(&self) -> bool {
        self.settings.header && self.lines.is_empty()
    }

    /// Consumes the next line, of `len` bytes, unless it is the first row.
    fn take_in(&mut self, source: &mut Source, len: usize) -> Result<(), Stop> {
        let line = &source.text()[..len];
        // Of a line that is too long for a title, only the start matters.
        let kept = if len > LONGEST_TITLE { 100 } else { len };
        let text: String = without_marks(line).chars().take(kept).collect();
        let separator = named_separator(&text).filter(|_| self.lines.is_empty());
        let kind = if separator.is_some() { Kind::Blank } else { Kind::of(without_marks(line)) };
        match kind {
            Kind::Blank => self.separator = separator.or(self.separator),
            Kind::Comment => self.comment = text,
            Kind::Underline if !self.is_told() && !self.settings.no_titles => {
                source.consume(len + 1);
                self.lines.last_mut().into_iter().for_each(|line| line.end = source.mark());
                return Ok(());
            }
            _ => return self.take_text(source, content(&text).into(), kind),
        }
        source.consume(len + 1);
        Ok(())
    }

    fn take_text(&mut self, source: &mut Source, text: String, kind: Kind) -> Result<(), Stop> {
        let (settings, is_told) = (self.settings, self.is_told());
        let names = Header::of_line(self.comment.trim_start_matches(['#', ' '])).width;
        if is_told && names > 1 && position(&text).piles().is_ok_and(|all| all.len() == names) {
            let cause = format!(
                "--header skips the first line that is not a comment, but {} looks like a position",
                quote(&text)
            );
            let problem = Problem::new(cause)
                .hint("if it is a position, leave out --header")
                .hint("if it is the header, delete the comment above it");
            return Err(Stop::refused(problem));
        }
        let has_all = |header: &Header| header.lacks(settings).is_empty();
        // A line with the headings that the options name is the header, even if it has a number.
        let is_sought = kind == Kind::Position
            && !self.lines.iter().any(|line| has_all(&line.header))
            && settings.names_headings();
        if !settings.no_titles && (kind != Kind::Position || is_told || is_sought) {
            let header = Header::read(source, self.separator, settings)?;
            if is_told || (!is_sought || has_all(&header)) && !has_chosen_piles(&header, settings) {
                // The lines are kept as text and as headings. Asking for memory is slow, so it is
                // done only when they have doubled.
                let held = source.held() + header.length;
                if held.checked_ilog2() > source.held().saturating_sub(1).checked_ilog2() {
                    memory::ensure(held.saturating_mul(128))?;
                }
                self.comment.clear();
                let start = source.mark();
                source.consume(header.length + 1);
                self.lines.push(Line { text, header, start, end: source.mark(), is_told });
                return Ok(());
            }
        }
        self.row = Some(text);
        Ok(())
    }
}

/// Whether a line of text has piles where the options' column numbers put them.
fn has_chosen_piles(line: &Header, settings: &Settings) -> bool {
    let has_pile =
        |&column: &usize| line.headings.get(column).is_some_and(|cell| number::parse(cell).is_ok());
    // The header that pandas writes has only numbers, after an empty cell.
    let has_label = line.headings.first().is_some_and(|first| !first.is_empty());
    let has_only_numbers = settings.chooses_columns() && !settings.names_headings();
    has_only_numbers && has_label && Roles::of_numbers(settings).piles.iter().all(has_pile)
}
