//! The piles in the fields of one row or object.

use super::value::{Fields, Value};
use crate::input::piles::{Commas, PileReader};
use crate::input::record::Record;
use crate::input::source::Stop;
use crate::machine::memory;
use crate::text::number::{self, may_be_one_number};
use crate::text::problem::Problem;
use crate::text::quote::counted;

/// Reads the piles, and says whether a field had them as a list. `commas` is what one between the
/// cells of a list is.
#[inline(always)]
pub(super) fn read(fields: &Fields, commas: Commas, record: &mut Record) -> Result<bool, Stop> {
    let roles = fields.roles;
    // The latest field with a list, and how many piles that has.
    let mut list = None;
    for &field in &roles.piles {
        let (value, before) = (fields.value(field), record.piles.len());
        let mut has_brackets = false;
        if let integers @ [_, ..] = fields.integers(field) {
            memory::extend(&mut record.piles, integers)?;
            has_brackets = value.written().starts_with('[');
        } else if let Ok(pile) = value.written().parse() {
            memory::push(&mut record.piles, pile)?;
        } else if !value.is_empty() {
            let is_one = !matches!(value, Value::Cells(_)) && !roles.has_all_piles(field);
            if is_one && may_be_one_number(&value.text()) {
                number_in(value, record);
            }
            has_brackets = read_any(value, commas, record)?;
        }
        if has_brackets || record.piles.len() > before + 1 {
            list = Some((field, record.piles.len() - before));
        }
    }
    let Some((field, count)) = list else { return Ok(false) };
    // Lists under `case1` and `case2` are more likely two positions than one.
    if count < record.piles.len() && !roles.are_chosen && !roles.names.is_empty() {
        let cause = format!(
            "{} holds a list, so it could be a whole position by itself",
            roles.names.label(field)
        );
        let each = [&roles.piles[..], &[field]].map(|piles| roles.names.as_piles(piles));
        record.add_problem(&Problem::new(cause).with_hints(each.into_iter().flatten()));
    }
    Ok(true)
}

/// How many piles `value` has, if it can be read as piles.
pub(super) fn count_in(value: Value) -> Option<usize> {
    let mut record = Record::default();
    read_any(value, Commas::Separate, &mut record).ok()?;
    record.piles().ok().map(<[u64]>::len)
}

/// Appends the piles of any value, and says whether they stood in brackets.
fn read_any(value: Value, commas_in_row: Commas, record: &mut Record) -> Result<bool, Stop> {
    if !value.is_text() {
        json_numbers(value, record)?;
        return Ok(value.elements().is_some());
    }
    let commas = if matches!(value, Value::Cells(_)) { commas_in_row } else { Commas::InDoubt };
    let mut reader = PileReader::new(commas);
    reader.read_one_line(&value.text(), record)?;
    let has_brackets = reader.is_list;
    reader.finish(record);
    Ok(has_brackets)
}

/// Fails the record unless it has as many piles as its counts say. False if it has no count.
#[inline(always)]
pub(super) fn check_counts(fields: &Fields, record: &mut Record) -> bool {
    let mut is_counted = false;
    for &field in fields.roles.counts.iter().filter(|&&field| !fields.value(field).is_empty()) {
        let (stated, found) = (number_in(fields.value(field), record), record.piles.len() as u64);
        if stated != found {
            let (name, piles) = (fields.roles.names.label(field), counted(found, "pile"));
            let problem = Problem::new(format!("{name} is {stated}, but the position has {piles}"));
            record.add_problem(
                &problem
                    .with_hints(fields.roles.confirming_piles())
                    .hint(format!("if {name} is the number of piles, correct it")),
            );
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
    let parse = if value.is_text() { number::parse } else { number::parse_ungrouped };
    text.parse().unwrap_or_else(|_| record.accept(&text, parse(text.trim())))
}
