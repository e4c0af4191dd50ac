//! Each hint that has options is pasted by itself, and must then do what it says.

use fastrand::Rng;
use serde_json::{Value, json};

use super::*;

/// Splits as a shell does, where only single quotes occur.
fn words_of(command: &str) -> Vec<String> {
    let pieces = command.split('\'').enumerate();
    let words = pieces.flat_map(|(index, piece)| match index % 2 {
        0 => piece.split_whitespace().collect(),
        _ => vec![piece],
    });
    words.map(String::from).collect()
}

fn run_words(words: &[String], input: &str) -> Run {
    finish(Command::new(binary()).args(words), input.as_bytes())
}

/// The characters of `text` that are not in quotes.
fn own_length(text: &str) -> usize {
    text.split('\'').step_by(2).map(|piece| piece.chars().count()).sum()
}

/// Runs a `command` that is refused. For each hint with options: its goal, and the run that follows it.
#[track_caller]
fn follow_hints(command: &str, input: &str) -> Vec<(String, Run)> {
    let refused = run_words(&words_of(command), input);
    let shown = format!("{command}\n{input}\n{}", refused.err);
    let (cause, hints) = refused.err.split_once('\n').expect(&shown);
    let cause = cause.split_once(", line ").map_or(cause, |(_, rest)| rest);
    assert!(
        refused.status != 0 && own_length(cause) <= 170 && hints.lines().count() <= 3,
        "{shown}"
    );
    let follow = |line: &str| {
        let hint = line.strip_prefix("  hint: ").expect(&shown);
        let (advice, options) = hint.split_once(": -").unwrap_or((hint, ""));
        assert!(own_length(advice) <= 120, "{shown}");
        let (goal, action) = advice.rsplit_once(", add").or(advice.rsplit_once(", replace "))?;
        let mut words = words_of(command);
        for replaced in
            words_of(action).iter().filter(|word| !["your", "and", "with"].contains(&&word[..]))
        {
            let at =
                words.iter().position(|word| word == replaced.trim_end_matches(',')).expect(&shown);
            let is_flag = ["--moves", "--explain", "--no-header"].contains(&&words[at][..]);
            words.drain(at..=at + usize::from(replaced.starts_with("--") && !is_flag));
        }
        words.extend(words_of(&format!("-{options}")));
        Some((goal.to_owned(), run_words(&words, input)))
    };
    hints.lines().filter(|line| line.contains(": -")).filter_map(follow).collect()
}

/// Fields that hold the piles, and fields that each put the record in doubt.
fn doubtful_record(rng: &mut Rng) -> Vec<(&'static str, Value)> {
    let holders: [&[&str]; 6] =
        [&["piles"], &["stones"], &["n"], &["a", "b"], &["Pile 1", "Pile 2"], &["coins"]];
    let holder = rng.choice(holders).unwrap();
    let others = [
        "total",
        "count",
        "P3",
        "m",
        "scores",
        "row",
        "max_take",
        "max_pile",
        "allowed",
        "type",
        "game",
        "gmae",
        "mode",
        "lastMoveWins",
        "msiere",
    ];
    let count = rng.usize(1..=3);
    let others = rng.choose_multiple(others, count);
    let mut value = |name: &str| match name {
        "piles" | "scores" | "row" | "allowed" => json!([rng.u8(1..99), rng.u8(1..99)]),
        "type" => json!(rng.choice(["kayles", "classic"])),
        "game" => json!(rng.choice(["Friday night", "42"])),
        "gmae" => json!("nim"),
        "mode" => json!("misere"),
        "lastMoveWins" | "msiere" => json!(rng.bool()),
        _ => json!(rng.u8(10..99)),
    };

    holder.iter().copied().chain(others).map(|name| (name, value(name))).collect()
}

