//! Spreadsheets: rows under a header that says what each column is.

mod header;
mod row;

use std::io::Read;
use std::ops::Range;

pub(super) use header::{Chosen, Header};

use super::cells::{Cells, is_blank};
use super::comment::{content, is_comment, without_marks};
use super::note::{Note, NoteKind};
use super::record::Record;
use super::source::{Source, Stop};
use super::step::Step;
use crate::convention::Convention;
use crate::game::Game;
use crate::memory;
use crate::number::{self, Flaw};
use crate::quote::{counted, quote, quote_bytes, quote_line};
use header::{DELIMITERS, Role};
use row::{Row, SPACES};

/// What spreadsheets call the row of sums under a table.
const TOTALS: [&str; 5] = ["total", "totals", "grand total", "subtotal", "sum"];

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
    /// The latest cell of the column `game`, and its game: most rows repeat it.
    latest_game: Option<(Vec<u8>, Game)>,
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
            latest_game: None,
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

    /// Whether the row in hand is no more than a line of piles, which the header has no bearing on.
    fn is_plain_line(&self) -> bool {
        let row = &self.header.row;
        let is_words = row.delimiter == SPACES && self.has_only_piles() && !self.has_row_name();
        let is_quoted_list = self.roles == [Role::List] && row.len() == 1 && row.is_quoted(0);
        (is_words || row.len() == 1 && self.fewest_cells == 1) && !self.is_chosen && !is_quoted_list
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
            _ if shown.is_empty() && self.has_only_piles() => {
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

    /// Reads the row that starts with the next line, of `len` bytes. `None` if it is blank.
    pub(super) fn read(
        &mut self,
        source: &mut Source<impl Read>,
        len: usize,
        cells: &mut Cells,
        record: &mut Record,
    ) -> Result<Option<Step>, Stop> {
        let line = without_marks(&source.bytes()[..len]).trim_ascii_start();
        if line.starts_with(b"#") && is_comment(line, 0) {
            let (line, fits) =
                (quote_line(&String::from_utf8_lossy(line)), self.fits(source, len)?);
            if !(fits && (self.roles[0] == Role::Id || self.is_chosen)) {
                source.consume_line(len);
                let message =
                    format!("skipped {line} as a comment; if it is a row, quote its first cell");
                return Ok(fits.then(|| Step::Note(Note::new(NoteKind::Skipped, message))));
            }
        }
        self.split(source, len)?;
        let row = &self.header.row;
        let first_line = &source.bytes()[..len];
        if row.is_unclosed {
            record.fail(|| "a quote opens in this row, and is never closed".into());
        } else if row.filled() == 0 || row.len() == 1 && is_blank(&content(first_line)) {
            row.consume(source);
            return Ok(None);
        } else if self.is_plain_line() {
            cells.refuse_commas = false;
            cells.read(&content(first_line), record)?;
        } else {
            self.read_cells(cells, record)?;
        }
        if record.piles.is_empty() && !cells.is_bracketed() {
            record.fail(|| format!("{} has no piles", quote_bytes(first_line)));
        }
        cells.finish(record);
        record.inspect(first_line);
        self.header.row.consume(source);
        Ok(Some(Step::Record))
    }

    fn read_cells(&mut self, cells: &mut Cells, record: &mut Record) -> Result<(), Stop> {
        // Column i is cell i + `shift`.
        let shift = usize::from(self.has_row_name());
        self.has_row_names |= shift == 1;
        let (count, columns) = (self.header.row.len(), self.roles.len());
        if !self.has_only_piles() {
            self.fewest_cells = self.fewest_cells.max(columns.min(2));
        }
        let id = self.roles.iter().position(|&role| role == Role::Id);
        let lacks_id = id.is_some_and(|id| id >= count && self.header.plain_id() == Some(id));
        if count < self.fewest_cells || lacks_id {
            let row = quote_bytes(self.header.row.written(0..count));
            record.fail(|| format!("{row} does not have the header's columns"));
            return Ok(());
        }
        if let Some(index) = id.map(|id| id + shift).or((shift == 1).then_some(0)) {
            self.read_id(index, record);
        }
        for column in 0..columns {
            match self.roles[column] {
                Role::Game => self.read_game(column + shift, record),
                Role::Misere => read_misere(self.header.row.text(column + shift), record),
                Role::Pile | Role::List | Role::Id | Role::Ignored => {}
            }
        }

        let (row, end) = (&self.header.row, columns + shift);
        let has_extra = count > end && row.filled() > end;
        let extra_are_piles = has_extra && (!self.is_chosen || self.ends_in_list());
        cells.refuse_commas = row.delimiter != b',' && count > 1;
        for &column in &self.pile_columns {
            // The last column is read together with what follows it: `[2,3]` or `1,000` is one thing.
            let last =
                if extra_are_piles && column + 1 == columns { count } else { column + shift + 1 };
            match row.plain_integer(column + shift).filter(|_| last == column + shift + 1) {
                Some(pile) => memory::push(&mut record.piles, pile)?,
                None => self.read_piles(column, column + shift..last, cells, record)?,
            }
        }
        if extra_are_piles && !self.roles[columns - 1].has_piles() {
            self.read_piles(columns - 1, end..count, cells, record)?;
        }
        let is_spreadsheet = columns > 1 && (row.delimiter != SPACES || self.is_chosen);
        if has_extra && is_spreadsheet && !self.ends_in_list() {
            record.note(NoteKind::ExtraCells, || {
                let fate = if extra_are_piles { "read as piles" } else { "ignored" };
                format!(
                    "the row has {} but the header has {columns} columns, and the rest are {fate}; quote a cell that holds the separator, or head the last column 'piles'",
                    counted((row.filled() - shift) as u64, "cell")
                )
            });
        }
        Ok(())
    }

    /// Appends the piles of the cells `indices`, which count as `column`.
    fn read_piles(
        &self,
        column: usize,
        indices: Range<usize>,
        cells: &mut Cells,
        record: &mut Record,
    ) -> Result<(), Stop> {
        let (row, index, is_alone) = (&self.header.row, indices.start, indices.len() == 1);
        let (text, heading) =
            (String::from_utf8_lossy(row.text(index)), &self.header.headings[column]);
        let (was_good, before) = (record.error.is_none(), record.piles.len());
        let is_list = self.roles[column] == Role::List;
        // `1,000` fills two columns, but is more likely one number.
        if text.starts_with('0')
            && column > 0
            && self.roles[column - 1..=column].iter().all(|role| role.has_piles())
        {
            let both = String::from_utf8_lossy(row.written(index - 1..index + 1));
            let is_grouped = |(head, tail): (&str, &str)| {
                number::is_leading_group(head) && number::is_later_group(tail.trim_end())
            };
            if both.split_once(',').is_some_and(is_grouped) {
                record.fail(|| Flaw::Grouped.about(&both));
            }
        }
        let is_quoted_list = is_list && is_alone && row.is_quoted(index) && !text.contains(',');
        cells.read(
            &if is_quoted_list {
                text.clone()
            } else {
                String::from_utf8_lossy(row.written(indices))
            },
            record,
        )?;

        if let Some(error) = record.error.as_mut().filter(|_| was_good)
            && number::parse(&text) == Err(Flaw::Malformed)
            && !text.starts_with('#')
            && !heading.is_empty()
        {
            error.0 += &format!(
                "; if {} holds no piles, name the columns that do with --columns",
                quote(heading)
            );
        }
        if !is_list && is_alone && record.piles.len() > before + 1 && !cells.is_bracketed() {
            record.note(NoteKind::ExtraCells, || {
                format!(
                    "the cell {} is read as several piles; the heading 'piles' confirms that",
                    quote(&text)
                )
            });
        }
        Ok(())
    }

    fn read_id(&self, index: usize, record: &mut Record) {
        let (id, is_1252) = self.header.row.label(index);
        if is_1252 {
            record.note(NoteKind::Windows1252, || {
                format!("the id {} is not UTF-8, and is read as Windows-1252; save the file as UTF-8 to be sure", quote(&id))
            });
        }
        if TOTALS.iter().any(|total| id.trim_end_matches(':').eq_ignore_ascii_case(total)) {
            record.note(NoteKind::MaybeTotal, || {
                format!(
                    "the row {} is read as a position, but looks like a table's sums",
                    quote(&id)
                )
            });
        }
        if id.bytes().any(|byte| matches!(byte, b'"' | b'\\' | ..b' ')) {
            record.id = serde_json::Value::from(id).to_string();
        } else if !id.is_empty() {
            record.id.extend(["\"", &id, "\""]);
        }
    }

    fn read_game(&mut self, index: usize, record: &mut Record) {
        let cell = self.header.row.text(index);
        if let Some((_, game)) = self.latest_game.as_ref().filter(|latest| latest.0 == cell) {
            record.game = Some(game.clone());
        } else if !cell.is_empty() {
            let text = String::from_utf8_lossy(cell);
            record.read_game(&text);
            if number::parse(&text).is_ok() {
                record.note(NoteKind::MaybeGameNumber, || {
                    format!("the game {} has that one take; if the column only numbers the games, give --id game", quote(&text))
                });
            }
            // A cell with a note is read again, so that each of its rows gets the note.
            self.latest_game = record
                .game
                .clone()
                .filter(|_| record.notes.is_empty())
                .map(|game| (cell.to_vec(), game));
        }
    }
}

fn read_misere(cell: &[u8], record: &mut Record) {
    let is_one_of =
        |words: [&str; 3]| words.iter().any(|word| cell.eq_ignore_ascii_case(word.as_bytes()));
    if is_one_of(["true", "yes", "1"]) {
        record.convention = Some(Convention::Misere);
    } else if is_one_of(["false", "no", "0"]) {
        record.convention = Some(Convention::Normal);
    } else if !cell.is_empty() {
        record.fail(|| {
            format!(
                "'misere' must be true, yes, 1, false, no, 0 or empty, not {}",
                quote_bytes(cell)
            )
        });
    }
}
