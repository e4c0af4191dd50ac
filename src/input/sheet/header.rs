//! A header: its delimiter and its headings.

use super::row::{Row, SPACES};
use crate::input::settings::Settings;
use crate::input::source::{Source, Stop};
use crate::machine::memory;

#[derive(Default)]
pub(crate) struct Header {
    pub(super) delimiter: u8,
    /// Empty headings at the end are dropped, but there is always one heading at least.
    pub(super) headings: Vec<String>,
    /// Every cell is a heading in quotes, as R writes them.
    pub(super) is_quoted: bool,
    /// Its length in bytes. Quoted headings may take it over several lines.
    pub(crate) length: usize,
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
    /// The stand-in for a header, when a `sep=` line names the delimiter and no header follows.
    pub(crate) fn unheaded(delimiter: u8) -> Self {
        Self { delimiter, headings: vec![String::new()], ..Self::default() }
    }

    /// Reads the header that starts with the next line, and consumes nothing. `named` is the
    /// delimiter of a `sep=` line.
    pub(crate) fn read(
        source: &mut Source,
        named: Option<u8>,
        settings: &Settings,
    ) -> Result<Self, Stop> {
        // Keeping even a one-byte heading costs a few dozen bytes.
        memory::ensure(source.line_end(0)?.unwrap_or(0).saturating_mul(64))?;
        let mut best = Self::default();
        let mut best_merit = Merit::default();
        // On a tie the later delimiter wins, since it is less likely to be part of a heading.
        for delimiter in [b',', b';', b'\t', SPACES].into_iter().chain(named) {
            // `#` begins a comment here too, but not in a heading like `#` or `Game #`.
            let row = Row::split(source, delimiter, |index, cell| {
                index == 0 && cell.starts_with(b"#")
                    || delimiter != SPACES && cell.trim_ascii_end().ends_with(b"#")
            })?;
            let cells = row.cells.len();
            let filled = row.filled();
            let header = Self {
                delimiter,
                headings: (0..filled.max(1)).map(|index| row.label(index).text.into()).collect(),
                is_quoted: filled == cells && (0..cells).all(|index| row.is_quoted(index)),
                length: row.length,
            };
            let columns = if delimiter == b'\t' { filled } else { cells };
            let separates = delimiter != SPACES && columns > 1;
            // A quote inside a cell shows that the delimiter has cut a quoted heading in two.
            let is_whole = |index| row.is_quoted(index) || !row.text(index).contains(&b'"');
            let merit = Merit {
                finds_chosen: header.missing(settings).is_empty(),
                is_named: named == Some(delimiter),
                separates_cleanly: separates && (0..cells).all(is_whole),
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

    /// Whether the headings say what their columns are. If not, the line may be a title or plain
    /// words, and only the heading `id` has a meaning.
    pub(super) fn has_roles(&self, settings: &Settings) -> bool {
        self.delimiter != SPACES && self.headings.len() > 1 || settings.names_headings()
    }

    pub(super) fn columns_headed(&self, wanted: &str) -> impl Iterator<Item = usize> {
        let wanted = wanted.trim().to_lowercase();
        (0..self.headings.len()).filter(move |&index| self.headings[index].to_lowercase() == wanted)
    }

    /// The headings from `--columns` and `--id` that this header lacks.
    pub(crate) fn missing<'a>(&self, settings: &'a Settings) -> Vec<&'a str> {
        let wanted = settings.columns.iter().chain(&settings.id).map(String::as_str);
        wanted.filter(|heading| self.columns_headed(heading).next().is_none()).collect()
    }
}
