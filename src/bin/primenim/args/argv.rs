//! Getting the arguments through clap as users mean them.

use std::ffi::OsString;

use clap::error::{ContextKind, ContextValue};
use clap::{Arg, Command, FromArgMatches};

/// `command_for` gives the definition of the command line, with its short help or without.
pub fn parse<Cli: FromArgMatches>(
    command_for: impl Fn(bool) -> Command,
) -> Result<Cli, clap::Error> {
    let mut words: Vec<OsString> = std::env::args_os().collect();
    let mut command = command_for(words.iter().any(|word| word == "-h"));
    arrange(&command, &mut words);
    let mut matches = command.try_get_matches_from_mut(words).map_err(clip)?;
    let cli = Cli::from_arg_matches_mut(&mut matches);
    // The process is short, and freeing clap's tree is a good part of it.
    std::mem::forget((command, matches));
    cli
}

/// Moves a subcommand to the front, so that an option means the same on either side of it while
/// each command still refuses, and leaves out of its help, the options that it has no use for.
fn arrange(command: &Command, words: &mut Vec<OsString>) {
    let (mut index, mut first_operand) = (1, None);
    while let Some(word) =
        words.get(index).map(|word| word.to_string_lossy()).filter(|word| word != "--")
    {
        match word.strip_prefix('-').filter(|option| !option.is_empty()) {
            Some(option) if !option.starts_with(|c: char| c.is_ascii_digit() || c == '.') => {
                index += usize::from(awaits_value(command, option));
            }
            negative => {
                // A negative pile is a bad pile, not an option. Its reader skips the space.
                if negative.is_some() {
                    words[index] = format!(" {word}").into();
                }
                first_operand = first_operand.or(Some(index));
            }
        }
        index += 1;
    }
    let Some(index) = first_operand else { return };
    if words[index] == "help" {
        words.remove(index);
        words.push("--help".into());
    } else if command.find_subcommand(&words[index]).is_some() {
        words[1..=index].rotate_right(1);
    }
}

/// Whether the next word is the value of this option, given without its first dash.
fn awaits_value(command: &Command, option: &str) -> bool {
    awaits_value_in(command, option).unwrap_or_else(|| {
        // The subcommands have no arguments until they are built, which takes time.
        let mut built = command.clone();
        built.build();
        built.get_subcommands().any(|subcommand| awaits_value_in(subcommand, option) == Some(true))
    })
}

/// The same for one command; `None` if it has no such option.
fn awaits_value_in(command: &Command, option: &str) -> Option<bool> {
    let takes_value = |is_it: &dyn Fn(&Arg) -> bool| {
        command
            .get_arguments()
            .find(|argument| is_it(argument))
            .map(|found| found.get_action().takes_values())
    };
    if let Some(long) = option.strip_prefix('-') {
        return if long.contains('=') {
            Some(false)
        } else {
            takes_value(&|argument| argument.get_long() == Some(long))
        };
    }
    let is_valued =
        |short: char| takes_value(&|argument| argument.get_short() == Some(short)) == Some(true);
    Some(option.find(is_valued) == Some(option.len() - 1))
}

/// clap repeats a bad word whole, however long it is and whatever it holds.
fn clip(mut error: clap::Error) -> clap::Error {
    for kind in [ContextKind::InvalidArg, ContextKind::InvalidValue, ContextKind::InvalidSubcommand]
    {
        if let Some(ContextValue::String(word)) = error.get(kind) {
            let quoted = primenim::input::quote(word);
            error.insert(kind, ContextValue::String(quoted[1..quoted.len() - 1].into()));
        }
    }
    // This tip, on passing the word as a pile, repeats it too and never helps.
    error.remove(ContextKind::Suggested);
    error
}
