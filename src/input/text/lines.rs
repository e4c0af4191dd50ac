//! One record a line: a position, or a game.

use super::contest::Contest;
use super::preamble::Above;
use crate::input::comment::content;
use crate::input::fields::Games;
use crate::input::layout::Layout;
use crate::input::piles::{PileReader, is_blank};
use crate::input::plain_line;
use crate::input::record::Record;
use crate::input::source::{Source, Stop, make_room_to_read};

/// Plain lines of piles.
pub(crate) struct Lines {
    reader: PileReader,
    /// It is there for as long as the lines may be a contest's file.
    contest: Option<Contest>,
}

impl Lines {
    pub(crate) fn new(above: Above, layout: Layout) -> Self {
        let contest = (layout == Layout::Auto).then(|| Contest::new(above));
        Self { reader: PileReader::for_lines(layout), contest }
    }

    /// Reads the next position. False at the end of the input.
    #[inline(always)]
    pub(crate) fn read(&mut self, source: &mut Source, record: &mut Record) -> Result<bool, Stop> {
        let commas = self.reader.commas;
        if let Some(len) = plain_line::read(source.bytes(), false, commas, &mut record.piles) {
            source.advance(len + 1, 1);
        } else if !self.read_any(source, record)? {
            let Some(doubt) = self.contest.take().and_then(Contest::doubt) else {
                return Ok(false);
            };
            record.line = source.line - 1;
            record.fail(doubt);
        }
        if let Some(contest) = &mut self.contest
            && !contest.still_fits(record)
        {
            self.contest = None;
        }
        Ok(true)
    }

    fn read_any(&mut self, source: &mut Source, record: &mut Record) -> Result<bool, Stop> {
        read_line(source, record, |line, record| {
            // Try the fast path again: at first, the buffer may have held only part of the line.
            let commas = self.reader.commas;
            if plain_line::read(line.as_bytes(), true, commas, &mut record.piles).is_none() {
                self.reader.read(line, record)?;
                self.reader.finish_expected(line, record);
            }
            Ok(())
        })
    }
}

/// Reads the game on the next line. False at the end of the input.
pub(crate) fn read_game(
    games: &mut Games,
    source: &mut Source,
    record: &mut Record,
) -> Result<bool, Stop> {
    read_line(source, record, |line, record| {
        // A spreadsheet quotes a list of takes, since it has commas.
        record.set_game(games.get(line.trim_matches('"')));
        Ok(())
    })
}

/// Lets `read` fill the record from the next line that is neither blank nor a comment. False if
/// there is none.
fn read_line(
    source: &mut Source,
    record: &mut Record,
    read: impl FnOnce(&str, &mut Record) -> Result<(), Stop>,
) -> Result<bool, Stop> {
    while let Some(len) = source.line_end(0)? {
        let line = &source.text()[..len];
        let text = content(line).trim();
        // pandas writes a missing value so, where an empty line would be skipped.
        if !is_blank(text) || text == "\"\"" {
            record.line = source.line;
            make_room_to_read(len)?;
            read(text, record)?;
            record.inspect(line);
            source.consume_line(len);
            return Ok(true);
        }
        source.consume_line(len);
    }
    Ok(false)
}
