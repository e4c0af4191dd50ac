//! From a schema and one row to its record.

use std::ops::Range;

use super::row::{Label, Row, SPACES};
use super::schema::Schema;
use crate::game::convention::Convention;
use crate::game::{Game, with_decimal_point};
use crate::input::comment::content;
use crate::input::note::{Note, NoteKind};
use crate::input::piles::{PileReader, is_blank};
use crate::input::record::{Record, Step};
use crate::input::source::{Source, Stop, make_room_for_id, make_room_to_read};
use crate::input::vocabulary::Role;
use crate::machine::memory;
use crate::text::number::{self, Flaw};
use crate::text::quote::{counted, quote, quote_bytes, quote_line};

/// What spreadsheets call the row of sums under a table.
const TOTALS: [&str; 5] = ["total", "totals", "grand total", "subtotal", "sum"];

/// What the reader of rows keeps from one row to the next.
pub(crate) struct Sheet {
    pub(crate) schema: Schema,
    /// The game of the latest `game` cell, unless its row had a note. Most rows repeat that cell,
    /// and parsing it would take longer than the rest of the row.
    latest_game: Option<ParsedGame>,
}

impl Sheet {
    pub(crate) fn new(schema: Schema) -> Self {
        Self { schema, latest_game: None }
    }
}

struct ParsedGame {
    cell: Vec<u8>,
    game: Game,
}

/// Reads the row that starts with the next line, of `len` bytes. `None` if it is blank or a comment.
pub(crate) fn read(
    sheet: &mut Sheet,
    source: &mut Source,
    len: usize,
    pile_reader: PileReader,
    record: &mut Record,
) -> Result<Option<Step>, Stop> {
    let schema = &sheet.schema;
    let row = schema.split(source)?;
    let line = row.line();
    let length = row.length;
    // Check again, since splitting the row has used memory.
    make_room_to_read(line)?;
    if row.is_comment() && !schema.is_data(&row) {
        let fits = schema.fits(&row);
        return skip_comment(schema, source, fits);
    }
    let mut step = Some(Step::Record);
    if row.is_unclosed {
        record.fail("a quote opens in this row, and is never closed".into());
    } else if row.filled() == 0 || row.cells.len() == 1 && is_blank(&content(line)) {
        step = None;
    } else {
        Reading { schema, row, pile_reader, record }.row(&mut sheet.latest_game)?;
    }
    record.inspect(line);
    source.consume_line(len);
    source.consume(length - len);
    Ok(step)
}

/// Consumes a comment, with a note if it may have been a row: it `fits` the columns, or a quoted
/// cell takes it on to lines that do not look like comments.
fn skip_comment(schema: &Schema, source: &mut Source, fits: bool) -> Result<Option<Step>, Stop> {
    let length = schema.comment_length(source)?;
    let comment = String::from_utf8_lossy(&source.bytes()[..length]);
    let hides_lines = comment.lines().skip(1).any(|line| !line.trim_start().starts_with('#'));
    let mut note = None;
    if fits || hides_lines {
        let advice = "if it is a row, quote its first cell";
        let message = format!("skipped {} as a comment; {advice}", quote_line(&comment));
        note = Some(Step::Note(Note::new(NoteKind::Skipped, message)));
    }
    source.consume(length + 1);
    Ok(note)
}

/// Whether `row` has one more cell in front, as R writes a row's name.
fn has_row_name(schema: &Schema, row: &Row) -> bool {
    let columns = schema.roles.len();
    if !schema.header.is_quoted || !row.is_quoted(0) || row.cells.len() != columns + 1 {
        return false;
    }
    // R quotes text but not numbers. That tells a row name from the other causes of an extra cell:
    // a delimiter at the row's end, a longer list, or a header that is only a title.
    if row.filled() <= columns {
        let may_be_name = schema.roles[0] != Role::Id || row.text(0).iter().all(u8::is_ascii_digit);
        let first_pile_is_bare =
            schema.pile_columns.first().is_some_and(|&pile| !row.is_quoted(pile + 1));
        return may_be_name && first_pile_is_bare && row.filled() > 1;
    }
    match schema.roles[..] {
        [Role::Id, .., Role::List] => row.is_quoted(1),
        [_] => !row.is_quoted(1),
        _ => true,
    }
}

