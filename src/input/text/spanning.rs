//! The layouts whose positions may span lines: `whole`, `counted` and `tests`.

use std::io::Read;

use super::cells::{Cells, is_blank};
use super::plain;
use crate::input::comment::content;
use crate::input::source::{LONGEST_RECORD, Source, Stop};
use crate::input::{Layout, Record, Step};

pub(super) struct Spanning {
    layout: Layout,
    cells: Cells,
    /// The bytes of the position under way.
    length: usize,
    positions: u64,
    /// The number of positions that `tests` input announced.
    announced: Option<u64>,
}

impl Spanning {
    pub(super) fn new(layout: Layout) -> Self {
        Self { layout, cells: Cells::new(true), length: 0, positions: 0, announced: None }
    }

    pub(super) fn read(
        &mut self,
        source: &mut Source<impl Read>,
        record: &mut Record,
    ) -> Result<Step, Stop> {
        self.length = 0;
        if self.layout != Layout::Whole {
            return self.counted(source, record);
        }
        while !record.garbled && self.append_line(source, record)? {}
        self.cells.finish(record);
        Ok(if self.length == 0 { Step::End } else { Step::LastRecord })
    }

    fn counted(
        &mut self,
        source: &mut Source<impl Read>,
        record: &mut Record,
    ) -> Result<Step, Stop> {
        if self.layout == Layout::Tests && self.announced.is_none() {
            match self.take_count(source, record)? {
                Ok(count) => self.announced = Some(count),
                Err(step) => return Ok(step),
            }
        }
        let (positions, announced) = (self.positions, self.announced);
        let count = match (self.take_count(source, record)?, announced) {
            (Err(Step::End), Some(tests)) if positions < tests => {
                return Ok(misfit(
                    record,
                    format!(
                        "the first count announces {tests} positions, but the input ends after {positions}"
                    ),
                ));
            }
            (Ok(_), Some(tests)) if positions == tests => {
                return Ok(misfit(
                    record,
                    format!("the first count announces {tests} positions, but the input goes on"),
                ));
            }
            (Err(step), _) => return Ok(step),
            (Ok(count), _) => count,
        };
        while (record.piles.len() as u64) < count
            && !record.garbled
            && self.append_line(source, record)?
        {}
        self.cells.finish(record);
        self.positions += 1;
        let found = record.piles.len() as u64;
        if found != count {
            let end = if found < count { "the input ends" } else { "the line ends" };
            return Ok(misfit(
                record,
                format!("the count is {count}, but {end} after {found} piles"),
            ));
        }
        Ok(Step::Record)
    }

    /// Takes the next number off the front of the record, or says how the input ends instead.
    fn take_count(
        &mut self,
        source: &mut Source<impl Read>,
        record: &mut Record,
    ) -> Result<Result<u64, Step>, Stop> {
        if record.piles.is_empty() {
            self.length = 0;
        }
        while record.piles.is_empty()
            && record.error.is_none()
            && self.append_line(source, record)?
        {}
        // A bad cell reads as 0, so on a bad line a 0 may be no count at all.
        Ok(match record.piles.first() {
            None | Some(0) if record.error.is_some() => Err(Step::LastRecord),
            None => Err(Step::End),
            Some(_) => Ok(record.piles.remove(0)),
        })
    }

    /// Appends the next line's piles. False at the end of the input.
    fn append_line(
        &mut self,
        source: &mut Source<impl Read>,
        record: &mut Record,
    ) -> Result<bool, Stop> {
        let (line, was_good) = (source.line, record.error.is_none());
        let Some(len) = source.line_end(0)? else { return Ok(false) };
        if self.length + len > LONGEST_RECORD {
            return Err(Stop::TooLong);
        }
        let (bytes, mut blank) = (&source.bytes()[..len], false);
        if plain::line(bytes, true, &mut record.piles).is_none() {
            let text = content(bytes);
            blank = is_blank(&text);
            self.cells.read(&text, record)?;
            record.inspect(bytes);
        }
        source.consume_line(len);
        if self.length == 0 || was_good && record.error.is_some() {
            record.line = line;
        }
        // Blank lines count only within a position.
        if self.length > 0 || !blank {
            self.length += len + 1;
        }
        Ok(true)
    }
}

fn misfit(record: &mut Record, cause: String) -> Step {
    record.fail(|| cause);
    Step::LastRecord
}
