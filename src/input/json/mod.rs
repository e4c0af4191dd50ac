//! Positions in JSON: values one after another, and batches that stream element by element.

mod frame;
mod lookahead;
mod members;
mod object;
mod plain;
mod shapes;

use super::comment::{Content, next_content};
use super::fields::{Defaults, json_string};
use super::layout::Layout;
use super::piles::position;
use super::record::Record;
use super::settings::Settings;
use super::source::{Source, Stop, is_space, make_room_to_read};
use crate::text::quote::quote;
use frame::Frame;
use lookahead::{Look, Lookahead};
use members::{Extent, Members};
use object::{Objects, Wrapper, jq_command};

const DEEPEST: usize = 128;

/// After this many broken lines in a row, the look ahead ends and takes the input for JSON Lines.
const MOST_LOOKS: usize = 16;

/// The input's style so far. Broken syntax loses one line of JSON Lines, but the rest of a document.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Style {
    Unknown,
    Lines,
    Document,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Top,
    /// In a batch, before its first element.
    BeforeFirst,
    /// In a batch, where an element is due.
    AfterComma,
    /// In a batch, where `,` or `]` is due.
    AfterElement,
    /// In the list of a wrapper, which is known to be sound.
    InWrapper,
    /// Within a line with broken syntax. `unfinished` if it was sound, but ended inside a value.
    Broken {
        unfinished: bool,
    },
}

/// What reading a value has led to.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Found {
    Record,
    /// A record that says how the syntax is broken. The value is not consumed.
    Broken,
    Wrapper,
}

/// What goes on once the list of a wrapper has ended.
struct Suspended {
    /// The bytes of the wrapper after its list.
    rest: usize,
    state: State,
    defaults: Defaults,
}

