//! From the options that the commands share to a game, and the source of its solvers.

use std::ffi::OsStr;
use std::fs::File;

use anyhow::anyhow;
use clap_lex::OsStrExt;
use primenim::input::{self, quote};
use primenim::{Game, Solver};

use super::clock::Clock;
use super::factory::SolverFactory;
use crate::args::common::Common;
use crate::terminal::report::{Report, Usage};

pub struct NamedGame {
    pub game: Game,
    /// The canonical spelling, or `@FILE` as it was typed.
    pub name: String,
}

impl From<Game> for NamedGame {
    fn from(game: Game) -> Self {
        Self { name: game.to_string(), game }
    }
}

/// The game of the options, and the source of its solvers. From here on `--strict` holds.
///
/// `first_operand` is the first number among the arguments, which may be a piece of the game.
pub fn open(
    common: &Common,
    clock: Clock,
    first_operand: Option<&str>,
    report: &mut Report,
) -> anyhow::Result<(NamedGame, SolverFactory)> {
    report.strict = common.strict;
    let max_table = common.max_table.unwrap_or(Solver::DEFAULT_MAX_TABLE);
    let factory = SolverFactory::new(max_table, clock);
    let Some(spelling) = &common.game else { return Ok((Game::prime().into(), factory)) };
    let place = format!("{}: ", common.game_label);
    let game = read_game(spelling, &place, clock)?;
    if let Some(operand) = first_operand {
        check_commas(&spelling.to_string_lossy(), operand)?;
    }
    Ok((game, factory))
}

fn read_game(spelling: &OsStr, place: &str, clock: Clock) -> anyhow::Result<NamedGame> {
    let text = spelling.to_string_lossy();
    if let Some(path) = spelling.strip_prefix("@") {
        let read = || anyhow::Ok(input::takes(File::open(path)?)?);
        let game = read().map_err(|cause| Usage(format!("{place}{}: {cause}", quote(&text))))?;
        return Ok(NamedGame { game, name: text.into() });
    }
    let game = Game::parse(&text, clock.deadline()).map_err(|cause| {
        let message = format!("{place}{cause}");
        if cause.is_timeout() { anyhow!(message) } else { Usage(message).into() }
    })?;
    Ok(game.into())
}

/// Refuses what is left when the shell has split a list like `2, 3, 5` at its spaces.
fn check_commas(game: &str, operand: &str) -> Result<(), Usage> {
    let ends_in_comma = !game.starts_with('@') && game.trim_end().ends_with(',');
    if !ends_in_comma && !operand.starts_with(',') {
        return Ok(());
    }
    let takes = game.trim_end().trim_end_matches(',');
    let next = operand.trim_matches([',', ' ']);
    let doubt = "a comma follows the game, so the numbers after it may be takes or piles";
    let [longer, shorter] = [&format!("{takes},{next}"), takes].map(quote);
    Err(Usage(format!(
        "{doubt}; for more takes, quote the list or leave its spaces out, as in -g {longer}; for piles, write -g {shorter}"
    )))
}
