//! Titles and headers above the first position, and the id column that a header may name.

use std::ops::Range;

use super::cells::after_label;
use crate::input::comment::is_error_cell;
use crate::input::{NoteKind, Record};
use crate::number::{self, Flaw};
use crate::quote::quote;

/// Column delimiters, the least likely to be part of a cell first.
const DELIMITERS: [char; 3] = ['\t', ';', ','];

/// A longer line is no title.
pub(super) const LONGEST_TITLE: usize = 64 << 10;

/// What spreadsheets call the row of sums under a table.
const TOTALS: [&str; 5] = ["total", "totals", "grand total", "subtotal", "sum"];

/// The most column names that a note lists.
const NAMES_SHOWN: usize = 6;

/// Whether a line above the first position may be skipped. In doubt it may not: then it gets an error.
pub(super) fn is_title(line: &str) -> bool {
    let start = line.trim_start_matches(|c: char| c.is_whitespace() || ",;\"'([{".contains(c));
    let start = start.strip_prefix(['+', '-', '−']).unwrap_or(start);
    let is_value = |cell: &str| {
        let cell = unquoted(cell.trim_matches(['[', ']', '(', ')', ' ']));
        number::parse(cell) != Err(Flaw::Malformed)
            || cell.starts_with('#') && is_error_cell(cell.as_bytes(), 0)
    };
    let is_data = start.strip_prefix('.').unwrap_or(start).starts_with(char::is_numeric)
        || start.starts_with([']', ')', '}'])
        || opens_json(line)
        || start.starts_with('#') && is_error_cell(start.as_bytes(), 0)
        || after_label(line)
            .is_some_and(|rest| rest.contains(['[', '(']) || rest.contains(char::is_numeric))
        || line.split(DELIMITERS).any(is_value)
        || is_mistyped(line)
        || line.contains(|c: char| c.is_control() && c != '\t');
    !is_data || is_pandas_header(line)
}

/// `x 2 3` is a position with a slip in its first pile, where `Positions 2026` is a title.
fn is_mistyped(line: &str) -> bool {
    let mut rest = line.split_whitespace().skip(1);
    rest.clone().count() > 1 && rest.all(|word| number::parse(word).is_ok())
}

/// Whether the line starts JSON that is not also a line of piles. Read as text, such a document
/// would give a winner for each of its numbers.
pub(super) fn opens_json(line: &str) -> bool {
    let mut marks = line.chars().filter(|c| !c.is_whitespace());
    matches!(
        (marks.next(), marks.next()),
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

/// Where the columns of a line lie. Without a delimiter they are words.
fn columns(line: &str, delimiter: Option<char>) -> impl Iterator<Item = Range<usize>> {
    let (mut quoted, mut start) = (false, 0);
    let ends = line.char_indices().filter(move |&(_, c)| {
        quoted ^= c == '"';
        !quoted && delimiter.map_or(c.is_ascii_whitespace(), |delimiter| c == delimiter)
    });
    ends.map(|(at, _)| at)
        .chain([line.len()])
        .map(move |end| std::mem::replace(&mut start, end + 1)..end)
        .filter(move |column| delimiter.is_some() || !column.is_empty())
}

pub(super) struct Header {
    delimiter: Option<char>,
    names: Vec<String>,
    /// The columns that hold no piles, in rising order. The last is the id.
    ids: Vec<usize>,
}

impl Header {
    pub(super) fn new(line: &str) -> Self {
        let delimiter =
            DELIMITERS.into_iter().find(|&c| columns(line.trim_end(), Some(c)).nth(1).is_some());
        let names: Vec<String> =
            columns(line, delimiter).map(|column| unquoted(&line[column]).to_owned()).collect();
        // "Unnamed: 0" is an empty header that has been through pandas twice.
        let is_id = |index: &usize| {
            names[*index].eq_ignore_ascii_case("id")
                || *index == 0 && matches!(names[0].as_str(), "" | "Unnamed: 0")
        };
        Self { delimiter, ids: (0..names.len()).filter(is_id).collect(), names }
    }

    /// Whether this is surely the header of a table, so that what follows are its rows.
    pub(super) fn names_id(&self) -> bool {
        let named = |&index: &usize| !self.names[index].is_empty();
        self.names.len() > 1
            && self.ids.iter().any(|id| named(id) && (*id == 0 || self.delimiter.is_some()))
    }

    /// Settles the ids once the first row is known: "Positions by id" heads no column of ids.
    pub(super) fn fit(&mut self, row: &str) {
        if self.delimiter.is_none()
            && !self.names_id()
            && columns(row, None).count() != self.names.len()
        {
            self.ids.clear();
        }
        // A tab before the header alone only indents it.
        if self.delimiter == Some('\t') && !self.names_id() && !row.contains('\t') {
            self.ids.clear();
        }
    }

    pub(super) fn has_id(&self) -> bool {
        !self.ids.is_empty()
    }

    /// Which columns are read as piles, for a note.
    pub(super) fn describe(&self) -> String {
        let piles = self
            .names
            .iter()
            .enumerate()
            .filter(|(index, name)| !name.is_empty() && self.ids.binary_search(index).is_err());
        let mut shown: Vec<String> =
            piles.take(NAMES_SHOWN + 1).map(|(_, name)| quote(name)).collect();
        if let Some(more) = shown.get_mut(NAMES_SHOWN) {
            *more = "…".into();
        }
        match self.ids.last() {
            Some(id) => {
                format!("column {} is the id, and the piles are {}", id + 1, shown.join(", "))
            }
            None => format!("every column is read as a pile: {}", shown.join(", ")),
        }
    }

    /// Moves the row's id to the record, and returns the rest of the row.
    pub(super) fn take_id(&self, row: &str, record: &mut Record) -> String {
        let (mut rest, mut done, mut count) = (String::new(), 0, 0);
        for (index, column) in columns(row, self.delimiter).enumerate() {
            if self.ids.binary_search(&index).is_ok() {
                let id = unquoted(&row[column.clone()]).replace("\"\"", "\"");
                if TOTALS.iter().any(|total| id.trim_end_matches(':').eq_ignore_ascii_case(total)) {
                    record.note(NoteKind::MaybeTotal, || {
                        let id = quote(&id);
                        format!("the row {id} is read as a position, but looks like a table's sums")
                    });
                }
                if !id.is_empty() {
                    record.id = serde_json::Value::from(id).to_string();
                }
                rest.push_str(&row[done..column.start]);
                done = column.end;
            }
            count += 1;
        }
        if count < 2 || self.ids.last().is_some_and(|&id| id >= count) {
            record.id.clear();
            record.fail(|| format!("{} does not have the header's columns", quote(row.trim())));
        }
        rest.push_str(&row[done..]);
        // Where commas do not part the columns, one between digits must not pass for a separator.
        if self.delimiter != Some(',') {
            rest.push(';');
        }
        rest
    }
}
