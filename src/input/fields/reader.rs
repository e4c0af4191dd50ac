//! Reading the values of one row or object, by their roles.

use super::copy::copy;
use super::doubts::{Doubts, Settled};
use super::games::Games;
use super::hints::Unclear;
use super::piles;
use super::value::{Content, Fields, Value};
use crate::game::Game;
use crate::game::convention::Convention;
use crate::input::piles::Commas;
use crate::input::questions::{normal_play, prime_nim};
use crate::input::record::Record;
use crate::input::settings::Settings;
use crate::input::source::Stop;
use crate::input::vocabulary::{convention_of, is_any};
use crate::machine::memory;
use crate::text::number;
use crate::text::problem::Problem;
use crate::text::quote::quote;

/// What a wrapper says for the records in it that do not say it themselves.
#[derive(Clone, Default)]
pub(crate) struct Defaults {
    game: Stated<Game>,
    convention: Stated<Convention>,
}

/// `None` if nothing is said, and an error if what is said is bad or unclear.
type Stated<T> = Option<Result<T, Problem>>;

#[derive(Default)]
pub(crate) struct FieldReader {
    pub(crate) defaults: Option<Defaults>,
    games: Games,
    skips_ids: bool,
    /// What the options settle. And a sheet's column of piles that has had a list stays one.
    settled: Settled,
    /// What a comma between the cells of a list is.
    pub(crate) commas_in_row: Commas,
    /// An empty list of piles is a position, and no missing value.
    pub(crate) allows_no_piles: bool,
}

impl FieldReader {
    pub(crate) fn new(settings: &Settings) -> Self {
        let (game, convention) = (settings.has_game, settings.has_convention);
        let settled = Settled { game, convention, is_list: false };
        let games = Games::new(settings.timeout);
        Self { games, skips_ids: settings.skips_ids, settled, ..Self::default() }
    }

    /// Fills the empty `record`.
    #[inline(always)]
    pub(crate) fn read(&mut self, fields: &Fields, record: &mut Record) -> Result<(), Stop> {
        let roles = fields.roles;
        self.copy(fields, record)?;
        if roles.is_plain && self.defaults.is_none() && !fields.integers(roles.piles[0]).is_empty()
        {
            return Ok(memory::extend(&mut record.piles, fields.integers(roles.piles[0]))?);
        }
        self.game(fields, record)?;
        convention(fields, self.settled.convention, record);
        let has_list = piles::read(fields, self.commas_in_row, record)?;
        let is_counted = piles::check_counts(fields, record);
        let is_list = has_list && roles.piles.len() == 1;
        self.settled.is_list |= is_list && roles.names.are_headings && record.error.is_none();
        let is_list = is_list || self.settled.is_list;
        let is_found = !roles.piles.is_empty() && (is_list || !roles.needs_list);
        if record.piles.is_empty() && is_found && !(has_list || is_counted || self.allows_no_piles)
        {
            record.fail("the record has no piles");
        }
        if let Some(defaults) = &self.defaults {
            defaults.hand_down(record);
        }
        let game = self.settled.game || record.game.is_some();
        let convention = self.settled.convention || record.convention.is_some();
        let settled = Settled { game, convention, is_list };
        if !is_found
            || !roles.others.is_empty() && Doubts::about(&roles.others, fields, settled).any()
        {
            refuse(fields, settled, is_found, record);
        }
        Ok(())
    }

    /// Copies what the output repeats, for a bad record too: the id and the kept fields.
    #[inline(always)]
    pub(crate) fn copy(&self, fields: &Fields, record: &mut Record) -> Result<(), Stop> {
        if let Some(field) = fields.roles.id {
            self.id(fields.whole_value(field), record)?;
        }
        for field in &fields.roles.kept {
            match field.filter(|&field| field < fields.places.len()) {
                Some(field) => copy(fields.whole_value(field), &mut record.kept)?,
                None => record.kept.push_str("null"),
            }
            record.kept.push('\n');
        }
        Ok(())
    }

    #[inline(always)]
    pub(crate) fn id(&self, value: Value, record: &mut Record) -> Result<(), Stop> {
        let is_empty_cell = matches!(value, Value::Cell(_)) && value.text().is_empty();
        if self.skips_ids || is_empty_cell { Ok(()) } else { copy(value, &mut record.id) }
    }

    /// The defaults within a wrapper, whose records are in the field `batch`.
    pub(crate) fn defaults_in(&mut self, fields: &Fields, batch: usize) -> Result<Defaults, Stop> {
        let [mut with_game, mut with_convention] = [(); 2].map(|()| Record::default());
        self.game(fields, &mut with_game)?;
        convention(fields, self.settled.convention, &mut with_convention);
        let game = with_game.error.map(Err).or(with_game.game.map(Ok));
        let convention = with_convention.error.map(Err).or(with_convention.convention.map(Ok));
        let outer = self.defaults.clone().unwrap_or_default();
        let unclear = Unclear::new(fields, Settled { is_list: true, ..self.settled }, Some(batch));
        let settled = self.settled;
        let game_in_doubt = || {
            let in_title = || (!settled.game).then(|| unclear.game_in_title()).flatten();
            unclear.game().or_else(|| unclear.takes()).or_else(in_title)
        };
        let convention_in_doubt = || {
            let in_title =
                || (!settled.convention).then(|| unclear.convention_in_title()).flatten();
            unclear.convention().or_else(in_title)
        };
        Ok(Defaults {
            game: game.or(outer.game).or_else(|| game_in_doubt().map(Err)),
            convention: convention.or(outer.convention).or_else(|| convention_in_doubt().map(Err)),
        })
    }

