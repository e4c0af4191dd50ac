//! Telling text, which may be a title or a header, from a position with a mistake in it.

use crate::input::comment::is_error_cell;
use crate::input::piles::after_label;
use crate::input::vocabulary::is_missing;
use crate::text::number::{self, Flaw};

const DELIMITERS: [char; 3] = ['\t', ';', ','];

/// Whether a line could be a position, good or bad. Such a line is never skipped.
pub(super) fn may_be_position(line: &str) -> bool {
    let start = line.trim_start_matches(|c: char| c.is_whitespace() || ",;\"'([{+-−.".contains(c));
    let tokens = || line.split(|c: char| c.is_whitespace() || ",;:=()[]".contains(c));
    let numbers = tokens().filter(|token| is_value(token)).count();
    let words = tokens().filter(|token| is_word(token)).count();
    let has_piles = |text: &str| text.contains(['[', '(']) || text.contains(char::is_numeric);
    // `Results, 2026` is a title, but `Ann, 4` is a row.
    let is_year = |token: &str| matches!(token.parse(), Ok(1900..2100));
    let is_prose = line.contains(", ") && numbers == 1 && words > 0 && tokens().any(is_year);

    let is_position = numbers > 0 && words == 0
        || start.starts_with(char::is_numeric) && words < 2
        || !is_prose && line.split(DELIMITERS).any(is_value)
        || is_mistyped(line)
        || line.split(DELIMITERS).any(|cell| is_missing(unquoted(cell)))
        || line.trim() == "\"\""
        || start.starts_with([']', ')', '}'])
        || after_label(line).is_some_and(has_piles)
        || opens_json(line)
        || line.contains(|c: char| c.is_control() && c != '\t');
    // In `id,2025,2026` the numbers are headings.
    let starts_with_id = line
        .split_once(DELIMITERS)
        .is_some_and(|(first, _)| unquoted(first).eq_ignore_ascii_case("id"));
    is_position && !is_pandas_header(line) && !starts_with_id
}

/// Whether the cell is a number, good or bad, or an error like `#N/A`.
fn is_value(cell: &str) -> bool {
    let cell = unquoted(cell.trim_matches(['[', ']', '(', ')', ' ']));
    number::parse(cell) != Err(Flaw::Malformed) || cell.starts_with('#') && is_error_cell(cell, 0)
}

/// Whether the token has three letters in a row, or one of a script with shorter words.
fn is_word(token: &str) -> bool {
    let is_long = |letters: &str| letters.len() >= 3;
    !token.starts_with('#') && token.split(|c: char| !c.is_alphabetic()).any(is_long)
}

/// `abc 2 3` is a position with a slip in its first pile, but `Positions 2026` is a title.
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
    let counts_up = |(cell, index): (&str, u32)| cell == index.to_string();
    line.contains(DELIMITERS) && cells.next() == Some("") && cells.zip(0..).all(counts_up)
}

pub(super) fn unquoted(cell: &str) -> &str {
    let cell = cell.trim();
    let inside = |mark: char| cell.strip_prefix(mark)?.strip_suffix(mark);
    inside('"').or_else(|| inside('\'')).map_or(cell, str::trim)
}

/// Whether the line only underlines a title. `-,-` may be a row of missing values.
pub(super) fn is_underline(line: &str) -> bool {
    let is_row =
        line.contains(DELIMITERS) && line.split(DELIMITERS).all(|cell| cell.trim().len() <= 1);
    !is_row && line.chars().all(|c| "-=_+|,; \t".contains(c))
}

/// The separator in a line like `sep=;`, which spreadsheet programs write and obey.
pub(super) fn named_separator(line: &str) -> Option<u8> {
    let (start, rest) = line.trim_matches('"').split_at_checked("sep=".len())?;
    let &[separator] = rest.as_bytes() else { return None };
    (start.eq_ignore_ascii_case("sep=") && !separator.is_ascii_alphanumeric()).then_some(separator)
}
