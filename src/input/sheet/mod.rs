//! Spreadsheets: rows under a header that says what each column is.

mod fields;
mod header;
mod records;
mod row;

use std::io::Read;

pub(super) use header::{Chosen, Header};

use super::note::{Note, NoteKind};
use super::source::{Source, Stop};
use crate::quote::quote;
use fields::GameColumn;
use header::{DELIMITERS, Role};
use row::{Row, SPACES};

/// The most headings that a note lists.
const HEADINGS_SHOWN: usize = 6;

pub(super) struct Sheet {
    header: Header,
    roles: Vec<Role>,
    /// The columns of piles, in the order of reading.
    pile_columns: Vec<usize>,
    /// The user has chosen those columns, so that no other cell is a pile.
    is_chosen: bool,
    /// The fewest cells that a row must have. Until a row has shown the delimiter, the header may
    /// be a mere title, and this is 1.
    fewest_cells: usize,
    /// A row has had R's row name in front.
    has_row_names: bool,
    game_column: GameColumn,
}

impl Sheet {
    pub(super) fn new(header: Header, chosen: &Chosen) -> Result<Self, Stop> {
        let (roles, pile_columns) = header.roles(chosen)?;
        let is_chosen = !chosen.piles.is_empty();
        let is_told = !chosen.is_empty() || header.plain_id().is_some();
        let fewest_cells = if is_told && roles.len() > 1 || roles == [Role::Id] { 2 } else { 1 };
        Ok(Self {
            header,
            roles,
            pile_columns,
            is_chosen,
            fewest_cells,
            has_row_names: false,
            game_column: GameColumn::default(),
        })
    }

    fn has_only_piles(&self) -> bool {
        !self.is_chosen && self.pile_columns.len() == self.roles.len()
    }

    fn ends_in_list(&self) -> bool {
        self.roles.last() == Some(&Role::List)
    }

    /// Whether the header has any bearing on how its rows are read.
    pub(super) fn is_needed(&self) -> bool {
        let has_columns = self.header.row.delimiter != SPACES && self.roles.len() > 1;
        has_columns || !self.has_only_piles() || self.header.is_quoted || self.roles == [Role::List]
    }

    /// A line of up to this many plain integers means just those piles.
    pub(super) fn most_plain_piles(&self) -> usize {
        match self.roles.len() {
            _ if !self.has_only_piles() => 0,
            columns if columns == 1 || self.ends_in_list() => usize::MAX,
            columns => columns,
        }
    }

    /// Whether this is surely the header of a table, so that what follows are its rows.
    pub(super) fn names_id(&self) -> bool {
        let is_sure = |id: usize| id == 0 || self.header.row.delimiter != SPACES;
        self.roles.len() > 1 && self.header.columns_headed("id").any(is_sure)
    }

    /// Checks the header against the first row, the next line, since it may be only a title:
    /// "Positions by id" heads no column, and a tab before a title only indents it.
    pub(super) fn settle(
        &mut self,
        source: &mut Source<impl Read>,
        len: usize,
    ) -> Result<(), Stop> {
        let delimiter = self.header.row.delimiter;
        // A lone heading shows no delimiter, but the row name of R after it does.
        let after_quotes = source.bytes()[..len].splitn(3, |&byte| byte == b'"').nth(2);
        if let Some(&[next, ..]) =
            after_quotes.filter(|_| delimiter == SPACES && self.roles.len() == 1)
            && DELIMITERS.contains(&next)
        {
            self.header.row = Row::new(next);
        }
        self.split(source, len)?;
        let (cells, is_unheaded) = (self.header.row.len(), self.header.headings[0].is_empty());
        let is_title = match delimiter {
            _ if self.names_id() => false,
            SPACES => cells - usize::from(self.has_row_name()) != self.roles.len(),
            _ => delimiter == b'\t' && is_unheaded && cells == 1,
        };
        if is_title {
            let is_list = self.roles == [Role::List];
            self.roles.fill(if is_list { Role::List } else { Role::Pile });
            (self.pile_columns, self.fewest_cells) = ((0..self.roles.len()).collect(), 1);
            self.header.headings.iter_mut().for_each(String::clear);
            self.header.row = Row::new(SPACES);
        } else if is_unheaded && self.roles[0] == Role::Id {
            self.fewest_cells = 2;
        }
        Ok(())
    }

