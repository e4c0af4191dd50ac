//! Reading the values of one row or object, by their roles.

use super::copy::copy;
use super::games::Games;
use super::piles;
use super::roles::Roles;
use super::unknown::{Inspector, Open, has_number};
use super::value::{Fields, Value};
use crate::game::Game;
use crate::game::convention::Convention;
use crate::input::error::InputError;
use crate::input::piles::Commas;
use crate::input::record::Record;
use crate::input::settings::Settings;
use crate::input::source::Stop;
use crate::input::vocabulary::{Hint, Meaning, convention_of};
use crate::text::quote::quote;

/// What a wrapper says for the records in it that do not say it themselves, or why that is unclear.
#[derive(Clone, Default)]
pub(crate) struct Defaults {
    game: Option<Result<Game, InputError>>,
    convention: Option<Result<Convention, InputError>>,
}

pub(crate) struct FieldReader {
    pub(crate) defaults: Defaults,
    games: Games,
    inspector: Inspector,
    reads_ids: bool,
    /// What the options leave to the records.
    open: Open,
    /// What a comma between the cells of a list is.
    pub(crate) commas_in_row: Commas,
    /// An empty list of piles is a position, and no missing value.
    pub(crate) allows_no_piles: bool,
}

impl FieldReader {
    pub(crate) fn new(settings: &Settings) -> Self {
        Self {
            defaults: Defaults::default(),
            games: Games::new(settings.timeout),
            inspector: Inspector::new(Games::new(settings.timeout)),
            reads_ids: !settings.skips_ids,
            open: Open {
                game: !settings.has_game,
                convention: !settings.has_convention,
                piles: false,
            },
            commas_in_row: Commas::Separate,
            allows_no_piles: false,
        }
    }

    /// Fills the empty `record`.
    #[inline(always)]
    pub(crate) fn read<'a>(
        &mut self,
        roles: &Roles,
        fields: impl Fields<'a>,
        record: &mut Record,
    ) -> Result<(), Stop> {
        self.copy(roles, fields, record)?;
        if let Some(value) = only_given(roles, &roles.games, fields, record) {
            self.game(value, record)?;
        }
        if let Some(value) = only_given(roles, &roles.conventions, fields, record) {
            convention(value, record);
        }
        let is_list = piles::read(roles, fields, self.commas_in_row, record)?;
        let is_counted = piles::check_counts(roles, fields, record);
        if !roles.unknown.is_empty() {
            let is_number = |&n: &usize| fields.value(n).elements().is_none();
            let lacks = Open {
                game: record.game.is_none(),
                convention: record.convention.is_none(),
                piles: roles.has_lone_pile && roles.piles.iter().all(is_number),
            };
            self.check_unknown(roles, &roles.unknown, fields, lacks, record);
            check_strays(roles, fields, record);
        }
        inherit(&mut record.game, &self.defaults.game, &mut record.error);
        inherit(&mut record.convention, &self.defaults.convention, &mut record.error);
        if record.piles.is_empty() && !is_list && !is_counted && !self.allows_no_piles {
            record.fail("the record has no piles".into());
        }
        Ok(())
    }

    /// Copies what the output repeats, for a bad record too: the id and the kept fields.
    #[inline(always)]
    pub(crate) fn copy<'a>(
        &self,
        roles: &Roles,
        fields: impl Fields<'a>,
        record: &mut Record,
    ) -> Result<(), Stop> {
        if let Some(field) = roles.id {
            self.id(fields.value(field), record)?;
        }
        for field in &roles.kept {
            match field.filter(|&field| field < fields.count()) {
                Some(field) => copy(fields.value(field), &mut record.kept)?,
                None => record.kept.push_str("null"),
            }
            record.kept.push('\n');
        }
        Ok(())
    }

    /// The defaults within a wrapper, whose records are in the field `list`.
    pub(crate) fn defaults_in<'a>(
        &mut self,
        roles: &Roles,
        fields: impl Fields<'a>,
        list: usize,
    ) -> Result<Defaults, Stop> {
        // A wrapper's own fields are not copied, so keeping them leaves them in doubt.
        let kept =
            roles.kept.iter().flatten().filter(|&&field| roles.meanings[field] == Meaning::Unknown);
        let mut others = roles.unknown.clone();
        others.extend(kept.map(|&field| (field, Hint::of(&roles.names[field]))));
        others.retain(|&(field, _)| field != list);
        let mut of_game = Record::default();
        match only_given(roles, &roles.games, fields, &mut of_game) {
            Some(value) => self.game(value, &mut of_game)?,
            None => self.check_unknown(
                roles,
                &others,
                fields,
                Open { game: true, ..Open::default() },
                &mut of_game,
            ),
        }
        let mut of_convention = Record::default();
        match only_given(roles, &roles.conventions, fields, &mut of_convention) {
            Some(value) => convention(value, &mut of_convention),
            None => self.check_unknown(
                roles,
                &others,
                fields,
                Open { convention: true, ..Open::default() },
                &mut of_convention,
            ),
        }
        let game = of_game.error.map(Err).or(of_game.game.map(Ok));
        let convention = of_convention.error.map(Err).or(of_convention.convention.map(Ok));
        let outer = self.defaults.clone();
        Ok(Defaults { game: game.or(outer.game), convention: convention.or(outer.convention) })
    }

    #[inline]
    pub(crate) fn id(&self, value: Value, record: &mut Record) -> Result<(), Stop> {
        if !self.reads_ids {
            return Ok(());
        }
        copy(value, &mut record.id)?;
        if record.id == "\"\"" && matches!(value, Value::Cell(_)) {
            record.id.clear();
        }
        Ok(())
    }

    fn game(&mut self, value: Value, record: &mut Record) -> Result<(), Stop> {
        if value.is_text() {
            record.set_game(self.games.get(&value.text()));
        } else if value.elements().is_some() {
            self.games.of_takes(value, record)?;
        } else {
            let json = quote(value.written());
            record.fail(format!("the game must be a string or an array of takes, not {json}"));
        }
        Ok(())
    }

    /// Fails the record if one of the `unknown` fields may be meant for something that it `lacks`.
    fn check_unknown<'a>(
        &mut self,
        roles: &Roles,
        unknown: &[(usize, Hint)],
        fields: impl Fields<'a>,
        lacks: Open,
        record: &mut Record,
    ) {
        let open = Open {
            game: lacks.game && self.open.game && self.defaults.game.is_none(),
            convention: lacks.convention
                && self.open.convention
                && self.defaults.convention.is_none(),
            piles: lacks.piles,
        };
        for &(field, hint) in unknown {
            if let Some(doubt) = self.inspector.doubt(hint, fields.value(field), lacks, open) {
                let (name, cure) = (roles.label(field), doubt.cure());
                let otherwise = match &roles.piles[..] {
                    [] => "remove it".into(),
                    piles => format!("give {}", roles.option_for(piles)),
                };
                return record.fail(format!("{name} {cure}; if not, {otherwise}"));
            }
        }
    }
}

