//! What a table or a count has cost, and whether it may go on once that is the whole budget.

use std::time::{Duration, Instant};

use super::budget::Budget;
use super::forecast::{Costs, Curve, Point};
use super::pacer::{Pacer, Reading};
use super::progress::{Progress, Work};
use crate::error::Interrupt;

/// Nobody waits longer for a first line of output, unless they have said so.
const LONGEST_WAIT: Duration = Duration::from_secs(3600);

/// Work that was accepted is given up only if its cost has since grown past any error of a forecast.
const LONGEST_ONCE_ACCEPTED: Duration = LONGEST_WAIT.saturating_mul(10);

/// What some piles are worked out for. That decides what happens when the budget is spent.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Purpose {
    /// A search for a period. It ends there.
    Search,
    /// Nothing is printed until this pile is done. It goes on, unless the forecast is too long.
    Awaited(u64),
    /// They are printed as they come. It goes on.
    Printed,
}

/// One stretch of work, from the pile `first` on.
#[derive(Clone, Copy)]
pub(crate) struct Stint {
    pub(crate) first: u64,
    /// The last pile that may be needed, in this stint or a later one.
    pub(crate) last: u64,
    pub(crate) purpose: Purpose,
}

/// It runs over all the stints of one table, so a batch spends the budget only once.
#[derive(Default)]
pub(crate) struct Account {
    /// These count only the piles that were worked out, and not those from a file.
    costs: Costs,
    /// The wait up to this pile has been found short enough.
    accepted: u64,
    /// The curve behind the latest refusal.
    refused_by: Option<Curve>,
}

impl Account {
    /// Lets `work` do `stint`. It must keep the pacer's `done` up to date.
    pub(crate) fn run(
        &mut self,
        stint: Stint,
        budget: &mut Budget,
        work: impl FnOnce(&mut Pacer) -> Result<(), Interrupt>,
    ) -> Result<(), Interrupt> {
        let before = self.costs.latest;
        let started = Instant::now();
        let piles_below = |pile: u64| before.piles.saturating_add(pile.saturating_sub(stint.first));
        let point = |done: u64, steps: u64| Point {
            piles: piles_below(done),
            steps: before.steps + steps,
            time: before.time + started.elapsed(),
        };
        let time_to = |pile: u64, curve: Curve, now: Point| {
            curve.time_left(piles_below(pile).saturating_add(1), now.time)
        };

        let awaited = match stint.purpose {
            Purpose::Awaited(pile) if !budget.allows_long_waits() => Some(pile),
            _ => None,
        };
        if let Some(pile) = awaited
            && let Some(curve) = self.refused_by
        {
            self.check_wait(pile, Some(time_to(pile, curve, before)))?;
        }
        let allowance = budget.allowance();
        let report = &mut |reading: Reading| {
            let now = point(reading.done, reading.steps);
            let curve = match reading.leg {
                Some(leg) => {
                    self.costs.curve_within(piles_below(leg.start)..piles_below(leg.end), now)
                }
                None => {
                    self.costs.record(now);
                    self.costs.curve()
                }
            };
            let left = |pile| curve.map(|curve| time_to(pile, curve, now));
            if now.steps > allowance.steps
                && let Some(pile) = awaited
            {
                self.check_wait(pile, left(pile)).inspect_err(|_| self.refused_by = curve)?;
                self.accepted = self.accepted.max(pile);
            }
            budget.tell(match stint.purpose {
                Purpose::Search => Progress::new(Work::Period, reading.done, stint.last),
                _ => Progress {
                    left: left(stint.last),
                    ..Progress::new(Work::Table, reading.done, stint.last)
                },
            })
        };
        let mut pacer = Pacer::new(report);
        if stint.purpose == Purpose::Search {
            pacer = pacer.with_allowance(allowance.after(before.steps));
        }
        work(&mut pacer)?;
        let end = point(pacer.done as u64, pacer.spent());
        self.costs.record(end);
        Ok(())
    }

    /// Says whether to wait for `pile`.
    fn check_wait(&self, pile: u64, forecast: Option<Duration>) -> Result<(), Interrupt> {
        let longest = if pile <= self.accepted { LONGEST_ONCE_ACCEPTED } else { LONGEST_WAIT };
        match forecast {
            Some(wait) if wait <= longest => Ok(()),
            _ => Err(Interrupt::TooSlow(forecast)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wait_that_was_accepted_is_refused_once_the_cost_runs_away() {
        let stint = Stint { first: 0, last: 1 << 20, purpose: Purpose::Awaited(1 << 20) };
        let mut done = 0;
        let ended = Account::default().run(stint, &mut Budget::new(0), |pacer| {
            loop {
                // The budget is spent by pile 1,000, and pile 2,000 never ends.
                done = 2000.min(done + 1);
                pacer.done = done;
                pacer.spend(1_000_000)?;
            }
        });
        assert!(matches!(ended, Err(Interrupt::TooSlow(_))) && done == 2000, "{ended:?} {done}");
    }
}
