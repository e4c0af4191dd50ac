//! A table in each of its formats.

use std::ops::RangeInclusive;
use std::time::Instant;

use primenim::{Convention, Count, Error, Hint, Nimber, Problem, Solver};

use super::sampling;
use crate::commands::clock::until;
use crate::commands::factory::SolverFactory;
use crate::commands::outcomes::{letter, outcomes};
use crate::output::grid::Grid;
use crate::output::number::push_number;
use crate::output::words;
use crate::terminal::stdout::{self, OutputError, Stdout};

/// The number that a table has for each pile.
#[derive(Clone, Copy)]
pub enum Term {
    Value,
    Length(Convention),
}

impl Term {
    pub fn name(self) -> &'static str {
        if matches!(self, Self::Value) { "value" } else { "length" }
    }

    /// Each of `piles` with its term. This builds their table, if the game needs one.
    fn of(
        self,
        piles: RangeInclusive<u64>,
        solver: &mut Solver,
    ) -> Result<Box<dyn Iterator<Item = (u64, u64)> + '_>, Error> {
        Ok(match self {
            Self::Value => Box::new(solver.values(piles)?.map(|(pile, value)| (pile, value.0))),
            Self::Length(convention) => Box::new(solver.lengths(piles, convention)?),
        })
    }
}

/// One table that is to be printed.
pub struct Job<'a> {
    pub solver: Solver,
    pub factory: SolverFactory,
    pub deadline: Option<Instant>,
    pub piles: RangeInclusive<u64>,
    pub term: Term,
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
            let ready = match self.term {
                Term::Value => self.solver.advance(first..=last, outcomes)?,
                Term::Length(convention) => {
                    self.solver.advance_lengths(first..=last, convention)?
                }
            };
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

    /// A line for each pile, with these pieces before, between and after the pile and its term.
    #[inline(always)]
    pub fn rows(&mut self, mut header: &str, pieces: [&str; 3]) -> anyhow::Result<()> {
        let (stdout, term) = (self.stdout, self.term);
        self.stream(
            *self.piles.start(),
            None,
            #[inline(always)]
            |solver, piles, deadline| {
                // The header goes before the first stretch only.
                stdout.text(header)?;
                header = "";
                for entry in until(deadline, term.of(piles, solver)?) {
                    let (pile, number) = entry?;
                    put_row(stdout, pieces, pile, number)?;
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
        let (piles, most) = (self.piles.clone(), self.factory.max_table);
        let counts: Box<dyn Iterator<Item = Count>> = match self.term {
            Term::Value => Box::new(self.factory.finish(self.solver.counts(piles))?),
            Term::Length(convention) => {
                self.prepare()?;
                let span = piles.end() - piles.start();
                if span > most {
                    let cause = format!(
                        "lengths are counted pile by pile, and this range has more than the limit of {most} piles"
                    );
                    let hint = Hint::to("count them all").option("--max-table", span);
                    return Err(Problem::new(cause).hint(hint).into());
                }
                Box::new(self.solver.length_counts(piles, convention)?)
            }
        };
        until(self.deadline, counts).try_for_each(|count| Ok(put_count(self.stdout, count?)?))
    }

    pub fn grid(&mut self, width: u64) -> anyhow::Result<()> {
        let (first, last) = self.piles.clone().into_inner();
        self.prepare()?;
        let bound = match self.term {
            Term::Value => self.solver.value_bound(last)?,
            // Only a formula allows more piles than a table has, and its lengths never fall.
            Term::Length(_) => {
                let latest = first.max(last.saturating_sub(self.factory.max_table))..=last;
                let mut lengths = until(self.deadline, self.term.of(latest, &mut self.solver)?);
                Nimber(lengths.try_fold(0, |longest, entry| entry.map(|it| it.1.max(longest)))?)
            }
        };
        let grid = Grid::new(first..=last, width, bound, stdout::has_colour());
        self.stdout.line(grid.heading())?;
        for entry in until(self.deadline, self.term.of(first..=last, &mut self.solver)?) {
            let (pile, number) = entry?;
            self.stdout.put(|out| grid.cell(out, pile, Nimber(number)))?;
        }
        Ok(())
    }

    pub fn plot(&mut self, name: &str) -> anyhow::Result<()> {
        self.prepare()?;
        let (solver, term) = (&mut self.solver, self.term);
        let plot = sampling::plot(self.piles.clone(), self.deadline, |piles, visit| {
            // One pile is quicker by itself than as a range.
            if piles.start() == piles.end() && matches!(term, Term::Value) {
                return visit(*piles.start(), solver.value(*piles.start())?.0);
            }
            term.of(piles, solver)?.try_for_each(|(pile, number)| visit(pile, number))
        })?;
        let terms = match term {
            Term::Value => "Grundy values",
            Term::Length(Convention::Normal) => "Lengths",
            Term::Length(Convention::Misere) => "Misère lengths",
        };
        let game =
            words::title(self.solver.game()).map_or(format!("the game {name}"), String::from);
        Ok(self.stdout.line(plot.svg(terms, term.name(), &game))?)
    }

    /// Works out the whole table, if the game needs one.
    fn prepare(&mut self) -> Result<(), Error> {
        self.factory.finish(self.term.of(self.piles.clone(), &mut self.solver).map(drop))
    }
}

#[inline(always)]
fn put_row(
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

fn put_count(
    stdout: &Stdout,
    Count { value, piles, first_pile, .. }: Count,
) -> Result<(), OutputError> {
    stdout.put(|out| {
        push_number(out, value.0);
        out.push(b' ');
        push_number(out, piles);
        out.push(b' ');
        push_number(out, first_pile);
        out.push(b'\n');
    })
}
