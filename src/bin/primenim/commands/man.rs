//! `primenim completions` and `primenim man`, both made from the argument definitions.

use clap::CommandFactory;
use clap_complete::Shell;
use clap_mangen::Man;

use crate::args::Cli;
use crate::terminal::stdout::Stdout;

pub fn completions(shell: Shell, stdout: &Stdout) -> anyhow::Result<()> {
    Ok(stdout.put(|out| clap_complete::generate(shell, &mut Cli::command(), "primenim", out))?)
}

/// One page, with a section for each subcommand in place of a pointer to a page of its own.
pub fn man(stdout: &Stdout) -> anyhow::Result<()> {
    let mut command = Cli::command();
    command.build();
    let (main, mut page) = (Man::new(command.clone()), Vec::new());
    main.render_title(&mut page)?;
    main.render_name_section(&mut page)?;
    page.extend(synopsis(&command).bytes());
    main.render_description_section(&mut page)?;
    main.render_options_section(&mut page)?;
    for subcommand in command.get_subcommands() {
        let (man, mut section) = (Man::new(subcommand.clone()), Vec::new());
        section.extend(synopsis(subcommand).bytes());
        man.render_description_section(&mut section)?;
        man.render_options_section(&mut section)?;
        page.extend(format!(".SH \"PRIMENIM {}\"\n", subcommand.get_name().to_uppercase()).bytes());
        for line in String::from_utf8(section)?.lines() {
            page.extend(if line.starts_with(".SH") { ".PP" } else { line }.bytes().chain(*b"\n"));
        }
    }
    // Each paragraph after the long help is a title and preformatted lines.
    let extra = command.get_after_long_help().map(ToString::to_string).unwrap_or_default();
    for (title, body) in extra.split("\n\n").filter_map(|part| part.split_once(":\n")) {
        let body = body.replace('-', r"\-").replace('\'', r"\(aq").replace('^', r"\(ha");
        page.extend(format!(".SH \"{}\"\n.nf\n{body}\n.fi\n", title.to_uppercase()).bytes());
    }
    Ok(stdout.put(|out| out.extend(page))?)
}

/// The usage line of `--help`. The generated synopsis would list each option without its value.
fn synopsis(command: &clap::Command) -> String {
    let usage =
        command.clone().render_usage().to_string().replace("Usage:", "").replace('-', r"\-");
    let lines: Vec<&str> = usage.lines().map(str::trim).collect();
    format!(".SH SYNOPSIS\n{}\n", lines.join("\n.br\n"))
}
