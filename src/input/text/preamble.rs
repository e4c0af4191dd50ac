//! What stands above the first position: comments, titles and a header.

use super::titles::{has_number, is_title, is_underline, named_separator, opens_json};
use crate::input::comment::{content, without_marks};
use crate::input::note::{Note, NoteKind};
use crate::input::piles::{is_blank, position};
use crate::input::settings::Settings;
use crate::input::sheet::{Header, Schema};
use crate::input::source::{Source, Stop};
use crate::input::vocabulary::words;
use crate::text::quote::{counted, quote, quote_line};

/// Input with more titles than this has no positions, and may be endless.
const MOST_TITLES: usize = 10_000;

/// A longer line is no title, and only a glimpse of it is taken.
const LONGEST_TITLE: usize = 64 << 10;
const GLIMPSE: usize = 4 << 10;

/// What the lines above the first position have shown.
pub(crate) struct Findings {
    /// It is there only if rows must be read by their columns.
    pub(crate) schema: Option<Schema>,
    /// The lone number that `--header` skipped, if it skipped one.
    pub(crate) stated_lines: Option<u64>,
    pub(crate) notes: Vec<Note>,
}

/// Consumes the lines above the first position. `names_columns` says that a header may name
/// columns, which it can only where each line is a position.
pub(crate) fn read(
    source: &mut Source,
    settings: &Settings,
    names_columns: bool,
) -> Result<Findings, Stop> {
    let mut above = Preamble {
        source,
        settings,
        names_columns,
        separator: None,
        comment: None,
        told_header: None,
        schema: None,
        are_columns_named: false,
        notes: Vec::new(),
    };
    if settings.names_headings() {
        above.seek_headings()?;
    } else {
        if settings.header {
            above.take_header()?;
        }
        if names_columns && settings.no_titles {
            above.next_line()?;
        } else if names_columns {
            above.skip_titles()?;
        }
    }
    above.conclude()
}

struct Line {
    len: usize,
    /// As written, or a glimpse of that.
    whole: String,
    /// The same without its comment.
    text: String,
}

/// A line that was skipped as a title.
struct Title {
    /// As a message shows it.
    quoted: String,
    /// It has a number, so it may have been meant as a position.
    has_number: bool,
}

struct Preamble<'a, 'r> {
    source: &'a mut Source<'r>,
    settings: &'a Settings,
    names_columns: bool,
    /// The separator that a first line like `sep=;` has named.
    separator: Option<u8>,
    /// A comment that the user may have meant as the header: the latest with a tab after its `#`.
    comment: Option<String>,
    /// The line that `--header` skipped, without its comment.
    told_header: Option<String>,
    /// The schema of the latest line that may be the header.
    schema: Option<Schema>,
    /// A note has said which columns are piles.
    are_columns_named: bool,
    notes: Vec<Note>,
}

impl Preamble<'_, '_> {
    /// Consumes blank lines, comments and a `sep=` line, and returns the line after them.
    fn next_line(&mut self) -> Result<Option<Line>, Stop> {
        while let Some(len) = self.source.line_end(0)? {
            let seen = if len > LONGEST_TITLE { GLIMPSE } else { len };
            let bytes = without_marks(&self.source.bytes()[..seen]);
            let whole = String::from_utf8_lossy(bytes).into_owned();
            let has_tabs = self.separator == Some(b'\t') || self.settings.names_headings();
            let is_header =
                matches!(bytes, [b'#', b',' | b';', ..]) || has_tabs && whole.starts_with("#\t");
            let text =
                if is_header && self.names_columns { whole.clone() } else { content(bytes).into() };
            let is_comment = is_blank(&text) && !is_blank(&whole);
            let is_first = self.names_columns && self.schema.is_none() && self.separator.is_none();
            if is_first && let Some(separator) = named_separator(&whole) {
                self.separator = Some(separator);
            } else if !is_blank(&text) || !is_comment && seen < len || self.is_row(false)? {
                return Ok(Some(Line { len, whole, text }));
            } else if is_comment && (self.comment.is_none() || whole.starts_with("#\t")) {
                self.comment = Some(whole);
            }
            self.source.consume_line(len);
        }
        Ok(None)
    }

    fn is_row(&mut self, is_told: bool) -> Result<bool, Stop> {
        match &self.schema {
            Some(schema) => schema.claims(self.source, is_told),
            None => Ok(false),
        }
    }

    /// Consumes `line`, with any that its quoted headings run on to, as the header so far.
    fn adopt(&mut self, line: &Line) -> Result<(), Stop> {
        let header = Header::read(self.source, self.separator, self.settings)?;
        if self.names_columns {
            self.source.consume(header.length + 1);
            self.schema = Some(Schema::new(header, self.settings)?);
        } else {
            self.source.consume(line.len + 1);
            self.schema = None;
        }
        self.comment = None;
        Ok(())
    }

    /// Takes the first line as the header, whatever it holds.
    fn take_header(&mut self) -> Result<(), Stop> {
        let Some(line) = self.next_line()? else { return Ok(()) };
        if self.comment.is_some() && matches!(position(&line.text).piles(), Ok([_, _, ..])) {
            let line = quote_line(&line.whole);
            self.note(format!("skipped {line} as the header, since a comment is not one"));
        }
        self.adopt(&line)?;
        self.told_header = Some(line.text);
        Ok(())
    }

