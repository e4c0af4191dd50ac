//! What an object's keys mean, and which unknown ones are safe to ignore.

use std::collections::BTreeMap;

use crate::game::Game;
use crate::input::note::{Note, NoteKind};
use crate::input::record::Record;
use crate::input::vocabulary::{LISTS, MISERE};
use crate::text::number;
use crate::text::quote::quote;
use crate::text::slip::meant;

const GAME: [&str; 2] = ["game", "takes"];

/// A record has a note for this many unknown keys at most: enough to show that there are over 20.
const MOST_NOTES: usize = 21;

/// The text of an object's values, by meaning.
#[derive(Default)]
pub(super) struct Fields<'a> {
    pub(super) piles: Option<&'a str>,
    pub(super) n: Option<&'a str>,
    pub(super) game: Option<&'a str>,
    pub(super) misere: Option<&'a str>,
}

impl<'a> Fields<'a> {
    /// Sorts lower-case keys with their values, and notes the unknown ones in `record`.
    pub(super) fn sort(mut entries: BTreeMap<String, &'a str>, record: &mut Record) -> Self {
        entries.retain(|key, value| {
            let is_null_game = GAME.contains(&key.as_str()) && *value == "null";
            key != "id" && !is_null_game
        });
        let mut remove_one_of = |names: &[&str]| {
            let given: Vec<_> =
                names.iter().filter_map(|&name| entries.remove_entry(name)).collect();
            if let [(first, _), (second, _), ..] = &given[..] {
                record.fail(format!("one thing is given twice, as '{first}' and as '{second}'"));
            }
            given.first().map(|&(_, value)| value)
        };
        let fields = Self {
            piles: remove_one_of(&LISTS),
            n: remove_one_of(&["n"]),
            game: remove_one_of(&GAME),
            misere: remove_one_of(&["misere"]),
        };
        for (index, (key, value)) in entries.iter().enumerate() {
            if let Some(advice) = fields.advice(key, value, record) {
                record.fail(format!("unknown key {}{advice}", quote(key)));
            } else if index < MOST_NOTES {
                let message = format!("the key {} is unknown, and ignored", quote(key));
                record.notes.push(Note::new(NoteKind::UnknownKey, message));
            }
        }
        fields
    }

    /// Why an unknown key is refused, if ignoring it may well change the winner.
    fn advice(&self, key: &str, value: &str, record: &Record) -> Option<String> {
        let string = value.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
        let text = string.filter(|string| string.len() < 16).unwrap_or_default().to_lowercase();
        if MISERE.iter().any(|word| key.contains(word) || text == *word) || text == r"mis\u00e8re" {
            return Some("; for misere play, set 'misere' to true".into());
        }
        let is_number = |text: &str| number::parse_ungrouped(text.trim().trim_matches('"')).is_ok();
        let items = value.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')).map(str::trim);
        let is_list = || items.is_some_and(|items| items.split_terminator(',').all(is_number));
        let is_game = || string.is_some_and(|name| Game::parse(name, record.deadline()).is_ok());
        // Whether the object lacks the key `known`, and the value would suit it.
        let would_suit = |known: &str| match known {
            "misere" => self.misere.is_none() && matches!(value, "true" | "false"),
            "game" | "takes" => self.game.is_none() && (is_list() || is_game()),
            _ => self.piles.is_none() && (is_list() || is_number(value)),
        };
        for known in LISTS.into_iter().chain(GAME).chain(["misere"]) {
            // `name` is one letter from `game`, but is a common key in its own right.
            let is_slip = key != "name" && meant(key, [known]).is_some();
            if is_slip && would_suit(known) {
                return Some(format!("; did you mean '{known}'?"));
            }
        }
        let lacks_list = self.piles.is_none() && self.n.is_none_or(|n| !n.starts_with('['));
        if lacks_list && items.is_some() {
            return Some(" has an array; if it holds the piles, call it 'piles'".into());
        }
        None
    }
}
