//! Spreadsheets: rows under a header that says what each column is.
//!
//! A [`Header`] becomes a [`Sheet`], whose roles never change. A record is made from those and one
//! row alone, so no row bears on how another is read.

mod columns;
mod header;
mod layout;
mod reader;
mod row;

pub(super) use header::Header;
pub(super) use layout::sheet_under;
pub(super) use reader::Sheet;
