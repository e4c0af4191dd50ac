//! Spreadsheets.

use super::*;

#[test]
fn headings_say_what_their_columns_are() {
    for id in
        ["ID", "#", "No", "index", "Row", "case", "Round", "test", "name", "game_id", "Game ID", ""]
    {
        for delimiter in [",", ";"] {
            let sheet = format!("{id},a,Notes,b\n7,2,1,3\n").replace(',', delimiter);
            check(Layout::Auto, true, &[(&sheet, &["\"7\"=[2, 3]"])]);
        }
    }
    check(
        Layout::Auto,
        true,
        &[
            ("round,a,id,name\n1,4,x,9", &["\"x\"=[4]"]),
            ("a\tround\tcase\n4\t1\t2", &["\"1\"=[4]"]),
            (
                "piles,game,misere\n4 9,\"1,3\",YES\n\"2 3\",,0\n5,Prime Nim,",
                &["[4, 9] <1,3> Misere", "[2, 3] Normal", "[5] <prime>"],
            ),
            (
                "game,a\n1,4\n1,4\nx,4",
                &["[4] <1> MaybeGameNumber", "[4] <1> MaybeGameNumber", "!4:*unknown game"],
            ),
            ("misere,a\nmaybe,4", &["!2:*true, yes"]),
            ("a,who\n4,x", &["PileColumns:*", "!2:*'who'*--columns"]),
            ("game,a,Game\nnim,4,nim", &["stop: several*"]),
            ("Game #,a\n1,4", &["MaybeNotPiles:*'Game #'", "[1, 4]"]),
            ("round a b\n1 2 3", &["MaybeNotPiles:*'round'", "[1, 2, 3]"]),
            ("a,b,total\n2,3,5", &["MaybeNotPiles:*'total'", "[2, 3, 5]"]),
            ("a,id # remark\n4,x", &["\"x\"=[4]"]),
            ("sep=|\nid|a,b\nx|4", &["\"x\"=[4]"]),
            ("\"Pile\n1\",\"a;b\",id\n2,3,x", &["PileColumns:*", "\"x\"=[2, 3]"]),
        ],
    );
}

#[test]
fn a_title_with_a_comma_is_no_header() {
    check(
        Layout::Auto,
        false,
        &[
            ("Game, set and match\n2 3", &["Skipped:*", "[2, 3]"]),
            ("\"Mine\"\n12\t007", &["Skipped:*", "[12, 7]"]),
            ("\tMine\n4\n2\t3", &["Skipped:*", "[4]", "[2, 3]"]),
            ("\"id\"\n4 5", &["Skipped:*", "[4, 5]"]),
            ("id\n4", &["Skipped:*", "!2:*columns"]),
            ("a,id,b\n2,3,007\n2,x,3", &["Skipped:*", "\"3\"=[2, 7]", "\"x\"=[2, 3]"]),
            ("a, b\n3, 007", &["Skipped:*", "[3, 7]"]),
            ("Round,,\n2,3", &["Skipped:*", "[2, 3]"]),
            ("Results; week one\n2 3", &["Skipped:*", "[2, 3]"]),
            ("\"Week one\"\n\"2\",\"3\"", &["Skipped:*", "[2, 3]"]),
            ("round,a,b\n1,2,3\n2", &["Skipped:*", "\"1\"=[2, 3]", "!3:*columns"]),
        ],
    );
}

#[test]
fn a_hash_is_text_in_an_id_and_a_comment_in_a_pile() {
    check(
        Layout::Auto,
        true,
        &[
            (
                "id,a,b\n#1,2,3\n# so, on, and\nGame #2,4 # x,\"y\n#3,4\n",
                &["\"#1\"=[2, 3]", "\"Game #2\"=[4]", "\"#3\"=[4]"],
            ),
            ("name,a\nGame #1,4", &["\"Game #1\"=[4]"]),
            ("a,note\n4,see #5\n#4,x", &["[4]"]),
            ("note,a\nx,4\n#y,5\n# z,6", &["[4]", "[5]", "Skipped:*'# z,6'"]),
            ("notes,id,a,b\n#3 seed,\"x\ny\",61,90", &["\"x\\ny\"=[61, 90]"]),
            ("game,a\n#nim,4\n# nim,4\n#nim\nnim,4", &["!2:*'#nim'", "[4] <nim>"]),
        ],
    );
    check(
        Layout::Auto,
        false,
        &[
            ("#,a\n#1,4", &["Skipped:*", "\"#1\"=[4]"]),
            ("4\n#,a\n5", &["[4]", "[5]"]),
            ("#,a\n[4]", &["[4]"]),
            ("#\ta\n1\t4", &["Skipped:*--id '#'", "[1, 4]"]),
        ],
    );
    check_with(
        Layout::Auto,
        &|reader| reader.with_id("#".into()).with_header(true),
        &[("#\ta\n1\t4", &["\"1\"=[4]"])],
    );
}

