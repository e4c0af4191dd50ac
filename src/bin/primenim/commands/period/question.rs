//! What `period` asks of a game, and the finding.

use anyhow::{Context, ensure};
use primenim::{Convention, Guess, Period, Solver};

use crate::commands::advice::advise;
use crate::commands::factory::SolverFactory;
use crate::commands::outcomes::{letter, outcomes};
use crate::output::period::{Finding, Repetition, Terms};

/// What is asked of each game.
#[derive(Clone)]
pub struct Question {
    pub factory: SolverFactory,
    /// The convention, if it is the outcomes whose period is sought.
    pub outcomes: Option<Convention>,
    /// The last pile to look at, if a guess will do.
    pub guess_to: Option<u64>,
    pub with_terms: bool,
}

impl Question {
    pub fn find(&self, solver: &mut Solver, name: String) -> anyhow::Result<Finding> {
        self.factory.clock.start(solver);
        let proved = |Period { preperiod, period, .. }| Repetition { preperiod, period, saltus: 0 };
        let guessed = |Guess { preperiod, period, saltus, .. }| Repetition {
            preperiod,
            period: period.into(),
            saltus,
        };
        let period = self.factory.finish(match (self.guess_to, self.outcomes) {
            (Some(last), _) => solver.guess_period(last).map(|found| found.map(guessed)),
            (None, Some(convention)) => {
                solver.outcome_period(convention).map(|found| found.map(proved))
            }
            (None, None) => solver.period().map(|found| found.map(proved)),
        })?;
        let terms = period.filter(|_| self.with_terms).map(|period| self.terms(solver, period));
        Ok(Finding { name, period, seen_to: self.guess_to, terms: terms.transpose()? })
    }

    fn terms(&self, solver: &mut Solver, period: Repetition) -> anyhow::Result<Terms> {
        fn collect<T>(items: impl Iterator<Item = T>, last: u64) -> anyhow::Result<Vec<T>> {
            let mut all = Vec::new();
            all.try_reserve_exact((last as usize).saturating_add(1))
                .ok()
                .context("there is not enough memory for --values")?;
            all.extend(items);
            Ok(all)
        }
        let count = u128::from(period.preperiod) + period.period;
        let last = u64::try_from(count - 1).unwrap_or(u64::MAX);
        ensure!(
            last <= self.factory.max_table,
            "--values would list {count} piles; raise --max-table to allow it"
        );
        Ok(match self.outcomes {
            Some(convention) => {
                let outcomes = outcomes(solver, 0..=last, convention).map_err(advise)?;
                Terms::Outcomes(collect(outcomes.map(|(_, is_won)| letter(is_won)), last)?)
            }
            None => Terms::Values(collect(
                solver.values(0..=last).map_err(advise)?.map(|(_, value)| value.0),
                last,
            )?),
        })
    }
}
