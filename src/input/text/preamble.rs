//! What stands above the first position: comments, titles and a header.

use std::io::Read;

use super::titles::{has_number, is_rule, is_title, opens_json};
use crate::input::cells::{is_blank, position};
use crate::input::comment::{content, without_marks};
use crate::input::note::{Note, NoteKind};
use crate::input::sheet::{Chosen, Header, Sheet};
use crate::input::source::{Source, Stop};
use crate::quote::{counted, quote, quote_line};

/// Input with more titles than this has no positions, and may be endless.
const MOST_TITLES: u64 = 10_000;

/// A longer line is no title, and only a glimpse of it is taken.
const LONGEST_TITLE: usize = 64 << 10;
const GLIMPSE: usize = 4 << 10;

/// The next line that is not blank or a comment.
struct Line {
    len: usize,
    /// As written, or a glimpse of that.
    whole: String,
    /// The same without its comment.
    text: String,
}

pub(super) struct Preamble<'a> {
    chosen: &'a Chosen,
    /// Whether a header can name columns: only where each line is a position.
    has_columns: bool,
    /// The separator that a first line like `sep=;` has named.
    separator: Option<u8>,
    started: bool,
    /// A comment came first, which the user may have meant as the header.
    commented: bool,
    /// The latest comment that looks like a header with tabs.
    tabbed_comment: Option<String>,
    sheet: Option<Sheet>,
    notes: Vec<Note>,
}

impl<'a> Preamble<'a> {
    pub(super) fn new(chosen: &'a Chosen, has_columns: bool) -> Self {
        Self {
            chosen,
            has_columns,
            separator: None,
            started: false,
            commented: false,
            tabbed_comment: None,
            sheet: None,
            notes: Vec::new(),
        }
    }

    /// The spreadsheet, if rows must be read by their columns, and the notes.
    pub(super) fn finish(mut self) -> (Option<Sheet>, Vec<Note>) {
        self.notes.extend(self.sheet.as_ref().and_then(Sheet::doubt));
        (self.sheet.filter(Sheet::is_needed), self.notes)
    }

    /// Consumes blank lines, comments and a `sep=` line, and returns the line after them.
    fn next_line(&mut self, source: &mut Source<impl Read>) -> Result<Option<Line>, Stop> {
        while let Some(len) = source.line_end(0)? {
            let bytes =
                without_marks(&source.bytes()[..if len > LONGEST_TITLE { GLIMPSE } else { len }]);
            let whole = String::from_utf8_lossy(bytes).into_owned();
            let is_header = match bytes {
                [b'#', b',' | b';', ..] => true,
                [b'#', b'\t', ..] => self.separator == Some(b'\t') || !self.chosen.is_empty(),
                _ => false,
            };
            let text =
                if is_header && self.has_columns { whole.clone() } else { content(bytes).into() };
            let is_comment = is_blank(&text) && !is_blank(&whole);
            if let Some(separator) =
                named_separator(&whole).filter(|_| self.has_columns && !self.started)
            {
                (self.separator, self.started) = (Some(separator), true);
            } else if !is_blank(&text)
                || !is_comment && len > LONGEST_TITLE
                || self.is_row(source, len)?
            {
                self.started = true;
                return Ok(Some(Line { len, whole, text }));
            } else if is_comment {
                self.commented = true;
                self.tabbed_comment =
                    whole.starts_with("#\t").then_some(whole).or(self.tabbed_comment.take());
            }
            source.consume_line(len);
        }
        Ok(None)
    }

    /// Whether the next line fits the header so far, although it may look like a title or a comment.
    fn is_row(&mut self, source: &mut Source<impl Read>, len: usize) -> Result<bool, Stop> {
        self.sheet.as_mut().map_or(Ok(false), |sheet| sheet.fits(source, len))
    }

    /// Consumes the next line, with any that its quoted headings run on to, as the header so far.
    fn adopt(&mut self, source: &mut Source<impl Read>, len: usize) -> Result<(), Stop> {
        let header = Header::read(source, len, self.separator, self.chosen)?;
        header.consume(source);
        (self.sheet, self.tabbed_comment) = (Some(Sheet::new(header, self.chosen)?), None);
        Ok(())
    }

    /// Takes the first line as the header, whatever it holds.
    pub(super) fn take_header(&mut self, source: &mut Source<impl Read>) -> Result<(), Stop> {
        let Some(line) = self.next_line(source)? else { return Ok(()) };
        if self.commented && position(&line.text).piles().is_ok_and(|piles| piles.len() > 1) {
            let line = quote_line(&line.whole);
            self.note(format!("skipped {line} as the header, since a comment is not one"));
        }
        if self.has_columns {
            return self.adopt(source, line.len);
        }
        source.consume_line(line.len);
        Ok(())
    }

