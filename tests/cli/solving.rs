//! One position, from the arguments.

use super::*;

#[test]
fn known_winners() {
    for (words, winner) in [
        ("2 3", "Bob"),
        ("4", "Alice"),
        ("0", "Bob"),
        ("1 1 0 1", "Bob"),
        ("[]", "Bob"),
        ("-g classic 4", "Bob"),
        ("-g classic 1", "Alice"),
        ("-g classic 5", "Alice"),
        ("-g classic 2^31-1", "Alice"),
        ("-g classic --players yes,no 2^64-4", "no"),
        ("--misere 0", "Alice"),
        ("--misere -g nim 1 1 1", "Bob"),
        ("-g 2,10^15 10^14+1", "Bob"),
        ("Input: stones = [2, 3]", "Bob"),
        ("--input lines 10,100", "Bob"),
        ("1e12", "Alice"),
    ] {
        run(words).gives(&[winner], 0, "");
    }
}

#[test]
fn a_hundred_thousand_piles() {
    let primes: Vec<usize> = primal::Primes::all().take_while(|&prime| prime <= 10_000).collect();
    let mut values: Vec<u32> = Vec::new();
    for pile in 0..=10_000 {
        let reached =
            primes.iter().filter(|&&p| p <= pile).fold(0_u32, |all, p| all | 1 << values[pile - p]);
        values.push(reached.trailing_ones());
    }
    let mut rng = fastrand::Rng::with_seed(30);
    let piles: Vec<usize> = (0..100_000).map(|_| rng.usize(..=10_000)).collect();
    let nim_sum = piles.iter().fold(0, |sum, &pile| sum ^ values[pile]);
    let text = piles.iter().map(usize::to_string).collect::<Vec<_>>().join(" ");
    for input in [text.clone(), format!("{piles:?}")] {
        assert_eq!(pipe(input, "--json").json()[0]["nim_sum"], nim_sum);
    }
    let explained = pipe(&text, "--explain --moves");
    assert!(explained.status == 0 && (5..38).contains(&explained.out.lines().count()));
    let cancelling = values.iter().position(|&value| value == nim_sum).unwrap();
    pipe(format!("{cancelling} {text}\n2 {text} {cancelling}"), "").gives(&["Bob", "Alice"], 0, "");
}

