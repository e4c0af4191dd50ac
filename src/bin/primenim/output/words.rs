//! Rules and moves in words. People count piles from 1.

use primenim::{Convention, Game, Move};

/// The columns that text for people keeps to.
pub const WIDTH: usize = 80;

/// The form of a verb: "take", or "takes" after a name.
#[derive(Clone, Copy)]
pub enum Person {
    Plain,
    Third,
}

pub fn rules(game: &Game, convention: Convention) -> String {
    let end = if convention == Convention::Misere { "wins" } else { "loses" };
    format!("A move {}; whoever cannot move {end}.", game.describe())
}

/// "take 5 from pile 2, leaving 3", or "split pile 1 into 1 and 7".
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
    if take == 0 {
        format!("split{s} {pile} into {left}")
    } else {
        format!("take{s} {take} from {pile}, leaving {left}")
    }
}

/// The piles that a move leaves. Three or more of one size are their count, `times` and that size.
pub fn parts(made: Move, times: &str) -> Vec<String> {
    let (mut parts, mut left) = (Vec::new(), made.piles_left().peekable());
    while let Some(size) = left.next() {
        match 1 + std::iter::from_fn(|| left.next_if_eq(&size)).count() {
            few @ ..=2 => parts.extend(vec![size.to_string(); few]),
            many => parts.push(format!("{many}{times}{size}")),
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

/// Breaks each line that is too long between words. An indented line goes on further indented.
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
            if !current.trim().is_empty() && current.chars().count() + word.chars().count() > WIDTH
            {
                wrapped.push(std::mem::replace(&mut current, indent.repeat(2)).trim_end().into());
            }
            current += &format!("{word} ");
        }
        wrapped.push(current.trim_end().into());
    }
    wrapped.join("\n")
}
