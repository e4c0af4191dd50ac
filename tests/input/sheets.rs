//! Spreadsheets.

use super::*;

/// A header of words needs no option, and `--header` changes nothing.
#[track_caller]
fn check_sheets(cases: &[(&str, &[&str])]) {
    check(Layout::Auto, false, cases);
    check(Layout::Auto, true, cases);
}

#[track_caller]
fn check_chosen(columns: &[&str], id: Option<&str>, cases: &[(&str, &[&str])]) {
    let options: Options = &|reader| {
        let reader = reader.with_columns(columns.iter().map(|&name| name.into()).collect());
        if let Some(id) = id { reader.with_id(id.into()) } else { reader }
    };
    check_with(Layout::Auto, options, cases);
}

#[test]
fn headings_say_what_their_columns_are() {
    for id in
        ["ID", "#", "No", "index", "Row", "case", "Round", "test", "name", "game_id", "Game ID", ""]
    {
        for delimiter in [",", ";", "\t"] {
            let sheet = format!("Club night\n{id},a,Notes,b\n7,2,1,3\n").replace(',', delimiter);
            check_sheets(&[(&sheet, &["\"7\"=[2, 3]"])]);
        }
    }
    check_sheets(&[
        ("round,a,id,name\n1,4,x,9", &["\"x\"=[4]"]),
        (
            "piles,game,misere\n4 9,\"1,3\",YES\n\"2 3\",,0.0\n5,Prime Nim,\n6,,1.0",
            &["[4, 9] <1,3> Misere", "[2, 3] Normal", "[5] <prime>", "[6] Misere"],
        ),
        ("misere,a\nmaybe,4", &["!2:*true or false"]),
        ("game,a,rule\nnim,4,nim\n,4,nim", &["!2:*the same thing", "[4] <nim>"]),
        ("a,id # remark\n4,x", &["\"x\"=[4]"]),
        ("sep=|\nid|a,b\nx|4", &["\"x\"=[4]"]),
        ("\"Pile\n1\",\"Pile\n2\",id\n2,3,x", &["\"x\"=[2, 3]"]),
        ("id,a\n\" x \",4\n y ,5", &["\" x \"=[4]", "\"y\"=[5]"]),
        ("id,2025,2026\nx,2,3", &["\"x\"=[2, 3]"]),
        ("id,a,b", &[]),
        ("coins,best\n5,1", &["stop: line 1:*--columns coins"]),
        ("id\n4", &["stop:*--columns"]),
    ]);
}

#[test]
fn the_first_kind_of_name_that_is_there_holds_the_piles() {
    check_sheets(&[
        ("heap_b,size,heap_a\n1,2,3", &["[1, 3]"]),
        ("stackA,stackC,x1,x2\n1,2,3,4", &["[1, 2]"]),
        ("First pile,Second pile,Total stones\n2,3,5", &["[2, 3]"]),
        ("Pile 1,Pile2,Heap 3\n2,3,4", &["!2:*'Heap 3' could hold"]),
        ("pile,pile.1,pile.2\n1,2,3", &["!2:*'pile' could hold"]),
        ("p1,p2,piles,n,count\n1,2,3 4,2,2", &["[3, 4]"]),
        ("pile,value\n9,0", &["[9]"]),
        ("pile,stones\n1,9", &["!2:*--columns stones;"]),
        ("n,p1,p2\n2,2,3", &["!2:*--columns p1,p2;*--columns n;*--columns n,p1,p2"]),
        ("i,j,k\n3,4,5", &["[3, 4, 5]"]),
        ("id;Pile size\n1;12,0\n2;2 3", &["\"1\"=!2:*decimal comma", "\"2\"=[2, 3]"]),
        ("position,Class\n4,B", &["[4]"]),
        ("left,middle,right\n1,2,3", &["[1, 2, 3]"]),
        ("Pile size,Class\n9,B", &["[9]"]),
        ("initial_piles,by\n9,x\n2 3,x\n9,x", &["!2:*--columns initial_piles", "[2, 3]", "[9]"]),
        ("piles,size\n4,7\n2 3,7\n4,7", &["!2:*'size'", "[2, 3]", "[4]"]),
        ("piles;price\n2 3;12,50\n2 3;1 3 4", &["[2, 3]", "!3:*'price'*could list how many"]),
        ("a,b,x,y\n1,2,3,4", &["stop: line 1:*--columns a,b;*--columns x,y"]),
        ("Name,Red,Blue\nAnn,2,3", &["stop: line 1:*'Red' and 'Blue'*after --columns"]),
        ("it's,who\n2,x", &["stop:*--columns 1;"]),
    ]);
    check_chosen(&["a"], None, &[("a,a\n1,2", &["stop:*several"])]);
    check_chosen(&["3"], None, &[("a,b\n1,2", &["!2:*columns"])]);
    check_chosen(&["1", "3"], None, &[("1,x,y\n5,6,7", &["!1:*'y'", "[5, 7]"])]);
}