/// A row on its way into its record.
struct Reading<'a> {
    schema: &'a Schema,
    row: Row<'a>,
    pile_reader: PileReader,
    record: &'a mut Record,
}

impl Reading<'_> {
    fn row(mut self, latest: &mut Option<ParsedGame>) -> Result<(), Stop> {
        let schema = self.schema;
        let line = self.row.line();
        let count = self.row.cells.len();
        let is_words = schema.header.delimiter == SPACES && schema.has_only_piles();
        let is_lone_list = schema.roles[0] == Role::List && count == 1 && self.row.is_quoted(0);
        let is_line = is_words || count == 1 && schema.fewest_cells == 1 && !schema.is_chosen;
        self.pile_reader.refuse_commas =
            schema.refuses_commas() || schema.header.delimiter != b',' && count > 1 && !is_line;
        if has_row_name(schema, &self.row) {
            self.id(0)?;
            self.row.cells.remove(0);
            self.columns(latest)?;
        } else if is_line && !is_lone_list {
            self.pile_reader.read(&content(line), self.record)?;
            if self.record.piles.len() == 1 && !schema.roles[0].has_piles() {
                let doubt = "is read as a pile, but the header's first column holds none";
                self.note(NoteKind::MaybeNotPiles, 0, doubt);
            }
        } else if count < schema.fewest_cells {
            self.record.fail(format!("{} does not have the header's columns", quote_bytes(line)));
        } else {
            self.columns(latest)?;
        }
        self.pile_reader.finish_expected(line, self.record);
        Ok(())
    }

    /// Notes a doubt about the cell `index`.
    fn note(&mut self, kind: NoteKind, index: usize, doubt: &str) {
        self.record.note(kind, format!("{} {doubt}", quote(&self.row.label(index).text)));
    }

    fn columns(&mut self, latest: &mut Option<ParsedGame>) -> Result<(), Stop> {
        let schema = self.schema;
        let count = self.row.cells.len();
        let columns = schema.roles.len();
        let last_role = schema.roles[columns - 1];
        let has_extra = count > columns && self.row.filled() > columns;
        let extra_are_piles = has_extra && (!schema.is_chosen || last_role == Role::List);
        for column in schema.pile_columns_of(count) {
            // The last column is read together with what follows it: `[2,3]` or `1,000` is one thing.
            let end = if extra_are_piles && column + 1 == columns { count } else { column + 1 };
            if end == column + 1
                && let Some(pile) = self.row.plain_integer(column)
            {
                memory::push(&mut self.record.piles, pile)?;
            } else {
                self.piles(column..end)?;
            }
        }
        if extra_are_piles && !last_role.has_piles() {
            self.piles(columns..count)?;
        }
        for (index, role) in schema.roles.iter().enumerate().take(count) {
            match role {
                Role::Pile | Role::List | Role::Ignored => {}
                Role::Id => self.id(index)?,
                Role::Game | Role::Misere | Role::Count if self.row.text(index).is_empty() => {}
                Role::Game => self.game(index, latest),
                Role::Misere => self.misere(index),
                Role::Count => {
                    let text = self.row.label(index).text;
                    let stated = self.record.accept(&text, number::parse(&text));
                    self.record.check_count(&schema.header.headings[index].to_lowercase(), stated);
                    self.pile_reader.is_list = true;
                }
            }
        }
        let is_table = schema.has_columns() || schema.is_chosen && columns > 1;
        if has_extra && is_table && last_role != Role::List {
            let cells = counted(self.row.filled() as u64, "cell");
            let fate = if extra_are_piles { "read as piles" } else { "ignored" };
            self.record.note(NoteKind::ExtraCells, format!("the row has {cells} but the header has {columns} columns, and the rest are {fate}; quote a cell that holds the separator, or head the last column 'piles'"));
        }
        Ok(())
    }

    /// Appends the piles of the cells `indices`, which all belong to the first one's column.
    fn piles(&mut self, indices: Range<usize>) -> Result<(), Stop> {
        let Self { schema, row, pile_reader, record } = self;
        let column = indices.start;
        let is_alone = indices.len() == 1;
        let cell = row.text(column);
        let text = String::from_utf8_lossy(&cell);
        let written = |indices| String::from_utf8_lossy(row.written(indices));
        // `1,000` fills two columns, but is more likely one number.
        if text.starts_with('0') && column > 0 && schema.roles[column - 1].has_piles() {
            let both = written(column - 1..column + 1);
            let (head, tail) = both.split_once(',').unwrap_or_default();
            if number::is_leading_group(head) && number::is_later_group(tail.trim_end()) {
                record.fail(Flaw::Grouped.about(&both));
            }
        }
        let was_good = record.error.is_none();
        let before = record.piles.len();
        let is_list = schema.roles.get(column) == Some(&Role::List);
        let delimiter = schema.header.delimiter;
        let list = if is_list && is_alone && row.is_quoted(column) && !text.contains(',') {
            text.clone()
        } else if matches!(delimiter, b',' | b';' | b'\t' | SPACES) {
            written(indices)
        } else {
            // The reader of a line knows only the usual separators.
            written(indices).replace(char::from(delimiter), ";").into()
        };
        pile_reader.read(&list, record)?;

        if was_good
            && let Some(error) = &mut record.error
            && !text.starts_with('#')
            && let Some(heading) = schema.header.headings.get(column)
            && !heading.is_empty()
            && Role::meant_by(heading).is_none()
            && number::parse(&text) == Err(Flaw::Malformed)
        {
            let heading = quote(heading);
            error.0 += &format!("; if {heading} holds no piles, name those that do with --columns");
        }
        if !is_list && is_alone && record.piles.len() > before + 1 && !pile_reader.is_list {
            let doubt = "is read as several piles; the heading 'piles' confirms that";
            self.note(NoteKind::ExtraCells, column, doubt);
        }
        Ok(())
    }

    fn id(&mut self, index: usize) -> Result<(), Stop> {
        let Label { text: id, is_windows_1252 } = self.row.label(index);
        make_room_for_id(id.as_bytes())?;
        if is_windows_1252 {
            let doubt = "is read as Windows-1252; save the file as UTF-8 to be sure";
            self.record.note(NoteKind::Windows1252, format!("{} {doubt}", quote(&id)));
        }
        let word = id.trim_end_matches(':');
        if TOTALS.iter().any(|total| word.eq_ignore_ascii_case(total)) {
            let doubt = "heads a position, but looks like a table's sums";
            self.note(NoteKind::MaybeTotal, index, doubt);
        }
        self.record.id.clear();
        if id.bytes().any(|byte| matches!(byte, b'"' | b'\\' | ..b' ')) {
            self.record.id = serde_json::Value::from(id).to_string();
        } else if !id.is_empty() {
            self.record.id.reserve(id.len() + 2);
            self.record.id.extend(["\"", &id, "\""]);
        }
        Ok(())
    }

    fn game(&mut self, index: usize, latest: &mut Option<ParsedGame>) {
        let cell = self.row.text(index);
        if let Some(latest) = latest
            && latest.cell == *cell
        {
            self.record.game = Some(latest.game.clone());
            return;
        }
        let text = String::from_utf8_lossy(&cell);
        self.record.read_game(&text);
        if self.schema.header.delimiter == b';'
            && let Some(code) = with_decimal_point(&text)
        {
            let doubt = format!("is read as two takes; for the octal game, write {code}");
            self.note(NoteKind::MaybeOtherGame, index, &doubt);
        } else if number::parse(&text).is_ok() {
            let doubt = "is read as a take; if it only numbers the games, give --id game";
            self.note(NoteKind::MaybeGameNumber, index, doubt);
        }
        *latest = None;
        if self.record.notes.is_empty()
            && let Some(game) = &self.record.game
        {
            *latest = Some(ParsedGame { cell: cell.into(), game: game.clone() });
        }
    }

    fn misere(&mut self, index: usize) {
        match &self.row.text(index).to_ascii_lowercase()[..] {
            b"true" | b"yes" | b"1" => self.record.convention = Some(Convention::Misere),
            b"false" | b"no" | b"0" => self.record.convention = Some(Convention::Normal),
            other => self.record.fail(format!(
                "'misere' must be true, yes, 1, false, no, 0 or empty, not {}",
                quote_bytes(other)
            )),
        }
    }
}
