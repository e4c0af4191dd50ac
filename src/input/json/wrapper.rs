//! Objects like `{"cases":[…]}`, which have no position, and one array of records.

use crate::input::fields::{Fields, NAME_THE_PILES, Names, Value};
use crate::input::record::Record;
use crate::input::vocabulary::{Kind, is_any, words};
use crate::text::problem::{Hint, Problem};
use crate::text::quote::listed;

/// The keys whose name says that they hold a batch.
const BATCHES: &[&str] = &["cases", "tests", "examples", "positions", "records", "data"];

pub(super) const PANDAS_RECORDS: &str =
    "write one object for each position; in pandas, use to_json(orient='records')";

/// The key of the batch, if `object` wraps one. If that is unclear, it fails the record.
#[inline]
pub(super) fn batch_in(object: &Fields, record: &mut Record) -> Option<usize> {
    let (roles, names) = (object.roles, &object.roles.names);
    let is_array = |&key: &usize| names[key].is_own && object.value(key).elements().is_some();
    let mut arrays = (0..names.len()).filter(is_array);
    let elements = |key| object.value(key).elements().into_iter().flatten().map(Value::written);
    let first_of = |key: usize| elements(key).find(|&json| json != "null").unwrap_or_default();
    let batches =
        Vec::from_iter(arrays.clone().filter(|&key| first_of(key).starts_with(['[', '{'])));
    let has_batch_name = |key: usize| is_any(&names[key].text, BATCHES);
    let Some((&batch, others)) = batches.split_first() else {
        return arrays.find(|&key| has_batch_name(key) && elements(key).next().is_none());
    };
    let name = names.label(batch);
    let has_arrays = !object.value(batch).written().contains('{');
    // The array may as well be the moves or the log of a record whose piles have another key.
    let has_numbers = |key: usize| !roles.games.contains(&key) && !object.integers(key).is_empty();
    let is_aside = matches!(names[batch].meaning.kind, Kind::Game | Kind::Moves)
        || roles.kept.contains(&Some(batch));
    let may_be_log = has_arrays && is_aside
        || roles.piles.len() > 1 && has_numbers(roles.piles[0])
        || arrays.clone().any(|key| {
            has_numbers(key) && (has_arrays || names[key].meaning.kind == Kind::Unknown)
        });
    record.fail(if !others.is_empty() {
        several_batches(batches, names)
    } else if has_arrays && !names.called("columns").is_empty() {
        Problem::new(format!("{name} holds the rows of a table, whose headings are in 'columns'"))
            .hint(PANDAS_RECORDS)
    } else if may_be_log && !has_batch_name(batch) {
        let piles = if roles.piles.is_empty() {
            Vec::from_iter(arrays.find(|&key| has_numbers(key)))
        } else {
            roles.piles.clone()
        };
        let rename =
            format!("pipe the input through jq '.cases = {0} | del({0})'", jq_path(batch, names));
        Problem::new(format!("{name} could be a batch of positions, or just part of one record"))
            .hint(names.as_piles(&piles).unwrap_or(NAME_THE_PILES.into()))
            .hint(Hint::to(format!("solve each item of {name}")).step(rename))
    } else {
        return Some(batch);
    });
    None
}

/// The error for a wrapper with several `batches`. Its hints keep one each, first those named like `cases`.
fn several_batches(mut batches: Vec<usize>, names: &Names) -> Problem {
    const MOST_DELETED: usize = 16;

    let keys = listed(batches.iter().map(|&key| names.label(key)));
    let problem = Problem::new(format!("{keys} could each be the list of positions to solve"));
    if batches.len() > MOST_DELETED {
        return problem.hint("pick one with jq, as in jq .cases");
    }
    let is_like_cases = |word: &str| is_any(word, BATCHES) || is_any(word, &["test", "case"]);
    batches.sort_by_key(|&key| !words(&names[key].text).any(is_like_cases));
    problem.with_hints(batches.iter().map(|&kept| {
        let others = batches.iter().filter(|&&key| key != kept).map(|&key| jq_path(key, names));
        let command =
            format!("pipe the input through jq 'del({})'", Vec::from_iter(others).join(", "));
        Hint::to(format!("solve only {}", names.label(kept))).step(command)
    }))
}

fn jq_path(key: usize, names: &Names) -> String {
    format!(".{}", names.path(key, jq_key))
}

/// How jq spells the `key` after its dot.
pub(super) fn jq_key(key: &str) -> String {
    let is_name = key.starts_with(|c: char| c.is_ascii_alphabetic())
        && key.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    let is_printable = key.chars().all(|c| c.is_alphanumeric() || " _-.:".contains(c));
    match key {
        _ if key.len() > 100 || !is_printable => "KEY".into(),
        _ if is_name => key.into(),
        _ => format!("\"{key}\""),
    }
}
