//! A header: its delimiter, its headings, and what each says of its column.

use std::io::Read;

use super::row::{Row, SPACES};
use crate::input::comment::is_comment;
use crate::input::source::{Source, Stop};
use crate::memory;
use crate::quote::quote;

/// The least likely to be part of a heading comes first.
pub(super) const DELIMITERS: [u8; 3] = [b'\t', b';', b','];

const LISTS: [&str; 3] = ["piles", "stones", "heaps"];
const IDS: [&str; 8] = ["#", "no", "index", "row", "case", "round", "test", "name"];
const REMARKS: [&str; 4] = ["note", "comment", "remark", "description"];

/// Headings under which numbers are read as piles, but rarely are any.
const DOUBTFUL: [&str; 20] = [
    "no.", "nr", "nr.", "num", "idx", "key", "gameid", "total", "sum", "score", "winner", "result",
    "answer", "expected", "nim_sum", "take", "takes", "moves", "year", "week",
];

/// The headings that the user has named.
#[derive(Default)]
pub(in crate::input) struct Chosen {
    pub(in crate::input) piles: Vec<String>,
    pub(in crate::input) id: Option<String>,
}

impl Chosen {
    pub(in crate::input) fn is_empty(&self) -> bool {
        self.piles.is_empty() && self.id.is_none()
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Pile,
    /// Any number of piles in one cell.
    List,
    Id,
    Game,
    Misere,
    Ignored,
}

impl Role {
    pub(super) fn has_piles(self) -> bool {
        matches!(self, Self::Pile | Self::List)
    }

    /// What the heading of column `index` says by itself.
    fn of(heading: &str, index: usize) -> Self {
        let heading = heading.to_lowercase();
        match heading.as_str() {
            // "Unnamed: 0" is an empty heading that has been through pandas twice.
            "" | "unnamed: 0" if index == 0 => Self::Id,
            "id" => Self::Id,
            "game" => Self::Game,
            "misere" | "misère" => Self::Misere,
            name if IDS.contains(&name) || name.ends_with("_id") || name.ends_with(" id") => {
                Self::Id
            }
            name if REMARKS.contains(&name.strip_suffix('s').unwrap_or(name)) => Self::Ignored,
            name if LISTS.contains(&name) => Self::List,
            _ => Self::Pile,
        }
    }
}

pub(in crate::input) struct Header {
    /// The header's own row, kept for its delimiter and its buffers.
    pub(super) row: Row,
    /// Without the empty ones at the end.
    pub(super) headings: Vec<String>,
    pub(super) is_quoted: bool,
}

impl Header {
    /// Reads the header that starts with the next line, of `len` bytes, and consumes nothing.
    pub(in crate::input) fn read(
        source: &mut Source<impl Read>,
        len: usize,
        separator: Option<u8>,
        chosen: &Chosen,
    ) -> Result<Self, Stop> {
        // A heading of one byte costs a few dozen to keep.
        memory::ensure(len.saturating_mul(64))?;
        let line = source.bytes()[..len].trim_ascii_end();
        // A quoted heading may run on, and hide the delimiter until a later line.
        let is_there = |delimiter: &u8| line.contains(delimiter) || line.contains(&b'"');
        let candidates: Vec<u8> = match separator {
            Some(separator) => vec![separator],
            None => DELIMITERS.into_iter().filter(is_there).collect(),
        };
        let mut best: Option<(_, Self)> = None;
        for delimiter in candidates.into_iter().chain([SPACES]).chain([b',']) {
            let header = Self::split(source, len, delimiter)?;
            let row = &header.row;
            // A quote inside a cell shows that the delimiter has cut a quoted heading in two.
            let is_clean = (0..row.len())
                .all(|index| row.is_quoted(index) || !row.text(index).contains(&b'"'));
            let separates = delimiter != SPACES && (row.len() > 1 || separator == Some(delimiter));
            let merit = (
                header.missing(chosen).is_empty(),
                separates,
                separates && is_clean,
                delimiter == SPACES,
            );
            best = best.filter(|best| best.0 >= merit).or(Some((merit, header)));
        }
        best.map(|best| best.1).ok_or(Stop::Memory)
    }

