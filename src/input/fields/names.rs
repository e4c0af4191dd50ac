//! The headings of a sheet or the keys of an object, as options and messages call them.

use std::ops::Deref;

use crate::input::settings::column_number;
use crate::input::vocabulary::{Kind, Meaning, is_any};
use crate::text::problem::{Hint, Problem};
use crate::text::quote::{listed, quote};

/// The hint for when it cannot be told which fields hold the piles.
pub(crate) const NAME_THE_PILES: &str =
    "list the fields that hold the piles after --columns, with commas between them";

pub(crate) struct Name {
    pub(crate) text: String,
    pub(in crate::input) meaning: Meaning,
    /// The field whose object has this key.
    pub(crate) outer: Option<usize>,
    /// It stands at the top, or right under `input`. Only such a name has a role with no option.
    pub(crate) is_own: bool,
    /// It has an object, whose keys are among the names too.
    pub(crate) has_keys: bool,
}

/// A field is known by the index of its name.
#[derive(Default)]
pub(crate) struct Names {
    all: Vec<Name>,
    pub(super) are_headings: bool,
}

impl Deref for Names {
    type Target = [Name];

    fn deref(&self) -> &[Name] {
        &self.all
    }
}

impl Names {
    pub(crate) fn of_headings(headings: &[String]) -> Self {
        let mut names = Self { all: Vec::new(), are_headings: true };
        headings.iter().for_each(|heading| names.push(heading.clone(), None));
        // R and pandas leave the heading of the row names empty.
        if let Some(first) = names.all.first_mut().filter(|first| first.text.is_empty()) {
            first.meaning.kind = Kind::Id;
        }
        names
    }

    pub(crate) fn push(&mut self, text: String, outer: Option<usize>) {
        let is_input = |outer: &Name| outer.outer.is_none() && is_any(&outer.text, &["input"]);
        let is_own = outer.is_none_or(|field| is_input(&self[field]));
        outer.iter().for_each(|&field| self.all[field].has_keys = true);
        self.all.push(Name { meaning: Meaning::of(&text), text, outer, is_own, has_keys: false });
    }

    /// The field, and those whose objects it is in.
    pub(crate) fn upwards(&self, field: usize) -> impl Iterator<Item = usize> + Clone {
        std::iter::successors(Some(field), |&at| self[at].outer)
    }

    /// Gives each key the kind of its object, unless that has some of the `piles`. `id` is known to be the id.
    pub(super) fn hand_kinds_down(&mut self, piles: &[usize], id: Option<usize>) {
        let holders = Vec::from_iter(piles.iter().flat_map(|&field| self.upwards(field).skip(1)));
        for field in 0..self.len() {
            if let Some(outer) = self[field].outer.filter(|outer| !holders.contains(outer)) {
                self.all[field].meaning = self[field].meaning.within(self[outer].meaning);
            }
            if self[field].has_keys && Some(field) != id {
                self.all[field].meaning = self[field].meaning.above_data();
            }
        }
    }

    /// The fields that an option calls so: by their own name, or else by a path like `state.heaps`.
    pub(crate) fn called(&self, wanted: &str) -> Vec<usize> {
        let wanted = wanted.trim().to_lowercase();
        let fits = |&field: &usize| self[field].is_own && self[field].text.to_lowercase() == wanted;
        let mut fields: Vec<usize> = (0..self.len()).filter(fits).collect();
        if fields.is_empty() {
            fields.extend(
                (0..self.len()).filter(|&field| self.path(field, clipped).to_lowercase() == wanted),
            );
        }
        fields.sort_by_key(|&field| self[field].outer);
        fields
    }

    /// The field with the keys above it, each spelled by `spell`.
    pub(crate) fn path(&self, field: usize, spell: fn(&str) -> String) -> String {
        let above = self[field].outer.map(|outer| self.path(outer, spell) + ".");
        above.unwrap_or_default() + &spell(&self[field].text)
    }

    /// The one field that an option calls so. A column may be called by its number too.
    pub(super) fn find(&self, wanted: &str) -> Option<usize> {
        match (&self.called(wanted)[..], self.are_headings) {
            (&[field], _) | (&[field, ..], false) => Some(field),
            ([], true) => column_number(wanted).filter(|&column| column < self.len()),
            _ => None,
        }
    }

    /// Like [`Self::find`], for a field that must be there.
    pub(super) fn require(&self, wanted: &str) -> Result<usize, Problem> {
        self.find(wanted).ok_or_else(|| {
            let name = quote(wanted);
            if !self.called(wanted).is_empty() {
                return Problem::new(format!("several columns have the heading {name}"))
                    .hint("give the columns by number, counting from 1");
            }
            let lack = if self.are_headings {
                "the header has no column"
            } else {
                "the object has no key"
            };
            let all = self.labels(&Vec::from_iter(0..self.len()));
            let hint = (!self.is_empty()).then(|| {
                format!("check the names in --columns and --id; the input has {all}").into()
            });
            Problem::new(format!("{lack} {name}")).with_hints(hint)
        })
    }

    /// Whether the column has no heading, or the one that pandas then makes up.
    pub(super) fn is_unheaded(&self, field: usize) -> bool {
        self[field].text.is_empty() || self[field].text.starts_with("Unnamed: ")
    }

    /// What a message calls the field.
    pub(crate) fn label(&self, field: usize) -> String {
        if self.are_headings && self[field].text.is_empty() {
            return format!("column {}", field + 1);
        }
        quote(&self.path(field, clipped))
    }

    pub(super) fn labels(&self, fields: &[usize]) -> String {
        listed(fields.iter().map(|&field| self.label(field)))
    }

    /// The hint to read the piles from these `fields`, if its option can be typed, and fits a message.
    pub(crate) fn as_piles(&self, fields: &[usize]) -> Option<Hint> {
        const LONGEST: usize = 200;

        let joined = |word: &dyn Fn(&usize) -> Option<String>| {
            let words: Option<Vec<String>> = fields.iter().take(LONGEST).map(word).collect();
            Some(words?.join(",")).filter(|words| (1..=LONGEST).contains(&words.len()))
        };
        // A heading that is a number would win over the column with that number.
        let has_numbers =
            self.are_headings && self.iter().all(|name| column_number(&name.text).is_none());
        let words = joined(&|&field| self.option_word(field))
            .or_else(|| joined(&|field| has_numbers.then(|| (field + 1).to_string())))?;
        Some(
            Hint::to(format!("use {} as the piles", self.labels(fields)))
                .option("--columns", words),
        )
    }

    /// The hint to read the id from this `field`.
    pub(crate) fn as_id(&self, field: usize) -> Option<Hint> {
        Some(
            Hint::to(format!("treat {} as a label", self.label(field)))
                .option("--id", self.option_word(field)?),
        )
    }

    /// What an option calls the field: its path if that is easy to type, or else a column's number.
    fn option_word(&self, field: usize) -> Option<String> {
        let path = self.path(field, clipped);
        let is_plain = path.starts_with(|c: char| c.is_alphanumeric() || "_$@".contains(c))
            && path.chars().all(|c| c.is_alphanumeric() || " _-.#()?:/$@".contains(c));
        if is_plain && self.find(&path) == Some(field) {
            return Some(path);
        }
        self.are_headings.then(|| (field + 1).to_string())
    }
}

/// A long key above many others must not make the work on their paths quadratic.
fn clipped(key: &str) -> String {
    key.chars().take(100).collect()
}
