//! Which of the lines above the first position is the header.

use std::cmp::Reverse;

use super::preamble::Preamble;
use crate::input::fields::{LISTS, NAME_THE_PILES, Roles, SINGLES, all_series, is_known_holder};
use crate::input::piles::setting;
use crate::input::sheet::{Header, SPACES, refusal};
use crate::input::vocabulary::{Kind, Meaning, is_any};
use crate::text::number;
use crate::text::problem::Problem;
use crate::text::quote::{listed, quote};

/// The header among the lines `above` the first row; `None` if all are titles and comments.
pub(super) fn header_among(above: &Preamble) -> Result<Option<Header>, Problem> {
    let (row, settings) = (above.row.as_deref().unwrap_or_default(), above.settings);
    let lines = above.lines.iter().filter(|line| setting(&line.text).is_none());
    let headers = lines.map(|line| line.header.clone());
    let comment = header_in_comment(&above.comment, row).filter(|_| !settings.no_titles);
    if settings.names_headings() && (above.row.is_some() || !above.lines.is_empty()) {
        let lacks = |header: &Header| header.lacks(settings);
        let nearest =
            headers.chain(comment).min_by_key(|header| lacks(header).len()).unwrap_or_default();
        let Some(&heading) = lacks(&nearest).first() else { return Ok(Some(nearest)) };
        let problem = Problem::new(format!("the header has no column {}", quote(heading)));
        let headings = listed(nearest.headings.iter().map(|heading| quote(heading)));
        return Err(problem.hint(if headings.is_empty() {
            "the input has no header, so give columns by number, counting from 1".into()
        } else {
            format!("check the names in --columns and --id; the headings are {headings}")
        }));
    }
    // The options may give numbers, and a line with no such columns is a title.
    let mut lines = Vec::from_iter(headers.filter_map(|it| Some((it.roles(settings).ok()?, it))));
    // The first of the widest that say where the piles are is tried first. Then the others are, upwards.
    lines.sort_by_key(|(roles, header)| {
        let has_cells = header.delimiter != SPACES && !header.is_prose;
        let has_columns = header.headings.len() > 1 && !roles.piles.is_empty();
        has_columns.then_some((has_cells, header.headings.len(), Reverse(header.line)))
    });
    for (roles, mut header) in lines.into_iter().rev() {
        // `Problem 1, two pile game` is no sure header of a row like `2,3`.
        let is_sentence = header.is_prose
            && !row.contains(", ")
            && roles.piles.len() == 1
            && roles.id.is_none()
            && !names_the_piles(&header);
        let (is_header, is_in_doubt) = match (header.headings.len(), header.delimiter) {
            (0, _) => (false, false),
            (1, _) => {
                let is_last = above.lines.last().is_some_and(|last| last.start.line == header.line);
                (is_last && heads_one_column(&mut header, &roles, row), false)
            }
            (_, SPACES) if are_plainly_headings(&header, &roles, row) => (true, false),
            (_, SPACES) => (may_be_headings(&header, &roles, row), true),
            _ => (!is_title_with_delimiter(&header, &roles, row), is_sentence),
        };
        if is_header && is_in_doubt && !settings.chooses_columns() {
            let problem = Problem::new("this line could be a header or just a title");
            let hint = roles.names.as_piles(&roles.piles).unwrap_or(NAME_THE_PILES.into());
            return Err(refusal(header.line, problem.hint(hint)));
        }
        if is_header {
            return Ok(Some(header));
        }
    }
    Ok(comment.filter(|header| names_the_piles(header) && header.roles(settings).is_ok()))
}

/// Whether one word surely heads a column. It shows no delimiter, so it gets that of the `row`.
fn heads_one_column(header: &mut Header, roles: &Roles, row: &str) -> bool {
    let after_row_name = delimiter_after_row_name(row);
    if header.delimiter == SPACES {
        header.delimiter = after_row_name.unwrap_or(b',');
    }
    let word = &header.headings[0];
    let is_known = is_any(word, &[LISTS, SINGLES, &["n", "id"]].concat());
    let is_from_r = header.is_quoted && after_row_name.is_some();
    is_known
        || is_from_r
        || roles.needs_list && !word.contains(' ')
        || roles.kept.contains(&Some(0))
}

