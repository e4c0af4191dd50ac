//! What a field holds, as it was written.

use std::borrow::Cow;

use crate::input::comment::without_marks;
use crate::input::syntax::parts;

/// The values of one row or object, by the indices of their names.
pub(crate) trait Fields<'a>: Copy {
    /// How many there are. A row may be shorter than its header.
    fn count(&self) -> usize;

    fn value(&self, field: usize) -> Value<'a>;

    /// The numbers of the value, if they are plain and have been read already.
    fn integers(&self, _field: usize) -> &[u64] {
        &[]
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

impl<'a> Value<'a> {
    #[inline]
    pub(crate) fn written(self) -> &'a str {
        let (Self::Cell(written) | Self::Cells(written) | Self::Json(written)) = self;
        written
    }

    /// Whether it is a cell or a string.
    #[inline]
    pub(super) fn is_text(self) -> bool {
        !matches!(self, Self::Json(json) if !json.starts_with('"'))
    }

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
    pub(crate) fn elements(self) -> Option<impl Iterator<Item = Self>> {
        match self {
            Self::Json(json) if json.starts_with('[') => Some(parts(json).map(Self::Json)),
            _ => None,
        }
    }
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
#[inline]
pub(crate) fn json_string(json: &str) -> Option<Cow<'_, str>> {
    let inside = json.strip_prefix('"')?.strip_suffix('"')?;
    if inside.bytes().any(|byte| byte == b'\\') {
        serde_json::from_str(json).ok().map(Cow::Owned)
    } else {
        Some(inside.into())
    }
}
