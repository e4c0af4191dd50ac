//! A solver for subtraction games: Prime Nim, classic Nim, and any other set of takes.
//!
//! # A tour
//!
//! A [`Game`] says what a move may take from one pile. A [`Solver`] says who wins, and how.
//!
//! ```
//! use primenim::{Convention, Game, Nimber, Solver};
//!
//! let mut solver = Solver::new(Game::prime());
//! assert!(!solver.solve(&[2, 3], Convention::Normal)?.first_player_wins);
//!
//! // A position is lost exactly when its piles' values cancel.
//! assert_eq!(solver.value(2)? ^ solver.value(3)?, Nimber(0));
//!
//! let takes: Vec<u64> = solver.winning_moves(&[12], Convention::Normal)?.map(|m| m.take).collect();
//! assert_eq!(takes, [11, 3, 2]);
//! # Ok::<(), primenim::Error>(())
//! ```
//!
//! Prime Nim takes any 64-bit pile. Above [`VERIFIED_BOUND`] the answer rests on a conjecture, and
//! the outcome says so.
//!
//! ```
//! # use primenim::{Convention, Game, Solver};
//! let outcome = Solver::new(Game::prime()).solve(&[u64::MAX], Convention::Normal)?;
//! assert!(outcome.first_player_wins && !outcome.proved);
//! # Ok::<(), primenim::Error>(())
//! ```
//!
//! Other games are parsed from text. The solver picks the method: a formula, a proved period or a
//! table. Where none will do, it refuses.
//!
//! ```
//! # use primenim::{Convention, Error, Solver};
//! let mut listed = Solver::new("2,4,7".parse()?);
//! assert_eq!(listed.period()?.map(|p| (p.preperiod, p.period)), Some((8, 3)));
//! assert!(listed.solve(&[10_u64.pow(18)], Convention::Misere)?.proved);
//!
//! let mut squares = Solver::new("square".parse()?).with_max_table(1000);
//! assert!(squares.losing_piles(0..=10, Convention::Normal)?.eq([0, 2, 5, 7, 10]));
//! assert!(matches!(squares.value(1001), Err(Error::PastMaxTable { .. })));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`input`] reads positions from text and JSON, and [`verify`] proves the Prime Nim rule on a
//! range. Nothing in the library prints.
#![warn(missing_docs, missing_debug_implementations, unnameable_types)]

mod error;
mod game;
mod grundy;
pub mod input;
mod interval;
mod memory;
mod number;
mod quote;
mod sieve;
mod solver;
mod vector;
pub mod verify;

pub use error::Error;
pub use game::{Game, GameError};
pub use grundy::prime::VERIFIED_BOUND;
pub use grundy::{Count, Nimber, Period};
pub use solver::{Convention, Move, Outcome, Solver};
