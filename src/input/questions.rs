//! The two questions that a field or a title may raise: which game, and who wins at the end.

use super::vocabulary::{Meaning, Word, convention_of, game_in};
use crate::game::convention::Convention;
use crate::text::problem::{Hint, Problem};
use crate::text::quote::quote;

pub(super) fn prime_nim(goal: impl Into<String>) -> Hint {
    Hint::to(goal).option("--game", "prime")
}

pub(super) fn normal_play() -> Hint {
    Hint::to("let the last move win").flag("--no-misere")
}

pub(super) const ANOTHER_GAME: &str =
    "to set the moves, pass them to --game; for example, --game 1..3 allows taking 1 to 3 stones";

/// `label` may choose the game, perhaps as its `text` says. `first` is a hint that is likelier than the others.
pub(super) fn which_game(label: &str, text: &str, first: Option<Hint>) -> Problem {
    let text = text.trim();
    let is_named = game_in(text).is_some_and(|game| !game.is_prime_nim());
    let cause = if is_named {
        "looks like the name of a game"
    } else {
        "looks like a rule of the game, but is not applied automatically"
    };
    let named = is_named.then(|| {
        Hint::to(format!("play {} in every position", quote(text))).option("--game", text)
    });
    let other = named.or_else(|| first.is_none().then(|| ANOTHER_GAME.into()));
    let problem = Problem::new(format!("{label} {cause}"));
    problem.with_hints(first.into_iter().chain(other)).hint(prime_nim("play Prime Nim"))
}

/// `label` may ask for misère play, by its `name` or its `text`.
pub(super) fn which_convention(label: &str, name: Meaning, text: &str) -> Problem {
    let mut hints = [Hint::to("let the last move lose").flag("--misere"), normal_play()];
    let names_normal_play = name.words.has(Word::Normal) || name.words.has(Word::Wins);
    let is_false = convention_of(text) == Some(Convention::Normal);
    if names_normal_play != is_false {
        hints.reverse();
    }
    Problem::new(format!("{label} may ask for misere play")).with_hints(hints)
}
