//! Whether a field that has no role may yet be meant to change the winner.

use hashbrown::HashMap;

use super::games::Games;
use super::value::{Value, json_string};
use crate::game::may_start_with_name;
use crate::input::piles::{after_label, position};
use crate::input::syntax::parts;
use crate::input::vocabulary::{Hint, Meaning, convention_of, says_misere};
use crate::text::number::{self, Flaw};

/// What is not settled for a record.
#[derive(Clone, Copy, Default)]
pub(super) struct Open {
    pub(super) game: bool,
    pub(super) convention: bool,
    /// The record has only a lone pile, as under `n`.
    pub(super) piles: bool,
}

/// What a field may be meant for.
#[derive(Clone, Copy)]
pub(super) enum Doubt {
    Slip(&'static str),
    Convention,
    Game,
    Piles,
}

impl Doubt {
    /// What to do if the field is meant so.
    pub(super) fn cure(self) -> String {
        match self {
            Self::Slip(name) => format!("may be a slip; if so, call it '{name}'"),
            Self::Convention => {
                "may ask for misere play; if so, give each record a 'misere', or all --misere"
                    .into()
            }
            Self::Game => {
                "may choose the game; if so, give each record a 'game', or all --game".into()
            }
            Self::Piles => "may hold the piles, or a batch; if so, name it with --columns, or pick the batch out with jq".into(),
        }
    }
}

/// Looks into unknown fields, and remembers the names and the games that it has met there.
pub(super) struct Inspector {
    games: Games,
    /// For each key within a value, its hint; `None` for an id or a remark.
    hints: HashMap<String, Option<Hint>>,
}

impl Inspector {
    pub(super) fn new(games: Games) -> Self {
        Self { games, hints: HashMap::new() }
    }

    /// The doubt about a field with this `value`, whose name gives this `hint`. The record itself
    /// `lacks` some things, and those of them which nothing else gives are `open`.
    #[inline]
    pub(super) fn doubt(
        &mut self,
        hint: Hint,
        value: Value,
        lacks: Open,
        open: Open,
    ) -> Option<Doubt> {
        if let Hint::Slip(name) = hint
            && self.would_suit(name, value, lacks)
        {
            return Some(Doubt::Slip(name));
        }
        if open.piles
            && !value.is_empty()
            && (hint == Hint::Piles && has_number(value) || is_list(value))
        {
            return Some(Doubt::Piles);
        }
        if open.game || open.convention { self.doubt_on_play(hint, value, open) } else { None }
    }

    /// Whether `value` would suit the known `name`, and the record lacks that.
    fn would_suit(&mut self, name: &str, value: Value, lacks: Open) -> bool {
        let text = value.text();
        match name {
            "misere" => lacks.convention && convention_of(&text).is_some(),
            "game" | "takes" => lacks.game && (is_list(value) || self.names_game(&text)),
            _ => lacks.piles && has_number(value),
        }
    }

    /// The doubt about the game or the convention, at any depth.
    fn doubt_on_play(&mut self, hint: Hint, value: Value, open: Open) -> Option<Doubt> {
        let says_something = || !value.is_empty() && value.written() != "\"\"";
        let says_loses = || value.text().to_lowercase().starts_with("los");
        match (hint, value) {
            (Hint::Convention, _) if open.convention && says_something() => Some(Doubt::Convention),
            (Hint::Last, _) if open.convention && says_loses() => Some(Doubt::Convention),
            (Hint::Moves, _) if open.game && says_something() => Some(Doubt::Game),
            _ if value.is_text() => self.doubt_on_text(&value.text(), open),
            (_, Value::Json(json)) if json.starts_with('{') => self.doubt_on_object(json, open),
            _ => value.elements()?.find_map(|inner| self.doubt_on_play(Hint::Nothing, inner, open)),
        }
    }

    fn doubt_on_text(&mut self, text: &str, open: Open) -> Option<Doubt> {
        if open.convention && says_misere(text) {
            return Some(Doubt::Convention);
        }
        let is_game = open.game && self.names_game(text);
        let is_default = is_game && self.games.get(text).is_ok_and(|game| game.is_prime_nim());
        (is_game && !is_default).then_some(Doubt::Game)
    }

    fn doubt_on_object(&mut self, json: &str, open: Open) -> Option<Doubt> {
        let mut parts = parts(json);
        while let (Some(key), Some(value)) = (parts.next(), parts.next()) {
            // This is how an answer spells its move.
            let is_move = key == "\"take\"" && number::is_digits(value);
            if !is_move
                && let Some(hint) = self.hint_of_inner(key)
                && let Some(doubt) = self.doubt_on_play(hint, Value::Json(value), open)
            {
                return Some(doubt);
            }
        }
        None
    }

    fn hint_of_inner(&mut self, key: &str) -> Option<Hint> {
        const MOST_KEPT: usize = 4096;
        const LONGEST_KEPT: usize = 100;

        if let Some(&hint) = self.hints.get(key) {
            return hint;
        }
        let name = json_string(key).unwrap_or_default();
        let hint = match Meaning::of(&name) {
            Meaning::Id | Meaning::Remark => None,
            Meaning::Game => Some(Hint::Moves),
            _ => Some(Hint::of(&name)),
        };
        if self.hints.len() < MOST_KEPT && key.len() <= LONGEST_KEPT {
            self.hints.insert(key.into(), hint);
        }
        hint
    }

    /// Whether `text` is a game's name or a rule. Numbers alone could be anything.
    fn names_game(&mut self, text: &str) -> bool {
        may_start_with_name(text)
            && self.games.get(text).map_or_else(|error| error.has_two_readings(), |_| true)
    }
}

/// Whether `value` holds numbers, good or bad, and not text.
pub(super) fn has_number(value: Value) -> bool {
    let text = value.text();
    let text = text.trim();
    let is_words = text.starts_with(char::is_alphabetic) && after_label(text).is_none();
    !text.is_empty()
        && !is_words
        && (number::parse(text) != Err(Flaw::Malformed) || position(text).piles().is_ok())
}

/// Whether `value` could be several piles or takes.
fn is_list(value: Value) -> bool {
    if let Some(mut elements) = value.elements() {
        return elements.next().is_none_or(|first| !first.is_text() || has_number(first));
    }
    let text = value.text();
    text.starts_with(|c: char| c.is_ascii_digit() || c == '[')
        && text.contains([' ', ',', ';'])
        && matches!(position(&text).piles(), Ok([_, _, ..]))
}
