//! The values as a picture. A 0 is a dot, so that the losing piles show without colour too.

use std::ops::RangeInclusive;

use console::Style;
use primenim::Nimber;

use super::number::digits;

/// Light backgrounds from the 256-colour palette, far apart in hue, for the values from 1.
const PALETTE: [u8; 12] = [117, 120, 228, 215, 218, 147, 203, 43, 171, 142, 250, 69];

pub struct Grid {
    piles: RangeInclusive<u64>,
    /// The values in a row.
    width: u64,
    /// The characters that one value takes.
    cell: usize,
    colour: bool,
}

impl Grid {
    /// No value is above `bound`.
    pub fn new(piles: RangeInclusive<u64>, width: u64, bound: Nimber, colour: bool) -> Self {
        let width = width.min((piles.end() - piles.start()).saturating_add(1));
        Self { piles, width, cell: digits(bound.0.max(width - 1)), colour }
    }

    /// A pile is its row's label plus its column's.
    pub fn heading(&self) -> String {
        let label = digits(*self.piles.end());
        let cell = self.cell;
        let columns: String = (0..self.width).map(|column| format!(" {column:>cell$}")).collect();
        format!("{:>label$} |{columns}\n{}-+{}", "+", "-".repeat(label), "-".repeat(columns.len()))
    }

    pub fn cell(&self, out: &mut Vec<u8>, pile: u64, Nimber(value): Nimber) {
        let column = (pile - self.piles.start()) % self.width;
        let label = digits(*self.piles.end());
        let cell = self.cell;
        if column == 0 {
            out.extend(format!("{pile:>label$} |").bytes());
        }
        let text = if value == 0 {
            format!(" {:>cell$}", ".")
        } else if self.colour {
            let background = PALETTE[((value - 1) % PALETTE.len() as u64) as usize];
            let style = Style::new().force_styling(true).black().on_color256(background);
            style.apply_to(format!(" {value:>cell$}")).to_string()
        } else {
            format!(" {value:>cell$}")
        };
        out.extend(text.bytes());
        if column + 1 == self.width || pile == *self.piles.end() {
            out.push(b'\n');
        }
    }
}
