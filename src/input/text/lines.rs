//! One record a line: a position, or a game.

use super::contest::Contest;
use super::preamble::Line;
use super::title;
use crate::input::comment::content;
use crate::input::fields::{Games, Value};
use crate::input::layout::Layout;
use crate::input::piles::{PileReader, is_blank, setting};
use crate::input::plain_line;
use crate::input::record::Record;
use crate::input::settings::Settings;
use crate::input::source::{Source, Stop, make_room_to_read};
use crate::text::problem::Hint;

/// Plain lines of piles.
pub(crate) struct Lines {
    reader: PileReader,
    /// It is there for as long as the lines may be a contest's file.
    contest: Option<Contest>,
    settings: Settings,
}

impl Lines {
    pub(super) fn new(above: Option<&Line>, settings: &Settings) -> Self {
        let layout = settings.layout;
        let contest = (layout == Layout::Auto).then(|| Contest::new(above));
        Self { reader: PileReader::for_lines(layout), contest, settings: settings.clone() }
    }

    /// Reads the next position. False at the end of the input.
    #[inline(always)]
    pub(crate) fn read(&mut self, source: &mut Source, record: &mut Record) -> Result<bool, Stop> {
        let commas = self.reader.commas;
        if let Some(len) = plain_line::read(source.bytes(), commas, &mut record.piles) {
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
            // The lines below it would get the winners of another game.
            if let Some(doubt) = setting(line).and_then(|_| title::doubt(line, &self.settings)) {
                return Err(Stop::misfit(doubt));
            }
            self.reader.read(line, record)?;
            self.reader.finish_expected(line, record);
            if record.error.is_some() && !self.settings.no_titles && title::starts_with_name(line) {
                record.add_hints([
                    Hint::to("read the first word of each line as a name").option("--id", 1)
                ]);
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
        let game = games.get(Value::Cells(line.trim_matches('"')), record)?;
        record.set_game(game);
        Ok(())
    })
}

/// Consumes the line that `--header` skips, where it can name no columns.
pub(crate) fn skip_header(source: &mut Source) -> Result<bool, Stop> {
    read_line(source, &mut Record::default(), |_, _| Ok(()))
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
            source.consume(len + 1);
            return Ok(true);
        }
        source.consume(len + 1);
    }
    Ok(false)
}
