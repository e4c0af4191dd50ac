//! Contest files: an interpreter that says what each number of the input is.
//!
//! It runs a [`Pattern`]'s operations until a pass through the group of the piles ends, hands over
//! that position, and goes on from there when it is next asked. Memory grows only with the
//! numbers that are read, so a huge count costs nothing.

mod syntax;

pub use syntax::Pattern;

use std::time::Duration;

use super::numbers::Numbers;
use super::record::Record;
use super::source::{Source, Stop};
use crate::game::{Game, GameError};
use crate::interval::Interval;
use crate::machine::budget::deadline_after;
use crate::machine::memory;
use crate::text::problem::Problem;
use crate::text::quote::counted;
use syntax::{Meaning, Operation, Program};

const CHECK_LAYOUT: &str =
    "check the counts in the input, and that --input or --pattern describes its layout";

/// A group that is being passed through.
struct Pass {
    first_operation: usize,
    passes: u64,
    done: u64,
    /// How many takes and numbers had been read when this pass began.
    takes_before: usize,
    numbers_before: u64,
}

#[derive(Default)]
pub(super) struct Interpreter {
    program: Program,
    /// The input is one pass through the pattern, and each position in it ends where a line does.
    is_tests: bool,
    next: usize,
    /// The passes under way, the whole pattern's first.
    passes: Vec<Pass>,
    counts: Vec<u64>,
    numbers: Numbers,
    numbers_read: u64,
    /// The count of the latest read, if it came from the input.
    latest_count: Option<u64>,
    base: Option<Game>,
    /// The time that setting up a game may take.
    timeout: Option<Duration>,
    takes: Vec<Interval>,
    /// The game of those takes, until they change.
    game: Option<Result<Game, GameError>>,
}

impl Interpreter {
    /// The takes that `pattern` reads join those of `base`.
    pub(super) fn new(
        Pattern(program): Pattern,
        base: Option<Game>,
        timeout: Option<Duration>,
    ) -> Self {
        let mut numbers = Numbers::default();
        numbers.pile_reader.reads_takes = program.has_takes;
        Self { counts: program.counts.clone(), program, numbers, base, timeout, ..Self::default() }
    }

    /// For the layout `counted`, or for `tests`.
    pub(super) fn of_layout(is_tests: bool) -> Self {
        let pattern = if is_tests { "t (n pile*n)*t" } else { "n pile*n" }.parse();
        Self { is_tests, ..Self::new(pattern.expect("both patterns are sound"), None, None) }
    }

    /// Reads the next position. False at the end of the input.
    pub(super) fn read(&mut self, source: &mut Source, record: &mut Record) -> Result<bool, Stop> {
        self.numbers.length = 0;
        self.numbers.has_line = false;
        loop {
            if self.passes.is_empty() {
                if !self.numbers.has_more(source, record)? {
                    return Ok(record.error.is_some());
                }
                if self.is_tests && self.numbers_read > 0 {
                    record.line = self.numbers.line.line;
                    return Err(Stop::misfit(
                        Problem::new("the input has more tests than its first number says")
                            .hint(CHECK_LAYOUT),
                    ));
                }
                self.next = 0;
                self.open(1);
            }
            let operation = self.program.operations[self.next];
            self.next += 1;
            match operation {
                Operation::Read(meaning, times) => self.read_all(meaning, times, source, record)?,
                Operation::Open { passes, after } => match self.counts[passes] {
                    0 => self.next = after,
                    passes => self.open(passes),
                },
                Operation::Close => {
                    let ends_position = self.holds_piles();
                    self.close(record)?;
                    if ends_position {
                        return Ok(true);
                    }
                }
            }
        }
    }

    /// Whether the innermost pass under way is a position's.
    fn holds_piles(&self) -> bool {
        self.passes.len() > self.program.depth
    }

    fn open(&mut self, passes: u64) {
        self.passes.push(Pass {
            first_operation: self.next,
            passes,
            done: 0,
            takes_before: self.takes.len(),
            numbers_before: self.numbers_read,
        });
        self.numbers.has_line = false;
    }

