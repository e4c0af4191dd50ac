//! Finding the quotient of a game that has only a few kinds of pile, the *generators*.
//!
//! All its lost positions are found at once, as one [diagram](super::diagrams). Two positions are in
//! one class exactly if adding them shifts that set alike. Nothing here has to be trusted: what it
//! proposes goes to the checker.

use std::collections::HashMap;

use super::diagrams::{Diagrams, EVERYTHING, LONGEST_LIST, Level, NOTHING, Node, Question};
use super::monoid::{Class, Proposal};
use crate::error::Interrupt;
use crate::machine::pacer::Pacer;
use crate::solver::interner::Interner;

/// The table of products has the square of this many entries.
const MOST_CLASSES: usize = 6000;

/// The recursion goes one level deeper for each generator, so this also bounds the stack.
pub(super) const MOST_GENERATORS: usize = 128;

/// The options of one generator. Each has the counts of the generators before it.
pub(super) type Moves = Interner<u16>;

/// The quotient of the game in which each generator has its `moves`.
pub(super) fn find(moves: &[Moves], pacer: &mut Pacer) -> Result<Proposal, Interrupt> {
    let top = moves.len() as Level;
    let diagrams = &mut Diagrams::new(pacer)?;
    let mut empty_position = EVERYTHING;
    for level in 1..=top {
        empty_position = diagrams.node(level, &[empty_position, NOTHING], 1)?;
    }
    // That is all that makes it misère play: the player who has no move has won.
    let lost = lost(diagrams, moves, top, empty_position)?;

    let mut nodes = vec![lost];
    let mut classes = HashMap::from([(lost, 0)]);
    let mut actions = vec![Vec::new(); moves.len()];
    let mut is_lost = Vec::new();
    while let Some(&node) = nodes.get(is_lost.len()) {
        if nodes.len() > MOST_CLASSES {
            return Err(Interrupt::WildQuotient);
        }
        is_lost.push(diagrams.has_empty_position(node));
        for (generator, action) in (1..).zip(&mut actions) {
            let shifted = diagrams.shift(node, generator, 1)?;
            action.push(*classes.entry(shifted).or_insert_with(|| {
                nodes.push(shifted);
                nodes.len() as Class - 1
            }));
        }
    }
    Ok(Proposal { actions, is_lost })
}

/// The lost positions of the generators up to `level`, if those in `won` are declared won.
///
/// With k piles of the last generator, a position of the others is won too if a move in one of those k
/// wins. So the lost positions for each k follow from those for k − 1, and in the end they repeat.
fn lost(
    diagrams: &mut Diagrams,
    moves: &[Moves],
    level: Level,
    won: Node,
) -> Result<Node, Interrupt> {
    if won == EVERYTHING {
        return Ok(NOTHING);
    }
    if level == 0 {
        return Ok(EVERYTHING);
    }
    diagrams.remembered(Question::Lost(level, won), |diagrams| {
        let lengths = diagrams.lengths(won, level);
        let mut list = Vec::new();
        // For each k so far, all that its entry depends on.
        let mut states = Vec::new();
        loop {
            let k = list.len();
            let previous = list.last().copied().unwrap_or(NOTHING);
            let state = (lengths.place(k), previous);
            if let Some(lead_in) = states.iter().position(|&earlier| earlier == state) {
                return diagrams.node(level, &list, lead_in);
            }
            if k == LONGEST_LIST {
                return Err(Interrupt::WildQuotient);
            }
            states.push(state);
            let by_move = winning(diagrams, moves, level, previous)?;
            let all_won = diagrams.unite(diagrams.entry(won, level, k), by_move)?;
            list.push(lost(diagrams, moves, level - 1, all_won)?);
        }
    })
}

/// The positions beside which some move of `generator` leads into the set `lost`.
fn winning(
    diagrams: &mut Diagrams,
    moves: &[Moves],
    generator: Level,
    lost: Node,
) -> Result<Node, Interrupt> {
    let options = &moves[usize::from(generator) - 1];
    diagrams.remembered(Question::Winning(generator, lost), |diagrams| {
        let mut all = NOTHING;
        for option in 0..options.len() as u32 {
            diagrams.pacer.spend(generator.into())?;
            let mut shifted = lost;
            for (part, &count) in (1..generator).zip(options.get(option)).rev() {
                shifted = diagrams.shift(shifted, part, count)?;
            }
            all = diagrams.unite(all, shifted)?;
        }
        Ok(all)
    })
}
