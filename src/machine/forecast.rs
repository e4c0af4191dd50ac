//! How long a table or a count will take, by how its cost has grown so far.
//!
//! The steps grow as some power of the piles. If 1,000 piles took 10^6 steps and 2,000 took 4·10^6,
//! the power is 2, and 20,000 piles will take 100 times as long as the 2,000 did. Steps give the power,
//! since they have no noise, and the clock gives only the time of a step.

use std::ops::Range;
use std::time::Duration;

/// The power is measured over the growth of the steps by this factor. That is long enough to smooth
/// a jump in the cost, and short enough to forget the quadratic start of a sparse space.
const GROWTH: f64 = 8.0;

/// Each point that is kept has this many times the steps of the one before.
const SPACING: f64 = 1.125;

/// What so many piles have cost in all.
#[derive(Clone, Copy, Default)]
pub(super) struct Point {
    pub(super) piles: u64,
    pub(super) steps: u64,
    pub(super) time: Duration,
}

/// The cost of some work so far.
pub(super) struct Costs {
    /// The method cannot be slower than this, whatever a jump in its cost suggests.
    highest_power: f64,
    earlier: Vec<Point>,
    pub(super) latest: Point,
}

/// The time of any number of piles: `seconds` for `piles`, and growing with this `power`.
#[derive(Clone, Copy)]
pub(super) struct Curve {
    piles: f64,
    seconds: f64,
    power: f64,
}

impl Costs {
    pub(super) fn new(highest_power: f64) -> Self {
        Self { highest_power, earlier: Vec::new(), latest: Point::default() }
    }

    pub(super) fn record(&mut self, now: Point) {
        if self.earlier.last().is_none_or(|last| now.steps as f64 > last.steps as f64 * SPACING) {
            self.earlier.push(now);
        }
        self.latest = now;
    }

    /// The curve through the latest point. `None` if one pile has had nearly all the work, and is
    /// still not done.
    pub(super) fn curve(&self) -> Option<Curve> {
        self.curve_through(self.latest)
    }

    /// The curve while the piles of `leg` are done in no order. Each costs about the same, so the
    /// share that is done `now` shows what the whole leg will cost.
    pub(super) fn curve_within(&self, leg: Range<u64>, now: Point) -> Option<Curve> {
        let start = self.latest;
        if now.steps < 2 * start.steps {
            // The leg has shown too little of itself.
            return self.curve();
        }
        let share = (now.piles - leg.start).max(1) as f64 / (leg.end - leg.start) as f64;
        let by_share = start.steps as f64 + (now.steps - start.steps) as f64 / share;
        // A leg may work long before its first pile is done, and then the share says too much.
        let growth = (leg.end as f64 / now.piles as f64).powf(self.highest_power);
        let steps = by_share.min(now.steps as f64 * growth);
        let time = seconds(now.time.as_secs_f64() * steps / now.steps as f64);
        self.curve_through(Point { piles: leg.end, steps: steps as u64, time })
    }

    fn curve_through(&self, end: Point) -> Option<Curve> {
        let is_early = |point: &&Point| point.steps as f64 * GROWTH <= end.steps as f64;
        let start = self.earlier.iter().rfind(is_early).copied().unwrap_or_default();
        if start.piles == end.piles && (end.piles == 0 || self.highest_power.is_infinite()) {
            return None;
        }
        let log_ratio = |end: u64, start: u64| (end as f64 / start as f64).ln();
        let power = log_ratio(end.steps, start.steps) / log_ratio(end.piles, start.piles);
        // With no earlier point the power is no number, and `max` makes it 1 too.
        Some(Curve {
            piles: end.piles as f64,
            seconds: end.time.as_secs_f64(),
            power: power.max(1.0).min(self.highest_power),
        })
    }
}

impl Curve {
    /// The time until so many `piles` are done, after the time `spent`.
    pub(super) fn time_left(self, piles: u64, spent: Duration) -> Duration {
        let in_all = self.seconds * (piles as f64 / self.piles).powf(self.power);
        seconds(in_all).saturating_sub(spent)
    }

    /// The same if no pile costs more than the latest. That needs no guess at the growth.
    pub(super) fn time_left_at_this_pace(self, piles: u64, spent: Duration) -> Duration {
        let in_all = self.seconds * (1.0 + self.power * (piles as f64 / self.piles - 1.0));
        seconds(in_all.max(0.0)).saturating_sub(spent)
    }
}

fn seconds(seconds: f64) -> Duration {
    Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The costs up to `last` piles, if a step takes a microsecond.
    fn costs(last: u64, steps: impl Fn(u64) -> u64) -> Costs {
        let mut costs = Costs::new(f64::INFINITY);
        for piles in 1..=last {
            costs.record(point(piles, steps(piles)));
        }
        costs
    }

    fn point(piles: u64, steps: u64) -> Point {
        Point { piles, steps, time: Duration::from_micros(steps) }
    }

    #[test]
    fn it_is_within_a_tenth_for_powers_and_after_a_quadratic_start() {
        let growths: [fn(u64) -> u64; 4] =
            [|n| 7 * n, |n| n * n, |n| n * n * n, |n| n * n.min(500)];
        for steps in growths {
            let costs = costs(10_000, steps);
            let left = costs.curve().unwrap().time_left(1_000_000, costs.latest.time);
            let ratio = left.as_micros() as f64 / (steps(1_000_000) - steps(10_000)) as f64;
            assert!((0.9..1.1).contains(&ratio), "{ratio}");
        }
    }

    #[test]
    fn a_part_of_a_leg_shows_the_power() {
        let costs = costs(100, |n| n * n);
        // A third of the piles from 100 to 1,600 have cost a third of the steps.
        let now = point(600, 10_000 + 850_000);
        let curve = costs.curve_within(100..1600, now).unwrap();
        assert_eq!(curve.time_left(16_000, Duration::ZERO).as_secs_f64().round(), 256.0);
    }

    #[test]
    fn a_jump_in_the_cost_shows_no_higher_power_than_the_method_has() {
        let mut costs = costs(1000, |n| if n < 900 { n } else { 1000 * (n - 899) });
        assert!(costs.curve().unwrap().power > 10.0);
        costs.highest_power = 2.0;
        let curve = costs.curve().unwrap();
        let [left, at_this_pace] = [Curve::time_left, Curve::time_left_at_this_pace].map(|time| {
            time(curve, 10_000, Duration::ZERO).div_duration_f64(costs.latest.time).round()
        });
        assert_eq!([left, at_this_pace], [100.0, 19.0]);
    }

    #[test]
    fn a_leg_with_no_pile_done_shows_no_higher_power_either() {
        let costs = Costs { highest_power: 2.0, ..costs(100, |n| n * n) };
        let curve = costs.curve_within(100..1600, point(100, 1_000_000)).unwrap();
        assert_eq!(curve.time_left(1600, Duration::ZERO).as_secs_f64().round(), 256.0);
    }

    #[test]
    fn a_pile_that_does_not_end_has_no_forecast() {
        let mut costs = costs(5, |n| n);
        assert!(costs.curve().is_some());
        (6..100).for_each(|steps| costs.record(point(5, steps)));
        assert!(costs.curve().is_none());
    }
}
