//! Asking the user for a line. On a terminal, the arrow keys edit it and bring back earlier ones.

use std::io::{self, BufRead, IsTerminal, Read};

use rustyline::error::ReadlineError;
use rustyline::{Config, DefaultEditor};

use super::stdout::{self, Stdout};

/// A longer line from a pipe is not a move, and may be endless.
const LONGEST_LINE: u64 = 4096;

pub struct Prompt<'a> {
    stdout: &'a Stdout,
    /// `None` unless both the input and the output are a terminal.
    editor: Option<DefaultEditor>,
}

impl<'a> Prompt<'a> {
    pub fn new(stdout: &'a Stdout) -> anyhow::Result<Self> {
        let is_interactive = io::stdin().is_terminal() && stdout::is_terminal();
        // Several pasted lines are several moves.
        let config = Config::builder().auto_add_history(true).bracketed_paste(false).build();
        let editor = || DefaultEditor::with_config(config);
        Ok(Self { stdout, editor: is_interactive.then(editor).transpose()? })
    }

    /// The user's answer to `question`; `None` at the end of the input.
    pub fn ask(&mut self, question: &str) -> anyhow::Result<Option<String>> {
        let Some(editor) = &mut self.editor else { return self.ask_plainly(question) };
        self.stdout.flush()?;
        match editor.readline(question) {
            Err(ReadlineError::Eof) => Ok(None),
            // The editor has caught Ctrl-C, so this gives the status that a shell reports for it.
            Err(ReadlineError::Interrupted) => std::process::exit(130),
            line => Ok(Some(line?)),
        }
    }

    fn ask_plainly(&self, question: &str) -> anyhow::Result<Option<String>> {
        self.stdout.text(question)?;
        self.stdout.flush()?;
        let mut line = Vec::new();
        let len = io::stdin().lock().take(LONGEST_LINE).read_until(b'\n', &mut line)?;
        // Over a pipe, no echo of the user's Enter ends the prompt's line.
        if len == 0 || !io::stdin().is_terminal() {
            self.stdout.line("")?;
        }
        anyhow::ensure!(
            (len as u64) < LONGEST_LINE,
            "the move is longer than the limit of {LONGEST_LINE} bytes"
        );
        Ok((len > 0).then(|| String::from_utf8_lossy(&line).into()))
    }
}
