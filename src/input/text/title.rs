//! What one line at the top of the input is: text, which may be a title or a header, or a position,
//! perhaps with a mistake in it.

use crate::input::comment::{content, is_error_cell};
use crate::input::piles::{after_label, is_blank, setting};
use crate::input::questions::{which_convention, which_game};
use crate::input::settings::Settings;
use crate::input::sheet::{Header, SPACES};
use crate::input::vocabulary::{self, Meaning, is_any, is_missing, other_game_in_title};
use crate::text::number;
use crate::text::problem::Problem;
use crate::text::quote::quote;

/// What may stand between the cells of a line.
const DELIMITERS: [char; 3] = ['\t', ';', ','];

/// A longer line is no title.
pub(super) const LONGEST_TITLE: usize = 64 << 10;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Blank,
    Comment,
    Underline,
    Text,
    Position,
}

impl Kind {
    pub(super) fn of(line: &str) -> Self {
        let text = content(line);
        if line.len() > LONGEST_TITLE && !is_blank(text) || line.trim() == "\"\"" {
            Self::Position
        } else if let Some(("#" | "#id" | "#ID" | "#Id", rest)) = line.split_once(DELIMITERS) {
            // `#,a,b` is more likely a header than a comment.
            if may_be_position(rest) { Self::Comment } else { Self::Text }
        } else if is_blank(text) {
            if is_blank(line) { Self::Blank } else { Self::Comment }
        } else if is_underline(text) {
            Self::Underline
        } else if setting(text).is_none() && may_be_position(text) {
            Self::Position
        } else {
            Self::Text
        }
    }
}

/// Why a title may be meant to choose the game or the convention, unless the options state that.
pub(super) fn doubt(title: &str, settings: &Settings) -> Option<Problem> {
    let title = title.trim_matches(|c| DELIMITERS.contains(&c) || matches!(c, '"' | ' '));
    let (name, text) = title.split_once([':', '=']).unwrap_or(("", title));
    let meaning = Meaning::of(name.trim());
    let is_about_moves = setting(title).is_some_and(|kind| kind != vocabulary::Kind::Misere);
    let label = quote(title);
    let is_game_setting = || is_about_moves || !meaning.never_counts() && meaning.names_game(text);
    let game = || other_game_in_title(title).or_else(|| is_game_setting().then_some(text));
    let on_game =
        (!settings.has_game).then(game).flatten().map(|game| which_game(&label, game, None));
    let on_convention = (!settings.has_convention && meaning.says_misere(text))
        .then(|| which_convention(&label, meaning, text));
    on_game.into_iter().chain(on_convention).reduce(|one, other| one.and(&other))
}

/// Whether a line could be a position, good or bad. Such a line is never skipped.
fn may_be_position(line: &str) -> bool {
    let numbers = tokens(line).filter(|token| is_value(token)).count();
    let words = tokens(line).filter(|token| is_word(token)).count();
    let start = line.trim_start_matches(|c: char| c.is_whitespace() || ",;\"'([{+-−.".contains(c));
    let is_mostly_numbers =
        numbers > 0 && words == 0 || start.starts_with(char::is_numeric) && words < 2;

    let mut after_first = line.split_whitespace().skip(1);
    let is_named = after_first.clone().count() > 1 && after_first.all(number::is_spelled);

    // `Results, 2026` is a title, but `Ann, 4` is a row.
    let is_dated = line.contains(", ")
        && numbers == 1
        && tokens(line).any(|token| matches!(token.parse(), Ok(1900..2100)));
    let split = Header::of_line(line);
    let cells = if split.delimiter == SPACES { &[line.to_owned()] } else { &split.headings[..] };
    // A bad row may mix its delimiters, but one within quotes is part of its cell.
    let has_quotes = line.contains('"');
    let mut pieces =
        cells.iter().flat_map(|cell| cell.split(|c| !has_quotes && DELIMITERS.contains(&c)));
    let is_numbers = |cell: &str| {
        is_value(cell)
            || cell.contains(DELIMITERS)
                && tokens(cell).next().is_some()
                && tokens(cell).all(is_value)
    };
    let is_row = pieces.any(|cell| is_numbers(cell) && !is_dated || is_missing(unquoted(cell)));

    let has_label = after_label(line)
        .is_some_and(|rest| rest.contains(['[', '(']) || rest.contains(char::is_numeric));
    let is_no_text = start.starts_with([']', ')', '}'])
        || opens_json(line)
        || line.contains(|c: char| c.is_control() && c != '\t');
    (is_mostly_numbers || is_named || is_row || has_label || is_no_text)
        && !has_numbers_as_headings(&split)
}

/// Whether the line is like `id,2025,2026`, or the `,0,1` that pandas writes for unnamed columns.
fn has_numbers_as_headings(line: &Header) -> bool {
    let [first, rest @ ..] = &line.headings[..] else { return false };
    line.delimiter != SPACES
        && (is_any(first, &["id"]) || first.is_empty() && counts_from_zero(rest))
}

pub(super) fn counts_from_zero(cells: &[String]) -> bool {
    cells.iter().zip(0_u64..).all(|(cell, index)| *cell == index.to_string())
}

/// Whether the line is like `Case 1: 2 3`, and not like `Week 12`.
pub(super) fn ends_in_numbers(line: &str) -> bool {
    let numbers = tokens(line).rev().take_while(|token| number::is_spelled(token));
    numbers.count() >= 2 && setting(line).is_none()
}

fn tokens(line: &str) -> impl DoubleEndedIterator<Item = &str> {
    line.split(|c: char| c.is_whitespace() || ",;:=()[]".contains(c)).filter(|it| !it.is_empty())
}

/// Whether the line is a name or a mark like `1.`, and then numbers.
pub(super) fn starts_with_name(line: &str) -> bool {
    let cells = Header::of_line(line.get(..LONGEST_TITLE).unwrap_or(line)).headings;
    let [name, piles @ ..] = &cells[..] else { return false };
    // In `Ann: 2,3` the first cell has a pile too.
    let has_pile = name.rsplit([' ', ':', '=']).next().is_some_and(is_value);
    let are_piles = !piles.is_empty() && piles.iter().all(|pile| number::parse(pile).is_ok());
    are_piles && !has_pile && !is_missing(name) && !name.contains(['[', '(', '{'])
}

/// Whether the cell is a number, good or bad, or an error like `#N/A`.
fn is_value(cell: &str) -> bool {
    let cell = unquoted(cell.trim_matches(['[', ']', '(', ')', ' ', '"']));
    number::is_spelled(cell) || cell.starts_with('#') && is_error_cell(cell, 0)
}

/// Whether the token has three letters in a row, or one of a script with shorter words.
fn is_word(token: &str) -> bool {
    let is_long = |letters: &str| letters.len() >= 3;
    !token.starts_with('#') && token.split(|c: char| !c.is_alphabetic()).any(is_long)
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

fn unquoted(cell: &str) -> &str {
    let cell = cell.trim();
    let inside = |mark: char| cell.strip_prefix(mark)?.strip_suffix(mark);
    inside('"').or_else(|| inside('\'')).map_or(cell, str::trim)
}

/// Whether the line only underlines a title. `-,-` may be a row of missing values.
fn is_underline(line: &str) -> bool {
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

/// The word, if the line is only one for a missing value.
pub(crate) fn missing_value(line: &str) -> Option<&str> {
    Some(content(line).trim()).filter(|word| is_missing(unquoted(word)))
}
