//! From one sound JSON value to its fields, and so to its record; or to the batch that it wraps.

use std::ops::Range;

use super::members::{Member, Members};
use super::shapes::Shapes;
use crate::input::fields::{Defaults, FieldReader, Fields, Roles, Value};
use crate::input::record::Record;
use crate::input::settings::Settings;
use crate::input::source::{Stop, make_room_to_read};
use crate::text::quote::{quote, quoted_list};

/// An object like `{"cases":[…]}`, which has no position, and one list of records.
pub(super) struct Wrapper {
    /// Where that list is written.
    pub(super) list: Range<usize>,
    pub(super) defaults: Defaults,
}

pub(super) struct Objects {
    pub(super) fields: FieldReader,
    settings: Settings,
    shapes: Shapes,
    /// The members of an object under `input`, and the shapes of the objects with those added.
    input: Members,
    opened_shapes: Shapes,
    /// An array is read as an object that has it under `piles`.
    of_array: Roles,
}

impl Objects {
    pub(super) fn new(settings: &Settings) -> Self {
        Self {
            fields: FieldReader::new(settings),
            settings: settings.clone(),
            shapes: Shapes::default(),
            input: Members::default(),
            opened_shapes: Shapes::default(),
            of_array: Roles::of_keys(vec!["piles".into()], None, &Settings::default()),
        }
    }

    /// Fills the record from the value `text`, which has these `members`, unless it is a wrapper.
    #[inline(always)]
    pub(super) fn read(
        &mut self,
        text: &str,
        members: &Members,
        record: &mut Record,
    ) -> Result<Option<Wrapper>, Stop> {
        let mut object = Object { own: Scanned { text, members }, input: None };
        if !text.starts_with('{') {
            return self.read_other(object, record).map(|()| None);
        }
        let mut shape = self.shapes.get(members, None, &self.settings)?;
        if let Some(key) = shape.input
            && let text = object.value(key).written()
            && text.starts_with('{')
        {
            self.input.scan(text.as_bytes(), usize::MAX).ok_or(Stop::Memory)?;
            object.input = Some(Scanned { text, members: &self.input });
            shape = self.opened_shapes.get(members, Some((key, &self.input)), &self.settings)?;
        }
        if shape.roles.piles.is_empty()
            && let Some(list) = only_list(&shape.roles, object, record)
        {
            let defaults = self.fields.defaults_in(&shape.roles, object, list)?;
            return Ok(Some(Wrapper { list: object.place_of(list), defaults }));
        }
        make_room_to_read(text.len())?;
        if let Some(flaw) = &shape.flaw {
            record.fail(flaw.clone());
            return self.fields.copy(&shape.roles, object, record).map(|()| None);
        }
        self.fields.read(&shape.roles, object, record).map(|()| None)
    }

    /// Reads a value that is no object.
    fn read_other(&mut self, value: Object, record: &mut Record) -> Result<(), Stop> {
        let text = value.own.text;
        make_room_to_read(text.len())?;
        if !text.starts_with('[') {
            record.fail(format!("a position is an array or an object, not {}", quote(text)));
        } else if !self.settings.columns.is_empty() {
            record.fail("--columns names keys, but the record is an array".into());
        } else {
            self.fields.read(&self.of_array, value, record)?;
        }
        Ok(())
    }
}

/// The keys whose name says that they hold a batch.
const BATCHES: [&str; 6] = ["cases", "tests", "examples", "positions", "records", "data"];

/// The one key of `object` that holds an array of objects or of arrays. Several fail the record.
#[cold]
fn only_list(roles: &Roles, object: Object, record: &mut Record) -> Option<usize> {
    let is_list = |&key: &usize| {
        let mut elements = object.value(key).elements().into_iter().flatten().map(Value::written);
        elements.find(|&json| json != "null").is_some_and(|json| json.starts_with(['[', '{']))
    };
    let lists: Vec<usize> = (0..object.count()).filter(is_list).collect();
    if let [first, _, ..] = lists[..] {
        let keys = quoted_list(lists.iter().map(|&key| &roles.names[key]));
        let command = jq_command(&roles.names[first]);
        record.fail(format!("{keys} each hold a batch; choose one, as with {command}"));
        return None;
    }
    let Some(&list) = lists.first() else { return empty_list(roles, object) };
    // Arrays of numbers may as well be the moves of a record whose piles have an unknown key.
    let has_numbers = |key: usize| {
        !roles.games.contains(&key)
            && object.value(key).elements().is_some()
            && !object.integers(key).is_empty()
    };
    let has_arrays = !object.value(list).written().contains('{');
    let may_be_moves = has_arrays && !BATCHES.iter().any(|name| roles.named(name) == [list]);
    let is_aside = roles.may_hold_moves(list) || roles.kept.contains(&Some(list));
    if may_be_moves && (is_aside || (0..object.count()).any(has_numbers)) {
        let (key, command) = (quote(&roles.names[list]), jq_command(&roles.names[list]));
        let cure = "if not, name the keys of the piles with --columns";
        record.fail(format!("{key} may hold a batch; if so, unwrap it with {command}; {cure}"));
        return None;
    }
    Some(list)
}

/// The key of an empty array, if its name says that it is a batch.
fn empty_list(roles: &Roles, object: Object) -> Option<usize> {
    let is_empty =
        |&key: &usize| object.value(key).elements().is_some_and(|mut all| all.next().is_none());
    BATCHES.iter().flat_map(|name| roles.named(name)).find(is_empty)
}

/// The command that prints the elements under `key`, one a line.
pub(super) fn jq_command(key: &str) -> String {
    let is_name = key.starts_with(|c: char| c.is_ascii_alphabetic())
        && key.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    let is_printable = key.chars().all(|c| c.is_alphanumeric() || " _-.:".contains(c));
    match key {
        _ if key.len() > 100 || !is_printable => "jq -c '.KEY[]'".into(),
        _ if is_name => format!("jq -c '.{key}[]'"),
        _ => format!("jq -c '.[\"{key}\"][]'"),
    }
}

/// The members of a value, with its text.
#[derive(Clone, Copy)]
struct Scanned<'a> {
    text: &'a str,
    members: &'a Members,
}

/// An object's fields: its own members, and then those of an object under `input`.
#[derive(Clone, Copy)]
struct Object<'a> {
    own: Scanned<'a>,
    input: Option<Scanned<'a>>,
}

impl<'a> Object<'a> {
    #[inline(always)]
    fn member(&self, field: usize) -> (Scanned<'a>, &'a Member) {
        let own = &self.own.members.all;
        match self.input {
            Some(input) if field >= own.len() => (input, &input.members.all[field - own.len()]),
            _ => (self.own, &own[field]),
        }
    }

    /// Where the field's value is written in the object's text.
    fn place_of(&self, field: usize) -> Range<usize> {
        let json = self.value(field).written();
        let start = json.as_ptr().addr() - self.own.text.as_ptr().addr();
        start..start + json.len()
    }
}

impl<'a> Fields<'a> for Object<'a> {
    fn count(&self) -> usize {
        self.own.members.all.len() + self.input.map_or(0, |input| input.members.all.len())
    }

    #[inline(always)]
    fn value(&self, field: usize) -> Value<'a> {
        let (within, member) = self.member(field);
        Value::Json(&within.text[member.value.clone()])
    }

    #[inline(always)]
    fn integers(&self, field: usize) -> &[u64] {
        let (within, member) = self.member(field);
        within.members.integers_of(member)
    }
}
