//! A pattern's spelling, and the list of operations that it becomes.

use std::str::FromStr;

use crate::input::error::InputError;
use crate::number;
use crate::quote::quote;
use crate::slip::meant;

/// What each number of an input is, as in `t (n pile*n)*t`.
///
/// `pile` is a pile of the position, `take` a take of its game, `take..take` or `1..take` a range of
/// takes, `_` a number or word to pass over, and any other name a count.
/// `X*n` and `X*3` repeat X, and parentheses make a group. Each pass through the
/// group that holds `pile` is one position.
///
/// ```
/// use primenim::input::{Event, Layout, Reader};
///
/// let pattern = "pile k take*k".parse()?;
/// let mut reader = Reader::new("5 2 1 4\n".as_bytes(), Layout::Auto).with_pattern(pattern, None);
/// let Some(Event::Record(record)) = reader.read()? else { panic!() };
/// assert_eq!(record.piles(), Ok(&[5][..]));
/// assert_eq!(record.game(), Some(&"1,4".parse()?));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Pattern(pub(super) Program);

#[derive(Clone, Debug, Default)]
pub(super) struct Program {
    /// The last one closes the whole pattern, which is a group that needs no opening.
    pub(super) operations: Vec<Operation>,
    pub(super) counts: usize,
    /// How many groups, the whole pattern included, stand around `pile`.
    pub(super) depth: usize,
    pub(super) has_takes: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Meaning {
    Pile,
    Take,
    /// A range of takes. Each end that the pattern does not give is read.
    Range(Option<u64>, Option<u64>),
    Skipped,
    /// The count with this index.
    Count(usize),
}

impl Meaning {
    pub(super) fn noun(self) -> &'static str {
        match self {
            Self::Pile => "pile",
            Self::Take => "take",
            Self::Range(..) => "range",
            Self::Skipped | Self::Count(_) => "number",
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Times {
    Fixed(u64),
    /// As the count with this index says.
    Count(usize),
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Operation {
    Read(Meaning, Times),
    /// With no passes, the next operation is the one at `after`.
    Open {
        passes: Times,
        after: usize,
    },
    Close,
}

const ONCE: Times = Times::Fixed(1);

impl Pattern {
    /// Whether the pattern reads takes, so that each record has its own game.
    pub fn has_takes(&self) -> bool {
        self.0.has_takes
    }
}

impl FromStr for Pattern {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        let spaced =
            text.replace('(', " ( ").replace(')', " ) ").replace('*', " * ").to_lowercase();
        let mut words = spaced.split_whitespace().peekable();
        let mut parser = Parser::default();
        while let Some(word) = words.next() {
            let factor = words.next_if_eq(&"*").map(|_| words.next().unwrap_or_default());
            parser.add(word, factor).map_err(InputError)?;
        }
        parser.finish().map_err(InputError)
    }
}

/// A group whose closing parenthesis is still to come.
struct Group {
    opened_at: usize,
    /// How many counts had been read before it, which are those that may repeat it.
    counts_before: usize,
    piles_before: usize,
}

#[derive(Default)]
struct Parser<'a> {
    operations: Vec<Operation>,
    counts: Vec<&'a str>,
    /// What stands after each `*`.
    factors: Vec<&'a str>,
    has_takes: bool,
    groups: Vec<Group>,
    piles: usize,
    /// Where the group that holds `pile` opens, and its depth.
    pile_group: Option<(Option<usize>, usize)>,
    /// Some group has been closed, so that the positions have been made.
    after_group: bool,
}

impl<'a> Parser<'a> {
    /// Takes in a word, with what stands after its `*`, if it has one.
    fn add(&mut self, word: &'a str, factor: Option<&'a str>) -> Result<(), String> {
        self.factors.extend(factor);
        match word {
            "(" if factor.is_none() => {
                let (opened_at, counts_before) = (self.operations.len(), self.counts.len());
                self.groups.push(Group { opened_at, counts_before, piles_before: self.piles });
                self.operations.push(Operation::Open { passes: ONCE, after: 0 });
            }
            ")" => {
                let group = self.groups.pop().ok_or("a ')' closes nothing")?;
                if self.piles == group.piles_before {
                    Err(
                        "a group has no 'pile' inside; repeat other numbers one by one, as in _*n",
                    )?;
                }
                let passes = self.times(factor, group.counts_before)?;
                self.operations.push(Operation::Close);
                self.operations[group.opened_at] =
                    Operation::Open { passes, after: self.operations.len() };
                self.after_group = true;
            }
            _ => {
                let times = self.times(factor, self.counts.len())?;
                let meaning = self.meaning(word)?;
                self.operations.push(Operation::Read(meaning, times));
            }
        }
        Ok(())
    }

