//! From named fields to a record. A sheet's row and a JSON object both come this way.
//!
//! The names alone give the [`Roles`]. With those, a [`FieldReader`] reads each set of [`Value`]s.

mod games;
mod reader;
mod roles;
mod series;
mod unknown;
mod value;

pub(super) use games::Games;
pub(super) use reader::FieldReader;
pub(super) use roles::Roles;
pub(super) use series::has_series;
pub(super) use value::{Value, cell_text, json_parts, json_string};
