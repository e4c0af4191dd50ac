//! The error for a record with fields in doubt.
//!
//! Up to three things may be unclear: the piles, the game and the convention. Each makes a
//! [`Problem`], and joining those gives hints that settle them all.

use super::doubts::{Doubts, Settled};
use super::holders::{LISTS, all_series};
use super::names::{NAME_THE_PILES, Names};
use super::piles::count_in;
use super::roles::Beside;
use super::value::{Content, Fields};
use crate::input::questions::{ANOTHER_GAME, prime_nim, which_convention, which_game};
use crate::input::vocabulary::{Kind, Meaning, Word, game_in, is_any, other_game_in_title};
use crate::text::problem::{Hint, Problem};
use crate::text::quote::quote;

const LIMIT_ON_MOVES: &str = "if it limits the moves, pass both --columns for the piles and --game for the moves, such as --game 1..3";

/// The fields of one record that have no role, each with the doubts about it.
pub(super) struct Unclear<'a> {
    fields: &'a Fields<'a>,
    names: &'a Names,
    doubts: Vec<(usize, Doubts)>,
}

impl<'a> Unclear<'a> {
    /// A wrapper's `batch` is left out.
    pub(super) fn new(fields: &'a Fields, settled: Settled, batch: Option<usize>) -> Self {
        let others = fields.roles.others.iter().filter(|other| Some(other.0) != batch);
        let doubts = others.map(|&other| (other.0, Doubts::about(&[other], fields, settled)));
        Self { fields, names: &fields.roles.names, doubts: doubts.collect() }
    }

    fn with(&self, doubt: impl Fn(Doubts) -> bool) -> Vec<usize> {
        self.doubts.iter().filter(|other| doubt(other.1)).map(|other| other.0).collect()
    }

    pub(super) fn convention(&self) -> Option<Problem> {
        let field = *self.with(|doubts| doubts.convention).first()?;
        let (label, text) = (self.names.label(field), self.fields.value(field).text());
        let each =
            Hint::to("choose for each position").step("add a field 'misere' that is true or false");
        Some(which_convention(&label, self.names[field].meaning, &text).hint(each))
    }

    pub(super) fn game(&self) -> Option<Problem> {
        let field = *self.with(|doubts| doubts.game).first()?;
        // Numbers tend to differ from record to record, so they are not offered for all.
        let text = self.fields.value(field).text();
        let name = if self.has_numbers(field) { "" } else { &text };
        Some(which_game(&self.names.label(field), name, self.as_game(field)))
    }

    /// For a wrapper whose `name` is like `Classic Nim`.
    pub(super) fn game_in_title(&self) -> Option<Problem> {
        let (label, title) = self.title()?;
        other_game_in_title(&title).map(|game| which_game(&label, game, None))
    }

    /// For a wrapper whose `name` is like `Misere night`.
    pub(super) fn convention_in_title(&self) -> Option<Problem> {
        let (label, title) = self.title()?;
        let unnamed = Meaning::of("");
        unnamed.says_misere(&title).then(|| which_convention(&label, unnamed, &title))
    }

    /// What a message calls a wrapper's `name`, and its text. It is a title, and not the id of a record.
    fn title(&self) -> Option<(String, String)> {
        let field =
            self.with(|_| true).into_iter().find(|&at| is_any(&self.names[at].text, &["name"]))?;
        let title = self.fields.value(field).text().into_owned();
        Some((format!("the name {}", quote(&title)), title))
    }

    /// For numbers that may be takes, where they cannot be piles.
    pub(super) fn takes(&self) -> Option<Problem> {
        let fields = self.with(|doubts| doubts.takes);
        let (field, label) = (*fields.first()?, self.names.label(fields[0]));
        let cause = match self.content(field) {
            Content::Number => {
                "is a number with a one-letter name, so it could limit how many stones a move takes"
            }
            _ => "is a list of numbers, so it could list how many stones a move may take",
        };
        let ignored = prime_nim(format!("ignore {label} and play Prime Nim"));
        let instead = self
            .lists_and_series(&fields)
            .into_iter()
            .filter(|_| !self.fields.roles.piles.is_empty());
        let problem = Problem::new(format!("{label} {cause}")).hint(ignored);
        Some(
            problem
                .with_hints(self.as_piles(instead.take(1)))
                .hint(self.as_game(field).unwrap_or(ANOTHER_GAME.into())),
        )
    }

