//! From one sound JSON value to its fields.

use std::collections::HashSet;

use crate::input::fields::{FieldReader, Roles, Value, json_parts, json_string};
use crate::input::record::Record;
use crate::input::source::Stop;
use crate::text::quote::quote;

/// Bounds the memory for finding a repeated key.
const MOST_KEYS: usize = 100_000;

pub(super) fn read(json: &str, fields: &mut FieldReader, record: &mut Record) -> Result<(), Stop> {
    if json.starts_with('[') {
        return fields.read(&Roles::of_keys(vec!["piles".into()]), |_| Value::Json(json), record);
    }
    if !json.starts_with('{') {
        record.fail(format!("a position is an array or an object, not {}", quote(json)));
        return Ok(());
    }
    let mut parts = json_parts(json);
    let (mut keys, mut values, mut seen) = (Vec::new(), Vec::new(), HashSet::new());
    while let (Some(key), Some(value)) = (parts.next(), parts.next()) {
        let key = json_string(key).unwrap_or(key.into()).into_owned();
        if keys.len() == MOST_KEYS {
            record.fail(format!("the object has more than the limit of {MOST_KEYS} keys"));
            break;
        } else if !seen.insert(key.to_lowercase()) {
            record.fail(format!("the key {} is repeated", quote(&key)));
        }
        keys.push(key);
        values.push(value);
    }
    let roles = Roles::of_keys(keys);
    if let [first, second, ..] = roles.piles[..] {
        record.fail(roles.given_twice(first, second));
    }
    fields.read(&roles, |key| Value::Json(values[key]), record)
}
