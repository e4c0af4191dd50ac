//! From named fields to a record. A sheet's row and a JSON object both come this way.
//!
//! The names alone give the [`Roles`]. With those, a [`FieldReader`] reads each set of [`Fields`].

mod copy;
mod games;
mod piles;
mod reader;
mod roles;
mod series;
mod unknown;
mod value;

pub(super) use games::Games;
pub(super) use reader::{Defaults, FieldReader};
pub(super) use roles::Roles;
pub(super) use series::has_series;
pub(super) use value::{Fields, Value, cell_text, json_string};
