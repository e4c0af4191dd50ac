//! Whether the last line of text above the first position heads a sheet, or is only a title.

use super::header::Header;
use super::reader::Sheet;
use super::row::SPACES;
use crate::input::fields::{Roles, has_series};
use crate::input::settings::Settings;
use crate::input::source::{Source, Stop};
use crate::input::vocabulary::{Meaning, says_pile};
use crate::text::number;

/// The sheet whose first row is the next line; `None` if the input is plain lines of piles.
/// The first of `headers` that is no title heads it. `separator` is that of a `sep=` line.
pub(crate) fn sheet_under(
    headers: impl IntoIterator<Item = Header>,
    source: &mut Source,
    separator: Option<u8>,
    settings: &Settings,
) -> Result<Option<Sheet>, Stop> {
    let len = source.line_end(0)?.unwrap_or(0);
    for header in headers {
        if let Some(sheet) = header.sheet(&source.text()[..len], settings)? {
            return Ok(Some(sheet));
        }
    }
    let delimiter = match separator {
        Some(separator) => separator,
        None if settings.chooses_columns() => Header::read(source, None, settings)?.delimiter,
        None => return Ok(None),
    };
    Ok(Some(Sheet::unheaded(delimiter, settings)))
}

impl Header {
    /// Whether it has several cells, and is not like a sentence.
    pub(crate) fn has_cells(&self) -> bool {
        self.headings.len() > 1 && self.delimiter != SPACES && !self.is_prose
    }

    /// The sheet that this is surely the header of, whatever follows it.
    pub(crate) fn sure_sheet(&self, settings: &Settings) -> Option<Sheet> {
        let has_columns =
            self.headings.len() > 1 && (self.delimiter != SPACES || self.are_headings());
        let roles = Roles::of_headings(&self.headings, settings).ok().filter(|_| has_columns)?;
        Some(Sheet::new(self, roles, settings))
    }

    /// The sheet that this heads, above `first_row`; `None` if it is a title.
    fn sheet(mut self, first_row: &str, settings: &Settings) -> Result<Option<Sheet>, Stop> {
        let roles = Roles::of_headings(&self.headings, settings);
        let is_named = settings.headings().next().is_some();
        let is_kept = settings.kept.iter().any(|name| self.has(name));
        let is_title = match self.headings.len() {
            _ if is_named => false,
            // The options give only numbers, and this line has no such columns.
            _ if settings.chooses_columns() && roles.is_err() => true,
            0 | 1 => !self.is_lone_heading(first_row) && !is_kept,
            _ if self.delimiter == SPACES => {
                !self.are_headings() && !self.may_be_headings(first_row)
            }
            _ => self.is_title_with_delimiter(first_row, roles.as_ref().ok()),
        };
        if is_title {
            return Ok(None);
        }
        if self.headings.len() == 1 && self.delimiter == SPACES {
            self.delimiter = delimiter_after_row_name(first_row).unwrap_or(b',');
        }
        let is_sure =
            is_named || self.delimiter != SPACES || self.headings.len() == 1 || self.are_headings();
        let cause = match roles {
            Ok(roles) if is_sure || settings.chooses_columns() => {
                return Ok(Some(Sheet::new(&self, roles, settings)));
            }
            Ok(_) => "it may be a header; if so, name the piles with --columns".into(),
            Err(cause) => cause,
        };
        let advice = if is_named { "" } else { "; if it is a title, put # before it" };
        Err(Stop::Refused(format!("line {}: {cause}{advice}", self.line)))
    }

    /// Whether one word surely heads a column. Under any other, the rows are lines of piles.
    fn is_lone_heading(&self, first_row: &str) -> bool {
        let says_piles = |word: &String| {
            matches!(Meaning::of(word), Meaning::Piles | Meaning::Pile | Meaning::N)
        };
        let is_from_r = self.is_quoted && delimiter_after_row_name(first_row).is_some();
        self.headings.iter().any(says_piles) || self.has("id") || is_from_r
    }

    /// Whether words with only spaces between them are surely headings, unlike `Week 1 of 2`.
    fn are_headings(&self) -> bool {
        let has_number = self.headings.iter().any(|word| number::is_digits(word));
        self.is_quoted
            || self.headings[0].eq_ignore_ascii_case("id")
            || has_series(&self.headings) && !has_number
    }

    /// Whether such words may be headings as well as a title, as `n k` and `Test piles` may.
    fn may_be_headings(&self, first_row: &str) -> bool {
        let is_like_heading = |word: &String| {
            Meaning::of(word) != Meaning::Unknown
                || word.contains('_')
                || word.len() < 3 && !number::is_digits(word)
        };
        let cells = first_row.split_whitespace().count();
        // `Question Pile 1 Pile 2` names two piles, so a third number is something else.
        let named_piles = self.headings.iter().filter(|word| says_pile(word)).count();
        let is_as_wide = cells == self.headings.len();
        is_as_wide && (self.has("id") || self.headings.iter().all(is_like_heading))
            || named_piles > 1 && cells > named_piles
    }

    /// Whether this is like `Club night, week two`, or a title or comment that a tab indents.
    fn is_title_with_delimiter(&self, first_row: &str, roles: Option<&Roles>) -> bool {
        // `--header` skips a line of piles too.
        if roles.is_none() && self.headings.iter().all(|cell| number::parse(cell).is_ok()) {
            return true;
        }
        let is_indented = self.delimiter == b'\t' && ["", "#"].contains(&self.headings[0].as_str());
        let names_columns = self.has("id") || roles.is_some_and(|roles| roles.piles.len() > 1);
        let has_delimiter = first_row.as_bytes().contains(&self.delimiter);
        (self.is_prose || is_indented) && !names_columns && !has_delimiter
    }
}

/// The delimiter of a row like `"1",4`, in which R puts a row's name before its one number.
fn delimiter_after_row_name(row: &str) -> Option<u8> {
    let (_name, rest) = row.strip_prefix('"')?.split_once('"')?;
    match *rest.as_bytes() {
        [delimiter @ (b',' | b';' | b'\t' | SPACES), b'0'..=b'9' | b'N', ..] => Some(delimiter),
        _ => None,
    }
}
