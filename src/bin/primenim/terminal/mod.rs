//! The streams: standard output, messages, progress and colour.

pub mod hints;
pub mod progress;
pub mod prompt;
pub mod reminder;
pub mod report;
pub mod stdout;
