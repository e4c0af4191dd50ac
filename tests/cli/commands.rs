//! `table`, `period`, `completions` and `man`.

use super::*;

#[test]
fn table_formats() {
    run("table 2 4").gives(&["2 1", "3 1", "4 2"], 0, "");
    run("table --format csv 4 4").gives(&["pile,value", "4,2"], 0, "");
    run("table --json --format json 0").gives(&[r#"{"pile":0,"value":0}"#], 0, "");
    run("table --format losing 30").gives(&["0", "1", "9", "10", "25"], 0, "");
    run("table --format losing --misere -g classic 9").gives(&["1", "5", "9"], 0, "");
    run("table --format counts -g classic 2 4").gives(&["0 1 4", "2 1 2", "3 1 3"], 0, "");
    run("table --format grid --width 3 -g classic 9 12").gives(
        &[" + | 0 1 2", "---+------", " 9 | 1 2 3", "12 | ."],
        0,
        "",
    );
}

#[test]
fn tables_reach_any_offset() {
    run("table 2^64-1 2^64-1").gives(&["18446744073709551615 1"], 0, "conjecture");
    run("table --strict 1e18 1e18").gives(&[], 1, "not proved");
    run("table -g 1 --format counts 2^64-1").gives(
        &["0 9223372036854775808 0", "1 9223372036854775808 1"],
        0,
        "",
    );
    run("table -g 1..1e19 --format losing 2^64-1").gives(&["0", "10000000000000000001"], 0, "");
    run("table -g 1..300,square 300 300").gives(&["300 300"], 0, "");
    run("table -g square 1e9").gives(&[], 1, "--max-table");
}

#[test]
fn options_mean_the_same_on_either_side_of_a_subcommand() {
    for options in
        ["-g classic --format csv", "-gnim --json", "--game=2,3 --misere --format losing"]
    {
        let after = run(&format!("table 9 {options}"));
        run(&format!("{options} table 9")).gives(&after.out.lines().collect::<Vec<_>>(), 0, "");
    }
    run("--players table,man 4").gives(&["table"], 0, "");
    run("-f table").gives(&[], 1, "table: ");
}

#[test]
fn periods() {
    run("period -g 2,4,7").gives(&["period 3, from pile 8 on"], 0, "");
    run("period --json -g 1..2^64-1").gives(
        &[r#"{"game":"1..18446744073709551615","preperiod":0,"period":18446744073709551616}"#],
        0,
        "",
    );
    run("period -g prime,1").gives(&["period 4, from pile 0 on"], 0, "");
    run("period -g 2,1e15").gives(&[], 3, "--max-table");
    run("period -g nim").gives(&[], 3, "there is no period");
    run("period -g square").gives(&[], 2, "infinitely many");
}

#[test]
fn the_short_help_fits_one_screen() {
    for words in ["-h", "table -h", "period -h", "verify -h", "generate -h", "play -h"] {
        let help = run(words).out;
        assert!(help.contains("Usage:"), "{words}");
        assert!(help.lines().count() <= 24 && help.lines().all(|line| line.len() <= 80), "{help}");
    }
    assert!(run("--help").out.contains("Examples:"));
    let help = run("table --help").out;
    assert!(help.contains("Usage:") && run("help table").out == help);
}

#[test]
fn the_manual_page_and_the_rarer_shells_know_every_option() {
    let page = run("man").out.replace(r"\-", "-");
    for option in ["misere", "max-moves", "width", "merge", "second", "pattern", "seed"] {
        assert!(page.contains(&format!("--{option}")));
        for shell in ["powershell", "elvish"] {
            assert!(run(&format!("completions {shell}")).out.contains(option), "{shell} {option}");
        }
    }
}

#[test]
fn the_manual_page_shows_values() {
    let page = run("man").out;
    for value in ["TIME", "LAYOUT", "jsonl", "outcomes", "officers"] {
        assert!(page.contains(value), "{value}");
    }
}

#[test]
fn winning_piles_and_outcomes() {
    run("table -g 1,4 --format outcomes 1 8").gives(&["WLWWLWLW"], 0, "");
    run("table -g 2,5 --misere --format outcomes 4").gives(&["WWLLW"], 0, "");
    run("table -g 0.07 --format winning 5").gives(&["2", "3", "4"], 0, "");
    run("table -g 1e18 --format winning 10^18+1").gives(
        &["1000000000000000000", "1000000000000000001"],
        0,
        "",
    );
    run("table -g 1e18,2e18 --format losing --misere 1e17").gives(&[], 0, "");
    run("table -g 2,4,7 --format losing 2^64-5 2^64-1").gives(
        &["18446744073709551612", "18446744073709551615"],
        0,
        "",
    );
}

#[test]
fn a_plot_is_small_and_labelled_for_any_range() {
    for (words, label) in [
        ("0", ">0<"),
        ("-g square 1e5", ">100,000<"),
        ("-g nim 2^64-1", "sample"),
        ("-g kayles 1e18 1e18+99", "0.77"),
    ] {
        let out = run(&format!("table --format svg {words}")).out;
        assert!(out.starts_with("<svg ") && out.ends_with("</svg>\n") && out.len() < 1_000_000);
        assert!(
            out.contains(label) && out.contains("stroke-opacity") && !out.contains("NaN"),
            "{words}"
        );
    }
    // Piles 0 to 3 of classic Nim lie on the diagonal.
    assert!(run("table -g classic --format svg 3").out.contains(r#"d="M0 0h1M1 1h1M2 2h1M3 3h1""#));
}

#[test]
fn periods_with_their_terms() {
    run("period 2,4,7 --values").gives(&["period 3, from pile 8 on: 0 0 1 1 2 2 0 3 1 0 2"], 0, "");
    run("period 4,6,11,14 --outcomes").gives(&["period 17, from pile 12 on"], 0, "");
    run("period 3.. --outcomes --misere --values --json").gives(
        &[r#"{"game":"3..","preperiod":6,"period":1,"outcomes":"WWWLLLW"}"#],
        0,
        "",
    );
    run("period 3..").gives(&[], 3, "there is no period");
    run("period 1..1e18 --values").gives(&[], 1, "--max-table");
}

#[test]
fn a_file_of_games_gets_a_line_each_in_order() {
    pipe("# mine\r\n2,4,7\r\n\r\n2,1e15\r\n\"1,2\"\r\n", "period -f -").gives(
        &["period 3, from pile 8 on", "none", "period 3, from pile 0 on"],
        3,
        "",
    );
    pipe("square\nx\n2,1e15\n", "period -f -").gives(
        &["error", "error", "none"],
        1,
        "line 2: unknown game",
    );
    pipe("2,1e15", "period -f - --json --values").gives(
        &[r#"{"game":"2,1000000000000000","preperiod":null,"period":null}"#],
        3,
        "",
    );

    // The range 1..k has the period k + 1; the slow games among them hold their lines back.
    let games: String = (1..2000)
        .map(|k| if k % 500 == 0 { "0.127\n".into() } else { format!("1..{k}\n") })
        .collect();
    let periods: Vec<_> = pipe(games, "period -f - --json")
        .json()
        .iter()
        .map(|line| line["period"].clone())
        .collect();
    assert!(periods.into_iter().eq((1..2000).map(|k| if k % 500 == 0 { 4 } else { k + 1 })));
}

#[test]
fn a_plot_names_its_game_and_speaks_of_shading_only_if_it_has_some() {
    for (words, title, is_shaded) in [
        ("120", "Prime Nim", false),
        ("1e4", "Prime Nim", true),
        ("-g .77 120", "Kayles (0.77)", false),
        ("-g 1 1439", "the game 1", false),
    ] {
        let out = run(&format!("table --format svg {words}")).out;
        assert!(out.contains(&format!("<title>Grundy values of {title}</title>")), "{words}");
        assert_eq!(out.contains("colour"), is_shaded, "{words}");
    }
}

#[test]
fn a_game_in_place_of_a_pile_of_table_is_pointed_to_its_option() {
    run("table kayles 10").gives(&[], 2, "with: -g kayles");
    run("table 10 0.77").gives(&[], 2, "with: -g 0.77");
    run("table {2,5} 10").gives(&[], 2, "with: -g '{2,5}'");
    run("table 1..20").gives(&[], 2, "number\n  hint: for a range of piles");
    assert!(!run("table ten").err.contains("-g"));
}

#[test]
fn a_note_speaks_of_a_winner_only_beside_one() {
    for words in ["table 1e13 1e13+2", "play 1e18"] {
        let err = run(words).err;
        assert!(err.contains("are not proved") && !err.contains("winner"), "{err}");
    }
}
