//! What a spreadsheet's headings and a JSON object's keys mean.
//!
//! The lists are closed. A word that they lack costs a refusal with a hint, and seldom a wrong winner.

use std::cell::RefCell;
use std::time::Duration;

use hashbrown::HashMap;

use crate::game::convention::Convention;
use crate::game::{Game, GameError};
use crate::machine::budget::deadline_after;
use crate::text::number::{self, is_digits};

/// What a name says by itself. The first kind that fits is its kind.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd)]
pub(super) enum Kind {
    Id,
    Remark,
    Game,
    Misere,
    Answer,
    /// A number about the record, such as a score.
    Tally,
    Moves,
    Unknown,
}

/// The words of our lists, by what they tell.
#[derive(Clone, Copy)]
pub(super) enum Word {
    Pile,
    Piles,
    Stones,
    Answer,
    Tally,
    Moves,
    Game,
    Type,
    Prime,
    Normal,
    Last,
    Loses,
    Wins,
    Other,
}

impl Word {
    fn of(word: &str) -> Self {
        match word.to_lowercase().as_str() {
            "pile" | "heap" | "stack" => Self::Pile,
            "piles" | "heaps" | "stacks" => Self::Piles,
            "stone" | "stones" => Self::Stones,
            "expected" | "output" | "answer" | "label" | "result" | "solution" | "winner"
            | "winning" | "best" | "optimal" | "grundy" => Self::Answer,
            "id" | "idx" | "trial" | "question" | "problem" | "seed" | "score" | "points"
            | "marks" | "grade" | "difficulty" | "level" | "weight" | "time" | "memory"
            | "timestamp" | "date" | "year" | "week" | "value" | "length" => Self::Tally,
            "max" | "min" | "limit" | "allowed" | "take" | "takes" | "pick" | "picks"
            | "remove" | "removal" | "subtract" | "subtraction" | "maxtake" | "maxpick"
            | "rule" | "rules" | "ruleset" => Self::Moves,
            "game" | "variant" => Self::Game,
            "type" | "mode" | "kind" => Self::Type,
            "prime" => Self::Prime,
            "normal" => Self::Normal,
            "last" => Self::Last,
            "lose" | "loses" | "loser" => Self::Loses,
            "wins" => Self::Wins,
            _ => Self::Other,
        }
    }
}

/// Which of those a name or a text has, as a bit for each.
#[derive(Clone, Copy)]
pub(super) struct Words(u16);

impl Words {
    fn of(text: &str) -> Self {
        Self(words(text).fold(0, |bits, word| bits | 1 << Word::of(word) as u16))
    }

    pub(super) fn has(self, word: Word) -> bool {
        self.0 & 1 << word as u16 != 0
    }

    pub(super) fn say_pile(self) -> bool {
        self.has(Word::Pile) || self.has(Word::Piles) || self.has(Word::Stones)
    }
}

/// All that a name tells.
#[derive(Clone, Copy)]
pub(super) struct Meaning {
    pub(super) kind: Kind,
    pub(super) words: Words,
    /// It is a single letter, as `m` and `S` are for the takes in problem statements.
    pub(super) is_letter: bool,
    /// It is a name like `row` or `case`, which stands for an id unless it holds a list or an object.
    pub(super) may_hold_data: bool,
    asks_for_convention: bool,
}

impl Meaning {
    pub(super) fn of(name: &str) -> Self {
        let words = Words::of(name);
        let kind = match name.to_lowercase().as_str() {
            "id" | "#" | "#id" | "no" | "index" | "row" | "case" | "round" | "test" | "name"
            | "unnamed: 0" => Kind::Id,
            name if name.ends_with("_id") || name.ends_with(" id") => Kind::Id,
            "note" | "notes" | "comment" | "comments" | "remark" | "remarks" | "description"
            | "descriptions" => Kind::Remark,
            "game" | "takes" | "rule" => Kind::Game,
            "misere" | "misère" | "is_misere" => Kind::Misere,
            "move" | "nim_sum" | "from_pile" | "leaves" | "split" => Kind::Answer,
            "k" | "moves" => Kind::Moves,
            _ if words.has(Word::Answer) => Kind::Answer,
            _ if words.has(Word::Tally) && !words.say_pile() => Kind::Tally,
            _ if words.has(Word::Moves) => Kind::Moves,
            _ => Kind::Unknown,
        };
        let tells_the_end = words.has(Word::Last) && words.has(Word::Wins);
        let asks_for_convention = spells_misere(name) || words.has(Word::Normal) || tells_the_end;
        let may_hold_data = kind == Kind::Id && !is_any(name, &["id"]);
        Self {
            kind,
            words,
            is_letter: name.chars().count() == 1,
            may_hold_data,
            asks_for_convention,
        }
    }

