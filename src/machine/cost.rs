//! What a table or a count has cost, and whether it may go on once that is the whole budget.

use std::time::{Duration, Instant};

use super::budget::Budget;
use super::forecast::{Costs, Curve, Point};
use super::pacer::{Allowance, Pacer, Report};
use super::progress::Progress;
use crate::error::{Error, Interrupt, Limit, Work};

/// Nobody waits longer for a first line of output, unless they have said so.
const LONGEST_WAIT: Duration = Duration::from_secs(3600);

/// A forecast may assume growth that never comes. So work that would end within this time at its
/// present pace is never refused.
const SHORTEST_REFUSED: Duration = Duration::from_secs(300);

/// Work that was accepted is given up only if its forecast has since grown to this. That is far more
/// than the usual error of a forecast.
const LONGEST_ONCE_ACCEPTED: Duration = LONGEST_WAIT.saturating_mul(10);

/// The steps of a short start on a table that is refused, to forecast its time. Some hundredths of a second.
pub(crate) const TRIAL_STEPS: u64 = 10_000_000;

/// What some work does once the budget is spent.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum WhenSpent {
    /// It is a search, and ends once the table has cost so many steps in all.
    Stop(u64),
    /// Nothing is printed until this pile is done. It goes on, unless the forecast is too long.
    Forecast(u64),
    /// Its piles are printed as they come, so it goes on.
    GoOn,
}

/// How far a table is to grow.
#[derive(Clone, Copy)]
pub(crate) struct Target {
    /// The last pile that may be needed, now or later.
    pub(crate) last: u64,
    pub(crate) when_spent: WhenSpent,
    /// The caller is to see the table after one stage.
    pub(crate) is_one_stage: bool,
}

/// How far to grow a table of `len` piles for `pile`: a quarter more at least, so that a rising batch grows it rarely.
pub(crate) fn looking_ahead(pile: u64, len: u64) -> u64 {
    pile.max(len + len / 4)
}

/// How some work has ended, short of an error.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub(crate) enum Ending {
    Done,
    BudgetSpent,
    /// It was declined, with this forecast.
    LongWait(Option<Duration>),
}

impl Ending {
    /// For a caller that has no other way to `pile`.
    pub(crate) fn or_refusal(self, pile: u64) -> Result<(), Error> {
        let Self::LongWait(forecast) = self else { return Ok(()) };
        Err(Error::TooSlow { pile, forecast, may_reach_few: false })
    }
}

/// Where one run of work began. It turns that run's own counts into those of the whole table.
#[derive(Clone, Copy)]
struct Start {
    first_pile: u64,
    /// What the table had cost before.
    before: Point,
    at: Instant,
}

impl Start {
    /// How many piles will have been worked out once the table reaches `pile`.
    fn piles_below(self, pile: u64) -> u64 {
        self.before.piles.saturating_add(pile.saturating_sub(self.first_pile))
    }

    /// The table's cost, now that this run has reached `pile` in so many `steps`.
    fn cost_at(self, pile: u64, steps: u64) -> Point {
        Point {
            piles: self.piles_below(pile),
            steps: self.before.steps + steps,
            time: self.before.time + self.at.elapsed(),
        }
    }

    /// The forecast of the time from `now` until `pile` is done.
    fn time_to(self, pile: u64, curve: Curve, now: Point) -> Duration {
        curve.time_left(self.piles_below(pile).saturating_add(1), now.time)
    }
}

/// The cost of all the growth of one table, so that a batch spends the budget only once.
pub(crate) struct TableCost {
    /// These count only the piles that were worked out, and not those from a file.
    costs: Costs,
    /// The wait up to this pile has been found short enough.
    accepted: u64,
    /// The curve behind the latest refusal.
    refused_by: Option<Curve>,
}

impl TableCost {
    /// For work whose steps grow with this power of its piles at most.
    pub(crate) fn new(highest_power: f64) -> Self {
        Self { costs: Costs::new(highest_power), accepted: 0, refused_by: None }
    }

    /// The time that so many `more` piles would take.
    pub(crate) fn forecast(&self, more: u64) -> Option<Duration> {
        let Point { piles, time, .. } = self.costs.latest;
        Some(self.costs.curve()?.time_left(piles.saturating_add(more), time))
    }

