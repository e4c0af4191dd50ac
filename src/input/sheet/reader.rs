//! Reading a sheet's rows in turn.

use super::columns::{Columns, Kind};
use super::header::Header;
use super::row::{Cells, SPACES};
use crate::input::fields::{FieldReader, Roles};
use crate::input::layout::Layout;
use crate::input::piles::Commas;
use crate::input::plain_line;
use crate::input::record::Record;
use crate::input::settings::Settings;
use crate::input::source::{Source, Stop, make_room_to_read};

pub(crate) struct Sheet {
    columns: Columns,
    fields: FieldReader,
    /// A row of up to so many plain integers is just those piles.
    plain_columns: usize,
    /// The buffer of the latest row.
    cells: Cells,
}

impl Sheet {
    pub(super) fn new(header: &Header, roles: Roles, settings: &Settings) -> Self {
        let width = header.headings.len();
        let open_list = roles.list.filter(|&list| list + 1 == width);
        let has_only_piles = roles.piles.len() == width && !settings.chooses_columns();
        let mut sheet = Self::with_columns(
            Columns {
                delimiter: header.delimiter,
                // A lone cell may belong to any column.
                fewest: if has_only_piles { 1 } else { width.min(2) },
                most: if open_list.is_some() { usize::MAX } else { width },
                open_list,
                quoted_headings: header.is_quoted.then_some(width),
                is_own_output: header.has("nim_sum") && header.has("from_pile"),
                roles,
            },
            settings,
        );
        sheet.plain_columns = if has_only_piles && settings.kept.is_empty() { width } else { 0 };
        if width == 1 && header.delimiter == b',' && settings.layout == Layout::Auto {
            sheet.fields.commas_in_row = Commas::InDoubt;
        }
        sheet
    }

    /// A sheet with no header, whose columns the options give by their numbers.
    pub(super) fn unheaded(delimiter: u8, settings: &Settings) -> Self {
        let roles = Roles::of_numbers(settings);
        let needed = roles.piles.iter().chain(&roles.id).filter(|&&at| Some(at) != roles.list);
        let columns = Columns {
            delimiter,
            fewest: needed.max().map_or(1, |last| last + 1),
            most: usize::MAX,
            open_list: roles.list,
            quoted_headings: None,
            is_own_output: false,
            roles,
        };
        Self::with_columns(columns, settings)
    }

    fn with_columns(columns: Columns, settings: &Settings) -> Self {
        Self { columns, fields: FieldReader::new(settings), plain_columns: 0, cells: Cells::new() }
    }

    pub(crate) fn has_header(&self) -> bool {
        self.columns.roles.width() > 0
    }

    /// Reads the next row. False at the end of the input.
    #[inline]
    pub(crate) fn read(&mut self, source: &mut Source, record: &mut Record) -> Result<bool, Stop> {
        if self.plain_columns > 0 && self.read_plain(source, record) {
            return Ok(true);
        }
        while let Some(len) = source.line_end(0)? {
            record.line = source.line;
            make_room_to_read(len)?;
            if self.read_any(source, len, record)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The fast path, for a sheet that has only piles. False if it declines.
    #[inline]
    fn read_plain(&self, source: &mut Source, record: &mut Record) -> bool {
        let delimiter = self.columns.delimiter;
        let len = plain_line::read_separated(source.bytes(), false, delimiter, &mut record.piles);
        let Some(len) = len.filter(|_| record.piles.len() <= self.plain_columns) else {
            record.piles.clear();
            return false;
        };
        source.advance(len + 1, 1);
        true
    }

    /// Reads the row that starts with the next line, of `len` bytes. False if it is blank or a comment.
    #[inline]
    fn read_any(
        &mut self,
        source: &mut Source,
        len: usize,
        record: &mut Record,
    ) -> Result<bool, Stop> {
        let Self { columns, fields, cells, .. } = self;
        let row = columns.split(source, len, cells)?;
        let mut length = row.text.len();
        let is_record = match columns.kind_of(row) {
            Kind::Blank => false,
            Kind::Comment => {
                length = len;
                false
            }
            Kind::Flawed(cause) => {
                record.fail(cause);
                true
            }
            Kind::Row => {
                columns.read(row, fields, record)?;
                true
            }
        };
        record.inspect(row.text);
        if length == len {
            source.consume_line(len)
        } else {
            source.consume(length + 1)
        }
        Ok(is_record)
    }

    /// Whether the next line, of `len` bytes, is for this sheet to read, although it looks like a
    /// title or a comment.
    pub(crate) fn claims(&mut self, source: &mut Source, len: usize) -> Result<bool, Stop> {
        let columns = &self.columns;
        let row = columns.split(source, len, &mut self.cells)?;
        let has_other_delimiter = columns.delimiter == SPACES && row.text.contains([',', ';']);
        // Text that is wider than the header may be a better one.
        let fits = row.filled() <= columns.most || columns.has_row_name(row);
        Ok(match columns.kind_of(row) {
            Kind::Blank | Kind::Comment => false,
            Kind::Flawed(_) => true,
            Kind::Row => fits && !has_other_delimiter,
        })
    }
}
