//! Times beside peers and targets, as a Markdown table: `cargo bench [-- WORD]`.
//!
//! A word picks the rows that have it; `growth` instead times seeded games at two sizes,
//! `refusals` checks how soon seeded games are given up, `forecasts` how right the forecasts are,
//! and `guesses` what a guess costs.
//! GNU coreutils, GNU time, jq and primesieve must be installed.

mod forecasts;
mod growth;
mod guesses;
mod json_peer;
mod measure;
mod peers;
mod refusals;
mod rule_peers;
mod samples;
mod seeded;
mod sparse_peer;

use std::path::Path;

use anyhow::{Result, ensure};
use measure::{Job, race, verdict};

#[derive(Clone, Copy)]
enum Target {
    /// At least this many times faster than the peer.
    Faster(f64),
    /// At most this many times the peer's time.
    Within(f64),
    /// At most this many seconds. The peer only gives a scale.
    Under(f64),
}

struct Row {
    work: &'static str,
    ours: &'static str,
    beside: &'static str,
    /// The program and its arguments. `self` is this benchmark, which must then print what
    /// `primenim` does.
    peer: (&'static str, &'static str),
    rounds: usize,
    target: Target,
    /// The most MiB allowed, where there is a target for that.
    memory: Option<f64>,
}

const PRIMENIM: &str = env!("CARGO_BIN_EXE_primenim");

/// "In proportion" allows this much more time for each unit of work.
const SLACK: f64 = 1.5;

