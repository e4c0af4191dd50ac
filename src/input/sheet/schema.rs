//! What each column of a spreadsheet is.

use super::header::Header;
use super::row::{Row, SPACES};
use crate::input::settings::Settings;
use crate::input::source::{Source, Stop};
use crate::input::vocabulary::Role;
use crate::text::quote::quote;

pub(crate) struct Schema {
    pub(super) header: Header,
    pub(super) roles: Vec<Role>,
    /// The columns of piles, in the order of reading.
    pub(super) pile_columns: Vec<usize>,
    /// The user has chosen those columns, so that no other cell is a pile.
    pub(super) is_chosen: bool,
    /// A row with fewer cells is an error. If this is 1, a lone cell is read like a line of text.
    pub(super) fewest_cells: usize,
}

impl Schema {
    pub(crate) fn new(header: Header, settings: &Settings) -> Result<Self, Stop> {
        let only_column = |heading: &String| {
            let columns: Vec<usize> = header.columns_headed(heading).collect();
            let several =
                format!("several columns are headed {}; rename all but one", quote(heading));
            if let [index] = columns[..] { Ok(index) } else { Err(Stop::Refused(several)) }
        };
        let named = settings.columns.iter().map(only_column).collect::<Result<Vec<_>, _>>()?;
        let has_roles = header.has_roles(settings);
        let has_list = header.headings.iter().any(|heading| Role::of(heading, 0) == Role::List);
        let counts = |heading: &str| has_list && ["n", "count"].contains(&&*heading.to_lowercase());
        let role = |(index, heading): (usize, &String)| match Role::of(heading, index) {
            Role::List if named.is_empty() || named.contains(&index) => Role::List,
            _ if named.contains(&index) => Role::Pile,
            Role::Pile | Role::List if !named.is_empty() => Role::Ignored,
            _ if has_roles && counts(heading) => Role::Count,
            role if has_roles || heading.eq_ignore_ascii_case("id") => role,
            _ => Role::Pile,
        };
        let mut roles: Vec<Role> = header.headings.iter().enumerate().map(role).collect();

        let plain_id = header.columns_headed("id").last().filter(|&index| roles[index] == Role::Id);
        let id = settings.id.as_ref().map(only_column).transpose()?.or(plain_id);
        let id = id.or(roles.iter().position(|&role| role == Role::Id));
        for (index, role) in roles.iter_mut().enumerate() {
            match role {
                _ if Some(index) == id => *role = Role::Id,
                Role::Id => *role = Role::Ignored,
                Role::Game | Role::Misere => drop(only_column(&header.headings[index])?),
                _ => {}
            }
        }

        let is_table = roles.len() > 1 && settings.names_headings() || roles == [Role::Id];
        let to_plain_id = plain_id.filter(|_| plain_id == id).map(|id| 2.max(id + 1));
        let fewest_cells = to_plain_id.unwrap_or(1 + usize::from(is_table));
        let all = (0..roles.len()).filter(|&index| roles[index].has_piles()).collect();
        let (pile_columns, is_chosen) = if named.is_empty() { (all, false) } else { (named, true) };
        Ok(Self { header, roles, pile_columns, is_chosen, fewest_cells })
    }

    /// The final schema, given that the first position is the next line. That line shows
    /// whether a doubtful header is only a title; then there is none. `is_told` is `--header`.
    pub(crate) fn settled(self, source: &mut Source, is_told: bool) -> Result<Option<Self>, Stop> {
        let (row, has_id) = (self.split(source)?, self.roles.contains(&Role::Id));
        let (cells, may_be_r) =
            (row.cells.len(), self.header.is_quoted && (!has_id || row.is_quoted(0)));
        let is_unheaded = has_id && self.header.headings[0].is_empty();
        let is_title = match self.header.delimiter {
            _ if self.names_id() || may_be_r || self.roles == [Role::List] => false,
            _ if is_told && has_id && cells == 1 => false,
            // "Positions by id" heads no columns, and a tab before a title only indents it.
            SPACES => cells != self.roles.len(),
            delimiter => delimiter == b'\t' && is_unheaded && cells == 1,
        };
        // "Round, week two" may be a title over lines of piles.
        let is_table =
            is_unheaded || if is_told { has_id } else { cells > 1 && !self.has_only_piles() };
        let fewest_cells = self.fewest_cells.max(1 + usize::from(is_table));
        Ok((!is_title).then_some(Self { fewest_cells, ..self }))
    }