    /// The meaning of a key under the name `outer`. All that is in an answer is an answer, and so on.
    pub(super) fn within(mut self, outer: Self) -> Self {
        let is_ruled = outer.never_counts() || matches!(outer.kind, Kind::Answer | Kind::Moves);
        if is_ruled && !self.never_counts() {
            self.kind = outer.kind;
        }
        self.may_hold_data &= !is_ruled;
        self
    }

    /// Its meaning above a list or an object.
    pub(super) fn above_data(self) -> Self {
        if self.may_hold_data {
            Self { kind: Kind::Unknown, may_hold_data: false, ..self }
        } else {
            self
        }
    }

    pub(super) fn never_counts(self) -> bool {
        matches!(self.kind, Kind::Id | Kind::Remark)
    }

    /// Whether this name and its `text` may ask for misère play.
    #[inline]
    pub(super) fn says_misere(self, text: &str) -> bool {
        // Hardly any text has `mis` or `las`, so this spares splitting it into words.
        let is_start =
            |it: &[u8]| it[2] | 32 == b's' && matches!(&[it[0] | 32, it[1] | 32], b"mi" | b"la");
        let has_start = text.as_bytes().windows(3).any(is_start);
        if !has_start && !self.words.has(Word::Last) {
            return self.asks_for_convention;
        }
        let both = Words(self.words.0 | Words::of(text).0);
        self.asks_for_convention
            || spells_misere(text)
            || both.has(Word::Last) && both.has(Word::Loses)
    }

    /// Whether the `text` under this name may name another game than Prime Nim.
    #[inline]
    pub(super) fn names_game(self, text: &str) -> bool {
        if self.words.has(Word::Game) && self.kind == Kind::Unknown {
            let told = Words::of(text);
            let is_about_ours =
                told.has(Word::Prime) || told.has(Word::Normal) || spells_misere(text);
            return words(text).next().is_some() && !is_digits(text) && !is_about_ours;
        }
        is_just_nim(text) || self.words.has(Word::Type) && spells_other_game(text)
    }
}

/// Whether `text` is just `classic`, `nim` or both.
#[inline]
fn is_just_nim(text: &str) -> bool {
    matches!(text.bytes().find(u8::is_ascii_alphanumeric), Some(b'c' | b'C' | b'n' | b'N'))
        && words(text).all(|word| is_any(word, &["classic", "nim"]))
}

/// The game that a `title` names, if that is not Prime Nim: `Kayles` in `== Misere Kayles ==`, and
/// `classic` in `Classic Nim night`.
pub(super) fn other_game_in_title(title: &str) -> Option<&str> {
    let mut pairs = words(title).zip(words(title).skip(1));
    if pairs.any(|(one, next)| is_any(one, &["classic"]) && is_any(next, &["nim"])) {
        return Some("classic");
    }
    let first_word = words(title).next()?;
    if is_any(first_word, &["take", "leave"]) {
        return spells_other_game(title).then_some(title);
    }
    let name = name_in(title)?;
    if is_just_nim(name) {
        return Some(name);
    }
    // As games, `Classic Prime Nim` and `Primes 2026` would be unions of several sets.
    let is_prime_nim = words(name).all(|word| is_any(word, &["prime", "nim", "classic"]));
    let is_numbered = name.contains(char::is_numeric) && !name.to_lowercase().starts_with("power");
    (!is_prime_nim && !is_numbered && spells_other_game(name)).then_some(name)
}

