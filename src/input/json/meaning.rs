//! The meaning of one sound JSON value. Numbers are read from their text, never through a float.

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde_json::value::RawValue;

use super::frame::Quoting;
use super::keys::Fields;
use crate::game::Game;
use crate::game::convention::Convention;
use crate::input::record::Record;
use crate::input::source::{Stop, make_room_for_id};
use crate::machine::memory;
use crate::text::number;
use crate::text::quote::quote;

/// Bounds the memory for finding a repeated key.
const MOST_KEYS: usize = 100_000;

pub(super) fn read(text: &str, record: &mut Record) -> Result<(), Stop> {
    if text.starts_with('[') {
        return numbers(text, record);
    }
    if !text.starts_with('{') {
        record.fail(format!("a position is an array or an object, not {}", quote(text)));
        return Ok(());
    }
    let mut parts = parts(text);
    let mut entries = BTreeMap::new();
    while let (Some(key), Some(value)) = (parts.next(), parts.next()) {
        let key = string(key).unwrap_or(key.into()).to_ascii_lowercase();
        if entries.len() == MOST_KEYS {
            record.fail(format!("the object has more than the limit of {MOST_KEYS} keys"));
            break;
        } else if entries.contains_key(&key) {
            record.fail(format!("the key {} is repeated", quote(&key)));
        }
        entries.entry(key).or_insert(value);
    }
    record.id = entries.get("id").map_or(String::new(), |id| on_one_line(id));
    apply(Fields::sort(entries, record), record)?;
    Ok(make_room_for_id(record.id.as_bytes())?)
}

/// The text of a sound array's elements, or of a sound object's keys and values in turns.
fn parts(mut rest: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        // One byte stands before each: a bracket, a comma or a colon.
        let text = rest.trim_start().get(1..)?;
        let mut values = serde_json::Deserializer::from_str(text).into_iter::<&RawValue>();
        let value = values.next()?.ok()?;
        rest = &text[values.byte_offset()..];
        Some(value.get())
    })
}

fn apply(fields: Fields, record: &mut Record) -> Result<(), Stop> {
    if let Some(game) = fields.game {
        read_game(game, record)?;
    }
    match fields.misere.unwrap_or("null") {
        "null" => {}
        "true" => record.convention = Some(Convention::Misere),
        "false" => record.convention = Some(Convention::Normal),
        other => record.fail(format!("'misere' must be true or false, not {}", quote(other))),
    }
    match fields.piles.or(fields.n) {
        Some(piles) => numbers(piles, record)?,
        None => record.fail("the object has no 'piles'".into()),
    }
    if fields.piles.is_some()
        && let Some(n) = fields.n
    {
        let count = scalar(n, record);
        record.check_count("n", count);
    }
    Ok(())
}

fn read_game(text: &str, record: &mut Record) -> Result<(), Stop> {
    if text.starts_with('[') {
        numbers(text, record)?;
        let game = Game::from_takes(record.piles.drain(..));
        record.set_game(game);
    } else if let Some(name) = string(text) {
        record.read_game(&name);
    } else {
        record.fail(format!("the game must be a string or an array of takes, not {}", quote(text)));
    }
    Ok(())
}

/// Appends an array's numbers, or a single one, to the piles.
fn numbers(text: &str, record: &mut Record) -> Result<(), Stop> {
    let mut push = |element: &str| {
        let pile = scalar(element, record);
        memory::push(&mut record.piles, pile)
    };
    if text.starts_with('[') {
        parts(text).try_for_each(push)?;
    } else {
        push(text)?;
    }
    Ok(())
}

fn scalar(text: &str, record: &mut Record) -> u64 {
    match string(text) {
        Some(string) => record.accept(&string, number::parse(string.trim())),
        None => record.accept(text, number::parse_ungrouped(text)),
    }
}

fn string(text: &str) -> Option<Cow<'_, str>> {
    let inside = text.strip_prefix('"')?.strip_suffix('"')?;
    if inside.contains('\\') {
        serde_json::from_str(text).ok().map(Cow::Owned)
    } else {
        Some(inside.into())
    }
}

/// The value as it was written; if that took several lines, without the space between its tokens.
fn on_one_line(text: &str) -> String {
    let is_spread = text.contains('\n');
    let mut quoting = Quoting::Between;
    let stays = |&c: &char| {
        quoting = quoting.after(c.try_into().unwrap_or(u8::MAX));
        !is_spread || quoting != Quoting::Between || !c.is_ascii_whitespace()
    };
    text.chars().filter(stays).collect()
}
