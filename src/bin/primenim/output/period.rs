//! A game's period, as one line.

use primenim::QuotientSummary;

use super::escape::json_string;
use super::number::put_list;
use crate::terminal::stdout::{OutputError, Stdout};

/// What `period` found for one game.
pub struct Finding {
    pub name: String,
    pub period: Option<Repetition>,
    /// The last pile that was looked at, if the period is only a guess.
    pub seen_to: Option<u64>,
    /// The misère quotient, if the period is that of its classes.
    pub quotient: Option<Box<QuotientSummary>>,
}

/// From `preperiod` on, the values rise by `saltus` every `period` piles.
#[derive(Clone, Copy)]
pub struct Repetition {
    pub preperiod: u64,
    pub period: u128,
    pub saltus: u64,
}

/// The preperiod and one period, as a stream: they may be more than memory holds.
pub enum Terms<'a> {
    Values(Box<dyn Iterator<Item = u64> + 'a>),
    /// `W` or `L` for each pile.
    Outcomes(Box<dyn Iterator<Item = u8> + 'a>),
}

pub trait PeriodWriter {
    fn finding(&self, finding: &Finding, terms: Option<Terms>) -> Result<(), OutputError>;

    /// `game` is the game's name, if it could be read.
    fn error(&self, game: Option<String>, cause: &str) -> Result<(), OutputError>;
}

pub struct InWords<'a>(pub &'a Stdout);

impl PeriodWriter for InWords<'_> {
    fn finding(&self, finding: &Finding, terms: Option<Terms>) -> Result<(), OutputError> {
        let Some(Repetition { preperiod, period, saltus }) = finding.period else {
            return self.0.line("none");
        };
        let rise = if saltus > 0 { format!(" rising by {saltus},") } else { String::new() };
        self.0.text(match finding.seen_to {
            None => format!("period {period}, from pile {preperiod} on"),
            Some(last) => {
                format!("unproved: period {period},{rise} from pile {preperiod} to {last}")
            }
        })?;
        if let Some(QuotientSummary { classes, lost, .. }) = finding.quotient.as_deref() {
            let plural = if *classes == 1 { "" } else { "es" };
            self.0
                .text(format!(", in a quotient of {classes} class{plural}, {lost} of them lost"))?;
        }
        if let Some(terms) = terms {
            self.0.text(": ")?;
            match terms {
                Terms::Values(values) => put_list(self.0, values, b' ')?,
                Terms::Outcomes(letters) => put_letters(self.0, letters)?,
            }
        }
        self.0.line("")
    }

    fn error(&self, _: Option<String>, _: &str) -> Result<(), OutputError> {
        self.0.line("error")
    }
}

pub struct AsJson<'a>(pub &'a Stdout);

impl PeriodWriter for AsJson<'_> {
    fn finding(&self, finding: &Finding, terms: Option<Terms>) -> Result<(), OutputError> {
        let preperiod = number_or_null(finding.period.map(|found| found.preperiod));
        let period = number_or_null(finding.period.map(|found| found.period));
        let saltus = number_or_null(finding.period.map(|found| found.saltus));
        let game = json_string(&finding.name);
        self.0.text(format!(r#"{{"game":{game},"preperiod":{preperiod},"period":{period}"#))?;
        if let Some(last) = finding.seen_to {
            self.0.text(format!(r#","saltus":{saltus},"seen_to":{last}"#))?;
        }
        if let Some(quotient) = &finding.quotient {
            let classes = number_or_null(quotient.period.map(|_| quotient.classes));
            let lost = number_or_null(quotient.period.map(|_| quotient.lost));
            self.0.text(format!(r#","classes":{classes},"lost":{lost}"#))?;
        }
        match terms {
            None => self.0.line("}"),
            Some(Terms::Values(values)) => {
                self.0.text(r#","values":["#)?;
                put_list(self.0, values, b',')?;
                self.0.line("]}")
            }
            Some(Terms::Outcomes(letters)) => {
                self.0.text(r#","outcomes":""#)?;
                put_letters(self.0, letters)?;
                self.0.line(r#""}"#)
            }
        }
    }

    fn error(&self, game: Option<String>, cause: &str) -> Result<(), OutputError> {
        let game = game.map_or(String::new(), |game| format!(r#""game":{},"#, json_string(&game)));
        self.0.line(format!(r#"{{{game}"error":{}}}"#, json_string(cause)))
    }
}

fn number_or_null(number: Option<impl ToString>) -> String {
    match number {
        Some(number) => number.to_string(),
        None => "null".into(),
    }
}

fn put_letters(stdout: &Stdout, mut letters: impl Iterator<Item = u8>) -> Result<(), OutputError> {
    letters.try_for_each(|letter| stdout.put(|out| out.push(letter)))
}
