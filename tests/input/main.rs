//! The readers, through the library.

mod json;
mod properties;
mod text;

use std::io::{self, Read};

use primenim::input::{Event, Layout, Reader};

/// Hands out its bytes in reads of seeded sizes up to `most`.
struct Trickle<'a> {
    bytes: &'a [u8],
    most: usize,
    rng: fastrand::Rng,
}

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = self.rng.usize(1..=self.most).min(buffer.len());
        self.bytes.read(&mut buffer[..len])
    }
}

/// Each event in short: `id=[piles]` with its notes' kinds, `!line: cause`, a note, or `stop: cause`.
fn events_from(input: impl Read, layout: Layout, header: bool) -> Vec<String> {
    let (mut reader, mut events) = (Reader::new(input, layout).with_header(header), Vec::new());
    loop {
        events.push(match reader.read() {
            Ok(None) => return events,
            Err(error) => format!("stop: {error}"),
            Ok(Some(Event::Note(note))) => format!("{:?}: {note}", note.kind()),
            Ok(Some(Event::Record(record))) => {
                let id = record.id().map(|id| format!("{id}=")).unwrap_or_default();
                let notes: String =
                    record.notes().iter().map(|note| format!(" {:?}", note.kind())).collect();
                match record.piles() {
                    Ok(piles) => format!("{id}{piles:?}{notes}"),
                    Err(error) => format!("{id}!{}: {error}", record.line()),
                }
            }
        });
    }
}

/// The events, which must not depend on how the input is cut into reads.
#[track_caller]
fn events(bytes: &[u8], layout: Layout, header: bool) -> Vec<String> {
    let whole = events_from(bytes, layout, header);
    for most in [1, 3, 20] {
        let input = Trickle { bytes, most, rng: fastrand::Rng::with_seed(bytes.len() as u64) };
        assert_eq!(
            events_from(input, layout, header),
            whole,
            "{:?}",
            String::from_utf8_lossy(bytes)
        );
    }
    whole
}

/// Each expected event is exact, or has pieces that occur in order with `*` between them.
#[track_caller]
fn check(layout: Layout, header: bool, cases: &[(&str, &[&str])]) {
    let matches = |event: &String, pattern: &&str| match pattern.split_once('*') {
        None => event == pattern,
        Some((start, rest)) => {
            let after = |text: &str, piece: &str| Some(text.split_once(piece)?.1.to_owned());
            event.starts_with(start)
                && rest
                    .split('*')
                    .try_fold(event.clone(), |text, piece| after(&text, piece))
                    .is_some()
        }
    };
    for (input, expected) in cases {
        let found = events(input.as_bytes(), layout, header);
        assert!(
            found.len() == expected.len()
                && found.iter().zip(*expected).all(|(a, b)| matches(a, b)),
            "{input:?}\n{found:#?}"
        );
    }
}
