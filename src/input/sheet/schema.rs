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
        let role = |(index, heading): (usize, &String)| {
            let role = Role::of(heading, index);
            if named.contains(&index) {
                return if role == Role::List { Role::List } else { Role::Pile };
            }
            if role.has_piles() && !named.is_empty() {
                return Role::Ignored;
            }
            if role == Role::List {
                return Role::List;
            }
            if has_roles && counts(heading) {
                return Role::Count;
            }
            if has_roles || heading.eq_ignore_ascii_case("id") { role } else { Role::Pile }
        };
        let mut roles: Vec<Role> = header.headings.iter().enumerate().map(role).collect();

        let plain_id = header.columns_headed("id").last().filter(|&index| roles[index] == Role::Id);
        let chosen_id = settings.id.as_ref().map(only_column).transpose()?;
        let first_id = roles.iter().position(|&role| role == Role::Id);
        let id = chosen_id.or(plain_id).or(first_id);
        for (index, role) in roles.iter_mut().enumerate() {
            if Some(index) == id {
                *role = Role::Id;
            } else if *role == Role::Id {
                *role = Role::Ignored;
            } else if matches!(role, Role::Game | Role::Misere) {
                // Refuses a second column with this heading.
                only_column(&header.headings[index])?;
            }
        }

        let is_table = roles.len() > 1 && settings.names_headings() || roles == [Role::Id];
        let fewest_cells = match plain_id {
            Some(column) if Some(column) == id => (column + 1).max(2),
            _ => 1 + usize::from(is_table),
        };
        let is_chosen = !named.is_empty();
        let pile_columns = if is_chosen {
            named
        } else {
            (0..roles.len()).filter(|&index| roles[index].has_piles()).collect()
        };
        Ok(Self { header, roles, pile_columns, is_chosen, fewest_cells })
    }

    /// The final schema, once the next line is known to be the first position. `None` if that line
    /// shows that the header is only a title. `is_told` says that `--header` gave the header.
    pub(crate) fn settled(self, source: &mut Source, is_told: bool) -> Result<Option<Self>, Stop> {
        let row = self.split(source)?;
        let cells = row.cells.len();
        let has_id = self.roles.contains(&Role::Id);
        let may_be_from_r = self.header.is_quoted && (!has_id || row.is_quoted(0));
        let is_unheaded = has_id && self.header.headings[0].is_empty();
        let is_surely_header = self.names_id()
            || may_be_from_r
            || self.roles == [Role::List]
            || is_told && has_id && cells == 1;
        // "Positions by id" heads no columns, and a tab before a title only indents it.
        let looks_like_title = match self.header.delimiter {
            SPACES => cells != self.roles.len(),
            b'\t' => is_unheaded && cells == 1,
            _ => false,
        };
        if looks_like_title && !is_surely_header {
            return Ok(None);
        }
        // "Round, week two" may be a title over lines of piles.
        let is_table =
            is_unheaded || if is_told { has_id } else { cells > 1 && !self.has_only_piles() };
        let fewest_cells = self.fewest_cells.max(1 + usize::from(is_table));
        Ok(Some(Self { fewest_cells, ..self }))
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
        // A lone heading shows no delimiter. In a row from R, it follows the quoted row name.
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
        if !self.has_only_piles() {
            return 0;
        }
        match self.roles[..] {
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

    /// The columns of piles in a row of so many `cells`, or all the chosen ones. It stops at the
    /// row's end, so that a short row under a wide header is read quickly.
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
        let row = self.split(source)?;
        let columns = self.roles.len();
        if self.fits(&row) || row.is_comment() && self.is_data(&row) {
            return Ok(true);
        }
        if row.is_comment() {
            // Only the reader of rows can skip a comment of several lines.
            let length = self.comment_length(source)?;
            return Ok(source.line_end(0)?.is_none_or(|first_line| length > first_line));
        }
        if row.filled() == 0 {
            return Ok(false);
        }
        // Text with as many cells is a bad row, unless it is more surely a header than this one.
        let named = self.header.headings.iter().filter(|heading| !heading.is_empty()).count();
        let is_as_wide = (row.filled()..=row.cells.len()).contains(&columns);
        let marks_header = |index| Role::of(&row.label(index).text, index).marks_header();
        let stays_header = self.roles.iter().any(|role| role.marks_header())
            || is_told && !(0..columns).any(marks_header);
        Ok(self.has_columns() && named > 1 && is_as_wide && stays_header)
    }

    /// Whether a comma between digits is likely a decimal one, even in a row of one cell.
    pub(crate) fn refuses_commas(&self) -> bool {
        matches!(self.header.delimiter, b';' | b'\t')
    }
}