/// A `title` without its decoration, and without the word "misere".
fn name_in(title: &str) -> Option<&str> {
    let misere = words(title).find(|word| spells_misere(word));
    let (before, after) = misere.and_then(|word| title.split_once(word)).unwrap_or((title, ""));
    let mut parts =
        [before, after].into_iter().map(|part| part.trim_matches(|c: char| !c.is_alphanumeric()));
    parts.find(|part| !part.is_empty())
}

/// Whether `text` names one of our games other than Prime Nim, or spells a rule.
fn spells_other_game(text: &str) -> bool {
    // Parsing a game takes far longer than reading a record, so the first word must fit.
    let Some(first) = words(text).next().map(str::to_lowercase) else { return false };
    let stem = first.strip_suffix('s').unwrap_or(&first);
    let mut starts = Game::names().chain(["take", "leave", "power"]);
    (is_digits(stem) || starts.any(|name| name.starts_with(stem)))
        && parsed_game(text).is_some_and(|parsed| {
            parsed.map_or_else(|error| error.has_two_readings(), |game| !game.is_prime_nim())
        })
}

/// What `text` is as a game, unless it is a whole number. This is only a look, so it is kept short.
fn parsed_game(text: &str) -> Option<Result<Game, GameError>> {
    const LONGEST: usize = 1000;
    const PATIENCE: Option<Duration> = Some(Duration::from_secs(1));
    const MOST_KEPT: usize = 32;

    thread_local! {
        /// A batch asks about the same few texts in every record.
        static KNOWN: RefCell<HashMap<String, Result<Game, GameError>>> = RefCell::default();
    }
    if text.len() > LONGEST || number::parse(text.trim()).is_ok() {
        return None;
    }
    KNOWN.with_borrow_mut(|known| {
        if known.len() > MOST_KEPT {
            known.clear();
        }
        Some(
            known
                .entry_ref(text)
                .or_insert_with(|| Game::parse(text, deadline_after(PATIENCE)))
                .clone(),
        )
    })
}

/// The game that `text` spells, for a hint.
pub(super) fn game_in(text: &str) -> Option<Game> {
    parsed_game(text)?.ok()
}

/// Whether `text` has "misere", with the `è` in any encoding.
fn spells_misere(text: &str) -> bool {
    let goes_on = |rest: &str| {
        let end = rest.trim_start_matches(|c: char| matches!(c, 'e' | '?') || !c.is_ascii());
        end.len() < rest.len() && end.starts_with("re")
    };
    text.to_ascii_lowercase().split("mis").skip(1).any(goes_on)
}

/// The runs of letters and the runs of digits in `text`. `maxTake2` has three.
pub(super) fn words(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        text = text.trim_start_matches(|c: char| !c.is_alphanumeric());
        let mut previous = text.chars().next()?;
        let starts_another = |next: char| {
            let last = std::mem::replace(&mut previous, next);
            let is_capital_within = last.is_lowercase() && next.is_uppercase();
            !next.is_alphanumeric() || last.is_numeric() != next.is_numeric() || is_capital_within
        };
        let (word, rest) = text.split_at(text.find(starts_another).unwrap_or(text.len()));
        text = rest;
        Some(word)
    })
}

/// Whether `text` in lower case is one of the `names`.
#[inline(always)]
pub(super) fn is_any(text: &str, names: &[&str]) -> bool {
    let lower_case = || text.bytes().map(|byte| byte.to_ascii_lowercase());
    names.iter().any(|name| name.len() == text.len() && lower_case().eq(name.bytes()))
}

/// What the text of a field `misere` says.
#[inline]
pub(super) fn convention_of(text: &str) -> Option<Convention> {
    if is_any(text.trim_ascii(), &["false", "no", "0", "0.0"]) {
        return Some(Convention::Normal);
    }
    is_any(text.trim_ascii(), &["true", "yes", "1", "1.0"]).then_some(Convention::Misere)
}

/// Whether `text` is what programs print for a missing value.
pub(super) fn is_missing(text: &str) -> bool {
    is_any(text, &["null", "none", "na", "nan"])
}

/// Whether `label` is what spreadsheets call a row of sums under a table.
pub(super) fn is_total(label: &str) -> bool {
    let word = label.trim_ascii();
    let word = word.strip_suffix(':').unwrap_or(word);
    is_any(word, &["total", "totals", "grand total", "subtotal", "sum", "average"])
}
