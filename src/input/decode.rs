//! From the encodings and line ends that files come in to UTF-8 with LF.

use std::io::{self, BufRead, BufReader, Read};

use encoding_rs::Encoding;

pub(super) const BOM: &[u8] = "\u{feff}".as_bytes();

pub(super) struct Decoder<R> {
    /// Large reads bypass this buffer, so plain UTF-8 is not copied.
    input: BufReader<R>,
    state: State,
    /// The last byte was a CR, so an LF now is part of the same line end.
    after_cr: bool,
}

enum State {
    Start,
    Utf8,
    Utf16(Box<encoding_rs::Decoder>),
    Finished,
}

impl<R: Read> Decoder<R> {
    pub(super) fn new(input: R) -> Self {
        Self { input: BufReader::new(input), state: State::Start, after_cr: false }
    }

    /// Fills some of `buffer`, which is not tiny, and returns 0 only at the end.
    pub(super) fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let len = match self.decode(buffer) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                len => self.unify_line_ends(&mut buffer[..len?]),
            };
            if len > 0 || matches!(self.state, State::Finished) {
                return Ok(len);
            }
        }
    }

    fn decode(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let (len, finished) = match &mut self.state {
            State::Start => return self.sniff(buffer),
            State::Utf8 => self.input.read(buffer).map(|len| (len, len == 0))?,
            State::Utf16(decoder) => {
                let raw = self.input.fill_buf()?;
                let finished = raw.is_empty();
                let (_, read, written, _) = decoder.decode_to_utf8(raw, buffer, finished);
                self.input.consume(read);
                (written, finished)
            }
            State::Finished => (0, true),
        };
        if finished {
            self.state = State::Finished;
        }
        Ok(len)
    }

    /// Waits for a second byte only if the first could open a UTF-16 mark: a coprocess may send
    /// very little. A UTF-8 mark passes through, to be dropped like any other at a line's start.
    fn sniff(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.state = match self.input.fill_buf()?.first() {
            None => State::Finished,
            Some(0xfe | 0xff) => {
                let mut mark = Vec::new();
                (&mut self.input).take(2).read_to_end(&mut mark)?;
                let Some((encoding, _)) = Encoding::for_bom(&mark) else {
                    self.state = State::Utf8;
                    buffer[..mark.len()].copy_from_slice(&mark);
                    return Ok(mark.len());
                };
                State::Utf16(Box::new(encoding.new_decoder_without_bom_handling()))
            }
            Some(_) => State::Utf8,
        };
        Ok(0)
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
