//! One line's piles: labels, brackets, quotes and separators.

use super::comment::content;
pub(super) use super::grouping::Commas;
use super::grouping::Grouping;
use super::layout::Layout;
use super::plain_line;
use super::record::Record;
use super::source::Stop;
use super::vocabulary::{Kind, Meaning, is_any, is_missing};
use crate::machine::memory;
use crate::text::number::{self, Flaw};
use crate::text::problem::Problem;
use crate::text::quote::quote;

/// What a problem statement calls the piles.
const LABELS: [&str; 10] =
    ["piles", "pile", "stones", "heaps", "heap", "n", "nums", "arr", "a", "position"];

const OPENERS: [char; 3] = ['[', '(', '{'];
const CLOSERS: [char; 3] = [']', ')', '}'];

pub(super) fn is_separator(character: char) -> bool {
    character.is_whitespace() || matches!(character, ',' | ';')
}

pub(super) fn is_blank(line: &str) -> bool {
    line.split(is_separator).all(|cell| matches!(cell, "" | "\"\""))
}

/// The name before a `=` or a `:` at the start of `text`, and what follows that sign.
#[inline]
fn label(text: &str) -> Option<(&str, &str)> {
    let text = text.trim_start();
    let len = text.bytes().position(|byte| !byte.is_ascii_alphabetic() && byte != b'_')?;
    let (name, rest) = text.split_at(len);
    Some((name, rest.trim_start().strip_prefix(['=', ':'])?)).filter(|_| len > 0)
}

/// What follows `Input:`, `stones =` or both, if the line has such a label.
///
/// Only known names count, unless a list follows: `Total = 5` is no position.
pub(super) fn after_label(line: &str) -> Option<&str> {
    let (name, rest) = label(line)?;
    if is_any(name, &["input"]) && label(rest).is_none_or(|inner| !is_any(inner.0, &["input"])) {
        return after_label(rest).or(Some(rest));
    }
    (is_any(name, &LABELS) || rest.trim_start().starts_with('[')).then_some(rest)
}

/// The kind of the label of a line like `game: classic` or `max_take = 3`, which is never a position.
pub(super) fn setting(line: &str) -> Option<Kind> {
    let (name, text) = line.split_at(memchr::memchr2(b':', b'=', line.as_bytes())?);
    let kind = Meaning::of(name.trim().trim_matches('"').trim()).kind;
    let has_numbers =
        text[1..].trim_start().starts_with(|c: char| c.is_ascii_digit() || OPENERS.contains(&c));
    (matches!(kind, Kind::Game | Kind::Misere) || kind == Kind::Moves && has_numbers)
        .then_some(kind)
}

/// Reads one position from a line of text, such as a command's arguments. Text without piles is
/// an error.
pub fn position(text: &str) -> Record {
    position_in(text, Layout::Auto)
}

/// Like [`position`]. Under [`Layout::Lines`], text like `12,345` is several piles.
pub fn position_in(text: &str, layout: Layout) -> Record {
    let mut record = Record::default();
    record.reset(1);
    let mut reader = PileReader::for_lines(layout);
    if let Err(stop) = reader.read_one_line(text, &mut record) {
        record.fail(stop.problem());
    }
    reader.finish_expected(text, &mut record);
    record
}

/// Reads lines into a record. A bad cell fails the record but still counts as a pile.
#[derive(Default)]
pub(crate) struct PileReader {
    /// A line like `2,3` settles this for the lines after it.
    pub(super) commas: Commas,
    /// Each line is a position.
    is_by_line: bool,
    /// The bracket that is due.
    closer: Option<char>,
    /// Brackets have marked the piles as a list. An empty list is a position too.
    pub(super) is_list: bool,
    /// The numbers may be takes, so a label like `takes =` is like any other.
    pub(super) reads_takes: bool,
}

impl PileReader {
    pub(super) fn new(commas: Commas) -> Self {
        Self { commas, ..Self::default() }
    }

    /// For text in which each line is a position.
    pub(super) fn for_lines(layout: Layout) -> Self {
        let commas = if layout == Layout::Lines { Commas::Separate } else { Commas::InDoubt };
        Self { is_by_line: true, ..Self::new(commas) }
    }

    /// Appends the piles of a line without its comment. Brackets may stay open for the next.
    pub(super) fn read(&mut self, line: &str, record: &mut Record) -> Result<(), Stop> {
        let is_start = record.piles.is_empty() && self.closer.is_none();
        let known = label(line).filter(|(name, _)| is_any(name, &LABELS));
        let text = known.map_or(line, |(_, rest)| rest).trim_ascii();
        if is_start && plain_line::read_all(text.as_bytes(), self.commas, &mut record.piles) {
            self.is_list = text.starts_with('[');
            return Ok(());
        }
        self.read_any(line, record)
    }

    fn read_any(&mut self, line: &str, record: &mut Record) -> Result<(), Stop> {
        self.for_each(line, record, |cell, record| {
            if is_missing(cell) && !record.piles.is_empty() {
                let problem = Flaw::Malformed.about(cell);
                record.fail(problem.hint("if there is no such pile, leave its cell empty"));
            }
            let pile = record.accept(cell, number::parse(cell));
            Ok(memory::push(&mut record.piles, pile)?)
        })
    }

