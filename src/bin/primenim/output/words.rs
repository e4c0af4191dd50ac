//! Rules and moves in words. People count piles from 1.

use primenim::input::quote;
use primenim::{Convention, Move};

/// What a move takes in the game of this name.
pub fn takes(name: &str) -> String {
    match name {
        "prime" => "a prime number of stones".into(),
        "classic" => "1, 2 or 3 stones".into(),
        "nim" => "any positive number of stones".into(),
        "square" | "cube" | "triangular" | "factorial" => format!("a {name} number of stones"),
        "fibonacci" => "a Fibonacci number of stones".into(),
        _ => format!("an amount in {}", quote(name)),
    }
}

pub fn rules(name: &str, convention: Convention) -> String {
    let end = if convention == Convention::Misere { "wins" } else { "loses" };
    format!("A move takes {} from one pile; whoever cannot move {end}.", takes(name))
}

/// The words after "take".
pub fn taking(winning: Move) -> String {
    taking_from(winning.index, winning.take, winning.leaves)
}

pub fn taking_from(index: usize, take: u64, leaves: u64) -> String {
    format!("{take} from pile {}, leaving {leaves}", index + 1)
}