    /// Skips to the first line that has all the chosen headings, and takes it as the header.
    fn seek_headings(&mut self) -> Result<(), Stop> {
        let settings = self.settings;
        // The headings missing from the line that lacks the fewest.
        let mut nearest: Option<Vec<&str>> = None;
        for _ in 0..MOST_TITLES {
            let Some(line) = self.next_line()? else { break };
            let missing = Header::read(self.source, self.separator, settings)?.missing(settings);
            if missing.is_empty() {
                self.adopt(&line)?;
                if settings.columns.is_empty() && !settings.header {
                    let columns = self.name_columns();
                    self.note(format!("{columns}; --columns chooses others"));
                }
                return Ok(());
            }
            if nearest.as_ref().is_none_or(|nearest| missing.len() < nearest.len()) {
                nearest = Some(missing);
            }
            self.source.consume_line(line.len);
        }
        let Some(missing) = nearest else { return Ok(()) };
        let lacking = quote(missing[0]);
        let cause = "no line has all the headings of --columns and --id";
        Err(Stop::Refused(format!("{cause}; the nearest lacks {lacking}")))
    }

    /// Skips the lines above the first position. The last of them is the header.
    fn skip_titles(&mut self) -> Result<(), Stop> {
        let mut titles: Vec<Title> = Vec::new();
        let mut is_told = self.settings.header;
        let first_position = loop {
            let line = match self.next_line()? {
                Some(line) if titles.len() < MOST_TITLES => line,
                _ => {
                    let Some(first) = titles.first() else { return Ok(()) };
                    let cause = format!("no position found, only lines like {}", first.quoted);
                    return Err(Stop::Refused(cause));
                }
            };
            if let Some(first) = titles.first()
                && opens_json(&line.text)
            {
                return Err(Stop::Refused(format!(
                    "JSON starts on line {}, but the line {} above it is neither JSON nor a # comment",
                    self.source.line, first.quoted
                )));
            }
            if is_underline(&line.text) && line.len <= LONGEST_TITLE {
                self.source.consume_line(line.len);
            } else if line.len > LONGEST_TITLE
                || !is_title(&line.text)
                || self.schema.as_ref().is_some_and(Schema::names_id)
                || self.is_row(is_told)?
            {
                break line;
            } else {
                self.adopt(&line)?;
                is_told = false;
            }
            titles.push(Title {
                quoted: quote_line(&line.whole),
                has_number: has_number(&line.whole),
            });
        };
        if let Some(schema) = self.schema.take() {
            self.schema = schema.settled(self.source, self.settings.header)?;
        }
        self.note_commented_header(&first_position);
        self.note_titles(&titles);
        Ok(())
    }

    /// Notes a comment that looks like the header of `first_position`, with `#` as a heading.
    fn note_commented_header(&mut self, first_position: &Line) {
        let columns = |line: &str| line.trim_end().split('\t').count();
        if let Some(comment) = self.comment.take()
            && comment.starts_with("#\t")
            && columns(&comment) == columns(&first_position.whole)
        {
            let advice = "so every column is read as a pile; if it is the header, give --id '#'";
            self.note(format!("{} is a comment, {advice}", quote_line(&comment)));
        }
    }

    /// Notes that `titles` were skipped, if there are any.
    fn note_titles(&mut self, titles: &[Title]) {
        let Some(first) = titles.first() else { return };
        let is_plain = self.schema.as_ref().is_none_or(Schema::is_plain);
        let confirm =
            if is_plain { "--header confirms this" } else { "--header or --columns confirms this" };
        // The note quotes the title most likely to have been a position, or else the first.
        let doubtful = titles.iter().find(|title| title.has_number);
        let mut shown = match doubtful {
            Some(title) => format!("{}, which may have been a position,", title.quoted),
            None => first.quoted.clone(),
        };
        let advice = if doubtful.is_some() { "--no-header skips nothing" } else { confirm };
        if titles.len() > 1 {
            shown += &format!(" and {}", counted(titles.len() as u64 - 1, "more line"));
        }
        let columns = self.name_columns();
        self.note(format!("skipped {shown} above the first position; {columns}; {advice}"));
    }

    /// Which columns are piles, for a note that is about to be given.
    fn name_columns(&mut self) -> String {
        self.are_columns_named = true;
        self.schema.as_ref().map_or("every number is read as a pile".into(), Schema::describe)
    }

    /// Adds the notes on the header.
    fn conclude(self) -> Result<Findings, Stop> {
        let Self { settings, mut schema, are_columns_named, mut notes, .. } = self;
        let header = self.told_header.unwrap_or_default();
        let has_id = words(&header).any(|word| word.eq_ignore_ascii_case("id"));
        if has_id && self.names_columns && schema.is_none() && !are_columns_named {
            let cause = "does not have the first row's columns, so it is taken for a title";
            let effect = "every number is read as a pile; --id or --columns makes it a header";
            let message = format!("{} {cause}, and {effect}", quote_line(&header));
            notes.push(Note::new(NoteKind::PileColumns, message));
        }
        if schema.is_none()
            && let Some(separator) = self.separator
        {
            schema = Some(Schema::new(Header::unheaded(separator), settings)?);
        }
        if let Some(schema) = &schema {
            notes.extend(schema.notes(settings, are_columns_named));
        }
        let stated_lines =
            if let Ok(&[count]) = position(&header).piles() { Some(count) } else { None };
        Ok(Findings { schema: schema.filter(Schema::is_needed), stated_lines, notes })
    }

    fn note(&mut self, message: String) {
        self.notes.push(Note::new(NoteKind::Skipped, message));
    }
}
