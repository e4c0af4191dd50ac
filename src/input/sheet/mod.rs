//! Spreadsheets: rows under a header that says what each column is.
//!
//! A [`Header`] becomes a [`Sheet`], whose roles never change.

mod columns;
mod header;
mod reader;
mod row;

pub(super) use header::{Header, refusal};
pub(super) use reader::Sheet;
pub(super) use row::SPACES;