#[rustfmt::skip]
const ROWS: [Row; 70] = {
    use Target::{Faster, Under, Within};
    const fn row(work: &'static str, ours: &'static str, beside: &'static str, peer: (&'static str, &'static str), rounds: usize, target: Target, memory: Option<f64>) -> Row {
        Row { work, ours, beside, peer, rounds, target, memory }
    }
    const VERIFY_1: &str = "verify --from 1e12 --to 1.01e12 --threads 1";
    const VERIFY_2: &str = "verify --from 1e12 --to 1.01e12 --threads 2";
    const PRIME_4: &str = "table -g prime,4 --format counts 1e7";
    const FIBONACCI: &str = "table -g fibonacci --format counts 1e7";
    const LENGTHS_1E6: &str = "table --length --format counts 1e6";
    const LENGTHS_1E7: &str = "table --length --format counts 1e7";
    [
        row("`primenim 2 3`", "2 3", "`factor 6`", ("factor", "6"), 2001, Within(1.5), None),
        row("One position of 100,000 piles", "-f position.txt", "ordered sets", ("self", "sets position.txt"), 41, Faster(15.0), None),
        row("Exact table, primes to 10^6", "table -g @primes.txt --format counts 1e6", "plain loop", ("self", "plain prime 1000000"), 3, Faster(500.0), None),
        row("Squares to 10^6 (layers kernel)", "table -g square --format counts 1e6", "plain loop", ("self", "plain square 1000000"), 11, Faster(5.0), None),
        row("Fibonacci to 10^7 (masks kernel)", FIBONACCI, "plain loop", ("self", "plain fibonacci 10000000"), 11, Faster(4.0), None),
        row("Fibonacci to 10^9", "table -g fibonacci --format counts --max-table 1e9 1e9", "the same to 10^7", (PRIMENIM, FIBONACCI), 3, Within(100.0 * SLACK), Some(1024.0)),
        row("`prime,4` to 10^7", PRIME_4, "the same to 10^6", (PRIMENIM, "table -g prime,4 --format counts 1e6"), 9, Within(10.0 * SLACK), None),
        row("`prime,9` to 10^7", "table -g prime,9 --format counts 1e7", "the same to 10^6", (PRIMENIM, "table -g prime,9 --format counts 1e6"), 9, Within(10.0 * SLACK), None),
        row("`semiprime` to 10^7", "table -g semiprime --format counts 1e7", "the same to 10^6", (PRIMENIM, "table -g semiprime --format counts 1e6"), 5, Within(10.0 * SLACK), None),
        row("`prime,4` to 10^8", "table -g prime,4 --format counts --max-table 1e8 1e8", "the same to 10^7", (PRIMENIM, PRIME_4), 3, Within(10.0 * SLACK), Some(1024.0)),
        row("Losing piles of the squares to 4·10^7", "table -g square --format losing --max-table 4e7 4e7", "plain sieve", ("self", "sieve square 40000000"), 5, Faster(3.0), None),
        row("`square,1..1e5` to 10^6 (window kernel)", "table -g square,1..1e5 --format counts 1e6", "`square`", (PRIMENIM, "table -g square --format counts 1e6"), 11, Within(15.0), None),
        row("Prime Nim's counts to 10^9", "table --format counts 1e9", "`verify`", (PRIMENIM, "verify --to 1e9"), 11, Within(1.5), None),
        row("Octal 0.354 to 2.02·10^7", "table -g 0.354 --format counts --max-table 2.02e7 2.02e7", "scalar sparse space", ("self", "sparse 0.354 20200000"), 3, Faster(2.5), Some(256.0)),
        row("Octal 0.376 to 4.6·10^6", "table -g 0.376 --format counts 4.6e6", "scalar sparse space", ("self", "sparse 0.376 4600000"), 3, Faster(6.0), Some(256.0)),
        row("Grundy's game to 4·10^6", "table -g grundy --format counts 4e6", "scalar sparse space", ("self", "sparse grundy 4000000"), 3, Faster(1.5), None),
        row("Octal 0.6 to 4·10^6, 2 threads", "table -g 0.6 --format counts --threads 2 4e6", "1 thread", (PRIMENIM, "table -g 0.6 --format counts --threads 1 4e6"), 3, Faster(1.6), None),
        row("Squares to 5·10^6, 2 threads", "table -g square --format counts --threads 2 5e6", "1 thread", (PRIMENIM, "table -g square --format counts --threads 1 5e6"), 3, Faster(1.5), None),
        row("Grundy's game to 10^7, from its table file", "table -g grundy --format counts --table-file grundy.table 1e7", "computing it", (PRIMENIM, "table -g grundy --format counts 1e7"), 3, Faster(20.0), Some(64.0)),
        row("Octal 0.007 to 10^5, with no sparse space", "table -g 0.007 --format counts 1e5", "scalar sparse space", ("self", "sparse 0.007 100000"), 3, Faster(1.0), None),
        row("The rule `take 1..n/2` to 10^7", "table -g 'take 1..n/2' --format counts 1e7", "the same to 10^6", (PRIMENIM, "table -g 'take 1..n/2' --format counts 1e6"), 5, Within(10.0 * SLACK), Some(256.0)),
        row("The rule `take divisors(n)` to 10^6", "table -g 'take divisors(n)' --format counts 1e6", "trial division", ("self", "rule divisors 1000000"), 5, Faster(3.0), None),
        row("The rule of coprime takes to 10^4", "table -g 'take t for t in 1..n if gcd(t, n) == 1' --format counts 1e4", "plain loop", ("self", "rule coprime 10000"), 5, Within(1.5), None),
        row("The rule `take 1; leave a and n-2-a for a in 0..n/2` to 5·10^4", "table -g 'take 1; leave a and n-2-a for a in 0..n/2' --format counts 5e4", "plain loop", ("self", "rule stripes 50000"), 3, Within(8.0), None),
        row("The rule `take 2^k for k in 0..n` to 10^6, cut short", "-g 'take 2^k for k in 0..n' 1e6", "`0..19`", (PRIMENIM, "-g 'take 2^k for k in 0..19' 1e6"), 7, Within(3.0), None),
        row("The rule `take k*k for k in 1..n` to 2·10^5, cut short", "-g 'take k*k for k in 1..n' 2e5", "`1..sqrt(n)`", (PRIMENIM, "-g 'take k*k for k in 1..sqrt(n)' 2e5"), 7, Within(3.0), None),
        row("The rule `take p for p in prime if p <= sqrt(n)` to 3·10^5, cut short", "-g 'take p for p in prime if p <= sqrt(n)' 3e5", "`1..sqrt(n) if p in prime`", (PRIMENIM, "-g 'take p for p in 1..sqrt(n) if p in prime' 3e5"), 5, Within(3.0), None),
        row("A rule with seven named sets, to 10^7", "table -g 'take 1 if n in odd+2, odd+4, odd+6, odd+8, odd+10, odd+12, odd+14' --format counts 1e7", "with one", (PRIMENIM, "table -g 'take 1 if n in odd+2' --format counts 1e7"), 3, Within(7.0), Some(305.0)),
        row("The rule `leave k of n/k for k in divisors(n)` at 10^7", "-g 'leave k of n/k for k in divisors(n)' 1e7", "`primenim 2 3`", (PRIMENIM, "2 3"), 41, Under(0.02), None),
        row("The rule `leave n/k for k in 2..6` at 10^18", "-g 'leave n/k for k in 2..6' 1e18", "`primenim 2 3`", (PRIMENIM, "2 3"), 41, Under(0.02), None),
        row("The rule `leave divisors(n)` at 963761198400", "-g 'leave divisors(n)' 963761198400", "`primenim 2 3`", (PRIMENIM, "2 3"), 11, Under(1.0), Some(64.0)),
        row("The rule `take 1..n/2`, piles 0 to 199,999, with `--json`", "-g 'take 1..n/2' --json -f rising.txt", "names only", (PRIMENIM, "-g 'take 1..n/2' -f rising.txt"), 11, Within(10.0), None),
        row("A lone pile of 10^6 in misère Aliquot", "-g 'take d for d in divisors(n) if d < n' --misere 1e6", "normal play", (PRIMENIM, "-g 'take d for d in divisors(n) if d < n' 1e6"), 7, Within(3.0), None),
        row("A move in misère Kayles at 10^18", "-g kayles --misere --json 1e18", "normal play", (PRIMENIM, "-g kayles --json 1e18"), 41, Under(0.02), None),
        row("100 piles up to 33 in misère Dawson's Kayles", "-g 0.07 --misere --json -f dawson.txt", "normal play", (PRIMENIM, "-g 0.07 --json -f dawson.txt"), 7, Under(1.5), Some(256.0)),
        row("Lost piles of misère Kayles to 60", "table -g kayles --misere --format losing 60", "plain search", ("self", "misere 60"), 3, Faster(3.0), None),
        row("Lengths of Prime Nim to 3·10^5", "table --length --format counts 3e5", "the definition", ("self", "lengths prime 300000"), 3, Faster(100.0), None),
        row("Lengths of Prime Nim to 10^7", LENGTHS_1E7, "the same to 10^6", (PRIMENIM, LENGTHS_1E6), 9, Within(10.0 * SLACK), None),
        row("Lengths of Prime Nim to 10^8", "table --length --format counts --max-table 1e8 1e8", "the same to 10^7", (PRIMENIM, LENGTHS_1E7), 3, Within(10.0 * SLACK), Some(512.0)),
        row("Lengths of `prime,1` to 5·10^6", "table -g prime,1 --length --format counts 5e6", "Prime Nim", (PRIMENIM, "table --length --format counts 5e6"), 7, Within(3.0), None),
        row("Lengths of `2,5,7` to 10^7", "table -g 2,5,7 --length --format counts 1e7", "Prime Nim", (PRIMENIM, LENGTHS_1E7), 7, Within(3.0), None),
        row("Lengths of the squares to 10^6", "table -g square --length --format counts 1e6", "the definition", ("self", "lengths square 1000000"), 7, Faster(5.0), None),
        row("Lengths of 100,000 lone piles to 10^6, in no order", "--length -f lone.txt", "their table", (PRIMENIM, LENGTHS_1E6), 21, Within(2.0), None),
        row("Lengths of 100,000 lone piles to 10^6, rising", "--length -f tens.txt", "their table", (PRIMENIM, LENGTHS_1E6), 21, Within(2.0), None),
        row("Periods of 4,060 sets of three takes", "period -f triples.txt", "a process a game", ("self", "each triples.txt"), 3, Faster(10.0), None),
        row("Generating 10^6 positions", "generate --count 1e6 --stones 1..1e9", "solving them", (PRIMENIM, "-f generated.txt"), 5, Within(1.5), Some(32.0)),
        row("`verify` 10^10 piles from 10^12, 1 thread", VERIFY_1, "`primesieve`", ("primesieve", "1e12 -d1e10 -t1"), 3, Within(5.0), Some(256.0)),
        row("`verify` the same, 2 threads", VERIFY_2, "`primesieve`", ("primesieve", "1e12 -d1e10 -t2"), 3, Within(5.0), Some(256.0)),
        row("`verify` the same, 2 threads", VERIFY_2, "1 thread", (PRIMENIM, VERIFY_1), 9, Faster(1.8), None),
        row("100,000 JSON records of an 18-digit pile", "-f huge.jsonl", "`jq -c .`", ("jq", "-c . huge.jsonl"), 11, Within(2.0), None),
        row("10^6 records of `id` and `piles`, to names", "-f ids.jsonl", "serde_json", ("self", "serde ids.jsonl"), 11, Faster(2.5), Some(32.0)),
        row("10^6 records of `id` and `piles`, to `--json`", "--json -f ids.jsonl", "serde_json", ("self", "serde --json ids.jsonl"), 11, Faster(2.5), Some(32.0)),
        row("10^6 records with four other keys, to names", "-f others.jsonl", "serde_json", ("self", "serde others.jsonl"), 11, Faster(1.5), Some(32.0)),
        row("10^6 records with four other keys, to `--json`", "--json -f others.jsonl", "serde_json", ("self", "serde --json others.jsonl"), 11, Faster(1.5), Some(32.0)),
        row("10^6 arrays of piles, to names", "-f arrays.jsonl", "the same as text", (PRIMENIM, "-f 1e6.txt"), 21, Within(SLACK), Some(32.0)),
        row("10,000 lone piles to 10^7, with `--length --json`", "--length --json -f large.txt", "`--length`", (PRIMENIM, "--length -f large.txt"), 7, Within(2.0), None),
        row("The pile 9,999,970, with `--length --json`", "--length --json 9999970", "`--length`", (PRIMENIM, "--length 9999970"), 7, Within(2.0), None),
        row("100 records that rotate among nine rules, with `--guess`", "--guess 1e4 -f rotating.jsonl", "sorted by game", (PRIMENIM, "--guess 1e4 -f sorted.jsonl"), 3, Within(1.5), None),
        row("10^6 records with one of three games, and `misere`", "--json -f games.jsonl", "`jq -c .`", ("jq", "-c . games.jsonl"), 5, Faster(8.0), Some(32.0)),
        row("10^6 records with an object of unknown keys", "--json -f nested.jsonl", "`jq -c .`", ("jq", "-c . nested.jsonl"), 5, Faster(8.0), Some(32.0)),
        row("10^6 records with a key for each pile", "--json -f series.jsonl", "`jq -c .`", ("jq", "-c . series.jsonl"), 5, Faster(8.0), Some(32.0)),
        row("10^6 records with the position as text", "--json -f text.jsonl", "`jq -c .`", ("jq", "-c . text.jsonl"), 5, Faster(8.0), Some(32.0)),
        row("10^6 records with the position under `input`, and `--keep`", "--json --keep name,expected -f input.jsonl", "`jq -c .`", ("jq", "-c . input.jsonl"), 5, Faster(8.0), Some(32.0)),
        row("10^6 records as one indented array", "--json -f indented.json", "`jq -c .`", ("jq", "-c . indented.json"), 5, Faster(8.0), Some(32.0)),
        row("10^6 records, text to names", "-f 1e6.txt", "`wc -w`", ("wc", "-w 1e6.txt"), 21, Within(1.0), Some(32.0)),
        row("10^6 records with ids, CSV in and out", "--format csv -f ids.csv", "JSON Lines in and out", (PRIMENIM, "--json -f ids.jsonl"), 11, Within(2.5), Some(32.0)),
        row("10^6 records with a `game` column, CSV in and out", "--format csv -f games.csv", "without it", (PRIMENIM, "--format csv -f ids.csv"), 11, Within(1.5), Some(32.0)),
        row("5·10^6 records in a wrapper", "--json -f wrapped-5e6.json", "5·10^5 of them", (PRIMENIM, "--json -f wrapped-5e5.json"), 5, Within(10.0 * SLACK), None),
        row("10^7 records as JSON Lines", "--json -f 1e7.jsonl", "10^6 of them", (PRIMENIM, "--json -f 1e6.jsonl"), 5, Within(10.0 * SLACK), Some(32.0)),
        row("10^7 records as one JSON array", "--json -f 1e7.json", "10^6 of them", (PRIMENIM, "--json -f 1e6.json"), 5, Within(10.0 * SLACK), Some(32.0)),
    ]
};

