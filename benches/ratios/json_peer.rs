//! The program that a user would write for a batch of JSON Lines: serde_json's derive, and a table
//! of Prime Nim to 10^4. It prints what `primenim` does.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Write};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

const LAST_PILE: usize = 10_000;

#[derive(Deserialize)]
struct Record<'a> {
    #[serde(borrow)]
    id: Cow<'a, str>,
    piles: Vec<usize>,
}

#[derive(Serialize)]
struct Answer<'a> {
    id: &'a str,
    game: &'a str,
    misere: bool,
    winner: &'a str,
    first_player_wins: bool,
    nim_sum: u16,
    r#move: Option<Move>,
    proved: bool,
}

#[derive(Serialize)]
struct Move {
    index: usize,
    take: usize,
    leaves: usize,
}

/// Prints the winner of each record: as a name, or as a JSON object with a winning move.
pub fn batch(path: &str, as_json: bool) -> Result<()> {
    let primes = crate::peers::takes("prime", LAST_PILE);
    let values = crate::peers::plain_values(&primes, LAST_PILE)?;
    let winning_move = |piles: &[usize], nim_sum: u16| {
        let index = piles.iter().position(|&pile| values[pile] ^ nim_sum < values[pile])?;
        let pile = piles[index];
        let takes = &primes[..primes.partition_point(|&prime| prime <= pile)];
        let &take = takes.iter().rfind(|&&take| values[pile - take] == values[pile] ^ nim_sum)?;
        Some(Move { index, take, leaves: pile - take })
    };
    let mut input = BufReader::with_capacity(1 << 16, File::open(path).context("no input")?);
    let mut output = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    let mut line = String::new();
    while input.read_line(&mut line)? > 0 {
        let Record { id, piles } = serde_json::from_str(&line)?;
        let nim_sum = piles.iter().fold(0, |sum, &pile| sum ^ values[pile]);
        let winner = if nim_sum == 0 { "Bob" } else { "Alice" };
        if as_json {
            let answer = Answer {
                id: &id,
                game: "prime",
                misere: false,
                winner,
                first_player_wins: nim_sum != 0,
                nim_sum,
                r#move: winning_move(&piles, nim_sum),
                proved: true,
            };
            serde_json::to_writer(&mut output, &answer)?;
        } else {
            output.write_all(winner.as_bytes())?;
        }
        output.write_all(b"\n")?;
        line.clear();
    }
    Ok(output.flush()?)
}
