//! A pattern's spelling, and the list of operations that it becomes.

use std::str::FromStr;

use crate::text::number;
use crate::text::problem::{Hint, Problem};
use crate::text::quote::quote;
use crate::text::slip::meant;

/// What each number of an input is, as in `t (n pile*n)*t`.
///
/// `pile` is a pile of the position, `take` a take of its game, `take..take` or `1..take` a range of
/// takes, `_` a number or word to pass over, and any other name a count. `X*n` and `X*3` repeat X,
/// and parentheses make a group. Each pass through the group that holds `pile` is one position.
///
/// ```
/// use primenim::input::{Layout, Reader};
///
/// let pattern = "pile k take*k".parse()?;
/// let mut reader = Reader::new("5 2 1 4\n".as_bytes(), Layout::Auto).with_pattern(pattern, None);
/// let record = reader.read()?.unwrap();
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
    /// Each count's initial value: a number written in the pattern, or 0 if it is to be read.
    pub(super) counts: Vec<u64>,
    /// How many groups enclose `pile`, not counting the whole pattern.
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

/// `Read`'s number and `passes` say how often to repeat, as indices into [`Program::counts`].
#[derive(Clone, Copy, Debug)]
pub(super) enum Operation {
    Read(Meaning, usize),
    /// Starts a group. If its count is 0, the next operation is the one at `after`.
    Open {
        passes: usize,
        after: usize,
    },
    Close,
}

impl Pattern {
    /// Whether the pattern reads takes, so that each record has its own game.
    pub fn has_takes(&self) -> bool {
        self.0.has_takes
    }
}

impl FromStr for Pattern {
    type Err = Problem;

    fn from_str(text: &str) -> Result<Self, Problem> {
        let (pattern, unused) = parse(text)?;
        let Some(count) = unused.first() else { return Ok(pattern) };
        // Its numbers would be skipped without a word, and they are often the takes.
        let problem = Problem::new(format!(
            "the count {} is never used, since the pattern has no {}",
            quote(count),
            quote(&format!("*{count}"))
        ));
        if let Some(meant) = meant(count, ["pile", "take"]) {
            return Err(problem.hint(format!("did you mean '{meant}'?")));
        }
        let with_count_as = |word: &'static str| {
            respelled(text, |old| match old {
                _ if old == count => word,
                _ if unused.iter().any(|other| other == old) => "_",
                _ => old,
            })
        };
        let readings = [
            (
                "repeat the group that many times",
                text.trim_end().ends_with(')').then(|| format!("{text}*{count}")),
            ),
            ("skip that number", Some(with_count_as("_"))),
            ("use it as the most stones that a move may take", Some(with_count_as("1..take"))),
            ("use it as the only number that a move may take", Some(with_count_as("take"))),
        ];
        Err(problem.with_hints(readings.into_iter().filter_map(|(goal, spelling)| {
            let spelling =
                spelling.filter(|it| parse(it).is_ok_and(|(_, unused)| unused.is_empty()))?;
            Some(Hint::to(goal).option("--pattern", spelling).replacing("your --pattern"))
        })))
    }
}

/// The pattern, and the counts in it that nothing uses.
fn parse(text: &str) -> Result<(Pattern, Vec<String>), Problem> {
    let spaced = text.replace('(', " ( ").replace(')', " ) ").replace('*', " * ").to_lowercase();
    let mut words = spaced.split_whitespace().peekable();
    let mut parser = Parser::default();
    while let Some(word) = words.next() {
        let has_star = words.next_if_eq(&"*").is_some();
        let factor = if has_star { Some(words.next().unwrap_or_default()) } else { None };
        parser.add(word, factor)?;
    }
    parser.finish()
}

/// The pattern `text`, with each word replaced as `change` says.
fn respelled(text: &str, change: impl Fn(&str) -> &str) -> String {
    let is_mark = |c: char| c.is_whitespace() || "()*".contains(c);
    let with_change = |piece: &str| {
        let (word, mark) = piece.split_at(piece.trim_end_matches(is_mark).len());
        [change(word), mark].concat()
    };
    text.to_lowercase().split_inclusive(is_mark).map(with_change).collect()
}

const EXAMPLE: &str =
    "a pattern looks like 't (n pile*n)*t': t tests, each with a count n and then n piles";

fn bad_groups() -> Problem {
    Problem::new("every pair of brackets must enclose 'pile', and only one group may hold it")
        .hint("to skip n other numbers, write _*n, with no brackets")
}

