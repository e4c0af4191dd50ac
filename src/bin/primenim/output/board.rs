//! The piles of a game in play.

use super::number::digits;
use crate::terminal::stdout::{OutputError, Stdout};

/// Piles are drawn as stones while none is larger.
const MOST_STONES: u64 = 50;

/// More piles than this share lines.
const MOST_ROWS: usize = 20;

/// Prints the piles between blank lines.
pub fn draw(stdout: &Stdout, piles: &[u64]) -> Result<(), OutputError> {
    stdout.line("")?;
    if piles.len() > MOST_ROWS {
        in_columns(stdout, piles)?
    } else {
        stdout.text(in_rows(piles))?
    }
    stdout.line("")
}

/// Several piles to a line. They may be millions, so each line is printed as it is made.
fn in_columns(stdout: &Stdout, piles: &[u64]) -> Result<(), OutputError> {
    let cell = |index: usize| format!("{}: {}", index + 1, piles[index]);
    let width = (0..piles.len()).map(|index| cell(index).len()).max().unwrap_or(0);
    let columns = 80 / (width + 2);
    for first in (0..piles.len()).step_by(columns) {
        let row = first..piles.len().min(first + columns);
        let line: String = row.map(|index| format!("  {:<width$}", cell(index))).collect();
        stdout.line(line.trim_end())?;
    }
    Ok(())
}

/// One pile to a line, with its stones in groups of five.
fn in_rows(piles: &[u64]) -> String {
    let largest = piles.iter().copied().max().unwrap_or(0);
    let number_width = digits(piles.len() as u64);
    let pile_width = digits(largest);
    let mut board = String::new();
    for (number, &pile) in (1_usize..).zip(piles) {
        let drawn = if largest <= MOST_STONES { pile } else { 0 };
        let stones: String =
            (0..drawn).map(|stone| if stone % 5 == 0 { " o" } else { "o" }).collect();
        let line = format!("  pile {number:>number_width$}: {pile:>pile_width$} {stones}");
        board += line.trim_end();
        board.push('\n');
    }
    board
}
