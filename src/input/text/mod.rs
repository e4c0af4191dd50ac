//! Positions in text.

mod layout_hint;
mod lines;
mod preamble;
mod titles;

use std::io::Read;

use super::cells::is_blank;
use super::comment::content;
use super::note::Note;
use super::numbers::Numbers;
use super::pattern::Interpreter;
use super::record::Record;
use super::settings::{Layout, Settings};
use super::source::{Source, Stop, make_room_to_read};
use super::step::Step;
use crate::memory;
use lines::Lines;

enum Body {
    Lines(Lines),
    Whole,
    Pattern(Box<Interpreter>),
    Games,
}

pub(super) struct Text {
    body: Body,
    /// What is still to be said of the lines above the first position, the last first.
    notes: Vec<Note>,
}

impl Text {
    /// Reads what stands above the first position.
    pub(super) fn start(
        source: &mut Source<impl Read>,
        layout: Layout,
        settings: &Settings,
    ) -> Result<Self, Stop> {
        let spanning = match (settings.pattern.clone(), layout) {
            (Some((pattern, game)), _) => {
                Some(Body::Pattern(Interpreter::new(pattern, game).into()))
            }
            _ if !settings.chosen.is_empty() => None,
            (None, Layout::Counted | Layout::Tests) => {
                Interpreter::of_layout(layout == Layout::Tests)
                    .ok()
                    .map(Box::new)
                    .map(Body::Pattern)
            }
            (None, Layout::Whole) => Some(Body::Whole),
            (None, Layout::Games) => Some(Body::Games),
            (None, Layout::Auto | Layout::Lines | Layout::Json | Layout::JsonLines) => None,
        };
        let (schema, mut notes) = preamble::read(source, settings, spanning.is_none())?;
        notes.reverse();
        let lines = || Body::Lines(Lines::new(schema, layout == Layout::Auto, settings.header));
        Ok(Self { body: spanning.unwrap_or_else(lines), notes })
    }

    #[inline(always)]
    pub(super) fn read(
        &mut self,
        source: &mut Source<impl Read>,
        record: &mut Record,
    ) -> Result<Step, Stop> {
        if !self.notes.is_empty() {
            return Ok(self.notes.pop().map_or(Step::End, Step::Note));
        }
        match &mut self.body {
            Body::Lines(lines) => lines.read(source, record),
            Body::Whole => read_whole(source, record),
            Body::Pattern(interpreter) => interpreter.read(source, record),
            Body::Games => read_game(source, record),
        }
    }
}

/// Reads all of the input as one position.
fn read_whole(source: &mut Source<impl Read>, record: &mut Record) -> Result<Step, Stop> {
    let mut numbers = Numbers::default();
    while numbers.has_more(source, record)? {
        let pile = numbers.next(record, |_| false);
        memory::push(&mut record.piles, pile.unwrap_or(0))?;
    }
    numbers.cells.finish(record);
    Ok(if numbers.length == 0 { Step::End } else { Step::Record })
}

/// Reads the next line that is not blank as a game.
fn read_game(source: &mut Source<impl Read>, record: &mut Record) -> Result<Step, Stop> {
    while let Some(len) = source.line_end(0)? {
        make_room_to_read(len)?;
        let bytes = &source.bytes()[..len];
        let line = content(bytes);
        let has_game = !is_blank(&line);
        if has_game {
            record.line = source.line;
            // A spreadsheet quotes a list, since it has commas.
            record.read_game(line.trim().trim_matches('"'));
            record.inspect(bytes);
        }
        source.consume_line(len);
        if has_game {
            return Ok(Step::Record);
        }
    }
    Ok(Step::End)
}
