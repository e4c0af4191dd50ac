//! A game's period, as one line.

use primenim::Period;

use super::escape::json_string;
use super::json;
use super::number::put_list;
use crate::terminal::stdout::{OutputError, Stdout};

/// What `period` found for one game.
pub struct Finding {
    pub name: String,
    pub period: Option<Period>,
    /// The preperiod and one period, if they were asked for.
    pub terms: Option<Terms>,
}

pub enum Terms {
    Values(Vec<u64>),
    /// `W` or `L` for each pile.
    Outcomes(Vec<u8>),
}

pub trait PeriodWriter {
    fn finding(&self, finding: &Finding) -> Result<(), OutputError>;

    fn error(&self, cause: &str) -> Result<(), OutputError>;
}

pub struct InWords<'a>(pub &'a Stdout);

impl PeriodWriter for InWords<'_> {
    fn finding(&self, finding: &Finding) -> Result<(), OutputError> {
        let Some(Period { preperiod, period, .. }) = finding.period else {
            return self.0.line("none");
        };
        self.0.text(format!("period {period}, from pile {preperiod} on"))?;
        if let Some(terms) = &finding.terms {
            self.0.text(": ")?;
            match terms {
                Terms::Values(values) => put_list(self.0, values.iter().copied(), b' ')?,
                Terms::Outcomes(letters) => self.0.text(letters)?,
            }
        }
        self.0.line("")
    }

    fn error(&self, _: &str) -> Result<(), OutputError> {
        self.0.line("error")
    }
}

pub struct AsJson<'a>(pub &'a Stdout);

impl PeriodWriter for AsJson<'_> {
    fn finding(&self, finding: &Finding) -> Result<(), OutputError> {
        let (preperiod, period) = finding.period.map_or(("null".into(), "null".into()), |found| {
            (found.preperiod.to_string(), found.period.to_string())
        });
        let game = json_string(&finding.name);
        self.0.text(format!(r#"{{"game":{game},"preperiod":{preperiod},"period":{period}"#))?;
        match &finding.terms {
            None => self.0.line("}"),
            Some(Terms::Values(values)) => {
                self.0.text(r#","values":["#)?;
                put_list(self.0, values.iter().copied(), b',')?;
                self.0.line("]}")
            }
            Some(Terms::Outcomes(letters)) => {
                self.0.text(r#","outcomes":""#)?;
                self.0.text(letters)?;
                self.0.line(r#""}"#)
            }
        }
    }

    fn error(&self, cause: &str) -> Result<(), OutputError> {
        json::error(self.0, None, cause)
    }
}
