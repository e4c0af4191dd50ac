//! Finding the headings that belong together, as `Pile 1,Pile 2` and `a,b,c` do.
//!
//! Each heading is cut around each part that could tell it from its fellows: `heap_a` gives
//! `heap_`, the letter a, and nothing. Headings that agree on both sides of such a part are a series.

use std::collections::BTreeMap;

use crate::input::vocabulary::{says_pile, spaced, words};

/// Two or more headings that differ only in a number, a letter, or left, middle and right.
pub(super) struct Series {
    pub(super) columns: Vec<usize>,
    /// What its headings have in common.
    pub(super) stem: String,
}

impl Series {
    pub(super) fn says_pile(&self) -> bool {
        says_pile(&self.stem)
    }
}

/// Whether `heading` may be meant as one more of the headings with this `stem`, as `Third pile` and
/// `Pile C` may beside `Pile 1,Pile 2`.
pub(super) fn resembles(heading: &str, stem: &str) -> bool {
    const PLACES: &str =
        "first second third fourth fifth last left middle center centre right extra other";

    let is_place = |word: &String| word.len() == 1 || PLACES.split(' ').any(|place| place == word);
    let mut others = words(heading);
    others.retain(|word| !is_place(word));
    others == words(stem)
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Difference {
    Number,
    Letter,
    Side,
}

/// How the headings of a series differ, and what stands before and after that part.
type Shape<'a> = (Difference, &'a str, &'a str);

impl Difference {
    fn of(part: &str) -> Option<Self> {
        match part.as_bytes() {
            [b'0'..=b'9', ..] => Some(Self::Number),
            [b'a'..=b'z'] => Some(Self::Letter),
            b"left" | b"middle" | b"right" => Some(Self::Side),
            _ => None,
        }
    }
}

pub(crate) fn has_series(headings: &[String]) -> bool {
    !all_series(headings, &Vec::from_iter(0..headings.len())).is_empty()
}

/// The series among these `columns`, from left to right.
pub(super) fn all_series(headings: &[String], columns: &[usize]) -> Vec<Series> {
    /// A longer heading is in no series. The bound keeps the work on a heading linear.
    const LONGEST: usize = 100;

    let spaced: Vec<(usize, String)> = columns
        .iter()
        .filter(|&&column| headings[column].len() <= LONGEST)
        .map(|&column| (column, spaced(&headings[column])))
        .collect();
    let mut groups: BTreeMap<Shape, Vec<(usize, &str)>> = BTreeMap::new();
    for (column, heading) in &spaced {
        for (start, part) in parts(heading) {
            if let Some(difference) = Difference::of(part) {
                let around = (difference, heading[..start].trim(), &heading[start + part.len()..]);
                groups.entry(around).or_default().push((*column, part));
            }
        }
    }

    let mut all = Vec::new();
    for ((difference, before, after), members) in groups {
        if members.iter().all(|member| member.1 == members[0].1) {
            continue;
        }
        let stem = format!("{before} {after}");
        // `n,k` is no series, but `Pile A,Pile C` is.
        let runs = if difference == Difference::Letter && !says_pile(&stem) {
            alphabetical_runs(&members)
        } else {
            vec![members.iter().map(|member| member.0).collect()]
        };
        let long_runs = runs.into_iter().filter(|columns| columns.len() > 1);
        all.extend(long_runs.map(|columns| Series { columns, stem: stem.clone() }));
    }
    all.sort_by_key(|series| series.columns[0]);
    all
}

/// The runs of letters and the runs of digits in `heading`, with their offsets.
fn parts(heading: &str) -> Vec<(usize, &str)> {
    let mut parts = Vec::new();
    let mut start = 0;
    while let Some(first) = heading[start..].chars().next() {
        let rest = &heading[start..];
        let kind = |c: char| (c.is_alphabetic(), c.is_ascii_digit());
        let len = rest.find(|c| kind(c) != kind(first)).unwrap_or(rest.len());
        parts.push((start, &rest[..len]));
        start += len;
    }
    parts
}

/// Sorts columns with a letter each into runs in which the letters follow the alphabet.
fn alphabetical_runs(members: &[(usize, &str)]) -> Vec<Vec<usize>> {
    let mut by_letter: Vec<(u8, usize)> =
        members.iter().map(|&(column, letter)| (letter.as_bytes()[0], column)).collect();
    by_letter.sort_unstable();
    let mut runs = Vec::new();
    for run in by_letter.chunk_by(|one, next| next.0 - one.0 <= 1) {
        let mut columns: Vec<usize> = run.iter().map(|member| member.1).collect();
        // In `n,m`, m is more likely the most that a move takes.
        let is_n_and_m = matches!(run, [(b'm', m), (b'n', n)] if n < m);
        if !is_n_and_m && run[0].0 != run[run.len() - 1].0 {
            columns.sort_unstable();
            runs.push(columns);
        }
    }
    runs
}