#[test]
fn no_part_of_a_skipped_row_is_read() {
    for (header, skipped, row) in [
        ("notes,id,a,b", "# seed,\"x\ny\",61,90", "n,,4,"),
        ("notes,id,a,b", "# seed,\"x\n1,2,3,4\ny\",NA,NA", "n,,4,"),
        ("a,notes", "#7,\"x\n5,y\"", "4,n"),
    ] {
        check(
            Layout::Auto,
            true,
            &[
                (&format!("{header}\n{skipped}\n{row}"), &["Skipped:*as a comment", "[4]"]),
                (&format!("{header}\n{row}\n{skipped}"), &["[4]", "Skipped:*as a comment"]),
            ],
        );
    }
    // These are only prose with quotes in it.
    check(
        Layout::Auto,
        true,
        &[
            ("id,a,notes\n# old, \"draft\nx,2,pipe 12\"", &["\"x\"=[2]"]),
            ("id a\n# the \"first\nx 2\n# batch\" ends", &["\"x\"=[2]"]),
        ],
    );
    for comment in ["# so, \"open", "# so, \"one\n# and two\""] {
        let text = format!("a,notes\n{comment}\n4,\"n\"\nx");
        let last = format!("!{}:*", text.lines().count());
        check(Layout::Auto, true, &[(&text, &["[4]", &last])]);
    }
}

#[test]
fn columns_are_named_unless_they_are_plainly_piles() {
    for heading in ["Test case", "S.No", "Problem", "level", "max take", "milestone", "ab"] {
        let note = format!("PileColumns: the piles are '{heading}', 'a'; --columns chooses others");
        check(Layout::Auto, true, &[(&format!("{heading},a\n2,4"), &[&note, "[2, 4]"])]);
    }
    for heading in ["b", "É", "p12", "7", "Pile 1", "heap_2", "stack2", "Red stones", "LEFT"] {
        check(Layout::Auto, true, &[(&format!("{heading},a\n2,4"), &["[2, 4]"])]);
    }
    let wide: String = (1..30).map(|column| format!("p{column},")).collect();
    check(
        Layout::Auto,
        true,
        &[
            (",,a,b\n1,1,2,3", &["PileColumns:*are column 2, 'a', 'b'", "\"1\"=[1, 2, 3]"]),
            ("level a\n2 4", &["PileColumns:*'level', 'a'", "[2, 4]"]),
            ("id,size\n2,4", &["\"2\"=[4]"]),
            ("level,total\n2,4", &["MaybeNotPiles:*'total'*'level', 'total'", "[2, 4]"]),
            ("Club night\nlevel,a\n2,4", &["Skipped:*'level', 'a'", "[2, 4]"]),
            ("left id right\n4 4", &["PileColumns:*'left id right'*title", "[4, 4]"]),
            ("Some valid positions\n4 4", &["[4, 4]"]),
            (&format!("{wide}level\n4"), &["PileColumns:*'level', 'p1'*20 more", "[4]"]),
        ],
    );
    check_with(
        Layout::Auto,
        &|reader| reader.with_header(true).with_id("who".into()),
        &[("who,level,a\nx,2,4", &["PileColumns:*'level', 'a'", "\"x\"=[2, 4]"])],
    );
}

#[test]
fn a_column_that_seems_meant_to_choose_the_game_gets_a_note() {
    let (game, misere) = ("MaybeOtherGame:*to 'game'", "MaybeOtherGame:*to 'misere'");
    check_with(
        Layout::Auto,
        &|reader| reader.with_columns(vec!["n".into()]),
        &[
            ("n,takes\n9,\"2,5\"", &[game, "[9]"]),
            ("n;Rule;Misère?\n9;take 1;yes", &[game, misere, "[9]"]),
            ("n,takes,game,is_misere,misere\n9,3,nim,1,1", &["[9] <nim> Misere"]),
            ("n,level\n9,3", &["[9]"]),
        ],
    );
    check(Layout::Auto, true, &[("n,takes\n9,2", &[game, "PileColumns:*", "[9, 2]"])]);
    check(Layout::Auto, true, &[("id rule\n9 2", &[game, "\"9\"=[2]"])]);
    check_with(
        Layout::Auto,
        &|reader| reader.with_columns(vec!["takes".into()]),
        &[("n,takes\n9,2", &["[2]"])],
    );
}

