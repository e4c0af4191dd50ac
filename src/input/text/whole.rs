//! The layout of one position over any number of lines.

use std::io::Read;

use crate::input::cells::Cells;
use crate::input::record::Record;
use crate::input::source::{LONGEST_RECORD, Source, Stop};
use crate::input::step::Step;

/// Reads all of the input, and tells `on_line` how many numbers each line that is not blank had.
pub(in crate::input) fn read(
    source: &mut Source<impl Read>,
    record: &mut Record,
    mut on_line: impl FnMut(usize),
) -> Result<Step, Stop> {
    let (mut cells, mut length) = (Cells::new(true), 0);
    while !record.garbled
        && let Some(len) = source.line_end(0)?
    {
        if length + len > LONGEST_RECORD {
            return Err(Stop::TooLong);
        }
        let (line, was_good, before) = (source.line, record.error.is_none(), record.piles.len());
        let has_content = cells.read_line(source, len, record)?;
        if length == 0 || was_good && record.error.is_some() {
            record.line = line;
        }
        if has_content {
            on_line(record.piles.len() - before);
        }
        // Blank lines count only once the position has begun.
        if length > 0 || has_content {
            length += len + 1;
        }
    }
    cells.finish(record);
    Ok(if length == 0 { Step::End } else { Step::Record })
}
