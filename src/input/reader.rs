//! From bytes to records, in any layout.

use std::fmt;
use std::io::Read;

use super::error::InputError;
use super::json::Json;
use super::layout::Layout;
use super::note::Note;
use super::pattern::Pattern;
use super::record::Record;
use super::source::{Source, Stop};
use super::step::Step;
use super::text::{Settings, Text};
use crate::game::Game;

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
    Text(Box<Text>),
    Json(Json),
    Finished,
}

/// Reads positions one at a time, in memory that does not grow with their number.
///
/// It buffers the input itself, and asks for more only when it cannot go on without.
pub struct Reader<R> {
    source: Source<R>,
    layout: Layout,
    settings: Settings,
    state: State,
    record: Record,
    /// The good records so far, less the garbled ones. Once the garbled ones are in the majority,
    /// the input is taken for binary data: after five good records, the sixth garbled one ends it.
    good_records: i64,
}

impl<R: Read> Reader<R> {
    /// A reader of UTF-8, or of UTF-16 with a byte-order mark.
    pub fn new(input: R, layout: Layout) -> Self {
        let (source, record) = (Source::new(input), Record::default());
        Self {
            source,
            layout,
            settings: Settings::default(),
            state: State::Start,
            record,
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
        self.settings.chosen.piles = headings;
        self
    }

    /// Reads lines as a spreadsheet whose ids are the column with this heading.
    #[must_use]
    pub fn with_id(mut self, heading: String) -> Self {
        self.settings.chosen.id = Some(heading);
        self
    }

    /// Reads the numbers of the input by `pattern`, in place of the layout. The takes that it
    /// reads join those of `game`, if there is one.
    #[must_use]
    pub fn with_pattern(mut self, pattern: Pattern, game: Option<Game>) -> Self {
        self.settings.pattern = Some((pattern, game));
        self
    }

    /// The next record or note; `None` at the end. A bad record is an [`Event`] like any other.
    ///
    /// # Errors
    /// If the input cannot be read, or is refused as a whole. That ends it.
    #[inline(always)]
    pub fn read(&mut self) -> Result<Option<Event<'_>>, InputError> {
        let step = match self.step() {
            Ok(Step::Record) if self.record.error.is_none() => {
                self.good_records += 1;
                return Ok(Some(Event::Record(&self.record)));
            }
            Ok(Step::Record) if self.is_binary() => {
                self.give_up("the input is binary data, or UTF-16 without a byte-order mark")
            }
            Ok(step) => step,
            Err(stop @ (Stop::Io(_) | Stop::Refused(_))) => Step::Refuse(stop.to_string()),
            Err(stop) => self.give_up(stop),
        };
        if !matches!(step, Step::Record | Step::Note(_)) {
            self.state = State::Finished;
        }
        match step {
            Step::Record | Step::LastRecord => Ok(Some(Event::Record(&self.record))),
            Step::Note(note) => Ok(Some(Event::Note(note))),
            Step::Refuse(cause) => Err(InputError(cause)),
            Step::End => Ok(None),
        }
    }

    #[inline]
    fn step(&mut self) -> Result<Step, Stop> {
        loop {
            self.record.reset(self.source.line);
            match &mut self.state {
                State::Text(text) => return text.read(&mut self.source, &mut self.record),
                State::Json(json) => return json.read(&mut self.source, &mut self.record),
                State::Finished => return Ok(Step::End),
                State::Start => self.state = self.start()?,
            }
        }
    }

    fn start(&mut self) -> Result<State, Stop> {
        let is_told = self.settings.pattern.is_some() || !self.settings.chosen.is_empty();
        let is_json = match self.layout {
            _ if is_told => false,
            Layout::Json | Layout::JsonLines => true,
            Layout::Auto => matches!(self.source.first_content()?, Some((_, _, b'[' | b'{'))),
            Layout::Lines | Layout::Whole | Layout::Counted | Layout::Tests | Layout::Games => {
                false
            }
        };
        Ok(match is_json {
            true => State::Json(Json::new(self.layout == Layout::JsonLines)),
            false => {
                let settings = std::mem::take(&mut self.settings);
                State::Text(Box::new(Text::start(&mut self.source, self.layout, settings)?))
            }
        })
    }

    /// One garbled record costs only itself; binary data must not go on for ever.
    fn is_binary(&mut self) -> bool {
        self.good_records -= i64::from(self.record.garbled);
        self.good_records < 0
    }

    fn give_up(&mut self, cause: impl ToString) -> Step {
        self.record.reset(self.record.line);
        self.record.fail(|| cause.to_string());
        Step::LastRecord
    }
}

impl<R> fmt::Debug for Reader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").field("layout", &self.layout).finish_non_exhaustive()
    }
}