#[test]
fn row_names_of_r() {
    check(
        Layout::Auto,
        true,
        &[
            ("\"a\" \"b\"\n\"1\" 2 3", &["\"1\"=[2, 3]"]),
            ("\"a\",\"b\"\n\"1\",2,3\n\"2\",4,", &["\"1\"=[2, 3]", "\"2\"=[4]"]),
            ("\"x\"\n\"1\",4", &["\"1\"=[4]"]),
            ("\"id\"\t\"a\"\n\"1\"\t\"r #1\"\t4", &["\"r #1\"=[4]"]),
            ("\"a\",\"b\"\n\"2\",\"3\",", &["[2, 3]"]),
            ("\"id\",\"piles\"\n\"x\",2,3", &["\"x\"=[2, 3]"]),
        ],
    );
}

#[test]
fn rows_that_do_not_fit_are_noted_or_refused() {
    check(
        Layout::Auto,
        true,
        &[
            ("id,pile\nx,1,105\ny,4,,", &["\"x\"=[1, 105] ExtraCells", "\"y\"=[4]"]),
            (
                "a,b\n2,3,4\n1,000\n1,250 3,400",
                &["[2, 3, 4] ExtraCells", "!3:*thousands", "!4:*thousands"],
            ),
            ("id,piles\nx,1,105\ny,[2,3]", &["\"x\"=[1, 105]", "\"y\"=[2, 3]"]),
            ("a;b\n1 250;4\n2,5;3", &["[1, 250, 4] ExtraCells", "!3:*thousands"]),
            (
                "id,a\n\"x,4\ny,5\n\"z\",6\n\"w,7",
                &["!2:*never closed", "\"y\"=[5]", "\"z\"=[6]", "!5:*never closed"],
            ),
            ("id,a\n\"x\ny\",4\nz,-1", &["\"x\\ny\"=[4]", "\"z\"=!4:*negative"]),
        ],
    );
    assert_eq!(events(b"id,a\nM\xfcller,4", Layout::Auto, true), ["\"Müller\"=[4] Windows1252"]);
}

#[test]
fn chosen_columns() {
    check_with(
        Layout::Auto,
        &|reader| reader.with_columns(vec!["P2".into(), "p1".into()]),
        &[
            ("Club, 2026\n1,2\nname,p1,score,p2,game\nx,2,17,3,nim", &["\"x\"=[3, 2] <nim>"]),
            ("who p1 p2\nx 2 3", &["[3, 2]"]),
            ("p1;p2\n2;3;4\n5", &["[3, 2] ExtraCells", "!3:*columns"]),
            ("p1,p3\n2,3", &["stop:*'P2'"]),
            ("p1,p2,p2\n2,3,4", &["stop: several*"]),
            ("", &[]),
        ],
    );
}

#[test]
fn any_table_that_the_csv_crate_writes_reads_back() {
    let rng = &mut fastrand::Rng::with_seed(52);
    let marks: Vec<char> = "ab7 é,;\t\"\n#='\\".chars().collect();
    for _ in 0..1500 {
        let mut headings = vec!["id", "a", "b", "notes", "piles"];
        rng.shuffle(&mut headings);
        let style = rng
            .choice([
                csv::QuoteStyle::Necessary,
                csv::QuoteStyle::Always,
                csv::QuoteStyle::NonNumeric,
            ])
            .unwrap();
        let end = rng.choice([csv::Terminator::CRLF, csv::Terminator::Any(b'\n')]).unwrap();
        let mut writer = csv::WriterBuilder::new()
            .delimiter(rng.choice(*b",;\t").unwrap())
            .quote_style(style)
            .terminator(end)
            .from_writer(Vec::new());
        writer.write_record(&headings).unwrap();
        let mut expected = Vec::new();
        for _ in 0..rng.usize(1..5) {
            let mut text =
                || -> String { (0..rng.usize(..6)).map(|_| rng.choice(&marks).unwrap()).collect() };
            let (id, mut piles) = (text(), Vec::new());
            // A line that starts with `#` and a space may be a comment.
            let notes = format!("{}{}", ["n", "#n"][id.len() % 2], text());
            let cell = |heading: &&str| match *heading {
                "id" => id.clone(),
                "notes" => notes.clone(),
                heading => {
                    let more: Vec<u64> = (0..if heading == "piles" { rng.usize(1..4) } else { 1 })
                        .map(|_| rng.u64(..) >> rng.u32(..64))
                        .collect();
                    piles.extend(&more);
                    more.iter().map(u64::to_string).collect::<Vec<_>>().join(" ")
                }
            };
            writer.write_record(headings.iter().map(cell).collect::<Vec<_>>()).unwrap();
            let piles: &[u64] = &piles;
            // The reader drops the space around an id, and a pair of single quotes.
            let is_kept = !id.trim().is_empty() && !id.trim().starts_with('\'');
            let id = if is_kept {
                format!("{}=", serde_json::Value::from(id.trim()))
            } else {
                String::new()
            };
            expected.push(format!("{id}{piles:?}"));
        }
        let table = writer.into_inner().unwrap();
        // The first event is the note on piles beside a list.
        let found = events(&table, Layout::Auto, true).split_off(1);
        assert!(
            found.len() == expected.len()
                && found.iter().zip(&expected).all(|(found, expected)| found.ends_with(expected)),
            "{:?}\n{found:#?}\n{expected:#?}",
            String::from_utf8_lossy(&table)
        );
    }
}

