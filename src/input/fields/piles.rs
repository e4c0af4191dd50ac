//! The piles in the fields of one row or object.

use super::roles::Roles;
use super::value::{Fields, Value};
use crate::input::digits::whole_integer;
use crate::input::piles::{Commas, PileReader};
use crate::input::plain_line;
use crate::input::record::Record;
use crate::input::source::Stop;
use crate::machine::memory;
use crate::text::number;
use crate::text::quote::{counted, quote};

/// Reads the piles, and says whether brackets marked them as a list. `commas_in_row` is what a comma
/// between the cells of a list is.
#[inline(always)]
pub(super) fn read<'a>(
    roles: &Roles,
    fields: impl Fields<'a>,
    commas_in_row: Commas,
    record: &mut Record,
) -> Result<bool, Stop> {
    let mut is_list = false;
    // A field for one pile that has several and no brackets, and how many they are.
    let mut several = None;
    for &field in &roles.piles {
        if let integers @ [_, ..] = fields.integers(field) {
            memory::extend(&mut record.piles, integers)?;
        } else if let Value::Cell(cell) = fields.value(field)
            && let Some(pile) = whole_integer(cell)
        {
            memory::push(&mut record.piles, pile)?;
        } else {
            let before = record.piles.len();
            let value = fields.value(field);
            let commas = match value {
                Value::Cells(_) => commas_in_row,
                _ if roles.holds_position(field) => Commas::InDoubt,
                _ => Commas::MayBeDecimal,
            };
            let has_brackets = read_any(value, commas, record)?;
            let count = record.piles.len() - before;
            is_list |= has_brackets;
            if count > 1
                && !has_brackets
                && roles.list != Some(field)
                && !roles.holds_position(field)
            {
                several = Some((field, count));
            }
        }
    }
    if let Some((field, count)) = several {
        check_several(&fields.value(field).text(), count, record);
    }
    Ok(is_list)
}

/// Appends the piles of any value, and says whether they stood in brackets.
fn read_any(value: Value, commas: Commas, record: &mut Record) -> Result<bool, Stop> {
    if !value.is_text() {
        json_numbers(value, record)?;
        return Ok(value.elements().is_some());
    }
    let text = value.text();
    if record.piles.is_empty()
        && !text.contains('\n')
        && plain_line::read(text.as_bytes(), true, commas, &mut record.piles).is_some()
    {
        return Ok(false);
    }
    let mut reader = PileReader::new(commas);
    reader.read_one_line(&text, record)?;
    let has_brackets = reader.is_list;
    reader.finish(record);
    Ok(has_brackets)
}

/// Fails the record unless the `count` piles in `text` are the whole position, and no one number.
fn check_several(text: &str, count: usize, record: &mut Record) {
    if count < record.piles.len() || number::has_thousands(text, ' ') {
        let doubt = format!("{} may be one pile or {count}", quote(text));
        record.fail(format!("{doubt}; write it in plain digits, or as a list in brackets"));
    }
}

/// Fails the record unless it has as many piles as its counts say. False if it has no count.
#[inline]
pub(super) fn check_counts<'a>(
    roles: &Roles,
    fields: impl Fields<'a>,
    record: &mut Record,
) -> bool {
    let mut is_counted = false;
    for &field in roles.counts.iter().filter(|&&field| !fields.value(field).is_empty()) {
        let stated = number_in(fields.value(field), record);
        let found = record.piles.len() as u64;
        if stated != found {
            let (name, piles) = (roles.label(field), counted(found, "pile"));
            record.fail(format!("{name} is {stated}, but the position has {piles}"));
        }
        is_counted = true;
    }
    is_counted
}

/// Appends an array's numbers, or a single one, to the piles.
pub(super) fn json_numbers(value: Value, record: &mut Record) -> Result<(), Stop> {
    let mut push = |element: Value| {
        let pile = number_in(element, record);
        memory::push(&mut record.piles, pile)
    };
    match value.elements() {
        Some(mut elements) => elements.try_for_each(push)?,
        None => push(value)?,
    }
    Ok(())
}

/// The number that `value` is. It is read from its text, never through a float.
fn number_in(value: Value, record: &mut Record) -> u64 {
    let text = value.text();
    if let Some(number) = whole_integer(&text) {
        return number;
    }
    let number =
        if value.is_text() { number::parse(text.trim()) } else { number::parse_ungrouped(&text) };
    record.accept(&text, number)
}
