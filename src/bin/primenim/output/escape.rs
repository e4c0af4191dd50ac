//! Text from the input, made safe for the output. A control character could drive a terminal.

use std::borrow::Cow;

/// `text` as a JSON string.
pub fn json_string(text: &str) -> String {
    safe_json(&serde_json::Value::from(text).to_string()).into()
}

/// The same JSON value, with escapes for the control characters that JSON allows in a string as
/// they are: DEL, and U+0080 to U+009F.
#[inline]
pub fn safe_json(json: &str) -> Cow<'_, str> {
    // In UTF-8, each of U+0080 to U+009F starts with the byte 0xc2.
    let may_have_controls = json.bytes().any(|byte| matches!(byte, 0x7f | 0xc2));
    if may_have_controls { escape_controls(json).into() } else { json.into() }
}

#[cold]
fn escape_controls(json: &str) -> String {
    let mut safe = String::new();
    for character in json.chars() {
        match character {
            '\u{7f}'..='\u{9f}' => safe += &format!("\\u{:04x}", u32::from(character)),
            _ => safe.push(character),
        }
    }
    safe
}

/// A record's id without JSON's quotes and escapes, if it is a string; otherwise as it was written.
pub fn plain_id(json: &str) -> Cow<'_, str> {
    match json.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
        Some(inside) if !inside.contains('\\') => inside.into(),
        Some(_) => serde_json::from_str::<String>(json).map_or(json.into(), Cow::Owned),
        None => json.into(),
    }
}

/// `text` with its control characters spelled out.
pub fn printable(text: &str) -> String {
    let spelled = |c: char| if c.is_control() { c.escape_debug().to_string() } else { c.into() };
    text.chars().map(spelled).collect()
}