#[test]
fn the_header_stays_the_header() {
    check(
        Layout::Auto,
        true,
        &[
            ("round,a,b\nr1,NA,NA\n2,2,3", &["\"r1\"=!2:*'NA'", "\"2\"=[2, 3]"]),
            ("a,b\nnone,none\n-,-\n2,3", &["!2:*'none'", "!3:*", "[2, 3]"]),
            ("a,b\n-,-\n2,3", &["!2:*'-'", "[2, 3]"]),
            ("a,b\n---,---\n2,3", &["Skipped:*", "[2, 3]"]),
            ("Club night, week two\nid,a\n4,9", &["Skipped:*", "\"4\"=[9]"]),
            ("Club night\na\tb\n4\t9", &["Skipped:*", "[4, 9]"]),
            ("id,a\n#1,+4\n# a remark, too\n#2,x", &["\"#1\"=[4]", "\"#2\"=!4:*'x'"]),
            ("id a\n#1 4\n# 2 more\n#second batch", &["\"#1\"=[4]"]),
            ("round,a,b\n7\n1,2,3\n7", &["!2:*columns", "\"1\"=[2, 3]", "!4:*columns"]),
            ("a id\n7\n2 x", &["!2:*columns", "\"x\"=[2]"]),
            ("game,a\n7\nnim,4\n7", &["[7] MaybeNotPiles", "[4] <nim>", "[7] MaybeNotPiles"]),
            ("a,b\n1,\u{feff}\n4,0", &["[1]", "[4, 0]"]),
        ],
    );
    check(
        Layout::Auto,
        false,
        &[
            ("game,a\nnim,none\nnim,4", &["Skipped:*'game,a'", "!2:*'none'", "[4] <nim>"]),
            ("Club night, week two\na,b\n4,9", &["Skipped:*'a', 'b'", "[4, 9]"]),
        ],
    );
}

#[test]
fn the_separator_holds_for_every_row() {
    check(
        Layout::Auto,
        true,
        &[
            ("a;b\n1;2\n2,5\n2 5", &["[1, 2]", "!3:*'2,5'", "[2, 5]"]),
            ("a\tb\n2,5\n[2,5]", &["!2:*'2,5'", "[2, 5]"]),
            ("sep=|\na|piles\n1|2|3", &["MaybeNotPiles:*", "[1, 2, 3]"]),
            ("game;a\n4,7;2\n4,9;2", &["[2] <4,7> MaybeOtherGame", "[2] <4,9>"]),
            ("game,a\n\"4,7\",2", &["[2] <4,7>"]),
        ],
    );
    for titles in [true, false] {
        check_with(
            Layout::Auto,
            &|reader| reader.with_titles(titles),
            &[
                ("sep=|\n2|3\n4\n2,5|3", &["[2, 3]", "[4]", "!4:*'2,5'"]),
                ("sep=;\n2;3\n2,5", &["[2, 3]", "!3:*'2,5'"]),
            ],
        );
    }
}

#[test]
fn columns_beside_a_list_of_piles() {
    check(
        Layout::Auto,
        true,
        &[
            ("n,piles\n2,2 3\n3,2 3\n,4\nx,4", &["[2, 3]", "!3:*'n' is 3", "[4]", "!5:*'x'"]),
            ("Count;heaps\n3;1;2;3", &["[1, 2, 3]"]),
            ("n,piles\n0,", &["[]"]),
            ("n,a\n2,3", &["[2, 3]"]),
            ("stones,max take\n7,3", &["MaybeNotPiles:*'max take'", "[7, 3]"]),
            ("id,value\n7,3", &["MaybeNotPiles:*'value'", "\"7\"=[3]"]),
        ],
    );
}

