//! From bytes to records, in any layout.

use std::fmt;
use std::io::Read;
use std::time::Duration;

use super::comment::{Content, comment_in, next_content};
use super::error::InputError;
use super::json::Json;
use super::note::Note;
use super::numbers::read_whole;
use super::pattern::{Interpreter, Pattern};
use super::record::{Record, Step};
use super::settings::{Layout, Settings};
use super::source::{Buffered, Source, Stop};
use super::text::lines::Lines;
use super::text::preamble::{self, Findings};
use super::text::titles::is_missing;
use crate::game::Game;
use crate::text::quote::quote;

/// What a [`Reader`] found next.
#[derive(Debug)]
pub enum Event<'a> {
    /// A position, good or bad.
    Record(&'a Record),
    /// A remark on the input as a whole.
    Note(Note),
}

enum State {
    Start,
    Lines(Box<Lines>),
    Pattern(Box<Interpreter>),
    Whole,
    Json(Json),
    Finished,
}

/// Reads positions one at a time, in memory that does not grow with their number.
///
/// It buffers the input itself, and asks for more only when it cannot go on without.
pub struct Reader<R> {
    input: Buffered<R>,
    settings: Settings,
    state: State,
    /// A line at the top has shown that the input is no JSON.
    is_text: bool,
    record: Record,
    /// The notes on the lines above the first position that are not yet handed out.
    notes: Vec<Note>,
    /// The good records so far, less the garbled ones. Once the garbled ones are in the majority,
    /// the input is taken for binary data: after five good records, the sixth garbled one ends it.
    good_records: u64,
}

impl<R: Read> Reader<R> {
    /// A reader of UTF-8, or of UTF-16 with a byte-order mark.
    pub fn new(input: R, layout: Layout) -> Self {
        Self {
            input: Buffered::new(input),
            settings: Settings { layout, ..Settings::default() },
            state: State::Start,
            is_text: false,
            record: Record::default(),
            notes: Vec::new(),
            good_records: 0,
        }
    }

    /// Says whether the first line of text is a header or a count of lines, and so no position.
    #[must_use]
    pub fn with_header(mut self, header: bool) -> Self {
        self.settings.header = header;
        self
    }

    /// Says whether lines above the first position may be skipped as titles, as by default.
    /// Without titles, each line gets its record at once.
    #[must_use]
    pub fn with_titles(mut self, titles: bool) -> Self {
        self.settings.no_titles = !titles;
        self
    }

    /// Does nothing. It stays for the programs that call it.
    #[doc(hidden)]
    #[must_use]
    pub fn with_pairs_cancelled(self, _: bool) -> Self {
        self
    }

    /// Reads lines as a spreadsheet whose piles are the columns with these headings, in this order.
    #[must_use]
    pub fn with_columns(mut self, headings: Vec<String>) -> Self {
        self.settings.columns = headings;
        self
    }

    /// Reads lines as a spreadsheet whose ids are the column with this heading.
    #[must_use]
    pub fn with_id(mut self, heading: String) -> Self {
        self.settings.id = Some(heading);
        self
    }

    /// Reads the numbers of the input by `pattern`, in place of the layout. The takes that it
    /// reads join those of `game`, if there is one.
    #[must_use]
    pub fn with_pattern(mut self, pattern: Pattern, game: Option<Game>) -> Self {
        self.settings.pattern = Some((pattern, game));
        self
    }

    /// Makes a record bad if setting up its game takes longer than this.
    #[doc(hidden)]
    #[must_use]
    pub fn with_timeout(mut self, timeout: Option<Duration>) -> Self {
        self.record.timeout = timeout;
        self
    }

