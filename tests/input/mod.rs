//! The readers, through the library.

mod batches;
mod fields;
mod json;
mod misreads;
mod patterns;
mod properties;
mod sheet_properties;
mod sheets;
mod text;
mod titles;

use std::io::{self, Read};

use primenim::input::{Layout, Reader};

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

/// Each record in short, as `id=[piles] <game>` or `!line: cause`; and a refusal as `stop: cause`.
fn events_from(mut reader: Reader<impl Read>) -> Vec<String> {
    let mut events = Vec::new();
    loop {
        events.push(match reader.read() {
            Ok(None) => return events,
            Err(error) => format!("stop: {error}"),
            Ok(Some(record)) => {
                let id = record.id().map(|id| format!("{id}=")).unwrap_or_default();
                let game = record.game().map(|game| format!(" <{game}>")).unwrap_or_default();
                let convention = record.convention().map(|c| format!(" {c:?}")).unwrap_or_default();
                match record.piles() {
                    Ok(piles) => format!("{id}{piles:?}{game}{convention}"),
                    Err(error) => format!("{id}!{}: {error}", record.line()),
                }
            }
        });
    }
}

type Options<'a> = &'a dyn for<'r> Fn(Reader<Trickle<'r>>) -> Reader<Trickle<'r>>;

/// The events, which must not depend on how the input is cut into reads.
#[track_caller]
fn events_with(bytes: &[u8], layout: Layout, options: Options) -> Vec<String> {
    let [whole, cut @ ..] = [usize::MAX, 1, 3, 20].map(|most| {
        let input = Trickle { bytes, most, rng: fastrand::Rng::with_seed(bytes.len() as u64) };
        events_from(options(Reader::new(input, layout)))
    });
    for events in cut {
        assert_eq!(events, whole, "{:?}", String::from_utf8_lossy(bytes));
    }
    whole
}

#[track_caller]
fn events(bytes: &[u8], layout: Layout, header: bool) -> Vec<String> {
    events_with(bytes, layout, &|reader| reader.with_header(header))
}

#[track_caller]
fn check(layout: Layout, header: bool, cases: &[(&str, &[&str])]) {
    check_with(layout, &|reader| reader.with_header(header), cases);
}

/// Each expected event is exact, or has pieces that occur in order with `*` between them.
#[track_caller]
fn check_with(layout: Layout, options: Options, cases: &[(&str, &[&str])]) {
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
    let mut wrong = String::new();
    for (input, expected) in cases {
        let found = events_with(input.as_bytes(), layout, options);
        let is_right = found.len() == expected.len()
            && found.iter().zip(*expected).all(|(a, b)| matches(a, b));
        if !is_right {
            wrong += &format!("\n{input:?}\n{found:#?}");
        }
    }
    assert!(wrong.is_empty(), "{wrong}");
}
