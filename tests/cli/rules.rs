//! Rules and misère play by search, in every command.

use super::*;

const EQUAL_PARTS: &str = "leave k of n/k for k in divisors(n)";

#[test]
fn a_move_that_leaves_many_piles_is_in_every_format() {
    let json = with_rule(EQUAL_PARTS, "--json --moves 12", "").json();
    assert_eq!(
        json[0]["moves"][1],
        serde_json::json!({"index":0,"take":0,"leaves":12,"split":[3,3,3,3]})
    );
    let csv = with_rule(EQUAL_PARTS, "--format csv 3", "").out;
    assert!(csv.ends_with(",false,3,Alice,1,1,0,3,1 1 1,true,\n"), "{csv}");
    pipe(csv, "--columns piles").gives(&["Alice"], 0, "");
    with_rule(EQUAL_PARTS, "--moves 3", "").gives(
        &["Alice", "  split pile 1 into 3 piles of 1"],
        0,
        "",
    );
    assert!(
        with_rule(EQUAL_PARTS, "--explain 6", "")
            .out
            .contains("move to 3+3, 3×2, 6×1, with the values 0, 1, 0.")
    );
}

#[test]
fn play_follows_a_rule() {
    for (rule, typed, reply) in [
        (EQUAL_PARTS, "split pile 1 into 3 piles of 4", "You split pile 1 into 3 piles of 4."),
        (EQUAL_PARTS, "split into 4, 4 and 4", "You split pile 1 into 3 piles of 4."),
        (EQUAL_PARTS, "split into 5 and 7", "That move is not allowed"),
        ("take 1..n/2", "7", "That move is not allowed"),
        ("take 1..n/2", "6", "You take 6 from pile 1, leaving 6."),
    ] {
        let out = with_rule(rule, "play 12", typed).out;
        assert!(out.contains(reply), "{typed}: {out}");
    }
}

