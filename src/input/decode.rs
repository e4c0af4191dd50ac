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
    /// Fills some of `buffer`, which is not tiny, and returns 0 only at the end.
    pub(super) fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut len = 0;
        while len == 0 && !self.finished {
            len = match self.decode(buffer) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => 0,
                len => self.unify_line_ends(&mut buffer[..len?]),
            };
        }
        Ok(len)
    }

    fn decode(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut raw = self.input.fill_buf()?;
        self.finished = raw.is_empty();
        if !std::mem::replace(&mut self.started, true) && matches!(raw, [0xfe | 0xff, ..]) {
            // Any of this crate's decoders turns to UTF-16 at its mark.
            self.utf16 = Some(encoding_rs::WINDOWS_1252.new_decoder());
        }
        let (read, written) = match &mut self.utf16 {
            None => raw.read(buffer).map(|len| (len, len))?,
            Some(decoder) => {
                let (_, read, written, _) = decoder.decode_to_utf8(raw, buffer, self.finished);
                (read, written)
            }
        };
        self.input.consume(read);
        Ok(written)
    }

    /// Rewrites CR and CRLF as LF, in place, and returns the new length.
    fn unify_line_ends(&mut self, bytes: &mut [u8]) -> usize {
        let (mut read, mut written) = (0, 0);
        while read < bytes.len() {
            if std::mem::take(&mut self.after_cr) && bytes[read] == b'\n' {
                read += 1;
            }
            let cr = memchr::memchr(b'\r', &bytes[read..]);
            let len = cr.map_or(bytes.len() - read, |at| at + 1);
            if read != written {
                bytes.copy_within(read..read + len, written);
            }
            (read, written) = (read + len, written + len);
            if cr.is_some() {
                bytes[written - 1] = b'\n';
                self.after_cr = true;
            }
        }
        written
    }
}
