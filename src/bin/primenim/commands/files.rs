//! The files that options name.

use std::fmt;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use primenim::Problem;

/// The name of an input for messages.
pub fn name(path: &Path) -> String {
    if path.as_os_str() == "-" { "standard input".into() } else { path.display().to_string() }
}

/// Opens a file, or standard input for `-`.
pub fn open(path: &Path) -> Result<Box<dyn Read + Send>, Problem> {
    if path.as_os_str() == "-" {
        return Ok(Box::new(io::stdin()));
    }
    Ok(Box::new(File::open(path).map_err(|error| Problem::new(error.to_string()).at(name(path)))?))
}

/// A `problem` with the whole of the input `name`. It may start with its line.
pub fn in_input(name: &str, mut problem: Problem) -> Problem {
    let mark = if problem.cause.starts_with("line ") { ',' } else { ':' };
    problem.cause = format!("{name}{mark} {}", problem.cause);
    problem
}

/// Where a record came from, as the start of a message.
#[derive(Clone, Copy)]
pub enum Place<'a> {
    Arguments,
    Line(&'a str, u64),
}

impl fmt::Display for Place<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Arguments => Ok(()),
            Self::Line(name, line) => write!(f, "{name}, line {line}: "),
        }
    }
}
