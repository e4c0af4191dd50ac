//! From bytes to records, in any layout.

use std::fmt;
use std::io::Read;
use std::time::Duration;

use super::comment::{Content, next_content};
use super::fields::Games;
use super::json::Json;
use super::layout::Layout;
use super::numbers::read_whole;
use super::pattern::{Interpreter, Pattern};
use super::record::Record;
use super::settings::Settings;
use super::sheet::Sheet;
use super::source::{Buffered, Source, Stop};
use super::text::lines::{Lines, read_game, skip_header};
use super::text::start::{self, Start};
use super::text::title;
use crate::game::Game;
use crate::text::problem::Problem;
use crate::text::quote::quote;

/// How every zip file starts, and so each `.xlsx` and `.ods`.
const ZIP_START: &str = "PK\x03\x04";

enum State {
    Start,
    Lines(Box<Lines>),
    Sheet(Box<Sheet>),
    Games(Games),
    Pattern(Box<Interpreter>),
    Whole,
    Json(Box<Json>),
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
    /// The input opens with a missing position.
    has_missing: bool,
    record: Record,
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
            has_missing: false,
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

    /// Takes the piles from these keys or columns, in this order. A column is given by its heading,
    /// or else by its number from 1.
    #[must_use]
    pub fn with_columns(mut self, headings: Vec<String>) -> Self {
        self.settings.columns = headings;
        self
    }

    /// Takes the ids from this key or column.
    #[must_use]
    pub fn with_id(mut self, heading: String) -> Self {
        self.settings.id = Some(heading);
        self
    }

    /// Copies these keys or columns to [`Record::kept`].
    #[must_use]
    pub fn with_kept(mut self, names: Vec<String>) -> Self {
        self.settings.kept = names;
        self
    }

    /// Reads the numbers of the input by `pattern`, in place of the layout. The takes that it
    /// reads join those of `game`, if there is one.
    #[must_use]
    pub fn with_pattern(mut self, pattern: Pattern, game: Option<Game>) -> Self {
        self.settings.pattern = Some((pattern, game));
        self
    }

    /// Says that the game is chosen for the records that name none. Otherwise a record is bad if a
    /// field like `max_take` may be meant to choose it.
    #[must_use]
    pub fn with_game_chosen(mut self, is_chosen: bool) -> Self {
        self.settings.has_game = is_chosen;
        self
    }

    /// Like [`Self::with_game_chosen`], for the convention.
    #[must_use]
    pub fn with_convention_chosen(mut self, is_chosen: bool) -> Self {
        self.settings.has_convention = is_chosen;
        self
    }

    /// Says whether the records' ids are needed, as by default. If not, a record may lack its id,
    /// and one that is not UTF-8 does no harm.
    #[must_use]
    pub fn with_ids(mut self, are_needed: bool) -> Self {
        self.settings.skips_ids = !are_needed;
        self
    }

    /// Makes a record bad if setting up its game takes longer than this.
    #[must_use]
    pub fn with_timeout(mut self, timeout: Option<Duration>) -> Self {
        self.settings.timeout = timeout;
        self
    }

    /// The next record, good or bad; `None` at the end.
    ///
    /// # Errors
    /// If the input cannot be read, or is refused as a whole. That ends it.
    #[inline(always)]
    pub fn read(&mut self) -> Result<Option<&Record>, Problem> {
        let step = self.step();
        let source: &Source = &self.input;
        if source.has_lost_bytes() {
            self.record.refuse_lossy_copies();
        }
        match step {
            Ok(true) if self.record.error.is_none() => self.good_records += 1,
            // One garbled record costs only itself; binary data must not go on for ever.
            Ok(true) if self.record.garbled && self.good_records == 0 => {
                let problem =
                    Problem::new("the input is binary data, or UTF-16 without a byte-order mark");
                self.give_up(problem.hint("save it as CSV or plain text, in UTF-8"));
            }
            Ok(true) => self.good_records -= u64::from(self.record.garbled),
            Ok(false) => return Ok(None),
            Err(Stop::Misfit(problem)) => {
                self.record.fail(*problem);
                self.state = State::Finished;
            }
            Err(stop @ (Stop::TooLong | Stop::Memory)) => self.give_up(stop.problem()),
            Err(Stop::Refused(problem)) => {
                self.state = State::Finished;
                return Err(*problem);
            }
        }
        Ok(Some(&self.record))
    }