    fn read_all(
        &mut self,
        meaning: Meaning,
        times: usize,
        source: &mut Source,
        record: &mut Record,
    ) -> Result<(), Stop> {
        let wanted = self.counts[times];
        let is_from_input = self.program.counts[times] == 0;
        self.latest_count = is_from_input.then_some(wanted);
        for found in 0..wanted {
            let mut next = || {
                if !self.numbers.has_more(source, record)? {
                    return Err(Stop::misfit(
                        Problem::new(self.ends_early(found)).hint(CHECK_LAYOUT),
                    ));
                }
                self.numbers_read += 1;
                Ok(self.numbers.next(record, |_, _| meaning == Meaning::Skipped))
            };
            match meaning {
                Meaning::Skipped => {
                    if next()?.is_some() && self.numbers.has_label {
                        let problem = Problem::new(
                            "the '_' in the pattern skipped a number, not the label before it",
                        );
                        record.fail(problem.hint("remove that '_' from --pattern, since a label like 'n =' is skipped anyway"));
                    }
                }
                Meaning::Pile => {
                    let pile = next()?.unwrap_or(0);
                    memory::push(&mut record.piles, pile)?;
                }
                Meaning::Count(index) => self.counts[index] = next()?.ok_or(Stop::misfit(""))?,
                Meaning::Take | Meaning::Range(..) => {
                    let mut end = |given: Option<u64>| match given {
                        Some(take) => Ok(take),
                        None => next().map(|take| take.unwrap_or(0)),
                    };
                    let takes = match meaning {
                        Meaning::Range(first, last) => Interval::new(end(first)?, end(last)?),
                        _ => Interval::single(end(None)?),
                    };
                    self.game = None;
                    memory::push(&mut self.takes, takes)?;
                    // A take outside the group of the piles serves many positions. So a bad one
                    // ends the input, as a bad count does.
                    if record.error.is_some() && !self.holds_piles() {
                        return Err(Stop::misfit(""));
                    }
                }
            }
        }
        Ok(())
    }

    fn ends_early(&self, found: u64) -> String {
        if let Some(pass) = self.passes.last()
            && pass.numbers_before == self.numbers_read
        {
            let announced =
                counted(pass.passes, if self.holds_piles() { "position" } else { "group" });
            let done = pass.done;
            return format!("a count announces {announced}, but the input ends after {done}");
        }
        match self.latest_count {
            Some(count) => {
                format!("a count announces {count} numbers, but the input ends after {found}")
            }
            None => "the input ends before the pattern does".into(),
        }
    }

    /// Ends a pass. If its group holds `pile`, that finishes the record.
    fn close(&mut self, record: &mut Record) -> Result<(), Stop> {
        // If the line goes on past the whole pattern, the position was misread, so it is refused.
        let is_last = |pass: &Pass| pass.done + 1 == pass.passes;
        let mut rest = self.program.operations[self.next..].iter();
        let ends_pattern =
            self.passes.iter().all(is_last) && rest.all(|next| matches!(next, Operation::Close));
        let left = self.numbers.left as u64;
        if left > 0 && (ends_pattern || self.is_tests) {
            let cause = match self.latest_count {
                Some(count) => format!(
                    "a count announces {}, but the line has {}",
                    counted(count, "number"),
                    count + left
                ),
                None => format!(
                    "the pattern has ended, but the line has {}",
                    counted(left, "more number")
                ),
            };
            return Err(Stop::misfit(Problem::new(cause).hint(CHECK_LAYOUT)));
        }
        if self.holds_piles() && left == 0 {
            self.numbers.pile_reader.finish(record);
        }
        if self.holds_piles() && self.program.has_takes {
            let make =
                || Game::with_takes(self.base.as_ref(), &self.takes, deadline_after(self.timeout));
            record.set_game(self.game.get_or_insert_with(make).clone());
        }
        let Some(mut pass) = self.passes.pop() else { return Ok(()) };
        if pass.numbers_before == self.numbers_read && !is_last(&pass) {
            return Err(Stop::misfit(
                "a count of 0 leaves a repeated group with no number to read",
            ));
        }
        if self.takes.len() > pass.takes_before {
            self.takes.truncate(pass.takes_before);
            self.game = None;
        }
        if !is_last(&pass) {
            pass.done += 1;
            pass.numbers_before = self.numbers_read;
            self.next = pass.first_operation;
            self.passes.push(pass);
        }
        Ok(())
    }
}
