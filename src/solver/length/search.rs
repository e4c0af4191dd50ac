//! Lengths by a search of the game [tree](crate::solver::tree), for several piles or moves that split.
//!
//! The loser needs the length of every option, and the winner that of every lost one. In normal play
//! the nim-sum says which those are.

use super::rank::Rank;
use crate::error::{Error, Interrupt, Limit, Obstacle, Work};
use crate::game::convention::Convention;
use crate::machine::budget::DEFAULT_MAX_TABLE;
use crate::machine::memory;
use crate::machine::pacer::Pacer;
use crate::machine::refusals::Refusals;
use crate::solver::context::Context;
use crate::solver::position::{After, largest};
use crate::solver::tree::{Cursor, Finding, Tree};

/// A length. Each move of the game has a position in memory, so it is short enough for a [`Rank`].
#[derive(Clone, Copy)]
struct Moves(u32);

impl Finding for Moves {
    const OF_EMPTY: Self = Self(0);
    const IGNORES_STAR_PAIRS: bool = false;
}

pub(super) struct Search {
    convention: Convention,
    tree: Tree<Moves>,
    /// The lengths of the first piles, each alone.
    lone_piles: Vec<u32>,
    refused: Refusals<Vec<u64>>,
}

impl Search {
    pub(super) fn new(convention: Convention) -> Self {
        Self { convention, tree: Tree::default(), lone_piles: Vec::new(), refused: Refusals::new() }
    }

    /// The length of `piles`, which are in rising order.
    pub(super) fn solve(&mut self, piles: Vec<u64>, context: &mut Context) -> Result<u64, Error> {
        let pile = largest(&piles);
        if let Some(obstacle) = self.refused.get(&piles) {
            return Err(refusal(pile, obstacle, context));
        }
        let convention = self.convention;
        let found = ask(&mut self.tree, pile, context, |tree, pacer| {
            search(tree.position_of(After::no_move(&piles).groups())?, convention, tree, pacer)
        });
        // A batch drops a solver that holds much memory, and would lose its refusals too.
        if self.refused.note(piles, &found) {
            self.tree = Tree::default();
        }
        found.map(u64::from)
    }

    /// The length of a `position` that the latest search has gone through. Its piles above `largest` have no move.
    pub(super) fn known(&mut self, position: After, largest: u64) -> Result<u64, Error> {
        let in_play = position.groups().filter(|&(pile, _)| pile <= largest);
        let number =
            self.tree.position_of(in_play).map_err(|interrupt| interrupt.before(largest))?;
        Ok(self.tree.known[number as usize].finding.map_or(u64::MAX, |moves| moves.0.into()))
    }

    /// Finds the length of each lone pile up to `last`, all in one question.
    pub(super) fn solve_lone_piles(
        &mut self,
        last: u64,
        context: &mut Context,
    ) -> Result<(), Error> {
        let Self { convention, tree, lone_piles, .. } = self;
        if last < lone_piles.len() as u64 {
            return Ok(());
        }
        ask(tree, last, context, |tree, pacer| {
            (lone_piles.len() as u64..=last).try_for_each(|pile| {
                let position = tree.position_of([(pile, 1)].into_iter())?;
                Ok(memory::push(lone_piles, search(position, *convention, tree, pacer)?)?)
            })
        })
    }

    pub(super) fn of_lone_pile(&self, pile: u64) -> u64 {
        self.lone_piles[pile as usize].into()
    }

    pub(super) fn memory(&self) -> usize {
        self.tree.memory() + size_of_val(&self.lone_piles[..])
    }
}

/// Does the `work` of one question on piles up to `pile`, with half the budget.
fn ask<T>(
    tree: &mut Tree<Moves>,
    pile: u64,
    context: &mut Context,
    work: impl FnOnce(&mut Tree<Moves>, &mut Pacer) -> Result<T, Interrupt>,
) -> Result<T, Error> {
    tree.start(context.budget.allowance().half());
    tree.run(pile, u64::MAX, context, work).map_err(|interrupt| match interrupt {
        Interrupt::Spent(limit) => {
            // A search goes through all smaller piles, so it cannot get this far with any limit.
            let is_final = limit == Limit::Piles && pile > DEFAULT_MAX_TABLE;
            refusal(pile, Obstacle { work: Work::Search, limit, got_to: 0, is_final }, context)
        }
        other => other.before(pile),
    })
}

fn refusal(pile: u64, obstacle: Obstacle, context: &Context) -> Error {
    Error::LengthOutOfReach {
        pile,
        max_table: context.budget.max_table,
        obstacle,
        table_time: None,
    }
}

/// A depth-first search. Beside each position, its stack has the best option so far.
fn search(
    root: u32,
    convention: Convention,
    tree: &mut Tree<Moves>,
    pacer: &mut Pacer,
) -> Result<u32, Interrupt> {
    let mut stack = vec![(Cursor::at_start_of(root), Rank::NONE)];
    let mut length = 0;
    while let Some((cursor, best)) = stack.last_mut() {
        let position = cursor.position as usize;
        let known = tree.known[position];
        if let Some(Moves(moves)) = known.finding {
            length = moves;
            stack.pop();
            continue;
        }
        let is_known_won = convention == Convention::Normal && known.nim_sum != 0;
        let is_needed = |nim_sum: u32| !is_known_won || nim_sum == 0;
        let Some(option) = tree.next_option(cursor, is_needed, pacer)? else {
            tree.known[position].finding = Some(Moves(best.length_before()));
            continue;
        };
        match tree.known[option as usize].finding {
            Some(Moves(moves)) => {
                *best = Rank::of(moves, convention).min(*best);
                cursor.step();
            }
            // This move comes up again once that position is known.
            None => memory::push(&mut stack, (Cursor::at_start_of(option), Rank::NONE))?,
        }
    }
    Ok(length)
}
