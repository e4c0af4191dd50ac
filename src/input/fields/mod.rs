//! From named fields to a record. A sheet's row and a JSON object both come this way.
//!
//! The [`Names`] alone give the [`Roles`]. With those, a [`FieldReader`] reads each set of [`Fields`].
//! The roles are worked out once for each batch.
//!
//! A number is left out only where the position is plainly whole without it, or where its name or
//! the user says that it may be. Any other is in doubt, and the record's error has hints that settle it.

mod copy;
mod doubts;
mod games;
mod hints;
mod holders;
mod names;
mod piles;
mod reader;
mod roles;
mod value;

pub(super) use games::Games;
pub(super) use holders::{LISTS, POSITIONS, SINGLES, all_series, is_known_holder};
pub(super) use names::{NAME_THE_PILES, Names};
pub(super) use reader::{Defaults, FieldReader};
pub(super) use roles::Roles;
pub(super) use value::{Fields, Origin, Value, cell_text, json_string};
