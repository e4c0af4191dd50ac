//! Reading a sheet's rows in turn.

use super::columns::{Columns, Kind};
use super::header::{Header, refusal};
use super::row::Cells;
use crate::input::fields::{FieldReader, LISTS, POSITIONS, Roles};
use crate::input::layout::Layout;
use crate::input::piles::Commas;
use crate::input::record::Record;
use crate::input::settings::Settings;
use crate::input::source::{Source, Stop, make_room_to_read};
use crate::input::vocabulary::is_any;

pub(crate) struct Sheet {
    columns: Columns,
    fields: FieldReader,
    /// The buffer of the latest row.
    cells: Cells,
    header_line: u64,
}

impl Sheet {
    /// A header with no headings leaves it to the options to give the columns by their numbers.
    pub(crate) fn new(header: &Header, settings: &Settings) -> Result<Self, Stop> {
        let (width, line) = (header.headings.len(), header.line);
        let roles = match width {
            0 => Roles::of_numbers(settings),
            _ => header
                .roles(settings)
                .map_err(|why| Stop::refused(why.at(format!("line {line}"))))?,
        };
        let open_list = roles.open_list();
        let numbered = roles.piles.iter().chain(&roles.id).filter(|&&at| Some(at) != open_list);
        let fewest = match width {
            0 => numbered.max().map_or(1, |last| last + 1),
            _ if roles.piles.len() == width && !settings.chooses_columns() => 1,
            // A lone cell may belong to any column.
            _ => width.min(2),
        };
        let is_single =
            |&at: &usize| width > 0 && !is_any(&header.headings[at], &[LISTS, POSITIONS].concat());
        let has_decimals = header.delimiter == b';' && settings.columns.is_empty();
        let columns = Columns {
            decimal_column: roles.piles.first().copied().filter(|at| has_decimals && is_single(at)),
            delimiter: header.delimiter,
            fewest,
            most: if open_list.is_some() || width == 0 { usize::MAX } else { width },
            open_list,
            quoted_headings: header.is_quoted.then_some(width),
            roles,
        };
        let mut fields = FieldReader::new(settings);
        if width != 1 || header.delimiter != b',' || settings.layout != Layout::Auto {
            fields.commas_in_row = Commas::Separate;
        }
        Ok(Self { columns, fields, cells: Cells::new(), header_line: line })
    }

    /// Reads the next row. False at the end of the input.
    #[inline]
    pub(crate) fn read(&mut self, source: &mut Source, record: &mut Record) -> Result<bool, Stop> {
        let Self { columns, fields, cells, header_line } = self;
        while let Some(len) = source.line_end(0)? {
            record.line = source.line;
            make_room_to_read(len)?;
            let row = columns.split(source, len, cells)?;
            let kind = columns.kind_of(row);
            match kind {
                Kind::Blank | Kind::Comment => {}
                Kind::Flawed(cause) => record.fail(cause),
                Kind::Row => columns.read(row, fields, record)?,
            }
            // If the header does not say where the piles are, the first row shows what to advise.
            if let (true, Err(cause)) = (columns.roles.piles.is_empty(), record.piles()) {
                return Err(Stop::refused(refusal(*header_line, cause.clone())));
            }
            record.inspect(row.text);
            let length = if kind == Kind::Comment { len } else { row.text.len() };
            source.consume(length + 1);
            if kind != Kind::Blank && kind != Kind::Comment {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
