//! The numbers of an input, whatever lines they stand on.

use super::comment::content;
use super::piles::{PileReader, after_label, is_blank};
use super::plain_line;
use super::record::{Record, is_garbled};
use super::source::{LONGEST_RECORD, Source, Stop, make_room_to_read};
use crate::machine::memory;
use crate::text::number::{self, Flaw};

#[derive(Default)]
pub(super) struct Numbers {
    pub(super) pile_reader: PileReader,
    /// The line in hand: its error, and its numbers if the fast path has read them.
    pub(super) line: Record,
    /// The cells of a line that the fast path did not read, each followed by a newline.
    words: String,
    /// Where the next of those cells starts.
    next_word: usize,
    /// How many numbers of the line in hand are left.
    pub(super) left: usize,
    /// A label like `n =` stood before them.
    pub(super) has_label: bool,
    /// The bytes read for the record under way.
    pub(super) length: usize,
    /// The line number of that record is set.
    pub(super) has_line: bool,
}

impl Numbers {
    /// Goes on to the next line that has a number, unless this one has some left. False at the end
    /// of the input, and once `record` is garbled.
    #[inline(always)]
    pub(super) fn has_more(
        &mut self,
        source: &mut Source,
        record: &mut Record,
    ) -> Result<bool, Stop> {
        if self.left > 0 { Ok(!record.garbled) } else { self.next_line(source, record) }
    }

    fn next_line(&mut self, source: &mut Source, record: &mut Record) -> Result<bool, Stop> {
        while self.left == 0 && !record.garbled {
            self.line.reset(source.line);
            self.has_label = false;
            let commas = self.pile_reader.commas;
            let plain = plain_line::read(source.bytes(), commas, &mut self.line.piles);
            let len = if plain.is_some() { plain } else { source.line_end(0)? };
            let Some(len) = len else { return Ok(false) };
            if self.length + len > LONGEST_RECORD {
                return Err(Stop::TooLong);
            }
            let has_content = plain.is_some() || self.split(&source.text()[..len], record)?;
            self.left += self.line.piles.len();
            source.advance(len, 0);
            source.consume(1);
            // Blank lines add to the record's length only once it has begun.
            if has_content || self.length > 0 {
                self.length += len + 1;
            }
        }
        Ok(!record.garbled)
    }

    /// Makes `line` the line in hand. False if it is blank.
    fn split(&mut self, line: &str, record: &mut Record) -> Result<bool, Stop> {
        make_room_to_read(line.len())?;
        let text = content(line);
        self.words = String::with_capacity(text.len() + 1);
        self.next_word = 0;
        self.pile_reader.for_each(text, &mut self.line, |cell, _| {
            self.words.extend([cell, "\n"]);
            self.left += 1;
            Ok(())
        })?;
        self.line.garbled = is_garbled(line);
        self.has_label = after_label(text).is_some();
        if self.left == 0 {
            record.absorb(&self.line);
        }
        Ok(!is_blank(text))
    }

    /// The next number, which [`Self::has_more`] has found. A flawed one is `None`, and fails
    /// `record` unless `excuse` accepts its flaw and its text.
    #[inline(always)]
    pub(super) fn next(
        &mut self,
        record: &mut Record,
        excuse: impl FnOnce(Flaw, &str) -> bool,
    ) -> Option<u64> {
        // A good record has the line of its first number, and a bad one that of its flaw.
        let was_good = record.error.is_none();
        if !self.has_line && was_good {
            record.line = self.line.line;
        }
        self.has_line = true;
        self.left -= 1;
        if let Some(index) = self.line.piles.len().checked_sub(self.left + 1) {
            return Some(self.line.piles[index]);
        }
        let (word, _) = self.words[self.next_word..].split_once('\n')?;
        self.next_word += word.len() + 1;
        let number = number::parse(word);
        record.absorb(&self.line);
        if !number.is_err_and(|flaw| excuse(flaw, word)) {
            record.accept(word, number);
        }
        if was_good && record.error.is_some() {
            record.line = self.line.line;
            record.garbled = self.line.garbled;
        }
        number.ok()
    }
}

/// Reads all of the input as one position. False if it has nothing.
pub(super) fn read_whole(source: &mut Source, record: &mut Record) -> Result<bool, Stop> {
    let mut numbers = Numbers::default();
    while numbers.has_more(source, record)? {
        let pile = numbers.next(record, |_, _| false);
        memory::push(&mut record.piles, pile.unwrap_or(0))?;
    }
    numbers.pile_reader.finish(record);
    Ok(numbers.length > 0)
}
