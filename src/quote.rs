//! Pieces of the input, made fit for a message.

/// The most characters of input that a message repeats.
const LONGEST: usize = 40;

/// `text` in quotes, clipped, with control and invisible characters escaped.
///
/// ```
/// assert_eq!(primenim::input::quote("a\tb"), r"'a\tb'");
/// ```
pub fn quote(text: &str) -> String {
    let mut quoted = String::from('\'');
    for (count, character) in text.chars().enumerate() {
        if count == LONGEST || quoted.len() > 2 * LONGEST {
            quoted.push('…');
            break;
        }
        match character {
            '\'' | '"' | '\\' => quoted.push(character),
            _ => quoted.extend(character.escape_debug()),
        }
    }
    quoted + "'"
}

/// Like [`quote`], for bytes that need not be UTF-8.
pub(crate) fn quote_bytes(bytes: &[u8]) -> String {
    quote(&String::from_utf8_lossy(&bytes[..bytes.len().min(4 * LONGEST + 4)]))
}