    /// Fills the record. False at the end of the input.
    #[inline]
    fn step(&mut self) -> Result<bool, Stop> {
        loop {
            let source: &mut Source = &mut self.input;
            let record = &mut self.record;
            record.reset(source.line);
            return match &mut self.state {
                State::Lines(lines) => lines.read(source, record),
                State::Sheet(sheet) => sheet.read(source, record),
                State::Games(games) => read_game(games, source, record),
                State::Json(json) => json.read(source, record),
                State::Pattern(interpreter) => interpreter.read(source, record),
                State::Whole => read_whole(source, record),
                State::Finished => Ok(false),
                State::Start => {
                    if self.read_missing()? {
                        return Ok(true);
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
        if !is_by_line || settings.pattern.is_some() {
            return Ok(false);
        }
        let source: &mut Source = &mut self.input;
        let Some(Content { at, first: b'n' | b'N' | b'"' | b'\'', .. }) = next_content(source, 0)?
        else {
            return Ok(false);
        };
        let end = source.line_end(at)?.unwrap_or(at);
        let Some(word) = title::missing_value(&source.text()[at..end]) else { return Ok(false) };
        let cause =
            format!("{} stands for a missing value, so this line has no position", quote(word));
        self.is_text |= word != "null";
        source.consume(at);
        self.record.line = source.line;
        source.consume(end - at + 1);
        if settings.header {
            // `--header` skips this line, and no other.
            settings.header = false;
            return self.read_missing();
        }
        self.record.fail(cause);
        self.has_missing = true;
        Ok(true)
    }

    /// Chooses the reader, and passes over what stands above the first position.
    fn start(&mut self) -> Result<State, Stop> {
        let source: &mut Source = &mut self.input;
        let settings = &self.settings;
        let is_bracket = |content: Content| matches!(content.first, b'[' | b'{');
        let json = || State::Json(Json::new(settings, self.has_missing).into());
        if source.first_not(0, |_| false)? == Some((0, b'P'))
            && source.line_end(0)?.is_some()
            && source.text().starts_with(ZIP_START)
        {
            let problem = Problem::new("this is a workbook, or another zip file");
            return Err(Stop::refused(problem.hint("save the sheet as CSV, and read that")));
        }
        let state = match (settings.pattern.clone(), settings.layout) {
            (Some((pattern, game)), _) => {
                State::Pattern(Interpreter::new(pattern, game, settings.timeout).into())
            }
            (_, Layout::Json | Layout::JsonLines) => return Ok(json()),
            (_, Layout::Auto)
                if !self.is_text && next_content(source, 0)?.is_some_and(is_bracket) =>
            {
                return Ok(json());
            }
            (_, Layout::Auto | Layout::Lines) => {
                return Ok(match start::read(source, settings)? {
                    Start::Sheet(sheet) => State::Sheet(sheet),
                    Start::Lines(lines) => State::Lines(lines),
                });
            }
            (_, Layout::Counted) => State::Pattern(Interpreter::of_layout(false).into()),
            (_, Layout::Tests) => State::Pattern(Interpreter::of_layout(true).into()),
            (_, Layout::Whole) => State::Whole,
            (_, Layout::Games) => State::Games(Games::new(settings.timeout)),
        };
        if settings.header {
            skip_header(source)?;
        }
        Ok(state)
    }

    /// Ends the input with a bad record.
    fn give_up(&mut self, problem: Problem) {
        self.record.reset(self.record.line);
        self.record.fail(problem);
        self.state = State::Finished;
    }
}

impl<R> fmt::Debug for Reader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").field("layout", &self.settings.layout).finish_non_exhaustive()
    }
}
