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
        let mut best = (Default::default(), Self::default());
        // On a tie the later delimiter wins, since it is less likely to be part of a heading.
        for delimiter in [b',', b';', b'\t', SPACES].into_iter().chain(named) {
            // `#` begins a comment here too, but not in a heading like `#` or `Game #`.
            let row = Row::split(source, delimiter, |index, cell| {
                index == 0 && cell.starts_with(b"#")
                    || delimiter != SPACES && cell.trim_ascii_end().ends_with(b"#")
            })?;
            let (cells, filled) = (row.cells.len(), row.filled());
            let header = Self {
                delimiter,
                headings: (0..filled.max(1)).map(|index| row.label(index).0.into()).collect(),
                is_quoted: filled == cells && (0..cells).all(|index| row.is_quoted(index)),
                length: row.length,
            };
            let separates =
                delimiter != SPACES && 1 < if delimiter == b'\t' { filled } else { cells };
            // A quote inside a cell shows that the delimiter has cut a quoted heading in two.
            let is_whole = |index| row.is_quoted(index) || !row.text(index).contains(&b'"');
            // Compared in order, so the first counts most.
            let merit = [
                header.missing(settings).is_empty(),
                named == Some(delimiter),
                separates && (0..cells).all(is_whole),
                separates,
                separates || [b',', SPACES].contains(&delimiter),
            ];
            if merit >= best.0 {
                best = (merit, header);
            }
        }
        Ok(best.1)
    }

    /// Whether the headings say what their columns are. A title, or words with spaces between them,
    /// can name only a column `id`.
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
