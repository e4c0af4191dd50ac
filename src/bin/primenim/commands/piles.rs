//! The piles among the arguments, and those that a move leaves.

use std::ffi::OsString;
use std::path::Path;

use clap::CommandFactory;
use primenim::input::{self, Layout, quote};
use primenim::{Game, Hint, Move, Problem};

use crate::args::Cli;

/// The position in the arguments, or an error that says what may have been meant.
pub fn position(words: &[OsString], layout: Layout) -> Result<input::Record, Problem> {
    let texts: Vec<_> = words.iter().map(|word| word.to_string_lossy()).collect();
    let record = input::position_in(&texts.join(" "), layout);
    let Err(problem) = record.piles() else { return Ok(record) };
    let unspaced = texts.concat().replace(' ', "");
    if ["{\"", "[[", "[{", "],["].iter().any(|sign| unspaced.contains(sign)) {
        let problem = Problem::new("JSON cannot be given as an argument");
        return Err(problem.hint("pipe it to standard input, as in echo '[[2,3],[4]]' | primenim"));
    }
    let mut bad_words = texts.iter().filter(|text| input::position(text).piles().is_err());
    Err(problem.clone().with_hints(bad_words.find_map(|text| what_was_meant(text))))
}

/// The hint for a `word` that is a file, an option, a subcommand or a game.
fn what_was_meant(word: &str) -> Option<Hint> {
    if word == "-" || Path::new(word).is_file() {
        return Some(
            Hint::to("read positions from it").option("--file", word).replacing(quote(word)),
        );
    }
    let command = Cli::command();
    if command.get_arguments().any(|argument| argument.get_long() == Some(word)) {
        return Some(format!("it is an option, so it needs two dashes: write --{word}").into());
    }
    match primenim::meant(word, command.get_subcommands().map(clap::Command::get_name)) {
        Some(name) => Some(format!("did you mean the command 'primenim {name}'?").into()),
        None if word.starts_with(char::is_alphabetic) && word.parse::<Game>().is_ok() => {
            Some(Hint::to("play that game").option("--game", word).replacing(quote(word)))
        }
        None => None,
    }
}

/// Refuses a move that leaves over `most` piles, where each of them must be listed.
#[inline(always)]
pub fn within_pile_limit(made: Move, most: u64) -> anyhow::Result<Move> {
    if made.splits() && made.pile_count() > most.max(2) {
        return Err(too_many_piles(made.pile_count(), most));
    }
    Ok(made)
}

#[cold]
fn too_many_piles(count: u64, most: u64) -> anyhow::Error {
    Problem::new(format!("a move leaves {count} piles, and the limit for listing them is {most}"))
        .hint("to see the move in words, use --moves without --json or --format")
        .hint(Hint::to("list all those piles").option("--max-table", count))
        .into()
}
