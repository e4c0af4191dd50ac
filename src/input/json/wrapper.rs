//! Objects like `{"cases":[…]}`, which have no position, and one array of records.

use crate::input::fields::{Fields, Value};
use crate::input::record::Record;
use crate::input::vocabulary::{Kind, is_any};
use crate::text::quote::listed;

/// The keys whose name says that they hold a batch.
const BATCHES: &[&str] = &["cases", "tests", "examples", "positions", "records", "data"];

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
    let (name, path) = (names.label(batch), |key: usize| format!(".{}", names.path(key, jq_key)));
    let has_arrays = !object.value(batch).written().contains('{');
    // The array may as well be the moves or the log of a record whose piles have another key.
    let has_numbers = |key: usize| !roles.games.contains(&key) && !object.integers(key).is_empty();
    let is_aside = matches!(names[batch].meaning.kind, Kind::Game | Kind::Moves)
        || roles.kept.contains(&Some(batch));
    let may_be_log = has_arrays && is_aside
        || roles.piles.len() > 1 && has_numbers(roles.piles[0])
        || arrays.any(|key| {
            has_numbers(key) && (has_arrays || names[key].meaning.kind == Kind::Unknown)
        });
    record.fail(if !others.is_empty() {
        let keys = listed(batches.iter().map(|&key| names.label(key)));
        let others = Vec::from_iter(others.iter().take(8).map(|&key| path(key))).join(", ");
        format!("{keys} each hold a batch; for {name} alone, use jq 'del({others})'")
    } else if has_arrays && !names.called("columns").is_empty() {
        format!(
            "{name} has rows under 'columns'; write objects, as pandas does for orient='records'"
        )
    } else if may_be_log && !has_batch_name(batch) {
        let rename = format!("jq '.cases = {0} | del({0})'", path(batch));
        format!(
            "{name} may hold a batch; if so, use {rename}; if not, name the piles with --columns"
        )
    } else {
        return Some(batch);
    });
    None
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
