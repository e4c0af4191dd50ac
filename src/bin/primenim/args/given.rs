//! Which options the user gave, so that a hint can fit their command.

use clap::parser::ValueSource;
use clap::{Arg, ArgMatches, Command};
use primenim::Hint;

pub struct Given {
    /// The command or subcommand that is running.
    command: &'static Command,
    arguments: Vec<&'static Arg>,
}

impl Given {
    pub fn new(command: &'static Command, matches: &ArgMatches) -> Self {
        if let Some((name, matches)) = matches.subcommand()
            && let Some(subcommand) = command.find_subcommand(name)
        {
            return Self::new(subcommand, matches);
        }
        let is_typed = |argument: &&Arg| {
            matches.value_source(argument.get_id().as_str()) == Some(ValueSource::CommandLine)
        };
        Self { command, arguments: command.get_arguments().filter(is_typed).collect() }
    }

    /// The hint, saying which given options it replaces. `None` if this command lacks its options.
    pub fn fit(&self, hint: Hint) -> Option<Hint> {
        let find = |name: &str| {
            self.command.get_arguments().find(|it| it.get_long() == name.strip_prefix("--"))
        };
        let offered: Vec<&Arg> = hint.option_names().map(find).collect::<Option<_>>()?;
        let excludes =
            |one: &Arg, other: &Arg| self.command.get_arg_conflicts_with(one).contains(&other);
        let is_replaced = |given: &&&Arg| {
            offered.iter().any(|new| new == *given || excludes(new, given) || excludes(given, new))
        };
        let replaced =
            self.arguments.iter().filter(is_replaced).filter_map(|given| given.get_long());
        Some(replaced.fold(hint, |hint, name| hint.replacing(format!("your --{name}"))))
    }
}
