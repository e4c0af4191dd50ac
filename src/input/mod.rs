//! Reading positions from text and JSON, as people and programs really write them.
//!
//! Input is read exactly, or refused with its cause. What has two likely readings is refused too.
//!
//! ```
//! use primenim::input::{Layout, Reader};
//!
//! let mut reader = Reader::new("2, 3\n1.5\n".as_bytes(), Layout::Auto);
//! let mut seen = Vec::new();
//! while let Some(record) = reader.read()? {
//!     seen.push(record.piles().map(<[u64]>::to_vec).map_err(ToString::to_string));
//! }
//! assert_eq!(seen, [Ok(vec![2, 3]), Err("'1.5' is not a whole number".into())]);
//! # Ok::<(), primenim::input::InputError>(())
//! ```

// We cut the input into records ourselves. serde_json's stream ends at its first error and cannot
// yield the items of one array, and the `csv` crate lets an unclosed quote swallow the rest.

mod comment;
mod decode;
mod digits;
mod fields;
mod grouping;
mod json;
mod layout;
mod numbers;
mod pattern;
mod piles;
mod plain_line;
mod questions;
mod reader;
mod record;
mod settings;
mod sheet;
mod source;
mod syntax;
mod takes_file;
mod text;
mod vocabulary;

pub use crate::text::quote::quote;
pub use layout::Layout;
pub use pattern::Pattern;
pub use piles::{position, position_in};
pub use reader::Reader;
pub use record::Record;
pub use takes_file::takes;

/// Why a record, a number, a pattern or a whole input was refused.
pub type InputError = crate::Problem;

/// Reads one number, in any of the spellings of a pile.
///
/// ```
/// assert_eq!(primenim::input::number("2^64-1"), Ok(u64::MAX));
/// ```
///
/// # Errors
/// If it is no whole number from 0 to 2^64−1, may have separators inside it, or may have been
/// rounded.
pub fn number(text: &str) -> Result<u64, InputError> {
    let text = text.trim();
    crate::text::number::parse(text).map_err(|flaw| flaw.about(text))
}
