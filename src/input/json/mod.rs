//! Positions in JSON: values one after another, and batches that stream element by element.

mod frame;
mod lookahead;
mod members;
mod object;
mod shapes;
mod wrapper;

use super::comment::{Content, next_content};
use super::fields::{Defaults, json_string};
use super::layout::Layout;
use super::piles::position;
use super::record::Record;
use super::settings::Settings;
use super::source::{Source, Stop, is_space, make_room_to_read};
use crate::text::problem::{Hint, Problem};
use crate::text::quote::quote;
use lookahead::{Look, Lookahead};
use object::{Objects, Wrapper};
use wrapper::jq_key;

const DEEPEST: usize = 128;

/// After this many broken lines in a row, the look ahead ends and takes the input for JSON Lines.
const MOST_LOOKS: usize = 16;

/// The input's style so far. Broken syntax loses one line of JSON Lines, but the rest of a document.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Style {
    #[default]
    Unknown,
    Lines,
    Document,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum State {
    #[default]
    Top,
    /// In a batch, before its first element.
    BeforeFirst,
    /// In a batch, where an element is due.
    AfterComma,
    /// In a batch, where `,` or `]` is due.
    AfterElement,
    /// Within a line with broken syntax. `unfinished` if it was sound, but ended inside a value.
    Broken { unfinished: bool },
}

/// What goes on once the list of a wrapper has ended.
#[derive(Default)]
struct Suspended {
    /// The bytes of the wrapper after its list.
    rest: usize,
    state: State,
    defaults: Option<Defaults>,
}

#[derive(Default)]
pub(super) struct Json {
    /// One for each wrapper under way, the outermost first.
    suspended: Vec<Suspended>,
    objects: Objects,
    /// No value goes on past its line, and no line is looked at before its turn.
    by_line: bool,
    style: Style,
    state: State,
    /// Lines of `null` were read before it.
    follows_null: bool,
    /// Where the outermost value under way began.
    line: u64,
    indent: usize,
}

impl Json {
    pub(super) fn new(settings: &Settings, follows_null: bool) -> Self {
        let by_line = settings.layout == Layout::JsonLines;
        let style = if by_line { Style::Lines } else { Style::Unknown };
        Self { objects: Objects::new(settings), by_line, style, follows_null, ..Self::default() }
    }

    /// Reads the next record. False at the end of the input.
    #[inline(always)]
    pub(super) fn read(&mut self, source: &mut Source, record: &mut Record) -> Result<bool, Stop> {
        // In JSON Lines, most lines are just one record, much like the one before.
        if (self.state, self.style) == (State::Top, Style::Lines)
            && let Some(len) = self.objects.scan_line(source.bytes())
        {
            self.objects.read(&source.text()[..len], record)?;
            source.advance(len + 1, 1);
            return Ok(true);
        }
        loop {
            let has_record = match self.state {
                State::Top => {
                    let Some(content) = next_content(source, 0)? else { return Ok(false) };
                    self.top(content, source, record)?
                }
                State::Broken { unfinished } => {
                    self.recover(source, unfinished)?;
                    false
                }
                _ => self.in_batch(source, record)?,
            };
            if has_record {
                return Ok(true);
            }
        }
    }

    /// Begins the outermost value that starts with `content`. True if that makes a record.
    fn top(
        &mut self,
        content: Content,
        source: &mut Source,
        record: &mut Record,
    ) -> Result<bool, Stop> {
        let Content { at, first, indent } = content;
        let is_first = self.line == 0 && !self.follows_null;
        if at > 0 {
            source.consume(at);
        }
        self.line = source.line;
        self.indent = indent;
        record.line = source.line;
        // A batch whose first records are `null` is still a batch.
        let is_filler = |byte: u8| b"null, \t".contains(&byte) || byte == b'\n' && !self.by_line;
        let inside = if first == b'[' { source.first_not(1, is_filler)? } else { None };
        if matches!(inside, Some((_, b'[' | b'{'))) {
            source.advance(1, 0);
            self.state = State::BeforeFirst;
            return Ok(false);
        }
        self.value(source, record, DEEPEST)?;
        if self.state != State::Top {
            return Ok(record.error.is_some());
        }
        self.end_value(source, record)?;
        if matches!(inside, Some((_, b']'))) && record.error.is_none() {
            if is_first && !self.by_line && next_content(source, 0)?.is_none() {
                return Ok(false);
            }
            let problem = Problem::new("'[]' could be an empty batch, or a position with no piles");
            record.fail(
                problem
                    .hint("for a position with no piles, write [[]]")
                    .hint("for an empty batch, delete it"),
            );
        }
        Ok(true)
    }

