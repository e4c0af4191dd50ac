//! Ordinary input that would get a wrong winner if a part of it were ignored.

use super::*;

#[track_caller]
fn check_in_prime_nim(cases: &[(&str, &[&str])]) {
    check_with(Layout::Auto, &|reader| reader.with_game_chosen(true).with_ids(false), cases);
}

#[test]
fn a_number_that_goes_with_the_piles_is_never_dropped() {
    for third in ["Piles 3", "P3", "Plie 3", "Pile 3 (max 10)", "Week 3", "third one"] {
        let sheet = format!("Pile 1,Pile 2,{third}\n2,3,4");
        check_in_prime_nim(&[(&sheet, &[&format!("!2: '{third}'*'Pile 1,Pile 2,{third}'")])]);
    }
    check_in_prime_nim(&[
        ("Pile 1,Plie 2,Pile 3\n2,3,4", &["!2: 'Plie 2'*"]),
        ("Plie 1,Pile 2,Pile 3\n2,3,4", &["!2: 'Plie 1'*"]),
        ("Pile 1,Pile 2,P3,P4\n2,3,4,5", &["!2: 'P3' and 'P4'*"]),
        ("heapA,heapB,haepC\n2,3,4", &["!2: 'haepC'*"]),
        ("min_pile,mid_pile,max_pile\n2,3,4", &["!2:*--columns min_pile,mid_pile,max_pile;"]),
        ("n,value1,value2\n2,2,3", &["!2:*--columns value1,value2;*--columns n;"]),
        ("Pile 1,Pile 2,Answer 3,Week,Team 2,Week 9,P3\n2,3,1,7,1,1,none", &["[2, 3]"]),
        ("n,score,max_piles\n2,2,3", &["[2]"]),
        (r#"{"n":[2,3],"value1":1,"value2":1,"max_pile":3}"#, &["[2, 3]"]),
    ]);
}

#[test]
fn a_list_or_an_object_under_the_name_of_an_id_counts() {
    check(
        Layout::Auto,
        false,
        &[
            (r#"{"n":2,"row":[2,3]}"#, &["!1: 'row'*--columns row;"]),
            ("n,row\n2,2 3", &["\"2 3\"=!2: 'row'*--columns row;"]),
            (r#"{"n":4,"case":{"misere":true}}"#, &["!1: 'case.misere'*--misere"]),
            (r#"{"n":4,"log":[[{"test":[{"max_take":2}]}]]}"#, &["!1:*--game"]),
            (r#"{"case":{"n":4}} {"row":[2,3]}"#, &["!1:*--columns case.n", "!1:*--columns row"]),
            (r#"{"id":[1,2],"n":4,"row":7,"name":"classic"}"#, &["[1,2]=[4]"]),
            (r#"{"id":{"row":[1,2]},"n":4,"notes":{"case":[3]}}"#, &[r#"{"row":[1,2]}=[4]"#]),
        ],
    );
    let named: Options = &|reader| reader.with_id("case".into()).with_ids(false);
    check_with(
        Layout::Auto,
        named,
        &[(r#"{"n":4,"case":{"misere":true}} {"n":4,"case":[1,2]}"#, &["[4]", "[4]"])],
    );
}

#[test]
fn the_name_of_another_game_is_not_passed_over() {
    let refused = [
        "type,stones\nkayles,9",
        "Kind of game;n\nDawson's Kayles;9",
        "mode: squares\n9",
        "Classic Nim\n9",
        "\"Classic Nim\",\"\"\n\"n\"\n9",
        "== Nim ==\n9",
        "Classic Nim tournament, 2026\n9",
        "Kayles\n9",
        "Kayles.\n9",
        "powers-of-2\n9",
        "Prime-power Nim\n9",
        "take 1..n/2\n9",
        "== Dawson's Chess ==\nn\n9",
        "Fibonacci Nim\n9",
        r#"{"name":"Kayles","cases":[{"n":9}]}"#,
        "Classic Nim:\n9",
        "type,stones\n1..3,9",
        r#"{"mode":"0.77","piles":[9]}"#,
        "NIM,,\nn\n9",
        r#"{"mode":"take 1..n/2","n":9}"#,
        r#"{"meta":{"question_type":"Fibonacci Nim"},"n":9}"#,
        r#"{"type":"prime,1","n":9}"#,
        r#"{"name":"Classic Nim","cases":[{"n":9}]}"#,
    ];
    for text in refused {
        let [event] = events(text.as_bytes(), Layout::Auto, false).try_into().unwrap();
        assert!(event.contains("add: --game prime"), "{text}: {event}");
        check_in_prime_nim(&[(text, &["[9]"])]);
    }
    for text in [
        "Prime Nim\n9",
        "Nim club\n9",
        "Prime Nim 2026\n9",
        "Classic Prime Nim\n9",
        "Primes 2026\n9",
        r#"{"name":"nim-1","cases":[[9]]}"#,
        r#"{"name":"2026-01","cases":[[9]]}"#,
        "Odd one out\n9",
        "Grundy values\n9",
        "type,n\nprimes,9",
        "mode,n\neasy,9",
        "kind,n\nodd one out,9",
        "result_type,n\nkayles,9",
    ] {
        check(Layout::Auto, false, &[(text, &["[9]"])]);
    }
}

#[test]
fn the_first_hint_for_a_title_plays_the_game_that_it_names() {
    for (text, options) in [
        ("**Kayles**\n9", "--game Kayles"),
        ("Classic Nim puzzles\n9", "--game classic"),
        ("take 3..\n9", "--game 'take 3..'"),
        ("Misere Kayles\n9", "--game Kayles --misere"),
        ("Kayles (misère)\n9", "--game Kayles --misere"),
        (r#"{"name":"Misere Kayles","cases":[[9]]}"#, "--game Kayles --misere"),
        (r#"{"name":"Misere night","cases":[[9]]}"#, "--misere"),
    ] {
        let [event] = events(text.as_bytes(), Layout::Auto, false).try_into().unwrap();
        let first_hint = event.split("; hint: ").nth(1).unwrap();
        assert!(first_hint.ends_with(&format!("add: {options}")), "{text}: {event}");
    }
}

#[test]
fn a_game_that_is_a_lone_number_may_be_a_label() {
    check(
        Layout::Auto,
        false,
        &[
            (r#"{"piles":[5,6],"game":"42"}"#, &["!1:*--id game"]),
            (r#"{"game":" 42","cases":[[5,6]]}"#, &["!1:*--id game"]),
            (r#"{"piles":[5,6],"game":"Friday night"}"#, &["!1: unknown game*a game is*--id game"]),
            ("game,a,b,total\n1,2,3,5", &["!2:*--id game --columns a,b;"]),
            (r#"{"piles":[5],"game":"{42}"} {"piles":[5],"game":[42]}"#, &["[5] <42>", "[5] <42>"]),
            (r#"{"id":1,"game":"42","misere":false,"piles":[5]}"#, &["1=[5] <42> Normal"]),
            (r#"{"piles":[5],"game":"42","first_player_wins":false,"proved":true}"#, &["[5] <42>"]),
        ],
    );
}

#[test]
fn a_decimal_comma_is_in_doubt_with_an_exponent_as_without() {
    for layout in [
        "\"\";\"n\"\n\"1\";X",
        "a;b\nX;3",
        "a,b\n\"X\",3",
        "X;3",
        "X",
        "n,size\n4,\"X\"",
        "piles;size\n4 5;X",
        r#"{"a":"X","b":3}"#,
    ] {
        for number in ["2,5", "2,05", "1,250"] {
            let is_read = |cell: &str| {
                events(layout.replace('X', cell).as_bytes(), Layout::Auto, false)[0].ends_with(']')
            };
            for exponent in ["e+07", "E7", "e+00"] {
                assert_eq!(
                    is_read(&format!("{number}{exponent}")),
                    is_read(number),
                    "{layout} {number}{exponent}"
                );
            }
        }
    }
    for heading in ["n", "stones"] {
        check(
            Layout::Auto,
            false,
            &[(&format!("id;{heading}\nx;2,5e+07"), &["\"x\"=!2:*decimal comma"])],
        );
    }
}

#[test]
fn a_table_from_pandas_is_not_solved_column_by_column() {
    for table in [
        r#"{"pile1":{"0":2,"1":4},"pile2":{"0":3,"1":9}}"#,
        r#"{"input":{"0":2,"1":4},"expected":{"0":true,"1":true}}"#,
        r#"{"3":{"a":2,"b":3},"7":{"a":4,"b":9}}"#,
    ] {
        let [event] = events(table.as_bytes(), Layout::Auto, false).try_into().unwrap();
        assert!(event.contains("orient='records'") && !event.contains("--columns"), "{event}");
    }
    check(
        Layout::Auto,
        false,
        &[(r#"[{"0":2,"1":3},{"input":{"1":2,"2":4}}]"#, &["[2, 3]", "[2, 4]"])],
    );
}
