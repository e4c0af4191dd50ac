//! `primenim table`: the values of a range of piles.

use std::ops::RangeInclusive;
use std::time::Instant;

use primenim::{Convention, Solver};

use super::factory::{self, SolverFactory, advise, until};
use crate::args::subcommands::{Table, TableFormat as Format};
use crate::args::values::convention;
use crate::output::grid::Grid;
use crate::output::number::push_number;
use crate::output::plot::{Axis, Plot};
use crate::terminal::report::{Report, Unproved, refuse_if};
use crate::terminal::stdout::{self, Stdout};

const DEFAULT_WIDTH: u64 = 20;

/// A row is built in memory, and nobody reads a wider one.
const WIDEST: u64 = 10_000;

/// A plot of more piles than this is drawn from a sample, of so many piles a column.
const MOST_PLOTTED: u64 = 100_000_000;
const SAMPLE: u64 = 1024;

pub fn run(args: Table, stdout: &Stdout, report: &mut Report) -> anyhow::Result<()> {
    let format = args.format.unwrap_or(if args.json { Format::Json } else { Format::Bfile });
    refuse_if(args.json && format != Format::Json, "--json cannot be used with another --format")?;
    let shows_values = !matches!(format, Format::Losing | Format::Winning | Format::Outcomes);
    refuse_if(
        args.misere && shows_values,
        "--misere does not change the values; it needs --format losing, winning or outcomes",
    )?;
    refuse_if(args.width.is_some() && format != Format::Grid, "--width needs --format grid")?;
    let (game, mut factory) = factory::open(&args.common, &args.timeout, Some(""), report)?;
    let (from, to) = (args.from.map_or(0, |from| from.get(report)), args.to.get(report));
    let width = args.width.map_or(DEFAULT_WIDTH, |width| width.get(report));
    refuse_if(from > to, &format!("the first pile, {from}, is above the last, {to}"))?;
    refuse_if(width > WIDEST, &format!("--width is past the limit of {WIDEST}"))?;

    factory.threads = args.threads.get(report);
    let mut solver = factory.kept_solver(game.game, &args.table_file)?;
    if shows_values && !solver.is_proved(to) {
        report.unproved("", Unproved::Values)?;
    }
    let (deadline, convention) = (factory.start(&mut solver), convention(args.misere));
    let mut job = Job { solver, factory, deadline, piles: from..=to, stdout };
    match format {
        Format::Bfile => job.rows("", ["", " ", "\n"]),
        Format::Csv => job.rows("pile,value\n", ["", ",", "\n"]),
        Format::Json => job.rows("", ["{\"pile\":", ",\"value\":", "}\n"]),
        Format::Losing => job.losing(convention),
        Format::Winning => job.winning(convention),
        Format::Outcomes => job.outcomes(convention),
        Format::Counts => job.counts(),
        Format::Grid => job.grid(width),
        Format::Svg => job.plot(&game.name),
    }
}

/// Each of `piles`, and whether the first player wins it as a position of one pile.
pub fn outcomes(
    solver: &mut Solver,
    piles: RangeInclusive<u64>,
    convention: Convention,
) -> Result<impl Iterator<Item = (u64, bool)>, primenim::Error> {
    let mut losing = solver.losing_piles(piles.clone(), convention)?.peekable();
    Ok(piles.map(move |pile| (pile, losing.next_if_eq(&pile).is_none())))
}

pub fn letter(is_won: bool) -> u8 {
    if is_won { b'W' } else { b'L' }
}

struct Job<'a> {
    solver: Solver,
    factory: SolverFactory,
    deadline: Option<Instant>,
    piles: RangeInclusive<u64>,
    stdout: &'a Stdout,
}

