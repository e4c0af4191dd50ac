//! `primenim table`: the values of a range of piles.

use clap::{Args, ValueEnum};

use super::options::{Number, Rules, convention, number, positive};
use super::report::{Report, refuse_if};
use super::stdout::Stdout;
use crate::output::grid::Grid;
use crate::output::push_number;

const DEFAULT_WIDTH: u64 = 20;

/// A row is built in memory, and nobody reads a wider one.
const WIDEST: u64 = 10_000;

#[derive(Args)]
#[command(
    allow_missing_positional = true,
    after_long_help = "\
Examples:
  primenim table 100
  primenim table -g square --format losing 1e4
  primenim table --format grid --width 30 10^12-599 10^12"
)]
pub struct Table {
    /// The first pile [default: 0]
    #[arg(value_parser = number)]
    from: Option<Number>,

    /// The last pile
    #[arg(value_parser = number)]
    to: Number,

    #[command(flatten)]
    rules: Rules,

    /// bfile (the default), csv, json, losing, counts or grid
    #[arg(long, long_help = "What to print [default: bfile]")]
    format: Option<Format>,

    /// The same as --format json
    #[arg(long)]
    json: bool,

    /// Whoever takes last loses; only for --format losing
    #[arg(long)]
    misere: bool,

    /// The values in a row of --format grid [default: 20]
    #[arg(long, value_name = "N", value_parser = positive)]
    width: Option<Number>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Format {
    /// "pile value" a line, as in an OEIS b-file
    Bfile,
    /// The same under the header pile,value
    Csv,
    /// One JSON object a line
    Json,
    /// The piles that the first player loses
    Losing,
    /// "value count first-pile" for each value that occurs
    Counts,
    /// A picture for people
    Grid,
}

impl Table {
    pub fn run(self, stdout: &Stdout, report: &mut Report) -> anyhow::Result<()> {
        let format = self.format.unwrap_or(if self.json { Format::Json } else { Format::Bfile });
        refuse_if(
            self.json && format != Format::Json,
            "--json cannot be used with another --format",
        )?;
        refuse_if(
            self.misere && format != Format::Losing,
            "--misere does not change the values; it needs --format losing",
        )?;
        refuse_if(self.width.is_some() && format != Format::Grid, "--width needs --format grid")?;
        let (game, _, workshop) = self.rules.open(report);
        let (from, to) = (self.from.map_or(0, |from| from.get(report)), self.to.get(report));
        let width = self.width.map_or(DEFAULT_WIDTH, |width| width.get(report));
        refuse_if(from > to, &format!("the first pile, {from}, is above the last, {to}"))?;
        refuse_if(width > WIDEST, &format!("--width is past the limit of {WIDEST}"))?;

        let mut solver = workshop.solver(game);
        if !solver.is_proved(to) {
            report.unproved("")?;
        }
        let bound = workshop.finish(solver.value_bound(to))?;
        let (before, between, after): (&[u8], &[u8], &[u8]) = match format {
            Format::Bfile => (b"", b" ", b"\n"),
            Format::Json => (b"{\"pile\":", b",\"value\":", b"}\n"),
            Format::Csv => {
                stdout.line("pile,value")?;
                (b"", b",", b"\n")
            }
            Format::Losing => {
                let mut piles = solver.losing_piles(from..=to, convention(self.misere))?;
                return Ok(
                    piles.try_for_each(|pile| stdout.line(itoa::Buffer::new().format(pile)))?
                );
            }
            Format::Counts => {
                let mut counts = workshop.finish(solver.counts(from..=to))?;
                return Ok(counts.try_for_each(|count| {
                    stdout.line(format!("{} {} {}", count.value, count.piles, count.first_pile))
                })?);
            }
            Format::Grid => {
                let grid = Grid::new(from..=to, width, bound);
                stdout.line(grid.heading())?;
                return Ok(solver.values(from..=to)?.try_for_each(|(pile, value)| {
                    stdout.put(|out| grid.cell(out, pile, value))
                })?);
            }
        };
        for (pile, value) in solver.values(from..=to)? {
            stdout.put(|out| {
                out.extend_from_slice(before);
                push_number(out, pile);
                out.extend_from_slice(between);
                push_number(out, value.0);
                out.extend_from_slice(after);
            })?;
        }
        Ok(())
    }
}