#[test]
fn the_json_record_is_exact() {
    let record = r#"{"game":"nim","misere":true,"winner":"a\"\\","first_player_wins":true,"nim_sum":18446744073709551615,"move":{"index":1,"take":18446744073709551614,"leaves":1},"proved":true,"moves":[{"index":1,"take":18446744073709551614,"leaves":1}],"more_moves":false}"#;
    run(r#"--json --moves --misere -g NIM --players a"\,b 0 2^64-1"#).gives(&[record], 0, "");
}

#[test]
fn only_prime_nim_above_the_bound_is_unproved() {
    let bound = primenim::VERIFIED_BOUND;
    assert_eq!(run(&format!("--json --strict {bound}")).json()[0]["proved"], true);
    let above = pipe(format!("[3,{0}]\n[{0}]", bound + 1), "--json");
    assert!(above.json().iter().all(|record| record["proved"] == false));
    assert!(above.err.contains("conjecture") && above.status == 0);
    run("--strict -g prime,1 1e18").gives(&["Bob"], 0, "");
}

#[test]
fn a_proved_winner_needs_no_note_unless_values_or_moves_are_printed() {
    for misere in ["", "--misere"] {
        run(&format!("--strict {misere} 1e18 2")).gives(&["Alice"], 0, "");
        run(&format!("{misere} 1e18 4")).gives(&["Alice"], 0, "winner is not proved");
        run(&format!("--strict {misere} 1e18 4")).gives(&[], 1, "winner is not proved");
    }
    run("table --strict --format outcomes 1e18 1e18+7").gives(&["WWWWWLWW"], 0, "");
    run("table --strict --misere --format losing 1e18 1e18+7").gives(
        &["1000000000000000007"],
        0,
        "",
    );
    assert_eq!(run("generate --strict --piles 1 --stones 1..1e18").out.lines().count(), 10);
    run("generate --strict --piles 1..2 --stones 1..1e18").gives(&[], 1, "winner is not proved");
    for words in ["--json", "--format csv", "--moves", "--explain", "table 1e18", "play"] {
        let noted = run(&format!("{words} 1e18"));
        let has_winner = words.starts_with("--");
        let start = if has_winner { "note: the winner is proved" } else { "note: for piles above" };
        assert!(noted.status == 0 && noted.err.contains(start), "{words}");
        run(&format!("--strict {words} 1e18")).gives(&[], 1, "are not proved");
    }
    // The milder note must not stand in for the other.
    let batch = pipe("1e18\n1e18 4\n1e18\n1e18 4\n", "--json");
    let notes: Vec<bool> =
        batch.err.lines().map(|note| note.contains("winner is proved")).collect();
    assert_eq!(notes, [true, false]);
}

#[test]
fn bad_piles_print_nothing_and_say_why() {
    for (words, cause) in [
        ("2 -3", "negative"),
        ("-1e3,4", "negative"),
        ("--json 2.5", "whole"),
        ("2^64", "large"),
        ("1 000", "thousands"),
        ("[[2],[3]]", "standard input"),
        ("[2],[3]", "standard input"),
        (",", "no piles"),
        ("Cargo.toml", "--file"),
        (r#"{"piles":[2]}"#, "standard input"),
        ("verfy", "primenim verify"),
        ("classic 4", "--game"),
        ("explain 10 12", "write --explain"),
        ("-g cube 1e9", "--max-table"),
        ("-g square --max-table 2^64-1 2^62", "memory"),
        ("12,345", "one pile or 2"),
        ("[2,3]\n[4]", "standard input"),
        ("2\n3", "standard input"),
        ("period --strict --guess 99 square", "not proved"),
    ] {
        run(words).gives(&[], 1, cause);
    }
}

#[test]
fn options_that_clash_or_would_be_ignored_are_refused() {
    for words in [
        "-f x 2",
        "--json --explain 2",
        "--header 2",
        "--input tests 2",
        "--header --input json",
        "--max-moves 2 4",
        "--players a 2",
        "--players a,b,c 2",
        "-g 0 2",
        "-g 5..2 2",
        "-g @missing 2",
        "--misere table 9",
        "table --json --format csv 9",
        "table --width 9 9",
        "table 9 3",
        "table -3",
        "table --format grid --width 0 9",
        "--players a,b table 9",
        "-e table 9",
        "--format csv --moves 4",
        "--format csv --explain 4",
        "--format csv --json 4",
        "--values 4",
        "--timeout 0 4",
        "--pattern pile --input lines",
        "--pattern n",
        "--header --no-header",
        "--columns a --input tests",
        "--keep a",
        "--keep a --json 4",
        "--columns a --id A",
        "--columns a 4",
        "period --guess 9 --misere 2,3",
        "period grundy",
        "period 2,3 -g 2,3",
        "-g 2, 3, 5 8",
        "play -g 2, 3, 5 8",
        "generate --piles 0..3",
        "generate --stones 5..1",
        "generate --lost 2",
        "-g nim table -g prime 9",
        "period --misere -g 2,3",
        "period",
        "verify",
        "verify --from 2 --to 1",
        "-g classic verify --to 9",
        "verify --to 9 --merge x",
        "verify --to 9 --threads 0",
        "--json play",
    ] {
        let run = run(words);
        run.gives(&[], 2, " ");
        // A misspelt option has this status too.
        let is_foreign = ["--players a,b table 9", "-e table 9", "--json play"].contains(&words);
        assert_eq!(run.err.contains("unexpected argument"), is_foreign, "{words}: {}", run.err);
    }
}

#[test]
fn messages_stay_short_and_printable() {
    let long = format!("\u{1b}[31m{}", "x".repeat(20_000));
    for words in [
        long.clone(),
        format!("-g {long}"),
        format!("--{long}"),
        format!("-f {long}"),
        format!("--input {long}"),
    ] {
        let run = run(&words);
        assert!(
            matches!(run.status, 1 | 2)
                && run.err.contains("[31mxxx")
                && run.err.len() < 700
                && !run.err.contains('\u{1b}'),
            "{}",
            run.err
        );
    }
}

#[test]
fn takes_come_from_a_file_as_it_was_saved() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("my,takes"), "\u{feff}# mine\r\n7\r\n2, 5\r\n").unwrap();
    run_in(&folder, "period --json -g @my,takes", "").gives(
        &[r#"{"game":"@my,takes","preperiod":0,"period":22}"#],
        0,
        "",
    );
    std::fs::write(folder.path().join("bad"), "2\nx\n").unwrap();
    run_in(&folder, "-g @bad 4", "").gives(&[], 2, "line 2: 'x'");
    std::fs::write(folder.path().join("huge"), "2\n3 1e30\n").unwrap();
    run_in(&folder, "-g @huge 4", "").gives(&[], 2, "line 2: a take is too large");
}

#[test]
fn a_file_of_takes_may_be_a_b_file_but_may_not_start_with_a_count() {
    let folder = tempfile::tempdir().unwrap();
    let period = |text: &str| {
        std::fs::write(folder.path().join("t"), text).unwrap();
        run_in(&folder, "period @t", "")
    };
    for b_file in ["# A0\n-1 0\n0 2\n1 5\n2 7\n", "1 2\n2 5\n3 7\n4 18446744073709551616\n"] {
        period(b_file).gives(&["period 22, from pile 0 on"], 0, "");
    }
    period("1 2\n3 4\n5 6\n").gives(&["period 7, from pile 0 on"], 0, "");
    period("-1 2\n3 4\n5 6\n").gives(&[], 2, "line 1: a take is negative");
    period("2\n1 3\n").gives(&[], 2, "count of the others");
}

#[test]
fn the_code_that_counts_treblecross_cells_is_two_piles_ahead() {
    let values = |words: &str| -> Vec<String> {
        run(words).out.lines().map(|line| line.split_once(' ').unwrap().1.into()).collect()
    };
    assert_eq!(
        (values("table -g 0.11337 1 300").len(), values("table -g 0.11337 1 300")),
        (300, values("table -g 0.007 3 302"))
    );
}

#[test]
fn a_comma_between_the_game_and_the_piles_is_refused() {
    run("-g 2, 3 8").gives(&[], 2, "as in -g '2' 3");
    run("-g 2 ,3 8").gives(&[], 2, "as in -g '2,3'");
    run("table -g 2, 3 8").gives(&[], 2, "as in -g '2,3'");
    pipe("8", "-g 2,3,5,").gives(&["Bob"], 0, "");
}

#[test]
fn a_rounded_number_is_refused_in_games_and_options() {
    for words in ["-g 1e+18 4", "-g powers-of-1e+18 4", "--max-table 1e+18 4", "table 1e+18"] {
        run(words).gives(&[], 2, "if it is exact, write 1000000000000000000");
    }
    pipe(r#"{"game":"take 1..1e+18","n":4}"#, "").gives(&["error"], 1, "rounded");
}

#[test]
fn a_game_of_very_many_parts_is_set_up() {
    let game: Vec<String> = (2..100_000).map(|base| format!("powers-of-{base}")).collect();
    pipe(format!(r#"{{"n":5,"game":"{}"}}"#, game.join(",")), "").gives(&["Alice"], 0, "");
}

#[test]
fn echo_joins_an_answer_to_its_position() {
    let out = pipe(r#"[[2,3],{"id":7,"n":4},[]]"#, "--json --echo").out;
    let starts: Vec<&str> = out.lines().map(|line| line.split_once("\"game").unwrap().0).collect();
    assert_eq!(starts, [r#"{"piles":[2,3],"#, r#"{"id":7,"piles":[4],"#, r#"{"piles":[],"#]);
    run("--echo 2 3").gives(&[], 2, "use it with --json");
    run("--echo --format csv 2 3").gives(&[], 2, "use it with --json");
}

/// Each of these games would have to factor thousands of huge numbers.
#[test]
fn a_timeout_covers_setting_a_game_up() {
    let moved: String = (1..64).map(|offset| format!("semiprime+{offset},")).collect();
    let no_takes = format!("{moved}no-1..10^19,no-composite,no-prime");
    for game in [&no_takes, &format!("{moved}1..1e19,composite,prime")] {
        run(&format!("--timeout 0.01 -g {game} 5")).gives(&[], 1, "being set up");
    }
    for game in [&no_takes, &format!("take {no_takes}")] {
        let batch = format!(r#"[{{"game":"{game}","n":5}},[4]]"#);
        pipe(batch, "--timeout 0.2").gives(&["error", "Alice"], 1, "being set up");
        pipe(game, "period -f - --timeout 0.01").gives(&["error"], 1, "being set up");
    }
    run("--timeout 1e-9 -g bogus 5").gives(&[], 2, "--game: unknown game");
    run("period bogus").gives(&[], 2, "primenim: unknown game");
    run("--timeout 60 -g prime,no-prime 5").gives(&[], 2, "no takes");
}

#[test]
fn a_timeout_has_units() {
    for time in ["30", "30s", "0.5m", "2h", "1d"] {
        run(&format!("-g square --timeout {time} 5")).gives(&["Bob"], 0, "");
    }
    for time in ["h", "3w", "0s", "1hh"] {
        run(&format!("--timeout {time} 5")).gives(&[], 2, "--timeout");
    }
}