    /// Which columns are read as what, for a note.
    pub(super) fn describe(&self) -> String {
        let headings = self.pile_columns.iter().map(|&index| &self.header.headings[index]);
        let mut shown: Vec<String> =
            headings.filter(|h| !h.is_empty()).take(HEADINGS_SHOWN + 1).map(|h| quote(h)).collect();
        if let Some(more) = shown.get_mut(HEADINGS_SHOWN) {
            *more = "…".into();
        }
        let shown = shown.join(", ");
        match self.roles.iter().position(|&role| role == Role::Id) {
            _ if self.has_only_piles() && (shown.is_empty() || self.roles.len() == 1) => {
                "every column is read as a pile".into()
            }
            _ if shown.is_empty() => "no heading names a pile".into(),
            Some(id) => format!("column {} is the id, and the piles are {shown}", id + 1),
            None => format!("the piles are {shown}"),
        }
    }

    /// A note on a column that is read as piles, although its heading suggests otherwise.
    pub(super) fn doubt(&self) -> Option<Note> {
        let is_doubtful = |&&index: &&usize| {
            !self.header.headings[index].is_empty() && self.header.is_doubtful(index)
        };
        let index = self
            .pile_columns
            .iter()
            .find(is_doubtful)
            .filter(|_| !self.is_chosen && self.pile_columns.len() > 1)?;
        let heading = quote(&self.header.headings[*index]);
        let message =
            format!("the column {heading} is read as piles; --columns names the ones that are");
        Some(Note::new(NoteKind::MaybeNotPiles, message))
    }

    fn split(&mut self, source: &mut Source<impl Read>, len: usize) -> Result<(), Stop> {
        let (roles, is_words) = (&self.roles, self.header.row.delimiter == SPACES);
        let is_text =
            |index: usize| !is_words && matches!(roles.get(index), Some(Role::Id | Role::Ignored));
        self.header.row.split(source, len, is_text)?;
        if self.has_row_name() {
            let roles = &self.roles;
            let is_text = |index: usize| {
                index == 0 || matches!(roles.get(index - 1), Some(Role::Id | Role::Ignored))
            };
            self.header.row.split(source, len, is_text)?;
        }
        Ok(())
    }

    /// Whether the row in hand has one more cell in front, as R writes a row's name.
    fn has_row_name(&self) -> bool {
        let (row, columns) = (&self.header.row, self.roles.len());
        // R quotes text but no numbers, which tells its rows from a longer list or a title's.
        let is_other_writers = match self.roles[..] {
            [Role::Id, .., Role::List] => !row.is_quoted(1),
            [_] => row.is_quoted(1),
            _ => false,
        };
        self.header.is_quoted
            && row.is_well_quoted(0)
            && row.len() == columns + 1
            && (self.has_row_names || row.filled() > columns && !is_other_writers)
    }

    /// Whether the next line, of `len` bytes, has the header's columns and a number among its piles.
    pub(super) fn fits(
        &mut self,
        source: &mut Source<impl Read>,
        len: usize,
    ) -> Result<bool, Stop> {
        if self.has_only_piles() || self.header.row.delimiter == SPACES {
            return Ok(false);
        }
        self.split(source, len)?;
        let (row, columns) = (&self.header.row, self.roles.len());
        // `#2,4` is a row cut short, where `# note, 4` is more likely prose.
        let fewest = if row.text(0).starts_with(b"# ") { columns } else { 2 };
        let has_number = |&index: &usize| row.text(index).first().is_some_and(u8::is_ascii_digit);
        Ok(row.len() >= fewest
            && (row.filled() <= columns || self.ends_in_list())
            && self.pile_columns.iter().any(has_number))
    }
}
