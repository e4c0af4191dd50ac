//! Reading the values of one row or object, by their roles.

use super::copy::copy;
use super::games::Games;
use super::piles;
use super::roles::Roles;
use super::unknown::{Inspector, Open, has_number};
use super::value::{Fields, Value};
use crate::input::piles::Commas;
use crate::input::record::Record;
use crate::input::settings::Settings;
use crate::input::source::Stop;
use crate::input::vocabulary::convention_of;
use crate::text::quote::quote;

pub(crate) struct FieldReader {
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
        if let Some(field) = roles.id {
            self.id(fields.value(field), record)?;
        }
        if let Some(value) = only_given(roles, &roles.games, fields, record) {
            self.game(value, record)?;
        }
        if let Some(value) = only_given(roles, &roles.conventions, fields, record) {
            convention(value, record);
        }
        let is_list = piles::read(roles, fields, self.commas_in_row, record)?;
        let is_counted = piles::check_counts(roles, fields, record);
        if !roles.unknown.is_empty() {
            self.check_unknown(roles, fields, record);
            check_strays(roles, fields, record);
        }
        if record.piles.is_empty() && !is_list && !is_counted && !self.allows_no_piles {
            record.fail("the record has no piles".into());
        }
        Ok(())
    }

    #[inline]
    pub(crate) fn id(&self, value: Value, record: &mut Record) -> Result<(), Stop> {
        if !self.reads_ids {
            return Ok(());
        }
        if let Some(cause) = copy(value, &mut record.id)? {
            record.fail(format!("the id {cause}"));
        } else if record.id == "\"\"" && matches!(value, Value::Cell(_)) {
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

    /// Fails the record if a field that has no role may be meant to have one.
    fn check_unknown<'a>(&mut self, roles: &Roles, fields: impl Fields<'a>, record: &mut Record) {
        let is_number = |&n: &usize| fields.value(n).elements().is_none();
        let lacks = Open {
            game: record.game.is_none(),
            convention: record.convention.is_none(),
            piles: roles.has_lone_pile && roles.piles.iter().all(is_number),
        };
        let open = Open {
            game: lacks.game && self.open.game,
            convention: lacks.convention && self.open.convention,
            piles: lacks.piles,
        };
        for &(field, hint) in &roles.unknown {
            let value = fields.value(field);
            if let Some(doubt) = self.inspector.doubt(hint, value, lacks, open) {
                let (name, cure) = (roles.label(field), doubt.cure());
                let otherwise = match value {
                    Value::Json(_) => "remove it".into(),
                    _ => format!("give {}", roles.option_for(&roles.piles)),
                };
                return record.fail(format!("{name} {cure}; if not, {otherwise}"));
            }
        }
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
