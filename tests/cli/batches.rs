//! Batches: their output lines, errors and statuses.

use super::*;

#[test]
fn a_bad_record_gets_its_line_and_the_batch_goes_on() {
    pipe("2 3\n\n2 x\n4\n", "").gives(
        &["Bob", "error", "Alice"],
        1,
        "standard input, line 3: 'x' is not a number",
    );
    let run = pipe(r#"[{"piles":[1e9],"game":"cube","id":{"a":[1.50]}},[4]]"#, "--json");
    assert!(run.out.starts_with(r#"{"id":{"a":[1.50]},"error":"pile 1000000000 is above"#));
    assert_eq!((&run.json()[1]["winner"], run.status), (&"Alice".into(), 1));
}

#[test]
fn records_override_the_options() {
    let batch = r#"[{"n":1},{"n":1,"misere":false},{"n":1,"game":null,"misere":null},{"n":1,"game":[2,"3"]}]"#;
    pipe(batch, "-g nim --misere").gives(&["Bob", "Alice", "Bob", "Alice"], 0, "");
    assert_eq!(pipe(r#"{"n":1,"game":[3,1,2,9]}"#, "--json").json()[0]["game"], "1..3,9");
}

#[test]
fn files_are_read_in_turn_past_a_missing_one() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a"), "a,b\n2,3").unwrap();
    run_in(&folder, "--header -f a -f none -f - -f a", "[4]").gives(
        &["Bob", "Alice", "Bob"],
        1,
        "none: ",
    );
}

#[test]
fn ordinary_input_is_read_in_silence_and_strict_changes_nothing() {
    for options in ["", "--strict"] {
        pipe("Week 12\nleft,right\n2,3\n", options).gives(&["Bob"], 0, "");
        pipe(r#"{"n":4,"seed":1}"#, options).gives(&["Alice"], 0, "");
        pipe("[]", options).gives(&[], 0, "");
        pipe("2\n2 3\n", options).gives(&["Alice", "Bob", "error"], 1, "--input counted");
    }
    pipe("2\n2 3\n10,100\n", "--input lines").gives(&["Alice", "Bob", "Bob"], 0, "");
}

#[test]
fn the_options_settle_what_a_field_may_choose() {
    let record = r#"{"n":4,"max_take":3,"last_move_loses":true}"#;
    pipe(record, "--misere").gives(&["error"], 1, "max_take");
    pipe(record, "-g classic").gives(&["error"], 1, "last_move_loses");
    pipe(record, "-g classic --misere").gives(&["Alice"], 0, "");
    pipe(record, "-g classic --no-misere").gives(&["Bob"], 0, "");
    pipe(record, "-g classic --columns n").gives(&["error"], 1, "--no-misere");
    pipe(record, "--misere --no-misere").gives(&[], 2, "cannot be used with");
}

#[test]
fn the_programs_own_output_reads_back() {
    let batch =
        r#"[{"id":"Total","n":9,"game":[4]},[],{"n":8,"game":"kayles","misere":true},[-1]]"#;
    let names = pipe(batch, "").out;
    for form in ["--format csv", "--json --echo --values --moves"] {
        pipe(pipe(batch, form).out, "").gives(&names.lines().collect::<Vec<_>>(), 1, "piles");
    }
    for form in ["--format csv", "--json --echo"] {
        let out = pipe("size,Pile 1,Pile 2,Pile 3\n9,2,3,4", &format!("{form} --keep size,2")).out;
        pipe(out, "").gives(&["Alice"], 0, "");
    }
    assert!(pipe(r#"{"k":3,"cases":[[4]]}"#, "--keep k --json").err.contains("'k' looks like"));
}

#[test]
fn the_exit_status_follows_the_last_position_and_yields_to_errors() {
    pipe("2 3\n4\n", "-e").gives(&["Bob", "Alice"], 0, "");
    pipe("4\n2 3\n", "-e").gives(&["Alice", "Bob"], 3, "");
    pipe("4\nx\n2 3\n", "-e").gives(&["Alice", "error", "Bob"], 1, "'x'");
    pipe("", "-e").gives(&[], 1, "no position");
    pipe("[]", "-e").gives(&[], 1, "no position");
}

#[test]
fn ids_and_errors_are_valid_json() {
    let records = pipe(b"id,a\n\"q\"\"\\\xc3\xbf\x01\",4\nr,\"\x02\\\n", "--json").json();
    assert_eq!(records[0]["id"], "q\"\\ÿ\u{1}");
    assert!(records[1]["error"].is_string());
}

#[test]
fn no_control_character_of_an_id_reaches_the_output_of_json_or_an_explanation() {
    let record = "{\"id\":[\"a\u{9b}31m\u{7f}é\"],\"n\":4}";
    assert_eq!(pipe(record, "--json").json()[0]["id"][0], "a\u{9b}31m\u{7f}é");
    for form in ["--json", "--explain"] {
        let out = pipe(record, form).out;
        assert!(out.contains("31m") && !out.contains(|c: char| c.is_control() && c != '\n'));
    }
}

#[test]
fn a_slow_record_times_out_and_the_batch_goes_on() {
    let slow = [
        r#"{"game":"square","piles":[1,1e9]}"#,
        r#"{"game":"0.007","n":1e9}"#,
        r#"{"game":"nim,no-square","piles":[1,1e8]}"#,
    ];
    pipe(
        format!("{}\n[4]\n{{\"game\":\"square\",\"piles\":[5,7]}}", slow.join("\n")),
        "--max-table 1e9 --timeout 1",
    )
    .gives(&["error", "error", "error", "Alice", "Bob"], 1, "--timeout");
    for words in [
        "table --format counts 1e13",
        "period 0.007",
        "table -g nim --format svg 1e8 --timeout 1e-9",
    ] {
        run(&if words.contains("timeout") {
            words.into()
        } else {
            format!("{words} --timeout 0.05")
        })
        .gives(&[], 1, "--timeout");
    }
}

#[test]
fn csv_has_one_header_and_a_row_for_each_position() {
    let header = "id,game,misere,piles,winner,nim_sum,from_pile,take,leaves,split,proved,error";
    pipe("", "--format csv").gives(&[header], 0, "");
    run("--format csv x").gives(&[], 1, "'x'");
    pipe(
        r#"[{"id":"-a,b","game":"kayles","n":8},{"id":[1],"n":-1}]"#,
        "--format csv -f - -f - --players @A,B",
    )
    .gives(
        &[
            header,
            r#""'-a,b",0.77,false,8,'@A,1,1,2,6,3 3,true,"#,
            "[1],,,,,,,,,,,'-1' is negative",
        ],
        1,
        "negative",
    );
}

#[test]
fn no_spreadsheet_splits_a_cell_or_runs_it() {
    for (id, cell) in [
        (r#""ok;=2+2""#, r#""ok;'=2+2""#),
        (r#""a\tb""#, "\"a\tb\""),
        (r#"" \u0000=1""#, "' \0=1"),
        (r#""\u00a0@x""#, "'\u{a0}@x"),
        (r#""-1+1""#, "'-1+1"),
        (r#""-01""#, "'-01"),
        ("-1", "-1"),
        (r#""-1.5e-05""#, "-1.5e-05"),
    ] {
        let out = pipe(format!(r#"{{"id":{id},"piles":[9]}}"#), "--format csv --keep id").out;
        let row = format!("{cell},prime,false,9,Bob,0,,,,,true,,{cell}");
        assert_eq!(out.lines().last(), Some(row.as_str()));
    }
}

#[test]
fn csv_output_parses_back() {
    let mut rng = fastrand::Rng::with_seed(31);
    let mut id = || -> String {
        (0..rng.usize(1..6))
            .map(|_| rng.choice("ab é,;\"\n\r\t#=+'".chars().collect::<Vec<_>>()).unwrap())
            .collect()
    };
    let ids: Vec<String> = (0..500).map(|_| id()).collect();
    let record = |(pile, id)| {
        format!("{}\n", serde_json::json!({"id": id, "piles": [pile, 7], "game": "2,5,7"}))
    };
    let batch: String = ids.iter().enumerate().map(record).collect();
    let (names, out) = (pipe(&batch, "").out, pipe(&batch, "--format csv").out);
    let rows: Vec<csv::StringRecord> =
        csv::Reader::from_reader(out.as_bytes()).records().map(Result::unwrap).collect();
    assert_eq!(rows.len(), ids.len());
    for (pile, ((row, id), winner)) in rows.iter().zip(&ids).zip(names.lines()).enumerate() {
        let is_formula = id.trim_start().starts_with(['=', '+']) || id.starts_with(['\t', '\r']);
        assert_eq!(row[0].starts_with('\''), is_formula || id.starts_with('\''), "{id:?}");
        let mut pieces = row[0].split([';', '\t', '\r', '\n']);
        assert!(!pieces.any(|piece| piece.trim_start().starts_with(['=', '+'])), "{id:?}");
        assert_eq!(
            [&row[0].replace('\'', ""), &row[1], &row[3], &row[4]],
            [&id.replace('\'', ""), "2,5,7", &format!("{pile} 7"), winner]
        );
    }
    pipe(out, "").gives(&names.lines().collect::<Vec<_>>(), 0, "");
}

#[test]
fn a_patterns_takes_join_those_of_the_option_alone() {
    assert_eq!(pipe("9 4", "--json --pattern (pile)*1").status, 1);
    let game = |words: &[&str]| {
        let run = finish(
            Command::new(binary()).args(["--json", "--pattern", "pile take"]).args(words),
            b"9 4",
        );
        run.json()[0]["game"].clone()
    };
    assert_eq!([game(&[]), game(&["-g", "prime"])], ["4", "prime,4"]);
}

#[test]
fn a_message_fits_the_input_that_it_is_about() {
    pipe("piles = [[2,3],[4]]", "").gives(&["error"], 1, "with nothing before it");
    run("[[2,3],[4]]").gives(&[], 1, "pipe it to standard input");
    run("(2,3) (4)").gives(&[], 1, "around all its piles\n");
}

#[test]
fn kept_fields_come_last_under_names_of_their_own() {
    let batch = r#"[{"n":9,"winner":"Bob","x":[1e400]},{"n":-1,"x":"=1"},{]"#;
    let out = pipe(batch, "--json --keep winner,x").out;
    let ends: Vec<&str> =
        out.lines().map(|line| line.split_once("\"input_winner\":").unwrap().1).collect();
    assert_eq!(ends, [r#""Bob","x":[1e400]}"#, r#"null,"x":"=1"}"#, r#"null,"x":null}"#]);

    let sheet = "a,b,total,who,Take\n2,3,-5,=Ann,1\n2,x,5,\"B, C\"\n";
    let out = pipe(sheet, "-g prime --format csv --keep who,total,Take").out;
    let rows: Vec<&str> = out.lines().collect();
    assert!(rows[0].ends_with(",error,who,total,input_Take"), "{out}");
    assert!(rows[1].ends_with(",Bob,0,,,,,true,,'=Ann,-5,1"), "{out}");
    assert!(rows[2].ends_with("is not a number,\"B, C\",5,"), "{out}");
}

#[test]
fn a_column_cannot_be_named_twice() {
    for words in ["--columns stones --columns Stones", "--columns 1,01"] {
        pipe("stones,age\n4,30", words).gives(&[], 2, "twice");
    }
    pipe("stones,age\n4,30", "--columns stones,1").gives(&[], 1, "in two ways");
}

#[test]
fn a_formula_is_guarded_wherever_a_cell_may_be_split() {
    let out = pipe(r#"{"id":"ok;=2+2;b\t @x\r\n+1;-5;\"=3","n":9}"#, "--format csv").out;
    assert!(out.contains("\n\"ok;'=2+2;b\t' @x\r\n'+1;-5;'\"\"=3\",prime"), "{out:?}");
}
