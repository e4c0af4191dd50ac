//! Pieces of the input, and counts, made fit for a message.

/// The most characters of input that a message repeats.
const LONGEST: usize = 40;

/// The same for a line that was skipped, which the user must be able to recognise.
const LONGEST_LINE: usize = 200;

/// `text` in quotes, clipped, with control and invisible characters escaped.
///
/// ```
/// assert_eq!(primenim::input::quote("a\tb"), r"'a\tb'");
/// ```
pub fn quote(text: &str) -> String {
    clipped(text, LONGEST)
}

/// Like [`quote`], but long enough for the whole of an ordinary line.
pub(crate) fn quote_line(text: &str) -> String {
    clipped(text.trim(), LONGEST_LINE)
}

fn clipped(text: &str, longest: usize) -> String {
    let mut quoted = String::from('\'');
    for (count, character) in text.chars().enumerate() {
        if count == longest || quoted.len() > longest + LONGEST {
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

/// "a, b and c", cut short if they are many.
pub(crate) fn listed(mut names: impl Iterator<Item = String>) -> String {
    const MOST: usize = 8;

    let mut words: Vec<String> = names.by_ref().take(MOST).collect();
    if let more @ 1.. = names.count() {
        words.push(format!("{more} more"));
    }
    joined(&words, "and")
}

/// `word` as it must be typed in a shell.
pub(crate) fn shell_word(word: &str) -> String {
    let is_safe = word.chars().all(|c| c.is_alphanumeric() || ",._-/".contains(c));
    if is_safe { word.into() } else { format!("'{}'", word.replace('\'', r"'\''")) }
}

/// "1 pile", "2 piles".
pub(crate) fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// "a, b or c".
pub(crate) fn either(choices: &[impl ToString]) -> String {
    joined(&choices.iter().map(ToString::to_string).collect::<Vec<_>>(), "or")
}

pub(crate) fn joined(words: &[String], conjunction: &str) -> String {
    match words.split_last() {
        Some((last, others @ [_, ..])) => format!("{} {conjunction} {last}", others.join(", ")),
        _ => words.concat(),
    }
}