    /// Skips to the first line that has all the chosen headings, and takes it as the header.
    pub(super) fn seek_headings(
        &mut self,
        source: &mut Source<impl Read>,
        is_told: bool,
    ) -> Result<(), Stop> {
        let mut nearest: Option<Vec<&str>> = None;
        for _ in 0..MOST_TITLES {
            let Some(line) = self.next_line(source)? else { break };
            let missing =
                Header::read(source, line.len, self.separator, self.chosen)?.missing(self.chosen);
            if missing.is_empty() {
                self.adopt(source, line.len)?;
                if let Some(sheet) =
                    self.sheet.as_ref().filter(|_| self.chosen.piles.is_empty() && !is_told)
                {
                    self.note(format!("{}; --columns chooses others", sheet.describe()));
                }
                return Ok(());
            }
            nearest = nearest.filter(|nearest| nearest.len() <= missing.len()).or(Some(missing));
            source.consume_line(line.len);
        }
        let Some(missing) = nearest else { return Ok(()) };
        Err(Stop::Refused(format!(
            "no line has all the headings of --columns and --id; the nearest lacks {}",
            quote(missing[0])
        )))
    }

    /// Skips the lines above the first position. The last of them is the header.
    pub(super) fn skip_titles(&mut self, source: &mut Source<impl Read>) -> Result<(), Stop> {
        // A line that starts with a digit is a position, and may be too long to wait for.
        if self.sheet.is_none()
            && source.first_not(0, |_| false)?.is_some_and(|(_, byte)| byte.is_ascii_digit())
        {
            return Ok(());
        }
        let (mut count, mut first, mut with_number) = (0, String::new(), None);
        let first_position = loop {
            let line = if count < MOST_TITLES { self.next_line(source)? } else { None };
            let Some(line) = line else {
                let refusal = Stop::Refused(format!("no position found, only lines like {first}"));
                return if count > 0 { Err(refusal) } else { Ok(()) };
            };
            if count > 0 && opens_json(&line.text) {
                return Err(Stop::Refused(format!(
                    "JSON starts on line {}, but the line {first} above it is neither JSON nor a # comment",
                    source.line
                )));
            }
            // Under a header with `id`, only a rule is no row.
            let in_table = self.sheet.as_ref().is_some_and(Sheet::names_id) && !is_rule(&line.text);
            if line.len > LONGEST_TITLE
                || !is_title(&line.text)
                || in_table
                || self.is_row(source, line.len)?
            {
                break line;
            }
            if count == 0 {
                first = quote_line(&line.whole);
            }
            count += 1;
            with_number = with_number.or(has_number(&line.whole).then(|| quote_line(&line.whole)));
            if is_rule(&line.text) {
                source.consume_line(line.len)
            } else {
                self.adopt(source, line.len)?
            }
        };
        if let Some(sheet) = &mut self.sheet {
            sheet.settle(source, first_position.len)?;
        }
        let columns = |line: &str| line.trim_end().split('\t').count();
        if let Some(comment) =
            self.tabbed_comment.take().filter(|c| columns(c) == columns(&first_position.whole))
        {
            self.note(format!(
                "{} is a comment, so every column is read as a pile; if it is the header, give --id '#'",
                quote_line(&comment)
            ));
        }
        if count > 0 {
            self.note_titles(count, first, with_number);
        }
        Ok(())
    }

    /// Quotes the title most likely to have been a position, or else the first.
    fn note_titles(&mut self, count: u64, first: String, with_number: Option<String>) {
        let doubt = if with_number.is_some() { ", which may have been a position," } else { "" };
        let more = if count > 1 {
            format!(" and {}", counted(count - 1, "more line"))
        } else {
            String::new()
        };
        let columns =
            self.sheet.as_ref().map_or("every column is read as a pile".into(), Sheet::describe);
        let next = if with_number.is_some() {
            "--no-header skips nothing"
        } else {
            "--header or --columns confirms this"
        };
        let shown = with_number.unwrap_or(first);
        self.note(format!(
            "skipped {shown}{doubt}{more} above the first position; {columns}; {next}"
        ));
    }

    fn note(&mut self, message: String) {
        self.notes.push(Note::new(NoteKind::Skipped, message));
    }
}

/// The separator in a line like `sep=;`, which spreadsheet programs write and obey.
fn named_separator(line: &str) -> Option<u8> {
    match *line.trim_matches('"').as_bytes() {
        [b's' | b'S', b'e' | b'E', b'p' | b'P', b'=', separator]
            if !separator.is_ascii_alphanumeric() =>
        {
            Some(separator)
        }
        _ => None,
    }
}
