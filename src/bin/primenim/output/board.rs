//! The piles of a game in play.

use super::number::digits;

/// Piles are drawn as stones while none is larger.
const MOST_STONES: u64 = 50;

/// More piles than this share lines.
const MOST_ROWS: usize = 20;

pub fn draw(piles: &[u64]) -> String {
    if piles.len() > MOST_ROWS { in_columns(piles) } else { in_rows(piles) }
}

/// Several piles to a line.
fn in_columns(piles: &[u64]) -> String {
    let cells: Vec<String> =
        (1..).zip(piles).map(|(number, pile)| format!("{number}: {pile}")).collect();
    let width = cells.iter().map(String::len).max().unwrap_or(0);
    let mut board = String::new();
    for row in cells.chunks(80 / (width + 2)) {
        let line: String = row.iter().map(|cell| format!("  {cell:<width$}")).collect();
        board += line.trim_end();
        board.push('\n');
    }
    board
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
