//! Timing whole processes side by side.

use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};

/// A program and its arguments.
#[derive(Clone)]
pub struct Job(Vec<String>);

impl Job {
    /// As in a shell, words in single quotes are one argument.
    pub fn new(program: &str, words: &str) -> Self {
        let pieces = words.split('\'').enumerate();
        let split = pieces.flat_map(|(index, piece)| {
            if index % 2 == 1 { vec![piece] } else { piece.split_whitespace().collect() }
        });
        Self([program].into_iter().chain(split).map(String::from).collect())
    }

    fn command(&self) -> Command {
        let mut command = Command::new(&self.0[0]);
        command.args(&self.0[1..]).stdin(Stdio::null()).stderr(Stdio::null());
        command
    }

    /// Runs it once, and returns the seconds and, if `keep`, the output.
    pub fn run(&self, keep: bool) -> Result<(f64, Vec<u8>)> {
        let mut command = self.command();
        command.stdout(if keep { Stdio::piped() } else { Stdio::null() });
        let start = Instant::now();
        let output = command.output().with_context(|| format!("cannot run {}", self.0[0]))?;
        let seconds = start.elapsed().as_secs_f64();
        ensure!(output.status.success(), "{} failed", self.0.join(" "));
        Ok((seconds, output.stdout))
    }

    /// The peak resident memory in MiB, from GNU time.
    pub fn peak(&self) -> Result<f64> {
        let output =
            Command::new("time").args(["-f", "%M"]).args(&self.0).stdout(Stdio::null()).output();
        let report = String::from_utf8(output.context("cannot run GNU time")?.stderr)?;
        Ok(report.lines().last().context("GNU time said nothing")?.parse::<f64>()? / 1024.0)
    }
}

/// The median seconds of each job, run in turns so that both meet the same noise.
/// With `alike`, they must print the same.
pub fn race(jobs: [&Job; 2], rounds: usize, alike: bool) -> Result<[f64; 2]> {
    let mut times = [Vec::new(), Vec::new()];
    for _ in 0..rounds {
        let (ours, theirs) = (jobs[0].run(alike)?, jobs[1].run(alike)?);
        ensure!(ours.1 == theirs.1, "{} disagrees with its peer", jobs[0].0.join(" "));
        times[0].push(ours.0);
        times[1].push(theirs.0);
    }
    Ok(times.map(|mut times| {
        times.sort_by(f64::total_cmp);
        times[times.len() / 2]
    }))
}
