//! Why the winner wins, for people.

use primenim::{Convention, Error, Move, Nimber, Outcome, Solver};

use super::{Players, digits, words};

/// With more piles than this, the table sums up all but the first few and the one to move in.
const MOST_ROWS: usize = 12;
const FIRST_ROWS: usize = 8;

struct Row {
    index: usize,
    pile: u64,
    value: Nimber,
}

pub struct Explanation {
    rules: String,
    convention: Convention,
    outcome: Outcome,
    rows: Vec<Row>,
    /// How many piles have no row, and the nim-sum of their values.
    others: (usize, Nimber),
    /// How many piles have the value 1, and how many a larger one.
    ones: usize,
    large: usize,
    /// A winning move, with its pile's value before and after.
    best: Option<(Move, Nimber, Nimber)>,
    can_move: bool,
}

impl Explanation {
    pub fn new(
        solver: &mut Solver,
        name: &str,
        piles: &[u64],
        convention: Convention,
    ) -> Result<Self, Error> {
        let best = match solver.winning_move(piles, convention)? {
            Some(best) => {
                Some((best, solver.value(piles[best.index])?, solver.value(best.leaves)?))
            }
            None => None,
        };
        let (mut rows, mut others, mut ones, mut large) = (Vec::new(), (0, Nimber(0)), 0, 0);
        for (index, &pile) in piles.iter().enumerate() {
            let value = solver.value(pile)?;
            ones += usize::from(value.0 == 1);
            large += usize::from(value.0 > 1);
            if piles.len() <= MOST_ROWS
                || index < FIRST_ROWS
                || best.is_some_and(|(best, ..)| best.index == index)
            {
                rows.push(Row { index, pile, value });
            } else {
                others = (others.0 + 1, others.1 ^ value);
            }
        }
        let smallest = solver.game().smallest_take();
        let (outcome, can_move) =
            (solver.solve(piles, convention)?, piles.iter().any(|&pile| pile >= smallest));
        Ok(Self {
            rules: words::rules(name, convention),
            convention,
            outcome,
            rows,
            others,
            ones,
            large,
            best,
            can_move,
        })
    }

    pub fn text(&self, players: &Players) -> String {
        format!(
            "{}\n\n{}\n{}",
            self.rules,
            self.table(),
            self.reason(&players.first.text, &players.second.text)
        )
    }

    fn table(&self) -> String {
        let mut lines: Vec<(String, String, Nimber)> = self
            .rows
            .iter()
            .map(|row| ((row.index + 1).to_string(), row.pile.to_string(), row.value))
            .collect();
        if let (count @ 1.., sum) = self.others {
            lines.push((format!("{count} more"), String::new(), sum));
        }
        lines.push(("nim-sum".into(), String::new(), self.outcome.nim_sum));

        let largest = lines.iter().map(|line| line.2.0).max().unwrap_or(0);
        let bits = largest.checked_ilog2().map_or(1, |log| log as usize + 1);
        let label = lines.iter().map(|line| line.0.len()).fold(0, usize::max);
        let stones = lines.iter().map(|line| line.1.len()).fold("stones".len(), usize::max);
        let (value, binary) = (digits(largest).max("value".len()), bits.max("binary".len()));
        let row = |a: &str, b: &str, c: &str, d: &str| {
            format!("{a:>label$}  {b:>stones$}  {c:>value$}  {d:>binary$}\n")
        };
        let body = lines.iter().map(|(label, pile, Nimber(value))| {
            row(label, pile, &value.to_string(), &format!("{value:0bits$b}"))
        });
        std::iter::once(row("pile", "stones", "value", "binary")).chain(body).collect()
    }

    fn reason(&self, first: &str, second: &str) -> String {
        let misere = self.convention == Convention::Misere;
        if !self.can_move {
            return format!(
                "{first} cannot move, and so {}.",
                if misere { "wins" } else { "loses" }
            );
        }
        let Some((best, before, after)) = self.best else {
            return match (misere, self.large) {
                (false, _) => format!(
                    "The nim-sum is 0, so every move loses: it changes one pile's value,\nand {second} can then bring the nim-sum back to 0."
                ),
                (true, 0) => format!(
                    "No value is above 1, and the number of 1s, {}, is odd, so every move loses:\n{second} can always make it odd again, or is left without a move and wins.",
                    self.ones
                ),
                (true, _) => format!(
                    "The nim-sum is 0 and some values are above 1, so every move loses: {second} can\nrestore that, and at the end leave an odd number of 1s and nothing larger."
                ),
            };
        };
        let why = if misere && after.0 <= 1 && self.large == usize::from(before.0 > 1) {
            "Then no value is above 1 and the number of 1s is odd"
        } else if misere {
            "Then the nim-sum is 0 with values above 1 still in play"
        } else {
            "Then the nim-sum is 0"
        };
        format!(
            "{first} takes {}: its value goes from {before} to {after}.\n{why}, so {second} loses.",
            words::taking(best)
        )
    }
}
