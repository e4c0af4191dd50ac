//! From the lines above the first position to the reader of the rest.

use super::header::header_among;
use super::lines::Lines;
use super::preamble::{Line, Preamble};
use super::title::{self, counts_from_zero, ends_in_numbers, opens_json};
use crate::input::comment::next_content;
use crate::input::layout::Layout;
use crate::input::record::Record;
use crate::input::settings::Settings;
use crate::input::sheet::{Header, SPACES, Sheet};
use crate::input::source::{Source, Stop};
use crate::text::problem::{Hint, Problem};
use crate::text::quote::quote_line;

pub(crate) enum Start {
    Sheet(Box<Sheet>),
    Lines(Box<Lines>),
}

/// Consumes the lines above the first position.
pub(crate) fn read(source: &mut Source, settings: &Settings) -> Result<Start, Stop> {
    let mut above = Preamble::gather(source, settings)?;
    let mut header = header_among(&above).map_err(Stop::refused)?;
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
    let doubts = above
        .lines
        .iter()
        .filter_map(|line| Some((line.start.line, title::doubt(&line.text, settings)?)));
    // One title may name the game, and another the convention.
    let doubt = doubts.reduce(|(line, all), (_, other)| (line, all.and(&other)));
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
    if let Some((line, mut doubt)) = doubt {
        // The hints are to settle what is unclear about the columns too.
        if let Some(of_row) =
            header.and_then(|header| problem_of_first_row(&header, source, settings))
        {
            doubt = doubt.and(&of_row);
        }
        return Err(Stop::refused(doubt.at(format!("line {line}"))));
    }
    Ok(match header {
        Some(header) => Start::Sheet(Sheet::new(&header, settings)?.into()),
        None => Start::Lines(Lines::new(above.lines.last(), settings).into()),
    })
}

/// The error of the row that comes next, if options can settle it.
fn problem_of_first_row(
    header: &Header,
    source: &mut Source,
    settings: &Settings,
) -> Option<Problem> {
    let mut record = Record::default();
    // If the row ends the input, the record has the reason too.
    let _ = Sheet::new(header, settings).ok()?.read(source, &mut record);
    record.error.filter(Problem::has_options)
}

/// Refuses a first line like `0,1,2` or `0;1` with more below it, unless an option says what it is.
fn check_pandas(above: &Preamble, source: &mut Source) -> Result<(), Stop> {
    let (row, line) = (Header::of_line(above.row.as_deref().unwrap_or_default()), source.line);
    let is_open = !above.settings.no_titles && above.settings.layout == Layout::Auto;
    let counts = row.delimiter != SPACES
        && !row.is_prose
        && row.width > 1
        && row.headings.len() == row.width
        && counts_from_zero(&row.headings);
    let len = source.line_end(0)?.unwrap_or(0);
    if is_open && counts && next_content(source, len)?.is_some() {
        let problem = Problem::new(
            "this line could be a position, or the column numbers that pandas writes as a header",
        )
        .hint(Hint::to("skip it as a header").flag("--header"))
        .hint(Hint::to("solve it as a position").flag("--no-header"));
        return Err(Stop::refused(problem.at(format!("line {line}"))));
    }
    Ok(())
}

/// Refuses a `title` that has no `row` below it, or JSON on the line `at`.
fn check_row(row: Option<&str>, at: u64, title: &str) -> Result<(), Stop> {
    Err(Stop::refused(match row.map(opens_json) {
        Some(false) => return Ok(()),
        Some(true) => Problem::new(format!(
            "JSON starts on line {at}, but the line {title} above it is not JSON"
        ))
        .hint("delete the text above the JSON, or put # before each of its lines"),
        None => Problem::new(format!("no position was found, only text such as {title}"))
            .hint("write each position as numbers on one line, as in 2 3"),
    }))
}
