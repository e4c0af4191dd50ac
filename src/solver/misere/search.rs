//! Misère play by a search of the game [tree](crate::solver::tree), for the games whose values do
//! not decide it.
//!
//! A position is won as soon as one move is found to lead to a lost one. Most lost positions have a
//! nim-sum of 0 or 1, as in tame games, so those are tried first. That is only an order, and no
//! result rests on it.

use crate::error::Interrupt;
use crate::machine::memory;
use crate::machine::pacer::{Allowance, Pacer};
use crate::solver::context::Context;
use crate::solver::position::{After, largest};
use crate::solver::tree::{Cursor, Finding, Tree};

/// The moves are gone through in rounds: those to a nim-sum of 0, those to 1, and the others.
const LAST_ROUND: u32 = 2;

/// Whether the player to move wins.
#[derive(Clone, Copy)]
struct IsWon(bool);

impl Finding for IsWon {
    const OF_EMPTY: Self = Self(true);
    const IGNORES_STAR_PAIRS: bool = true;
}

#[derive(Default)]
pub(crate) struct Search(Tree<IsWon>);

impl Search {
    /// As for [`Tree::start`].
    pub(crate) fn start(&mut self, allowance: Allowance) {
        self.0.start(allowance);
    }

    /// Whether the player to move wins `position`, if that takes no more than so many `steps`.
    pub(crate) fn wins(
        &mut self,
        position: After,
        steps: u64,
        context: &mut Context,
    ) -> Result<bool, Interrupt> {
        self.0.run(largest(position.piles), steps, context, |tree, pacer| {
            search(tree.position_of(position.groups())?, tree, pacer)
        })
    }

    pub(crate) fn memory(&self) -> usize {
        self.0.memory()
    }
}

/// A depth-first search. It keeps its own stack, since a game may last for millions of moves.
fn search(root: u32, tree: &mut Tree<IsWon>, pacer: &mut Pacer) -> Result<bool, Interrupt> {
    let mut stack = vec![(Cursor::at_start_of(root), 0)];
    while let Some((cursor, round)) = stack.last_mut() {
        let position = cursor.position as usize;
        if tree.known[position].finding.is_some() {
            stack.pop();
            continue;
        }
        let is_in_round = |nim_sum: u32| nim_sum.min(LAST_ROUND) == *round;
        let Some(option) = tree.next_option(cursor, is_in_round, pacer)? else {
            if *round == LAST_ROUND {
                tree.known[position].finding = Some(IsWon(false));
            }
            *round += 1;
            *cursor = Cursor::at_start_of(cursor.position);
            continue;
        };
        match tree.known[option as usize].finding {
            Some(IsWon(true)) => cursor.step(),
            Some(IsWon(false)) => tree.known[position].finding = Some(IsWon(true)),
            // This move comes up again once that position is known.
            None => memory::push(&mut stack, (Cursor::at_start_of(option), 0))?,
        }
    }
    Ok(matches!(tree.known[root as usize].finding, Some(IsWon(true))))
}
