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
    assert_eq!((run.out.lines().count(), run.err.lines().count(), run.status), (4, 3, 0));
}

#[test]
fn strict_makes_errors_of_notes() {
    pipe("1e+1\n4\n12,345\n", "--strict").gives(&["error", "Alice", "error"], 1, "rounded");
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
    assert_eq!(records[0]["id"], "q\"\\\u{fffd}\u{1}");
    assert!(records[1]["error"].is_string());
}
