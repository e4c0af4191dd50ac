//! A plot of value against pile, as SVG.
//!
//! The piles are counted into a fixed grid of cells, and each cell is shaded by its share of its
//! column. So neither the memory nor the picture's size grows with the range.

use std::ops::RangeInclusive;

use primenim::input::quote;

const MOST_COLUMNS: u64 = 360;
const MOST_ROWS: u64 = 160;
const SHADES: u32 = 8;

/// The plotted area within the picture, in pixels.
const LEFT: f64 = 70.0;
const TOP: f64 = 44.0;
const WIDTH: f64 = 720.0;
const HEIGHT: f64 = 320.0;

/// Mid-tones, which can be read on a white page and on a black one.
const INK: &str = "#767d87";
const MARKS: &str = "#2b7de9";

/// A range of numbers, cut into cells of equal size. Only the last may be smaller.
#[derive(Clone, Copy)]
pub struct Axis {
    first: u64,
    last: u64,
    /// How many numbers a cell holds.
    cell: u64,
}

impl Axis {
    pub fn of_piles(piles: &RangeInclusive<u64>) -> Self {
        Self::new(piles, MOST_COLUMNS)
    }

    fn new(range: &RangeInclusive<u64>, most_cells: u64) -> Self {
        let first = *range.start();
        let last = *range.end();
        Self { first, last, cell: (last - first) / most_cells + 1 }
    }

    fn index(self, number: u64) -> usize {
        ((number - self.first) / self.cell) as usize
    }

    fn len(self) -> usize {
        self.index(self.last) + 1
    }

    /// The numbers of each cell.
    pub fn cells(self) -> impl Iterator<Item = RangeInclusive<u64>> {
        let starts = (0..self.len() as u64).map(move |index| self.first + index * self.cell);
        starts.map(move |start| start..=start.saturating_add(self.cell - 1).min(self.last))
    }

    /// At most `most` round numbers, each with how far along the axis it lies, from 0 to 1.
    fn ticks(self, most: u64) -> impl Iterator<Item = (u64, f64)> {
        let span = self.last - self.first;
        let mut round_steps = (0..20)
            .flat_map(|power| [1, 2, 5].map(|digit| 10_u64.pow(power).saturating_mul(digit)));
        let step = round_steps.find(|step| span / step < most).unwrap_or(u64::MAX);
        let first_tick = self.first.checked_next_multiple_of(step);
        let multiples = std::iter::successors(first_tick, move |tick| tick.checked_add(step));
        let length = self.cell as f64 * self.len() as f64;
        multiples
            .take_while(move |&tick| tick <= self.last)
            .map(move |tick| (tick, ((tick - self.first) as f64 + 0.5) / length))
    }
}

pub struct Plot {
    piles: Axis,
    values: Axis,
    /// How many piles each cell has, column by column.
    counts: Vec<u32>,
    /// Only some of the piles are counted.
    is_sample: bool,
}

impl Plot {
    pub fn new(piles: Axis, values: &RangeInclusive<u64>, is_sample: bool) -> Self {
        let values = Axis::new(values, MOST_ROWS);
        Self { piles, values, counts: vec![0; piles.len() * values.len()], is_sample }
    }

    pub fn add(&mut self, pile: u64, value: u64) {
        let column = self.piles.index(pile);
        self.counts[column * self.values.len() + self.values.index(value)] += 1;
    }

