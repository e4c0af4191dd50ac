use super::*;

#[test]
fn positions_and_batches() {
    check(
        Layout::Auto,
        false,
        &[
            (
                "# mine\n\n [2,3] # one\n[[4],[],{\"Heaps\":5}][6]",
                &["[2, 3]", "[4]", "[]", "[5]", "[6]"],
            ),
            (
                r#"[2.0, 1.000, 1E3, -0, "2^4", "\u0037", 18446744073709551615]"#,
                &["[2, 1, 1000, 0, 16, 7, 18446744073709551615]"],
            ),
            ("[ ]\n[1e+18]", &["!1:*[[]]", "!2:*rounded*1000000000000000000"]),
            (r#"{"n":2,"stones":[2,3],"name":"x"} {"n":[2,3]}"#, &["[2, 3]", "[2, 3]"]),
            (
                "{\"id\": {\n \"a b\": [1.0,\n\"\\\" é\"]},\"n\":4}",
                &[r#"{"a b":[1.0,"\" é"]}=[4]"#],
            ),
            (r#"{"id":null,"n":4}{"n":4,"ID":1e400}"#, &["null=[4]", "1e400=[4]"]),
            ("[[2,3],\n[4]\n]\n[\n[5]\n,[6]]", &["[2, 3]", "[4]", "[5]", "[6]"]),
            ("[ ]\n# nothing\n", &[]),
            ("null\n[]", &["!1:*", "!2:*[[]]"]),
            ("[null,[4],5]", &["!1:*null", "[4]", "!1:*'5'"]),
        ],
    );
}

#[test]
fn records_without_one_meaning_are_refused() {
    for (record, cause) in [
        ("[2,[3]]", "not a number"),
        ("[null,2]", "not a number"),
        ("[1.5]", "whole"),
        (r#"["1.000"]"#, "thousands"),
        ("[18446744073709551616]", "large"),
        ("{}", "no field with piles"),
        (r#"{"piles":null}"#, "no piles"),
        (r#"{"piles":[1],"PILES":[1]}"#, "unclear where"),
        (r#"{"piles":[1],"game":"nim","GAME":null}"#, "appears twice"),
        (r#"{"a":[2,3],"b":[4]}"#, "by itself*--columns a,b"),
        (r#"{"p1":"Ann","p2":"Bo","board":[2,3]}"#, "not a number*add: --columns board"),
        (r#"{"n":4,"cases":[{"by":"Ann"}]}"#, "'cases' could hold a batch"),
        (r#"{"n":4,"game":{"name":"classic"}}"#, "looks like"),
        (r#"{"piles":[4],"variant":"0.137"}"#, "looks like"),
        (r#"{"piles":[4],"log":[[1,2]]}"#, "could list how many"),
        (r#"{"piles":[4],"config":{"game":"prime,1"}}"#, "looks like"),
        (r#"{"test":{"piles":[1]}}"#, "add: --columns test.piles"),
        (r#"{"n":2,"cases":[[2,3],[4]]}"#, "remove 'n' from"),
        (r#"{"board":[2,3],"log":[{"piles":[2,1]}]}"#, "'log' could be a batch"),
        (r#"{"pile1":2,"pile2":3,"log":[[2,1]]}"#, "'log' could be a batch"),
        (r#"{"piles":[3],"stakes":[1,2]}"#, "misspelling*--columns piles --game prime"),
        (r#"{"num_piles":3}"#, "unclear where*--columns num_piles"),
        (r#"{"n":1,"x":1,"x":1}"#, "appears twice"),
        (r#"{"piles":[1],"heaps":[1]}"#, "--columns piles;*--columns heaps"),
        (r#"{"n":3,"piles":[1,2]}"#, "'n' is 3"),
        (r#"{"n":2,"a":[2,3]}"#, "'a' could hold piles"),
        (r#"{"n":2,"a":"2 3"}"#, "'a' could hold piles"),
        (r#"{"n":2,"pile1":2,"pile2":3}"#, "'n' is a number with a one-letter name"),
        (r#"{"n":1,"misery":true}"#, "rename it to 'misere'"),
        (r#"{"n":1,"options":{"end":[{"Misère":true}]}}"#, "'options.end' may ask for misere"),
        (r#"{"n":1,"end":"who takes the last loses"}"#, "'end' may ask for misere"),
        (r#"{"n":1,"lastMoveWins":false}"#, "may ask for misere"),
        (r#"{"pile":2,"pile2":3}"#, "'pile2' could hold piles"),
        (r#"{"n":1,"config":{"take":[1,2]}}"#, "looks like"),
        (r#"{"n":1,"k":3}"#, "'k' looks like"),
        (r#"{"n":1,"maxRemove":3}"#, "looks like"),
        (r#"{"n":1,"setup":{"game":[1,2]}}"#, "looks like"),
        (r#"{"n":1,"variant":"Dawson's Chess"}"#, "looks like"),
        (r#"{"n":1,"variant":"take 1..n/2"}"#, "looks like"),
        (r#"{"n":1,"mode":"Misere"}"#, "'misere'"),
        (r#"{"piles":[1],"take":[1,2]}"#, "looks like"),
        (r#"{"n":1,"plies":3}"#, "'plies' could hold piles"),
        (r#"{"n":1,"game":"nim","takes":[1]}"#, "the same thing"),
        (r#"{"n":1,"games":"nim"}"#, "'game'"),
        (r#"{"n":1,"misere":"maybe"}"#, "must be true"),
        (r#"{"n":1,"game":3}"#, "string or an array"),
        (r#"{"n":1,"game":[]}"#, "no takes"),
        (r#"{"n":1,"game":[0]}"#, "take of 0"),
        (r#"{"n":1,"game":"@x"}"#, "'@x'"),
    ] {
        let error = format!("!1:*{cause}");
        check(
            Layout::Auto,
            false,
            &[
                (&format!("{record}\n[4]"), &[&error, "[4]"]),
                (&format!("[{record},[4]]"), &[&error, "[4]"]),
            ],
        );
    }
}

#[test]
fn broken_syntax_costs_one_line_of_json_lines() {
    for line in [
        "[2,",
        "[2 3]",
        "[2,3]]",
        "[2,3],",
        "[2,3] x",
        "{",
        "{\"id\":",
        "{\"id\":\"a",
        "{'n':1}",
        "[02]",
        "[[2,",
        "[2,3}",
    ] {
        check(
            Layout::Auto,
            false,
            &[
                (&format!("{line}\n[4]\n[5]\n"), &["!1: broken*", "[4]", "[5]"]),
                (
                    &format!("[4]\n{line}\n{line}\n[5]"),
                    &["[4]", "!2: broken*", "!3: broken*", "[5]"],
                ),
                (&format!("[4]\n{line}"), &["[4]", "!2: broken*"]),
            ],
        );
    }
    check(
        Layout::Auto,
        false,
        &[
            ("[4]\nhello\n[\n[5]\n[6]", &["[4]", "!2:*", "!3:*", "[5]", "[6]"]),
            ("[2 3]", &["!1: broken*--input lines"]),
            ("[[2],[3],\n[4]\n[5]", &["[2]", "[3]", "!1:*", "[4]", "[5]"]),
        ],
    );
}

#[test]
fn broken_syntax_ends_a_document() {
    check(
        Layout::Auto,
        false,
        &[
            ("[\n[2,3],\n[4,],\n[5]\n]", &["[2, 3]", "!3:*", "stop:*"]),
            ("[\n[2,3]\n[4]\n]", &["[2, 3]", "!3:*", "stop:*"]),
            ("[[2,x],\n[4],\n[5]\n]", &["!1:*", "stop:*"]),
            ("{\n\"piles\":\n[2,3]\n,}\n[4]", &["!1:*line 4*", "stop:*"]),
            ("[4]\n{\n  \"piles\":\n  [2]\n  x\n}", &["[4]", "!2:*", "stop:*"]),
            ("[\n  [2,3],\n", &["[2, 3]", "!3:*closing"]),
        ],
    );
}

#[test]
fn nesting_stops_at_128() {
    let nested = |depth: usize| {
        format!(
            "{{\"n\":4,\"x\":{}{}}}\n[5]",
            "{\"a\":".repeat(depth - 2) + "{}",
            "}".repeat(depth - 2)
        )
    };
    check(
        Layout::Auto,
        false,
        &[(&nested(128), &["[4]", "[5]"]), (&nested(129), &["!1:*128", "[5]"])],
    );
}

#[test]
fn harmless_keys_are_ignored() {
    check(
        Layout::Auto,
        false,
        &[
            (r#"{"owner":1,"piles":[7],"takes":[1,3,4]}"#, &["[7] <1,3,4>"]),
            (r#"{"piles":[4],"files":["a"],"same":true,"fame":"great"}"#, &["[4]"]),
            (r#"{"n":4,"rule":"nim","is_misere":1,"k":3,"end":"misere"}"#, &["[4] <nim> Misere"]),
            (r#"{"n":4,"name":"classic","notes":"misere","max_take":null}"#, &["[4]"]),
            (r#"{"n":4,"tags":["easy"],"mode":"Prime Nim","best":{"take":3}}"#, &["[4]"]),
            (r#"{"n":4,"mistakes":"none","time_taken":2.5,"when":"2026-01-02"}"#, &["[4]"]),
            (r#"{"n":4,"game":"nim","games":"square"}"#, &["[4] <nim>"]),
        ],
    );
}

#[test]
fn told_json_lines_never_look_past_a_line() {
    check(
        Layout::JsonLines,
        false,
        &[
            (
                "[\n[4]\n]\n# x\n\n{\"n\":\n  5}\n[6]",
                &["!1:*", "[4]", "!3:*", "!6:*", "!7:*", "[6]"],
            ),
            (
                "[[2],[3],\n[4],[5]\n[[6]] # x\n[]",
                &["[2]", "[3]", "!1:*", "!2:*", "[6]", "!4:*[[]]"],
            ),
        ],
    );
}

#[test]
fn an_option_settles_what_a_key_may_choose() {
    let record = r#"{"n":4,"mode":"classic","last_loses":true}"#;
    let check = |game: bool, convention: bool, expected: &str| {
        check_with(
            Layout::Auto,
            &|reader| reader.with_game_chosen(game).with_convention_chosen(convention),
            &[(record, &[expected])],
        );
    };
    check(true, true, "[4]");
    check(false, true, "!1:*'mode'");
    check(true, false, "!1:*'last_loses'");
}

#[test]
fn bytes_that_are_not_utf8_matter_only_where_they_are_used() {
    let read = |bytes: &[u8]| events(bytes, Layout::Auto, false).concat();
    assert_eq!(read(b"{\"piles\":[4],\"by\":\"M\xfcller\"}"), "[4]");
    assert!(read(b"{\"id\":\"M\xfcller\",\"piles\":[4]}").contains("save the file as UTF-8"));
    for valid in ['\u{fffd}', '\u{fffe}', '\u{ffff}'] {
        for text in [format!(r#"{{"id":"{valid}","piles":[4]}}"#), format!("id,n\n{valid},4")] {
            assert_eq!(read(text.as_bytes()), format!("\"{valid}\"=[4]"));
        }
    }
    assert_eq!(read(b"id,n,note\n\xef\xbf\xbd,4\nx,9,\xfc"), "\"\u{fffd}\"=[4]\"x\"=[9]");
}