#[test]
fn a_hint_for_a_record_gives_the_piles_the_game_and_the_convention_that_it_names() {
    let rng = &mut Rng::with_seed(42);
    let mut followed = 0;
    for _ in 0..400 {
        let fields = doubtful_record(rng);
        let cell = |value: &Value| value.to_string().replace(['[', ']', '"'], "").replace(',', " ");
        let input = if rng.bool() {
            format!(
                "{{{}}}",
                Vec::from_iter(fields.iter().map(|(name, value)| format!("{name:?}:{value}")))
                    .join(",")
            )
        } else {
            let (names, cells): (Vec<_>, Vec<_>) =
                fields.iter().map(|(name, value)| (*name, cell(value))).unzip();
            format!("{}\n{}", names.join(","), cells.join(","))
        };
        let command =
            format!("--json --echo {}", rng.choice(["", "", "--game nim", "--no-misere"]).unwrap());
        if run_words(&words_of(&command), &input).status == 0 {
            continue;
        }
        for (goal, run) in follow_hints(&command, &input) {
            let shown = format!("{command}\n{input}\n{goal}\n{run:?}");
            assert_eq!(run.status, 0, "{shown}");
            let answer = &run.json()[0];
            let text_of =
                |name: &str| cell(&fields.iter().find(|field| field.0 == name).unwrap().1);
            let named = goal
                .split_once(" as the piles")
                .map(|(before, _)| before.rsplit("use ").next().unwrap());
            if let Some(named) = named {
                let piles = Vec::from_iter(named.split('\'').skip(1).step_by(2).map(text_of));
                assert_eq!(cell(&answer["piles"]), piles.join(" "), "{shown}");
            } else {
                assert!(cell(&answer["piles"]).starts_with(&text_of(fields[0].0)), "{shown}");
            }
            let games = [
                ("Prime Nim", "prime"),
                ("'kayles'", "0.77"),
                ("'classic'", "classic"),
                ("'nim'", "nim"),
            ];
            let stated = if command.contains("--game") { "nim" } else { "prime" };
            let game = games.iter().find(|game| goal.contains(&format!("play {}", game.0)));
            assert_eq!(answer["game"], game.map_or(stated, |game| game.1), "{shown}");
            assert_eq!(answer["misere"], goal.contains("last move lose"), "{shown}");
            assert!(!goal.contains("as a label") || answer["id"] == text_of("game"), "{shown}");
            followed += 1;
        }
    }
    assert!(followed > 450, "{followed}");
}

#[test]
fn a_hint_for_a_layout_reads_the_positions_that_it_names() {
    for (command, input, expected) in [
        ("", "2\n2 3\n", &["[[2,3]]", "[[2],[2,3]]"][..]),
        ("--input auto", "1\n2\n2 3\n", &["[[2,3]]", "[[1],[2],[2,3]]"]),
        ("", "2\n4\n9\n", &["[[4],[9]]", "[[2],[4],[9]]"]),
        ("", "0;1\n2;3\n", &["[[2,3]]", "[[0,1],[2,3]]"]),
        ("", "12,345\n", &["[[12,345]]"]),
        ("", "Ann 2 3\n", &["[[2,3]]"]),
        ("", "[2 3]\n", &["[[2,3]]"]),
        ("", "size id\n4 7\n", &["[[4]]"]),
        ("--no-header", "{\"nums\":[2,3]}", &["[[2,3]]"]),
        ("", "{\"board\":[3,4],\"log\":[[1,2]]}", &["[[3,4]]"]),
        ("", "Classic Nim\nmisere: yes\n4\n", &["[[4]]"; 3]),
        ("", "Misere Nim\na,b,total\n4,5,6\n", &["[[4,5]]", "[[4,5,6]]", "[[4,5]]"]),
        ("--pattern 'n k pile*n'", "2 3 4 5", &["[[4,5]]"; 3]),
    ] {
        let piles = |(_, run): (String, Run)| {
            assert_eq!(run.status, 0, "{input}: {}", run.err);
            Value::from_iter(run.json().iter().map(|answer| answer["piles"].clone())).to_string()
        };
        let found = follow_hints(&format!("--json --echo {command}"), input).into_iter().map(piles);
        assert_eq!(found.collect::<Vec<_>>(), expected, "{input}");
    }
}

#[test]
fn a_hint_for_a_game_gives_the_game_that_it_names() {
    let rng = &mut Rng::with_seed(43);
    for _ in 0..3 {
        let (a, b) = (rng.u64(1..4), rng.u64(5..9));
        // Each goal comes with another spelling of its game.
        for (typed, meant) in [
            (
                format!("take {a}-{b}"),
                vec![("range", format!("{a}..{b}")), ("subtract", "take n+1".into())],
            ),
            (format!("take 0..{b}"), vec![("without passing", format!("1..{b}"))]),
            (format!("take {b}, -{a}"), vec![("never played", format!("{b}"))]),
            (format!("1..n/{b}"), vec![("those amounts", format!("leave n-n/{b}..n-1"))]),
            (format!("0,{a}7"), vec![("octal", format!("0.{a}7"))]),
            (
                format!("take 1..{a}/{b}*n"),
                vec![("multiply", format!("take 1..n*{a}/{b}")), ("rounded", "take n+1".into())],
            ),
            (
                format!("take p-{a} for p in prime"),
                vec![
                    ("go ", format!("prime-{a}")),
                    ("stop at n", format!("take t for t in prime-{a} if t+{a} <= n")),
                ],
            ),
        ] {
            let followed = follow_hints(&format!("table 60 --game '{typed}'"), "");
            assert_eq!(followed.len(), meant.len(), "{typed}");
            for ((goal, run), (word, game)) in followed.into_iter().zip(meant) {
                let expected = run_words(&words_of(&format!("table 60 --game '{game}'")), "");
                assert!(goal.contains(word) && expected.status == 0, "{typed}: {goal}");
                assert_eq!(run.out, expected.out, "{typed}: {goal}");
            }
        }
    }
    follow_hints("kayles 3 3", "")[0].1.gives(&["Bob"], 0, "");
    follow_hints("table kayles 1", "")[0].1.gives(&["0 0", "1 1"], 0, "");
}

