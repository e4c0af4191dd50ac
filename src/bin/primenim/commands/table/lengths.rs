//! A table of lengths in each of its formats.

use anyhow::anyhow;
use primenim::{Convention, Hint, Nimber, Problem};

use super::formats::{Job, put_count, put_row};
use super::sampling;

use crate::commands::clock::until;
use crate::output::grid::Grid;
use crate::terminal::stdout;

/// Each stretch that is printed makes the table longer by one part in so many.
const GROWTH: u64 = 16;

impl Job<'_> {
    /// As [`Self::rows`], a stretch at a time as the table grows.
    pub fn length_rows(
        &mut self,
        convention: Convention,
        mut header: &str,
        pieces: [&str; 3],
    ) -> anyhow::Result<()> {
        let (mut first, last) = self.piles.clone().into_inner();
        // Nothing is shown of a table that would pass the limit in the end.
        if last > self.factory.max_table {
            self.prepare_lengths(convention)?;
        }
        loop {
            let ready = last.min(first.saturating_add(first / GROWTH));
            let lengths = self.solver.lengths(first..=ready, convention)?;
            // The bar would be in the way of the output.
            if stdout::is_terminal() {
                self.factory.progress.clear();
            }
            self.stdout.text(std::mem::take(&mut header))?;
            for entry in until(self.deadline, lengths) {
                let (pile, length) = entry?;
                put_row(self.stdout, pieces, pile, length)?;
            }
            if ready == last {
                return Ok(());
            }
            first = ready + 1;
        }
    }

    pub fn length_counts(&mut self, convention: Convention) -> anyhow::Result<()> {
        self.prepare_lengths(convention)?;
        let (first, last) = self.piles.clone().into_inner();
        let most = self.factory.max_table;
        if last - first > most {
            let cause = format!(
                "lengths are counted pile by pile, and this range has more than the limit of {most} piles"
            );
            let hint = Hint::to("count them all").option("--max-table", last - first);
            return Err(Problem::new(cause).hint(hint).into());
        }
        let lengths = self.solver.lengths(first..=last, convention)?;
        let (least, longest) = lengths.fold((u64::MAX, 0), |(least, longest), (_, length)| {
            (least.min(length), longest.max(length))
        });
        // For each length from the least, its piles and the first of them.
        let mut counts: Vec<(u64, u64)> = Vec::new();
        let len = (longest - least).saturating_add(1) as usize;
        counts
            .try_reserve_exact(len)
            .map_err(|_| anyhow!("there is not enough memory to count the lengths"))?;
        counts.resize(len, (0, u64::MAX));
        for (pile, length) in self.solver.lengths(first..=last, convention)? {
            let (piles, first_pile) = &mut counts[(length - least) as usize];
            *piles += 1;
            *first_pile = pile.min(*first_pile);
        }
        for entry in until(self.deadline, (least..=longest).zip(counts)) {
            let (length, (piles, first_pile)) = entry?;
            if piles > 0 {
                put_count(self.stdout, length, piles.into(), first_pile)?;
            }
        }
        Ok(())
    }

    pub fn length_grid(&mut self, convention: Convention, width: u64) -> anyhow::Result<()> {
        self.prepare_lengths(convention)?;
        // Only a formula allows more piles than a table has, and its lengths never fall.
        let (first, last) = self.piles.clone().into_inner();
        let latest = first.max(last.saturating_sub(self.factory.max_table))..=last;
        let longest = self.solver.lengths(latest, convention)?.map(|(_, length)| length).max();
        let grid =
            Grid::new(first..=last, width, Nimber(longest.unwrap_or(0)), stdout::has_colour());
        self.stdout.line(grid.heading())?;
        for entry in until(self.deadline, self.solver.lengths(first..=last, convention)?) {
            let (pile, length) = entry?;
            self.stdout.put(|out| grid.cell(out, pile, Nimber(length)))?;
        }
        Ok(())
    }

    pub fn length_plot(&mut self, convention: Convention, name: &str) -> anyhow::Result<()> {
        self.prepare_lengths(convention)?;
        let solver = &mut self.solver;
        let plot = sampling::plot(self.piles.clone(), self.deadline, |piles, visit| {
            solver.lengths(piles, convention)?.try_for_each(|(pile, length)| visit(pile, length))
        })?;
        let terms = if convention == Convention::Misere { "Misère lengths" } else { "Lengths" };
        Ok(self.stdout.line(plot.svg(terms, "length", &self.title(name)))?)
    }

    /// Works out the whole table, if the game needs one.
    fn prepare_lengths(&mut self, convention: Convention) -> anyhow::Result<()> {
        Ok(self.factory.finish(self.solver.lengths(self.piles.clone(), convention).map(drop))?)
    }
}
