//! Parses the arguments with clap, after rearranging what clap would misread.

use std::ffi::OsString;

use clap::error::{ContextKind, ContextValue};
use clap::{Arg, Command, FromArgMatches};
use primenim::Problem;

use super::given::Given;

/// `command_for` gives the definition of the command line, with its short help or without.
pub fn parse<Cli: FromArgMatches>(
    command_for: impl Fn(bool) -> Command,
) -> Result<(Cli, Given), clap::Error> {
    let mut words: Vec<OsString> = std::env::args_os().collect();
    // Freeing clap's tree would take a good part of a short run.
    let command = Box::leak(Box::new(command_for(words.iter().any(|word| word == "-h"))));
    arrange(command, &mut words);
    let mut matches = command.try_get_matches_from_mut(words).map_err(clip)?;
    let given = Given::new(command, &matches);
    let cli = Cli::from_arg_matches_mut(&mut matches)?;
    std::mem::forget(matches);
    Ok((cli, given))
}

/// Moves a subcommand to the front, so that its options may be typed before it too. Global options
/// would allow that as well, but then every command would accept and list every option.
fn arrange(command: &Command, words: &mut Vec<OsString>) {
    let mut index = 1;
    let mut first_operand = None;
    while index < words.len() && words[index] != "--" {
        let word = words[index].to_string_lossy();
        let after_dash = word.strip_prefix('-').unwrap_or("");
        let is_negative = after_dash.starts_with(|c: char| c.is_ascii_digit() || c == '.');
        let is_option = !after_dash.is_empty() && !is_negative;
        if is_option {
            if awaits_value(command, after_dash) {
                index += 1;
            }
        } else {
            // A negative number is a bad pile, not an option. A space in front hides its dash from
            // clap, and the reader of piles skips the space.
            if is_negative {
                words[index] = format!(" {word}").into();
            }
            if first_operand.is_none() {
                first_operand = Some(index);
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
    if let Some(awaits) = awaits_value_in(command, option) {
        return awaits;
    }
    // The subcommands have no arguments until they are built, which takes time.
    let mut built = command.clone();
    built.build();
    built.get_subcommands().any(|subcommand| awaits_value_in(subcommand, option) == Some(true))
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
        if long.contains('=') {
            return Some(false);
        }
        return takes_value(&|argument| argument.get_long() == Some(long));
    }
    let is_valued =
        |short: char| takes_value(&|argument| argument.get_short() == Some(short)) == Some(true);
    // Short options may be joined, as in `-eg`. The first that takes a value takes the rest of the
    // word, so it needs the next word only if it comes last.
    Some(option.find(is_valued) == Some(option.len() - 1))
}

/// Shortens and escapes the bad word in an error, which clap would print whole and as it is.
fn clip(mut error: clap::Error) -> clap::Error {
    for kind in [ContextKind::InvalidArg, ContextKind::InvalidValue, ContextKind::InvalidSubcommand]
    {
        if let Some(ContextValue::String(word)) = error.get(kind) {
            let quoted = primenim::input::quote(word);
            error.insert(kind, ContextValue::String(quoted[1..quoted.len() - 1].into()));
        }
    }
    // clap's tip on passing the word as a pile would print it whole again, and never helps.
    error.remove(ContextKind::Suggested);
    error
}

/// One of clap's errors, in the form of all others.
pub fn problem(error: &clap::Error) -> Problem {
    let own = std::error::Error::source(error).and_then(|source| source.downcast_ref::<Problem>());
    if let (Some(own), Some(argument)) = (own, error.get(ContextKind::InvalidArg)) {
        // It is spelled like `--timeout <TIME>` or `[FROM]`.
        let spelled = argument.to_string();
        let name = spelled.split([' ', '<', '>', '[', ']']).find(|word| !word.is_empty());
        return own.clone().at(name.unwrap_or_default());
    }
    let text = error.to_string();
    let lines = text.trim_start_matches("error: ").lines().map(str::trim);
    let lines =
        lines.take_while(|line| !line.starts_with("Usage:") && !line.starts_with("For more"));
    let (tips, cause): (Vec<_>, Vec<_>) =
        lines.partition(|line| line.starts_with("tip: ") || line.starts_with("[possible"));
    // The names of all games are too many for a hint.
    let tips = tips
        .iter()
        .filter(|tip| tip.len() <= 120)
        .map(|tip| tip.trim_start_matches("tip: ").trim_matches(['[', ']']).into());
    Problem::new(cause.join(" ").trim_end())
        .with_hints(tips)
        .hint("run the command with --help to see its options")
}
