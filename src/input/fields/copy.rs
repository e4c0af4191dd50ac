//! Copying a field for the output, as JSON on one line.

use super::value::Value;
use crate::input::source::{Stop, make_room_to_copy};
use crate::text::quote::{NOT_UTF8, quote};

/// Appends `value` to `out`: JSON as it was written, and a cell as a string. If it is not UTF-8, this
/// appends nothing, and gives the cause.
#[inline]
pub(super) fn copy(value: Value, out: &mut String) -> Result<Option<String>, Stop> {
    let written = value.written();
    // Most are short, and need no closer look.
    let is_plain = written.bytes().all(|byte| matches!(byte, b' '..0x80));
    make_room_to_copy(written)?;
    if !is_plain && written.contains(NOT_UTF8) {
        return Ok(Some(format!("{} cannot be copied to the output", quote(&value.text()))));
    }
    match value {
        Value::Json(json) if is_plain || !json.contains('\n') => out.push_str(json),
        Value::Json(json) => push_without_space(out, json),
        cell => push_as_string(out, &cell.text()),
    }
    Ok(None)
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
