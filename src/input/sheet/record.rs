//! From a schema and one row to its record.

use std::ops::Range;

use super::row::{Row, SPACES};
use super::schema::Schema;
use crate::convention::Convention;
use crate::game::with_decimal_point;
use crate::input::cells::{Cells, is_blank};
use crate::input::comment::content;
use crate::input::note::{Note, NoteKind};
use crate::input::record::{Record, Step};
use crate::input::source::{Source, Stop};
use crate::input::vocabulary::Role;
use crate::memory;
use crate::number::{self, Flaw};
use crate::quote::{counted, quote, quote_bytes, quote_line};

/// What spreadsheets call the row of sums under a table.
const TOTALS: [&str; 5] = ["total", "totals", "grand total", "subtotal", "sum"];

/// Reads the row that starts with the next line, of `len` bytes. `None` if it is blank or a comment.
pub(crate) fn read(
    schema: &Schema,
    source: &mut Source,
    len: usize,
    mut cells: Cells,
    record: &mut Record,
) -> Result<Option<Step>, Stop> {
    let mut row = schema.split(source)?;
    let (line, length) = (row.line(), row.length);
    if row.is_comment() && !schema.is_data(&row) {
        let skipped = schema.fits(&row).then(|| quote_line(&String::from_utf8_lossy(line)));
        source.consume_line(len);
        let message =
            |line| format!("skipped {line} as a comment; if it is a row, quote its first cell");
        return Ok(skipped.map(|line| Step::Note(Note::new(NoteKind::Skipped, message(line)))));
    }
    let has_position =
        row.is_unclosed || row.filled() > 0 && (row.cells.len() > 1 || !is_blank(&content(line)));
    if row.is_unclosed {
        record.fail("a quote opens in this row, and is never closed".into());
    } else if has_position {
        let is_named = has_row_name(schema, &row);
        if is_named {
            read_id(&row, 0, record);
            row.cells.remove(0);
        }
        let (is_lone, only_piles) = (row.cells.len() == 1, schema.has_only_piles());
        let is_list = schema.roles[0] == Role::List && is_lone && row.is_quoted(0);
        let is_line = is_lone && schema.fewest_cells == 1 && !schema.is_chosen
            || only_piles && schema.header.delimiter == SPACES;
        cells.refuse_commas =
            schema.refuses_commas() || schema.header.delimiter != b',' && !is_lone && !is_line;
        if is_line && !is_named && !is_list {
            cells.read(&content(line), record)?;
            if record.piles.len() == 1 && !schema.roles[0].has_piles() {
                let message = "is read as a pile, but the header's first column holds none";
                record.note(NoteKind::MaybeNotPiles, format!("{} {message}", quote_bytes(line)));
            }
        } else if row.cells.len() + usize::from(is_named) < schema.fewest_cells {
            record.fail(format!("{} does not have the header's columns", quote_bytes(line)));
        } else {
            read_columns(schema, &row, &mut cells, record)?;
        }
        cells.finish_expected(line, record);
    }
    record.inspect(line);
    source.consume_line(length);
    Ok(has_position.then_some(Step::Record))
}

/// Whether `row` has one more cell in front, as R writes a row's name.
fn has_row_name(schema: &Schema, row: &Row) -> bool {
    let columns = schema.roles.len();
    if !schema.header.is_quoted || !row.is_quoted(0) || row.cells.len() != columns + 1 {
        return false;
    }
    // R quotes text but no numbers. That tells its rows from a longer list, from a title's, and
    // from those that only end in a delimiter.
    match schema.roles[..] {
        _ if row.filled() <= columns => {
            (schema.roles[0] != Role::Id || row.text(0).iter().all(u8::is_ascii_digit))
                && schema.pile_columns.first().is_some_and(|&pile| !row.is_quoted(pile + 1))
                && row.filled() > 1
        }
        [Role::Id, .., Role::List] => row.is_quoted(1),
        [_] => !row.is_quoted(1),
        _ => true,
    }
}

fn read_columns(
    schema: &Schema,
    row: &Row,
    cells: &mut Cells,
    record: &mut Record,
) -> Result<(), Stop> {
    let (count, columns) = (row.cells.len(), schema.roles.len());
    let mut counted_by = None;
    for (index, role) in schema.roles.iter().enumerate().take(count) {
        match role {
            Role::Count if !row.text(index).is_empty() => counted_by = Some(index),
            Role::Id => read_id(row, index, record),
            Role::Game => read_game(&row.label(index).0, schema.header.delimiter, record),
            Role::Misere => read_misere(&row.text(index), record),
            Role::Pile | Role::List | Role::Count | Role::Ignored => {}
        }
    }
    let (last_role, has_extra) =
        (schema.roles[columns - 1], count > columns && row.filled() > columns);
    let extra_are_piles = has_extra && (!schema.is_chosen || last_role == Role::List);
    for column in schema.pile_columns_of(row) {
        // The last column is read together with what follows it: `[2,3]` or `1,000` is one thing.
        let end = if extra_are_piles && column + 1 == columns { count } else { column + 1 };
        match row.plain_integer(column).filter(|_| end == column + 1) {
            Some(pile) => memory::push(&mut record.piles, pile)?,
            None => read_piles(schema, row, column..end, cells, record)?,
        }
    }
    if extra_are_piles && !last_role.has_piles() {
        read_piles(schema, row, columns..count, cells, record)?;
    }
    if let Some(index) = counted_by {
        let text = row.label(index).0;
        let count = record.accept(&text, number::parse(&text));
        record.check_count(&schema.header.headings[index].to_lowercase(), count);
    }
    if has_extra
        && last_role != Role::List
        && (schema.has_columns() || schema.is_chosen && columns > 1)
    {
        let fate = if extra_are_piles { "read as piles" } else { "ignored" };
        record.note(NoteKind::ExtraCells, format!(
            "the row has {} but the header has {columns} columns, and the rest are {fate}; quote a cell that holds the separator, or head the last column 'piles'",
            counted(row.filled() as u64, "cell")
        ));
    }
    Ok(())
}