fn main() -> Result<()> {
    let words: Vec<String> = std::env::args().skip(1).filter(|word| word != "--bench").collect();
    let filter = match &words.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["sets", path] => return peers::ordered_sets(path),
        ["plain", game, last] => return peers::plain_loop(game, last.parse()?),
        ["lengths", game, last] => return peers::plain_lengths(game, last.parse()?),
        ["sieve", game, last] => return peers::plain_sieve(game, last.parse()?),
        ["sparse", game, last] => return sparse_peer::counts(game, last.parse()?),
        ["rule", game, last] => return rule_peers::counts(game, last.parse()?),
        ["misere", last] => return rule_peers::misere_kayles(last.parse()?),
        ["serde", path] => return json_peer::batch(path, false),
        ["serde", "--json", path] => return json_peer::batch(path, true),
        ["each", path] => return peers::process_a_game(PRIMENIM, path),
        ["growth"] => return growth::survey(PRIMENIM),
        ["forecasts"] => return forecasts::survey(),
        ["guesses"] => return guesses::survey(PRIMENIM),
        ["refusals"] => return refusals::survey(PRIMENIM),
        words => words.join(" "),
    };
    // `cargo test --all-targets` runs benchmarks too, without this flag and unoptimised.
    if !std::env::args().any(|word| word == "--bench") {
        return Ok(());
    }
    let rows: Vec<&Row> = ROWS.iter().filter(|row| row.work.contains(&filter)).collect();
    ensure!(!rows.is_empty(), "no row has '{filter}'");
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR"))?;
    std::env::set_current_dir(&folder)?;
    println!(
        "| Work | Time | Beside | Its time | Ratio | Peak memory | Target |\n| --- | --- | --- | --- | --- | --- | --- |"
    );
    rows.iter().copied().try_for_each(measure)?;
    rows.iter().try_for_each(|row| check_period(row.work))
}

