//! What to do about a field in doubt. Each option in a message can be pasted, and reads what it says.

use super::doubts::{Doubts, Settled};
use super::holders::{LISTS, all_series};
use super::names::{Name, Names};
use super::roles::Roles;
use super::value::{Content, Fields};
use crate::input::settings::column_number;
use crate::input::vocabulary::{Kind, is_any};
use crate::text::quote::{either, listed, shell_word};

const FOR_GAME: &str = "if so, give each record a 'game', or all --game; if not, give --game prime";
const FOR_CONVENTION: &str =
    "if so, give each record a 'misere', or all --misere; if not, give --no-misere";

/// The cures for the fields of one record.
pub(super) struct Cures<'a> {
    fields: &'a Fields<'a>,
    names: &'a Names,
    doubts: Vec<(usize, Doubts)>,
}

impl<'a> Cures<'a> {
    /// For all that have no role, but for a wrapper's `batch`.
    pub(super) fn new(fields: &'a Fields, settled: Settled, batch: Option<usize>) -> Self {
        let others = fields.roles.others.iter().filter(|other| Some(other.0) != batch);
        let doubts = others.map(|&other| (other.0, Doubts::about(&[other], fields, settled)));
        Self { fields, names: &fields.roles.names, doubts: doubts.collect() }
    }

    fn with(&self, doubt: impl Fn(Doubts) -> bool) -> Vec<usize> {
        self.doubts.iter().filter(|other| doubt(other.1)).map(|other| other.0).collect()
    }

    pub(super) fn for_convention(&self) -> Option<String> {
        let name = self.names.label(*self.with(|doubts| doubts.convention).first()?);
        Some(format!("{name} may ask for misere play; {FOR_CONVENTION}"))
    }

    /// Numbers that may be takes count only `with_takes`.
    pub(super) fn for_game(&self, with_takes: bool) -> Option<String> {
        let field = *self.with(|doubts| doubts.game || doubts.takes && with_takes).first()?;
        Some(format!("{} may choose the game; {FOR_GAME}", self.names.label(field)))
    }

    /// For numbers beside the piles: both readings, and each list or series of them alone.
    pub(super) fn for_numbers(&self) -> Option<String> {
        let (names, piles) = (self.names, &self.fields.roles.piles);
        let numbers = self.with(|doubts| doubts.piles || doubts.takes);
        if numbers.is_empty() {
            return None;
        }
        let without = naming_the_piles(self.fields.roles);
        let mut cure = format!("{} may hold piles; if not, give {without}", self.labels(&numbers));
        // The piles may go on under no heading in a later row.
        let mut all = self.with(|_| true);
        all.retain(|&field| names.is_unheaded(field) && self.content(field) == Content::Empty);
        all.extend(piles.iter().chain(&numbers));
        all.sort_unstable();
        if !numbers.iter().all(|&field| self.has_numbers(field)) {
            cure += &format!("; if it is a batch, delete {} with jq", self.labels(piles));
        } else if let Some(with) = option(names, &all) {
            cure += &format!("; if so, {with}");
        }
        if let alone @ [_, ..] = &self.lists_and_series(&numbers)[..] {
            cure += &format!("; if all the piles are there, {}", either(alone));
        }
        Some(cure)
    }

    /// For a record whose piles are no numbers at all.
    pub(super) fn for_bad_piles(&self) -> Option<String> {
        let offers = self.lists_and_series(&self.numbers());
        (!offers.is_empty())
            .then(|| format!("if the piles are elsewhere, give {}", either(&offers)))
    }

    /// For a record whose names do not settle the piles. It offers no guess among lone numbers.
    pub(super) fn for_no_position(&self) -> String {
        let (names, numbers) = (self.names, self.numbers());
        let mut offers = self.lists_and_series(&numbers);
        if offers.is_empty() && numbers.len() == 1 {
            offers.extend(option(names, &numbers));
        }
        let seen = match numbers[..] {
            [] if names.is_empty() => "there are no keys".into(),
            [] => format!("there are {}", self.labels(&Vec::from_iter(0..names.len()))),
            _ => format!("there are numbers in {}", self.labels(&numbers)),
        };
        let cure = if offers.is_empty() { "--columns with theirs".into() } else { either(&offers) };
        format!("the names do not say where the piles are; {seen}; give {cure}")
    }

    /// The fields with numbers that may be piles, for all that their names say.
    fn numbers(&self) -> Vec<usize> {
        let may_be_piles = |name: &Name| {
            matches!(name.meaning.kind, Kind::Unknown | Kind::Tally) || is_any(&name.text, LISTS)
        };
        let all = (0..self.names.len()).filter(|&field| Some(field) != self.fields.roles.id);
        all.filter(|&field| may_be_piles(&self.names[field]) && self.has_numbers(field)).collect()
    }

    /// The options for the lists among the fields `numbers`, and for the series with one of them.
    fn lists_and_series(&self, numbers: &[usize]) -> Vec<String> {
        const MOST: usize = 3;

        let is_list = |&field: &usize| self.content(field) == Content::List;
        let is_number = |at: &usize| self.content(*at) == Content::Number && numbers.contains(at);
        let lists = numbers.iter().copied().filter(is_list).map(|field| vec![field]);
        let series = all_series(self.names, &self.with(|_| true));
        let all = lists.chain(series.into_iter().filter(|fields| fields.iter().any(is_number)));
        all.take(MOST).filter_map(|fields| option(self.names, &fields)).collect()
    }

    fn content(&self, field: usize) -> Content {
        self.fields.value(field).content(&self.fields.value(field).text())
    }

    pub(super) fn has_numbers(&self, field: usize) -> bool {
        matches!(self.content(field), Content::Number | Content::List)
    }

    fn labels(&self, fields: &[usize]) -> String {
        listed(fields.iter().map(|&field| self.names.label(field)))
    }
}

/// The option that names the piles which the rule has found.
pub(super) fn naming_the_piles(roles: &Roles) -> String {
    option(&roles.names, &roles.piles).unwrap_or("--columns".into())
}

/// The `--columns` that chooses these `fields`, if that can be typed, and fits a message.
fn option(names: &Names, fields: &[usize]) -> Option<String> {
    const LONGEST: usize = 200;

    let joined = |word: &dyn Fn(&usize) -> Option<String>| {
        let words: Option<Vec<String>> = fields.iter().take(LONGEST).map(word).collect();
        Some(words?.join(",")).filter(|words| words.len() <= LONGEST)
    };
    // A heading that is a number would win over the column with that number.
    let has_numbers =
        names.are_headings && names.iter().all(|name| column_number(&name.text).is_none());
    let words = joined(&|&field| names.option_word(field))
        .or_else(|| joined(&|field| has_numbers.then(|| (field + 1).to_string())))?;
    Some(format!("--columns {}", shell_word(&words)))
}
