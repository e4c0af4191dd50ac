//! A line read as a header: its delimiter and its headings.

use super::row::{Cells, Lines, Row, SPACES};
use crate::input::comment::without_marks;
use crate::input::fields::{Names, Roles};
use crate::input::settings::Settings;
use crate::input::source::{Source, Stop};
use crate::machine::memory;
use crate::text::problem::Problem;

#[derive(Clone, Default)]
pub(crate) struct Header {
    pub(crate) delimiter: u8,
    /// Empty headings at the end are dropped.
    pub(crate) headings: Vec<String>,
    /// How many cells it has, those included.
    pub(crate) width: usize,
    /// Every cell is a heading in quotes, as R writes them.
    pub(crate) is_quoted: bool,
    /// A space follows the delimiter, as in a sentence.
    pub(crate) is_prose: bool,
    /// Its length in bytes. Quoted headings may take it over several lines.
    pub(crate) length: usize,
    pub(crate) line: u64,
}

impl Header {
    /// Reads the header that starts with the next line, and consumes nothing. `named` is the
    /// delimiter of a `sep=` line.
    pub(crate) fn read(
        source: &mut Source,
        named: Option<u8>,
        settings: &Settings,
    ) -> Result<Self, Stop> {
        let line = source.line;
        Ok(Self { line, ..Self::split(source, named, settings)? })
    }

    /// The cells of one `line`, such as a title or a comment.
    pub(crate) fn of_line(line: &str) -> Self {
        // A tab at either end separates cells only if there are others.
        let mut line = if line.trim().contains('\t') { line } else { line.trim() };
        Self::split(&mut line, None, &Settings::default()).unwrap_or_default()
    }

    /// Splits the first row of `source` at the delimiter that suits it best.
    fn split(
        source: &mut (impl Lines + ?Sized),
        named: Option<u8>,
        settings: &Settings,
    ) -> Result<Self, Stop> {
        let len = source.line_end(0)?.unwrap_or(0);
        // Even a one-byte heading costs a few hundred bytes, until its role is settled.
        memory::ensure(len.saturating_mul(256))?;
        let mut cells = Cells::new();
        let mut best = ([false; 5], Self::default());
        // On a tie the later delimiter wins, since it is less likely to be part of a heading.
        for delimiter in [b',', b';', b'\t', SPACES].into_iter().chain(named) {
            // `#` begins a comment here too, but not in a heading like `#` or `Game #`.
            let row = Row::split(source, len, delimiter, &mut cells, |index, cell| {
                index == 0 && cell.starts_with('#')
                    || delimiter != SPACES && cell.trim_end().ends_with('#')
            })?;
            let count = row.cells.len();
            let filled = row.filled();
            let header = Self {
                delimiter,
                headings: (0..filled).map(|index| heading(row, index)).collect(),
                is_quoted: filled == count && (0..count).all(|index| row.is_quoted(index)),
                width: count,
                is_prose: row
                    .cells
                    .iter()
                    .any(|cell| row.text.as_bytes()[cell.end..].starts_with(&[delimiter, b' '])),
                length: row.text.len(),
                line: 0,
            };
            let columns = if delimiter == b'\t' { filled } else { count };
            let separates = delimiter != SPACES && columns > 1;
            // A quote inside a cell shows that the delimiter has cut a quoted heading in two.
            let is_whole = |index| row.is_quoted(index) || !row.written(index).contains('"');
            // The first of these counts most.
            let merits = [
                header.lacks(settings).is_empty(),
                named == Some(delimiter),
                separates && (0..count).all(is_whole),
                separates,
                separates || [b',', SPACES].contains(&delimiter),
            ];
            if merits >= best.0 {
                best = (merits, header);
            }
        }
        Ok(best.1)
    }

    pub(crate) fn roles(&self, settings: &Settings) -> Result<Roles, Problem> {
        let (roles, fit) = Roles::new(Names::of_headings(&self.headings), settings);
        fit.map(|()| roles)
    }

    /// The headings from `--columns` and `--id` that this header lacks. A number needs none.
    pub(crate) fn lacks<'a>(&self, settings: &'a Settings) -> Vec<&'a str> {
        settings.headings().filter(|wanted| !self.has(wanted)).collect()
    }

    pub(crate) fn has(&self, wanted: &str) -> bool {
        let wanted = wanted.trim().to_lowercase();
        self.headings.iter().any(|heading| heading.to_lowercase() == wanted)
    }
}

/// Refuses the input for a `problem` with the header on this `line`.
pub(crate) fn refusal(line: u64, problem: Problem) -> Problem {
    problem.hint("if this line is only a title, put # before it").at(format!("line {line}"))
}

fn heading(row: Row, index: usize) -> String {
    let text = row.cell(index);
    let text = without_marks(&text).trim();
    text.strip_prefix('\'').and_then(|rest| rest.strip_suffix('\'')).unwrap_or(text).into()
}