    /// Goes one step on within a batch. True if that makes a record.
    #[inline]
    fn in_batch(&mut self, source: &mut Source, record: &mut Record) -> Result<bool, Stop> {
        let next = source.first_not(0, is_space)?;
        source.advance(next.map_or(0, |(at, _)| at), 0);
        record.line = source.line;
        if source.line != self.line {
            self.style = Style::Document;
        }
        match (next.map(|(_, byte)| byte), self.state) {
            (Some(b'\n'), _) if !self.line_was_cut(source)? => source.advance(1, 1),
            (Some(b'\n') | None, _) => self.broken(record, true, "the batch has no closing ']'"),
            (Some(b','), State::AfterElement) => {
                source.advance(1, 0);
                self.state = State::AfterComma;
            }
            (Some(b']'), State::BeforeFirst | State::AfterElement) => {
                self.end_batch(source, record)?
            }
            (_, State::AfterElement) => self.broken(record, false, "expected ',' or ']'"),
            _ => {
                self.state = State::AfterElement;
                self.value(source, record, DEEPEST - 1)?;
                return Ok(self.state != State::BeforeFirst);
            }
        }
        Ok(record.error.is_some())
    }

    /// Consumes a batch's `]`, and the rest of its wrapper if it has one.
    fn end_batch(&mut self, source: &mut Source, record: &mut Record) -> Result<(), Stop> {
        let Suspended { rest, state, defaults } = self.suspended.pop().unwrap_or_default();
        source.consume(1 + rest);
        (self.state, self.objects.reader.defaults) = (state, defaults);
        if state == State::Top { self.end_value(source, record) } else { Ok(()) }
    }

    /// Reads the next value, which may nest `depth` deep, into the record. Of a wrapper it reads only
    /// the start, and a broken value is not consumed. The state then says so.
    fn value(
        &mut self,
        source: &mut Source,
        record: &mut Record,
        depth: usize,
    ) -> Result<(), Stop> {
        // Mostly the buffer holds all of the value. Only a closing bracket shows that.
        let has_bracket = matches!(source.bytes().first(), Some(b'[' | b'{'));
        let mut len =
            has_bracket.then(|| self.objects.members.scan(source.bytes(), depth)).flatten();
        if len.is_none() || self.by_line && self.objects.members.line_ends > 0 {
            len = self.await_value(source, record, depth)?;
        }
        let Some(len) = len else { return Ok(()) };
        let Some(Wrapper { list, defaults }) = self.objects.read(&source.text()[..len], record)?
        else {
            source.advance(len, self.objects.members.line_ends);
            return Ok(());
        };
        source.consume(list.start + 1);
        self.suspended.push(Suspended {
            rest: len - list.end,
            state: std::mem::replace(&mut self.state, State::BeforeFirst),
            defaults: self.objects.reader.defaults.replace(defaults),
        });
        Ok(())
    }

    /// Waits for the end of the next value, and scans it. If it is broken, the record says how.
    #[cold]
    fn await_value(
        &mut self,
        source: &mut Source,
        record: &mut Record,
        depth: usize,
    ) -> Result<Option<usize>, Stop> {
        let (len, is_too_deep) = match frame::frame(source, depth, self.by_line) {
            Err(Stop::TooLong) => return Err(self.too_long(source)),
            frame => frame?,
        };
        let text = &source.text()[..len];
        if self.objects.members.scan(text.as_bytes(), depth) == Some(len) {
            return Ok(Some(len));
        }
        make_room_to_read(len)?;
        let unfinished = text.find('\n').is_some_and(|at| at + 1 < len);
        let cause = match serde_json::from_str::<serde::de::IgnoredAny>(text) {
            _ if is_too_deep => format!("it is nested deeper than the limit of {DEEPEST}"),
            Err(error) => describe(&error, text, source.line, unfinished),
            // It is sound, so the scan has lacked room for its numbers.
            Ok(_) => return Err(Stop::Memory),
        };
        self.broken(record, unfinished, &cause);
        if text.len() < 1 << 10 && text.starts_with('[') && position(text).piles().is_ok() {
            record.add_hints([Hint::to("read each line as plain text").option("--input", "lines")]);
        }
        record.inspect(text);
        Ok(None)
    }

