//! Telling a title from a position with a mistake in it.

use crate::input::comment::is_error_cell;
use crate::input::piles::after_label;
use crate::text::number::{self, Flaw};

const DELIMITERS: [char; 3] = ['\t', ';', ','];

/// What programs print for a missing value. Skipping one would move every answer up a line.
const MISSING: [&str; 4] = ["null", "None", "NA", "NaN"];

/// Whether a line above the first position may be skipped. A doubtful one is read, and so reported.
pub(super) fn is_title(line: &str) -> bool {
    let start = line.trim_start_matches(|c: char| c.is_whitespace() || ",;\"'([{".contains(c));
    let start = start.strip_prefix(['+', '-', '−']).unwrap_or(start);
    let is_value = |cell: &str| {
        let cell = unquoted(cell.trim_matches(['[', ']', '(', ')', ' ']));
        number::parse(cell) != Err(Flaw::Malformed)
            || cell.starts_with('#') && is_error_cell(cell.as_bytes(), 0)
    };
    let starts_with_number = start.strip_prefix('.').unwrap_or(start).starts_with(char::is_numeric);
    let has_piles = |text: &str| text.contains(['[', '(']) || text.contains(char::is_numeric);
    let is_data = starts_with_number
        || start.starts_with([']', ')', '}'])
        || opens_json(line)
        || start.starts_with('#') && is_error_cell(start.as_bytes(), 0)
        || after_label(line).is_some_and(has_piles)
        || line.split(DELIMITERS).any(is_value)
        || is_mistyped(line)
        || is_missing(line)
        || line.contains(|c: char| c.is_control() && c != '\t');
    !is_data || is_pandas_header(line)
}

/// Whether the line is only a word for a missing value.
pub(crate) fn is_missing(line: &str) -> bool {
    MISSING.iter().any(|word| unquoted(line).eq_ignore_ascii_case(word))
}

/// `x 2 3` is a position with a slip in its first pile, but `Positions 2026` is a title.
fn is_mistyped(line: &str) -> bool {
    let mut rest = line.split_whitespace().skip(1);
    rest.clone().count() > 1 && rest.all(|word| number::parse(word).is_ok())
}

/// Whether the line starts JSON that is not also a line of piles. Read as text, such a document
/// would give a winner for each of its numbers.
pub(super) fn opens_json(line: &str) -> bool {
    let mut visible = line.chars().filter(|c| !c.is_whitespace());
    matches!(
        (visible.next(), visible.next()),
        (Some('['), None | Some('[' | '{')) | (Some('{'), None | Some('"'))
    )
}

/// `,0,1,…`: the header that pandas writes for unnamed columns.
fn is_pandas_header(line: &str) -> bool {
    let mut cells = line.trim_end().split(DELIMITERS).map(unquoted);
    cells.next() == Some("") && cells.zip(0_u32..).all(|(cell, index)| cell == index.to_string())
}

fn unquoted(cell: &str) -> &str {
    let cell = cell.trim();
    let inside = |mark: char| cell.strip_prefix(mark)?.strip_suffix(mark);
    inside('"').or_else(|| inside('\'')).map_or(cell, str::trim)
}

/// Whether the line only underlines a title. `-,-` may be a row of missing values.
pub(super) fn is_underline(line: &str) -> bool {
    let is_row =
        line.contains(DELIMITERS) && line.split(DELIMITERS).all(|cell| cell.trim().len() <= 1);
    !is_row && !line.trim().is_empty() && line.chars().all(|c| "-=_+|,; \t".contains(c))
}

/// Whether a title may have been meant as a position, as `l0 11` and `Case #1: 2 3` may.
pub(super) fn has_number(line: &str) -> bool {
    let mut words = line.split(|c: char| c.is_whitespace() || ",;:=()[]".contains(c));
    words.any(|word| number::parse(word).is_ok()) && !is_pandas_header(line)
}

/// The separator in a line like `sep=;`, which spreadsheet programs write and obey.
pub(super) fn named_separator(line: &str) -> Option<u8> {
    let line = line.trim_matches('"').to_ascii_lowercase();
    let &[separator] = line.strip_prefix("sep=")?.as_bytes() else { return None };
    (!separator.is_ascii_alphanumeric()).then_some(separator)
}
