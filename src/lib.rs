//! A solver for subtraction games.

mod error;
mod game;
mod grundy;
pub mod input;
mod memory;
mod number;
mod quote;
mod run;
mod sieve;
mod solver;
mod vector;
pub mod verify;

pub use error::Error;
pub use game::{Game, GameError};
pub use grundy::prime::VERIFIED_BOUND;
pub use grundy::{Count, Nimber, Period};
pub use solver::{Convention, Move, Outcome, Solver};
