//! Spotting separators that may lie inside one number: `1,000`, `1 000`, `2,5;3`.

use super::record::Record;
use crate::text::number::{
    Flaw, NO_BREAK_SPACES, is_digits, is_later_group, is_leading_group, without_exponent,
};
use crate::text::problem::{Hint, Problem};
use crate::text::quote::quote;

/// What a comma with digits on both sides is.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Commas {
    /// It separates piles, unless the line fits one number, as `12,345` does.
    #[default]
    InDoubt,
    Separate,
}

/// Watches the cells of one line.
#[derive(Default)]
pub(super) struct Grouping<'a> {
    first: &'a str,
    previous: &'a str,
    pub(super) cells: usize,
    /// The first two cells with nothing but a comma between their digits.
    comma: Option<(&'a str, &'a str)>,
    /// Some such comma could separate thousands.
    thousands: bool,
    /// Some such comma has a cell like `05` after it.
    zero_led: bool,
    /// Cells are also separated by a comma and a space.
    spaced_comma: bool,
    /// Another separator is in use, so a bare comma between digits may lie inside a number.
    other_separator: bool,
    uneven_widths: bool,
    /// The cells so far could not be one number.
    not_one_number: bool,
}

impl<'a> Grouping<'a> {
    /// Takes in separators that may have no cell on one side.
    pub(super) fn edge(&mut self, gap: &str) {
        self.other_separator |= gap.contains(';');
    }

    /// Takes in a cell as written, and the separators before it.
    pub(super) fn cell(&mut self, gap: &str, cell: &'a str, record: &mut Record) {
        self.edge(gap);
        self.cells += 1;
        let previous = self.previous;
        self.previous = cell;
        if self.cells == 1 {
            self.first = cell;
            return;
        }
        let is_digit = |c: char| c.is_ascii_digit();
        let between_digits = previous.ends_with(is_digit) && cell.starts_with(is_digit);
        let units = cell.split_once('.').map_or(without_exponent(cell), |(units, _)| units);
        let thousands = is_leading_group(previous.trim_start_matches('+')) && is_later_group(units);
        let zero_led = is_digits(units) && units.len() > 1 && units.starts_with('0');
        let no_break = gap.chars().all(|c| NO_BREAK_SPACES.contains(&c));
        // As in `1,000` or `1 050`.
        let zero_led_thousands = thousands && zero_led && matches!(gap, "," | " ");
        if between_digits && no_break || zero_led_thousands {
            record.fail(Flaw::Grouped.about(&[previous, gap, cell].concat()));
        }
        if gap == "," && between_digits {
            self.comma = self.comma.or(Some((previous, cell)));
            self.thousands |= thousands;
            self.zero_led |= zero_led;
        }
        self.spaced_comma |= gap.contains(", ");
        self.other_separator |= !gap.contains(',');
        self.uneven_widths |= cell.len() != previous.len();
        self.not_one_number |= !(gap == "," && thousands);
    }

    /// Ends a `line` whose commas are as said, and returns what they are known to be after it.
    /// `--input lines` is offered only for input that `is_by_line`.
    pub(super) fn finish(
        self,
        line: &str,
        commas: Commas,
        is_by_line: bool,
        record: &mut Record,
    ) -> Commas {
        let Some((before, after)) = self.comma else { return commas };
        // `07,12,03` is three padded piles, but `2,05` and `1,00,000` are numbers in some locales.
        let padded = !self.uneven_widths && (self.cells > 2 || self.first.starts_with('0'));
        let mixes_separators = self.other_separator || self.thousands && self.spaced_comma;
        if mixes_separators || self.zero_led && !padded {
            record.fail(Flaw::Grouped.about(&[before, ",", after].concat()));
        } else if commas == Commas::InDoubt && !self.not_one_number {
            let line = line.trim();
            let [one, several] = ["", " "].map(|gap| quote(&line.replace(',', gap)));
            let doubt = format!("{} could be one pile or {} piles", quote(line), self.cells);
            let as_lines = Hint::to("let every comma separate piles").option("--input", "lines");
            let problem = Problem::new(doubt)
                .hint(format!("for one pile, write {one}"))
                .hint(format!("for separate piles, write {several}"));
            record.fail(problem.with_hints(is_by_line.then_some(as_lines)));
        }
        if record.error.is_none() { Commas::Separate } else { commas }
    }
}