pub(super) struct Json {
    /// One for each wrapper under way, the outermost first.
    suspended: Vec<Suspended>,
    members: Members,
    objects: Objects,
    /// No value goes on past its line, and no line is looked at before its turn.
    by_line: bool,
    /// No option bears on a plain record.
    allows_plain: bool,
    /// The fast path is worth a try, since the latest record was much like a plain one.
    expects_plain: bool,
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
        let (members, objects) = (Members::default(), Objects::new(settings));
        Self {
            suspended: Vec::new(),
            members,
            objects,
            by_line,
            allows_plain: !settings.chooses_columns() && settings.kept.is_empty(),
            expects_plain: false,
            style,
            state: State::Top,
            follows_null,
            line: 0,
            indent: 0,
        }
    }

    /// Reads the next record. False at the end of the input.
    #[inline(always)]
    pub(super) fn read(&mut self, source: &mut Source, record: &mut Record) -> Result<bool, Stop> {
        if self.state == State::Top && self.style == Style::Lines && self.expects_plain {
            if let Some(len) = plain::record(source.text(), record)
                && source.bytes().get(len) == Some(&b'\n')
            {
                source.advance(len + 1, 1);
                return Ok(true);
            }
            record.reset(source.line);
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
                State::InWrapper => self.in_wrapper(source, record)?,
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
        match self.value(source, record, DEEPEST)? {
            Found::Record => self.end_value(source, record)?,
            other => return Ok(other == Found::Broken),
        }
        if matches!(inside, Some((_, b']'))) && record.error.is_none() {
            if is_first && next_content(source, 0)?.is_none() {
                return Ok(false);
            }
            record.fail(
                "'[]' may be an empty batch or a position; for a position, write [[]]".into(),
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
            (Some(b']'), State::AfterElement) => {
                source.advance(1, 0);
                self.end_value(source, record)?;
            }
            (_, State::AfterElement) => self.broken(record, false, "expected ',' or ']'"),
            _ => {
                self.state = State::AfterElement;
                if self.expects_plain {
                    if let Some(len) = plain::record(source.text(), record) {
                        source.advance(len, 0);
                        return Ok(true);
                    }
                    record.reset(source.line);
                }
                return Ok(self.value(source, record, DEEPEST - 1)? != Found::Wrapper);
            }
        }
        Ok(record.error.is_some())
    }

    /// Goes one step on within the list of a wrapper. True if that makes a record.
    fn in_wrapper(&mut self, source: &mut Source, record: &mut Record) -> Result<bool, Stop> {
        let gap = source.bytes().iter().take_while(|byte| b", \t\n".contains(byte)).count();
        source.consume(gap);
        record.line = source.line;
        if !source.text().starts_with(']') {
            return Ok(self.value(source, record, DEEPEST)? != Found::Wrapper);
        }
        if let Some(Suspended { rest, state, defaults }) = self.suspended.pop() {
            source.consume(1 + rest);
            self.state = state;
            self.objects.fields.defaults = defaults;
        }
        if self.state == State::Top {
            self.end_value(source, record)?;
        }
        Ok(record.error.is_some())
    }

    /// Reads the next value, which may nest `depth` deep, into the record. Of a wrapper it reads only
    /// the start.
    fn value(
        &mut self,
        source: &mut Source,
        record: &mut Record,
        depth: usize,
    ) -> Result<Found, Stop> {
        // Mostly the buffer holds all of the value. Only a closing bracket shows that.
        let mut extent = None;
        if matches!(source.bytes().first(), Some(b'[' | b'{')) {
            extent = self.members.scan(source.bytes(), depth);
        }
        if extent.is_none_or(|extent| self.by_line && extent.line_ends > 0) {
            extent = self.await_value(source, record, depth)?;
        }
        let Some(Extent { len, line_ends }) = extent else { return Ok(Found::Broken) };
        let wrapper = self.objects.read(&source.text()[..len], &self.members, record)?;
        let Some(Wrapper { list, defaults }) = wrapper else {
            source.advance(len, line_ends);
            self.expects_plain = self.allows_plain && self.members.all.len() <= 2 && line_ends == 0;
            return Ok(Found::Record);
        };
        source.consume(list.start + 1);
        self.suspended.push(Suspended {
            rest: len - list.end,
            state: std::mem::replace(&mut self.state, State::InWrapper),
            defaults: std::mem::replace(&mut self.objects.fields.defaults, defaults),
        });
        Ok(Found::Wrapper)
    }

    /// Waits for the end of the next value, and scans it. If it is broken, the record says how.
    #[cold]
    fn await_value(
        &mut self,
        source: &mut Source,
        record: &mut Record,
        depth: usize,
    ) -> Result<Option<Extent>, Stop> {
        let Frame { len, is_too_deep } = match frame::frame(source, depth, self.by_line) {
            Err(Stop::TooLong) => return Err(self.too_long(source)),
            frame => frame?,
        };
        let text = &source.text()[..len];
        if let Some(extent) =
            self.members.scan(text.as_bytes(), depth).filter(|found| found.len == len)
        {
            return Ok(Some(extent));
        }
        make_room_to_read(len)?;
        let unfinished = text.find('\n').is_some_and(|at| at + 1 < len);
        let cause = match frame::validate(text) {
            _ if is_too_deep => format!("it is nested deeper than the limit of {DEEPEST}"),
            Err(error) => describe_error(&error, text, source.line, unfinished),
            // It is sound, so the scan has lacked room for its numbers.
            Ok(_) => return Err(Stop::Memory),
        };
        self.broken(record, unfinished, &cause);
        record.inspect(text);
        Ok(None)
    }

    /// The refusal of a value past the limit. If it may be a wrapper, that shows the way round.
    fn too_long(&mut self, source: &Source) -> Stop {
        /// A wrapper's list starts within so many bytes, and is longer.
        const GLIMPSE: usize = 1 << 20;

        self.members.scan(&source.bytes()[..GLIMPSE.min(source.bytes().len())], DEEPEST);
        let Some(key) = self.members.last_key().and_then(json_string) else { return Stop::TooLong };
        let command = jq_command(&key);
        Stop::Misfit(format!("{}; if it wraps a batch, unwrap that with {command}", Stop::TooLong))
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
        if self.by_line {
            return Ok(true);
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
        source.consume_line(len);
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
        let refusal = "the rest of the JSON document was not read";
        if goes_on { Ok(()) } else { Err(Stop::Refused(refusal.into())) }
    }
}

/// Says what is wrong with the value `text`, which starts on `first_line`. It is `unfinished` if
/// it goes on past that line.
fn describe_error(
    error: &serde_json::Error,
    text: &str,
    first_line: u64,
    unfinished: bool,
) -> String {
    // The place in serde_json's message counts from the start of the value.
    let mut cause = error.to_string();
    cause.truncate(cause.rfind(" at line ").unwrap_or(cause.len()));
    if error.line() > 1 && unfinished && !error.is_eof() {
        cause += &format!(" on line {}", first_line + error.line() as u64 - 1);
    }
    cause += &format!(", in {}", quote(text.trim_end()));
    let is_text = || position(text).piles().is_ok();
    if text.len() < 1 << 10 && text.starts_with('[') && is_text() {
        cause += "; --input lines reads it as text";
    }
    cause
}