/// The two published periods that take too long for the tests, checked along with their rows.
fn check_period(work: &str) -> Result<()> {
    for (code, expected) in [("0.376", (2_268_248, 4)), ("0.354", (10_061_916, 1180))] {
        if work.contains(code) {
            let period =
                primenim::Solver::new(code.parse()?).with_max_table(20_200_000).period()?;
            let found = period.map(|period| (period.preperiod, period.period));
            ensure!(found == Some(expected), "{code} has {found:?}, not the published period");
        }
    }
    Ok(())
}

fn measure(row: &Row) -> Result<()> {
    let (program, words) = row.peer;
    for name in row.ours.split([' ', '@']).chain(words.split(' ')) {
        let is_sample = [".txt", ".json", ".jsonl", ".csv"].iter().any(|end| name.ends_with(end));
        if is_sample && !Path::new(name).exists() {
            samples::make(name, PRIMENIM)?;
        }
    }
    let this = std::env::current_exe()?.display().to_string();
    let ours = Job::new(PRIMENIM, row.ours);
    let peer = Job::new(if program == "self" { &this } else { program }, words);
    let [time, peer_time] = race([&ours, &peer], row.rounds, program == "self")?;
    let ratio;
    let mut target;
    let mut met;
    match row.target {
        Target::Faster(least) => {
            ratio = format!("{}× faster", three_digits(peer_time / time));
            target = format!("{least}× faster");
            met = peer_time / time >= least;
        }
        Target::Under(most) => {
            ratio = format!("{}× the time", three_digits(time / peer_time));
            target = show(most);
            met = time <= most;
        }
        Target::Within(most) => {
            ratio = format!("{}× the time", three_digits(time / peer_time));
            target = format!("{most}× the time");
            met = time / peer_time <= most;
        }
    }
    let peak = ours.ending()?.mebibytes;
    if let Some(most) = row.memory {
        target += &format!(", {most} MiB");
        met &= peak < most;
    }
    let time = show(time);
    let peer_time = show(peer_time);
    let verdict = verdict(met);
    println!(
        "| {} | {time} | {} | {peer_time} | {ratio} | {peak:.0} MiB | {target}: {verdict} |",
        row.work, row.beside
    );
    Ok(())
}

fn show(seconds: f64) -> String {
    match seconds {
        ..0.01 => format!("{:.2} ms", seconds * 1e3),
        ..1.0 => format!("{:.0} ms", seconds * 1e3),
        _ => format!("{seconds:.2} s"),
    }
}

fn three_digits(ratio: f64) -> String {
    let decimals = match ratio {
        ..10.0 => 2,
        ..100.0 => 1,
        _ => 0,
    };
    format!("{ratio:.decimals$}")
}