    /// The title says that these are the `terms` of `game`, and the axis that each is a `term`.
    pub fn svg(&self, terms: &str, term: &str, game: &str) -> String {
        let quoted = quote(game);
        let unquoted = &quoted[1..quoted.len() - 1];
        let name = unquoted.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
        let sample = if self.is_sample { ", from a sample of the piles" } else { "" };
        let title = format!("{terms} of {name}{sample}");
        let shades = self.shades();
        let is_shaded = shades.iter().any(|&shade| shade != 0 && shade != SHADES);
        let legend = if is_shaded { " (stronger colour: more points on one spot)" } else { "" };
        let right = LEFT + WIDTH;
        let bottom = TOP + HEIGHT;
        let middle = LEFT + WIDTH / 2.0;
        // Long labels need a wider margin, and fewer of them fit under the plot.
        let margin = (8.0 * label(self.values.last).len() as f64 - 24.0).max(0.0);
        let most_ticks = (WIDTH / (8.0 * label(self.piles.last).len() as f64 + 24.0)).min(10.0);
        let width = right + margin + 16.0 + 4.0 * label(self.piles.last).len() as f64;
        let height = bottom + 56.0;
        let mut lines = vec![
            format!(
                r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="{} 0 {width} {height}" role="img" font-family="sans-serif" font-size="13" fill="{INK}" text-anchor="middle">"#,
                0.0 - margin
            ),
            format!("<title>{title}</title>"),
            format!(r#"<text x="{middle}" y="24" font-size="17">{title}</text>"#),
            format!(r#"<text x="{middle}" y="{}">pile size{legend}</text>"#, bottom + 46.0),
            format!(
                r#"<text transform="translate({} {}) rotate(-90)">{term}</text>"#,
                22.0 - margin,
                TOP + HEIGHT / 2.0
            ),
            self.marks(&shades),
        ];
        let mut axes = format!("M{LEFT} {TOP}V{bottom}H{right}");
        for (pile, along) in self.piles.ticks(most_ticks as u64) {
            let x = LEFT + along * WIDTH;
            axes += &format!("M{x:.1} {bottom}v5");
            lines.push(format!(r#"<text x="{x:.1}" y="{}">{}</text>"#, bottom + 21.0, label(pile)));
        }
        for (value, along) in self.values.ticks(12) {
            let y = bottom - along * HEIGHT;
            axes += &format!("M{LEFT} {y:.1}h-5");
            lines.push(format!(
                r#"<text x="{}" y="{:.1}" text-anchor="end">{}</text>"#,
                LEFT - 9.0,
                y + 4.5,
                label(value)
            ));
        }
        lines.push(format!(r#"<path d="{axes}" fill="none" stroke="{INK}"/>"#));
        lines.push("</svg>".into());
        lines.join("\n")
    }

    /// One SVG path for each shade. Neighbours in a row that have the same shade make one stroke.
    fn marks(&self, shades: &[u32]) -> String {
        let columns = self.piles.len();
        let rows = self.values.len();
        let mut paths = vec![String::new(); SHADES as usize];
        for row in 0..rows {
            let line: Vec<u32> = (0..columns).map(|column| shades[column * rows + row]).collect();
            let mut column = 0;
            for run in line.chunk_by(|a, b| a == b) {
                if let Some(shade) = run[0].checked_sub(1) {
                    paths[shade as usize] += &format!("M{column} {row}h{}", run.len());
                }
                column += run.len();
            }
        }
        let path = |(shade, strokes): (u32, String)| {
            let opacity = 0.3 + 0.7 * f64::from(shade) / f64::from(SHADES - 1);
            format!("<path stroke-opacity=\"{opacity:.2}\" d=\"{strokes}\"/>\n")
        };
        let paths: String =
            (0..).zip(paths).filter(|(_, strokes)| !strokes.is_empty()).map(path).collect();
        let row_height = HEIGHT / rows as f64;
        // When the rows are few, a thinner stroke leaves a gap between them.
        let stroke = if rows <= 32 { 0.8 } else { 1.0 };
        format!(
            "<g transform=\"translate({LEFT} {}) scale({} -{row_height})\" stroke=\"{MARKS}\" stroke-width=\"{stroke}\" shape-rendering=\"crispEdges\">\n{paths}</g>",
            TOP + HEIGHT - row_height / 2.0,
            WIDTH / columns as f64,
        )
    }

    /// Each cell's shade, with 0 for an empty one. A cell's count is divided by the largest in its
    /// column, and the shade follows the square root of that, so that a rare value still shows.
    fn shades(&self) -> Vec<u32> {
        let column_shades = |column: &[u32]| {
            let fullest = f64::from(column.iter().copied().max().unwrap_or(0).max(1));
            let shade = |&count: &u32| {
                ((f64::from(count) / fullest).sqrt() * f64::from(SHADES)).ceil() as u32
            };
            column.iter().map(shade).collect::<Vec<_>>()
        };
        self.counts.chunks(self.values.len()).flat_map(column_shades).collect()
    }
}

/// A number with commas between its thousands.
fn label(number: u64) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", label(number / 1000), number % 1000),
    }
}