/// A group whose `)` is still to come.
struct OpenGroup {
    /// The index of its [`Operation::Open`].
    opened_at: usize,
    /// How many counts precede it. Only those may repeat it.
    counts_before: usize,
}

#[derive(Default)]
struct Parser<'a> {
    program: Program,
    /// The names and numbers that may say how often to repeat something, and those that do.
    counts: Vec<&'a str>,
    used: Vec<&'a str>,
    groups: Vec<OpenGroup>,
    has_pile: bool,
}

impl<'a> Parser<'a> {
    /// Takes in a word, with what stands after its `*`, if it has one.
    fn add(&mut self, word: &'a str, factor: Option<&'a str>) -> Result<(), Problem> {
        let here = self.program.operations.len();
        let operation = match word {
            "(" if factor.is_none() && !self.has_pile => {
                self.groups.push(OpenGroup { opened_at: here, counts_before: self.counts.len() });
                self.program.depth += 1;
                Operation::Open { passes: 0, after: 0 }
            }
            ")" if self.has_pile => {
                let OpenGroup { opened_at, counts_before } =
                    self.groups.pop().ok_or("a ')' has no matching '('")?;
                let passes = self.times(factor, counts_before)?;
                self.program.operations[opened_at] = Operation::Open { passes, after: here + 1 };
                Operation::Close
            }
            "(" | ")" => return Err(bad_groups()),
            _ => {
                let times = self.times(factor, self.counts.len())?;
                Operation::Read(self.meaning(word)?, times)
            }
        };
        self.program.operations.push(operation);
        Ok(())
    }

    fn meaning(&mut self, word: &'a str) -> Result<Meaning, Problem> {
        let is_name = |word: &str| {
            word.starts_with(char::is_alphabetic)
                && word.chars().all(|c| c.is_alphanumeric() || c == '_')
        };
        let is_take = word.split("..").any(|end| end == "take");
        let end = |end: &str| {
            if end == "take" {
                return Ok(None);
            }
            match number::parse(end) {
                Ok(given @ 1..) => Ok(Some(given)),
                _ => Err(Problem::new(format!(
                    "each end of {} must be 'take' or a positive number",
                    quote(word)
                ))),
            }
        };
        let after_group = self.groups.len() < self.program.depth;
        self.has_pile |= word == "pile";
        self.program.has_takes |= is_take;
        if after_group && word == "pile" {
            return Err(bad_groups());
        }
        if after_group && is_take {
            return Err("'take' must come before the group of piles that it applies to".into());
        }
        if is_take && let Some((first, last)) = word.split_once("..") {
            return Ok(Meaning::Range(end(first)?, end(last)?));
        }
        match word {
            "pile" => Ok(Meaning::Pile),
            "take" => Ok(Meaning::Take),
            "_" => Ok(Meaning::Skipped),
            name if is_name(name) => Ok(Meaning::Count(self.count(name, 0))),
            _ => Err(Problem::new(format!("{} is not expected here", quote(word))).hint(EXAMPLE)),
        }
    }

    /// The index of the count `spelling`. If it is new, it starts with `value`.
    fn count(&mut self, spelling: &'a str, value: u64) -> usize {
        if let Some(index) = self.counts.iter().position(|&count| count == spelling) {
            return index;
        }
        self.counts.push(spelling);
        self.program.counts.push(value);
        self.counts.len() - 1
    }

    /// The index of the count that `factor` spells. A name must be among the first `known` counts.
    fn times(&mut self, factor: Option<&'a str>, known: usize) -> Result<usize, Problem> {
        let factor = factor.unwrap_or("1");
        let index = if let Ok(times @ 1..) = number::parse(factor) {
            self.count(factor, times)
        } else if factor.starts_with(char::is_alphabetic) {
            let index = self.counts[..known].iter().position(|&count| count == factor);
            index.ok_or_else(|| format!("the count {} is used before it is read", quote(factor)))?
        } else {
            return Err("a '*' needs a count or a positive number after it".into());
        };
        self.used.push(factor);
        Ok(index)
    }

    fn finish(mut self) -> Result<(Pattern, Vec<String>), Problem> {
        if !self.groups.is_empty() {
            return Err("the closing ')' is missing".into());
        }
        if !self.has_pile {
            return Err("the pattern has no 'pile'".into());
        }
        let unused = self.counts.iter().filter(|count| !self.used.contains(count));
        let unused = unused.map(ToString::to_string).collect();
        self.program.operations.push(Operation::Close);
        Ok((Pattern(self.program), unused))
    }
}
