//! From the options that the commands share to a game, and the source of its solvers.

use std::ffi::OsStr;
use std::fs::File;

use anyhow::anyhow;
use clap_lex::OsStrExt;
use primenim::input::{self, Note, quote};
use primenim::{Game, Solver};

use super::clock::Clock;
use super::factory::SolverFactory;
use crate::args::common::Common;
use crate::terminal::report::{Report, Usage, refuse_if};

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
    let (game, notes) = read_game(spelling, &place, clock)?;
    if let Some(operand) = first_operand {
        check_commas(&spelling.to_string_lossy(), operand, report)?;
    }
    notes.iter().for_each(|note| report.note(&place, note));
    Ok((game, factory))
}

fn read_game(
    spelling: &OsStr,
    place: &str,
    clock: Clock,
) -> anyhow::Result<(NamedGame, Vec<Note>)> {
    let text = spelling.to_string_lossy();
    if let Some(path) = spelling.strip_prefix("@") {
        let read = || anyhow::Ok(input::takes(File::open(path)?)?);
        let (game, notes) =
            read().map_err(|cause| Usage(format!("{place}{}: {cause}", quote(&text))))?;
        return Ok((NamedGame { game, name: text.into() }, notes));
    }
    let (game, note) = input::game_by(&text, clock.deadline()).map_err(|cause| {
        let message = format!("{place}{cause}");
        if cause.is_timeout() { anyhow!(message) } else { Usage(message).into() }
    })?;
    Ok((game.into(), note.into_iter().collect()))
}

/// Looks for the signs that the shell has split a list like `2, 3, 5` at its spaces.
fn check_commas(game: &str, operand: &str, report: &mut Report) -> Result<(), Usage> {
    let ends_in_comma = !game.starts_with('@') && game.trim_end().ends_with(',');
    refuse_if(
        ends_in_comma && operand.ends_with(','),
        "the shell has split the game's list at its spaces; quote it, or write it as in -g 2,3,5",
    )?;
    if ends_in_comma || operand.starts_with(',') {
        let message = "a comma follows the game, but the numbers after it are read as piles; quote a list that has spaces";
        report.remark("--game: ", message);
    }
    Ok(())
}
