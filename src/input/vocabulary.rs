//! What a spreadsheet's headings and a JSON object's keys mean.

/// The names of a list of piles.
pub(super) const LISTS: [&str; 3] = ["piles", "stones", "heaps"];
pub(super) const MISERE: [&str; 2] = ["misere", "misère"];

const IDS: [&str; 10] =
    ["id", "#", "no", "index", "row", "case", "round", "test", "name", "unnamed: 0"];
const REMARKS: [&str; 4] = ["note", "comment", "remark", "description"];

/// Headings whose columns are read as piles, although they rarely hold any.
const DOUBTFUL: [&str; 20] = [
    "no.", "nr", "nr.", "num", "idx", "key", "gameid", "total", "sum", "score", "winner", "result",
    "answer", "expected", "nim_sum", "take", "takes", "moves", "year", "week",
];

/// Words that make a heading plainly a pile's.
const PILE_WORDS: [&str; 7] = ["pile", "heap", "stone", "stack", "left", "middle", "right"];

/// What a column holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Pile,
    /// Any number of piles in one cell.
    List,
    /// The number of piles, beside a list of them.
    Count,
    Id,
    Game,
    Misere,
    Ignored,
}

impl Role {
    /// What the heading of column `index` says by itself.
    pub(super) fn of(heading: &str, index: usize) -> Self {
        match heading.to_lowercase().as_str() {
            "" if index == 0 => Self::Id,
            "game" => Self::Game,
            name if MISERE.contains(&name) => Self::Misere,
            id if IDS.contains(&id) || id.ends_with("_id") || id.ends_with(" id") => Self::Id,
            name if REMARKS.contains(&name.strip_suffix('s').unwrap_or(name)) => Self::Ignored,
            name if LISTS.contains(&name) => Self::List,
            _ => Self::Pile,
        }
    }

    /// [`Self::Game`] or [`Self::Misere`], if the heading seems meant for that.
    pub(super) fn meant_by(heading: &str) -> Option<Self> {
        let heading = heading.to_lowercase();
        if ["takes", "rule"].contains(&&*heading) {
            return Some(Self::Game);
        }
        MISERE.iter().any(|word| heading.contains(word)).then_some(Self::Misere)
    }

    pub(super) fn has_piles(self) -> bool {
        matches!(self, Self::Pile | Self::List)
    }

    /// Whether such a heading shows that its line is a header, and not a row of mistyped piles.
    pub(super) fn marks_header(self) -> bool {
        matches!(self, Self::Id | Self::Game | Self::Misere | Self::List)
    }
}

/// Whether a lower-case heading suggests that its column holds no piles.
pub(super) fn is_doubtful(heading: &str) -> bool {
    !Role::of(heading, 0).has_piles()
        || DOUBTFUL.contains(&heading)
        || ["#", " no", " no.", " number", "-id"].iter().any(|end| heading.ends_with(end))
        || heading.contains("misere")
}

/// Whether a heading is like `a`, `p1`, `2` or `Left heap`.
pub(super) fn is_plainly_pile(heading: &str) -> bool {
    let after_letter = heading.strip_prefix(char::is_alphabetic).unwrap_or(heading);
    let is_label = !heading.is_empty() && after_letter.bytes().all(|byte| byte.is_ascii_digit());
    let is_pile_word = |word: &str| PILE_WORDS.contains(&word.strip_suffix('s').unwrap_or(word));
    is_label || words(&heading.to_lowercase()).any(is_pile_word)
}

pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphabetic())
}
