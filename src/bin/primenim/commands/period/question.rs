//! What `period` asks of a game, and the finding.

use anyhow::ensure;
use primenim::{Convention, Error, Guess, Hint, Period, Problem, Solver};

use crate::commands::factory::SolverFactory;
use crate::commands::outcomes::{letter, outcomes};
use crate::output::period::{Finding, PeriodWriter, Repetition, Terms};
use crate::terminal::hints::Limits;
use crate::terminal::report::Usage;

/// What is to repeat.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Subject {
    Values,
    Outcomes(Convention),
    /// The piles' classes in the misère quotient.
    Classes,
}

/// What is asked of each game.
#[derive(Clone)]
pub struct Question {
    pub factory: SolverFactory,
    pub subject: Subject,
    /// The last pile to look at, if a guess will do.
    pub guess_to: Option<u64>,
    pub with_terms: bool,
}

impl Question {
    pub fn find(&self, mut solver: Solver, name: String) -> anyhow::Result<Found> {
        let finding = self.seek(&mut solver, name)?;
        self.with_listing(finding, solver)
    }

    pub fn seek(&self, solver: &mut Solver, name: String) -> anyhow::Result<Finding> {
        self.factory.clock.start(solver);
        let proved = |found: Option<Period>| {
            found.map(|Period { preperiod, period, .. }| Repetition {
                preperiod,
                period,
                saltus: 0,
            })
        };
        let guessed = |found: Option<Guess>| {
            found.map(|Guess { preperiod, period, saltus, .. }| Repetition {
                preperiod,
                period: period.into(),
                saltus,
            })
        };
        let mut quotient = None;
        let sought = match (self.subject, self.guess_to) {
            (Subject::Values, None) => solver.period().map(proved),
            (Subject::Values, Some(last)) => solver.guess_period(last).map(guessed),
            (Subject::Outcomes(convention), None) => match solver.outcome_period(convention) {
                Err(Error::NotTame) => {
                    self.factory.progress.clear();
                    return Err(no_quotient(solver, self.factory.max_table).into());
                }
                found => found.map(proved),
            },
            (Subject::Outcomes(convention), Some(last)) => {
                solver.guess_outcome_period(last, convention).map(guessed)
            }
            (Subject::Classes, _) => match solver.misere_quotient() {
                Err(Error::NoPeriodTheorem) => {
                    let problem = Problem::new(
                        "--misere seeks the period of a misere quotient, which works only for octal games",
                    );
                    let hint = Hint::to("seek the period of who wins each pile").flag("--outcomes");
                    return Err(Usage(problem.hint(hint)).into());
                }
                found => found.map(|found| proved(quotient.insert(Box::new(found)).period)),
            },
        };
        let period = self.factory.finish(sought)?;
        Ok(Finding { name, period, seen_to: self.guess_to, quotient })
    }

    /// Adds the terms, if they were asked for. `solver` has made the `finding`.
    pub fn with_listing(&self, finding: Finding, mut solver: Solver) -> anyhow::Result<Found> {
        let mut listing = None;
        if self.with_terms
            && let Some(period) = finding.period
        {
            let count = u128::from(period.preperiod) + period.period;
            let last = u64::try_from(count - 1).unwrap_or(u64::MAX);
            ensure!(
                last <= self.factory.max_table,
                Problem::new(format!(
                    "--values would list {count} piles, which is above the table limit"
                ))
                .hint(Hint::to("list them all").option("--max-table", last))
            );
            // The terms are listed only after the earlier games' lines, which may take any time.
            solver.set_deadline(None);
            listing = Some(Box::new(Listing { solver, last, subject: self.subject }));
        }
        Ok(Found { finding, listing })
    }
}

/// Why the outcomes of misère play have no proved period, once the quotient has been sought.
fn no_quotient(solver: &mut Solver, max_table: u64) -> Usage {
    let could_go_on = solver.misere_quotient().is_ok_and(|quotient| !quotient.is_final);
    let problem = Problem::new(
        "no period can be proved for this game's misere play, since no periodic quotient was found",
    )
    .hint(Hint::to("look for a pattern in the small piles, without a proof").option("--guess", 30))
    .with_hints(could_go_on.then(|| Limits { max_table, ..Limits::default() }.longer_search()));
    Usage(problem.hint("to use normal play, leave out --misere"))
}

/// A finding, and the source of its terms if they were asked for.
pub struct Found {
    pub finding: Finding,
    listing: Option<Box<Listing>>,
}

impl Found {
    pub fn write(&mut self, writer: &dyn PeriodWriter) -> anyhow::Result<()> {
        let terms = match &mut self.listing {
            Some(listing) => Some(listing.terms()?),
            None => None,
        };
        Ok(writer.finding(&self.finding, terms)?)
    }
}

struct Listing {
    solver: Solver,
    last: u64,
    subject: Subject,
}

impl Listing {
    fn terms(&mut self) -> Result<Terms<'_>, Error> {
        let solver = &mut self.solver;
        let piles = 0..=self.last;
        Ok(match self.subject {
            Subject::Outcomes(convention) => {
                let outcomes = outcomes(solver, piles, convention)?;
                Terms::Outcomes(Box::new(outcomes.map(|(_, is_won)| letter(is_won))))
            }
            Subject::Values | Subject::Classes => {
                Terms::Values(Box::new(solver.values(piles)?.map(|(_, value)| value.0)))
            }
        })
    }
}