    fn split(source: &mut Source<impl Read>, len: usize, delimiter: u8) -> Result<Self, Stop> {
        let mut row = Row::new(delimiter);
        row.split(source, len, |_| true)?;
        // `#` begins a comment here too, but not in a heading like `#` or `Game #`.
        let has_comment = |&index: &usize| {
            let cell = row.written(index..index + 1).trim_ascii_end();
            let opens =
                |at: usize| cell[at] == b'#' && is_comment(cell, at) && (at > 0 || index > 0);
            let checked = cell.len() - usize::from(delimiter != SPACES && !cell.is_empty());
            let start =
                cell.iter().rposition(|&byte| byte == b'"').filter(|_| row.is_quoted(index));
            (start.unwrap_or(0)..checked).any(opens)
        };
        if let Some(first) = (0..row.len()).find(has_comment) {
            row.split(source, len, |index| index < first)?;
        }
        let headings = (0..row.filled().max(1)).map(|index| row.label(index).0.into()).collect();
        let is_quoted = row.len() > 0 && (0..row.filled()).all(|index| row.is_quoted(index));
        Ok(Self { row, headings, is_quoted })
    }

    pub(in crate::input) fn consume(&self, source: &mut Source<impl Read>) {
        self.row.consume(source);
    }

    pub(super) fn columns_headed(&self, wanted: &str) -> impl Iterator<Item = usize> {
        let wanted = wanted.trim().to_lowercase();
        (0..self.headings.len()).filter(move |&index| self.headings[index].to_lowercase() == wanted)
    }

    /// The chosen headings that this header lacks.
    pub(in crate::input) fn missing<'a>(&self, chosen: &'a Chosen) -> Vec<&'a str> {
        let wanted = chosen.piles.iter().chain(&chosen.id).map(String::as_str);
        wanted.filter(|heading| self.columns_headed(heading).next().is_none()).collect()
    }

    /// The column headed `id`; of several, the last.
    pub(super) fn plain_id(&self) -> Option<usize> {
        self.columns_headed("id").last()
    }

    /// Whether the headings say what their columns are. A title, or words with spaces between
    /// them, can name only a column `id`.
    fn is_spreadsheet(&self) -> bool {
        self.row.delimiter != SPACES && self.headings.len() > 1
    }

    /// Each column's role, and the columns of piles in the order of reading.
    pub(super) fn roles(&self, chosen: &Chosen) -> Result<(Vec<Role>, Vec<usize>), Stop> {
        let only_column = |heading: &str| match self.columns_headed(heading).collect::<Vec<_>>()[..]
        {
            [index] => Ok(index),
            _ => Err(Stop::Refused(format!(
                "several columns are headed {}; rename all but one",
                quote(heading)
            ))),
        };
        let named = chosen
            .piles
            .iter()
            .map(|heading| only_column(heading))
            .collect::<Result<Vec<_>, _>>()?;
        let mut roles = Vec::new();
        for (index, heading) in self.headings.iter().enumerate() {
            let counts =
                self.is_spreadsheet() || !chosen.is_empty() || heading.eq_ignore_ascii_case("id");
            roles.push(match Role::of(heading, index) {
                Role::List if named.is_empty() || named.contains(&index) => Role::List,
                _ if named.contains(&index) => Role::Pile,
                Role::Pile | Role::List if !named.is_empty() => Role::Ignored,
                role if counts => role,
                _ => Role::Pile,
            });
        }
        let id = match &chosen.id {
            Some(heading) => Some(only_column(heading)?),
            None => {
                let plain = self.plain_id().filter(|&index| roles[index] == Role::Id);
                plain.or(roles.iter().position(|&role| role == Role::Id))
            }
        };
        for (index, role) in roles.iter_mut().enumerate() {
            match role {
                _ if Some(index) == id => *role = Role::Id,
                Role::Id => *role = Role::Ignored,
                Role::Game | Role::Misere => drop(only_column(&self.headings[index])?),
                Role::Pile | Role::List | Role::Ignored => {}
            }
        }
        let all = (0..roles.len()).filter(|&index| roles[index].has_piles()).collect();
        Ok((roles, if named.is_empty() { all } else { named }))
    }

    /// Whether the heading of column `index` suggests that it holds no piles.
    pub(super) fn is_doubtful(&self, index: usize) -> bool {
        let heading = self.headings[index].to_lowercase();
        !Role::of(&heading, index).has_piles()
            || DOUBTFUL.contains(&heading.as_str())
            || ["#", " no", " no.", " number", "-id"].iter().any(|end| heading.ends_with(end))
            || heading.contains("misere")
    }
}
