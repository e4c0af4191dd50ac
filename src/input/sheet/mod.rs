//! Spreadsheets: rows under a header that says what each column is.
//!
//! A [`Header`] becomes a [`Schema`], which never changes. A record is made from the schema and one
//! row alone, so no row bears on how another is read.

mod columns;
mod header;
mod record;
mod row;
mod schema;

pub(super) use header::Header;
pub(super) use record::{Sheet, read};
pub(super) use schema::Schema;
