//! Games and moves in words. People count piles from 1.

use primenim::{Convention, Game, Move};

/// The columns that text for people keeps to.
pub const WIDTH: usize = 80;

/// What the books call some games, by their canonical spelling.
const TITLES: [(&str, &str); 9] = [
    ("prime", "Prime Nim"),
    ("classic", "classic Nim"),
    ("nim", "Nim"),
    ("0.77", "Kayles (0.77)"),
    ("0.137", "Dawson's Chess (0.137)"),
    ("0.07", "Dawson's Kayles (0.07)"),
    ("0.007", "Treblecross (0.007)"),
    ("0.6", "Officers (0.6)"),
    ("grundy", "Grundy's game"),
];

/// The form of a verb: "take", or "takes" after a name.
#[derive(Clone, Copy)]
pub enum Person {
    Plain,
    Third,
}

/// The game's usual name, if it has one, such as "Prime Nim".
pub fn title(game: &Game) -> Option<&'static str> {
    let spelling = game.to_string();
    TITLES.into_iter().find(|&(game, _)| game == spelling).map(|(_, title)| title)
}

/// What a move is, and how the game ends.
pub fn how_to_play(game: &Game, convention: Convention) -> String {
    let end = if convention == Convention::Misere { "wins" } else { "loses" };
    // Several kinds of move are easier to read on a line each.
    let moves = game.describe().replace("; or ", ",\nor ");
    let gap = if moves.contains('\n') { '\n' } else { ' ' };
    format!("A move {moves}.{gap}Whoever cannot move {end}.")
}

/// "take 5 from pile 2, leaving 3", "split pile 1 into 1 and 7", or "replace pile 1 by 3 and 4".
pub fn of_move(made: Move, person: Person) -> String {
    of_move_in(&format!("pile {}", made.index + 1), made, person)
}

/// The same, with other words for the `pile`.
pub fn of_move_in(pile: &str, made: Move, person: Person) -> String {
    let Move { take, leaves, .. } = made;
    let s = match person {
        Person::Plain => "",
        Person::Third => "s",
    };
    if !made.splits() {
        return format!("take{s} {take} from {pile}, leaving {leaves}");
    }
    let left = listed(&parts(made, " piles of "));
    if made.adds_stones() {
        format!("replace{s} {pile} by {left}")
    } else if take == 0 {
        format!("split{s} {pile} into {left}")
    } else {
        format!("take{s} {take} from {pile}, leaving {left}")
    }
}

/// The piles that a move leaves. Three or more of one size are written once, as their count, then
/// `times`, then the size: "3×5".
pub fn parts(made: Move, times: &str) -> Vec<String> {
    let mut parts = Vec::new();
    for (size, count) in made.groups() {
        if count <= 2 {
            parts.extend(vec![size.to_string(); count as usize]);
        } else {
            parts.push(format!("{count}{times}{size}"));
        }
    }
    parts
}

/// "1, 2 and 3".
pub fn listed(items: &[impl ToString]) -> String {
    let words: Vec<String> = items.iter().map(ToString::to_string).collect();
    match words.split_last() {
        Some((last, others @ [_, ..])) => format!("{} and {last}", others.join(", ")),
        _ => words.concat(),
    }
}

/// Breaks each line that is too long between words. The rest of a broken line has twice its indent.
pub fn wrap(text: &str) -> String {
    let mut wrapped: Vec<String> = Vec::new();
    for line in text.split('\n') {
        if line.chars().count() <= WIDTH {
            wrapped.push(line.into());
            continue;
        }
        let indent = " ".repeat(line.len() - line.trim_start().len());
        let mut current = indent.clone();
        for word in line.split_whitespace() {
            let has_words = !current.trim().is_empty();
            if has_words && current.chars().count() + word.chars().count() > WIDTH {
                wrapped.push(current.trim_end().into());
                current = indent.repeat(2);
            }
            current += &format!("{word} ");
        }
        wrapped.push(current.trim_end().into());
    }
    wrapped.join("\n")
}
