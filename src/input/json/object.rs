//! From one sound JSON value to its fields, and so to its record; or to the batch that it wraps.

use std::ops::Range;

use super::members::Members;
use super::shapes::{Shape, Shapes};
use super::wrapper::batch_in;
use crate::input::fields::{Defaults, FieldReader, Fields, Origin};
use crate::input::record::Record;
use crate::input::settings::Settings;
use crate::input::source::{Stop, make_room_to_read};
use crate::text::problem::Problem;
use crate::text::quote::quote;

/// An object that wraps a batch.
pub(super) struct Wrapper {
    /// Where that is written.
    pub(super) list: Range<usize>,
    pub(super) defaults: Defaults,
}

#[derive(Default)]
pub(super) struct Objects {
    /// Those of the latest value.
    pub(super) members: Members,
    pub(super) reader: FieldReader,
    settings: Settings,
    shapes: Shapes,
}

impl Objects {
    pub(super) fn new(settings: &Settings) -> Self {
        Self { reader: FieldReader::new(settings), settings: settings.clone(), ..Self::default() }
    }

    /// The length of the first line of `bytes`, if that is like the latest record, and so no batch.
    #[inline(always)]
    pub(super) fn scan_line(&mut self, bytes: &[u8]) -> Option<usize> {
        let may_wrap = self.shapes.all[self.members.shape?].may_wrap;
        let len =
            self.members.scan_like_model(bytes).filter(|&len| bytes.get(len) == Some(&b'\n'))?;
        let is_record = !may_wrap && (bytes[0] == b'{' || !self.members.integers.is_empty());
        (is_record && self.members.line_ends == 0).then_some(len)
    }

    /// Fills the record from the value `text`, which has just been scanned, unless it is a wrapper.
    #[inline(always)]
    pub(super) fn read(
        &mut self,
        text: &str,
        record: &mut Record,
    ) -> Result<Option<Wrapper>, Stop> {
        let Self { members, reader, settings, shapes } = self;
        let first = text.bytes().next();
        if !matches!(first, Some(b'{' | b'[')) {
            let problem = Problem::new(format!(
                "a position in JSON must be an array or an object, not {}",
                quote(text)
            ));
            record.fail(problem.hint("write a position as [2,3], or as {\"piles\":[2,3]}"));
            return Ok(None);
        }
        if first == Some(b'[') && !settings.columns.is_empty() {
            let problem =
                Problem::new("--columns names the keys of an object, but this record is an array");
            record.fail(problem.hint("to use all its numbers as the piles, leave out --columns"));
            return Ok(None);
        }
        let index = members.shape.map_or_else(|| shapes.find(members, settings), Ok)?;
        members.shape = Some(index);
        let Shape { roles, may_wrap, flaw } = &shapes.all[index];
        let origin = Origin::Object(&members.integers, &members.integer_places);
        let fields = &Fields { roles, text, places: &members.values, origin };
        if *may_wrap && let Some(key) = batch_in(fields, record) {
            let defaults = reader.defaults_in(fields, key)?;
            return Ok(Some(Wrapper { list: members.values[key].clone(), defaults }));
        }
        make_room_to_read(text.len())?;
        flaw.iter().for_each(|flaw| record.fail(flaw.clone()));
        if record.error.is_none() {
            reader.read(fields, record)?
        } else {
            reader.copy(fields, record)?
        }
        Ok(None)
    }
}
