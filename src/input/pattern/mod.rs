//! Contest files: an interpreter that says what each number of the input is.
//!
//! It runs a [`Pattern`]'s operations until a pass through the group of the piles ends, hands over
//! that position, and goes on from there when it is next asked. No count is ever allocated for.

mod numbers;
mod syntax;

use std::io::Read;

pub use syntax::Pattern;

use super::record::Record;
use super::source::{Source, Stop};
use super::step::Step;
use crate::game::{Game, GameError};
use crate::memory;
use crate::quote::counted;
use numbers::Numbers;
use syntax::{Meaning, Operation, Times};

/// A group that is being passed through.
struct Pass {
    first_operation: usize,
    passes: u64,
    done: u64,
    /// How many takes and numbers had been read when this pass began.
    takes_before: usize,
    numbers_before: u64,
}

/// Why the input ends: nothing after a count that does not fit can be trusted.
type Misfit = Option<String>;

pub(super) struct Interpreter {
    pattern: Pattern,
    next: usize,
    /// The passes under way, the whole pattern's first.
    passes: Vec<Pass>,
    counts: Vec<u64>,
    numbers: Numbers,
    /// The latest read that a count repeated, while nothing has been read after it.
    counted_read: Option<(u64, Meaning)>,
    /// Whether the position under way has a number yet, and so a line.
    has_line: bool,
    has_ended_once: bool,
    base: Option<Game>,
    takes: Vec<u64>,
    /// The game of those takes, until they change.
    game: Option<Result<Game, GameError>>,
}

impl Interpreter {
    pub(super) fn new(pattern: Pattern, base: Option<Game>) -> Self {
        Self {
            counts: vec![0; pattern.counts],
            pattern,
            next: 0,
            passes: Vec::new(),
            numbers: Numbers::new(),
            counted_read: None,
            has_line: false,
            has_ended_once: false,
            base,
            takes: Vec::new(),
            game: None,
        }
    }

    pub(super) fn read(
        &mut self,
        source: &mut Source<impl Read>,
        record: &mut Record,
    ) -> Result<Step, Stop> {
        (self.numbers.length, self.has_line) = (0, false);
        loop {
            if self.passes.is_empty() {
                if !self.numbers.has_more(source)? {
                    return Ok(if record.error.is_some() { Step::Record } else { Step::End });
                }
                if self.pattern.is_tests && self.has_ended_once {
                    record.line = self.numbers.line.line;
                    let tests = counted(self.counts[1], "position");
                    let cause = format!("the first count announces {tests}, but the input goes on");
                    return Err(Stop::Misfit(cause));
                }
                self.next = 0;
                self.open(1);
            }
            let operation = self.pattern.operations[self.next];
            self.next += 1;
            let is_position = matches!(operation, Operation::Close) && self.holds_piles();
            let misfit = match operation {
                Operation::Read(meaning, times) => {
                    self.read_numbers(meaning, times, source, record)?
                }
                Operation::Open { passes, after } => {
                    match self.value(passes) {
                        0 => self.next = after,
                        passes => self.open(passes),
                    }
                    None
                }
                Operation::Close => self.close(record),
            };
            if let Some(cause) = misfit {
                return Err(Stop::Misfit(cause));
            }
            if is_position {
                return Ok(Step::Record);
            }
        }
    }

    fn value(&self, times: Times) -> u64 {
        match times {
            Times::Fixed(number) => number,
            Times::Count(index) => self.counts[index],
        }
    }

    /// Whether the innermost pass under way is a position's.
    fn holds_piles(&self) -> bool {
        self.passes.len() == self.pattern.depth
    }

    fn open(&mut self, passes: u64) {
        let (takes_before, numbers_before) = (self.takes.len(), self.numbers.total);
        self.passes.push(Pass {
            first_operation: self.next,
            passes,
            done: 0,
            takes_before,
            numbers_before,
        });
        self.has_line = false;
    }

