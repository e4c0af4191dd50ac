//! From one sound JSON value to its fields, and so to its record.

use super::members::Scanned;
use super::shapes::Shapes;
use crate::input::fields::{FieldReader, Roles};
use crate::input::record::Record;
use crate::input::settings::Settings;
use crate::input::source::Stop;
use crate::text::quote::quote;

pub(super) struct Objects {
    fields: FieldReader,
    shapes: Shapes,
    /// An array is read as an object that has it under `piles`.
    of_array: Roles,
}

impl Objects {
    pub(super) fn new(settings: &Settings) -> Self {
        let of_array = Roles::of_keys(vec!["piles".into()]);
        Self { fields: FieldReader::new(settings), shapes: Shapes::default(), of_array }
    }

    #[inline]
    pub(super) fn read(&mut self, value: Scanned, record: &mut Record) -> Result<(), Stop> {
        if value.text.starts_with('[') {
            return self.fields.read(&self.of_array, value, record);
        }
        if !value.text.starts_with('{') {
            record.fail(format!("a position is an array or an object, not {}", quote(value.text)));
            return Ok(());
        }
        let shape = self.shapes.get(value.members.version, &value.members.keys)?;
        if let Some(flaw) = &shape.flaw {
            record.fail(flaw.clone());
        }
        self.fields.read(&shape.roles, value, record)
    }
}