    /// The next record or note; `None` at the end. A bad record is an [`Event`] like any other.
    ///
    /// # Errors
    /// If the input cannot be read, or is refused as a whole. That ends it.
    #[inline(always)]
    pub fn read(&mut self) -> Result<Option<Event<'_>>, InputError> {
        match self.step() {
            Ok(Step::Record) if self.record.error.is_none() => self.good_records += 1,
            // One garbled record costs only itself; binary data must not go on for ever.
            Ok(Step::Record) if self.record.garbled && self.good_records == 0 => {
                self.give_up("the input is binary data, or UTF-16 without a byte-order mark");
            }
            Ok(Step::Record) => self.good_records -= u64::from(self.record.garbled),
            Ok(Step::Note(note)) => return Ok(Some(Event::Note(note))),
            Ok(Step::End) => return Ok(None),
            Err(Stop::Misfit(cause)) => {
                self.record.fail(cause);
                self.state = State::Finished;
            }
            Err(stop @ (Stop::TooLong | Stop::Memory)) => self.give_up(stop),
            Err(stop @ (Stop::Io(_) | Stop::Refused(_))) => {
                self.state = State::Finished;
                return Err(InputError(stop.to_string()));
            }
        }
        Ok(Some(Event::Record(&self.record)))
    }

    #[inline]
    fn step(&mut self) -> Result<Step, Stop> {
        loop {
            let source: &mut Source = &mut self.input;
            let record = &mut self.record;
            record.reset(source.line);
            if !self.notes.is_empty() {
                return Ok(Step::Note(self.notes.remove(0)));
            }
            return match &mut self.state {
                State::Lines(lines) => lines.read(source, record),
                State::Json(json) => json.read(source, record),
                State::Pattern(interpreter) => interpreter.read(source, record),
                State::Whole => read_whole(source, record),
                State::Finished => Ok(Step::End),
                State::Start => {
                    if self.read_missing()? {
                        return Ok(Step::Record);
                    }
                    self.state = self.start()?;
                    continue;
                }
            };
        }
    }

    /// Reads a line like `null` or `NA` at the very top as a bad record, if one comes next. What
    /// follows may still be a header, and after `null` it may be JSON.
    fn read_missing(&mut self) -> Result<bool, Stop> {
        let settings = &mut self.settings;
        let is_by_line = matches!(settings.layout, Layout::Auto | Layout::Lines);
        if !is_by_line || settings.names_headings() || settings.pattern.is_some() {
            return Ok(false);
        }
        let source: &mut Source = &mut self.input;
        let Some(Content { at, first: b'n' | b'N' | b'"' | b'\'', .. }) = next_content(source, 0)?
        else {
            return Ok(false);
        };
        let end = source.line_end(at)?.unwrap_or(at);
        let line = &source.bytes()[at..end];
        let text = &line[..comment_in(line, 0..line.len()).unwrap_or(line.len())];
        let word = str::from_utf8(text).unwrap_or_default().trim();
        if !is_missing(word) {
            return Ok(false);
        }
        let cause = format!("{} is a missing position", quote(word));
        self.is_text |= word != "null";
        source.consume(at);
        self.record.line = source.line;
        source.consume_line(end - at);
        if settings.header {
            // `--header` skips this line, and no other.
            settings.header = false;
            return self.read_missing();
        }
        self.record.fail(cause);
        Ok(true)
    }

    /// Chooses the reader, and passes over what stands above the first position.
    fn start(&mut self) -> Result<State, Stop> {
        let source = &mut self.input;
        let settings = &self.settings;
        let is_bracket = |content: Content| matches!(content.first, b'[' | b'{');
        // The reader for positions that may span lines. Without one, each line is a record.
        let spanning = if let Some((pattern, game)) = settings.pattern.clone() {
            Some(State::Pattern(Interpreter::new(pattern, game).into()))
        } else if settings.names_headings() {
            None
        } else {
            match settings.layout {
                Layout::JsonLines => return Ok(State::Json(Json::new(true))),
                Layout::Json => return Ok(State::Json(Json::new(false))),
                Layout::Auto => {
                    if !self.is_text && next_content(source, 0)?.is_some_and(is_bracket) {
                        return Ok(State::Json(Json::new(false)));
                    }
                    None
                }
                Layout::Counted => Some(State::Pattern(Interpreter::of_layout(false).into())),
                Layout::Tests => Some(State::Pattern(Interpreter::of_layout(true).into())),
                Layout::Whole => Some(State::Whole),
                Layout::Lines | Layout::Games => None,
            }
        };
        let names_columns = spanning.is_none() && settings.layout != Layout::Games;
        let Findings { schema, stated_lines, notes } =
            preamble::read(source, settings, names_columns)?;
        self.notes = notes;
        let lines = || State::Lines(Lines::new(schema, stated_lines, settings).into());
        Ok(spanning.unwrap_or_else(lines))
    }

    /// Ends the input with a bad record.
    fn give_up(&mut self, cause: impl ToString) {
        self.record.reset(self.record.line);
        self.record.fail(cause.to_string());
        self.state = State::Finished;
    }
}

impl<R> fmt::Debug for Reader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").field("layout", &self.settings.layout).finish_non_exhaustive()
    }
}
