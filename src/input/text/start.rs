//! From the lines above the first position to the reader of the rest.

use super::header::header_among;
use super::lines::Lines;
use super::preamble::{Line, Preamble};
use super::title::{self, counts_from_zero, ends_in_numbers, opens_json};
use crate::input::comment::next_content;
use crate::input::layout::Layout;
use crate::input::settings::Settings;
use crate::input::sheet::{Header, Sheet};
use crate::input::source::{Source, Stop};
use crate::text::quote::quote_line;

pub(crate) enum Start {
    Sheet(Box<Sheet>),
    Lines(Box<Lines>),
}

/// Consumes the lines above the first position.
pub(crate) fn read(source: &mut Source, settings: &Settings) -> Result<Start, Stop> {
    let mut above = Preamble::gather(source, settings)?;
    let mut header = header_among(&above).map_err(Stop::Refused)?;
    if header.is_none() && above.lines.is_empty() {
        check_pandas(&above, source)?;
    }
    // The titles end at the header. With none, they end at a bad position like `Case 1: 2 3`.
    let ends_titles = |line: &Line| match &header {
        Some(header) => header.line == line.start.line,
        None => !line.is_told && ends_in_numbers(&line.text),
    };
    let rest =
        above.lines.split_off(above.lines.iter().take_while(|line| !ends_titles(line)).count());
    let has_piles =
        |header: &Header| header.roles(settings).is_ok_and(|roles| !roles.piles.is_empty());
    let first_title = above.lines.iter().chain(&rest).find(|line| !line.is_told);
    if let Some(title) =
        first_title.filter(|_| !header.as_ref().map_or(!rest.is_empty(), has_piles))
    {
        check_row(above.row.as_deref(), source.line, &quote_line(&title.text))?;
    }
    for Line { text, start, .. } in &above.lines {
        if let Some(doubt) = title::doubt(text, settings) {
            return Err(Stop::Refused(format!("line {}: {doubt}", start.line)));
        }
    }
    let first_row = rest.first().map(|line| if header.is_some() { line.end } else { line.start });
    if header.is_none() && (above.separator.is_some() || settings.chooses_columns()) {
        let delimiter = above
            .separator
            .map_or_else(|| Header::read(source, None, settings).map(|row| row.delimiter), Ok)?;
        header = Some(Header { delimiter, ..Header::default() });
    }
    if let Some(mark) = first_row.or(above.lines.last().map(|line| line.end)) {
        source.return_to(mark);
    }
    Ok(match header {
        Some(header) => Start::Sheet(Sheet::new(&header, settings)?.into()),
        None => Start::Lines(Lines::new(above.lines.last(), settings).into()),
    })
}

/// Refuses a first line like `0,1,2` with more below it, unless an option says what it is.
fn check_pandas(above: &Preamble, source: &mut Source) -> Result<(), Stop> {
    let (row, line) = (above.row.as_deref().unwrap_or_default(), source.line);
    let is_open = !above.settings.no_titles && above.settings.layout == Layout::Auto;
    let counts = row.contains(',') && counts_from_zero(row.split(','));
    let len = source.line_end(0)?.unwrap_or(0);
    if is_open && counts && next_content(source, len)?.is_some() {
        let cure = "if so, give --header; if it is a position, --no-header or --input lines";
        return Err(Stop::Refused(format!("line {line} may be the header of pandas; {cure}")));
    }
    Ok(())
}

/// Refuses a `title` that has no `row` below it, or JSON on the line `at`.
fn check_row(row: Option<&str>, at: u64, title: &str) -> Result<(), Stop> {
    let cause = "above it is neither JSON nor a # comment";
    Err(Stop::Refused(match row.map(opens_json) {
        Some(false) => return Ok(()),
        Some(true) => format!("JSON starts on line {at}, but the line {title} {cause}"),
        None => format!("no position found, only lines like {title}"),
    }))
}
