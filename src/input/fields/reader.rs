//! Reading the values of one row or object, by their roles.

use super::copy::copy;
use super::cures::{Cures, naming_the_piles};
use super::doubts::{Doubts, Settled};
use super::games::Games;
use super::piles;
use super::value::{Content, Fields, Value};
use crate::input::piles::Commas;
use crate::input::record::Record;
use crate::input::settings::Settings;
use crate::input::source::Stop;
use crate::input::vocabulary::convention_of;
use crate::machine::memory;
use crate::text::quote::quote;

/// What a wrapper says for the records in it that do not say it themselves, or why that is unclear.
#[derive(Clone, Default)]
pub(crate) struct Defaults {
    game: Record,
    convention: Record,
}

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
        convention(fields, record);
        let has_list = piles::read(fields, self.commas_in_row, record)?;
        let is_counted = piles::check_counts(fields, record);
        let is_list = has_list && roles.piles.len() == 1;
        self.settled.is_list |= is_list && roles.names.are_headings && record.error.is_none();
        let is_list = is_list || self.settled.is_list;
        let is_found = !roles.piles.is_empty() && (is_list || !roles.needs_list);
        if record.piles.is_empty() && is_found && !(has_list || is_counted || self.allows_no_piles)
        {
            record.fail("the record has no piles".into());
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
        let mut own = Defaults::default();
        self.game(fields, &mut own.game)?;
        convention(fields, &mut own.convention);
        let outer = self.defaults.clone().unwrap_or_default();
        let cures = Cures::new(fields, Settled { is_list: true, ..self.settled }, Some(batch));
        let settle = |own: Record, mut outer: Record, cure: Option<String>| {
            if outer == Record::default() {
                cure.iter().for_each(|cure| outer.add_cause(cure));
            }
            if own == Record::default() { outer } else { own }
        };
        let game = settle(own.game, outer.game, cures.for_game(true));
        let convention = settle(own.convention, outer.convention, cures.for_convention());
        Ok(Defaults { game, convention })
    }

    #[inline(always)]
    fn game(&mut self, fields: &Fields, record: &mut Record) -> Result<(), Stop> {
        match fields.only_given(&fields.roles.games, record) {
            Some(value) if value.is_text() || value.elements().is_some() => {
                let game = self.games.get(value, record)?;
                record.set_game(game);
            }
            Some(value) => {
                let json = quote(value.written());
                record.fail(format!("the game must be a string or an array of takes, not {json}"));
            }
            None => {
                check_slips(fields, "game", record, |value| match value.content(&value.text()) {
                    Content::Other if value.is_text() => {
                        let game = self.games.get(value, &mut Record::default());
                        game.is_ok_and(|game| {
                            game.err().is_none_or(|error| error.has_two_readings())
                        })
                    }
                    content => content == Content::List,
                })
            }
        }
        Ok(())
    }
}

impl Defaults {
    #[inline]
    fn hand_down(&self, record: &mut Record) {
        if record.game.is_none() {
            record.game = self.game.game.clone();
            self.game.error.iter().for_each(|cause| record.add_cause(&cause.0));
        }
        if record.convention.is_none() {
            record.convention = self.convention.convention;
            self.convention.error.iter().for_each(|cause| record.add_cause(&cause.0));
        }
    }
}

/// Fails the record with one message that has all the cures which it needs.
#[cold]
fn refuse(fields: &Fields, settled: Settled, is_found: bool, record: &mut Record) {
    let cures = Cures::new(fields, settled, None);
    let has_piles = fields.roles.piles.iter().any(|&field| cures.has_numbers(field));
    let (for_piles, with_takes) = match (is_found, has_piles || record.error.is_none()) {
        (false, _) => (Some(cures.for_no_position()), false),
        (true, false) => (cures.for_bad_piles(), false),
        (true, true) => (cures.for_numbers(), true),
    };
    for cure in [for_piles, cures.for_game(with_takes), cures.for_convention()].iter().flatten() {
        record.add_cause(cure);
    }
}

#[inline(always)]
fn convention(fields: &Fields, record: &mut Record) {
    let Some(value) = fields.only_given(&fields.roles.conventions, record) else {
        return check_slips(fields, "misere", record, |value| {
            convention_of(&value.text()).is_some()
        });
    };
    let text = value.text();
    record.convention = convention_of(&text);
    if record.convention.is_none() {
        record.fail(format!("'misere' must be true, yes, 1, false, no or 0, not {}", quote(&text)));
    }
}

/// Fails the record for a slip for the `name` that it lacks, with a value that `suits` that.
#[inline(always)]
fn check_slips(
    fields: &Fields,
    name: &str,
    record: &mut Record,
    mut suits: impl FnMut(Value) -> bool,
) {
    for &(field, meant) in &fields.roles.slips {
        if meant == name && suits(fields.value(field)) {
            let (slip, piles) = (fields.roles.names.label(field), naming_the_piles(fields.roles));
            let option = if name == "game" { "--game prime" } else { "--no-misere" };
            let cure = format!("if not, give {piles} {option}");
            record.add_cause(&format!("{slip} may be a slip; if so, call it '{name}'; {cure}"));
        }
    }
}