    /// For numbers beside the piles. The hints read the piles without them, with them, or from them alone.
    pub(super) fn more_piles(&self) -> Option<Problem> {
        let (names, piles) = (self.names, &self.fields.roles.piles);
        let numbers = self.with(|doubts| doubts.piles);
        let (found, more) = (names.labels(piles), names.labels(&numbers));
        if !self.has_numbers(*numbers.first()?) {
            let batch =
                Hint::to("solve it as a batch").step(format!("remove {found} from the object"));
            let problem = Problem::new(format!("{more} could hold a batch of positions"));
            return Some(problem.with_hints(self.as_piles([piles.clone()])).hint(batch));
        }
        // The piles may go on under no heading in a later row.
        let mut all = self.with(|_| true);
        all.retain(|&field| names.is_unheaded(field) && self.content(field) == Content::Empty);
        all.extend(piles.iter().chain(&numbers));
        all.sort_unstable();

        // What was taken for the one pile may count the real ones, as in `n,p1,p2`.
        let is_counted = |others: &Vec<usize>| {
            let count: usize =
                others.iter().filter_map(|&at| count_in(self.fields.value(at))).sum();
            piles.len() == 1 && self.fields.value(piles[0]).text() == count.to_string()
        };
        let (mut readings, uncounted): (Vec<_>, Vec<_>) =
            self.lists_and_series(&numbers).into_iter().partition(is_counted);
        let continues_series = piles.len() > 1
            && self.fields.roles.others.iter().any(|other| other.1 == Beside::Sequel);
        if continues_series
            || numbers.iter().chain(piles).all(|&field| names[field].meaning.words.has(Word::Pile))
        {
            readings.extend([all, piles.clone()].into_iter().chain(uncounted));
        } else {
            readings.extend([piles.clone()].into_iter().chain(uncounted).chain([all]));
        }
        let as_takes = self
            .with(|doubts| doubts.takes)
            .first()
            .map(|&at| self.as_game(at).unwrap_or(LIMIT_ON_MOVES.into()));
        let or_takes =
            if as_takes.is_some() { ", or say how many stones a move may take" } else { "" };
        let problem = Problem::new(format!("{more} could hold piles besides {found}{or_takes}"));
        let hints =
            Vec::from_iter(self.as_piles(readings).take(if as_takes.is_some() { 2 } else { 3 }));
        let fallback = hints.is_empty().then(|| NAME_THE_PILES.into());
        Some(problem.with_hints(hints).with_hints(fallback).with_hints(as_takes))
    }

    /// For a record whose piles are not numbers at all.
    pub(super) fn other_piles(&self) -> impl Iterator<Item = Hint> {
        self.as_piles(self.lists_and_series(&self.numbers()))
    }

    /// For a record whose names do not settle the piles. It offers no guess among lone numbers.
    pub(super) fn no_position(&self) -> Problem {
        let (names, numbers) = (self.names, self.numbers());
        if numbers.is_empty() {
            let all = names.labels(&Vec::from_iter(0..names.len()));
            let among = if names.is_empty() { all } else { format!(" among {all}") };
            let problem = Problem::new(format!("no field with piles was found{among}"));
            return problem
                .hint("put the piles in a field named 'piles'")
                .with_hints((!names.is_empty()).then(|| NAME_THE_PILES.into()));
        }
        let mut readings = self.lists_and_series(&numbers);
        if readings.is_empty() && numbers.len() == 1 {
            readings.push(numbers.clone());
        }
        let numbers = names.labels(&numbers);
        let problem = Problem::new(format!(
            "it is unclear where the piles are: there are numbers under {numbers}"
        ));
        let problem = problem.with_hints(self.as_piles(readings));
        if problem.hints.is_empty() { problem.hint(NAME_THE_PILES) } else { problem }
    }

    /// A hint for each of the `readings` whose fields can be read as piles.
    fn as_piles(
        &self,
        readings: impl IntoIterator<Item = Vec<usize>>,
    ) -> impl Iterator<Item = Hint> {
        let is_readable = |&field: &usize| {
            let value = self.fields.value(field);
            self.fields.roles.piles.contains(&field)
                || value.is_empty()
                || count_in(value).is_some()
        };
        let readable = readings.into_iter().filter(move |fields| fields.iter().all(is_readable));
        readable.filter_map(|fields| self.names.as_piles(&fields))
    }

    /// The hint to take the game from `field`, if that spells one.
    fn as_game(&self, field: usize) -> Option<Hint> {
        let (goal, name) = match self.content(field) {
            Content::List => ("the allowed moves", "takes"),
            _ => game_in(&self.fields.value(field).text()).map(|_| ("the game", "game"))?,
        };
        let hint = Hint::to(format!("use {} as {goal}", self.names.label(field)));
        self.names[field].is_own.then(|| hint.step(format!("rename it to '{name}'")))
    }

    /// The fields with numbers that may be piles, for all that their names say.
    fn numbers(&self) -> Vec<usize> {
        let may_be_piles = |&field: &usize| {
            let name = &self.names[field];
            let meaning = if self.content(field) == Content::List {
                name.meaning.above_data()
            } else {
                name.meaning
            };
            matches!(meaning.kind, Kind::Unknown | Kind::Tally) || is_any(&name.text, LISTS)
        };
        let all = (0..self.names.len()).filter(|&field| Some(field) != self.fields.roles.id);
        all.filter(|field| may_be_piles(field) && self.has_numbers(*field)).collect()
    }

    /// The lists among the fields `numbers`, and the series with one of them.
    fn lists_and_series(&self, numbers: &[usize]) -> Vec<Vec<usize>> {
        const MOST: usize = 3;

        let is_list = |&field: &usize| self.content(field) == Content::List;
        let is_number = |at: &usize| self.content(*at) == Content::Number && numbers.contains(at);
        let lists = numbers.iter().copied().filter(is_list).map(|field| vec![field]);
        let series = [Kind::Unknown, Kind::Tally]
            .into_iter()
            .flat_map(|kind| all_series(self.names, &self.with(|_| true), kind));
        let all = lists.chain(series.filter(|fields| fields.iter().any(is_number)));
        all.take(MOST).collect()
    }

    fn content(&self, field: usize) -> Content {
        self.fields.value(field).content(&self.fields.value(field).text())
    }

    pub(super) fn has_numbers(&self, field: usize) -> bool {
        matches!(self.content(field), Content::Number | Content::List)
    }
}
