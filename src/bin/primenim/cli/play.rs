//! `primenim play`: a game against perfect play.

use std::ffi::OsString;
use std::io::{self, BufRead, BufReader, IsTerminal, Read};

use clap::Args;
use primenim::input::{self, quote};
use primenim::{Convention, Solver};

use super::options::{Rules, convention};
use super::piles::position;
use super::report::Report;
use super::stdout::Stdout;
use crate::output::{board, words};

const DEFAULT_PILES: [u64; 3] = [7, 12, 20];

/// A longer line is no move, and may be endless.
const LONGEST_LINE: u64 = 4096;

const HELP: &str =
    "Type a pile and a take, as in '2 3' to take 3 from pile 2; or 'hint', or 'quit'.";

#[derive(Args)]
#[command(after_long_help = "\
Examples:
  primenim play
  primenim play --game nim --misere --second 1 3 5 7")]
pub struct Play {
    /// The piles to start with [default: 7 12 20]
    piles: Vec<OsString>,

    #[command(flatten)]
    rules: Rules,

    /// Whoever takes last loses
    #[arg(long)]
    misere: bool,

    /// Let the solver move first
    #[arg(long)]
    second: bool,
}

impl Play {
    pub fn run(self, stdout: &Stdout, report: &mut Report) -> anyhow::Result<()> {
        let (game, name, workshop) = self.rules.open(report);
        let mut piles = DEFAULT_PILES.to_vec();
        if !self.piles.is_empty() {
            let record = position(&self.piles)?;
            record.notes().iter().for_each(|note| report.note("", note));
            piles = record.piles().map_err(Clone::clone)?.to_vec();
        }
        let (mut solver, convention) = (workshop.solver(game), convention(self.misere));
        if !workshop.finish(solver.solve(&piles, convention))?.proved {
            report.unproved("")?;
        }
        stdout.line(format!("{}\n{HELP}", words::rules(&name, convention)))?;
        if !self.second {
            stdout.line("You move first; type 'pass' to move second instead.")?;
        }
        let input = BufReader::new(stdout.flushed_by(io::stdin().lock()));
        Match { solver, name, convention, piles, opening: !self.second, stdout, input }
            .play(!self.second)
    }
}

struct Match<'a, R> {
    solver: Solver,
    name: String,
    convention: Convention,
    piles: Vec<u64>,
    /// Nobody has moved yet, and the user may still choose to go second.
    opening: bool,
    stdout: &'a Stdout,
    input: R,
}

impl<R: BufRead> Match<'_, R> {
    fn play(&mut self, mut users_turn: bool) -> anyhow::Result<()> {
        loop {
            self.stdout.line(format!("\n{}", board::draw(&self.piles)))?;
            let smallest = self.solver.game().smallest_take();
            let largest = self.piles.iter().enumerate().max_by_key(|&(_, pile)| pile);
            let Some((roomiest, _)) = largest.filter(|&(_, &pile)| pile >= smallest) else {
                let user_wins = users_turn == (self.convention == Convention::Misere);
                let (stuck, winner) =
                    (if users_turn { "You" } else { "I" }, if user_wins { "You" } else { "I" });
                return Ok(self.stdout.line(format!("{stuck} cannot move. {winner} win!"))?);
            };
            if !users_turn {
                // With no winning move, take little and hope for a slip.
                let best = self.solver.winning_move(&self.piles, self.convention)?;
                let (index, take) =
                    best.map_or((roomiest, smallest), |best| (best.index, best.take));
                self.take("I", index, take)?;
            } else if !self.users_move()? {
                return Ok(self.stdout.line("The game is left unfinished.")?);
            }
            (users_turn, self.opening) = (!users_turn, false);
        }
    }

    fn take(&mut self, who: &str, index: usize, take: u64) -> anyhow::Result<()> {
        self.piles[index] -= take;
        Ok(self
            .stdout
            .line(format!("{who} take {}.", words::taking_from(index, take, self.piles[index])))?)
    }

    /// Asks until the user moves. False if they leave.
    fn users_move(&mut self) -> anyhow::Result<bool> {
        loop {
            self.stdout.put(|out| out.extend(b"Your move: "))?;
            let mut line = Vec::new();
            let len = (&mut self.input).take(LONGEST_LINE).read_until(b'\n', &mut line)?;
            // Over a pipe, no echo of the user's Enter ends the prompt's line.
            if len == 0 || !io::stdin().is_terminal() {
                self.stdout.line("")?;
            }
            anyhow::ensure!(
                (len as u64) < LONGEST_LINE,
                "the move is longer than the limit of {LONGEST_LINE} bytes"
            );
            let line =
                String::from_utf8_lossy(&line).trim_start_matches('\u{feff}').trim().to_lowercase();
            let reply = match line.as_str() {
                _ if len == 0 => return Ok(false),
                "quit" | "q" | "exit" => return Ok(false),
                "pass" if self.opening => return Ok(true),
                "pass" => "You may pass only before the first move.".into(),
                "" | "help" | "?" => HELP.into(),
                "hint" | "h" => match self.solver.winning_move(&self.piles, self.convention)? {
                    Some(best) => format!("Hint: take {}.", words::taking(best)),
                    None => "Hint: every move loses against perfect play.".into(),
                },
                _ => match self.legal_move(&line) {
                    Ok((index, take)) => return self.take("You", index, take).map(|()| true),
                    Err(cause) => cause,
                },
            };
            self.stdout.line(reply)?;
        }
    }

    /// The pile's index and the take, or why the line is not a legal move.
    fn legal_move(&self, line: &str) -> Result<(usize, u64), String> {
        let record = input::position(line);
        let mut in_play =
            (1..).zip(&self.piles).filter(|&(_, &pile)| pile >= self.solver.game().smallest_take());
        let (number, take) = match (record.piles(), in_play.next(), in_play.next()) {
            (Ok(&[number, take]), ..) | (Ok(&[take]), Some((number, _)), None) => (number, take),
            (Ok(_), ..) => return Err(format!("{} is not a move. {HELP}", quote(line))),
            (Err(cause), ..) => return Err(format!("{cause}. {HELP}")),
        };
        let index = usize::try_from(number).ok().and_then(|number| number.checked_sub(1));
        let Some(index) = index.filter(|&index| index < self.piles.len()) else {
            return Err(format!(
                "There is no pile {number}: they are numbered 1 to {}.",
                self.piles.len()
            ));
        };
        if !self.solver.game().allows(take) {
            return Err(format!(
                "You cannot take {take}: a move takes {}.",
                words::takes(&self.name)
            ));
        }
        if take > self.piles[index] {
            return Err(format!(
                "You cannot take {take}: pile {number} has only {}.",
                self.piles[index]
            ));
        }
        Ok((index, take))
    }
}
