//! Whether a game's values decide its misère play too.
//!
//! They do if no move splits a pile, and every pile of value 0 that can move at all can move to
//! value 1. Sets of takes always pass. For any other game, the table shows how far that holds.

use crate::error::Error;
use crate::grundy::nimber::Nimber;
use crate::solver::context::Context;

/// Up to this pile, the table grows only as far as the check has come. Any octal game that can split
/// a pile has done so by then.
const EARLY: u64 = 512;

#[derive(Default)]
pub(crate) struct Tameness {
    /// The first pile that has not passed.
    next_pile: u64,
    /// That pile has been checked and has failed, so no later one needs a look.
    has_failed: bool,
}

impl Tameness {
    /// Whether all piles up to `last` pass.
    #[inline]
    pub(crate) fn holds_to(&mut self, last: u64, context: &mut Context) -> Result<bool, Error> {
        if context.game.is_subtraction() { Ok(true) } else { self.check_to(last, context) }
    }

    /// Whether that needs no more work to tell.
    pub(crate) fn is_known_to(&self, last: u64) -> bool {
        self.has_failed || last < self.next_pile
    }

    fn check_to(&mut self, last: u64, context: &mut Context) -> Result<bool, Error> {
        if self.has_failed {
            return Ok(last < self.next_pile);
        }
        let may_split = context.game.may_split();
        // Beyond the table, a period repeats piles that have passed, with all their options.
        let repeats = |first: u64, context: &mut Context| {
            context.grundy.tables().is_some_and(|tables| tables.values.is_beyond_table(first, last))
        };
        while self.next_pile <= last && !repeats(self.next_pile, context) {
            // Most games that fail do so early. For the others, the table is built in one go, so that
            // its cost is forecast. One that never splits needs that table whether it fails or not.
            if self.next_pile > EARLY || !may_split && last > context.budget.max_table {
                context.grundy.prepare(last, &mut context.budget)?;
            }
            if !passes(self.next_pile, may_split, context)? {
                self.has_failed = true;
                return Ok(false);
            }
            self.next_pile += 1;
        }
        Ok(true)
    }
}

fn passes(pile: u64, may_split: bool, context: &mut Context) -> Result<bool, Error> {
    context.grundy.prepare(pile, &mut context.budget)?;
    if may_split && context.splits(pile)? {
        return Ok(false);
    }
    Ok(context.grundy.value(pile) != Nimber(0)
        || context.move_to(pile, Nimber(1), None)?.is_some()
        || context.first_moves(pile, 1)?.is_empty())
}
