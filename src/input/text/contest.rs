//! Noticing, in constant memory, that lines are really a contest's counts and piles.

use super::preamble::Line;
use crate::input::piles::position;
use crate::input::record::Record;
use crate::input::vocabulary::Meaning;
use crate::text::problem::{Hint, Problem};

/// Lines that each start with their own count could be chance, unless there are this many.
const CONVINCING: u64 = 3;

/// An attempt to read the lines as counts, each followed by its piles.
#[derive(Clone, Copy, Default)]
struct Counted {
    positions: u64,
    /// The count that stood alone on the line before, whose piles are now due.
    due: Option<u64>,
    /// Some position took two lines: its count, and then its piles.
    two_line: bool,
}

impl Counted {
    fn after(self, line: &[u64]) -> Option<Self> {
        let len = line.len() as u64;
        let positions = self.positions + 1;
        match (self.due, line) {
            (Some(due), _) => (due == len).then_some(Self { positions, due: None, two_line: true }),
            (None, &[count @ (1..)]) => Some(Self { due: Some(count), ..self }),
            (None, _) => (*line.first()? == len - 1).then_some(Self { positions, ..self }),
        }
    }
}

/// The layouts that the lines so far fit.
#[derive(Default)]
pub(super) struct Contest {
    /// The lone number that `--header` has skipped.
    count: Option<u64>,
    /// The line above them may head one column.
    has_heading: bool,
    lines: u64,
    /// The first line's number, if it stands alone and so may count the others. Otherwise 0.
    first: u64,
    /// One attempt on all lines, and one on those after the first. `None` if it does not fit.
    all: Option<Counted>,
    after_first: Option<Counted>,
    /// Each line has one number.
    is_column: bool,
    /// Each line's number is one more than the last, as from `seq`.
    counts_up: bool,
}

impl Contest {
    /// For the lines below the one that was skipped last.
    pub(super) fn new(above: Option<&Line>) -> Self {
        let text = above.map_or("", |line| &line.text);
        let count =
            position(text).piles().ok().filter(|piles| piles.len() == 1).map(|piles| piles[0]);
        let is_word =
            text.split([' ', '\t', ',', ';']).filter(|word| !word.is_empty()).count() == 1;
        let is_told = above.is_some_and(|line| line.is_told);
        let has_heading =
            count.is_none() && (is_told || is_word || Meaning::of(text).words.say_pile());
        let all = Some(Counted::default());
        Self { count, has_heading, all, is_column: true, counts_up: true, ..Self::default() }
    }

    /// Takes in the next line; false once no layout fits.
    pub(super) fn still_fits(&mut self, record: &Record) -> bool {
        let Ok(line) = record.piles() else { return false };
        self.all = self.all.and_then(|so_far| so_far.after(line));
        self.after_first = self.after_first.and_then(|so_far| so_far.after(line));
        if self.lines == 0
            && let &[first @ (1..)] = line
        {
            self.first = first;
            self.after_first = Some(Counted::default());
        }
        self.is_column &= line.len() == 1;
        self.counts_up &= line == [self.first.wrapping_add(self.lines)];
        self.lines += 1;
        self.all.is_some() || self.after_first.is_some() || self.lines - 1 <= self.first
    }

    /// Why the input as a whole may not be one position a line.
    pub(super) fn doubt(self) -> Option<Problem> {
        let is_headed_column = self.is_column && self.has_heading;
        if self.count == Some(self.lines) || is_headed_column || self.counts_up {
            return None;
        }
        let finished = |reading: Option<Counted>| reading.filter(|end| end.due.is_none());
        let is_convincing = |end: Counted| end.two_line || end.positions >= CONVINCING;
        let (layout, hint) =
            if finished(self.after_first).is_some_and(|end| end.positions == self.first) {
                (
                    "the number of tests first, and the number of piles before each position",
                    Hint::to("read it that way").option("--input", "tests"),
                )
            } else if finished(self.all).is_some_and(is_convincing) {
                (
                    "the number of piles before each position",
                    Hint::to("read it that way").option("--input", "counted"),
                )
            } else if self.first > 0 && self.first == self.lines - 1 && self.count.is_none() {
                (
                    "the number of positions on its first line",
                    Hint::to("skip that first number").flag("--header"),
                )
            } else {
                return None;
            };
        let cause = format!(
            "the answers above may be wrong: this looks like a contest file, with {layout}"
        );
        Some(
            Problem::new(cause)
                .hint(hint)
                .hint(Hint::to("confirm that each line is a position").option("--input", "lines")),
        )
    }
}
