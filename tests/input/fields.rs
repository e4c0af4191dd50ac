//! Seeded records with known piles, and further fields whose names are in none of the word lists, or near them.

use fastrand::Rng;
use serde_json::{Value, json};

use super::*;

const HOLDERS: [&[&str]; 12] = [
    &["piles"],
    &["Stones"],
    &["position"],
    &["input"],
    &["n"],
    &["Pile size"],
    &["initial_heaps"],
    &["Pile 1", "Pile 2", "Pile 3"],
    &["First heap", "Second heap"],
    &["a", "b", "c"],
    &["V1", "V2"],
    &["Haufen A", "Haufen B"],
];

/// A name that no list has: those have no `q` before a consonant.
fn strange_name(rng: &mut Rng) -> String {
    let tail: String = (0..rng.usize(4..8)).map(|_| rng.lowercase()).collect();
    format!("{}qz{tail}", rng.choice(["", "my ", "Gr_"]).unwrap())
}

/// Series in which one name is changed to a near one.
const SERIES: [[&str; 3]; 4] = [
    ["Pile 1", "Pile 2", "Pile 3"],
    ["heap_1", "heap_2", "heap_3"],
    ["Stack A", "Stack B", "Stack C"],
    ["First pile", "Second pile", "Third pile"],
];

/// `name` as people vary it: misspelt, cut short, in the plural, or with more words.
fn near_name(rng: &mut Rng, name: &str) -> String {
    let start = name.to_lowercase().find(['p', 'h', 's']).filter(|_| !name.contains(" pile"));
    let start = start.unwrap_or_else(|| name.len() - 4);
    let end = start + name[start..].find([' ', '_']).unwrap_or(4);
    let mut word = name[start..end].to_owned();
    let at = rng.usize(1..word.len() - 1);
    match rng.u8(..7) {
        0 => drop(word.remove(at)),
        1 => word.insert(at, rng.lowercase()),
        2 => {
            let moved = word.remove(at);
            word.insert(at + 1, moved)
        }
        3 => word.truncate(1),
        4 => word += "s",
        5 => word += rng.choice([" size", " value", " (max)", " limit"]).unwrap(),
        _ => word = rng.choice(["Stones", "Value", "Score", "Max", "Weight"]).unwrap().into(),
    }
    [&name[..start], &word, &name[end..]].concat()
}

fn numbers(rng: &mut Rng, count: usize) -> Vec<u64> {
    (0..count).map(|_| rng.u64(..100)).collect()
}

/// The fields in order, and the piles of those that hold the position.
fn record(rng: &mut Rng, is_near: bool) -> (Vec<(String, Value)>, Vec<u64>) {
    let mut names: Vec<String> =
        rng.choice(HOLDERS).unwrap().iter().map(|&name| name.into()).collect();
    if rng.u8(..4) == 0 {
        names = vec![strange_name(rng)];
    }
    if is_near {
        names = rng.choice(SERIES).unwrap().map(String::from).into();
        let changed = rng.usize(..3);
        names[changed] = near_name(rng, &names[changed]);
    }
    let is_list = names.len() == 1 && rng.bool();
    let piles = numbers(rng, if is_list { 3 } else { names.len() });
    let value = |&pile: &u64| if is_list { json!(piles) } else { json!(pile) };
    let mut fields: Vec<_> = names.into_iter().zip(piles.iter().map(value)).collect();
    for _ in 0..rng.usize(..4) {
        let other = match rng.u8(..6) {
            0 => json!(rng.u64(..100)),
            1 => json!(numbers(rng, 3)),
            2 => json!(rng.choice(["Lucas", "odd", "2026-01-02", "misère", "classic"])),
            3 => json!(2.5),
            4 => json!(true),
            _ => Value::Null,
        };
        fields.insert(rng.usize(..=fields.len()), (strange_name(rng), other));
    }
    (fields, piles)
}

fn as_json(fields: &[(String, Value)]) -> String {
    let members: Vec<_> = fields.iter().map(|(name, value)| format!("{name:?}:{value}")).collect();
    format!("{{{}}}", members.join(","))
}

fn as_csv(fields: &[(String, Value)]) -> String {
    let cell = |value: &Value| {
        value.to_string().replace("null", "").replace(['[', ']', '"'], "").replace(',', " ")
    };
    let names: Vec<_> = fields.iter().map(|field| field.0.clone()).collect();
    let cells: Vec<_> = fields.iter().map(|field| cell(&field.1)).collect();
    format!("id,{}\nr,{}\n", names.join(","), cells.join(","))
}

/// The one event of `text`, with the `options` of a hint.
fn read(text: &str, options: &str) -> String {
    let with_options: Options = &|reader| {
        let reader = reader.with_ids(false).with_columns(columns_in(options));
        let reader = reader.with_game_chosen(options.contains("--game"));
        reader.with_convention_chosen(options.contains("misere"))
    };
    let [event] = events_with(text.as_bytes(), Layout::Auto, with_options).try_into().expect(text);
    event
}

/// The `--columns` among some `options`, as a shell and the command would read it.
fn columns_in(options: &str) -> Vec<String> {
    let Some((_, rest)) = options.split_once("--columns ") else { return Vec::new() };
    rest.split(" --").next().unwrap().trim_matches('\'').split(',').map(String::from).collect()
}

/// What the fields with these `names` hold; `None` if a pile is not whole.
fn piles_under(fields: &[(String, Value)], names: &[String]) -> Option<Vec<u64>> {
    let value = |name: &String| &fields.iter().find(|field| field.0 == *name).unwrap().1;
    let items = |value: &Value| value.as_array().cloned().unwrap_or(vec![value.clone()]);
    names.iter().map(value).flat_map(items).map(|item| item.as_u64()).collect()
}

#[test]
fn a_record_gives_its_piles_or_an_error_whose_hints_read_what_they_say() {
    let rng = &mut Rng::with_seed(56);
    let (mut answered, mut cured) = (0, 0);
    for _ in 0..3000 {
        let is_near = rng.u8(..3) == 0;
        let (fields, piles) = record(rng, is_near);
        let piles = format!("{piles:?}");
        for text in [as_json(&fields), as_csv(&fields)] {
            let message = read(&text, "");
            if message.starts_with('[') {
                assert_eq!(message, piles, "{text}");
                answered += 1;
                continue;
            }
            let mut readings = Vec::new();
            for (_, options) in
                message.split("; hint: ").filter_map(|hint| hint.split_once("add: "))
            {
                let (found, columns) = (read(&text, options), columns_in(options));
                let named = format!("{:?}", piles_under(&fields, &columns).unwrap());
                assert_eq!(
                    &found,
                    if columns.is_empty() { &piles } else { &named },
                    "{text}\n{message}"
                );
                readings.push(found);
            }
            // The right option may be lacking among piles with no known name, or beside other numbers.
            let is_cured = readings.contains(&piles);
            let has_more_numbers = fields.iter().any(|(name, value)| {
                name.contains("qz") && (value.is_number() || value.is_array())
            });
            assert!(
                is_cured || message.contains("unclear where") || is_near && has_more_numbers,
                "{text}\n{message}"
            );
            cured += usize::from(is_cured);
        }
    }
    assert!(answered > 1200 && cured > 1200, "{answered} {cured}");
}
