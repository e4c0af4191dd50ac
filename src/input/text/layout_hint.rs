//! Noticing, in constant memory, that lines are really a contest's counts and piles.

use crate::input::{Note, NoteKind, Record};

/// Lines that each start with their own count could be chance, unless there are this many.
const CONVINCING: u64 = 3;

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
    fn after(self, line: &[u64]) -> Option<Self> {
        let (len, positions) = (line.len() as u64, self.positions + 1);
        match (self.due, line) {
            (Some(due), _) => (due == len).then_some(Self { positions, due: None, split: true }),
            (None, &[count @ 1..=u64::MAX]) => Some(Self { due: Some(count), ..self }),
            (None, _) => (*line.first()? == len - 1).then_some(Self { positions, ..self }),
        }
    }
}

#[derive(Default)]
pub(super) struct LayoutHint {
    started: bool,
    counted: Option<Counted>,
    /// The first line's number, and the reading of the other lines.
    tests: Option<(u64, Counted)>,
}

impl LayoutHint {
    /// Takes in the next line; false once neither layout fits.
    pub(super) fn survives(&mut self, record: &Record) -> bool {
        let Ok(line) = record.piles() else { return false };
        self.tests = self.tests.and_then(|(tests, rest)| Some((tests, rest.after(line)?)));
        if !std::mem::replace(&mut self.started, true) {
            self.counted = Some(Counted::default());
            self.tests = <[u64; 1]>::try_from(line).ok().map(|[tests]| (tests, Counted::default()));
        }
        self.counted = self.counted.and_then(|counted| counted.after(line));
        self.counted.is_some() || self.tests.is_some()
    }

    /// The note for the input as a whole.
    pub(super) fn note(self) -> Option<Note> {
        let (shape, layout) = match (self.tests, self.counted) {
            (Some((tests @ 1.., Counted { positions, due: None, .. })), _)
                if tests == positions =>
            {
                ("a number of tests, then counts and piles", "tests")
            }
            (_, Some(Counted { positions, due: None, split }))
                if split || positions >= CONVINCING =>
            {
                ("counts, each followed by its piles", "counted")
            }
            _ => return None,
        };
        let message = format!(
            "each line was answered as a position, but the input looks like {shape}; if so, use --input {layout}"
        );
        Some(Note::new(NoteKind::MaybeCounted, message))
    }
}
