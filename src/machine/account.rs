//! What a table or a count has cost, and whether it may go on once that is the whole budget.

use std::time::{Duration, Instant};

use super::budget::Budget;
use super::forecast::{Costs, Curve, Point};
use super::pacer::{Pacer, Reading};
use super::progress::{Progress, Work};
use crate::error::Interrupt;

/// Nobody waits longer for a first line of output, unless they have said so.
const LONGEST_WAIT: Duration = Duration::from_secs(3600);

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
    /// The wait up to this pile has been found short enough, so it is not refused later.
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

        if let Some(pile) = self.in_doubt(stint, budget)
            && let Some(curve) = self.refused_by
        {
            short_enough(Some(time_to(pile, curve, before)))?;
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
                && let Some(pile) = self.in_doubt(stint, budget)
            {
                short_enough(left(pile)).inspect_err(|_| self.refused_by = curve)?;
                self.accepted = pile;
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

    /// The pile that `stint` makes the user wait for, if that wait may yet be refused.
    fn in_doubt(&self, stint: Stint, budget: &Budget) -> Option<u64> {
        match stint.purpose {
            Purpose::Awaited(pile) if pile > self.accepted && !budget.allows_long_waits() => {
                Some(pile)
            }
            _ => None,
        }
    }
}

fn short_enough(forecast: Option<Duration>) -> Result<(), Interrupt> {
    match forecast {
        Some(wait) if wait <= LONGEST_WAIT => Ok(()),
        _ => Err(Interrupt::TooSlow(forecast)),
    }
}
