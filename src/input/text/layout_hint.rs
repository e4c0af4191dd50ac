//! Noticing, in constant memory, that lines are really a contest's counts and piles.

use crate::input::note::{Note, NoteKind};
use crate::input::record::Record;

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

pub(super) struct LayoutHint {
    lines: u64,
    /// The lone number that was skipped as the header. If it counts the lines, they are positions.
    stated_lines: Option<u64>,
    /// The first line's number, if it stands alone and so may count the tests. Otherwise 0.
    tests: u64,
    /// One attempt on all lines, and one on those after the first. `None` if it does not fit.
    all: Option<Counted>,
    after_first: Option<Counted>,
    /// Whether the lines may be a number of tests, and then one pile each.
    one_pile_each: bool,
}

impl LayoutHint {
    /// With a header, the number of tests may be skipped already, so `--header` is not suggested.
    pub(super) fn new(has_header: bool, stated_lines: Option<u64>) -> Self {
        let all = Some(Counted::default());
        Self {
            lines: 0,
            stated_lines,
            tests: 0,
            all,
            after_first: None,
            one_pile_each: !has_header,
        }
    }

    /// Takes in the next line; false once no layout fits.
    pub(super) fn still_fits(&mut self, record: &Record) -> bool {
        let Ok(line) = record.piles() else { return false };
        self.all = self.all.and_then(|so_far| so_far.after(line));
        self.after_first = self.after_first.and_then(|so_far| so_far.after(line));
        if self.lines == 0
            && let &[tests @ (1..)] = line
        {
            self.tests = tests;
            self.after_first = Some(Counted::default());
        }
        self.one_pile_each &= line.len() == 1 && self.lines <= self.tests;
        self.lines += 1;
        self.all.is_some() || self.after_first.is_some() || self.one_pile_each
    }

    /// The note for the input as a whole.
    pub(super) fn note(self) -> Option<Note> {
        if self.stated_lines == Some(self.lines) {
            return None;
        }
        let finished = |reading: Option<Counted>| reading.filter(|end| end.due.is_none());
        let layout = if finished(self.after_first).is_some_and(|end| end.positions == self.tests) {
            "a number of tests, then counts and piles; if so, use --input tests"
        } else if finished(self.all).is_some_and(|end| end.two_line || end.positions >= CONVINCING)
        {
            "counts, each followed by its piles; if so, use --input counted"
        } else if self.one_pile_each && self.tests >= CONVINCING && self.lines - 1 == self.tests {
            "a number of tests, then one pile each; if so, use --header"
        } else {
            return None;
        };
        let message =
            format!("each line was answered as a position, but the input looks like {layout}");
        Some(Note::new(NoteKind::MaybeCounted, message))
    }
}
