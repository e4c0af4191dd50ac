//! What `period` says of one game in which it has found no period.

use primenim::{Error, Problem, QuotientSummary, Solver};

use super::question::{Question, Subject};
use crate::output::period::Finding;
use crate::terminal::hints::Limits;

/// How many terms are shown: enough for a search in the OEIS.
const SHOWN: usize = 24;

pub struct Absence {
    pub why: Problem,
    /// Lines that follow the message.
    pub details: String,
}

impl Absence {
    pub fn of(
        question: &Question,
        finding: &Finding,
        solver: &mut Solver,
        limits: Limits,
    ) -> Result<Self, Error> {
        let unproved = |why: String, is_final: bool| {
            let hint = if is_final {
                "no --max-table is large enough to get further".into()
            } else {
                limits.longer_search()
            };
            Self { why: Problem::new(why).hint(hint), details: String::new() }
        };
        if let Some(&QuotientSummary { last_pile, is_final, .. }) = finding.quotient.as_deref() {
            let beyond =
                if is_final { ", and beyond that it is too large or infinite" } else { "" };
            return Ok(unproved(
                format!(
                    "no period was proved: the misere quotient was found only up to pile {last_pile}{beyond}"
                ),
                is_final,
            ));
        }
        let Some(last) = question.guess_to else {
            return Ok(match solver.period_obstacle() {
                Some(obstacle) => unproved(obstacle.to_string(), obstacle.is_final),
                None => Self {
                    why: "there is no period: the values rise for ever".into(),
                    details: String::new(),
                },
            });
        };
        if let Subject::Outcomes(convention) = question.subject {
            let why = format!(
                "the outcomes of the piles up to {last} show no pattern; here are the first lost piles, for a search in the OEIS:"
            );
            return Ok(Self {
                why: why.into(),
                details: with_commas(solver.losing_piles(0..=last, convention)?),
            });
        }
        if let Some(recurrence) = solver.guess_recurrence(last)? {
            let first = recurrence.first_pile;
            let why = format!(
                "the values show no period, but this unproved recurrence holds from pile {first} to {last}:"
            );
            return Ok(Self { why: why.into(), details: recurrence.to_string() });
        }
        let why = format!(
            "the values of the piles up to {last} show no pattern; here are the first few, for a search in the OEIS:"
        );
        Ok(Self {
            why: why.into(),
            details: with_commas(solver.values(0..=last)?.map(|(_, value)| value.0)),
        })
    }
}

fn with_commas(terms: impl Iterator<Item = u64>) -> String {
    terms.take(SHOWN).map(|term| term.to_string()).collect::<Vec<_>>().join(", ")
}
