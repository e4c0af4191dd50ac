//! Reading positions from text and JSON, as people and programs really write them.
//!
//! Input is read exactly or refused with its cause; what is doubtful gets a [`Note`].
//!
//! ```
//! use primenim::input::{Event, Layout, Reader};
//!
//! let mut reader = Reader::new("2, 3\n1.5\n".as_bytes(), Layout::Auto);
//! let mut seen = Vec::new();
//! while let Some(event) = reader.read()? {
//!     if let Event::Record(record) = event {
//!         seen.push(record.piles().map(<[u64]>::to_vec).map_err(ToString::to_string));
//!     }
//! }
//! assert_eq!(seen, [Ok(vec![2, 3]), Err("'1.5' is not a whole number".into())]);
//! # Ok::<(), primenim::input::InputError>(())
//! ```

mod comment;
mod decode;
mod digits;
mod json;
mod note;
mod record;
mod source;
mod text;

use std::fmt;
use std::io::Read;

pub use crate::quote::quote;
pub use note::{Note, NoteKind};
pub use record::Record;

use crate::game::{Game, GameError};
use json::Json;
use source::{Source, Stop};
use text::Text;

/// How positions are arranged in the input.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Layout {
    /// JSON if the input starts with `[` or `{`, else lines, with notes where they look like more.
    #[default]
    Auto,
    /// One position a line.
    Lines,
    /// JSON values: positions, or arrays of them.
    Json,
    /// One position, over any number of lines.
    Whole,
    /// A count, then that many piles; repeated to the end.
    Counted,
    /// A number of positions, then each as in [`Self::Counted`].
    Tests,
}

/// Why a record, a number or a whole input was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct InputError(String);

/// What a [`Reader`] found next.
#[derive(Debug)]
pub enum Event<'a> {
    /// A position, good or bad.
    Record(&'a Record),
    /// A remark on the input as a whole.
    Note(Note),
}

/// What a layout's reader did.
enum Step {
    /// It filled the record.
    Record,
    /// It filled the record with an error, after which nothing can be trusted.
    LastRecord,
    Note(Note),
    /// The input as a whole is refused from here on.
    Refuse(String),
    End,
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
    header: bool,
    state: State,
    record: Record,
    /// Good records, less those that look binary. Below 0, the input is no text at all.
    good_records: i64,
}

impl<R: Read> Reader<R> {
    /// A reader of UTF-8, or of UTF-16 with a byte-order mark.
    pub fn new(input: R, layout: Layout) -> Self {
        let (source, record) = (Source::new(input), Record::default());
        Self { source, layout, header: false, state: State::Start, record, good_records: 0 }
    }

    /// Says whether the first line of text is a header or a count of lines, and so no position.
    #[must_use]
    pub fn with_header(mut self, header: bool) -> Self {
        self.header = header;
        self
    }

    /// The next record or note; `None` at the end. A bad record is an [`Event`] like any other.
    /// An error concerns the input as a whole, and ends it.
    #[inline]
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
            Err(Stop::Io(error)) => Step::Refuse(error.to_string()),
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
        let (first, commented) = self.source.skip_blank_lines()?;
        Ok(match (self.layout, first) {
            (Layout::Json, _) | (Layout::Auto, Some((_, b'[' | b'{'))) => {
                State::Json(Json::default())
            }
            (layout, _) => State::Text(Box::new(Text::new(layout, self.header, commented))),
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

/// Reads one position from text, such as a command's arguments. Text without piles is an error.
pub fn position(text: &str) -> Record {
    let mut record = Record::default();
    text::position(text, &mut record);
    record
}

/// Reads one number, in any of the spellings of a pile.
///
/// ```
/// assert_eq!(primenim::input::number("2^64-1"), Ok((u64::MAX, None)));
/// ```
pub fn number(text: &str) -> Result<(u64, Option<Note>), InputError> {
    let text = text.trim();
    let number = crate::number::parse(text).map_err(|flaw| InputError(flaw.about(text)))?;
    Ok((number.value, number.rounded.then(|| Note::rounded(text))))
}

/// Reads a game like [`str::parse`], and notes a take that looks rounded.
pub fn game(text: &str) -> Result<(Game, Option<Note>), GameError> {
    Game::parse(text).map(|(game, rounded)| (game, rounded.map(Note::rounded)))
}
