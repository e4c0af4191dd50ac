//! A solver for take-away games: Prime Nim, classic Nim, any other set of takes, games such as
//! Kayles in which a move may split a pile, and any rule for one pile.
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
//! Prime Nim takes any 64-bit pile. Above [`VERIFIED_BOUND`] the values rest on a conjecture, and
//! the outcome says so. The winner may be proved all the same, and for a single pile it always is.
//!
//! ```
//! # use primenim::{Convention, Game, Solver};
//! let outcome = Solver::new(Game::prime()).solve(&[u64::MAX], Convention::Normal)?;
//! assert!(outcome.first_player_wins && outcome.winner_proved && !outcome.proved);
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
//! A move of a take-and-break game may leave two piles. [`Solver::analyse`] evaluates a position
//! once, for all that is then asked about it.
//!
//! ```
//! # use primenim::{Convention, Nimber, Solver};
//! let mut kayles = Solver::new("kayles".parse()?);
//! let analysis = kayles.analyse(&[8], Convention::Normal)?;
//! assert_eq!(analysis.values(), [Nimber(1)]);
//! assert_eq!(analysis.winning_move().and_then(|best| best.split), Some([3, 3]));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Misère play needs nothing more. Where the values do not decide it, the solver looks for the game's
//! quotient, or searches.
//!
//! ```
//! # use primenim::{Convention, Solver};
//! let mut kayles = Solver::new("kayles".parse()?);
//! assert!(kayles.losing_piles(0..=u64::MAX, Convention::Misere)?.eq([1, 4, 9, 12, 20]));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! In a rule, the moves depend on the pile. [`Solver::values`] gives a table of any game, and
//! [`Solver::with_table_file`] keeps a long one for later runs.
//!
//! ```
//! # use primenim::Solver;
//! let mut halves = Solver::new("take 1..n/2".parse()?);
//! let table: Vec<u64> = halves.values(0..=8)?.map(|(_pile, value)| value.0).collect();
//! assert_eq!(table, [0, 0, 1, 0, 2, 1, 3, 0, 4]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`Solver::length`] says how long best play lasts, and [`Solver::quickest_move`] how to start it.
//!
//! ```
//! # use primenim::{Convention, Game, Solver};
//! let mut solver = Solver::new(Game::prime());
//! assert_eq!(solver.length(&[562], Convention::Normal)?.moves, 9);
//! assert_eq!(solver.quickest_move(&[562], Convention::Normal)?.map(|best| best.take), Some(3));
//! assert!(solver.lengths(8..=9, Convention::Normal)?.eq([(8, 1), (9, 2)]));
//! # Ok::<(), primenim::Error>(())
//! ```
//!
//! [`Game::moves`] lists a position's legal moves, and [`Move::apply`] makes one.
//!
//! ```
//! let game: primenim::Game = "leave k of n/k for k in divisors(n)".parse()?;
//! let mut piles = vec![6, 5];
//! let thirds = game.moves(&piles).find(|made| made.piles_left().eq([2, 2, 2])).unwrap();
//! thirds.apply(&mut piles);
//! assert_eq!(piles, [2, 2, 2, 5]);
//! # Ok::<(), primenim::GameError>(())
//! ```
//!
//! [`input`] reads positions from text and JSON, and [`verify`] proves the Prime Nim rule on a
//! range. Nothing in the library prints. With `default-features = false` it builds without the
//! crates of the command line.
#![warn(missing_docs, missing_debug_implementations, unnameable_types)]

mod error;
mod game;
mod grundy;
pub mod input;
mod interval;
mod machine;
mod sieve;
mod solver;
mod text;
pub mod verify;

pub use error::{Error, Limit, Obstacle, Work};
pub use game::convention::Convention;
pub use game::{Formula, Game, GameError, Move, Moves};
pub use grundy::count::Count;
pub use grundy::nimber::Nimber;
pub use grundy::period::Period;
pub use grundy::prime::VERIFIED_BOUND;
pub use machine::progress::Progress;
pub use solver::{
    Analysis, Explanation, Generator, Guess, Guessed, Length, Method, Outcome, Plan,
    QuotientSummary, Reason, Recurrence, Solver,
};
pub use text::problem::{Hint, Problem};
pub use text::slip::meant;
