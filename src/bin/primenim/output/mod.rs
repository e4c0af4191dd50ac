//! What the answers look like. A writer is given a finished answer: it calls no solver.

pub mod answer;
pub mod board;
pub mod csv;
pub mod escape;
pub mod explain;
pub mod grid;
pub mod json;
pub mod name;
pub mod number;
pub mod period;
pub mod players;
pub mod plot;
pub mod proof;
pub mod summary;
pub mod words;