/// Appends the piles of the cells `indices`, which count as the column of the first.
fn read_piles(
    schema: &Schema,
    row: &Row,
    indices: Range<usize>,
    cells: &mut Cells,
    record: &mut Record,
) -> Result<(), Stop> {
    let (column, is_alone) = (indices.start, indices.len() == 1);
    let written = |indices| String::from_utf8_lossy(row.written(indices));
    let text = String::from_utf8_lossy(&row.text(column)).into_owned();
    // `1,000` fills two columns, but is more likely one number.
    if text.starts_with('0') && column > 0 && schema.roles[column - 1].has_piles() {
        let both = written(column - 1..column + 1);
        let (head, tail) = both.split_once(',').unwrap_or_default();
        if number::is_leading_group(head) && number::is_later_group(tail.trim_end()) {
            record.fail(Flaw::Grouped.about(&both));
        }
    }
    let (was_good, before) = (record.error.is_none(), record.piles.len());
    let is_list = schema.roles.get(column) == Some(&Role::List);
    let is_quoted_list = is_list && is_alone && row.is_quoted(column) && !text.contains(',');
    // The reader of a line knows only the usual separators.
    let list = match schema.header.delimiter {
        _ if is_quoted_list => text.clone(),
        b',' | b';' | b'\t' | SPACES => written(indices).into(),
        other => written(indices).replace(char::from(other), ";"),
    };
    cells.read(&list, record)?;

    let heading = schema.header.headings.get(column).filter(|heading| !heading.is_empty());
    if let (Some(error), Some(heading)) = (record.error.as_mut().filter(|_| was_good), heading)
        && number::parse(&text) == Err(Flaw::Malformed)
        && !text.starts_with('#')
    {
        error.0 += &format!(
            "; if {} holds no piles, name the columns that do with --columns",
            quote(heading)
        );
    }
    if !is_list && is_alone && record.piles.len() > before + 1 && !cells.bracketed {
        record.note(
            NoteKind::ExtraCells,
            format!(
                "the cell {} is read as several piles; the heading 'piles' confirms that",
                quote(&text)
            ),
        );
    }
    Ok(())
}

fn read_id(row: &Row, index: usize, record: &mut Record) {
    let (id, is_1252) = row.label(index);
    if is_1252 {
        record.note(NoteKind::Windows1252, format!("the id {} is not UTF-8, and is read as Windows-1252; save the file as UTF-8 to be sure", quote(&id)));
    }
    if TOTALS.iter().any(|total| id.trim_end_matches(':').eq_ignore_ascii_case(total)) {
        record.note(
            NoteKind::MaybeTotal,
            format!("the row {} is read as a position, but looks like a table's sums", quote(&id)),
        );
    }
    record.id.clear();
    if id.bytes().any(|byte| matches!(byte, b'"' | b'\\' | ..b' ')) {
        record.id = serde_json::Value::from(id).to_string();
    } else if !id.is_empty() {
        record.id.extend(["\"", &id, "\""]);
    }
}

fn read_game(text: &str, delimiter: u8, record: &mut Record) {
    if !text.is_empty() {
        record.read_game(text);
    }
    if let Some(code) = with_decimal_point(text).filter(|_| delimiter == b';') {
        let message = "is read as two takes; for the octal game, write";
        record.note(NoteKind::MaybeOtherGame, format!("the game {} {message} {code}", quote(text)));
    }
    if number::parse(text).is_ok() {
        record.note(NoteKind::MaybeGameNumber, format!("the game {} has that one take; if the column only numbers the games, give --id game", quote(text)));
    }
}

fn read_misere(cell: &[u8], record: &mut Record) {
    match &cell.to_ascii_lowercase()[..] {
        b"true" | b"yes" | b"1" => record.convention = Some(Convention::Misere),
        b"false" | b"no" | b"0" => record.convention = Some(Convention::Normal),
        b"" => {}
        _ => record.fail(format!(
            "'misere' must be true, yes, 1, false, no, 0 or empty, not {}",
            quote_bytes(cell)
        )),
    }
}
