//! The piles among the arguments.

use std::ffi::OsString;
use std::path::Path;

use anyhow::bail;
use clap::CommandFactory;
use primenim::Game;
use primenim::input::{self, Layout, quote};

use crate::args::Cli;

/// The position in the arguments, or an error that says what may have been meant.
pub fn position(words: &[OsString], layout: Layout) -> anyhow::Result<input::Record> {
    let texts: Vec<_> = words.iter().map(|word| word.to_string_lossy()).collect();
    let record = input::position_in(&texts.join(" "), layout);
    let Err(error) = record.piles() else { return Ok(record) };
    let unspaced = texts.concat().replace(' ', "");
    if ["{\"", "[[", "[{", "],["].iter().any(|sign| unspaced.contains(sign)) {
        bail!("JSON is read from --file or standard input, not from the arguments");
    }
    let command = Cli::command();
    for (word, text) in words.iter().zip(&texts) {
        if input::position(text).piles().is_ok() {
            continue;
        }
        if text == "-" || Path::new(word).is_file() {
            bail!("{error}; to read positions from it, use --file {}", quote(text));
        }
        if command.get_arguments().any(|argument| argument.get_long() == Some(text)) {
            let others: Vec<&str> =
                texts.iter().filter(|other| *other != text).map(|other| &**other).collect();
            bail!("{error}; it is an option, so type: primenim --{text} {}", others.join(" "));
        }
        let names = command.get_subcommands().map(clap::Command::get_name);
        if let Some(name) = primenim::meant(text, names) {
            bail!("{error}; did you mean 'primenim {name} ...'?");
        }
        if text.starts_with(char::is_alphabetic) && text.parse::<Game>().is_ok() {
            bail!("{error}; to choose that game, use --game {}", quote(text));
        }
    }
    Err(error.clone().into())
}
