//! Seeded properties of all the forms together.

use fastrand::Rng;

use super::*;

fn positions(rng: &mut Rng) -> Vec<Vec<u64>> {
    let position =
        |rng: &mut Rng| (0..rng.usize(1..6)).map(|_| rng.u64(..) >> rng.u32(..64)).collect();
    (0..rng.usize(1..6)).map(|_| position(rng)).collect()
}

fn spell(rng: &mut Rng, pile: u64) -> String {
    match rng.u8(..10) {
        0 => format!("+{pile}"),
        1 if pile < 1 << 53 => format!("{pile}.0"),
        2 if pile < 1 << 53 => format!("{pile:e}"),
        3 if pile > 0 => format!("{pile}0e-1"),
        4 => format!("2^64-{}", (1_u128 << 64) - u128::from(pile)),
        5 => format!("{}_{}", pile / 10, pile % 10),
        _ => pile.to_string(),
    }
}

fn text_line(rng: &mut Rng, piles: &[u64]) -> String {
    let quote = rng.choice(["", "", "\"", "'"]).unwrap();
    let cells: Vec<String> =
        piles.iter().map(|&pile| format!("{quote}{}{quote}", spell(rng, pile))).collect();
    let (open, close) = rng
        .choice([("", ""), ("", ""), ("(", ")"), ("stones = [", "]"), (" ", " # note")])
        .unwrap();
    format!("{open}{}{close}", cells.join(rng.choice([" ", ",", ", ", ";", "\t", "  "]).unwrap()))
}

fn json_value(rng: &mut Rng, piles: &[u64], gap: &str) -> String {
    let plain = rng.bool();
    let cells: Vec<String> = piles
        .iter()
        .map(|&pile| if plain { pile.to_string() } else { format!("\"{}\"", spell(rng, pile)) })
        .collect();
    let array = format!("[{gap}{}]", cells.join(&format!(",{gap}")));
    match rng.u8(..4) {
        0 => format!("{{\"piles\":{gap}{array}}}"),
        1 => format!("{{{gap}\"N\":{},\"stones\":{array},\"game\":null}}", piles.len()),
        _ => array,
    }
}

/// The text as some program would save it.
fn save(rng: &mut Rng, text: &str) -> Vec<u8> {
    let text = format!("{text}{}", rng.choice(["", "\n", "\n\n"]).unwrap())
        .replace('\n', rng.choice(["\n", "\r\n", "\r"]).unwrap());
    let marked = format!("\u{feff}{text}");
    match rng.u8(..5) {
        0 => marked.into_bytes(),
        1 => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        2 => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        _ => text.into_bytes(),
    }
}

fn read(rng: &mut Rng, text: &str, layout: Layout) -> Vec<String> {
    events(&save(rng, text), layout, false)
}

#[test]
fn every_form_of_a_batch_reads_alike() {
    let rng = &mut Rng::with_seed(50);
    for _ in 0..1500 {
        let positions = positions(rng);
        let mut expected: Vec<String> =
            positions.iter().map(|piles| format!("{piles:?}")).collect();
        let mut each = |write: &mut dyn FnMut(&mut Rng, &[u64]) -> String| -> Vec<String> {
            positions.iter().map(|piles| write(rng, piles)).collect()
        };
        let lines = each(&mut text_line).join("\n");
        // Only `--input lines` tells `12,345` from one number.
        let spaced = |rng: &mut Rng, piles: &[u64]| text_line(rng, piles).replace(',', ", ");
        let counted =
            each(&mut |rng, piles| format!("{}\n{}", piles.len(), spaced(rng, piles))).join("\n");
        let compact = each(&mut |rng, piles| json_value(rng, piles, ""));
        let spread = each(&mut |rng, piles| {
            let gap = rng.choice(["", " ", "\n", "\n  "]).unwrap();
            json_value(rng, piles, gap)
        });
        for (text, layout) in [
            (lines.clone(), Layout::Lines),
            (counted.clone(), Layout::Counted),
            (format!("{}\n{counted}", positions.len()), Layout::Tests),
            (compact.join("\n"), Layout::Auto),
            (spread.join("\n"), Layout::Json),
            (format!("[{}]", compact.join(",")), Layout::Auto),
            (format!("[{}\n]", spread.join(",\n")), Layout::Auto),
            (format!("[\n{}]", spread.join("\n,")), Layout::Auto),
        ] {
            assert_eq!(read(rng, &text, layout), expected, "{text}");
        }
        expected = vec![format!("{:?}", positions.concat())];
        assert_eq!(read(rng, &lines.replace(',', ", "), Layout::Whole), expected, "{lines}");
    }
}

#[test]
fn one_bad_record_changes_no_other_line() {
    let rng = &mut Rng::with_seed(51);
    for _ in 0..6000 {
        let (positions, json) = (positions(rng), rng.bool());
        let mut lines: Vec<String> = positions
            .iter()
            .map(|piles| if json { json_value(rng, piles, "") } else { text_line(rng, piles) })
            .collect();
        let bad = rng.usize(..lines.len());
        let at = rng.usize(2..lines[bad].len().max(3));
        match (json, rng.bool()) {
            (true, true) => lines[bad].truncate(at),
            (true, false) => lines[bad].insert_str(at, "\t\"\\x"),
            (false, _) => lines[bad].insert_str(
                0,
                rng.choice(["1x ", "-1 ", "#N/A,", "2.5 ", "1,000 ", "1) "]).unwrap(),
            ),
        }
        let text = lines.join("\n");
        let found = read(rng, &text, if json { Layout::Auto } else { Layout::Lines });
        assert_eq!(found.len(), positions.len(), "{text}\n{found:#?}");
        for (index, (event, piles)) in found.iter().zip(&positions).enumerate() {
            let expected =
                if index == bad { format!("!{}:", bad + 1) } else { format!("{piles:?}") };
            assert!(event.starts_with(&expected), "{text}\n{found:#?}");
        }
    }
}
