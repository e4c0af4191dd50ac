//! What must hold of any input, shared by the targets that use a reader.

use std::io::Read;

use primenim::input::{Layout, Reader, Record};

pub type Input<'a> = Reader<Box<dyn Read + 'a>>;

struct ByteByByte<'a>(&'a [u8]);

impl Read for ByteByByte<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        self.0.read(&mut buffer[..1])
    }
}

/// The records, and every message.
fn read_all(mut reader: Input) -> (Vec<Record>, Vec<String>) {
    let (mut records, mut messages) = (Vec::new(), Vec::new());
    loop {
        match reader.read() {
            Ok(Some(record)) => {
                messages.extend(record.piles().err().map(ToString::to_string));
                records.push(record.clone());
            }
            Err(error) => messages.push(error.to_string()),
            Ok(None) => return (records, messages),
        }
    }
}

/// Reads `bytes` whole and byte by byte, which also sets the fast paths against the general ones.
pub fn check(bytes: &[u8], layout: Layout, options: impl Fn(Input) -> Input) -> Vec<Record> {
    let whole = read_all(options(Reader::new(Box::new(bytes), layout)));
    assert_eq!(whole, read_all(options(Reader::new(Box::new(ByteByByte(bytes)), layout))));
    for message in &whole.1 {
        assert!(message.len() < 5000 && !message.contains(char::is_control), "{message:?}");
    }
    for id in whole.0.iter().flat_map(|record| record.kept().take(2).chain(record.id())) {
        assert!(!id.contains('\n'));
        serde_json::from_str::<&serde_json::value::RawValue>(id).expect("a copied field is JSON");
    }
    whole.0
}