/// Cells of every kind, bad ones included. None opens a quote that a later row could close.
const CELLS: &str = r#"4|17|0|007|+4|1e+3|2 3|"2 3"|"5"|[2 3]|2,5|"1,250"|-1||NA|none|x y|#1|#N/A|"a ""b"""|nim|yes|id|Total|"x
y""#;

#[test]
fn each_row_has_one_record_and_reads_the_same_anywhere() {
    let rng = &mut fastrand::Rng::with_seed(55);
    let headings = "id round a b piles n game misere notes value".split(' ');
    let (mut headings, cells): (Vec<&str>, Vec<&str>) =
        (headings.collect(), CELLS.split('|').collect());
    let mut compared = 0;
    for _ in 0..2000 {
        rng.shuffle(&mut headings);
        let (columns, delimiter) = (rng.usize(2..6), rng.choice([",", ";", "\t", " "]).unwrap());
        let quote = rng.choice(["", "", "\""]).unwrap();
        let header: Vec<String> =
            headings[..columns].iter().map(|h| format!("{quote}{h}{quote}")).collect();
        // Words with spaces between them may be a title, and the first row settles that.
        let is_doubtful = delimiter == " " && headings[0] != "id";
        let first_row = is_doubtful.then(|| vec!["6"; rng.usize(1..=columns)].join(" ") + "\n");
        let above = format!("{}\n{}", header.join(delimiter), first_row.unwrap_or_default());
        // The records of these rows, without the numbers of their lines.
        let read = |rows: &[&str]| -> Vec<String> {
            let text = format!("{above}{}", rows.join("\n"));
            let events = events(text.as_bytes(), Layout::Auto, true).into_iter();
            let notes = ["MaybeNotPiles:", "MaybeCounted:", "PileColumns:"];
            let records = events.filter(|event| !notes.iter().any(|note| event.starts_with(note)));
            let unnumbered = |event: String| match event.split_once('!') {
                Some((id, rest)) => format!("{id}!{}", rest.trim_start_matches(char::is_numeric)),
                None => event,
            };
            records.skip(is_doubtful.into()).map(unnumbered).collect()
        };
        let mut rows = Vec::new();
        while rows.len() < 5 {
            let width = if rng.bool() { columns } else { rng.usize(1..columns + 3) };
            let mut row: Vec<&str> = (0..width).map(|_| *rng.choice(&cells).unwrap()).collect();
            // Above the first position, a line of text may be a title or a later header.
            let is_header = |cell: &&str| ["id", ""].contains(cell);
            if width != columns || row.iter().any(|cell| is_header(cell) || cell.contains(',')) {
                row[0] = rng.choice(["4", "\"5\"", "-1", "2 3"]).unwrap();
            }
            // Elsewhere than in an id, `#` starts a comment.
            let starts_with_id = headings[0] == "id"
                || headings[0] == "round" && !headings[..columns].contains(&"id");
            // Under spaces, a line of piles has no cells that span lines, and a row may be a comment.
            let is_odd = |cell: &&str| cell.contains(['\n', '#']);
            if delimiter == " " && row.iter().any(is_odd) {
                continue;
            }
            if starts_with_id && row[0] == "#1" || !row.contains(&"#1") {
                rows.push(row.join(delimiter));
            }
        }
        let rows: Vec<&str> = rows.iter().map(String::as_str).collect();
        let alone: Vec<String> = rows.iter().flat_map(|row| read(&[row])).collect();
        assert_eq!(alone.len(), rows.len(), "{header:?} {rows:?} {alone:#?}");
        assert_eq!(read(&rows), alone, "{header:?} {rows:?}");
        compared += alone.iter().filter(|record| !record.contains('!')).count();
    }
    assert!(compared > 500, "{compared}");
}

#[test]
fn a_row_with_an_open_quote_reads_only_a_little_way_ahead() {
    for row in [r#"y","2"#, r#"y",a"b,"2"#, r#""2"#] {
        let text = format!("id,a\n{}", format!("{row}\n").repeat(500));
        let mut input =
            Trickle { bytes: text.as_bytes(), most: 1, rng: fastrand::Rng::with_seed(0) };
        let mut reader = Reader::new(&mut input, Layout::Auto).with_header(true);
        assert!(
            matches!(reader.read(), Ok(Some(Event::Record(record))) if record.piles().is_err())
        );
        drop(reader);
        assert!(text.len() - input.bytes.len() < 50, "{row}");
        assert_eq!(events(text.as_bytes(), Layout::Auto, true).len(), 500);
    }
}
