//! Batches: their output lines, notes, errors and statuses.

use super::*;

#[test]
fn a_bad_record_gets_its_line_and_the_batch_goes_on() {
    pipe("2 3\n\n2 x\n4\n", "").gives(
        &["Bob", "error", "Alice"],
        1,
        "standard input, line 3: 'x' is not a number",
    );
    let run = pipe(r#"[{"piles":[1e9],"game":"cube","id":{"a":[1.50]}},[4]]"#, "--json");
    assert!(run.out.starts_with(r#"{"id":{"a":[1.50]},"error":"pile 1000000000 needs"#));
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
fn each_kind_of_note_is_given_once() {
    let run = pipe("title\n1e+1 10\n12,345\n1e+2 100\n10,100\n", "");
    assert_eq!((run.out.lines().count(), run.err.lines().count(), run.status), (4, 2, 0));
}

#[test]
fn strict_makes_errors_of_notes() {
    pipe("1e+11\n4\n12,345\n", "--strict").gives(&["error", "Alice", "error"], 1, "rounded");
    pipe(r#"{"n":4,"x":1} {"n":4,"x":1}"#, "--strict").gives(&["error", "error"], 1, "'x'");
    pipe("left,right\n2,3\n", "--strict").gives(&["Bob"], 1, "'left', 'right'");
    pipe("2\n2 3\n", "--strict").gives(&["Alice", "Bob"], 1, "--input counted");
    pipe("[]", "--strict").gives(&[], 1, "empty");
    pipe("2\n2 3\n10,100\n", "--strict --input lines").gives(&["Alice", "Bob", "Bob"], 0, "");
}

#[test]
fn the_exit_status_follows_the_last_position_and_yields_to_errors() {
    pipe("2 3\n4\n", "-e").gives(&["Bob", "Alice"], 0, "");
    pipe("4\n2 3\n", "-e").gives(&["Alice", "Bob"], 3, "");
    pipe("4\nx\n2 3\n", "-e").gives(&["Alice", "error", "Bob"], 1, "'x'");
    pipe("", "-e").gives(&[], 0, "");
}

#[test]
fn ids_and_errors_are_valid_json() {
    let records = pipe(b"id,a\n\"q\"\"\\\xff\x01\",4\nr,\"\x02\\\n", "--json").json();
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
fn each_unknown_key_gets_a_note_up_to_twenty() {
    let batch: String =
        (0..30).map(|key| format!("{{\"n\":4,\"first\":0,\"k{key}\":0}}\n")).collect();
    let err = pipe(batch, "").err;
    assert_eq!((err.matches("is unknown").count(), err.matches("'first'").count()), (20, 1));
    assert!(err.lines().count() == 21 && err.ends_with("more unknown keys, which get no notes\n"));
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
        "--max-table 1e9 --timeout 0.3",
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
        let guard = if id.starts_with(['=', '+', '\t', '\r']) { "'" } else { "" };
        assert_eq!(
            [&row[0], &row[1], &row[3], &row[4]],
            [&format!("{guard}{id}"), "2,5,7", &format!("{pile} 7"), winner]
        );
    }
    pipe(out, "--columns piles --strict").gives(&names.lines().collect::<Vec<_>>(), 0, "");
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
    run("[[2,3],[4]]").gives(&[], 1, "from --file or standard input");
    for title in ["Results", "Week one", "Week 12", "Some piles", "Positions by id"] {
        let run = pipe(format!("{title}\n2 3\n"), "");
        run.gives(&["Bob"], 0, "every number is read as a pile");
        assert!(!run.err.contains("column"), "{}", run.err);
    }
    run("(2,3) (4)").gives(&[], 1, "may wrap a position\n");
    pipe("left total\n2 3\n", "").gives(&["Bob"], 0, "the numbers under 'total'");
    pipe("left total\n2 3\n", "--header").gives(&["Bob"], 0, "the column 'total'");
}

#[test]
fn strict_lets_the_naming_of_columns_pass() {
    pipe("level,a\n2,3\n", "--header --strict").gives(&["Bob"], 0, "'level', 'a'");
    pipe("n,takes\n9,3\n", "--columns n --strict").gives(&["Bob"], 1, "rename it to 'game'");
}