    #[inline(always)]
    fn game(&mut self, fields: &Fields, record: &mut Record) -> Result<(), Stop> {
        match fields.only_given(&fields.roles.games, record) {
            Some((field, value)) if !fields.roles.is_own_output && is_lone_number(value) => {
                record.fail(lone_number(fields, field));
            }
            Some((field, value)) if value.is_text() || value.elements().is_some() => {
                let game = self.games.get(value, record)?;
                let may_be_label = record.error.is_none()
                    && game.as_ref().is_err_and(|error| error.may_be_label());
                record.set_game(game);
                if may_be_label {
                    record.add_hints(fields.roles.names.as_id(field));
                }
            }
            Some((field, value)) => {
                let json = quote(value.written());
                let problem = Problem::new(format!(
                    "the game must be a string or an array of takes, not {json}"
                ));
                record.fail(
                    problem
                        .with_hints(fields.roles.names.as_id(field))
                        .hint("write the game as in \"classic\", \"1..3\" or [1,2,3]"),
                );
            }
            None => {}
        }
        if record.game.is_none() {
            check_slips(fields, "game", self.settled.game, record, |value| {
                match value.content(&value.text()) {
                    Content::Other if value.is_text() => {
                        let game = self.games.get(value, &mut Record::default());
                        game.is_ok_and(|game| {
                            game.err().is_none_or(|error| error.has_two_readings())
                        })
                    }
                    content => content == Content::List,
                }
            });
        }
        Ok(())
    }
}

impl Defaults {
    #[inline]
    fn hand_down(&self, record: &mut Record) {
        if let Err(problem) = fill(&mut record.game, &self.game) {
            record.add_problem(problem);
        }
        if let Err(problem) = fill(&mut record.convention, &self.convention) {
            record.add_problem(problem);
        }
    }
}

/// Uses what a wrapper has `stated`, unless the record has its `own`.
#[inline]
fn fill<'a, T: Clone>(own: &mut Option<T>, stated: &'a Stated<T>) -> Result<(), &'a Problem> {
    if let (None, Some(stated)) = (&own, stated) {
        *own = Some(stated.as_ref()?.clone());
    }
    Ok(())
}

#[inline]
fn is_lone_number(value: Value) -> bool {
    let text = value.text();
    let text = text.trim();
    value.is_text()
        && text.starts_with(|c: char| c.is_ascii_digit())
        && !text.contains(',')
        && number::parse(text).is_ok()
}

#[cold]
fn lone_number(fields: &Fields, field: usize) -> Problem {
    let (names, number) = (&fields.roles.names, quote(fields.value(field).text().trim()));
    let may_be_id = !is_any(&names[field].text, &["takes"]);
    Problem::new(format!(
        "it is unclear whether the game {number} is a label or a number of stones"
    ))
    .with_hints(names.as_id(field).filter(|_| may_be_id))
    .hint("to allow taking 1 to N stones, write the game as 1..N")
    .hint("to allow taking exactly N stones, write the game in braces, as {N}")
}

/// Fails the record with one error, whose hints settle all that is unclear.
#[cold]
fn refuse(fields: &Fields, settled: Settled, is_found: bool, record: &mut Record) {
    let unclear = Unclear::new(fields, settled, None);
    let has_piles = fields.roles.piles.iter().any(|&field| unclear.has_numbers(field));
    let on_piles = match (is_found, has_piles || record.error.is_none()) {
        (false, _) => Some(unclear.no_position()),
        (true, false) => {
            record.add_hints(unclear.other_piles());
            None
        }
        (true, true) => unclear.more_piles(),
    };
    // To name the piles settles the doubt about takes too.
    let on_game =
        unclear.game().or_else(|| unclear.takes().filter(|_| on_piles.is_none() && has_piles));
    for problem in [on_piles, on_game, unclear.convention()].iter().flatten() {
        record.add_problem(problem);
    }
}

#[inline(always)]
fn convention(fields: &Fields, is_stated: bool, record: &mut Record) {
    let Some((_, value)) = fields.only_given(&fields.roles.conventions, record) else {
        return check_slips(fields, "misere", is_stated, record, |value| {
            convention_of(&value.text()).is_some()
        });
    };
    let text = value.text();
    record.convention = convention_of(&text);
    if record.convention.is_none() {
        record.fail(format!(
            "'misere' must be true or false (or yes, no, 1 or 0), not {}",
            quote(&text)
        ));
    }
}

/// Fails a record that lacks the field `name`, if another looks like a misspelling of it and has a value that `suits` it.
/// `is_stated` says whether an option stands in for that field.
#[inline(always)]
fn check_slips(
    fields: &Fields,
    name: &str,
    is_stated: bool,
    record: &mut Record,
    mut suits: impl FnMut(Value) -> bool,
) {
    for &(field, meant) in &fields.roles.slips {
        if meant == name && suits(fields.value(field)) {
            let slip = fields.roles.names.label(field);
            let stated = if name == "game" { prime_nim("play Prime Nim") } else { normal_play() };
            let ignored = fields
                .roles
                .confirming_piles()
                .and_then(|piles| if is_stated { Some(piles) } else { piles.and(&stated) });
            let problem = Problem::new(format!("{slip} looks like a misspelling of '{name}'"));
            record.add_problem(
                &problem.hint(format!("if it is, rename it to '{name}'")).with_hints(ignored),
            );
        }
    }
}
