//! From the options that the commands share to a game, and the source of its solvers.

use std::ffi::OsStr;
use std::fs::File;

use clap_lex::OsStrExt;
use primenim::input::{self, quote};
use primenim::{Game, Problem, Solver};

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
    (report.limits.max_table, report.limits.timeout) = (max_table, clock.0);
    let factory = SolverFactory::new(max_table, clock);
    let Some(spelling) = &common.game else { return Ok((Game::prime().into(), factory)) };
    let game = read_game(spelling, common.game_is_operand, clock)?;
    if let Some(operand) = first_operand {
        check_commas(&spelling.to_string_lossy(), operand)?;
    }
    Ok((game, factory))
}

fn read_game(spelling: &OsStr, is_operand: bool, clock: Clock) -> anyhow::Result<NamedGame> {
    let text = spelling.to_string_lossy();
    if let Some(path) = spelling.strip_prefix("@") {
        let file = File::open(path).map_err(|error| Problem::new(error.to_string()));
        let game = file
            .and_then(input::takes)
            .map_err(|problem| Usage(problem.at(quote(&text)).at("--game")))?;
        return Ok(NamedGame { game, name: text.into() });
    }
    let game = Game::parse(&text, clock.deadline()).map_err(|error| -> anyhow::Error {
        let problem = if is_operand {
            error.problem()
        } else {
            error.problem_with(|hint, spelling| hint.option("--game", spelling)).at("--game")
        };
        if error.is_timeout() { problem.into() } else { Usage(problem).into() }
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
    let problem = Problem::new(
        "a comma follows the game, so the numbers after it could be more takes or piles",
    )
    .hint(format!(
        "for more takes, write the list without spaces, as in -g {}",
        quote(&format!("{takes},{next}"))
    ))
    .hint(format!(
        "for piles, leave out the comma, as in -g {} {}",
        quote(takes),
        quote(next).trim_matches('\'')
    ));
    Err(Usage(problem))
}