    fn meaning(&mut self, word: &'a str) -> Result<Meaning, String> {
        let is_name = word.starts_with(char::is_alphabetic)
            && word.chars().all(|c| c.is_alphanumeric() || c == '_');
        match word {
            "pile" => {
                let group =
                    (self.groups.last().map(|group| group.opened_at), self.groups.len() + 1);
                self.piles += 1;
                match *self.pile_group.get_or_insert(group) == group {
                    true => Ok(Meaning::Pile),
                    false => {
                        Err("'pile' stands in two groups, but a position is one pass through one"
                            .into())
                    }
                }
            }
            _ if word.split("..").any(|end| end == "take") => {
                if self.after_group {
                    Err("'take' stands after a group, whose positions would need it sooner")?;
                }
                self.has_takes = true;
                let end = |end: &str| match number::parse(end) {
                    Ok(given) if given.value > 0 => Ok(Some(given.value)),
                    _ if end == "take" => Ok(None),
                    _ => Err(format!(
                        "each end of {} must be 'take' or a positive number",
                        quote(word)
                    )),
                };
                let range = |(first, last)| Ok(Meaning::Range(end(first)?, end(last)?));
                word.split_once("..").map_or(Ok(Meaning::Take), range)
            }
            "_" => Ok(Meaning::Skipped),
            _ if is_name => {
                let known = self.counts.iter().position(|&count| count == word);
                self.counts.extend(known.is_none().then_some(word));
                Ok(Meaning::Count(known.unwrap_or(self.counts.len() - 1)))
            }
            _ => {
                Err(format!("{} is out of place; a pattern is like 't (n pile*n)*t'", quote(word)))
            }
        }
    }

    /// How often `factor` repeats something that comes after the first `known` counts.
    fn times(&self, factor: Option<&str>, known: usize) -> Result<Times, String> {
        let Some(factor) = factor else { return Ok(ONCE) };
        if let Some(index) = self.counts[..known].iter().position(|&count| count == factor) {
            return Ok(Times::Count(index));
        }
        match number::parse(factor) {
            Ok(number) if number.value > 0 => Ok(Times::Fixed(number.value)),
            Err(_) if factor.starts_with(char::is_alphabetic) => {
                Err(format!("the count {} is used before it is read", quote(factor)))
            }
            _ => Err("a '*' needs a count or a positive number after it".into()),
        }
    }

    fn finish(mut self) -> Result<Pattern, String> {
        if !self.groups.is_empty() {
            return Err("the closing ')' is missing".into());
        }
        let (_, depth) = self.pile_group.ok_or("the pattern has no 'pile'")?;
        // As a count that nothing uses, `takes*k` would drop the game without a word.
        for count in self.counts.iter().filter(|count| !self.factors.contains(count)) {
            if let Some(meant) = meant(count, ["pile", "take"]) {
                let count = quote(count);
                return Err(format!(
                    "{count} would be a count that nothing uses; did you mean '{meant}'?"
                ));
            }
        }
        self.operations.push(Operation::Close);
        let Self { operations, counts, has_takes, .. } = self;
        Ok(Pattern(Program { operations, counts: counts.len(), depth, has_takes }))
    }
}
