//! Seeded spreadsheets.

use fastrand::Rng;

use super::*;

#[test]
fn any_table_that_the_csv_crate_writes_reads_back() {
    let rng = &mut fastrand::Rng::with_seed(52);
    let marks: Vec<char> = "ab7 é,;\t\"\n#='\\".chars().collect();
    for _ in 0..1500 {
        let mut headings =
            rng.choice([vec!["id", "p1", "p2", "notes"], vec!["id", "piles", "notes"]]).unwrap();
        rng.shuffle(&mut headings);
        let style = rng
            .choice([
                csv::QuoteStyle::Necessary,
                csv::QuoteStyle::Always,
                csv::QuoteStyle::NonNumeric,
            ])
            .unwrap();
        let end = rng.choice([csv::Terminator::CRLF, csv::Terminator::Any(b'\n')]).unwrap();
        let delimiter = rng.choice(*b",;\t").unwrap();
        let mut writer = csv::WriterBuilder::new()
            .delimiter(delimiter)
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
            // Space around an id counts only within quotes.
            let is_quoted = !matches!(style, csv::QuoteStyle::Necessary)
                || id.contains(['"', '\n', char::from(delimiter)]);
            let id = if is_quoted { &id } else { id.trim() };
            let id =
                if id.is_empty() { "".into() } else { format!("{}=", serde_json::Value::from(id)) };
            expected.push(format!("{id}{piles:?}"));
        }
        let table = writer.into_inner().unwrap();
        let found = events(&table, Layout::Auto, false);
        assert_eq!(found, expected, "{:?}", String::from_utf8_lossy(&table));
    }
}

/// Cells of every kind, bad ones included. None opens a quote that a later row could close.
const CELLS: &str = r#"4|17|0|007|+4|1e+3|2 3|"2 3"|"5"|[2 3]|2,5|"1,250"|-1||NA|none|x y|#N/A|"a ""b"""|nim|yes|id|Total|"x
y""#;

#[test]
fn each_row_has_one_record_and_reads_the_same_anywhere() {
    let rng = &mut Rng::with_seed(55);
    let cells: Vec<&str> = CELLS.split('|').collect();
    let mut compared = 0;
    for _ in 0..2000 {
        let mut headings = rng.choice([vec!["p1", "p2"], vec!["piles", "id"]]).unwrap();
        let count = rng.usize(..3);
        headings.extend(
            rng.choose_multiple(["round", "game", "misere", "notes", "value", "count"], count),
        );
        rng.shuffle(&mut headings);
        let delimiter = rng.choice([",", ";", "\t"]).unwrap();
        let quote = rng.choice(["", "", "\""]).unwrap();
        let header: Vec<String> = headings.iter().map(|h| format!("{quote}{h}{quote}")).collect();
        // The records of these rows, without the numbers of their lines.
        let read = |rows: &[String]| -> Vec<String> {
            let text = format!("{}\n{}", header.join(delimiter), rows.join("\n"));
            let unnumbered = |event: String| match event.split_once('!') {
                // An earlier row with a list may change the doubt about a field, but not which field it is.
                Some((id, rest)) => format!("{id}!{}", rest.split(' ').nth(1).unwrap()),
                None => event,
            };
            events(text.as_bytes(), Layout::Auto, false).into_iter().map(unnumbered).collect()
        };
        let row = |_| {
            let width = if rng.bool() { header.len() } else { rng.usize(1..header.len() + 3) };
            let mut row: Vec<&str> = (0..width).map(|_| *rng.choice(&cells).unwrap()).collect();
            // Text that is wider than the header may be a later header, and an empty row is skipped.
            if width > header.len() || row[0].is_empty() || row.contains(&"2,5") {
                row[0] = rng.choice(["4", "\"5\"", "-1"]).unwrap();
            }
            row.join(delimiter)
        };
        let rows: Vec<String> = (0..5).map(row).collect();
        let alone: Vec<String> = rows.chunks(1).flat_map(read).collect();
        assert_eq!(alone.len(), rows.len(), "{header:?} {rows:?} {alone:#?}");
        assert_eq!(read(&rows), alone, "{header:?} {rows:?}");
        compared += alone.iter().filter(|record| !record.contains('!')).count();
    }
    assert!(compared > 300, "{compared}");
}
