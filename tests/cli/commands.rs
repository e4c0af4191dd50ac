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
    run("period -g square").gives(&[], 2, "endless");
}

#[test]
fn the_short_help_fits_one_screen() {
    for words in ["-h", "table -h", "period -h", "verify -h", "play -h"] {
        let help = run(words).out;
        assert!(help.lines().count() < 24 && help.lines().all(|line| line.len() <= 80), "{help}");
    }
    assert!(run("--help").out.contains("Examples:"));
    assert_eq!(run("help table").out, run("table --help").out);
}

#[test]
fn completions_and_the_manual_page_know_every_option() {
    let page = run("man").out.replace(r"\-", "-");
    for option in ["misere", "max-moves", "width", "merge", "second"] {
        assert!(page.contains(&format!("--{option}")));
        for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
            assert!(run(&format!("completions {shell}")).out.contains(option), "{shell} {option}");
        }
    }
}