    fn read_numbers(
        &mut self,
        meaning: Meaning,
        times: Times,
        source: &mut Source<impl Read>,
        record: &mut Record,
    ) -> Result<Misfit, Stop> {
        let (wanted, mut found) = (self.value(times), 0);
        self.counted_read = matches!(times, Times::Count(_)).then_some((wanted, meaning));
        while found < wanted {
            if record.garbled || !self.numbers.has_more(source)? {
                return Ok(Some(self.ends_early(found)));
            }
            if !std::mem::replace(&mut self.has_line, true) && record.error.is_none() {
                record.line = self.numbers.line.line;
            }
            let (is_bad, holds_piles) = (self.numbers.line.error.is_some(), self.holds_piles());
            let numbers = self.numbers.take(wanted - found, record);
            found += numbers.len() as u64;
            // A bad cell reads as 0. As a count, or among takes for many positions, it ends the input.
            let is_fatal = match meaning {
                Meaning::Pile => memory::extend(&mut record.piles, numbers).map(|()| false)?,
                Meaning::Take => {
                    self.game = None;
                    memory::extend(&mut self.takes, numbers).map(|()| is_bad && !holds_piles)?
                }
                Meaning::Count(index) => {
                    self.counts[index] = numbers.last().copied().unwrap_or(0);
                    is_bad && self.counts[index] == 0
                }
                Meaning::Skipped => false,
            };
            if is_fatal {
                return Ok(Some(String::new()));
            }
        }
        Ok(None)
    }

    fn ends_early(&self, found: u64) -> String {
        let untouched = self.passes.last().filter(|pass| pass.numbers_before == self.numbers.total);
        match (untouched, self.counted_read) {
            (Some(&Pass { passes, done, .. }), _) => {
                let announced =
                    counted(passes, if self.holds_piles() { "position" } else { "group" });
                format!("the count announces {announced}, but the input ends after {done}")
            }
            (None, Some((count, meaning))) => {
                format!(
                    "the count is {count}, but the input ends after {}",
                    counted(found, noun(meaning))
                )
            }
            (None, None) => "the input ends before the pattern does".into(),
        }
    }

    /// Ends a pass, and finishes the position if it is one's.
    fn close(&mut self, record: &mut Record) -> Misfit {
        // A position is held back if the line goes on past the whole pattern: it was misread.
        let is_last = |pass: &Pass| pass.done + 1 == pass.passes;
        let ends_pattern = self.passes.iter().all(is_last)
            && self.pattern.operations[self.next..]
                .iter()
                .all(|next| matches!(next, Operation::Close));
        let left = self.numbers.left_on_line() as u64;
        if left > 0 && (ends_pattern || self.pattern.is_tests) {
            return Some(match self.counted_read {
                Some((count, meaning)) => {
                    format!(
                        "the count is {count}, but the line ends after {}",
                        counted(count + left, noun(meaning))
                    )
                }
                None => {
                    format!("the pattern ends, but the line has {}", counted(left, "more number"))
                }
            });
        }
        if self.holds_piles() {
            self.finish_position(record);
        }
        let pass = self.passes.last_mut()?;
        if pass.numbers_before == self.numbers.total && !is_last(pass) {
            return Some("a count of 0 leaves a repeated group with no number to read".into());
        }
        if self.takes.len() > pass.takes_before {
            self.takes.truncate(pass.takes_before);
            self.game = None;
        }
        (pass.done, pass.numbers_before) = (pass.done + 1, self.numbers.total);
        if pass.done < pass.passes {
            self.next = pass.first_operation;
        } else {
            self.passes.pop();
            self.has_ended_once = self.passes.is_empty();
        }
        None
    }

    fn finish_position(&mut self, record: &mut Record) {
        if self.numbers.left_on_line() == 0 {
            self.numbers.cells.finish(record);
        }
        if self.pattern.has_takes() {
            let game = self.game.get_or_insert_with(|| match &self.base {
                Some(base) => base.with_takes(&self.takes),
                None => Game::from_takes(self.takes.iter().copied()),
            });
            record.set_game(game.clone());
        }
    }
}

fn noun(meaning: Meaning) -> &'static str {
    match meaning {
        Meaning::Pile => "pile",
        Meaning::Take => "take",
        Meaning::Skipped | Meaning::Count(_) => "number",
    }
}
