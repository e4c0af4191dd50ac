//! What a field holds, as it was written.

use std::borrow::Cow;

use serde_json::value::RawValue;

use crate::input::comment::without_marks;

#[derive(Clone, Copy)]
pub(crate) enum Value<'a> {
    /// A sheet's cell, with its quotes.
    Cell(&'a str),
    /// The cells of a list that runs to the end of its row, with the delimiters between them.
    Cells(&'a str),
    /// One sound JSON value.
    Json(&'a str),
}

impl<'a> Value<'a> {
    /// The text of a cell or a string, without quotes; any other value as it was written.
    #[inline]
    pub(super) fn text(self) -> Cow<'a, str> {
        match self {
            Self::Cell(written) => cell_text(written),
            Self::Cells(written) => written.into(),
            Self::Json(json) => json_string(json).unwrap_or(json.into()),
        }
    }

    /// Whether it is an empty cell or `null`, which say nothing.
    #[inline]
    pub(super) fn is_empty(self) -> bool {
        match self {
            Self::Json(json) => json == "null",
            cells => cells.text().trim_ascii().is_empty(),
        }
    }

    /// The elements, if it is a JSON array.
    pub(super) fn elements(self) -> Option<impl Iterator<Item = Self>> {
        match self {
            Self::Json(json) if json.starts_with('[') => Some(json_parts(json).map(Self::Json)),
            _ => None,
        }
    }
}

/// A cell's contents, as RFC 4180 says. Space counts only inside its quotes.
#[inline]
pub(crate) fn cell_text(written: &str) -> Cow<'_, str> {
    let written = without_marks(written).trim_ascii();
    let Some(inside) = written.strip_prefix('"') else { return written.into() };
    let inside = inside.strip_suffix('"').unwrap_or(inside);
    if inside.contains('"') { inside.replace("\"\"", "\"").into() } else { inside.into() }
}

/// The text of a JSON string; `None` for any other value.
#[inline]
pub(crate) fn json_string(json: &str) -> Option<Cow<'_, str>> {
    let inside = json.strip_prefix('"')?.strip_suffix('"')?;
    if inside.contains('\\') {
        serde_json::from_str(json).ok().map(Cow::Owned)
    } else {
        Some(inside.into())
    }
}

/// The text of a sound array's elements, or of a sound object's keys and values in turns.
pub(crate) fn json_parts(mut rest: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        // One byte stands before each: a bracket, a comma or a colon.
        let text = rest.trim_start().get(1..)?;
        let mut values = serde_json::Deserializer::from_str(text).into_iter::<&RawValue>();
        let value = values.next()?.ok()?;
        rest = &text[values.byte_offset()..];
        Some(value.get())
    })
}