    pub(super) fn split<'a>(&self, source: &'a mut Source) -> Result<Row<'a>, Stop> {
        let delimiter = self.delimiter_of_next(source)?;
        Row::split(source, delimiter, |index, cell| match self.roles.get(index) {
            Some(Role::Id | Role::Ignored) => delimiter != SPACES || index == 0,
            Some(role) if index == 0 && !role.has_piles() => {
                cell.starts_with(b"#") && !cell.starts_with(b"# ")
            }
            _ => false,
        })
    }

    /// The bytes of the comment that starts with the next line. If it may be a row that was
    /// commented out, a quoted cell takes it on to later lines. A stray quote in prose does not.
    pub(super) fn comment_length(&self, source: &mut Source) -> Result<usize, Stop> {
        let first_line = source.line_end(0)?.unwrap_or(0);
        if self.header.delimiter == SPACES {
            return Ok(first_line);
        }
        let row = Row::split(source, self.header.delimiter, |_, _| true)?;
        let is_prose = row.line().starts_with(b"# ") && row.cells.len() < self.roles.len();
        Ok(if is_prose { first_line } else { row.length })
    }

    /// The delimiter of the row that starts with the next line.
    fn delimiter_of_next(&self, source: &mut Source) -> Result<u8, Stop> {
        let delimiter = self.header.delimiter;
        if !self.header.is_quoted || self.roles.len() > 1 || delimiter != SPACES {
            return Ok(delimiter);
        }
        // A lone heading shows no delimiter, but a row name of R has one after it.
        let len = source.line_end(0)?.unwrap_or(0);
        let after_name = source.bytes()[..len].splitn(3, |&byte| byte == b'"').nth(2);
        Ok(if let Some(&[next @ (b',' | b';'), ..]) = after_name { next } else { SPACES })
    }

    pub(crate) fn has_only_piles(&self) -> bool {
        !self.is_chosen && self.pile_columns.len() == self.roles.len()
    }

    /// Whether more than spaces separate several headings.
    pub(super) fn has_columns(&self) -> bool {
        self.header.delimiter != SPACES && self.roles.len() > 1
    }

    /// Whether the rows are plain lines of piles, so that the header may be a mere title.
    pub(crate) fn is_plain(&self) -> bool {
        self.has_only_piles() && !self.has_columns()
    }

    /// Whether the header has any bearing on how its rows are read.
    pub(crate) fn is_needed(&self) -> bool {
        self.has_columns()
            || ![b',', SPACES].contains(&self.header.delimiter)
            || !self.has_only_piles()
            || self.header.is_quoted
            || self.roles == [Role::List]
    }

    /// The most piles for which a line of plain integers means just those piles.
    pub(crate) fn most_plain_piles(&self) -> usize {
        match self.roles[..] {
            _ if !self.has_only_piles() => 0,
            [_] | [.., Role::List] => usize::MAX,
            _ => self.roles.len(),
        }
    }

    /// Whether this is surely the header of a table, so that what follows are its rows.
    pub(crate) fn names_id(&self) -> bool {
        self.roles.len() > 1
            && self.header.columns_headed("id").any(|id| id == 0 || self.has_columns())
    }

    /// Whether `row` has the header's columns and a number among its piles.
    pub(super) fn fits(&self, row: &Row) -> bool {
        // `#2,4` is a row cut short, where `# note, 4` is more likely prose.
        let fewest = if row.text(0).starts_with(b"# ") { self.roles.len() } else { 2 };
        let has_number = |index| row.text(index).first().is_some_and(u8::is_ascii_digit);
        !self.has_only_piles()
            && self.header.delimiter != SPACES
            && row.cells.len() >= fewest
            && (row.filled() <= self.roles.len() || self.roles.ends_with(&[Role::List]))
            && self.pile_columns_of(row.cells.len()).any(has_number)
    }

    /// The columns of piles within so many `cells`. A short row does not pay for a wide header.
    pub(super) fn pile_columns_of(&self, cells: usize) -> impl Iterator<Item = usize> {
        let end = if self.is_chosen { usize::MAX } else { cells };
        self.pile_columns.iter().copied().take_while(move |&column| column < end)
    }

    /// Whether `row`, which starts like a comment, is data.
    pub(super) fn is_data(&self, row: &Row) -> bool {
        let starts_with_id = self.roles[0] == Role::Id;
        let is_prose = match self.header.delimiter {
            SPACES => row.text(0).len() < 2 || !row.text(1).first().is_some_and(u8::is_ascii_digit),
            mark => matches!(row.line(), [_, gap @ (b' ' | b'\t'), ..] if *gap != mark),
        };
        !self.roles[0].has_piles() && row.cells.len() > 1 && !is_prose
            || (starts_with_id || self.is_chosen) && self.fits(row)
    }

    /// Whether the next line is a row, although it looks like a comment or a title. `is_told` says
    /// that `--header` gave this header.
    pub(crate) fn claims(&self, source: &mut Source, is_told: bool) -> Result<bool, Stop> {
        let (row, columns) = (self.split(source)?, self.roles.len());
        if self.fits(&row) || row.is_comment() && self.is_data(&row) {
            return Ok(true);
        }
        if row.is_comment() {
            // Only the reader of rows can skip a comment of several lines.
            return Ok(Some(self.comment_length(source)?) > source.line_end(0)?);
        }
        if row.filled() == 0 {
            return Ok(false);
        }
        // Text with as many cells is a bad row, unless it is more surely a header than this one.
        let named = self.header.headings.iter().filter(|heading| !heading.is_empty()).count();
        let is_as_wide = (row.filled()..=row.cells.len()).contains(&columns);
        let marks_header = |index| Role::of(&row.label(index).0, index).marks_header();
        let stays = self.roles.iter().any(|role| role.marks_header())
            || is_told && !(0..columns).any(marks_header);
        Ok(self.has_columns() && named > 1 && is_as_wide && stays)
    }

    /// Whether a comma between digits is likely a decimal one, even in a row of one cell.
    pub(crate) fn refuses_commas(&self) -> bool {
        matches!(self.header.delimiter, b';' | b'\t')
    }
}