#[test]
fn tables_guesses_and_test_positions() {
    with_rule("take 1..n/2", "table --format losing 20", "").gives(
        &["0", "1", "3", "7", "15"],
        0,
        "",
    );
    with_rule("take 1..n/2", "table --format winning 5", "").gives(&["2", "4", "5"], 0, "");
    with_rule("take 1..n/2", "period", "").gives(&[], 2, "--guess");
    with_rule("take 1..n/2", "period --guess 1000", "").gives(&[], 3, "unproved recurrence");
    run("period nim --guess 9 --values").gives(
        &["unproved: period 1, rising by 1, from pile 0 to 9: 0"],
        0,
        "",
    );
    let survey = pipe("classic\nsquare\n", "period -f - --guess 99 --json");
    let found = r#"{"game":"classic","preperiod":0,"period":4,"saltus":0,"seen_to":99}"#;
    survey.gives(
        &[found, r#"{"game":"square","preperiod":null,"period":null,"saltus":null,"seen_to":99}"#],
        3,
        "",
    );
    let positions = with_rule(EQUAL_PARTS, "generate --count 20", "").out;
    assert_eq!(with_rule(EQUAL_PARTS, "", &positions).out.matches("Bob").count(), 10);
}

#[test]
fn misere_play_by_search() {
    run("table -g kayles --misere --format outcomes 12").gives(&["WLWWLWWWWLWWL"], 0, "");
    let explained = run("-g kayles --misere --explain 4").out;
    assert!(
        explained.contains("search")
            && !explained.contains("nim-sum")
            && explained.ends_with("Bob\n")
    );
    assert!(pipe("1\n", "play -g kayles --misere 4").out.contains("I take"));
    pipe("500\n1\n", "-g 0.137 --misere --max-table 1e3").gives(
        &["error", "Bob"],
        1,
        "--max-table",
    );
    run("-g 0.137 --misere --timeout 0.01 500").gives(&[], 1, "--timeout");
    run("generate -g kayles --misere").gives(&[], 2, "leave out --misere");
    run("period grundy --outcomes --misere").gives(&[], 2, "leave out --misere");
}

#[test]
fn play_takes_the_verb_of_a_rule() {
    let play = |line: &str| with_rule("leave n/2, n/3", "play 12", line);
    let (run, same) = (play("leave 6\n"), play("take 6\n"));
    assert!(run.out.contains("leaving") && run.out == same.out, "{run:?}");
}

#[test]
fn a_spelling_with_two_readings_is_refused_with_a_spelling_for_each() {
    let pair = "for a in 1..n-1";
    for (typed, readings) in [
        ("4.0", &["4", "leave a and n-a for a in 1..n-1"][..]),
        ("Treblecross", &["0.007", "0.11337"]),
        ("square-10^2+1", &["square-101", "square-99"]),
        ("nim,no-square-1e2-1", &["nim,no-square-99", "nim,no-square-101"]),
        ("take t for t in cube-1e1+1", &["take t for t in cube-11", "take t for t in cube-9"]),
        ("take 1..2 +3", &["take 1..2,3", "take 1..2+3"]),
        ("take 1-3", &["take +1-3", "take 1..3"]),
        ("take (1-n/2)", &["take +(1-n/2)", "take 1..n/2"]),
        ("leave 1-n", &["leave +1-n", "leave 1..n"]),
        ("1-n-1", &["take +1-n-1", "take 1..n-1"]),
        ("take t for t in 3..1", &["take t for t in +3..1", "take t for t in 1..3"]),
        ("take 0..n", &["take 1..n"]),
        ("take -1,-2", &["take +-1, +-2"]),
        ("take 1, -n if n < 129", &["take 1, +-n if n < 129"]),
        ("take sqrt(n)^2, -(sqrt(n)^2)", &["take sqrt(n)^2, +-(sqrt(n)^2)"]),
        ("take n-2*n; take -2..2", &["take +n-2*n; take +-2..2"]),
        (
            "take s*d for s in -1, 1 for d in divisors(n)",
            &["take +s*d for s in -1, 1 for d in divisors(n)"],
        ),
        ("take 1-3, 5-7", &["take +1-3, +5-7", "take 1..3, 5..7"]),
        (
            "take p-1 for p in prime",
            &["take p-1 for p in prime if p <= n", "take p-1 for p in 1..n+1 if p in prime"],
        ),
        (
            "take p/2 for p in prime if p > 2; take 1",
            &[
                "take p/2 for p in prime if p <= n if p > 2; take 1",
                "take p/2 for p in 1..2*n+1 if p in prime if p > 2; take 1",
            ],
        ),
        (
            "take sqrt(s) for s in 9, cube",
            &[
                "take sqrt(s) for s in 9, cube if s <= n or s in 9",
                "take sqrt(s) for s in 9, 1..2^63-1 if s in 9, cube",
            ],
        ),
        (
            "take p-1 for p in powers-of-50",
            &[
                "take p-1 for p in powers-of-50 if p <= n",
                "take p-1 for p in 1..n+1 if p in powers-of-50",
            ],
        ),
        ("take 0, n", &["take +0, n"]),
        ("take 1..2/3*n", &["take 1..0*n", "take 1..2*n/3"]),
        ("take n*((1+2)/4)", &["take n*0", "take n*3/4"]),
        ("take 1..(n+1)^(1/2)", &["take 1..(n+1)^0", "take 1..sqrt(n+1)"]),
        ("take 1|2|4", &["take 7", "take 1, 2, 4"]),
        ("take 1 if n > 1 & n < 4", &["take 1 if n > (1 & n) < 4", "take 1 if n > 1 and n < 4"]),
        ("take 1 if n==1|n==4", &["take 1 if n==(1|n)==4", "take 1 if n==1 or n==4"]),
        (
            &format!("leave 1, a-1, n-a {pair}"),
            &[
                &format!("leave 1, a-1 {pair}; leave n-a {pair}"),
                &format!("leave 1, a-1 and n-a {pair}"),
            ],
        ),
    ] {
        let run = with_rule(typed, "3", "");
        run.gives(&[], 2, "replace your --game with: --game");
        let hints = run.err.lines().rev().filter_map(|line| line.split_once("with: --game "));
        let shown = hints.map(|(_, spelling)| spelling.trim_matches('\''));
        assert_eq!(shown.collect::<Vec<_>>(), readings, "{typed}");
        for reading in readings {
            with_rule(reading, "0", "").gives(&["Bob"], 0, "");
        }
        pipe(format!(r#"{{"game":"{typed}","n":4}}"#), "").gives(&["error"], 1, readings[0]);
    }
}

#[test]
fn spellings_that_only_resemble_those_are_read() {
    for game in [
        "4.0,5",
        "square-10^2",
        "square+1e2-1",
        "powers-of-2^3+1",
        "+1 +2",
        "take 1, +2",
        "take 3-1, 9-n; leave 0",
        "take 1..2 + 3",
        "take n-1, 10-n, 2-n%2, max(1-n, 1)",
        "take n/2+k for k in -1, 1",
        "take 1..7/2, n",
        "take p+1 for p in prime",
        "take p-1 for p in prime; take n",
        "take n-p for p in prime; leave n/p for p in prime",
        "take 1; take n-5000, n-50..n",
        "take 2*k-1 for k in 0..n",
        "take k for k in -2..2 if k > 0",
        "take n|1 if 0 < n&3 < 3",
        "take 2*n/3, 4/2*n, (n/2)*3",
        "leave n/k, n-k for k in 2..5",
        "leave n/2, n-n/2",
        "leave a, n-b for a in 1..n for b in 1..n",
        "take a, n-a for a in 1..n-1",
    ] {
        with_rule(game, "0", "").gives(&["Bob"], 0, "");
    }
}

#[test]
fn a_pile_too_large_for_any_rule_is_not_blamed_on_memory() {
    let record = r#"{"game":"take 1..n","n":5e9}"#;
    pipe(record, "--max-table 1e10").gives(&["error"], 1, "too large for a game given by a rule");
}

#[test]
fn a_move_that_adds_stones_is_printed_and_played() {
    let rule = "leave n-1 and n-2";
    with_rule(rule, "--moves 5", "").gives(&["Alice", "  replace pile 1 by 3 and 4"], 0, "");
    assert!(with_rule(rule, "--format csv 5", "").out.ends_with(",1,0,7,3 4,true,\n"));
    for typed in ["replace pile 1 by 3 and 4", "replace with 4, 3", "leave 3 and 4"] {
        let out = with_rule(rule, "play 5", typed).out;
        assert!(out.contains("You replace pile 1 by 3 and 4."), "{typed}: {out}");
    }
    assert!(
        with_rule(rule, "play 5", "replace by 4 and 4").out.contains("That move is not allowed")
    );
    let out =
        with_rule(rule, "--explain 5 5", "").out.split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(out.contains("If Alice replaces pile 1 by 3 and 4, Bob replaces the pile of"), "{out}");
}

#[test]
fn a_move_that_leaves_countless_piles_is_never_listed_pile_by_pile() {
    let rule = "leave 10^18 of n-1";
    let words = ["Alice", "  replace pile 1 by 1000000000000000000 piles of 1"];
    with_rule(rule, "--moves 2", "").gives(&words, 0, "");
    with_rule(rule, "--json 2", "").gives(&[], 1, "1000000000000000000 piles");
    with_rule(rule, "--misere 2 2", "").gives(&["Alice"], 0, "");
    assert!(with_rule(rule, "--explain 2 2", "").out.ends_with("and so on\nBob\n"));
    assert_eq!(with_rule(rule, "play --second 2", "").status, 1);
}

#[test]
fn a_huge_pile_that_reaches_few_others_is_solved_and_played() {
    let rule = "leave n/2, n/3";
    let half = "take 500000000000000000 from pile 1, leaving 500000000000000000";
    with_rule(rule, "--moves 10^18", "").gives(&["Alice", &format!("  {half}")], 0, "");
    for words in ["table 10^18 10^18", "--misere 10^18 5", "generate --stones 10^18"] {
        with_rule(rule, words, "").gives(&[], 1, "no --max-table is large enough");
    }
    // A table would fail at pile 7.
    let moves: String = (0..13).map(|turn| format!("leave {}\n", 1 << 24 >> (2 * turn))).collect();
    let played = with_rule("leave n/2 + 0/(n-7)", "play 2^25", &moves);
    assert!(played.out.ends_with("I win!\n") && played.status == 0, "{played:?}");
}

#[test]
fn a_printed_recurrence_holds_on_a_longer_table() {
    // `2k+1`, `k` or `0`.
    let at = |linear: &str, k: i64| match linear.split_once('k') {
        Some((slope, offset)) => slope.parse().unwrap_or(1) * k + offset.parse().unwrap_or(0),
        None => linear.parse().unwrap(),
    };
    for rule in ["take 1..n/2", "take 1..n/3", "take divisors(n)", "take 1..(n+1)/2", "take 1..n/7"]
    {
        let run = with_rule(rule, "period --guess 2000", "");
        run.gives(&[], 3, "unproved");
        let first: i64 =
            run.err.split("from pile ").nth(1).unwrap().split(' ').next().unwrap().parse().unwrap();
        let table = with_rule(rule, "table 6000", "").out;
        let values: Vec<i64> =
            table.lines().map(|line| line.split_once(' ').unwrap().1.parse().unwrap()).collect();
        let mut checked = 0;
        for equation in run.err.lines().skip(1) {
            let (piles, value) = equation.strip_prefix("  G(").unwrap().split_once(") = ").unwrap();
            for k in (0..6000).filter(|&k| (first..=6000).contains(&at(piles, k))) {
                let expected = match value.strip_prefix("G(").and_then(|copy| copy.split_once(')'))
                {
                    Some((of, plus)) => {
                        values[at(of, k) as usize] + plus.replace(' ', "").parse().unwrap_or(0)
                    }
                    None => at(value, k),
                };
                assert_eq!(values[at(piles, k) as usize], expected, "{rule}: {equation} at {k}");
                checked += 1;
            }
        }
        assert_eq!(checked, 6001 - first, "{rule}");
    }
}

#[test]
fn a_guess_takes_outcomes_and_ends_with_terms_to_look_up() {
    let aliquot = "take d for d in divisors(n) if d < n";
    let guess = "period --guess 1000 --outcomes --values";
    with_rule(aliquot, guess, "").gives(&["unproved: period 2, from pile 1 to 1000: LLW"], 0, "");
    let misere = run("period classic --guess 99 --outcomes --misere --values --json").json();
    assert_eq!((&misere[0]["outcomes"], &misere[0]["saltus"]), (&"WLWW".into(), &0.into()));
    with_rule("take 1..n/2", guess, "").gives(&[], 3, "\n  0, 1, 3, 7, 15, 31");
    run("period square --guess 1000").gives(&[], 3, "OEIS:\n  0, 1, 0, 1, 2, 0, 1");
}

#[test]
fn an_answer_from_a_guess_is_marked_and_has_no_move() {
    let halves = |words: &str, input: &str| {
        with_rule("take 1..n/2", &format!("{words} --max-table 1e4"), input)
    };
    let json = halves("--guess 100 --json", "100\n1e9\n101\n");
    let marks =
        |answer: &serde_json::Value| (answer["proved"] == true, answer.get("move").is_some());
    assert!(json.json().iter().map(marks).eq([(true, true), (false, false), (true, true)]));
    assert_eq!((json.status, json.err.matches("not proved").count()), (0, 1));
    let csv = halves("--guess 100 --format csv 1e9", "").out;
    assert!(csv.ends_with(",1000000000,Alice,500000000,,,,,false,\n"), "{csv}");
    halves("--guess 100 -e 2^40-1", "").gives(&["Bob"], 3, "not proved");
    halves("--guess 100 --strict", "15\n1e9\n").gives(&["Bob", "error"], 1, "--strict");
    // The pattern is that of normal play.
    halves("--guess 100", r#"{"n":255,"misere":true}"#).gives(&["Alice"], 0, "");
    for option in ["--moves", "--explain"] {
        halves(&format!("--guess 100 {option} 5"), "").gives(&[], 2, option);
    }
    for pile in ["1e18", "2^64-1"] {
        halves(pile, "").gives(&[], 1, "add: --guess 10000");
        halves(&format!("--moves {pile}"), "").gives(&[], 1, "replace your --moves with: --guess");
    }
    for words in ["--guess 2e7 1e18", "period --guess 2e7"] {
        halves(words, "").gives(&[], 1, "--guess 20000000 is above the table limit");
    }
}

#[test]
fn a_shortcut_that_only_lacks_steps_is_advised_a_higher_limit() {
    with_rule("leave n/k for k in 2..n", "1e7", "").gives(&[], 1, "add: --max-table 40000000");
}

#[test]
fn a_lone_misere_pile_is_answered_from_the_piles_that_it_reaches() {
    let proper = "leave d for d in divisors(n) if 1 < d < n";
    with_rule(proper, "--misere 9999999999998", "").gives(&["Alice"], 0, "");
    let piles: String = (0..3000).map(|pile| format!("{pile}\n")).collect();
    for rule in [proper, "leave n/2, n/3", "leave n/k for k in 2..6 if n > 9"] {
        let by_reach =
            with_rule(rule, "--misere --json --max-table 4000", &piles.replace('\n', "00\n"));
        let by_table = with_rule(rule, "--misere --json", &piles.replace('\n', "00\n"));
        assert!(by_reach.status == 0 && by_reach.out == by_table.out, "{rule}: {}", by_reach.err);
    }
}
