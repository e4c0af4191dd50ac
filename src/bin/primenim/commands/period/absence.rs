//! What `period` says of one game in which it has found no period.

use primenim::{Error, QuotientSummary, Solver};

use super::question::{Question, Subject};
use crate::commands::advice::on_max_table;
use crate::output::period::Finding;

/// How many terms are shown: enough for a search in the OEIS.
const SHOWN: usize = 24;

pub struct Absence {
    pub why: String,
    /// Lines that follow the message.
    pub details: String,
}

impl Absence {
    pub fn of(question: &Question, finding: &Finding, solver: &mut Solver) -> Result<Self, Error> {
        if let Some(&QuotientSummary { last_pile, is_final, .. }) = finding.quotient.as_deref() {
            let next = if is_final {
                "with the next it is too large, and perhaps infinite"
            } else {
                "raise --max-table to look further"
            };
            let why = format!(
                "no period is proved: a quotient was found only to pile {last_pile}; {next}"
            );
            return Ok(Self { why, details: String::new() });
        }
        let Some(last) = question.guess_to else {
            let why = match solver.period_obstacle() {
                Some(obstacle) => format!("{obstacle}; {}", on_max_table(obstacle)),
                None => "there is no period: the values rise for ever".into(),
            };
            return Ok(Self { why, details: String::new() });
        };
        if let Subject::Outcomes(convention) = question.subject {
            let why = format!(
                "the outcomes of the piles up to {last} show no pattern; the first lost piles, for a search in the OEIS:"
            );
            return Ok(Self {
                why,
                details: with_commas(solver.losing_piles(0..=last, convention)?),
            });
        }
        if let Some(recurrence) = solver.guess_recurrence(last)? {
            let first = recurrence.first_pile;
            let why = format!(
                "the values show no period, but this unproved recurrence holds from pile {first} to {last}:"
            );
            return Ok(Self { why, details: recurrence.to_string() });
        }
        let why = format!(
            "the values of the piles up to {last} show no pattern; 'primenim table -g GAME --format svg {last}' plots them, and here are the first, for a search in the OEIS:"
        );
        Ok(Self { why, details: with_commas(solver.values(0..=last)?.map(|(_, value)| value.0)) })
    }
}

fn with_commas(terms: impl Iterator<Item = u64>) -> String {
    terms.take(SHOWN).map(|term| term.to_string()).collect::<Vec<_>>().join(", ")
}
