//! Whether a field that has no role may yet be meant to change the winner.

use super::games::Games;
use super::value::{Value, json_parts, json_string};
use crate::game::may_start_with_name;
use crate::input::piles::position;
use crate::input::vocabulary::{Hint, Meaning, says_misere};

/// What neither the record nor the options have settled.
#[derive(Clone, Copy)]
pub(super) struct Open {
    pub(super) game: bool,
    pub(super) convention: bool,
    /// The record has no piles, or only a lone `n`.
    pub(super) piles: bool,
}

/// What the field may be meant for.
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
                "may ask for misere play; if so, give --misere, or a 'misere' of true".into()
            }
            Self::Game => "may choose the game; if so, give --game, or a 'game'".into(),
            Self::Piles => "may hold the piles; if so, call it 'piles'".into(),
        }
    }

    /// The doubt about a slip for `name`, if `value` would suit that name, and the record lacks it.
    pub(super) fn on_slip(
        name: &'static str,
        value: Value,
        lacks: Open,
        games: &mut Games,
    ) -> Option<Self> {
        let text = value.text();
        let would_suit = match Meaning::of(name) {
            Meaning::Misere => {
                lacks.convention && ["true", "false"].contains(&&*text.to_lowercase())
            }
            Meaning::Game => lacks.game && (is_list(value) || names_game(&text, games)),
            _ => lacks.piles && position(&text).piles().is_ok(),
        };
        would_suit.then_some(Self::Slip(name))
    }

    /// The doubt about a field with this `value`, whose name gives this `hint`.
    #[inline]
    pub(super) fn on(hint: Hint, value: Value, open: Open, games: &mut Games) -> Option<Self> {
        if open.piles && (hint == Hint::Piles || is_list(value)) {
            return Some(Self::Piles);
        }
        if !open.game && !open.convention {
            return None;
        }
        Self::on_play(hint, value, open, games)
    }

    /// The same for the game and the convention alone, at any depth.
    fn on_play(hint: Hint, value: Value, open: Open, games: &mut Games) -> Option<Self> {
        if value.is_empty() {
            return None;
        }
        match (hint, value) {
            (Hint::Convention, _) if open.convention => Some(Self::Convention),
            (Hint::Moves, _) if open.game => Some(Self::Game),
            (_, Value::Json(json)) if json.starts_with('[') => {
                value.elements()?.find_map(|inner| Self::on_play(Hint::Nothing, inner, open, games))
            }
            (_, Value::Json(json)) if json.starts_with('{') => Self::in_object(json, open, games),
            _ => {
                let text = value.text();
                if open.convention && says_misere(&text) {
                    return Some(Self::Convention);
                }
                let is_other = open.game && names_game(&text, games);
                let is_default = is_other && games.get(&text).is_ok_and(|game| game.is_prime_nim());
                (is_other && !is_default).then_some(Self::Game)
            }
        }
    }

    fn in_object(json: &str, open: Open, games: &mut Games) -> Option<Self> {
        let mut parts = json_parts(json);
        while let (Some(key), Some(value)) = (parts.next(), parts.next()) {
            let key = json_string(key).unwrap_or_default();
            let hint = match Meaning::of(&key) {
                Meaning::Id | Meaning::Remark => continue,
                Meaning::Game => Hint::Moves,
                // This is how an answer spells its move.
                _ if key == "take" => Hint::Nothing,
                _ => Hint::of(&key),
            };
            if let Some(doubt) = Self::on_play(hint, Value::Json(value), open, games) {
                return Some(doubt);
            }
        }
        None
    }
}

/// Whether `text` is a game's name or a rule. Numbers alone could be anything.
fn names_game(text: &str, games: &mut Games) -> bool {
    may_start_with_name(text)
        && games.get(text).map_or_else(|error| error.has_two_readings(), |_| true)
}

/// Whether `value` could be several piles or takes.
fn is_list(value: Value) -> bool {
    let piles = |value: Value| position(&value.text()).piles().map_or(0, <[u64]>::len);
    match value.elements() {
        Some(mut elements) => elements.next().is_none_or(|first| {
            piles(first) > 0 || matches!(first, Value::Json(json) if !json.starts_with('"'))
        }),
        None => {
            value.text().starts_with(|c: char| c.is_ascii_digit() || c == '[') && piles(value) > 1
        }
    }
}