    /// Whether the wait from `now` until `pile` is done must be refused.
    fn is_too_long(&self, start: Start, pile: u64, curve: Curve, now: Point) -> bool {
        let longest = if pile <= self.accepted { LONGEST_ONCE_ACCEPTED } else { LONGEST_WAIT };
        let at_least = curve.time_left_at_this_pace(start.piles_below(pile), now.time);
        start.time_to(pile, curve, now) > longest && at_least > SHORTEST_REFUSED
    }

    /// Takes in a `report` of the work, and gives the curve that its cost follows.
    fn curve_after(&mut self, start: Start, report: &Report, now: Point) -> Option<Curve> {
        let Some(leg) = &report.leg else {
            self.costs.record(now);
            return self.costs.curve();
        };
        self.costs.curve_within(start.piles_below(leg.start)..start.piles_below(leg.end), now)
    }

    /// Decides whether to wait for `pile`, and remembers that. A refusal comes as an error.
    fn accept_wait(
        &mut self,
        start: Start,
        pile: u64,
        curve: Option<Curve>,
        now: Point,
    ) -> Result<(), Ending> {
        let left = curve.map(|curve| start.time_to(pile, curve, now));
        if curve.is_none_or(|curve| self.is_too_long(start, pile, curve, now)) {
            self.refused_by = curve;
            return Err(Ending::LongWait(left));
        }
        if left <= Some(LONGEST_WAIT) {
            self.accepted = self.accepted.max(pile);
        }
        Ok(())
    }

    /// Lets `work` go from the pile `first` towards `target`. It must keep the pacer's `done` up to date.
    pub(crate) fn run(
        &mut self,
        first: u64,
        target: Target,
        budget: &mut Budget,
        work: impl FnOnce(&mut Pacer) -> Result<(), Interrupt>,
    ) -> Result<Ending, Interrupt> {
        let before = self.costs.latest;
        let start = Start { first_pile: first, before, at: Instant::now() };
        let awaited = match target.when_spent {
            WhenSpent::Forecast(pile) if !budget.allows_long_waits() => Some(pile),
            _ => None,
        };
        if let (Some(pile), Some(curve)) = (awaited, self.refused_by)
            && self.is_too_long(start, pile, curve, before)
        {
            return Ok(Ending::LongWait(Some(start.time_to(pile, curve, before))));
        }
        let allowance = budget.allowance();
        let is_capped = budget.is_capped && matches!(target.when_spent, WhenSpent::Forecast(_));
        let mut ending = if is_capped { Ending::LongWait(None) } else { Ending::BudgetSpent };
        let on_report = &mut |report: Report| {
            let now = start.cost_at(report.done, report.steps);
            let curve = self.curve_after(start, &report, now);
            if let Some(pile) = awaited
                && now.steps > allowance.steps
                && let Err(refusal) = self.accept_wait(start, pile, curve, now)
            {
                ending = refusal;
                return Err(Interrupt::Spent(Limit::Steps));
            }
            let left = curve.map(|curve| start.time_to(target.last, curve, now));
            let progress = Progress::new(Work::Table, report.done, target.last);
            budget.tell(match target.when_spent {
                WhenSpent::Stop(_) => Progress { work: Work::Period, ..progress },
                _ => Progress { left, ..progress },
            })
        };
        let mut pacer = Pacer::new(on_report);
        if let WhenSpent::Stop(steps) = target.when_spent {
            pacer = pacer.with_allowance(allowance.at_most(steps).after(before.steps));
        } else if is_capped {
            pacer = pacer
                .with_allowance(Allowance { bytes: u64::MAX, ..allowance.after(before.steps) });
        }
        match work(&mut pacer) {
            Err(Interrupt::Spent(_)) => return Ok(ending),
            worked => worked?,
        }
        let end = start.cost_at(pacer.done as u64, pacer.spent());
        self.costs.record(end);
        Ok(Ending::Done)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wait_that_was_accepted_is_refused_once_the_cost_runs_away() {
        let when_spent = WhenSpent::Forecast(1 << 20);
        let target = Target { last: 1 << 20, when_spent, is_one_stage: false };
        let mut done = 0;
        let ended = TableCost::new(f64::INFINITY).run(0, target, &mut Budget::new(0), |pacer| {
            loop {
                // The budget is spent by pile 1,000, and pile 2,000 never ends.
                done = 2000.min(done + 1);
                pacer.done = done;
                pacer.spend(1_000_000)?;
            }
        });
        assert!(matches!(ended, Ok(Ending::LongWait(_))) && done == 2000, "{ended:?} {done}");
    }
}
