//! A table in each of its formats.

use std::ops::RangeInclusive;
use std::time::Instant;

use primenim::{Convention, Solver};

use super::sampling;

use crate::commands::clock::until;
use crate::commands::factory::SolverFactory;
use crate::commands::outcomes::{letter, outcomes};
use crate::output::grid::Grid;
use crate::output::number::push_number;
use crate::output::words;
use crate::terminal::stdout::{self, OutputError, Stdout};

/// One table that is to be printed.
pub struct Job<'a> {
    pub solver: Solver,
    pub factory: SolverFactory,
    pub deadline: Option<Instant>,
    pub piles: RangeInclusive<u64>,
    pub stdout: &'a Stdout,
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
            let ready = self.solver.advance(first..=last, outcomes)?;
            // The bar would be in the way of the output.
            if stdout::is_terminal() {
                self.factory.progress.clear();
            }
            // Only the last stretch is printed under the deadline, so that what an earlier stage
            // has found is printed even if it used up the time.
            let deadline = if ready == last { self.deadline } else { None };
            print(&mut self.solver, first..=ready, deadline)?;
            self.stdout.flush()?;
            if ready == last {
                return Ok(());
            }
            first = ready + 1;
        }
    }

    /// A line for each pile, with these pieces before, between and after the pile and its value.
    #[inline(always)]
    pub fn rows(&mut self, mut header: &str, pieces: [&str; 3]) -> anyhow::Result<()> {
        let stdout = self.stdout;
        self.stream(
            *self.piles.start(),
            None,
            #[inline(always)]
            |solver, piles, deadline| {
                // The header goes before the first stretch only.
                stdout.text(header)?;
                header = "";
                for entry in until(deadline, solver.values(piles)?) {
                    let (pile, value) = entry?;
                    put_row(stdout, pieces, pile, value.0)?;
                }
                Ok(())
            },
        )
    }

    pub fn losing(&mut self, convention: Convention) -> anyhow::Result<()> {
        let stdout = self.stdout;
        self.stream(*self.piles.start(), Some(convention), |solver, piles, deadline| {
            let losing = solver.losing_piles(piles, convention)?;
            until(deadline, losing)
                .try_for_each(|pile| Ok(stdout.line(itoa::Buffer::new().format(pile?))?))
        })
    }

    pub fn winning(&mut self, convention: Convention) -> anyhow::Result<()> {
        // The piles that allow no move may be very many, and in normal play all are lost.
        let first = self.solver.game().smallest_take().filter(|_| convention == Convention::Normal);
        let first = first.unwrap_or(0).clamp(*self.piles.start(), *self.piles.end());
        let stdout = self.stdout;
        self.stream(first, Some(convention), |solver, piles, deadline| {
            for entry in until(deadline, outcomes(solver, piles, convention)?) {
                let (pile, is_won) = entry?;
                if is_won {
                    stdout.line(itoa::Buffer::new().format(pile))?;
                }
            }
            Ok(())
        })
    }

    pub fn outcomes(&mut self, convention: Convention) -> anyhow::Result<()> {
        let stdout = self.stdout;
        let mut has_letters = false;
        let streamed =
            self.stream(*self.piles.start(), Some(convention), |solver, piles, deadline| {
                for entry in until(deadline, outcomes(solver, piles, convention)?) {
                    let (_, is_won) = entry?;
                    has_letters = true;
                    stdout.put(|out| out.push(letter(is_won)))?;
                }
                Ok(())
            });
        // A line that was cut short is ended too, so that the error starts one of its own.
        let ended = if has_letters { stdout.line("") } else { Ok(()) };
        streamed?;
        Ok(ended?)
    }

    pub fn counts(&mut self) -> anyhow::Result<()> {
        let counts = self.factory.finish(self.solver.counts(self.piles.clone()))?;
        for count in until(self.deadline, counts) {
            let count = count?;
            put_count(self.stdout, count.value.0, count.piles, count.first_pile)?;
        }
        Ok(())
    }

    pub fn grid(&mut self, width: u64) -> anyhow::Result<()> {
        let bound = self.factory.finish(self.solver.value_bound(*self.piles.end()))?;
        let grid = Grid::new(self.piles.clone(), width, bound, stdout::has_colour());
        self.stdout.line(grid.heading())?;
        for entry in until(self.deadline, self.solver.values(self.piles.clone())?) {
            let (pile, value) = entry?;
            self.stdout.put(|out| grid.cell(out, pile, value))?;
        }
        Ok(())
    }

    pub fn plot(&mut self, name: &str) -> anyhow::Result<()> {
        // Asking for the values builds the table, if the game needs one.
        self.factory.finish(self.solver.values(self.piles.clone()).map(drop))?;
        let solver = &mut self.solver;
        let plot = sampling::plot(self.piles.clone(), self.deadline, |piles, visit| {
            // One pile is quicker by itself than as a range.
            if piles.start() == piles.end() {
                return visit(*piles.start(), solver.value(*piles.start())?.0);
            }
            solver.values(piles)?.try_for_each(|(pile, value)| visit(pile, value.0))
        })?;
        Ok(self.stdout.line(plot.svg("Grundy values", "value", &self.title(name)))?)
    }

    /// What a plot calls the game of this `name`.
    pub fn title(&self, name: &str) -> String {
        words::title(self.solver.game()).map_or(format!("the game {name}"), String::from)
    }
}

#[inline(always)]
pub fn put_row(
    stdout: &Stdout,
    [before, between, after]: [&str; 3],
    pile: u64,
    term: u64,
) -> Result<(), OutputError> {
    stdout.put(
        #[inline(always)]
        |out| {
            out.extend_from_slice(before.as_bytes());
            push_number(out, pile);
            out.extend_from_slice(between.as_bytes());
            push_number(out, term);
            out.extend_from_slice(after.as_bytes());
        },
    )
}

pub fn put_count(
    stdout: &Stdout,
    term: u64,
    piles: u128,
    first_pile: u64,
) -> Result<(), OutputError> {
    stdout.put(|out| {
        push_number(out, term);
        out.push(b' ');
        push_number(out, piles);
        out.push(b' ');
        push_number(out, first_pile);
        out.push(b'\n');
    })
}