#[test]
fn a_stray_column_is_ignored_where_it_has_text() {
    check_sheets(&[
        (
            "a,b,total\n2,3,five\n2,3,\n2,3,2026-01-02\n2,3,5\n2,3,2.5",
            &["[2, 3]", "[2, 3]", "[2, 3]", "!5:*--columns a,b;*--columns a,b,total", "!6:*"],
        ),
        ("Question,Pile 1,Pile 2\n4,2,3\nTotal,2,3", &["[2, 3]", "!3:*totals"]),
        ("n,a\n2,3 4", &["!2:*--columns n;"]),
        ("n k\n5 3", &["!2:*'k' looks like"]),
        ("round a b\n1 2 3", &["\"1\"=[2, 3]"]),
        ("Question p1 p2\n1 2 3", &["[2, 3]"]),
        ("Question Pile 1 Pile 2\n4 2 3", &["stop:*--columns"]),
        ("Pile 1 Pile 2\n2 3", &["[2, 3]"]),
        ("stones max_take\n4 3", &["!2:*'max_take' looks like"]),
        ("Question,coins,best\nEasy ones,,\n4,2,3", &["stop: line 1:*--columns"]),
        ("Question,Piles,,,Answer\n4,2,3,,Bob", &["!2:*--columns Piles,3,4"]),
        ("size id\n4 7", &["stop:*--columns"]),
    ]);
}

#[test]
fn a_column_that_may_choose_the_game_is_an_error() {
    check_sheets(&[
        ("stones,max take\n7,3\n7,", &["!2:*'max take' looks like*--game prime", "[7]"]),
        ("stones,max take,game\n7,3,nim", &["[7] <nim>"]),
        ("a,b,mode\n2,3,classic\n2,3,Misère\n2,3,prime", &["!2:*game", "!3:*misere", "[2, 3]"]),
        ("piles,msiere\n1,yes", &["!2:*rename it to 'misere'"]),
        ("piles,Last move\n1,loses\n1,wins", &["!2:*misere", "[1]"]),
        ("pile,gmae\n4,nim", &["!2:*rename it to 'game'"]),
        ("game,a\n1,4\n{1},4\n0.07,4", &["!2:*--id game*braces", "[4] <1>", "[4] <0.07>"]),
        ("game;a\n4,7;2\n4,9;2", &["!2:*4.7*{4,7}", "[2] <4,9>"]),
        ("game,a\n\"4,7\",2", &["[2] <4,7>"]),
    ]);
    check_chosen(&["n"], None, &[("n,k,takes\n9,3,\"2,5\"", &["[9] <2,5>"])]);
    assert!(events(b"n,mis\xe8re\n4,1", Layout::Auto, false)[0].contains("UTF-8"));
}

#[test]
fn a_title_with_a_delimiter_is_no_header() {
    check(
        Layout::Auto,
        false,
        &[
            ("Game, set and match\n2 3", &["[2, 3]"]),
            ("Results; week one\n2 3", &["[2, 3]"]),
            ("\"Mine\"\n12\t007", &["[12, 7]"]),
            ("\tMine\n4\n2\t3", &["[4]", "[2, 3]"]),
            ("#\tmine\n2 3", &["[2, 3]"]),
            ("Round,,\n2,3", &["[2, 3]"]),
            ("\"Week one\"\n\"2\",\"3\"", &["[2, 3]"]),
            ("Club night, week two\n2,3", &["stop:*put # before it"]),
        ],
    );
}

#[test]
fn a_hash_is_text_in_an_id_and_a_comment_in_a_pile() {
    check_sheets(&[
        (
            "id,a,b\n#1,2,3\n# so, on, and\nGame #2,4 # x,\"y\n#3,4\n",
            &["\"#1\"=[2, 3]", "\"Game #2\"=[4]", "\"#3\"=[4]"],
        ),
        ("a,note\n4,see #5\n#4,x", &["[4]"]),
        ("notes,id,a,b\n#3 seed,\"x\ny\",61,90", &["\"x\\ny\"=[61, 90]"]),
        ("game,a\n#nim,4\n#nim\nnim,4", &["!2:*'#nim'", "[4] <nim>"]),
        ("id,a\n#1,+4\n# a remark, too\n#2,x", &["\"#1\"=[4]", "\"#2\"=!4:*'x'"]),
        ("id a\n#1 4\n# 2 more\n#second batch", &["\"#1\"=[4]"]),
        ("#id,a,b\n4,2,3", &["\"4\"=[2, 3]"]),
        ("#,a\n#1,4", &["\"#1\"=[4]"]),
    ]);
    check(Layout::Auto, false, &[("4\n#,a\n5", &["[4]", "[5]"]), ("#,a\n[4]", &["[4]"])]);
}

