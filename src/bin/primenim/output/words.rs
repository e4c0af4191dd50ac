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
    let (Move { take, leaves, .. }, pile) = (made, made.index + 1);
    let s = match person {
        Person::Plain => "",
        Person::Third => "s",
    };
    match made.split {
        None => format!("take{s} {take} from pile {pile}, leaving {leaves}"),
        Some([a, b]) if take == 0 => format!("split{s} pile {pile} into {a} and {b}"),
        Some([a, b]) => format!("take{s} {take} from pile {pile}, leaving {a} and {b}"),
    }
}

/// "1, 2 and 3".
pub fn listed(numbers: &[u64]) -> String {
    let words: Vec<String> = numbers.iter().map(u64::to_string).collect();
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