    /// The refusal of a value past the limit. If it may be a wrapper, that shows the way round.
    fn too_long(&mut self, source: &Source) -> Stop {
        /// A wrapper's list starts within so many bytes, and is longer.
        const GLIMPSE: usize = 1 << 20;

        let members = &mut self.objects.members;
        members.scan(&source.bytes()[..GLIMPSE.min(source.bytes().len())], DEEPEST);
        let keys = String::from_utf8_lossy(&members.keys);
        let key =
            keys.lines().last().and_then(json_string).filter(|_| source.text().starts_with('{'));
        let Some(key) = key.map(|key| jq_key(&key)) else { return Stop::TooLong };
        let hint = format!(
            "if it wraps a batch, unwrap that with jq -c '.{key}[]', and pass its game as --game"
        );
        Stop::misfit(Stop::TooLong.problem().hint(hint))
    }

    /// Ends an outermost value that has been consumed. Stray text after it is an error.
    #[inline(always)]
    fn end_value(&mut self, source: &mut Source, record: &mut Record) -> Result<(), Stop> {
        if source.line != self.line {
            self.style = Style::Document;
        }
        match source.first_not(0, is_space)? {
            Some((at, b'\n')) => source.advance(at + 1, 1),
            None | Some((_, b'[' | b'{')) | Some((1.., b'#')) => {}
            Some((at, _)) => {
                record.line = source.line;
                let stray: String = source.text()[at..].chars().take(1).collect();
                self.broken(record, false, &format!("{} follows the value", quote(&stray)));
                return Ok(());
            }
        }
        self.state = State::Top;
        if self.style == Style::Unknown {
            self.style = Style::Lines;
        }
        Ok(())
    }

    fn broken(&mut self, record: &mut Record, unfinished: bool, cause: &str) {
        record.reset(record.line);
        record.fail(format!("broken JSON: {cause}"));
        self.state = State::Broken { unfinished };
    }

    /// At a line's end within a batch: whether the batch was a line of JSON Lines, cut short.
    /// No sound document has a whole value on one line and another, without a comma, on the next.
    fn line_was_cut(&self, source: &mut Source) -> Result<bool, Stop> {
        // A wrapper is known to be sound.
        if self.by_line || !self.suspended.is_empty() {
            return Ok(self.by_line);
        }
        // A bare `[` at the very start is how documents open.
        let opens_document = self.style == Style::Unknown && self.state == State::BeforeFirst;
        if opens_document || self.style == Style::Document {
            return Ok(false);
        }
        let mut ahead = Lookahead { at: 0, indent: self.indent };
        Ok(ahead.next(source)? == Look::Whole
            && matches!(ahead.next(source)?, Look::Whole | Look::Nothing))
    }

    /// Goes on after a broken line, if the input is JSON Lines.
    fn recover(&mut self, source: &mut Source, unfinished: bool) -> Result<(), Stop> {
        let len = source.line_end(0)?.unwrap_or(0);
        source.consume(len + 1);
        let mut ahead = Lookahead { at: 0, indent: self.indent };
        let goes_on = match self.style {
            Style::Lines => !unfinished || self.by_line || ahead.next(source)? != Look::Indented,
            Style::Document => ahead.next(source)? == Look::Nothing,
            Style::Unknown => {
                // The first line ahead that is not broken too decides.
                let mut look = Look::Broken;
                for _ in 0..MOST_LOOKS {
                    look = ahead.next(source)?;
                    if look != Look::Broken {
                        break;
                    }
                }
                !matches!(look, Look::Indented | Look::Inner)
            }
        };
        self.state = State::Top;
        self.style = Style::Lines;
        let refusal = "the rest of the JSON document was not read, because of the error above";
        if goes_on { Ok(()) } else { Err(Stop::refused(refusal)) }
    }
}

/// Says what is wrong with the value `text`, which starts on `first_line`. It is `unfinished` if
/// it goes on past that line.
fn describe(error: &serde_json::Error, text: &str, first_line: u64, unfinished: bool) -> String {
    // The place in serde_json's message counts from the start of the value.
    let mut cause = error.to_string();
    cause.truncate(cause.rfind(" at line ").unwrap_or(cause.len()));
    if error.line() > 1 && unfinished && !error.is_eof() {
        cause += &format!(" on line {}", first_line + error.line() as u64 - 1);
    }
    cause += &format!(", in {}", quote(text.trim_end()));
    cause
}