#[test]
fn no_part_of_a_row_that_is_commented_out_is_read() {
    check_sheets(&[
        ("a,notes\n#7,\"x\n5,y\"\n4,n", &["!2:*do not start with #", "[4]"]),
        ("a,notes\n4,n\n#7,\"x\n5,y\"", &["[4]", "!3:*"]),
        ("a,notes\n#7,\"x\n#5,y\"\n4,n", &["[4]"]),
        // These are only prose with quotes in it.
        ("id,a,notes\n# old, \"draft\nx,2,pipe 12\"", &["\"x\"=[2]"]),
        ("id a\n# the \"first\nx 2\n# batch\" ends", &["\"x\"=[2]"]),
        ("a,notes\n# so, \"open\n4,\"n\"", &["[4]"]),
    ]);
}

#[test]
fn row_names_of_r() {
    check_sheets(&[
        ("\"a\" \"b\"\n\"1\" 2 3", &["\"1\"=[2, 3]"]),
        ("\"a\",\"b\"\n\"1\",2,3\n\"2\",4,", &["\"1\"=[2, 3]", "\"2\"=[4]"]),
        ("\"x\"\n\"1\",4", &["\"1\"=[4]"]),
        ("\"piles\"\n\"1\" 4", &["\"1\"=[4]"]),
        ("\"id\"\t\"a\"\n\"1\"\t\"r #1\"\t4", &["\"r #1\"=[4]"]),
        ("\"a\",\"b\"\n\"2\",\"3\",", &["[2, 3]"]),
        ("\"id\",\"piles\"\n\"x\",2,3", &["\"x\"=[2, 3]"]),
        ("\"id\",\"piles\"\n\"1\",\"x\",2", &["\"x\"=[2]"]),
    ]);
}

#[test]
fn rows_that_do_not_fit_are_refused() {
    check_sheets(&[
        ("id,pile\nx,1,105\ny,4,,", &["\"x\"=!2:*3 cells", "\"y\"=[4]"]),
        ("a,b\n2,3,4\n1,000\n4\n2 3", &["!2:*cells", "!3:*thousands", "[4]", "[2, 3]"]),
        ("id,piles\nx,1,105\ny,[2,3]", &["\"x\"=[1, 105]", "\"y\"=[2, 3]"]),
        (
            "a;b\n2 5;4\n2,5;3\n[2,5];3",
            &["!2:*--columns a,b", "!3:*thousands", "!4:*--columns a,b"],
        ),
        ("a;b\n1 250;\n2 5;", &["!2:*thousands", "[2, 5]"]),
        ("id;coins\nx;1\u{a0}250\ny;2 5", &["\"x\"=!2:*thousands", "\"y\"=[2, 5]"]),
        ("a,b,c\n2,3,NA", &["!2:*leave its cell empty"]),
        ("pile\n2.0\n\"\"\n\n9,1", &["[2]", "!3:*missing", "!5:*cells"]),
        ("coins\n2\n\"\"", &["[2]", "!3:*no piles"]),
        (
            "id,a\n\"x,4\ny,5\n\"z\",6\n\"w,7",
            &["!2:*never closed", "\"y\"=[5]", "\"z\"=[6]", "!5:*never closed"],
        ),
        ("id,a\n\"x\ny\",4\nz,-1", &["\"x\\ny\"=[4]", "\"z\"=!4:*negative"]),
    ]);
}

#[test]
fn an_id_that_is_not_utf8_is_an_error_only_where_it_is_needed() {
    let sheet = b"id,Gr\xf6\xdfe,notes\nM\xfcller,4,sch\xf6n";
    assert!(events(sheet, Layout::Auto, false)[0].ends_with("save the file as UTF-8"));
    assert_eq!(events_with(sheet, Layout::Auto, &|reader| reader.with_ids(false)), ["[4]"]);
}