impl Job<'_> {
    /// Has `print` write the piles from `first` on, a stretch at a time as the table grows. With a
    /// convention, only their outcomes are worked out. `print` is given the deadline for printing.
    #[inline(always)]
    fn stream(
        &mut self,
        mut first: u64,
        outcomes: Option<Convention>,
        mut print: impl FnMut(&mut Solver, RangeInclusive<u64>, Option<Instant>) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        let last = *self.piles.end();
        loop {
            let ready = self.solver.advance(first..=last, outcomes);
            // The bar stays, unless it would be in the way of the output.
            if ready.as_ref().is_ok_and(|&ready| ready == last)
                || ready.is_err()
                || stdout::is_terminal()
            {
                self.factory.progress.clear();
            }
            let ready = ready.map_err(advise)?;
            // What a stage has found is printed even if it used up the time.
            let printed =
                print(&mut self.solver, first..=ready, self.deadline.filter(|_| ready == last));
            printed
                .and_then(|()| Ok(self.stdout.flush()?))
                .inspect_err(|_| self.factory.progress.clear())?;
            if ready == last {
                return Ok(());
            }
            first = ready + 1;
        }
    }

    /// A line for each pile, with these pieces before, between and after the pile and its value.
    #[inline(always)]
    fn rows(
        &mut self,
        mut header: &str,
        [before, between, after]: [&str; 3],
    ) -> anyhow::Result<()> {
        let stdout = self.stdout;
        self.stream(
            *self.piles.start(),
            None,
            #[inline(always)]
            |solver, piles, deadline| {
                stdout.text(std::mem::take(&mut header))?;
                for entry in until(deadline, solver.values(piles).map_err(advise)?) {
                    let (pile, value) = entry?;
                    stdout.put(
                        #[inline(always)]
                        |out| {
                            out.extend_from_slice(before.as_bytes());
                            push_number(out, pile);
                            out.extend_from_slice(between.as_bytes());
                            push_number(out, value.0);
                            out.extend_from_slice(after.as_bytes());
                        },
                    )?;
                }
                Ok(())
            },
        )
    }

    fn losing(&mut self, convention: Convention) -> anyhow::Result<()> {
        let stdout = self.stdout;
        self.stream(*self.piles.start(), Some(convention), |solver, piles, deadline| {
            until(deadline, solver.losing_piles(piles, convention).map_err(advise)?)
                .try_for_each(|pile| Ok(stdout.line(itoa::Buffer::new().format(pile?))?))
        })
    }

    fn winning(&mut self, convention: Convention) -> anyhow::Result<()> {
        // The piles that allow no move may be very many, and in normal play all are lost.
        let first =
            if convention == Convention::Normal { self.solver.game().smallest_take() } else { 0 };
        let (first, stdout) = (first.clamp(*self.piles.start(), *self.piles.end()), self.stdout);
        self.stream(first, Some(convention), |solver, piles, deadline| {
            for entry in until(deadline, outcomes(solver, piles, convention).map_err(advise)?) {
                if let (pile, true) = entry? {
                    stdout.line(itoa::Buffer::new().format(pile))?;
                }
            }
            Ok(())
        })
    }

    fn outcomes(&mut self, convention: Convention) -> anyhow::Result<()> {
        let (stdout, mut has_letters) = (self.stdout, false);
        let streamed =
            self.stream(*self.piles.start(), Some(convention), |solver, piles, deadline| {
                for entry in until(deadline, outcomes(solver, piles, convention).map_err(advise)?) {
                    let (_, is_won) = entry?;
                    has_letters = true;
                    stdout.put(|out| out.push(letter(is_won)))?;
                }
                Ok(())
            });
        // A line that was cut short is ended too, so that the error starts one of its own.
        let ended = if has_letters { stdout.line("") } else { Ok(()) };
        streamed.and(ended.map_err(Into::into))
    }

    fn counts(&mut self) -> anyhow::Result<()> {
        for count in
            until(self.deadline, self.factory.finish(self.solver.counts(self.piles.clone()))?)
        {
            let count = count?;
            self.stdout.line(format!("{} {} {}", count.value, count.piles, count.first_pile))?;
        }
        Ok(())
    }

    fn grid(&mut self, width: u64) -> anyhow::Result<()> {
        let bound = self.factory.finish(self.solver.value_bound(*self.piles.end()))?;
        let grid = Grid::new(self.piles.clone(), width, bound, stdout::has_colour());
        self.stdout.line(grid.heading())?;
        for entry in until(self.deadline, self.solver.values(self.piles.clone())?) {
            let (pile, value) = entry?;
            self.stdout.put(|out| grid.cell(out, pile, value))?;
        }
        Ok(())
    }

    fn plot(&mut self, name: &str) -> anyhow::Result<()> {
        self.factory.finish(self.solver.value_bound(*self.piles.end()))?;
        let columns = Axis::of_piles(&self.piles);
        let is_sample = self.piles.end() - self.piles.start() > MOST_PLOTTED;
        // Once for the range of the values, and again to count them into cells.
        let (mut least, mut most) = (u64::MAX, 0);
        self.for_each_plotted(columns, is_sample, |_, value| {
            (least, most) = (least.min(value), most.max(value))
        })?;
        let mut plot = Plot::new(columns, &(least..=most));
        self.for_each_plotted(columns, is_sample, |column, value| plot.add(column, value))?;
        Ok(self.stdout.line(plot.svg(name, is_sample))?)
    }

    /// Calls `visit` with the column and the value of each pile, or of a sample of them.
    fn for_each_plotted(
        &mut self,
        columns: Axis,
        is_sample: bool,
        mut visit: impl FnMut(usize, u64),
    ) -> anyhow::Result<()> {
        if !is_sample {
            for entry in until(self.deadline, self.solver.values(self.piles.clone())?) {
                let (pile, value) = entry?;
                visit(columns.index(pile), value.0);
            }
            return Ok(());
        }
        // Equal steps could keep to one residue class, so the places are scrambled.
        let scrambled = |seed: u64| {
            const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;
            let mixed = seed.wrapping_mul(GOLDEN);
            (mixed ^ mixed >> 32).wrapping_mul(GOLDEN) >> 1
        };
        let sample = columns.cells().flat_map(|piles| {
            let (first, size) = (*piles.start(), piles.end() - piles.start() + 1);
            (0..SAMPLE).map(move |index| first + scrambled(first.wrapping_add(index)) % size)
        });
        for pile in until(self.deadline, sample) {
            let pile = pile?;
            visit(columns.index(pile), self.solver.value(pile)?.0);
        }
        Ok(())
    }
}