/// Gives a record's `own` game or convention the `default`, if it has none.
#[inline(always)]
fn inherit<T: Clone>(
    own: &mut Option<T>,
    default: &Option<Result<T, InputError>>,
    error: &mut Option<InputError>,
) {
    match default {
        Some(Ok(default)) if own.is_none() => *own = Some(default.clone()),
        Some(Err(cause)) if own.is_none() && error.is_none() => *error = Some(cause.clone()),
        _ => {}
    }
}

/// Fails the record if a number beside its piles may be one of them.
fn check_strays<'a>(roles: &Roles, fields: impl Fields<'a>, record: &mut Record) {
    let Some(&stray) = roles.strays.iter().find(|&&field| has_number(fields.value(field))) else {
        return;
    };
    let is_like_it = |&field: &usize| has_number(fields.value(field)) || roles.is_unheaded(field);
    let mut with_it = roles.piles.clone();
    with_it.extend(roles.strays.iter().copied().filter(is_like_it));
    with_it.sort_unstable();
    let [without, with] = [&roles.piles, &with_it].map(|columns| roles.option_for(columns));
    let name = roles.label(stray);
    record.fail(format!("{name} has a number; if it is no pile, give {without}; if it is, {with}"));
}

/// The value of the one of these `candidates`, all of one role, that has any.
#[inline(always)]
fn only_given<'a>(
    roles: &Roles,
    candidates: &[usize],
    fields: impl Fields<'a>,
    record: &mut Record,
) -> Option<Value<'a>> {
    let mut given = candidates.iter().copied().filter(|&field| !fields.value(field).is_empty());
    let first = given.next()?;
    if let Some(second) = given.next() {
        record.fail(roles.given_twice(first, second));
    }
    Some(fields.value(first))
}

fn convention(value: Value, record: &mut Record) {
    let text = value.text();
    record.convention = convention_of(&text);
    if record.convention.is_none() {
        record.fail(format!("'misere' must be true, yes, 1, false, no or 0, not {}", quote(&text)));
    }
}
