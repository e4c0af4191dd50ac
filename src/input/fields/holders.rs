//! From the names of some fields to those that hold the piles.

use std::collections::{BTreeMap, BTreeSet};

use super::names::Names;
use crate::input::vocabulary::{Kind, is_any, words};

/// The names for any number of piles, for one pile, and for a position.
pub(crate) const LISTS: &[&str] = &["piles", "stones", "heaps"];
pub(crate) const SINGLES: &[&str] = &["pile", "heap"];
pub(crate) const POSITIONS: &[&str] = &["input", "position"];

/// Whether a field of this name may hold a position by itself.
pub(crate) fn is_known_holder(name: &str) -> bool {
    [LISTS, SINGLES, &["n"], POSITIONS].iter().any(|known| is_any(name, known))
}

/// The ways in which some of the `fields` may hold the piles. The first kind of name that any of
/// them has decides, so the piles are found if there is just one way.
pub(super) fn ways(names: &Names, fields: &[usize]) -> Vec<Vec<usize>> {
    let says_pile = |field: usize| names[field].meaning.words.say_pile();
    let each_with = |fits: &dyn Fn(usize) -> bool| -> Vec<Vec<usize>> {
        let is_unknown = |field: usize| names[field].meaning.kind == Kind::Unknown;
        let fitting = fields.iter().filter(|&&field| is_unknown(field) && fits(field));
        fitting.map(|&field| vec![field]).collect()
    };
    let called = |known: &[&str]| each_with(&|field| is_any(&names[field].text, known));
    let (pile_series, other_series) = all_series(names, fields, Kind::Unknown)
        .into_iter()
        .partition(|series| says_pile(series[0]));
    let in_order = [
        pile_series,
        called(LISTS),
        called(SINGLES),
        called(&["n"]),
        called(POSITIONS),
        other_series,
        each_with(&says_pile),
    ];
    in_order.into_iter().find(|ways| !ways.is_empty()).unwrap_or_default()
}

/// How the names of a series differ.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Difference {
    Number,
    Letter,
    Place,
}

fn difference(word: &str) -> Option<Difference> {
    match word.as_bytes() {
        [b'0'..=b'9', ..] => Some(Difference::Number),
        [b'a'..=b'z'] => Some(Difference::Letter),
        b"left" | b"middle" | b"right" => Some(Difference::Place),
        _ => ORDINALS.contains(&word).then_some(Difference::Place),
    }
}

const ORDINALS: [&str; 5] = ["first", "second", "third", "fourth", "fifth"];

/// The places in a series that the words of `name` may stand for. Letters count from far above any number.
fn places(name: &str) -> BTreeSet<u64> {
    let place = |word: String| match word.as_bytes() {
        &[letter @ b'a'..=b'z'] => Some(u64::from(letter) + (1 << 32)),
        _ => ORDINALS
            .iter()
            .position(|&it| it == word)
            .map(|at| at as u64 + 1)
            .or(word.parse::<u32>().ok().map(u64::from)),
    };
    words(name).map(str::to_lowercase).filter_map(place).collect()
}

/// Those of the `others` that continue a `series` or fill a gap in it, as `P3` does `Pile 1,Pile 2`.
pub(super) fn sequels(names: &Names, series: &[usize], others: &[usize]) -> Vec<usize> {
    let [first, _, ..] = *series else { return Vec::new() };
    let of = |field: usize| places(&names[field].text);
    let shared = &of(first) & &of(series[series.len() - 1]);
    let taken = BTreeSet::from_iter(series.iter().flat_map(|&field| &of(field) - &shared));
    let (Some(&least), Some(&(mut last))) = (taken.first(), taken.last()) else {
        return Vec::new();
    };
    let free =
        others.iter().flat_map(|&field| of(field).into_iter().map(move |place| (place, field)));
    let mut found = Vec::new();
    for (place, field) in BTreeSet::from_iter(free) {
        if (least.max(2) - 1..=last + 1).contains(&place) && !taken.contains(&place) {
            last = last.max(place);
            found.push(field);
        }
    }
    found
}

/// The series among those `fields` whose names are of this `kind`, such as `Pile 1,Pile 2` and `a,b,c`.
///
/// Each name is cut around each word that could tell it from its fellows: `heap_a` gives `heap`,
/// a letter, and nothing. Names that agree on both sides of such a word are a series.
pub(crate) fn all_series(names: &Names, fields: &[usize], kind: Kind) -> Vec<Vec<usize>> {
    /// A longer name is in no series. The bound keeps the work on a name linear.
    const LONGEST: usize = 100;

    let may_be_member = |&&field: &&usize| {
        let name = &names[field].text;
        // In `i,j,k`, the last is no hint of moves.
        let fits =
            names[field].meaning.kind == kind && !is_any(name, &["n"]) || is_any(name, &["k"]);
        fits && name.len() <= LONGEST && !names.is_unheaded(field)
    };
    let with_words =
        |&field: &usize| (field, words(&names[field].text).map(str::to_lowercase).collect());
    let worded: Vec<(usize, Vec<String>)> =
        fields.iter().filter(may_be_member).map(with_words).collect();
    let mut groups: BTreeMap<_, Vec<(&str, usize)>> = BTreeMap::new();
    for (field, words) in &worded {
        for (at, word) in words.iter().enumerate() {
            if let Some(difference) = difference(word) {
                let around = (difference, names[*field].outer, &words[..at], &words[at + 1..]);
                groups.entry(around).or_default().push((word, *field));
            }
        }
    }

    let mut all: Vec<Vec<usize>> = Vec::new();
    for ((difference, ..), mut members) in groups {
        // `a,m` is no series, but `Pile A,Pile C` is.
        let says_pile = names[members[0].1].meaning.words.say_pile();
        let follows_alphabet = difference == Difference::Letter && !says_pile;
        let is_next = |one: &str, next: &str| next.as_bytes()[0] - one.as_bytes()[0] <= 1;
        members.sort_unstable();
        let runs = members.chunk_by(|one, next| !follows_alphabet || is_next(one.0, next.0));
        let differing = runs.filter(|run| run[0].0 != run[run.len() - 1].0);
        all.extend(differing.map(|run| run.iter().map(|member| member.1).collect()));
    }
    all.iter_mut().for_each(|series| series.sort_unstable());
    all.sort_unstable();
    all
}
