//! Seeded input files, written into the current folder.

use std::fs::File;
use std::io::{BufWriter, Write};

use anyhow::Result;
use fastrand::Rng;

/// Writes `count` records between `ends`, with `between` after all but the last.
fn write(
    name: &str,
    count: usize,
    ends: [&str; 2],
    between: &str,
    record: impl Fn(&mut Rng, usize) -> String,
) -> Result<()> {
    let mut file = BufWriter::new(File::create(name)?);
    let mut rng = Rng::with_seed(1);
    for index in 0..count {
        write!(file, "{}{}", if index == 0 { ends[0] } else { between }, record(&mut rng, index))?;
    }
    writeln!(file, "{}", ends[1])?;
    Ok(file.flush()?)
}

fn five_piles(rng: &mut Rng, separator: &str) -> String {
    [(); 5].map(|()| rng.u64(..=10_000).to_string()).join(separator)
}

fn one_of_three_games(rng: &mut Rng) -> &'static str {
    ["prime", "classic", "2,5,7"][rng.usize(..3)]
}

/// A record with a huge pile, in a rule that depends on `index`.
fn with_rule(index: usize) -> String {
    format!(r#"{{"game":"take 1..n/{}","piles":[1000000000000000000]}}"#, index + 2)
}

/// Makes the file of this name. The stem says what it holds, or how many records. The extension
/// gives the format.
pub fn make(name: &str, primenim: &str) -> Result<()> {
    let object = |rng: &mut Rng, _| format!(r#"{{"piles":[{}]}}"#, five_piles(rng, ","));
    let bare = ["", ""];
    let wrapper = [r#"{"cases":["#, "]}"];
    let count = if name.starts_with("1e7") { 10_000_000 } else { 1_000_000 };
    match name {
        "position.txt" => write(name, 100_000, bare, " ", |rng, _| rng.u64(..=10_000).to_string()),
        "rising.txt" => write(name, 200_000, bare, "\n", |_, index| index.to_string()),
        "lone.txt" => write(name, 100_000, bare, "\n", |rng, _| rng.u64(..=1_000_000).to_string()),
        "tens.txt" => write(name, 100_000, bare, "\n", |_, index| (10 * index + 9).to_string()),
        "dawson.txt" => write(name, 100, bare, " ", |_, index| (33 - index % 33).to_string()),
        "primes.txt" => {
            let primes = super::peers::takes("prime", 1_000_000);
            write(name, primes.len(), bare, "\n", |_, index| primes[index].to_string())
        }
        "huge.jsonl" => write(name, 100_000, bare, "\n", |rng, _| {
            format!(r#"{{"piles":[{}]}}"#, rng.u64(10_u64.pow(17)..10_u64.pow(18)))
        }),
        "ids.jsonl" => write(name, count, bare, "\n", |rng, index| {
            format!(r#"{{"id":"r{index}","piles":[{}]}}"#, five_piles(rng, ","))
        }),
        "ids.csv" => write(name, count, ["id,a,b,c,d,e\n", ""], "\n", |rng, index| {
            format!("r{index},{}", five_piles(rng, ","))
        }),
        "games.jsonl" => write(name, count, bare, "\n", |rng, index| {
            let (game, misere, piles) = (one_of_three_games(rng), rng.bool(), five_piles(rng, ","));
            format!(r#"{{"id":"r{index}","game":"{game}","misere":{misere},"piles":[{piles}]}}"#)
        }),
        "others.jsonl" => write(name, count, bare, "\n", |rng, index| {
            let (piles, score, week) = (five_piles(rng, ","), rng.f64(), rng.u8(1..53));
            let unknown = format!(
                r#""by":"the chess club","score":{score:.2},"tags":["easy","week {week}"]"#
            );
            let expected = ["Alice", "Bob"][rng.usize(..2)];
            format!(r#"{{"id":"r{index}","piles":[{piles}],{unknown},"expected":"{expected}"}}"#)
        }),
        "arrays.jsonl" => {
            write(name, count, bare, "\n", |rng, _| format!("[{}]", five_piles(rng, ",")))
        }
        "large.txt" => write(name, 10_000, bare, "\n", |rng, _| rng.u64(..=10_000_000).to_string()),
        "rotating.jsonl" => write(name, 100, bare, "\n", |_, index| with_rule(index % 9)),
        "sorted.jsonl" => write(name, 100, bare, "\n", |_, index| with_rule(index * 9 / 100)),
        "nested.jsonl" => write(name, count, bare, "\n", |rng, index| {
            let meta = r#"{"author":"Ann Lee","year":2026,"created":"2026-01-02"}"#;
            format!(r#"{{"id":{index},"piles":[{}],"meta":{meta}}}"#, five_piles(rng, ","))
        }),
        "series.jsonl" => write(name, count, bare, "\n", |rng, index| {
            let [a, b, c] = [(); 3].map(|()| rng.u64(..=10_000));
            format!(r#"{{"pile_1":{a},"pile_2":{b},"pile_3":{c},"seed":{index}}}"#)
        }),
        "text.jsonl" => write(name, count, bare, "\n", |rng, index| {
            format!(r#"{{"id":{index},"input":"stones = [{}]"}}"#, five_piles(rng, ", "))
        }),
        "input.jsonl" => write(name, count, bare, "\n", |rng, index| {
            let (piles, expected) = (five_piles(rng, ","), rng.bool());
            format!(r#"{{"name":"r{index}","input":{{"piles":[{piles}]}},"expected":{expected}}}"#)
        }),
        "indented.json" => write(name, count, ["[\n", "\n]"], ",\n", |rng, index| {
            let piles = five_piles(rng, ",\n      ");
            format!("  {{\n    \"id\": \"r{index}\",\n    \"piles\": [\n      {piles}\n    ]\n  }}")
        }),
        "games.csv" => write(name, count, ["id,game,a,b,c,d,e\n", ""], "\n", |rng, index| {
            let game = one_of_three_games(rng);
            let quote = if game.contains(',') { "\"" } else { "" };
            format!("r{index},{quote}{game}{quote},{}", five_piles(rng, ","))
        }),
        "wrapped-5e5.json" => write(name, 500_000, wrapper, ",", object),
        "wrapped-5e6.json" => write(name, 5_000_000, wrapper, ",", object),
        "triples.txt" => {
            let with_largest =
                |c: u64| (1..c).flat_map(move |b| (1..b).map(move |a| format!("{a},{b},{c}\n")));
            Ok(std::fs::write(name, (1..=30).flat_map(with_largest).collect::<String>())?)
        }
        "generated.txt" => {
            let job = super::measure::Job::new(primenim, "generate --count 1e6 --stones 1..1e9");
            Ok(std::fs::write(name, job.run(true)?.output)?)
        }
        other if other.ends_with(".jsonl") => write(name, count, bare, "\n", object),
        other if other.ends_with(".json") => write(name, count, ["[", "]"], ",", object),
        _ => write(name, count, bare, "\n", |rng, _| five_piles(rng, " ")),
    }
}
