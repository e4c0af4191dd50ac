//! Telling a comment from a spreadsheet's error cell.

use std::borrow::Cow;

use super::decode::BOM;

/// Error cells that do not end in `!` or `?`, in English and the commonest translations.
const BARE_ERRORS: [&[u8]; 9] =
    [b"N/A", b"NA", b"NV", b"N/D", b"N/B", b"N/V", b"GETTING_DATA", b"ERROR", "Н/Д".as_bytes()];

/// Whether the `#` at `at` begins a comment.
pub(super) fn is_comment(line: &[u8], at: usize) -> bool {
    line[..at].last().is_none_or(u8::is_ascii_whitespace) && !is_error_cell(line, at)
}

/// Whether the `#` at `at` begins `#N/A`, `#REF!` or one of their kin.
pub(super) fn is_error_cell(line: &[u8], at: usize) -> bool {
    /// No such cell is longer, and a line may hold any number of `#`.
    const LONGEST: usize = 64;

    let rest = &line[at + 1..line.len().min(at + LONGEST)];
    let len = rest.iter().position(|byte| b" \t,;\"')]".contains(byte)).unwrap_or(rest.len());
    let (word, next) = (&rest[..len], rest.get(len));
    if !word.is_empty() && word.iter().all(|&byte| byte == b'#') {
        // A number too wide for its column; without a delimiter beside it, a comment's rule.
        return matches!(next, Some(b'\t' | b',' | b';'))
            || next.is_none() && line[..at].ends_with(b"\t");
    }
    BARE_ERRORS.contains(&word)
        || matches!(word, [_, _, .., b'!' | b'?']) && !word.iter().any(u8::is_ascii_lowercase)
}

/// The line as text, without its comment.
pub(super) fn content(line: &[u8]) -> Cow<'_, str> {
    let line = line.strip_prefix(BOM).unwrap_or(line);
    let mut quoted = false;
    let comment = memchr::memchr2_iter(b'"', b'#', line).find(|&at| {
        quoted ^= line[at] == b'"';
        line[at] == b'#' && !quoted && is_comment(line, at)
    });
    let line = &line[..comment.unwrap_or(line.len())];
    // Old DOS programs end a file with Ctrl-Z.
    String::from_utf8_lossy(line.strip_suffix(b"\x1a").unwrap_or(line))
}
