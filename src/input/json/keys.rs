//! What an object's keys mean, and which unknown ones are safe to ignore.

use crate::game::Game;
use crate::input::note::{Note, NoteKind};
use crate::input::record::Record;
use crate::input::vocabulary::{LISTS, MISERE};
use crate::number;
use crate::quote::quote;
use crate::slip::meant;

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
    pub(super) fn sort(entries: &[(String, &'a str)], record: &mut Record) -> Result<Self, String> {
        let mut keys: Vec<&str> = entries.iter().map(|(key, _)| key.as_str()).collect();
        keys.sort_unstable();
        if let Some(pair) = keys.windows(2).find(|pair| pair[0] == pair[1]) {
            return Err(format!("the key {} is repeated", quote(pair[0])));
        }

        let (mut fields, mut unknown) = (Self::default(), Vec::new());
        for &(ref key, value) in entries {
            let (field, what) = match key.as_str() {
                "id" => continue,
                "n" => (&mut fields.n, "the count is"),
                "misere" => (&mut fields.misere, "misere is"),
                key if GAME.contains(&key) && value == "null" => continue,
                key if GAME.contains(&key) => (&mut fields.game, "the game is"),
                key if LISTS.contains(&key) => (&mut fields.piles, "the piles are"),
                key => {
                    unknown.push((key, value));
                    continue;
                }
            };
            if field.replace(value).is_some() {
                return Err(format!("{what} given twice, again as '{key}'"));
            }
        }
        unknown.iter().try_for_each(|&(key, value)| fields.check_unknown(key, value))?;
        for (key, _) in unknown.iter().take(MOST_NOTES) {
            let message = format!("the key {} is unknown, and ignored", quote(key));
            record.notes.push(Note::new(NoteKind::UnknownKey, message));
        }

        let stray_array = unknown.iter().find(|(_, value)| value.starts_with('['));
        match (fields.piles, fields.n, stray_array) {
            (None, n, Some((key, _))) if n.is_none_or(|n| !n.starts_with('[')) => Err(format!(
                "unknown key {} has an array; if it holds the piles, call it 'piles'",
                quote(key)
            )),
            (None, None, _) => Err("the object has no 'piles'".into()),
            _ => Ok(fields),
        }
    }

    /// Refuses an unknown key if ignoring it may well change the winner.
    fn check_unknown(&self, key: &str, value: &str) -> Result<(), String> {
        let string = value.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
        let text = string.filter(|string| string.len() < 16).unwrap_or_default().to_lowercase();
        if MISERE.iter().any(|word| key.contains(word) || text == *word) || text == r"mis\u00e8re" {
            let key = quote(key);
            return Err(format!("unknown key {key}; for misere play, set 'misere' to true"));
        }
        let is_number = |text: &str| number::parse_ungrouped(text.trim().trim_matches('"')).is_ok();
        let is_list = || {
            let inside = value.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
            inside
                .is_some_and(|inside| inside.trim().is_empty() || inside.split(',').all(is_number))
        };
        let is_game = || string.is_some_and(|name| name.parse::<Game>().is_ok());
        let is_meant = |known: &&str| match *known {
            _ if key == "name" || meant(key, [*known]).is_none() => false,
            "misere" => self.misere.is_none() && matches!(value, "true" | "false"),
            "game" | "takes" => self.game.is_none() && (is_list() || is_game()),
            _ => self.piles.is_none() && (is_list() || is_number(value)),
        };
        match LISTS.into_iter().chain(GAME).chain(["misere"]).find(is_meant) {
            Some(meant) => Err(format!("unknown key {}; did you mean '{meant}'?", quote(key))),
            None => Ok(()),
        }
    }
}
