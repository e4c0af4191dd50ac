//! From the encodings and line ends that files come in to text with LF.

use std::io::{self, BufRead, BufReader, Read};

use encoding_rs::{DecoderResult, UTF_8};

/// How many bytes are asked of the input at once.
const READ: usize = 64 << 10;

/// The most text that one read gives: a byte can become three, and so can a few held from before.
pub(super) const MOST_DECODED: usize = 3 * READ + 16;

pub(super) struct Decoder<R: ?Sized> {
    /// It turns to UTF-16 by itself, at a byte-order mark.
    decoder: encoding_rs::Decoder,
    /// Room for a piece of decoded text.
    piece: String,
    finished: bool,
    /// The last character was a CR, so an LF now is part of the same line end.
    after_cr: bool,
    /// How much text it had given after the first bytes that were not UTF-8. U+FFFD stands for those.
    pub(super) first_loss: Option<u64>,
    /// How much text it has given.
    pub(super) given: u64,
    input: BufReader<R>,
}

impl<R: Read> Decoder<R> {
    pub(super) fn new(input: R) -> Self {
        Self {
            decoder: UTF_8.new_decoder(),
            piece: " ".repeat(8 << 10),
            finished: false,
            after_cr: false,
            first_loss: None,
            given: 0,
            input: BufReader::with_capacity(READ, input),
        }
    }
}

impl Decoder<dyn Read + '_> {
    /// Reads once more, and appends the text, if any, to `text`. False at the end of the input.
    pub(super) fn read(&mut self, text: &mut String) -> io::Result<bool> {
        if self.finished {
            return Ok(false);
        }
        let mut raw = match self.input.fill_buf() {
            Ok(raw) => raw,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => return Ok(true),
            Err(error) => return Err(error),
        };
        let len = raw.len();
        let text_before = text.len();
        self.finished = len == 0;
        loop {
            let (result, read, written) =
                self.decoder.decode_to_str_without_replacement(raw, &mut self.piece, self.finished);
            append_with_lf(text, &self.piece[..written], &mut self.after_cr);
            raw = &raw[read..];
            match result {
                DecoderResult::InputEmpty => break,
                DecoderResult::OutputFull => {}
                DecoderResult::Malformed(..) => {
                    text.push(char::REPLACEMENT_CHARACTER);
                    self.first_loss.get_or_insert(self.given + (text.len() - text_before) as u64);
                    self.after_cr = false;
                }
            }
        }
        self.given += (text.len() - text_before) as u64;
        self.input.consume(len);
        Ok(true)
    }
}

/// Appends `piece` to `text`, with LF for each CR and each CRLF.
fn append_with_lf(text: &mut String, mut piece: &str, after_cr: &mut bool) {
    while !piece.is_empty() {
        if *after_cr {
            piece = piece.strip_prefix('\n').unwrap_or(piece);
        }
        let cr = memchr::memchr(b'\r', piece.as_bytes());
        *after_cr = cr.is_some();
        let Some(cr) = cr else { return text.push_str(piece) };
        text.push_str(&piece[..cr]);
        text.push('\n');
        piece = &piece[cr + 1..];
    }
}
