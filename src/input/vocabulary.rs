//! What a spreadsheet's headings and a JSON object's keys mean.

use crate::game::convention::Convention;
use crate::text::slip::meant;

const LISTS: [&str; 3] = ["piles", "stones", "heaps"];
const IDS: [&str; 11] =
    ["id", "#", "#id", "no", "index", "row", "case", "round", "test", "name", "unnamed: 0"];
const REMARKS: [&str; 4] = ["note", "comment", "remark", "description"];
const PILE_WORDS: [&str; 4] = ["pile", "heap", "stone", "stack"];

/// What a name says by itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Meaning {
    Piles,
    Pile,
    /// A pile, or else the number of piles.
    N,
    Count,
    /// The position, unless another field has it.
    Input,
    Id,
    Game,
    Misere,
    Remark,
    Unknown,
}

impl Meaning {
    pub(super) fn of(name: &str) -> Self {
        match name.to_lowercase().as_str() {
            "pile" | "heap" => Self::Pile,
            "n" => Self::N,
            "input" => Self::Input,
            "count" => Self::Count,
            "game" | "takes" | "rule" => Self::Game,
            "misere" | "misère" | "is_misere" => Self::Misere,
            name if LISTS.contains(&name) => Self::Piles,
            name if IDS.contains(&name) || name.ends_with("_id") || name.ends_with(" id") => {
                Self::Id
            }
            name if REMARKS.contains(&singular(name)) => Self::Remark,
            _ => Self::Unknown,
        }
    }
}

/// What an unknown name suggests that its field holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Hint {
    /// It is one slip from this name.
    Slip(&'static str),
    Convention,
    /// It has the word `last`, so its text may go on to say `loses`.
    Last,
    Moves,
    Piles,
    Nothing,
}

impl Hint {
    pub(super) fn of(name: &str) -> Self {
        let words = words(name);
        let has = |word: &str| words.iter().any(|known| known == word);
        if says_misere(name) || has("last") && has("wins") {
            Self::Convention
        } else if has("last") && !speaks_of_moves(&words) {
            Self::Last
        } else if speaks_of_moves(&words) {
            Self::Moves
        } else if says_pile(name) || Meaning::of(name) == Meaning::Input {
            Self::Piles
        } else if let Some(name) = meant(name, LISTS.into_iter().chain(["game", "takes", "misere"]))
        {
            Self::Slip(name)
        } else {
            Self::Nothing
        }
    }
}

fn speaks_of_moves(words: &[String]) -> bool {
    const VERBS: [&str; 4] = ["take", "remov", "pick", "subtract"];
    const BOUNDS: [&str; 6] = ["max", "min", "allowed", "legal", "valid", "possible"];

    let is_verb = |word: &String| {
        let word = BOUNDS.iter().find_map(|bound| word.strip_prefix(bound)).unwrap_or(word);
        word != "taken" && VERBS.iter().any(|verb| word.starts_with(verb))
    };
    match words {
        [word] if ["moves", "rules", "k"].contains(&word.as_str()) => true,
        [bound, word] if BOUNDS.contains(&bound.as_str()) && singular(word) == "move" => true,
        _ => words.iter().any(is_verb),
    }
}

/// Whether a name or a text says misère, or that the last move loses.
pub(super) fn says_misere(text: &str) -> bool {
    let starts_with = |bytes: &[u8], start: &[u8]| {
        bytes.get(..start.len()).is_some_and(|found| found.eq_ignore_ascii_case(start))
    };
    let mut has_last = false;
    let mut has_loses = false;
    for at in 0..text.len() {
        let rest = &text.as_bytes()[at..];
        match rest[0].to_ascii_lowercase() {
            b'm' if starts_with(rest, b"mis") => {
                let end = text[at + "mis".len()..].strip_prefix([
                    'e',
                    'E',
                    'è',
                    'È',
                    'é',
                    char::REPLACEMENT_CHARACTER,
                ]);
                if end.is_some_and(|end| starts_with(end.as_bytes(), b"re")) {
                    return true;
                }
            }
            b'l' => {
                has_last |= starts_with(rest, b"last");
                // `close` does not count.
                let follows_c = at > 0 && text.as_bytes()[at - 1].eq_ignore_ascii_case(&b'c');
                has_loses |= starts_with(rest, b"lose") && !follows_c;
            }
            _ => {}
        }
    }
    has_last && has_loses
}

/// Whether a name has the word pile, heap, stone or stack.
pub(super) fn says_pile(name: &str) -> bool {
    words(name).iter().any(|word| PILE_WORDS.contains(&singular(word)))
}

fn singular(word: &str) -> &str {
    word.strip_suffix('s').unwrap_or(word)
}

/// The runs of letters in `name`, in lower case. `maxTake` has two.
pub(super) fn words(name: &str) -> Vec<String> {
    let spaced = spaced(name);
    spaced
        .split(|c: char| !c.is_alphabetic())
        .filter(|word| !word.is_empty())
        .map(Into::into)
        .collect()
}

/// `name` in lower case, with a space before each capital that starts a word within it.
pub(super) fn spaced(name: &str) -> String {
    let mut spaced = String::new();
    let mut previous = ' ';
    for letter in name.chars() {
        if letter.is_uppercase() && previous.is_lowercase() {
            spaced.push(' ');
        }
        spaced.extend(letter.to_lowercase());
        previous = letter;
    }
    spaced
}

/// What the text of a field `misere` says.
#[inline]
pub(super) fn convention_of(text: &str) -> Option<Convention> {
    let is_any =
        |words: [&str; 4]| words.iter().any(|word| text.trim_ascii().eq_ignore_ascii_case(word));
    if is_any(["false", "no", "0", "0.0"]) {
        return Some(Convention::Normal);
    }
    is_any(["true", "yes", "1", "1.0"]).then_some(Convention::Misere)
}

/// Whether `text` is what programs print for a missing value.
pub(super) fn is_missing(text: &str) -> bool {
    ["null", "None", "NA", "NaN"].iter().any(|word| text.eq_ignore_ascii_case(word))
}

/// Whether `label` is what spreadsheets call a row of sums under a table.
pub(super) fn is_total(label: &str) -> bool {
    const TOTALS: [&str; 6] = ["total", "totals", "grand total", "subtotal", "sum", "average"];

    let word = label.trim_ascii();
    let word = word.strip_suffix(':').unwrap_or(word);
    TOTALS.iter().any(|total| word.eq_ignore_ascii_case(total))
}
