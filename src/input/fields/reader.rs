//! Reading the values of one row or object, by their roles.

use super::games::Games;
use super::roles::Roles;
use super::unknown::{Doubt, Open};
use super::value::{Value, json_string};
use crate::game::Game;
use crate::game::convention::Convention;
use crate::input::digits::whole_integer;
use crate::input::piles::{Commas, PileReader, position};
use crate::input::record::Record;
use crate::input::settings::Settings;
use crate::input::source::{Stop, make_room_for_id};
use crate::input::vocabulary::Hint;
use crate::machine::memory;
use crate::text::number::{self, Flaw};
use crate::text::quote::{NOT_UTF8, counted, quote};

pub(crate) struct FieldReader {
    games: Games,
    reads_ids: bool,
    /// What the options leave to the records.
    open: Open,
    /// What a comma between the cells of a list is.
    pub(crate) commas_in_row: Commas,
    /// An empty list of piles is a position, and no missing value.
    pub(crate) allows_no_piles: bool,
}

impl FieldReader {
    pub(crate) fn new(settings: &Settings) -> Self {
        Self {
            games: Games::new(settings.timeout),
            reads_ids: !settings.skips_ids,
            open: Open {
                game: !settings.has_game,
                convention: !settings.has_convention,
                piles: false,
            },
            commas_in_row: Commas::Separate,
            allows_no_piles: false,
        }
    }

    /// Fills the empty `record`. `value` gives the value of each field.
    #[inline]
    pub(crate) fn read<'a>(
        &mut self,
        roles: &Roles,
        value: impl Fn(usize) -> Value<'a>,
        record: &mut Record,
    ) -> Result<(), Stop> {
        if let Some(field) = roles.id {
            self.id(value(field), record)?;
        }
        if let Some(field) = only_given(roles, &roles.games, &value, record) {
            self.game(value(field), record)?;
        }
        if let Some(field) = only_given(roles, &roles.conventions, &value, record) {
            convention(value(field), record);
        }
        let is_list = self.piles(roles, &value, record)?;
        let is_counted = check_counts(roles, &value, record);
        if !roles.unknown.is_empty() {
            self.check_unknown(roles, &value, record);
        }
        if record.piles.is_empty() && !is_list && !is_counted && !self.allows_no_piles {
            record.fail("the record has no piles".into());
        }
        Ok(())
    }

    #[inline]
    pub(crate) fn id(&self, value: Value, record: &mut Record) -> Result<(), Stop> {
        if !self.reads_ids {
            return Ok(());
        }
        let (Value::Cell(written) | Value::Cells(written) | Value::Json(written)) = value;
        make_room_for_id(written)?;
        record.id.clear();
        if !written.is_ascii() && written.contains(NOT_UTF8) {
            record.fail(format!("the id {} cannot be copied", quote(&value.text())));
        } else if let Value::Json(json) = value {
            push_on_one_line(&mut record.id, json);
        } else {
            push_as_json(&mut record.id, &value.text());
        }
        Ok(())
    }

    fn game(&mut self, value: Value, record: &mut Record) -> Result<(), Stop> {
        if value.elements().is_some() {
            json_numbers(value, record)?;
            let game = Game::from_takes(record.piles.drain(..));
            record.set_game(game);
        } else if let Value::Json(json) = value
            && !json.starts_with('"')
        {
            let json = quote(json);
            record.fail(format!("the game must be a string or an array of takes, not {json}"));
        } else {
            record.set_game(self.games.get(&value.text()));
        }
        Ok(())
    }

    /// Reads the piles, and says whether brackets marked them as a list.
    #[inline]
    fn piles<'a>(
        &self,
        roles: &Roles,
        value: impl Fn(usize) -> Value<'a>,
        record: &mut Record,
    ) -> Result<bool, Stop> {
        let mut is_list = false;
        // A field with several piles and no brackets, and how many they are.
        let mut several = None;
        for &field in &roles.piles {
            let before = record.piles.len();
            let value = value(field);
            if let Value::Cell(cell) = value
                && let Some(pile) = whole_integer(cell)
            {
                memory::push(&mut record.piles, pile)?;
            } else if let Value::Json(json) = value {
                is_list |= json.starts_with('[');
                json_numbers(value, record)?;
            } else {
                let has_brackets = self.cell_piles(value, record)?;
                let count = record.piles.len() - before;
                is_list |= has_brackets;
                if count > 1 && !has_brackets && roles.list != Some(field) {
                    several = Some((field, count));
                }
            }
        }
        if let Some((field, count)) = several {
            let text = value(field).text();
            if count < record.piles.len() || number::has_thousands(&text, ' ') {
                let doubt = format!("{} may be one pile or {count}", quote(&text));
                record.fail(format!("{doubt}; write it in plain digits, or as a list in brackets"));
            }
        }
        Ok(is_list)
    }

    /// Appends the piles in a cell's text, and says whether they stood in brackets.
    fn cell_piles(&self, cells: Value, record: &mut Record) -> Result<bool, Stop> {
        let is_row = matches!(cells, Value::Cells(_));
        let mut reader =
            PileReader::new(if is_row { self.commas_in_row } else { Commas::MayBeDecimal });
        reader.read(&cells.text(), record)?;
        let has_brackets = reader.is_list;
        reader.finish(record);
        Ok(has_brackets)
    }

    /// Fails the record if a field that has no role may be meant to have one.
    fn check_unknown<'a>(
        &mut self,
        roles: &Roles,
        value: impl Fn(usize) -> Value<'a>,
        record: &mut Record,
    ) {
        let lacks = Open {
            game: record.game.is_none(),
            convention: record.convention.is_none(),
            piles: roles.has_lone_n && roles.piles.iter().all(|&n| value(n).elements().is_none()),
        };
        let open = Open {
            game: lacks.game && self.open.game,
            convention: lacks.convention && self.open.convention,
            piles: lacks.piles,
        };
        for &(field, hint) in &roles.unknown {
            let value = value(field);
            let slip = match hint {
                Hint::Slip(name) => Doubt::on_slip(name, value, lacks, &mut self.games),
                _ => None,
            };
            if let Some(doubt) = slip.or_else(|| Doubt::on(hint, value, open, &mut self.games)) {
                let (name, cure) = (roles.label(field), doubt.cure());
                let is_json = matches!(value, Value::Json(_));
                let otherwise = if is_json {
                    "remove it".into()
                } else {
                    format!("give {}", roles.option_for(&roles.piles))
                };
                return record.fail(format!("{name} {cure}; if not, {otherwise}"));
            }
        }
        if let Some(&stray) = roles.strays.iter().find(|&&field| has_number(&value(field).text())) {
            let mut with_it = [&roles.piles[..], &[stray]].concat();
            with_it.sort_unstable();
            let [without, with] = [&roles.piles, &with_it].map(|columns| roles.option_for(columns));
            let name = roles.label(stray);
            record.fail(format!(
                "{name} has a number; if it is no pile, give {without}; if it is, {with}"
            ));
        }
    }
}