#[test]
fn a_hint_for_a_limit_gives_the_answer_that_the_limit_stood_in_the_way_of() {
    let rng = &mut Rng::with_seed(44);
    for _ in 0..2 {
        let (pile, small) = (rng.u64(12_000..20_000), rng.u64(20..30));
        for (words, limit, hints) in [
            (format!("--game powers-of-4 {pile}"), "--max-table 1e4", 2),
            (format!("--game 'take 1..n/2' {pile} 5"), "--max-table 100", 2),
            (format!("--game powers-of-4 --moves --max-moves 0 {pile}"), "--max-table 1e4", 2),
            (format!("--game 0.376 {small}00"), "--max-table 100", 1),
            (format!("--game powers-of-4 {pile}"), "--guess 200 --max-table 100", 2),
            (format!("--length {pile}"), "--max-table 100", 1),
            (format!("--length {small} 12"), "--max-table 5", 1),
            (format!("--length {small} 12 30"), "--max-table 40", 1),
            (format!("--game 0.07 --misere {small}"), "--max-table 40", 1),
            (format!("--game 'leave n*n of 1' --json {small}"), "--max-table 40", 1),
            (format!("table --game square {pile} {pile}"), "--max-table 100", 1),
            (format!("table --game classic --length --format counts {small}"), "--max-table 10", 1),
            ("period kayles".into(), "--max-table 100", 1),
            ("period --values 1..99".into(), "--max-table 10", 1),
        ] {
            let expected = run_words(&words_of(&words), "").out;
            let followed = follow_hints(&format!("{words} {limit}"), "");
            assert_eq!(followed.len(), hints, "{words} {limit}");
            for (goal, run) in followed {
                assert_eq!(
                    (run.status, run.out.lines().next()),
                    (0, expected.lines().next()),
                    "{words} {limit}: {goal}: {}",
                    run.err
                );
            }
        }
    }
}

#[test]
fn a_hint_for_a_subcommand_gets_an_answer() {
    for (command, start) in [
        ("period powers-of-4", "unproved: period 5"),
        ("period 2,5,7 --misere", "period 22"),
        ("generate --piles 1 --stones 2..8 --count 1 --lost 1", ""),
        ("--game 'take 1..min(n,2000)' --guess 100 --max-table 1000 2001000000", "Bob"),
    ] {
        let [(goal, run)] = &follow_hints(command, "")[..] else { panic!("{command}") };
        assert!(run.status == 0 && run.out.starts_with(start), "{command}: {goal}: {run:?}");
    }
}

/// To follow these would take minutes.
#[test]
fn work_that_would_be_a_long_wait_is_offered_both_limits_at_once() {
    run("-g 0.007 2e7").gives(&[], 1, "--max-table 20000000 --timeout ");
    let coprime = words_of("-g 'take t for t in 1..n if gcd(t, n) == 1' --length 2e7");
    run_words(&coprime, "").gives(&[], 1, "--max-table 20000000 --timeout ");
    run("-g square,2e6 --max-table 1e4 1e18").gives(
        &[],
        1,
        "--guess 20000000 --max-table 20000000",
    );
    run("table -g 0.007 --format counts --timeout 0.001m 1e7").gives(&[], 1, "with: --timeout 1s");
}

#[test]
fn a_hint_is_left_out_where_it_cannot_work() {
    assert!(!run("play -g square 1e15").err.contains("--guess"));
    assert!(!run("-g square --guess 1e4 --max-table 1e5 1e18").err.contains("--guess"));
    run("period grundy --misere --outcomes --guess 1e4").gives(&[], 1, "misere play with a pile");
    run("play -g square 1e9").gives(&[], 1, "hint: ");
    follow_hints("--pattern 't (n pile*n)'", "2\n1 4\n1 9\n")[0].1.gives(&["Alice", "Bob"], 0, "");
    for dashed in ["1-3", "3-1", "0-3"] {
        run(&format!("-g {dashed} 5")).gives(&[], 2, "as in 1..3");
    }
}

#[test]
fn a_batch_has_each_cause_but_no_hint_twice() {
    let run = pipe("{\"nums\":[2,3]}\n{\"coins\":4}\n".repeat(500), "--json");
    let count = |start: &str| run.err.lines().filter(|line| line.starts_with(start)).count();
    assert_eq!((count("primenim: "), count("  hint: ")), (1000, 2));
    assert!(run.json()[998]["error"].as_str().unwrap().ends_with("add: --columns nums"));
}
