use super::*;

#[test]
fn lines_as_people_write_them() {
    for line in [
        "2 3",
        " 2\t3 ",
        "2,3",
        "2, 3,",
        ";2;;3",
        "\"2\",\"\",\"3\"",
        "'2' ' 3 '",
        "(2, 3)",
        "{2,3}",
        "\"[2, 3]\"",
        "piles: 2 3",
        "Input: stones = [2,3];",
        "values = [2,3]",
        "2 3 #1 is next",
        "2\u{a0} 3",
        "02,03",
        "+2 3.0",
        "2 3\u{1a}",
        "\u{feff}2 3",
    ] {
        check(
            Layout::Lines,
            false,
            &[(line, &["[2, 3]"]), (&format!("7\n{line}\n\n,,\n# x\n"), &["[7]", "[2, 3]"])],
        );
    }
    check(
        Layout::Auto,
        false,
        &[("()", &["[]"]), ("12 345\n10,03,07\n0,500", &["[12, 345]", "[10, 3, 7]", "[0, 500]"])],
    );
}

#[test]
fn what_may_be_one_number_is_refused() {
    for line in [
        "1,000",
        "1 000",
        "5 12 050",
        "1.000",
        "\"1,250\"",
        "1\u{a0}250",
        "1\u{202f}250",
        "1,250 3,400",
        "2,5;3",
        "2,5\t3",
        "2,5;",
        "1,250, 3,400",
        "1,000.00",
        "1.000,00",
        "1,00,000",
        "2,00",
        "1000,00",
        "(1,000)",
        "n = 1,000",
    ] {
        check(Layout::Auto, false, &[(line, &["!1:*thousands"])]);
    }
    check(
        Layout::Auto,
        false,
        &[
            ("12,345\n1,234,567.00", &["!1:*'12345'*'12 345'*--input lines", "!2:*one pile or 3"]),
            ("12,345\n2,3\n12,345", &["!1:*", "[2, 3]", "[12, 345]"]),
            ("2, 3\n12,345\n(12,345)", &["[2, 3]", "!2:*", "[12, 345]"]),
            ("a,b\n12,345", &["[12, 345]"]),
            ("stones\n12,345", &["!2:*one pile or 2"]),
        ],
    );
    check(Layout::Lines, false, &[("12,345", &["[12, 345]"]), ("piles\n12,345", &["[12, 345]"])]);
}

#[test]
fn bad_lines_are_never_skipped() {
    for line in [
        "2 x",
        "-3",
        "x,3",
        "x 2 3",
        "x;2.5",
        "2nd",
        "#N/A",
        "#REF!,x",
        "x,#DIV/0!",
        "2 #VALUE!",
        "2\t####\t3",
        "2#3",
        "(2,3",
        "2)",
        "(2]",
        "((2),(3))",
        "(2) 3",
        "(2)(3)",
        "\"2",
        "\"2\"3",
        "n = -1",
        "stones = [x]",
        "３",
        "a\u{1b}b",
    ] {
        check(Layout::Lines, false, &[(&format!("{line}\n4"), &["!1:*", "[4]"])]);
    }
    check(
        Layout::Lines,
        false,
        &[("4\nTotal = 5\nstones =\nOutput: 1", &["[4]", "!2:*", "!3:*no piles", "!4:*"])],
    );
}

