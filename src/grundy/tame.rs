//! Whether a game's values decide its misère play too.
//!
//! They do if no move splits a pile, and every pile of value 0 that can move at all can move to
//! value 1. Sets of takes always pass. For any other game, the table shows how far that holds.

use super::table::exact::Table;
use super::table::tabled::Tabled;
use crate::error::Error;
use crate::game::Options;
use crate::machine::limits::{Limits, Pacer};

pub(super) struct Tameness {
    /// Whether a pile of any value must be looked at, since its moves might split it.
    may_split: bool,
    /// The first pile that has not passed.
    next_pile: u64,
    /// That pile has been checked and has failed, so no later one needs a look.
    has_failed: bool,
}

impl Tameness {
    pub(super) fn new(may_split: bool) -> Self {
        Self { may_split, next_pile: 0, has_failed: false }
    }

    /// Whether all piles up to `last` pass.
    pub(super) fn holds_to(
        &mut self,
        last: u64,
        tabled: &mut Tabled<impl Table>,
        options: &mut Options,
        limits: &mut Limits,
    ) -> Result<bool, Error> {
        // Build the table in one go, unless the game may split: most of those fail at a small pile.
        if !self.may_split && !self.has_failed {
            tabled.prepare(last, limits)?;
        }
        // Beyond the table, a period repeats piles that have passed, with all their options.
        while self.next_pile <= last
            && !self.has_failed
            && !tabled.is_beyond_table(self.next_pile, last)
        {
            let pile = self.next_pile;
            tabled.prepare(pile, limits)?;
            let (mut splits, mut can_move, mut reaches_one) = (false, false, false);
            let is_zero = tabled.value(pile) == 0;
            if self.may_split || is_zero {
                limits.check_time()?;
                let visit = &mut |made: crate::game::Move| {
                    (splits, can_move) = (splits || made.splits(), true);
                    reaches_one |= tabled.value(made.leaves) == 1;
                    Ok(())
                };
                let listed =
                    options.for_each(pile, &mut Pacer::new(&mut |_| limits.go_on()), visit);
                listed.map_err(|interrupt| interrupt.before(pile))?;
            }
            self.has_failed = splits || is_zero && can_move && !reaches_one;
            self.next_pile += u64::from(!self.has_failed);
        }
        Ok(self.next_pile > last || !self.has_failed)
    }
}
