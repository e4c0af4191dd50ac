//! Timing whole processes side by side.

use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};

/// A program and its arguments.
#[derive(Clone)]
pub struct Job(Vec<String>);

/// One run of a job.
pub struct Run {
    pub seconds: f64,
    /// Empty unless it was asked for.
    pub output: Vec<u8>,
}

/// How a job ended, and what it cost.
pub struct Ending {
    pub status: i32,
    pub seconds: f64,
    /// The peak resident memory.
    pub mebibytes: f64,
}

impl Job {
    /// As in a shell, words in single quotes are one argument.
    pub fn new(program: &str, words: &str) -> Self {
        let mut all = vec![program.to_owned()];
        for (index, piece) in words.split('\'').enumerate() {
            let is_quoted = index % 2 == 1;
            if is_quoted {
                all.push(piece.into());
            } else {
                all.extend(piece.split_whitespace().map(String::from));
            }
        }
        Self(all)
    }

    fn command(&self) -> Command {
        let mut command = Command::new(&self.0[0]);
        command.args(&self.0[1..]).stdin(Stdio::null()).stderr(Stdio::null());
        command
    }

    /// Runs it once. The output is thrown away unless `keep` is set.
    pub fn run(&self, keep: bool) -> Result<Run> {
        let mut command = self.command();
        command.stdout(if keep { Stdio::piped() } else { Stdio::null() });
        let start = Instant::now();
        let output = command.output().with_context(|| format!("cannot run {}", self.0[0]))?;
        let seconds = start.elapsed().as_secs_f64();
        ensure!(output.status.success(), "{} failed", self.0.join(" "));
        Ok(Run { seconds, output: output.stdout })
    }

    /// Runs it once under GNU time, whatever its status.
    pub fn ending(&self) -> Result<Ending> {
        let start = Instant::now();
        let output =
            Command::new("time").args(["-f", "%M"]).args(&self.0).stdout(Stdio::null()).output();
        let seconds = start.elapsed().as_secs_f64();
        let output = output.context("cannot run GNU time")?;
        let report = String::from_utf8(output.stderr)?;
        let kibibytes: f64 = report.lines().last().context("GNU time said nothing")?.parse()?;
        let status = output.status.code().context("GNU time was killed")?;
        Ok(Ending { status, seconds, mebibytes: kibibytes / 1024.0 })
    }
}

/// The median seconds of each job, run in turns so that both meet the same noise.
/// With `alike`, they must print the same.
pub fn race(jobs: [&Job; 2], rounds: usize, alike: bool) -> Result<[f64; 2]> {
    if alike {
        // This run is not timed, since reading the output would add the same time to both.
        let is_same = jobs[0].run(true)?.output == jobs[1].run(true)?.output;
        ensure!(is_same, "{} disagrees with its peer", jobs[0].0.join(" "));
    }
    let mut times = [Vec::new(), Vec::new()];
    for _ in 0..rounds {
        times[0].push(jobs[0].run(false)?.seconds);
        times[1].push(jobs[1].run(false)?.seconds);
    }
    Ok(times.map(median))
}

pub fn median(mut times: Vec<f64>) -> f64 {
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}

/// How a figure stands to its target, in Markdown.
pub fn verdict(is_met: bool) -> &'static str {
    if is_met { "met" } else { "**missed**" }
}
