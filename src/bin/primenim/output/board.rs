//! The piles of a game in play.

use super::number::digits;

/// Piles are drawn as stones while none is larger.
const MOST_STONES: u64 = 50;

/// More piles than this share lines.
const MOST_ROWS: usize = 20;

pub fn draw(piles: &[u64]) -> String {
    if piles.len() > MOST_ROWS {
        let cells: Vec<String> =
            (1..).zip(piles).map(|(number, pile)| format!("{number}: {pile}")).collect();
        let width = cells.iter().map(String::len).max().unwrap_or(0);
        let row = |cells: &[String]| {
            cells.iter().map(|cell| format!("  {cell:<width$}")).collect::<String>()
        };
        return cells
            .chunks(80 / (width + 2))
            .map(|cells| row(cells).trim_end().to_owned() + "\n")
            .collect();
    }
    let largest = piles.iter().copied().max().unwrap_or(0);
    let (number_width, pile_width) = (digits(piles.len() as u64), digits(largest));
    let row = |(number, &pile): (usize, &u64)| {
        let drawn = if largest <= MOST_STONES { pile } else { 0 };
        let stones: String =
            (0..drawn).map(|stone| if stone % 5 == 0 { " o" } else { "o" }).collect();
        format!("  pile {number:>number_width$}: {pile:>pile_width$} {stones}")
            .trim_end()
            .to_owned()
            + "\n"
    };
    (1..).zip(piles).map(row).collect()
}
