//! Noticing, in constant memory, that lines are really a contest's counts and piles.

use super::long_line::Start;
use crate::input::note::{Note, NoteKind};
use crate::input::record::Record;

/// Lines that each start with their own count could be chance, unless there are this many.
const CONVINCING: u64 = 3;

/// All that counts of a line.
#[derive(Clone, Copy)]
struct Line {
    first: Option<u64>,
    piles: u64,
}

impl Line {
    /// Its number, if it has just one.
    fn single(self) -> Option<u64> {
        self.first.filter(|_| self.piles == 1)
    }
}

/// The reading of some lines as counted positions, while it fits.
#[derive(Clone, Copy, Default)]
struct Counted {
    positions: u64,
    /// A count stood alone on the line before.
    due: Option<u64>,
    /// Some count stood alone, and its piles followed.
    split: bool,
}

impl Counted {
    fn after(self, line: Line) -> Option<Self> {
        let (len, positions) = (line.piles, self.positions + 1);
        match (self.due, line.single()) {
            (Some(due), _) => (due == len).then_some(Self { positions, due: None, split: true }),
            (None, Some(count @ 1..)) => Some(Self { due: Some(count), ..self }),
            (None, _) => (line.first? == len - 1).then_some(Self { positions, ..self }),
        }
    }
}

#[derive(Default)]
pub(super) struct LayoutHint {
    started: bool,
    counted: Option<Counted>,
    /// The first line's number, and the reading of the other lines.
    tests: Option<(u64, Counted)>,
    /// The first line's number and how many lines have followed, while all are single numbers.
    single_piles: Option<(u64, u64)>,
    /// A header has been skipped, so that the first line is not the count of the others.
    has_header: bool,
}

impl LayoutHint {
    pub(super) fn new(has_header: bool) -> Self {
        Self { has_header, ..Self::default() }
    }

    /// Takes in the next line, whose `start` may have been read on its own;
    /// false once no layout fits.
    pub(super) fn survives(&mut self, record: &Record, start: Option<Start>) -> bool {
        let Ok(piles) = record.piles() else { return false };
        let first = start.map(|start| start.first_pile).or(piles.first().copied());
        let line =
            Line { first, piles: piles.len() as u64 + start.map_or(0, |start| start.cancelled) };
        self.tests = self.tests.and_then(|(tests, rest)| Some((tests, rest.after(line)?)));
        let fits = |&(count, lines): &(u64, u64)| line.piles == 1 && lines < count;
        self.single_piles = self.single_piles.filter(fits).map(|(count, lines)| (count, lines + 1));
        if !std::mem::replace(&mut self.started, true) {
            self.counted = Some(Counted::default());
            self.tests = line.single().map(|tests| (tests, Counted::default()));
            self.single_piles =
                self.tests.filter(|_| !self.has_header).map(|(count, _)| (count, 0));
        }
        self.counted = self.counted.and_then(|counted| counted.after(line));
        self.counted.is_some() || self.tests.is_some() || self.single_piles.is_some()
    }

    /// The note for the input as a whole.
    pub(super) fn note(self) -> Option<Note> {
        let (shape, option) = match (self.tests, self.counted) {
            (Some((tests @ 1.., Counted { positions, due: None, .. })), _)
                if tests == positions =>
            {
                ("a number of tests, then counts and piles", "--input tests")
            }
            (_, Some(Counted { positions, due: None, split }))
                if split || positions >= CONVINCING =>
            {
                ("counts, each followed by its piles", "--input counted")
            }
            _ if self
                .single_piles
                .is_some_and(|(count, lines)| count == lines && lines >= CONVINCING) =>
            {
                ("a number of tests, then one pile each", "--header")
            }
            _ => return None,
        };
        let message = format!(
            "each line was answered as a position, but the input looks like {shape}; if so, use {option}"
        );
        Some(Note::new(NoteKind::MaybeCounted, message))
    }
}