#[test]
fn titles_headers_and_ids() {
    check(
        Layout::Auto,
        false,
        &[
            ("Week 12\n\nleft,right\n2,3", &["[2, 3]"]),
            ("a;ID;b\n2;\"x;\"\"y\";3\n2;7;2,5", &[r#""x;\"y"=[2, 3]"#, "\"7\"=!3:*thousands"]),
            (",0,1\n0,2,3\n1,4,", &["\"0\"=[2, 3]", "\"1\"=[4]"]),
            ("\"\",\"id\",\"a\"\n\"1\",\"r\",4", &["\"r\"=[4]"]),
            ("id a b\n--- - -\nr1 2 3", &["\"r1\"=[2, 3]"]),
            (
                "id,piles\nr1,\"[2, 3]\"\nr2,x\n7 2 3\n8,",
                &["\"r1\"=[2, 3]", "\"r2\"=!3:*", "!4:*columns", "\"8\"=!5:*no piles"],
            ),
            ("Positions by id\n2 3", &["[2, 3]"]),
            ("hello\n", &["stop: no position*hello"]),
            ("// mine\n[\n 2,\n 3\n]", &["stop: JSON starts on line 2*// mine"]),
            ("```json\n{\"n\":4}\n```", &["stop: JSON starts on line 2*"]),
            ("id,a\n1,4\nTotal,4", &["\"1\"=[4]", "\"Total\"=!3:*totals"]),
            ("# only\n\n", &[]),
        ],
    );
    check(
        Layout::Auto,
        true,
        &[
            ("\n# about\n2\n4\n9", &["[4]", "[9]"]),
            ("id,1st\n7,4", &["\"7\"=[4]"]),
            ("# a,b\n2,3\n4,5", &["stop:*'2,3'*leave out --header"]),
            ("5,5\n1,2,3", &["[1, 2, 3]"]),
            ("[4]", &["[4]"]),
        ],
    );
}

#[test]
fn a_missing_position_at_the_top_is_no_title() {
    for missing in ["null", "None", "NA", "NaN", "nan", "\"NA\"", " null "] {
        check(Layout::Lines, false, &[(&format!("{missing}\n4"), &["!1:*", "[4]"])]);
        check(Layout::Auto, false, &[(&format!("\n{missing}\n4\nx"), &["!2:*", "[4]", "!4:*"])]);
        check(Layout::Auto, true, &[(&format!("{missing}\n{missing}\n[4]"), &["!2:*", "[4]"])]);
    }
    check(
        Layout::Auto,
        false,
        &[
            ("null\n# x\nnull\n{\"n\":4}\nnull", &["!1:*", "!3:*", "[4]", "!5:*"]),
            ("null\nid,a\n1,4", &["!1:*", "\"1\"=[4]"]),
            ("NA\nid,a\n1,4", &["!1:*", "\"1\"=[4]"]),
            ("\"NA\" # x\nid,a\n1,4", &["!1:*missing", "\"1\"=[4]"]),
            ("NA\n[2,3]\n4", &["!1:*", "[2, 3]", "[4]"]),
            ("Mine\nNA\n4", &["!2:*", "[4]"]),
            ("nullable\n4", &["[4]"]),
        ],
    );
}

#[test]
fn a_header_of_null_may_stand_above_json() {
    check(Layout::Auto, true, &[("null\nnull\n{\"n\":4}", &["!2:*", "[4]"])]);
}

#[test]
fn a_header_that_counts_the_lines_confirms_them() {
    check(Layout::Auto, true, &[("2\n1\n7", &["[1]", "[7]"]), ("1\n1\n7", &["[1]", "[7]", "!*"])]);
}

#[test]
fn contest_layouts() {
    check(
        Layout::Whole,
        false,
        &[("[2,\n3]\n\n4", &["[2, 3, 4]"]), ("2\n\nx\n4", &["!3:*'x'"]), ("\n# no\n", &[])],
    );
    check(
        Layout::Counted,
        false,
        &[
            ("3\n1 2\n3\n0\n1 4", &["[1, 2, 3]", "[]", "[4]"]),
            ("2\n1 x\n1\n4", &["!2:*'x'", "[4]"]),
            ("1\n4\n2\n1 2 3\n1\n4", &["[4]", "!3:*2*3"]),
            ("3\n2 3", &["!1:*3*2"]),
            ("x\n1\n4", &["!1:*'x'"]),
            ("0 4", &["!1:*0*1"]),
            ("1e19\n4", &["!1:*ends"]),
        ],
    );
    check(
        Layout::Tests,
        false,
        &[
            ("2\n2\n2 3\n\n1 4\n", &["[2, 3]", "[4]"]),
            ("1 1 4", &["[4]"]),
            ("2\n1\n4\n", &["[4]", "!*2 positions*after 1"]),
            ("1\n1\n4\n1\n5", &["[4]", "!4:*more tests"]),
            ("0", &[]),
        ],
    );
}

#[test]
fn contest_layouts_are_noticed() {
    check(
        Layout::Auto,
        false,
        &[
            ("2\n2 3\n1\n4", &["[2]", "[2, 3]", "[1]", "[4]", "!*--input counted"]),
            ("1\n2\n2 3", &["[1]", "[2]", "[2, 3]", "!*--input tests"]),
            ("1 4\n2 2 3\n1 9", &["[1, 4]", "[2, 2, 3]", "[1, 9]", "!*--input counted"]),
            ("1 4\n1 5", &["[1, 4]", "[1, 5]"]),
            ("2\n2 3\n4", &["[2]", "[2, 3]", "[4]", "!*--header*--input lines"]),
            ("0", &["[0]"]),
            ("3\n1\n2\n7", &["[3]", "[1]", "[2]", "[7]", "!*--header"]),
            ("2\n4\n9", &["[2]", "[4]", "[9]", "!*--header"]),
            ("2\n3\n4", &["[2]", "[3]", "[4]"]),
            ("coins\n2\n4\n9", &["[2]", "[4]", "[9]"]),
            ("Sample\n2\n2 3", &["[2]", "[2, 3]", "!*--input counted"]),
            ("a,b\n1,4\n1,5\n1,9", &["[1, 4]", "[1, 5]", "[1, 9]"]),
        ],
    );
}

#[test]
fn binary_data_ends_the_input_but_one_garbled_line_does_not() {
    check(
        Layout::Auto,
        false,
        &[("2\0 \x003\0\n\x004\0\n\0", &["!1:*UTF-16"]), ("4\n\0\n9", &["[4]", "!2:*", "[9]"])],
    );
    assert_eq!(events(b"Gr\xf6\xdfe\n4 # \xe9\n", Layout::Auto, false), ["[4]"]);
    assert!(events(b"\xff\xfe4\0\n\x009", Layout::Auto, false)[1].starts_with("!2"));
}

#[test]
fn a_line_that_could_be_a_position_is_no_title() {
    for line in ["l0 11", "Q1 2026", "abc 2 3", "Ann,4", "Ann, 4", "4 stones", "x,NA", "\"\""] {
        check(Layout::Auto, false, &[(&format!("Mine\n{line}\n4"), &["!2:*", "[4]"])]);
    }
    for title in ["Week 3 of 12", "2026 club results", "Results, 2026", "第1週 2026", "Test data"]
    {
        check(Layout::Auto, false, &[(&format!("{title}\n2 3"), &["[2, 3]"])]);
    }
    check_with(
        Layout::Auto,
        &|reader| reader.with_titles(false),
        &[("l0 11\n# x\n4", &["!1:*'l0'", "[4]"])],
    );
}

#[test]
fn a_very_long_line_means_the_same_whatever_follows_its_plain_start() {
    for (end, flaw) in [
        ("7", "12, 7]"),
        ("1e1 # x", "12, 10]"),
        ("000", "thousands"),
        ("2,3", "thousands"),
        ("(4)", "brackets"),
        ("x", "'x'"),
        ("x 1 2", "'x'"),
    ] {
        // The longer line does not fit one read.
        for count in [5000, 30_000] {
            let line = format!("{}{end}", "12 ".repeat(count));
            let found = events(format!("{line}\n4").as_bytes(), Layout::Lines, false);
            let expected = primenim::input::position(&line);
            let expected = expected
                .piles()
                .map_or_else(|error| format!("!1: {error}"), |piles| format!("{piles:?}"));
            assert!(found == [expected, "[4]".into()] && found[0].contains(flaw), "{count} {end}");
        }
    }
}
