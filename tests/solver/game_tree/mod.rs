//! Winners and winning moves of each kind of game, against a search that knows no theory.

mod breaking;
mod rules;
mod takes;

use std::collections::HashMap;

use primenim::{Convention, Move};

const CONVENTIONS: [Convention; 2] = [Convention::Normal, Convention::Misere];

/// The pile, and what is left of it.
type Choice = (usize, Vec<u64>);

fn choice(made: Move) -> Choice {
    (made.index, made.piles_left().collect())
}

struct Tree {
    /// For each pile, what its moves leave.
    options: Vec<Vec<Vec<u64>>>,
    convention: Convention,
    known: HashMap<Vec<u64>, bool>,
}

impl Tree {
    fn new(options: Vec<Vec<Vec<u64>>>, convention: Convention) -> Self {
        Self { options, convention, known: HashMap::new() }
    }

    fn wins(&mut self, mut piles: Vec<u64>) -> bool {
        piles.retain(|&pile| pile > 0);
        piles.sort_unstable();
        if !self.known.contains_key(&piles) {
            let is_stuck = piles.iter().all(|&pile| self.options[pile as usize].is_empty());
            let wins = is_stuck && self.convention == Convention::Misere
                || !self.winning(&piles).is_empty();
            self.known.insert(piles.clone(), wins);
        }
        self.known[&piles]
    }

    /// By pile, then fewest stones left, then fewest piles left, then their list.
    fn winning(&mut self, piles: &[u64]) -> Vec<Choice> {
        let mut choices = Vec::new();
        for (index, &pile) in piles.iter().enumerate() {
            for left in self.options[pile as usize].clone() {
                if !self.wins([&piles[..index], &left, &piles[index + 1..]].concat()) {
                    choices.push((index, left));
                }
            }
        }
        choices.sort_by_key(|(index, left)| {
            (*index, left.iter().sum::<u64>(), left.len(), left.clone())
        });
        choices
    }
}
