//! A line read as a header: its delimiter and its headings.

use super::row::{Cells, Row, SPACES};
use crate::input::comment::without_marks;
use crate::input::settings::Settings;
use crate::input::source::{Source, Stop};
use crate::machine::memory;

#[derive(Clone, Default)]
pub(crate) struct Header {
    pub(super) delimiter: u8,
    /// Empty headings at the end are dropped.
    pub(crate) headings: Vec<String>,
    /// Every cell is a heading in quotes, as R writes them.
    pub(super) is_quoted: bool,
    /// A space follows the delimiter, as in a sentence.
    pub(super) is_prose: bool,
    /// Its length in bytes. Quoted headings may take it over several lines.
    pub(crate) length: usize,
    pub(super) line: u64,
}

/// How well a delimiter suits a header. The fields are compared in order, so the first counts most.
#[derive(Default, PartialEq, PartialOrd)]
struct Merit {
    /// It yields every heading of `--columns` and `--id`.
    finds_chosen: bool,
    /// A `sep=` line names it.
    is_named: bool,
    /// It separates headings, and cuts no quoted one in two.
    separates_cleanly: bool,
    separates: bool,
    /// It separates headings, or is one of the defaults: a comma or spaces.
    is_plausible: bool,
}

impl Header {
    /// Reads the header that starts with the next line, and consumes nothing. `named` is the
    /// delimiter of a `sep=` line.
    pub(crate) fn read(
        source: &mut Source,
        named: Option<u8>,
        settings: &Settings,
    ) -> Result<Self, Stop> {
        let len = source.line_end(0)?.unwrap_or(0);
        let line = source.line;
        // Even a one-byte heading costs a few hundred bytes, until its role is settled.
        memory::ensure(len.saturating_mul(256))?;
        let mut cells = Cells::new();
        let mut best = Self::default();
        let mut best_merit = Merit::default();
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
                is_prose: row.text.as_bytes().windows(2).any(|pair| pair == [delimiter, b' ']),
                length: row.text.len(),
                line,
            };
            let columns = if delimiter == b'\t' { filled } else { count };
            let separates = delimiter != SPACES && columns > 1;
            // A quote inside a cell shows that the delimiter has cut a quoted heading in two.
            let is_whole = |index| row.is_quoted(index) || !row.written(index).contains('"');
            let merit = Merit {
                finds_chosen: header.lacks(settings).is_empty(),
                is_named: named == Some(delimiter),
                separates_cleanly: separates && (0..count).all(is_whole),
                separates,
                is_plausible: separates || [b',', SPACES].contains(&delimiter),
            };
            if merit >= best_merit {
                best = header;
                best_merit = merit;
            }
        }
        Ok(best)
    }

    /// The headings from `--columns` and `--id` that this header lacks. A number needs none.
    pub(crate) fn lacks<'a>(&self, settings: &'a Settings) -> Vec<&'a str> {
        settings.headings().filter(|wanted| !self.has(wanted)).collect()
    }

    pub(super) fn has(&self, wanted: &str) -> bool {
        let wanted = wanted.trim().to_lowercase();
        self.headings.iter().any(|heading| heading.to_lowercase() == wanted)
    }
}

fn heading(row: Row, index: usize) -> String {
    let text = row.cell(index);
    let text = without_marks(&text).trim();
    text.strip_prefix('\'').and_then(|rest| rest.strip_suffix('\'')).unwrap_or(text).into()
}
