//! From the encodings and line ends that files come in to UTF-8 with LF.

use std::io::{self, BufRead, BufReader, Read};

/// How many bytes are asked of the input at once.
pub(super) const READ: usize = 64 << 10;

pub(super) struct Decoder<R: ?Sized> {
    /// Set if the first byte may open a UTF-16 byte-order mark. Other input passes as it is.
    utf16: Option<encoding_rs::Decoder>,
    started: bool,
    finished: bool,
    /// The last byte was a CR, so an LF now is part of the same line end.
    after_cr: bool,
    input: BufReader<R>,
}

impl<R: Read> Decoder<R> {
    pub(super) fn new(input: R) -> Self {
        let input = BufReader::with_capacity(READ, input);
        Self { input, utf16: None, started: false, finished: false, after_cr: false }
    }
}

impl Decoder<dyn Read + '_> {
    /// Reads once more, and appends the text, if any, to `text`. False at the end of the input.
    pub(super) fn read(&mut self, text: &mut Vec<u8>) -> io::Result<bool> {
        if self.finished {
            return Ok(false);
        }
        let raw = match self.input.fill_buf() {
            Ok(raw) => raw,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => return Ok(true),
            Err(error) => return Err(error),
        };
        self.finished = raw.is_empty();
        if !self.started && matches!(raw, [0xfe | 0xff, ..]) {
            // Every encoding_rs decoder switches to UTF-16 if it meets that byte-order mark.
            self.utf16 = Some(encoding_rs::WINDOWS_1252.new_decoder());
        }
        self.started = true;
        let mut decoded = String::new();
        let mut rest = raw;
        let mut used = raw.len();
        if let Some(decoder) = &mut self.utf16 {
            decoded.reserve(READ);
            used = decoder.decode_to_string(raw, &mut decoded, self.finished).1;
            rest = decoded.as_bytes();
        }
        while !rest.is_empty() {
            let is_crlf = self.after_cr && rest[0] == b'\n';
            let len = memchr::memchr(b'\r', rest).unwrap_or(rest.len());
            self.after_cr = len < rest.len();
            text.extend_from_slice(&rest[usize::from(is_crlf)..len]);
            rest = &rest[len..];
            if self.after_cr {
                text.push(b'\n');
                rest = &rest[1..];
            }
        }
        self.input.consume(used);
        Ok(true)
    }
}
