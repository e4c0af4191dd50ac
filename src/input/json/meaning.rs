//! The meaning of one sound JSON value. Numbers are read from their text, never through a float.

use std::borrow::Cow;
use std::fmt;

use serde::de::{Deserializer, Error, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use super::frame::{self, Place};
use super::keys::Fields;
use crate::convention::Convention;
use crate::game::Game;
use crate::input::record::Record;
use crate::input::source::Stop;
use crate::quote::{counted, quote};
use crate::{memory, number};

/// Bounds the memory for finding a repeated key.
const MOST_KEYS: usize = 100_000;

pub(super) fn read(text: &str, record: &mut Record) -> Result<(), Stop> {
    if text.starts_with('[') {
        return numbers(text, record);
    }
    if !text.starts_with('{') {
        record.fail(|| format!("a position is an array or an object, not {}", quote(text)));
        return Ok(());
    }
    let fields = serde_json::Deserializer::from_str(text).deserialize_map(Entries);
    let fields = fields.map_err(|error| frame::cause(&error)).and_then(|entries| {
        // The id first, so that an error carries it.
        if let Some((_, id)) = entries.iter().find(|(key, _)| key == "id") {
            record.id = on_one_line(id);
        }
        Fields::sort(&entries, record)
    });
    match fields {
        Ok(fields) => apply(fields, record)?,
        Err(cause) => record.fail(|| cause),
    }
    Ok(())
}

fn apply(fields: Fields, record: &mut Record) -> Result<(), Stop> {
    match fields.game {
        None | Some("null") => {}
        Some(game) => read_game(game, record)?,
    }
    record.convention = match fields.misere {
        None | Some("null") => None,
        Some("true") => Some(Convention::Misere),
        Some("false") => Some(Convention::Normal),
        Some(other) => {
            record.fail(|| format!("'misere' must be true or false, not {}", quote(other)));
            None
        }
    };
    numbers(fields.piles.or(fields.n).unwrap_or("[]"), record)?;
    if let (Some(_), Some(n)) = (fields.piles, fields.n) {
        let (count, found) = (scalar(n, record), record.piles.len());
        if count != found as u64 {
            record.fail(|| {
                format!("'n' is {count}, but the position has {}", counted(found as u64, "pile"))
            });
        }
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
        record.fail(|| {
            format!("the game must be a string or an array of takes, not {}", quote(text))
        });
    }
    Ok(())
}

/// Appends an array's numbers, or a single one, to the piles.
fn numbers(text: &str, record: &mut Record) -> Result<(), Stop> {
    let mut push = |element: &str| {
        let pile = scalar(element, record);
        memory::push(&mut record.piles, pile).is_ok()
    };
    // The syntax is sound, so only memory can fail.
    let fits = match text.starts_with('[') {
        true => serde_json::Deserializer::from_str(text).deserialize_seq(Elements(push)).is_ok(),
        false => push(text),
    };
    if fits { Ok(()) } else { Err(Stop::Memory) }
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
    if !text.contains('\n') {
        return text.into();
    }
    let mut place = Place::Between;
    text.chars()
        .filter(|&c| {
            place = place.after(c.try_into().unwrap_or(u8::MAX));
            place != Place::Between || !c.is_ascii_whitespace()
        })
        .collect()
}

/// Hands each element's text to a function, which says whether to go on.
struct Elements<F>(F);

impl<'de, F: FnMut(&str) -> bool> Visitor<'de> for Elements<F> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an array")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut elements: A) -> Result<(), A::Error> {
        while let Some(element) = elements.next_element::<&RawValue>()? {
            if !self.0(element.get()) {
                return Err(A::Error::custom("stopped"));
            }
        }
        Ok(())
    }
}

/// Collects lower-case keys with their values' text. Unlike a map, it keeps repeated keys.
struct Entries;

impl<'de> Visitor<'de> for Entries {
    type Value = Vec<(String, &'de str)>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        let mut entries = Vec::new();
        while let Some((mut key, value)) = map.next_entry::<String, &RawValue>()? {
            if entries.len() == MOST_KEYS {
                return Err(A::Error::custom(format!(
                    "the object has more than the limit of {MOST_KEYS} keys"
                )));
            }
            key.make_ascii_lowercase();
            entries.push((key, value.get()));
        }
        Ok(entries)
    }
}
