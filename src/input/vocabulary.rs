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
