//! What a field holds, as it was written.

use std::borrow::Cow;
use std::ops::Range;

use super::roles::Roles;
use crate::input::comment::without_marks;
use crate::input::piles::{after_label, is_separator};
use crate::input::record::Record;
use crate::input::syntax::{first_value, parts};
use crate::text::number::{self, may_be_one_number};
use crate::text::problem::Problem;

/// One row or object.
pub(crate) struct Fields<'a> {
    pub(crate) roles: &'a Roles,
    pub(crate) text: &'a str,
    /// Where each value is written. A row may be shorter than its header.
    pub(crate) places: &'a [Range<usize>],
    pub(crate) origin: Origin<'a>,
}

pub(crate) enum Origin<'a> {
    /// With the column of a list that runs over several cells, and their text.
    Row(Option<(usize, &'a str)>),
    /// With the plain integers that have been read already, and where those of each value are.
    Object(&'a [u64], &'a [Range<usize>]),
}

impl<'a> Fields<'a> {
    /// Of an object whose keys are fields too, this is only the `{`.
    #[inline(always)]
    pub(crate) fn value(&self, field: usize) -> Value<'a> {
        let place = self.places.get(field).cloned().unwrap_or_default();
        let written = &self.text[place];
        match self.origin {
            Origin::Row(Some((column, cells))) if column == field => Value::Cells(cells),
            Origin::Row(_) => Value::Cell(written),
            Origin::Object(..) => Value::Json(written),
        }
    }

    #[inline(always)]
    pub(super) fn whole_value(&self, field: usize) -> Value<'a> {
        match self.value(field) {
            Value::Json("{") => Value::Json(first_value(&self.text[self.places[field].start..])),
            value => value,
        }
    }

    /// The one of these `fields`, all of one role, that has a value; and that value.
    #[inline(always)]
    pub(super) fn only_given(
        &self,
        fields: &[usize],
        record: &mut Record,
    ) -> Option<(usize, Value<'a>)> {
        let mut given = fields.iter().copied().filter(|&field| !self.value(field).is_empty());
        let first = given.next()?;
        if let Some(second) = given.next() {
            let [first, second] = [first, second].map(|field| self.roles.names.label(field));
            let problem = Problem::new(format!("{first} and {second} both set the same thing"));
            record.fail(problem.hint("remove one of them, or leave it empty"));
        }
        Some((first, self.whole_value(first)))
    }

    /// The numbers of a JSON value like `4` or `[2,3]`. Any other has none.
    #[inline(always)]
    pub(crate) fn integers(&self, field: usize) -> &'a [u64] {
        let Origin::Object(integers, places) = self.origin else { return &[] };
        &integers[places[field].clone()]
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Value<'a> {
    /// A sheet's cell, with its quotes.
    Cell(&'a str),
    /// The cells of a list that runs to the end of its row, with the delimiters between them.
    Cells(&'a str),
    /// One sound JSON value.
    Json(&'a str),
}

/// What a value holds. Text that spells numbers counts as those, whole or not.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Content {
    Empty,
    Number,
    /// A list of numbers.
    List,
    /// An array that starts with an object.
    Records,
    Other,
}

impl<'a> Value<'a> {
    #[inline]
    pub(crate) fn written(self) -> &'a str {
        let (Self::Cell(written) | Self::Cells(written) | Self::Json(written)) = self;
        written
    }

    /// Whether it is a cell or a string.
    #[inline]
    pub(crate) fn is_text(self) -> bool {
        !matches!(self, Self::Json(json) if !json.starts_with('"'))
    }

    /// The text of a cell or a string, without quotes; any other value as it was written.
    #[inline(always)]
    pub(super) fn text(self) -> Cow<'a, str> {
        match self {
            Self::Cell(written) => cell_text(written),
            Self::Cells(written) => written.into(),
            Self::Json(json) => json_string(json).unwrap_or(json.into()),
        }
    }

    /// Whether it is an empty cell or `null`, which say nothing.
    #[inline(always)]
    pub(super) fn is_empty(self) -> bool {
        match self {
            Self::Json(json) => json == "null",
            cells => cells.text().trim_ascii().is_empty(),
        }
    }

    /// What it holds. `text` is its [text](Self::text), if it [has any](Self::is_text).
    #[inline(always)]
    pub(crate) fn content(self, text: &str) -> Content {
        let Self::Json(json) = self else { return content_of_text(text, true) };
        match json.as_bytes() {
            [b'"', ..] => content_of_text(text, false),
            [b'n', ..] => Content::Empty,
            [b'0'..=b'9' | b'-', ..] => Content::Number,
            [b'[' | b'{', rest @ ..] => match rest.trim_ascii_start() {
                [b']' | b'}'] => Content::Empty,
                [b'{', ..] => Content::Records,
                _ if json.starts_with('[') && parts(json).all(is_number) => Content::List,
                _ => Content::Other,
            },
            _ => Content::Other,
        }
    }

    /// The elements, if it is a JSON array.
    pub(crate) fn elements(self) -> Option<impl Iterator<Item = Self>> {
        match self {
            Self::Json(json) if json.starts_with('[') => Some(parts(json).map(Self::Json)),
            _ => None,
        }
    }
}

fn is_number(json: &str) -> bool {
    Value::Json(json).content(&json_string(json).unwrap_or_default()) == Content::Number
}

#[inline(always)]
fn content_of_text(text: &str, is_cell: bool) -> Content {
    match text.trim_ascii().as_bytes() {
        [] => Content::Empty,
        [.., b'A'..=b'Z' | b'a'..=b'z' | b'.' | b'?'] => Content::Other,
        [b'A'..=b'Z' | b'a'..=b'z', ..] => after_label(text)
            .map_or(Content::Other, |rest| content_of_numbers(rest.trim(), is_cell)),
        _ => content_of_numbers(text.trim(), is_cell),
    }
}

fn content_of_numbers(numbers: &str, is_cell: bool) -> Content {
    let items =
        numbers.split(|c| is_separator(c) || matches!(c, '[' | ']' | '(' | ')' | '{' | '}'));
    let mut items = items.filter(|item| !item.is_empty());
    if !items.next().is_some_and(number::is_spelled) || !items.clone().all(number::is_spelled) {
        return Content::Other;
    }
    let is_several = items.next().is_some() && !(is_cell && may_be_one_number(numbers));
    if is_several || numbers.starts_with('[') { Content::List } else { Content::Number }
}

/// A cell's contents, as RFC 4180 says. Space counts only inside its quotes.
#[inline(always)]
pub(crate) fn cell_text(written: &str) -> Cow<'_, str> {
    let written = without_marks(written).trim_ascii();
    let Some(inside) = written.strip_prefix('"') else { return written.into() };
    let inside = inside.strip_suffix('"').unwrap_or(inside);
    if inside.bytes().any(|byte| byte == b'"') {
        inside.replace("\"\"", "\"").into()
    } else {
        inside.into()
    }
}

/// The text of a JSON string; `None` for any other value.
#[inline(always)]
pub(crate) fn json_string(json: &str) -> Option<Cow<'_, str>> {
    let inside = json.strip_prefix('"')?.strip_suffix('"')?;
    if inside.bytes().any(|byte| byte == b'\\') {
        serde_json::from_str(json).ok().map(Cow::Owned)
    } else {
        Some(inside.into())
    }
}
