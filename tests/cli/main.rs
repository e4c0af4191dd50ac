//! The real binary. Tests that run shell scripts need bash 4 and GNU tools, so they are for GNU/Linux only.

mod batches;
mod commands;
#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod documents;
mod explain;
mod generate;
mod hints;
mod input_rules;
mod lengths;
#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod long_tables;
#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod manual;
mod misere;
mod play;
#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod process;
mod rules;
mod solving;
mod steady;
mod verify;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

/// The program under test. `PRIMENIM` may give the full path of another build of it.
fn binary() -> PathBuf {
    std::env::var_os("PRIMENIM").unwrap_or(env!("CARGO_BIN_EXE_primenim").into()).into()
}

#[derive(Debug)]
struct Run {
    out: String,
    err: String,
    status: i32,
}

impl Run {
    /// Asserts the output's lines, the status, and a piece of standard error; "" means none at all.
    #[track_caller]
    fn gives(&self, lines: &[&str], status: i32, err: &str) {
        assert_eq!(
            (&self.out.lines().collect::<Vec<_>>()[..], self.status),
            (lines, status),
            "{}",
            self.err
        );
        assert!(
            if err.is_empty() { self.err.is_empty() } else { self.err.contains(err) },
            "{}",
            self.err
        );
    }

    fn json(&self) -> Vec<serde_json::Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

fn finish(command: &mut Command, input: &[u8]) -> Run {
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let output = std::thread::scope(|scope| {
        // The program need not read all of it.
        scope.spawn(move || stdin.write_all(input).ok());
        child.wait_with_output().unwrap()
    });
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run {
        out: text(output.stdout),
        err: text(output.stderr),
        status: output.status.code().unwrap(),
    }
}

fn run_in(folder: impl AsRef<Path>, words: &str, input: impl AsRef<[u8]>) -> Run {
    finish(
        Command::new(binary())
            .current_dir(folder)
            .args(words.split(' ').filter(|word| !word.is_empty())),
        input.as_ref(),
    )
}

fn pipe(input: impl AsRef<[u8]>, words: &str) -> Run {
    run_in(".", words, input)
}

fn run(words: &str) -> Run {
    pipe("", words)
}

/// Runs `words` in the game `rule`, which may have spaces.
fn with_rule(rule: &str, words: &str, input: &str) -> Run {
    finish(
        Command::new(binary()).args(words.split_whitespace()).args(["-g", rule]),
        input.as_bytes(),
    )
}

/// Runs work that `--timeout` must cut short after it has printed something. A slow or busy machine
/// gets more time.
fn cut_short(words: &str) -> Run {
    let mut runs =
        [0.3, 3.0, 30.0].into_iter().map(|time| run(&format!("{words} --timeout {time}")));
    runs.find(|run| run.out.len() > 20).expect("nothing was printed")
}

/// Runs a script in `folder`, with the binary on the path.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
fn shell(folder: impl AsRef<Path>, script: &str) -> Run {
    let path =
        format!("{}:{}", binary().parent().unwrap().display(), std::env::var("PATH").unwrap());
    finish(Command::new("bash").args(["-c", script]).env("PATH", path).current_dir(folder), b"")
}

/// Whether `tool` is not installed, so that what needs it is skipped. In CI nothing is skipped.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
fn is_missing(tool: &str) -> bool {
    let is_missing = shell(".", &format!("command -v {tool}")).status != 0;
    if is_missing {
        assert!(std::env::var_os("CI").is_none(), "{tool} is not installed");
        // The test runner would hide `eprintln!`.
        let _ = writeln!(std::io::stderr(), "skipping what needs {tool}, which is not installed");
    }
    is_missing
}
