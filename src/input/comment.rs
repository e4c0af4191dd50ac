//! What readers skip: comments, which error cells like `#N/A` resemble, and marks like the BOM.

use std::ops::Range;

use super::source::{Source, Stop, is_space};

pub(super) const BOM: &str = "\u{feff}";

/// Error cells that do not end in `!` or `?`, in English and the commonest translations.
const BARE_ERRORS: [&[u8]; 9] =
    [b"N/A", b"NA", b"NV", b"N/D", b"N/B", b"N/V", b"GETTING_DATA", b"ERROR", "Н/Д".as_bytes()];

/// Whether the `#` at `at` begins a comment.
pub(super) fn is_comment(line: &str, at: usize) -> bool {
    line.as_bytes()[..at].last().is_none_or(u8::is_ascii_whitespace) && !is_error_cell(line, at)
}

/// Whether the `#` at `at` begins `#N/A`, `#REF!` or one of their kin.
pub(super) fn is_error_cell(line: &str, at: usize) -> bool {
    /// No error cell is longer. The bound limits the work, as a line may hold any number of `#`.
    const LONGEST: usize = 64;

    let line = line.as_bytes();
    let rest = &line[at + 1..line.len().min(at + LONGEST)];
    let len = rest.iter().position(|byte| b" \t,;\"')]".contains(byte)).unwrap_or(rest.len());
    let word = &rest[..len];
    let next = rest.get(len);
    if !word.is_empty() && word.iter().all(|&byte| byte == b'#') {
        // `####` is Excel's overflow marker only beside a delimiter.
        return matches!(next, Some(b'\t' | b',' | b';'))
            || next.is_none() && line[..at].ends_with(b"\t");
    }
    let ends_like_error = matches!(word, [_, _, .., b'!' | b'?']);
    BARE_ERRORS.contains(&word) || ends_like_error && !word.iter().any(u8::is_ascii_lowercase)
}

/// Where a comment starts within `part` of the line, outside quotes.
pub(super) fn comment_in(line: &str, part: Range<usize>) -> Option<usize> {
    let mut quoted = false;
    for offset in memchr::memchr2_iter(b'"', b'#', &line.as_bytes()[part.clone()]) {
        let at = part.start + offset;
        if line.as_bytes()[at] == b'"' {
            quoted = !quoted;
        } else if !quoted && is_comment(line, at) {
            return Some(at);
        }
    }
    None
}

/// The line without a byte-order mark, or the Ctrl-Z with which old DOS programs end a file.
#[inline]
pub(super) fn without_marks(line: &str) -> &str {
    let line = line.strip_prefix(BOM).unwrap_or(line);
    line.strip_suffix('\x1a').unwrap_or(line)
}

/// The line without its comment.
pub(super) fn content(line: &str) -> &str {
    let line = without_marks(line);
    &line[..comment_in(line, 0..line.len()).unwrap_or(line.len())]
}

/// The start of a line that is neither blank nor a comment.
pub(super) struct Content {
    /// The offset of its first byte after any indentation, and that byte.
    pub(super) at: usize,
    pub(super) first: u8,
    pub(super) indent: usize,
}

/// Looks for the next [`Content`] from the offset `start` on, and consumes nothing.
#[inline(always)]
pub(super) fn next_content(source: &mut Source, mut start: usize) -> Result<Option<Content>, Stop> {
    while let Some((at, first)) = source.first_not(start, is_space)? {
        let skipped_to = match first {
            b'\n' => Some(at + 1),
            b'#' => source.line_end(at)?.filter(|&end| !is_error_cell(&source.text()[..end], at)),
            // Files joined by `cat` keep their byte-order marks.
            0xef => source.text()[at..].starts_with(BOM).then_some(at + BOM.len()),
            _ => None,
        };
        match skipped_to {
            Some(next) => start = next,
            None => return Ok(Some(Content { at, first, indent: at - start })),
        }
    }
    Ok(None)
}