/// Whether words with only spaces between them are like `id a b` or `trial stones`.
fn are_plainly_headings(header: &Header, roles: &Roles, row: &str) -> bool {
    let words = &roles.names;
    let has_number = words.iter().any(|word| number::is_digits(&word.text));
    let has_series = !has_number
        && !all_series(words, &Vec::from_iter(0..words.len()), Kind::Unknown).is_empty();
    let mut kinds = words.iter().map(|word| word.meaning.kind);
    let has_other = kinds.any(|kind| matches!(kind, Kind::Id | Kind::Tally | Kind::Moves));
    let names_each = has_other && words_in(row) == words.len() && names_the_piles(header);
    header.is_quoted || is_any(&words[0].text, &["id"]) || has_series || names_each
}

/// Whether such words may be headings as well as a title, as `size id` may.
fn may_be_headings(header: &Header, roles: &Roles, row: &str) -> bool {
    let is_like_heading = |word: &String| {
        let has_role = Meaning::of(word).kind < Kind::Answer || is_any(word, &["count"]);
        let is_code = word.contains('_') || word.len() < 3 && !number::is_digits(word);
        has_role || is_code || is_known_holder(word)
    };
    let are_like_headings = header.has("id") || header.headings.iter().all(is_like_heading);
    // `Question Pile 1 Pile 2` names two piles, so a third number is something else.
    let named_piles = roles.names.iter().filter(|word| word.meaning.words.say_pile()).count();
    let has_more = named_piles > 1 && words_in(row) > named_piles;
    are_like_headings && words_in(row) == roles.names.len() || has_more
}

/// How many cells `row` has with only spaces or tabs between them.
fn words_in(row: &str) -> usize {
    if row.contains([',', ';']) { 0 } else { row.split_whitespace().count() }
}

/// Whether it is like `Club night, week two`, or a title or comment that a tab indents.
fn is_title_with_delimiter(header: &Header, roles: &Roles, row: &str) -> bool {
    // `--header` skips a line of piles too.
    let has_only_numbers = header.headings.iter().all(|cell| number::parse(cell).is_ok());
    let is_indented = header.delimiter == b'\t' && is_any(&header.headings[0], &["", "#"]);
    let names_columns = header.has("id") || roles.piles.len() > 1;
    let fits_row = row.as_bytes().contains(&header.delimiter);
    let is_prose = (header.is_prose || is_indented) && !names_columns && !fits_row;
    is_prose || has_only_numbers && roles.piles.is_empty()
}

/// A comment like NumPy's `# id,a,b` as a header, if it has a name for each cell of `row`.
fn header_in_comment(comment: &str, row: &str) -> Option<Header> {
    let header = Header::of_line(comment.trim_start().strip_prefix('#')?);
    let Header { delimiter, width, .. } = Header::of_line(row);
    let names = &header.headings;
    let are_names = names.len() > 1 && !names.iter().any(|name| number::is_spelled(name));
    let fits = match header.delimiter {
        SPACES => is_any(names.first()?, &["id"]),
        between_names => between_names == delimiter,
    };
    (are_names && fits && header.width == width).then_some(Header {
        delimiter,
        is_quoted: false,
        ..header
    })
}

/// Whether the rule finds the piles by their names, and not for being the only column. In a
/// sentence, a phrase that says pile is no such name.
fn names_the_piles(header: &Header) -> bool {
    let Ok(Roles { names, piles, .. }) = header.roles(&Default::default()) else { return false };
    let says_pile = |at: usize| names[at].meaning.words.say_pile() && !header.is_prose;
    piles.len() > 1 || piles.iter().any(|&at| is_known_holder(&names[at].text) || says_pile(at))
}

/// The delimiter of a row like `"1",4`, in which R puts a row's name before its one number.
fn delimiter_after_row_name(row: &str) -> Option<u8> {
    let (_name, rest) = row.strip_prefix('"')?.split_once('"')?;
    match *rest.as_bytes() {
        [delimiter @ (b',' | b';' | b'\t' | SPACES), b'0'..=b'9' | b'N', ..] => Some(delimiter),
        _ => None,
    }
}