    /// Like [`Self::read`], for text that need not have come from one line.
    pub(super) fn read_one_line(&mut self, text: &str, record: &mut Record) -> Result<(), Stop> {
        if memchr::memchr2(b'\n', b'\r', text.trim_ascii().as_bytes()).is_some() {
            let problem = Problem::new("one position cannot run over several lines");
            record.fail(
                problem.hint(
                    "to solve several positions, pipe them to standard input, one on each line",
                ),
            );
        }
        self.read(content(text), record)
    }

    /// Hands `visit` each cell of such a line, and fails `record` for what stands between them.
    pub(super) fn for_each(
        &mut self,
        line: &str,
        record: &mut Record,
        mut visit: impl FnMut(&str, &mut Record) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        if !self.reads_takes && setting(line).is_some() {
            record.fail(format!(
                "{} looks like a setting of the game, not a position",
                quote(line.trim())
            ));
        }
        let line = unquote_list(after_label(line).unwrap_or(line));
        let mut grouping = Grouping::default();
        let mut rest = line;
        let mut closed = false;
        loop {
            let (gap, after) = rest.split_at(rest.find(|c| !is_separator(c)).unwrap_or(rest.len()));
            let Some(first) = after.chars().next() else {
                grouping.edge(if closed { "" } else { gap });
                break;
            };
            let (cell, len) = next_cell(after, first);
            rest = &after[len..];
            if let Some(kind) = OPENERS.iter().position(|&opener| opener == first) {
                if self.closer.is_some() || closed || grouping.cells > 0 {
                    let batch = "if this is a JSON batch, it must be the whole input, with nothing before it";
                    let problem = Problem::new(
                        "a position may have only one pair of brackets, around all its piles",
                    );
                    record
                        .fail(problem.with_hints((self.closer == Some(']')).then(|| batch.into())));
                }
                self.closer = Some(CLOSERS[kind]);
                self.is_list = true;
            } else if CLOSERS.contains(&first) {
                if self.closer.take() != Some(first) {
                    record.fail(format!("'{first}' has no matching opening bracket"));
                }
                grouping.edge(gap);
                closed = true;
            } else if !cell.is_empty() {
                if closed {
                    record.fail(format!("{} follows the closing bracket", quote(cell)));
                }
                grouping.cell(gap, &after[..len], record);
                visit(cell, record)?;
            }
        }
        if self.is_list {
            grouping.finish(line, Commas::Separate, self.is_by_line, record);
        } else {
            self.commas = grouping.finish(line, self.commas, self.is_by_line, record);
        }
        Ok(())
    }

    /// Ends the position read from `text`. Having no piles is an error, unless it is a list.
    pub(super) fn finish_expected(&mut self, text: &str, record: &mut Record) {
        if record.piles.is_empty() && !self.is_list {
            record.fail(format!("{} has no piles", quote(text)));
        }
        self.finish(record);
    }

    /// Ends the position.
    pub(super) fn finish(&mut self, record: &mut Record) {
        if let Some(closer) = self.closer.take() {
            record.fail(format!("the closing '{closer}' is missing"));
        }
        self.is_list = false;
    }
}

/// The cell or bracket at the start of `text`, without quotes, and its length with them.
fn next_cell(text: &str, first: char) -> (&str, usize) {
    let ends_cell = |c: char| is_separator(c) || CLOSERS.contains(&c);
    if OPENERS.contains(&first) || CLOSERS.contains(&first) {
        return ("", 1);
    }
    if matches!(first, '"' | '\'')
        && let Some((inside, after)) = text[1..].split_once(first)
        && after.chars().next().is_none_or(ends_cell)
    {
        return (inside.trim(), inside.len() + 2);
    }
    let len = text.find(ends_cell).unwrap_or(text.len());
    (&text[..len], len)
}

/// A CSV writer quotes a whole list, `"[2, 3]"`, since it has commas.
fn unquote_list(line: &str) -> &str {
    let inside =
        line.trim_matches(is_separator).strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    inside.filter(|list| list.starts_with(OPENERS)).unwrap_or(line)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_the_fast_path_reads_the_general_reader_reads_alike() {
        let pieces: Vec<&str> =
            "0|1|12|345|000|9999999999| | |,|,|, |;|\t|.|e|#".split('|').collect();
        let mut rng = fastrand::Rng::with_seed(10);
        for _ in 0..200_000 {
            let line: String =
                (0..rng.usize(1..8)).map(|_| *rng.choice(&pieces).unwrap()).collect();
            let line = if rng.bool() { line } else { format!("n = [{line}]") };
            let commas = if rng.bool() { Commas::InDoubt } else { Commas::Separate };
            let (mut fast, mut general) = (Record::default(), Record::default());
            PileReader::new(commas).read(&line, &mut fast).unwrap();
            PileReader::new(commas).read_any(&line, &mut general).unwrap();
            assert_eq!(fast, general, "{line:?}");
        }
    }
}
