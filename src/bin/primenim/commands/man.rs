//! `primenim man`, made from the argument definitions.

use clap::CommandFactory;
use clap_mangen::Man;

use crate::args::Cli;
use crate::terminal::stdout::Stdout;

/// The date of this version.
const DATE: &str = "2027-01-02";

/// One page, with a section for each subcommand in place of a pointer to a page of its own.
pub fn run(stdout: &Stdout) -> anyhow::Result<()> {
    let mut command = Cli::command();
    command.build();
    let main = Man::new(command.clone()).title("PRIMENIM").date(DATE);
    let mut page = Vec::new();
    main.render_title(&mut page)?;
    main.render_name_section(&mut page)?;
    page.extend(format!(".SH SYNOPSIS\n{}", usage(&command)).bytes());
    main.render_description_section(&mut page)?;
    main.render_options_section(&mut page)?;
    for subcommand in command.get_subcommands() {
        let man = Man::new(subcommand.clone());
        let mut section = Vec::new();
        man.render_description_section(&mut section)?;
        man.render_options_section(&mut section)?;
        let body = String::from_utf8(section)?;
        let body = body.replace(".SH DESCRIPTION", ".PP").replace(".SH OPTIONS\n", "");
        let name = subcommand.get_name().to_uppercase();
        page.extend(format!(".SH \"PRIMENIM {name}\"\n{}{body}", usage(subcommand)).bytes());
    }
    // Each paragraph after the long help is a title and preformatted lines.
    let extra = command.get_after_long_help().map(ToString::to_string).unwrap_or_default();
    for (title, body) in extra.split("\n\n").filter_map(|part| part.split_once(":\n")) {
        let body = body.replace('-', r"\-").replace('\'', r"\(aq").replace('^', r"\(ha");
        page.extend(format!(".SH \"{}\"\n.nf\n{body}\n.fi\n", title.to_uppercase()).bytes());
    }
    // A blank line breaks the line by itself.
    Ok(stdout.text(String::from_utf8(page)?.replace(".br\n\n.br\n", "\n"))?)
}

/// The usage line of `--help`. The generated synopsis would list each option without its value.
fn usage(command: &clap::Command) -> String {
    let usage =
        command.clone().render_usage().to_string().replace("Usage:", "").replace('-', r"\-");
    let lines: Vec<&str> = usage.lines().map(str::trim).collect();
    lines.join("\n.br\n") + "\n"
}
