//! From a sheet's row to its fields, with the checks that only spreadsheets need.

use std::borrow::Cow;

use super::row::{Cells, Row, SPACES};
use crate::game::with_decimal_point;
use crate::input::comment::{is_comment, without_marks};
use crate::input::fields::{FieldReader, Fields, Origin, Roles, Value};
use crate::input::record::Record;
use crate::input::source::{Source, Stop};
use crate::input::vocabulary::is_total;
use crate::text::number::{self, Flaw};
use crate::text::problem::Problem;
use crate::text::quote::{counted, quote};

/// What the header says of every row.
pub(super) struct Columns {
    pub(super) delimiter: u8,
    pub(super) roles: Roles,
    /// A row with fewer cells, or with more that are filled, is an error.
    pub(super) fewest: usize,
    pub(super) most: usize,
    /// The column of piles that runs to the end of its row.
    pub(super) open_list: Option<usize>,
    /// Between semicolons, a column that is not named for a list may have 12 as `12,0`.
    pub(super) decimal_column: Option<usize>,
    /// How many headings there are, if all are in quotes, as R writes them.
    pub(super) quoted_headings: Option<usize>,
}

/// What a line under the header is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Blank,
    Comment,
    Flawed(&'static str),
    Row,
}

impl Columns {
    #[inline]
    pub(super) fn split<'a>(
        &self,
        source: &'a mut Source,
        len: usize,
        cells: &'a mut Cells,
    ) -> Result<Row<'a>, Stop> {
        // A line that starts with `#` is split whole, to tell whether it is a row.
        let may_be_comment = starts_like_comment(&source.text()[..len]);
        // In a column of text, `#` starts no comment.
        let end_of_text =
            if self.delimiter == SPACES { 0 } else { self.open_list.unwrap_or(self.most) };
        let is_text =
            |index: usize| index < end_of_text && self.roles.parsed().all(|at| at != index);
        Row::split(source, len, self.delimiter, cells, |index, _| may_be_comment || is_text(index))
    }

    #[inline]
    pub(super) fn kind_of(&self, row: Row) -> Kind {
        if starts_like_comment(row.text) && !self.is_row_with_hash(row) {
            return self.kind_of_comment(row);
        }
        if row.is_unclosed {
            return Kind::Flawed("a quote opens in this row, and is never closed");
        }
        if row.filled() > 0 {
            return Kind::Row;
        }
        // pandas writes a missing number so, where an empty line would be skipped.
        let is_missing = row.cells.len() == 1 && row.is_quoted(0) && self.open_list != Some(0);
        if is_missing {
            Kind::Flawed("'\"\"' stands for a missing value, so this row has no position")
        } else {
            Kind::Blank
        }
    }

    /// Whether a line that starts with `#` is a row, like `#1,4`, and no comment, like `# so, on`.
    fn is_row_with_hash(&self, row: Row) -> bool {
        let has_number = |&at: &usize| row.cell(at).starts_with(|c: char| c.is_ascii_digit());
        let has_pile = self.roles.piles.iter().any(has_number);
        let is_prose = row.cell(0).starts_with("# ");
        let is_row = if self.delimiter == SPACES {
            has_pile && row.cell(0) != "#"
        } else {
            let is_whole = self.most == usize::MAX || row.cells.len() == self.most;
            !is_prose || has_pile && is_whole
        };
        is_row && row.cells.len() > 1 && !self.roles.piles.contains(&0)
    }

    /// A row that was commented out may have a quoted cell that spans lines. Those are not read.
    fn kind_of_comment(&self, row: Row) -> Kind {
        let hides_lines = row.text.lines().skip(1).any(|line| !line.trim_start().starts_with('#'));
        let is_prose = self.delimiter == SPACES
            || row.cell(0).starts_with("# ") && row.cells.len() < self.roles.names.len();
        if !hides_lines || is_prose {
            return Kind::Comment;
        }
        Kind::Flawed("a quote in this comment runs on to later lines, which do not start with #")
    }

    #[inline]
    pub(super) fn read(
        &self,
        mut row: Row,
        fields: &mut FieldReader,
        record: &mut Record,
    ) -> Result<(), Stop> {
        let mut row_name = None;
        if self.has_row_name(row) {
            row_name = Some(row.written(0)).filter(|_| self.roles.id.is_none());
            row.cells = &row.cells[1..];
        }
        let list = self.open_list.filter(|&list| row.cells.len() > list + 1);
        let rest = list.map(|list| self.with_usual_separators(row.written_from(list)));
        let origin = Origin::Row(list.zip(rest.as_deref()));
        let cells = &Fields { roles: &self.roles, text: row.text, places: row.cells, origin };
        if row.cells.len() < self.fewest {
            let (line, count) = (quote(row.text), counted(row.cells.len() as u64, "cell"));
            record
                .fail(format!("the row {line} has only {count}, too few for the sheet's columns"));
            fields.copy(cells, record)?;
            // The row's one cell is more likely its piles than its id.
            record.id.clear();
            return Ok(());
        }
        if row.cells.len() > self.most && row.filled() > self.most {
            let (cells, columns) = (row.filled(), counted(self.most as u64, "column"));
            let cause = format!("the row has {cells} cells, but the header has {columns}");
            record.fail(
                Problem::new(cause)
                    .hint("if a cell contains the separator, put that cell in double quotes")
                    .hint(
                        "if the rows have different numbers of piles, name the last column 'piles'",
                    ),
            );
        }
        if self.roles.is_own_output {
            // Only the row of an error has no game.
            fields.allows_no_piles = self.roles.games.iter().any(|&at| !row.cell(at).is_empty());
        } else {
            self.check_cells(row, record);
        }
        fields.read(cells, record)?;
        row_name.map_or(Ok(()), |name| fields.id(Value::Cell(name), record))
    }

    /// Whether `row` has one more cell in front, as R writes a row's name.
    #[inline]
    fn has_row_name(&self, row: Row) -> bool {
        let Some(width) = self.quoted_headings else { return false };
        if !row.is_quoted(0) || row.cells.len() != width + 1 {
            return false;
        }
        // R quotes text but not numbers. That tells a row name from the other causes of an extra
        // cell: a longer list, or a delimiter at the row's end.
        let starts_with_id = self.roles.id == Some(0);
        if row.filled() > width {
            return self.open_list.is_none() || row.is_quoted(1) == starts_with_id;
        }
        let may_be_name = !starts_with_id || number::is_digits(&row.cell(0));
        may_be_name
            && row.filled() > 1
            && self.roles.piles.first().is_some_and(|pile| !row.is_quoted(pile + 1))
    }

    /// Fails the record for a cell that, in a spreadsheet, may mean something else than it says.
    #[inline]
    fn check_cells(&self, row: Row, record: &mut Record) {
        let label = row.cell(self.roles.id.unwrap_or(0));
        if is_total(&label) {
            let label = quote(&label);
            let problem =
                Problem::new(format!("the row {label} looks like a row of totals, not a position"));
            record
                .fail(problem.hint("delete the row, or give it another name if it is a position"));
        }
        for cell in
            self.roles.games.iter().filter(|_| self.delimiter == b';').map(|&at| row.cell(at))
        {
            let cell = cell.trim();
            if let Some(code) = with_decimal_point(cell) {
                let problem = Problem::new(format!(
                    "the game {cell} could be two takes, or an octal code with a decimal comma"
                ));
                record.fail(
                    problem
                        .hint(format!("for the octal game, write {code}"))
                        .hint(format!("for two takes, write {{{cell}}}")),
                );
            }
        }
        for &column in self.roles.piles.iter().filter(|_| self.delimiter == b';') {
            let cell = row.cell(column);
            // Only a program writes `2,5e+07`, so that is one number under any heading.
            if cell.contains(',')
                && number::may_be_one_number(&cell)
                && (self.decimal_column == Some(column) || cell.contains(['e', 'E']))
            {
                record.fail(Flaw::Grouped.about(&cell));
            }
        }
        // `1,000` fills two columns, but is more likely one number.
        for pair in self.roles.piles.windows(2) {
            let tail = row.written(pair[1]);
            if tail.starts_with('0')
                && self.delimiter == b','
                && pair[0] + 1 == pair[1]
                && let both = format!("{},{}", row.written(pair[0]), tail.trim_end())
                && number::has_thousands(&both, ',')
            {
                record.fail(Flaw::Grouped.about(&both));
            }
        }
    }

    /// The reader of a line of piles knows no separator like that of `sep=|`.
    fn with_usual_separators<'a>(&self, cells: &'a str) -> Cow<'a, str> {
        match self.delimiter {
            b',' | b';' | b'\t' | SPACES => cells.into(),
            other => cells.replace(char::from(other), ";").into(),
        }
    }
}

#[inline]
fn starts_like_comment(line: &str) -> bool {
    let line = without_marks(line).trim_ascii_start();
    line.starts_with('#') && is_comment(line, 0)
}
