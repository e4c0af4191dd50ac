//! Batches as data sets have them: wrappers, `input`, positions as text, and chosen or kept fields.

use fastrand::Rng;

use super::*;

#[test]
fn an_object_with_one_list_of_records_is_a_batch() {
    check(
        Layout::Auto,
        false,
        &[
            (
                "{\"cases\":[\n{\"n\":4},\nnull,\n[2,3]\n],\"by\":\"me\"}\n[9]",
                &["[4]", "!3:*null", "[2, 3]", "[9]"],
            ),
            (
                r#"{"all":[[4],{"n":5,"game":"nim","misere":false,"k":1}],"game":"cube","misere":true} [6]"#,
                &["[4] <cube> Misere", "[5] <nim> Normal", "[6]"],
            ),
            (
                r#"[{"game":"nim","sets":[{"cases":[[1]]},{"game":"cube","cases":[[2]]},[3]]},[4]]"#,
                &["[1] <nim>", "[2] <cube>", "[3] <nim>", "[4]"],
            ),
            (r#"{"input":{"cases":[[4]]},"size":1}"#, &["[4]"]),
            (r#"{"S":[1,3],"cases":[[4]]}"#, &["!1:*'S'*could list how many"]),
            (r#"{"gmae":"nim","cases":[[4]]}"#, &["!1:*rename it to 'game'"]),
            (r#"{"k":3,"end":"misere","cases":[{"n":4,"x":2}]}"#, &["!1:*'k'*'end'*--columns n"]),
            (r#"{"columns":["id","a"],"data":[[7,4]]}"#, &["!1:*'columns'*records"]),
            (r#"{"pile_count":1,"tests":[{"n":9}]}"#, &["[9]"]),
            (
                r#"{"max_take":3,"cases":[[4],{"n":5,"game":"nim"}]}"#,
                &["!1:*'max_take'", "[5] <nim>"],
            ),
            (r#"{"title":"Misère week","cases":[[4]]}"#, &["!1:*'title'"]),
            (r#"{"game":"bogus","cases":[[4]]}"#, &["!1:*unknown game"]),
            (r#"{"a b":[[4]],"tests":[{"n":9}]}"#, &[r#"!1:*'a b' and 'tests'*jq 'del(.tests)'"#]),
            (
                r#"{"board":[3,4],"log":[[1,2]]}"#,
                &["!1:*'log' could be a batch*--columns board*jq"],
            ),
            (r#"{"expected":[0,1],"cases":[[2,3],[4]]}"#, &["[2, 3]", "[4]"]),
            (r#"{"start":9,"rules":[[1,3]]}"#, &["!1:*'rules' could be a batch"]),
            (r#"{"takes":[1,3],"all":[[4]]}"#, &["[4] <1,3>"]),
            (r#"{"cases":[]} {"tags":[]}"#, &["!1:*'tags'"]),
            (r#"{"piles":[4],"log":[{"by":"Ann"}]}"#, &["[4]"]),
            (r#"{"cases":[[4]]} x"#, &["[4]", "!1:*follows"]),
            (r#"{"coins":4,"best":1}"#, &["!1:*'coins'*add: --columns coins"]),
        ],
    );
}

#[test]
fn a_position_may_be_under_input_and_may_be_text() {
    for (record, expected) in [
        (r#"{"input":{"stones":[2,3],"id":7},"n":2}"#, "7=[2, 3]"),
        (r#"{"input":{"n":4,"k":2}}"#, "!1:*'input.k'"),
        (r#"{"input":{"n":4},"n":4}"#, "!1:*'n' is 4"),
        (r#"{"input":{"n":4},"size":9}"#, "[4]"),
        (r#"{"input":{"n":4,"size":9}}"#, "!1:*--columns input.n;"),
        (r#"{"input":{"n":2},"piles":[2,3],"game":"nim"}"#, "!1:*'piles' could hold"),
        (r#"{"n":2,"input":"stones = [2,3]"}"#, "!1:*'input' could hold piles"),
        (r#"{"input":"2 3 # easy"}"#, "[2, 3]"),
        ("input,model_a,model_b\n2 3,Bob,Bob", "[2, 3]"),
        ("input,a,b\n4,2,3", "!2:*'a' and 'b' could hold piles*--columns input"),
        (r#"{"piles":[4],"nim_sum":0,"proved":true,"game":"classic"}"#, "[4] <classic>"),
        (r#"{"piles":[4],"nim_sum":0,"proved":true,"max_take":3}"#, "!1:*'max_take'"),
        ("piles,nim_sum,proved,game\n4,0,true,classic", "[4] <classic>"),
        (r#"{"input":4}"#, "[4]"),
        (r#"{"input":"x","piles":[4]}"#, "[4]"),
        (r#"{"input":"stones = [2,3]\n"}"#, "[2, 3]"),
        (r#"{"piles":"2,3"}"#, "[2, 3]"),
        (r#"{"piles":"12,345"}"#, "!1:*one pile or 2"),
        (r#"{"n":"2 3"}"#, "[2, 3]"),
        (r#"{"input":"2\n2 3"}"#, "!1:*several lines"),
        (r#"{"input":""}"#, "!1:*no piles"),
        ("input;output\n2,3;1", "[2, 3]"),
        ("id,piles\nx,\"n = 4\"", "\"x\"=[4]"),
    ] {
        check(Layout::Auto, false, &[(record, &[expected])]);
    }
}

#[test]
fn options_name_keys() {
    check_with(
        Layout::Auto,
        &|reader| reader.with_columns(vec!["x".into(), "Rest".into()]).with_id("task".into()),
        &[
            (r#"{"rest":[3,9],"task":7,"id":1,"x":2,"k":1,"rule":"nim"}"#, &["7=[2, 3, 9] <nim>"]),
            (
                r#"{"all":[{"input":{"x":2,"rest":"[3]"}},{"x":2},[2,3]]}"#,
                &["[2, 3]", "!1:*'Rest'", "!1:*array"],
            ),
        ],
    );
}

#[test]
fn a_path_names_a_key_within_an_object() {
    check_with(
        Layout::Auto,
        &|reader| reader.with_columns(vec!["state.Heaps".into()]).with_id("room.no".into()),
        &[
            (r#"{"room":{"no":{"a":7}},"state":{"heaps":[2,3],"turn":5}}"#, &[r#"{"a":7}=[2, 3]"#]),
            (r#"{"state":{"heaps":[2,3]},"state.heaps":4}"#, &["[4]"]),
            (r#"{"state":{"heaps":[2,3],"misere":true}}"#, &["!1:*'state.misere'*--no-misere"]),
            (r#"{"state":{"heaps":[2]},"state":{"x":1}}"#, &["!1:*'state' appears twice"]),
            (r#"{"state":{"heaps":[2],"heaps":[3]}}"#, &["!1:*'state.heaps' appears twice"]),
            (
                r#"{"state":{"heaps":4}} {"state":4} {"state":{}}"#,
                &["[4]", "!1:*has no key", "!1:*has no key"],
            ),
        ],
    );
    for key in ["test", "result", "note"] {
        let record = format!(r#"{{"{key}":{{"piles":[1],"misere":true,"max_take":2}}}}"#);
        let columns: Options = &|reader| reader.with_columns(vec![format!("{key}.piles")]);
        check_with(Layout::Auto, columns, &[(&record, &["!1:*--game*--no-misere"])]);
    }
    let record = r#"{"n":4,"meta":{"size":3,"by":"Ann"}}"#;
    for (kept, expected) in [("meta.size", "[4]"), ("meta", "[4]"), ("meta.by", "!1:*'meta.size'")]
    {
        check_with(
            Layout::Auto,
            &|reader| reader.with_kept(vec![kept.into()]),
            &[(record, &[expected])],
        );
    }
}

#[test]
fn a_zip_file_is_refused_with_the_way_to_save_it() {
    check(
        Layout::Auto,
        true,
        &[("PK\x03\x04\n\0", &["stop:*CSV"]), ("PK,a,b\nx,2,3", &["[2, 3]"])],
    );
}

/// The piles and the two kept fields of each record.
fn read_kept(rng: &mut Rng, text: &str) -> Vec<(Vec<u64>, Vec<String>)> {
    let most = rng.choice([1, 7, 300, usize::MAX]).unwrap();
    let input = Trickle { bytes: text.as_bytes(), most, rng: rng.fork() };
    let mut reader = Reader::new(input, Layout::Auto).with_kept(vec!["seen".into(), "none".into()]);
    let mut records = Vec::new();
    while let Some(record) = reader.read().unwrap() {
        let piles = record.piles().unwrap_or_else(|error| panic!("{error}\n{text}"));
        records.push((piles.to_vec(), record.kept().take(2).map(String::from).collect()));
    }
    records
}

#[test]
fn every_shape_gives_back_its_positions_and_its_kept_fields() {
    const VALUES: [&str; 8] = [
        "1e400",
        "-0.50",
        "true",
        "null",
        r#""é\u00e9\n\"""#,
        "[1, [2,{}]]",
        r#"{"a" : "]"}"#,
        "18446744073709551616",
    ];

    let rng = &mut Rng::with_seed(57);
    for _ in 0..3000 {
        let gap = rng.choice(["", " ", "\n  "]).unwrap();
        let usual_shape = rng.u8(..7);
        let (mut records, mut expected) = (Vec::new(), Vec::new());
        for id in 0..rng.usize(1..6) {
            let piles: Vec<u64> =
                (0..rng.usize(1..5)).map(|_| rng.u64(..) >> rng.u32(..64)).collect();
            let list = piles.iter().map(u64::to_string).collect::<Vec<_>>();
            let array = format!("[{gap}{}]", list.join(&format!(",{gap}")));
            let position = match if rng.u8(..4) == 0 { rng.u8(..7) } else { usual_shape } {
                0 => format!(r#""id":"r{id}",{gap}"piles":{array}"#),
                1 => format!(r#""piles":{array},"game":"2,5,7","misere":{}"#, rng.bool()),
                2 => format!(r#""by":"Ann","score":0.25,"tags":["a",1],"stones":{gap}{array}"#),
                3 => format!(r#""input":{{{gap}"n":{},"heaps":{array}}}"#, piles.len()),
                4 => format!(r#""input":{array}"#),
                5 => format!(r#""input":"stones = {piles:?}""#),
                _ => format!(r#""piles":"{}""#, list.join(" ")),
            };
            let seen = rng.choice(VALUES).unwrap();
            records.push(format!(r#"{{{gap}{position},"seen":{gap}{seen}}}"#));
            expected.push((piles, vec![seen.to_owned(), "null".into()]));
        }
        let array = format!("[{gap}{}{gap}]", records.join(&format!(",{gap}")));
        for text in [
            records.join("\n"),
            format!(r#"{{"by":"me",{gap}"cases":{array},"version":1}}"#),
            array,
        ] {
            assert_eq!(read_kept(rng, &text), expected, "{text}");
        }
    }
}

#[test]
fn every_sheet_gives_back_its_kept_cells() {
    let rng = &mut Rng::with_seed(58);
    let marks: Vec<char> = "a7 é,;\"\n#='\\".chars().collect();
    for _ in 0..1000 {
        let delimiter = rng.choice(*b",;\t").unwrap();
        let mut writer = csv::WriterBuilder::new();
        writer.delimiter(delimiter).quote_style(csv::QuoteStyle::Always);
        let mut writer = writer.from_writer(Vec::new());
        writer.write_record([rng.choice(["input", "piles"]).unwrap(), "Seen"]).unwrap();
        let mut expected = Vec::new();
        for _ in 0..rng.usize(1..5) {
            let piles: Vec<u64> =
                (0..rng.usize(1..5)).map(|_| rng.u64(..) >> rng.u32(..64)).collect();
            let seen: String = (0..rng.usize(..6)).map(|_| rng.choice(&marks).unwrap()).collect();
            writer.write_record([&format!("{piles:?}"), &seen]).unwrap();
            expected.push((piles, vec![serde_json::Value::from(seen).to_string(), "null".into()]));
        }
        let text = String::from_utf8(writer.into_inner().unwrap()).unwrap();
        assert_eq!(read_kept(rng, &text), expected, "{text}");
    }
}
