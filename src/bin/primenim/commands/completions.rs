//! `primenim completions`: clap's scripts, mended for a first word that is a pile or a subcommand.

use clap::{Arg, Command, CommandFactory, ValueHint};
use clap_complete::Shell;

use crate::args::Cli;
use crate::terminal::stdout::Stdout;

pub fn run(shell: Shell, stdout: &Stdout) -> anyhow::Result<()> {
    let mut command = Cli::command();
    let mut script = Vec::new();
    let subcommands: Vec<String> =
        command.get_subcommands().map(|subcommand| subcommand.get_name().into()).collect();
    command.build();
    let mut command = files_only_for_paths(command).mut_subcommands(files_only_for_paths);
    clap_complete::generate(shell, &mut command, "primenim", &mut script);
    let script = String::from_utf8(script)?;
    Ok(stdout.text(match shell {
        Shell::Zsh => for_zsh(&script, &subcommands.join("|")),
        Shell::Fish => for_fish(&script, &subcommands.join(" ")) + &fish_operands(&command),
        _ => script,
    })?)
}

/// Gives a hint to each value that has none, since a shell would offer the names of files for it.
/// The options that do take a path have their hint already.
fn files_only_for_paths(command: Command) -> Command {
    let is_unknown = |argument: &Arg| {
        argument.get_action().takes_values() && argument.get_value_hint() == ValueHint::Unknown
    };
    command.mut_args(|argument| {
        if is_unknown(&argument) { argument.value_hint(ValueHint::Other) } else { argument }
    })
}

/// Mends clap's script, which expects a pile as the first word and a subcommand as the second.
fn for_zsh(script: &str, subcommands: &str) -> String {
    // A subcommand gets all the words after it (`-A`). Without one, options may follow the piles.
    let main_call = format!(
        r#"local -a stop rest=('*:pile:( )')
    if [[ -n ${{(M)words[2,CURRENT-1]:#({subcommands})}} ]]; then
        stop=(-A '-*') rest=('*::: :->primenim')
    fi
    _arguments $stop ""#
    );
    let mend = |line: &str| {
        if line.starts_with("'::piles ") {
            String::new()
        } else if line.contains("--merge=[") {
            // `--merge` takes several files, so no `=` may tie it to the first.
            format!("'*:FILE:_files' {}", line.replace("=[", "["))
        } else {
            line.into()
        }
    };
    let script: String = script.split_inclusive('\n').map(mend).collect();
    script
        .replace("$line[2]", "$line[1]")
        .replace("\"*::: :->primenim\"", "$rest")
        .replacen("_arguments \"", &main_call, 1)
        // With two colons, `play` would complete no option after a pile.
        .replace("'*::piles", "'*:piles")
        // With an empty action, no option is completed where a number could stand.
        .replace(":' \\\n", ":( )' \\\n")
}

/// Mends clap's script, which mistakes a pile for a subcommand and then completes nothing. The
/// function that looks for a subcommand is defined again.
fn for_fish(script: &str, subcommands: &str) -> String {
    format!(
        "{script}
function __fish_primenim_needs_command
    for word in (commandline -opc)
        if contains -- $word {subcommands}
            echo $word
            return 1
        end
    end
    return 0
end
"
    )
}

/// fish's script lacks the possible values of operands, such as the game of `period`.
fn fish_operands(command: &Command) -> String {
    let mut lines = String::new();
    for subcommand in command.get_subcommands() {
        let condition = format!("__fish_primenim_using_subcommand {}", subcommand.get_name());
        for value in subcommand.get_positionals().flat_map(Arg::get_possible_values) {
            lines += &format!("complete -c primenim -n '{condition}' -f -a {}\n", value.get_name());
        }
    }
    lines
}
