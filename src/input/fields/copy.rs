//! Copying a field for the output, as JSON on one line.

use super::value::Value;
use crate::input::source::{Stop, make_room_to_copy};

/// Appends `value` to `out`: JSON as it was written, and a cell as a string.
#[inline(always)]
pub(super) fn copy(value: Value, out: &mut String) -> Result<(), Stop> {
    make_room_to_copy(value.written())?;
    match value {
        Value::Json(json) if json.starts_with(['[', '{']) && json.contains('\n') => {
            push_without_space(out, json)
        }
        Value::Json(json) => out.push_str(json),
        cell => push_as_string(out, &cell.text()),
    }
    Ok(())
}

#[inline]
fn push_as_string(out: &mut String, text: &str) {
    if text.bytes().any(|byte| matches!(byte, b'"' | b'\\' | ..b' ')) {
        *out += &serde_json::Value::from(text).to_string();
    } else {
        out.reserve(text.len() + 2);
        out.push('"');
        out.push_str(text);
        out.push('"');
    }
}

/// Appends a JSON value without the space between its tokens.
fn push_without_space(out: &mut String, json: &str) {
    let (mut is_in_string, mut is_escaped) = (false, false);
    for character in json.chars() {
        is_in_string ^= character == '"' && !is_escaped;
        is_escaped = character == '\\' && !is_escaped;
        if is_in_string || !character.is_ascii_whitespace() {
            out.push(character);
        }
    }
}
