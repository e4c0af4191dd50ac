//! `--length` in each format.

use super::{cut_short, pipe, run};

#[test]
fn an_answer_has_its_length_and_a_quickest_move() {
    run("--length 8").gives(&["Alice in 1 move"], 0, "");
    run("--length --misere 0").gives(&["Alice in 0 moves"], 0, "");
    run("--length -e 2 3").gives(&["Bob in 2 moves"], 3, "");
    run("--length --moves 4").gives(
        &["Alice in 1 move", "  take 3 from pile 1, leaving 1; wins in 1 move"],
        0,
        "",
    );
    let json = &run("--length --json 562").json()[0];
    assert_eq!((&json["length"], &json["move"]["take"]), (&9.into(), &3.into()));
    assert!(run("--json 562").json()[0].get("length").is_none());
}

#[test]
fn an_error_keeps_the_columns_of_csv() {
    let shown = pipe("9\n1e18\n", "--length --format csv");
    let mut sheet = csv::Reader::from_reader(shown.out.as_bytes());
    assert!(sheet.headers().unwrap().iter().skip(10).eq(["proved", "length", "error"]));
    let rows: Vec<_> = sheet.records().map(Result::unwrap).collect();
    assert_eq!((&rows[0][11], &rows[0][12], &rows[1][11]), ("2", "", ""));
    assert!(rows[1][12].contains("its length cannot"));
}

#[test]
fn a_table_has_lengths_in_each_format() {
    run("table --length 8 9").gives(&["8 1", "9 2"], 0, "");
    run("table --length --format csv 9 9").gives(&["pile,length", "9,2"], 0, "");
    run("table --length --json 16 16").gives(&[r#"{"pile":16,"length":3}"#], 0, "");
    run("table --length --format counts 1 16").gives(
        &["0 1 1", "1 11 2", "2 2 9", "3 2 15"],
        0,
        "",
    );
    run("table -g classic --length --misere 2").gives(&["0 0", "1 1", "2 2"], 0, "");
    assert!(run("table --length --format grid --width 4 8 11").out.ends_with(" 8 | 1 2 2 1\n"));
    for words in ["1000", "-g classic 1e18", "-g kayles 12"] {
        let plot = run(&format!("table --length --format svg {words}")).out;
        assert!(plot.contains("<title>Lengths of ") && plot.contains(">length<"), "{words}");
    }
}

#[test]
fn limits_hold_as_for_values() {
    run("table --length 2e7").gives(&[], 1, "add: --max-table 20000000");
    run("table -g classic --length --format counts 1e18").gives(&[], 1, "pile by pile");
    run("--length 1e6 2e6 3e6").gives(&[], 1, "every line of play");
    run("--length --timeout 0.01 1e7").gives(&[], 1, "--timeout");
    let stopped = cut_short("table -g semiprime --length 1e7");
    assert!(stopped.status == 1 && stopped.out.starts_with("0 0\n1 0\n"));
    for words in ["--explain 4", "--guess 9 4", "table --format losing 9", "table --table-file t 9"]
    {
        run(&format!("--length {words}")).gives(&[], 2, "--length");
    }
}

#[test]
fn each_listed_move_has_its_length() {
    let moves = &run("--length --json --moves 562").json()[0]["moves"];
    let lengths = moves.as_array().unwrap().iter().map(|made| made["length"].as_u64().unwrap());
    assert_eq!(lengths.collect::<Vec<_>>(), [11, 11, 11, 11, 11, 11, 9]);
    run("--length --moves 2").gives(
        &["Alice in 1 move", "  take 2 from pile 1, leaving 0; wins in 1 move"],
        0,
        "",
    );
}

#[test]
fn a_timeout_holds_in_every_format() {
    for format in ["bfile", "csv", "json", "counts", "grid", "svg"] {
        let stopped = run(&format!(
            "table --length -g classic --format {format} 1e13 --max-table 1e13 --timeout 0.02"
        ));
        assert!(stopped.status == 1 && stopped.err.contains("--timeout"), "{format}");
    }
}