/// The one of these `fields`, all of one role, that has a value.
#[inline]
fn only_given<'a>(
    roles: &Roles,
    fields: &[usize],
    value: impl Fn(usize) -> Value<'a>,
    record: &mut Record,
) -> Option<usize> {
    let mut given = fields.iter().copied().filter(|&field| !value(field).is_empty());
    let first = given.next()?;
    if let Some(second) = given.next() {
        record.fail(roles.given_twice(first, second));
    }
    Some(first)
}

fn convention(value: Value, record: &mut Record) {
    let text = value.text();
    let is_any =
        |words: [&str; 4]| words.iter().any(|word| text.trim_ascii().eq_ignore_ascii_case(word));
    if is_any(["false", "no", "0", "0.0"]) {
        record.convention = Some(Convention::Normal);
    } else if is_any(["true", "yes", "1", "1.0"]) {
        record.convention = Some(Convention::Misere);
    } else {
        record.fail(format!("'misere' must be true, yes, 1, false, no or 0, not {}", quote(&text)));
    }
}

/// Fails the record unless it has as many piles as its counts say. False if it has no count.
#[inline]
fn check_counts<'a>(
    roles: &Roles,
    value: impl Fn(usize) -> Value<'a>,
    record: &mut Record,
) -> bool {
    let mut is_counted = false;
    for &field in roles.counts.iter().filter(|&&field| !value(field).is_empty()) {
        let stated = number_in(value(field), record);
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
fn json_numbers(value: Value, record: &mut Record) -> Result<(), Stop> {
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
    match value {
        Value::Json(json) if json_string(json).is_none() => {
            record.accept(json, number::parse_ungrouped(json))
        }
        _ => record.accept(&text, number::parse(text.trim())),
    }
}

/// Whether a cell holds numbers, good or bad, and not text.
fn has_number(text: &str) -> bool {
    let text = text.trim();
    !text.is_empty()
        && !text.starts_with(char::is_alphabetic)
        && (number::parse(text) != Err(Flaw::Malformed) || position(text).piles().is_ok())
}

/// Appends a cell's text as a JSON string, unless it is empty.
#[inline]
fn push_as_json(out: &mut String, text: &str) {
    if text.bytes().any(|byte| matches!(byte, b'"' | b'\\' | ..b' ')) {
        *out += &serde_json::Value::from(text).to_string();
    } else if !text.is_empty() {
        out.reserve(text.len() + 2);
        out.extend(["\"", text, "\""]);
    }
}

/// Appends a JSON value as it was written; if that took several lines, without the space between
/// its tokens.
fn push_on_one_line(out: &mut String, json: &str) {
    if !json.contains('\n') {
        return out.push_str(json);
    }
    let (mut is_in_string, mut is_escaped) = (false, false);
    for character in json.chars() {
        is_in_string ^= character == '"' && !is_escaped;
        is_escaped = character == '\\' && !is_escaped;
        if is_in_string || !character.is_ascii_whitespace() {
            out.push(character);
        }
    }
}
