//! Whether a game's values decide its misère play too.
//!
//! They do if no move splits a pile, and every pile of value 0 that can move at all can move to
//! value 1. Sets of takes always pass. For any other game, the table shows how far that holds.

use crate::error::Error;
use crate::grundy::method::Grundy;
use crate::grundy::nimber::Nimber;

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
    pub(crate) fn holds_to(&mut self, last: u64, grundy: &mut Grundy) -> Result<bool, Error> {
        if grundy.game.is_subtraction() { Ok(true) } else { self.check_to(last, grundy) }
    }

    fn check_to(&mut self, last: u64, grundy: &mut Grundy) -> Result<bool, Error> {
        if self.has_failed {
            return Ok(last < self.next_pile);
        }
        let may_split = grundy.game.may_split();
        // Beyond the table, a period repeats piles that have passed, with all their options.
        while self.next_pile <= last && !grundy.is_beyond_table(self.next_pile, last) {
            // Most games that fail do so early. For the others, the table is built in one go, so that
            // its cost is forecast. One that never splits needs that table whether it fails or not.
            if self.next_pile > EARLY || !may_split && last > grundy.budget.max_table {
                grundy.prepare(last)?;
            }
            if !passes(self.next_pile, may_split, grundy)? {
                self.has_failed = true;
                return Ok(false);
            }
            self.next_pile += 1;
        }
        Ok(true)
    }
}

fn passes(pile: u64, may_split: bool, grundy: &mut Grundy) -> Result<bool, Error> {
    grundy.prepare(pile)?;
    if may_split && grundy.splits(pile)? {
        return Ok(false);
    }
    Ok(grundy.value(pile) != Nimber(0)
        || grundy.move_to(pile, Nimber(1), None)?.is_some()
        || grundy.first_moves(pile, 1)?.is_empty())
}