#[test]
fn columns_chosen_by_their_headings() {
    check_chosen(
        &["P2", "p1"],
        None,
        &[
            ("Club, 2026\nname,p1,score,p2,game\nx,2,17,3,nim", &["\"x\"=[3, 2] <nim>"]),
            ("who p1 p2\nx 2 3", &["[3, 2]"]),
            ("p1,2026,p2\n2,0,3", &["[3, 2]"]),
            ("p1;p2\n2;3;4\n5", &["!2:*cells", "!3:*columns"]),
            ("1,2\np1,p2\n2,3", &["stop:*'P2'"]),
            ("p1,p3\n2,3", &["stop:*'P2'"]),
            ("p1,p2,p2\n2,3,4", &["stop:*several"]),
            ("", &[]),
        ],
    );
    check_chosen(&[], Some("game"), &[("game,a,b\n1,2,3", &["\"1\"=[2, 3]"])]);
    check_chosen(&["pile size"], None, &[("Pile size\n4", &["[4]"])]);
}

#[test]
fn columns_chosen_by_their_numbers() {
    check_chosen(
        &["2", "3"],
        None,
        &[
            ("10,5,5\n1,2,3\n12,3,2,9\n13,6", &["[5, 5]", "[2, 3]", "[3, 2]", "!4:*columns"]),
            ("Club night\nx;NA;NA\ny;2;3", &["!2:*'NA'", "[2, 3]"]),
            ("id,coins,best\nx,2,3", &["\"x\"=[2, 3]"]),
            (",0,1,2,3\nx,5,6,7,8", &["\"x\"=[7, 8]"]),
        ],
    );
    check_chosen(&["2"], Some("1"), &[("Ann 4\nBen 5", &["\"Ann\"=[4]", "\"Ben\"=[5]"])]);
    check_chosen(&[], Some("1"), &[("Ann 4\nBo 5", &["\"Ann\"=[4]", "\"Bo\"=[5]"])]);
    check_chosen(&[], Some("2"), &[("4,x,5,6\n7,y", &["\"x\"=[4, 5, 6]", "\"y\"=[7]"])]);
}

#[test]
fn the_header_stays_the_header() {
    check_sheets(&[
        ("round,a,b\nr1,NA,NA\n2,2,3", &["\"r1\"=!2:*'NA'", "\"2\"=[2, 3]"]),
        ("a,b\nnone,none\n-,-\n2,3", &["!2:*'none'", "!3:*", "[2, 3]"]),
        ("id,a\nx,y\n7,4", &["\"x\"=!2:*'y'", "\"7\"=[4]"]),
        ("a,b\n---,---\n2,3", &["[2, 3]"]),
        ("Club night, week two\nid,a\n4,9", &["\"4\"=[9]"]),
        ("round,a,b\n7\n1,2,3\n7", &["!2:*columns", "\"1\"=[2, 3]", "!4:*columns"]),
        ("a,b\n1,\u{feff}\n4,0", &["[1]", "[4, 0]"]),
    ]);
}

#[test]
fn the_separator_holds_for_every_row() {
    check_sheets(&[
        ("a;b\n1;2\n2,5\n2 5", &["[1, 2]", "!3:*'2,5'", "[2, 5]"]),
        ("a\tb\n2,5\n[2,5]", &["!2:*'2,5'", "[2, 5]"]),
        ("sep=|\nid|piles\n1|2|3", &["\"1\"=[2, 3]"]),
    ]);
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
fn counts_beside_a_list_of_piles() {
    check_sheets(&[
        ("n,piles\n2,2 3\n3,2 3\n,4\nx,4", &["[2, 3]", "!3:*'n' is 3", "[4]", "!5:*'x'"]),
        ("Count;heaps\n3;1;2;3", &["[1, 2, 3]"]),
        ("n,piles\n0,", &["[]"]),
    ]);
}

#[test]
fn a_row_with_an_open_quote_reads_only_a_little_way_ahead() {
    for row in [r#"y","2"#, r#"y",a"b,"2"#, r#""2"#] {
        let text = format!("id,a\n{}", format!("{row}\n").repeat(500));
        let mut input =
            Trickle { bytes: text.as_bytes(), most: 1, rng: fastrand::Rng::with_seed(0) };
        let mut reader = Reader::new(&mut input, Layout::Auto).with_header(true);
        assert!(matches!(reader.read(), Ok(Some(record)) if record.piles().is_err()));
        drop(reader);
        assert!(text.len() - input.bytes.len() < 50, "{row}");
        assert_eq!(events(text.as_bytes(), Layout::Auto, true).len(), 500);
    }
}
