//! From a row of a spreadsheet to its record.

use std::io::Read;
use std::ops::Range;

use super::Sheet;
use super::fields::{read_id, read_misere};
use super::header::Role;
use super::row::SPACES;
use crate::input::cells::{Cells, is_blank};
use crate::input::comment::{content, is_comment, without_marks};
use crate::input::note::{Note, NoteKind};
use crate::input::record::Record;
use crate::input::source::{Source, Stop};
use crate::input::step::Step;
use crate::memory;
use crate::number::{self, Flaw};
use crate::quote::{counted, quote, quote_bytes, quote_line};

impl Sheet {
    /// Reads the row that starts with the next line, of `len` bytes. `None` if it is blank.
    pub(in crate::input) fn read(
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
        if record.piles.is_empty() && !cells.bracketed {
            record.fail(|| format!("{} has no piles", quote_bytes(first_line)));
        }
        cells.finish(record);
        record.inspect(first_line);
        self.header.row.consume(source);
        Ok(Some(Step::Record))
    }

    /// Whether the row in hand is no more than a line of piles, which the header has no bearing on.
    fn is_plain_line(&self) -> bool {
        let row = &self.header.row;
        let is_words = row.delimiter == SPACES && self.has_only_piles() && !self.has_row_name();
        let is_quoted_list = self.roles == [Role::List] && row.len() == 1 && row.is_quoted(0);
        (is_words || row.len() == 1 && self.fewest_cells == 1) && !self.is_chosen && !is_quoted_list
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
            read_id(&self.header.row, index, record);
        }
        for column in 0..columns {
            match self.roles[column] {
                Role::Game => self.game_column.read(self.header.row.text(column + shift), record),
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
        if !is_list && is_alone && record.piles.len() > before + 1 && !cells.bracketed {
            record.note(NoteKind::ExtraCells, || {
                format!(
                    "the cell {} is read as several piles; the heading 'piles' confirms that",
                    quote(&text)
                )
            });
        }
        Ok(())
    }
}
