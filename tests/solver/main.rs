//! The solver, through the library.

mod game_tree;
mod misere;
mod proved_winners;
mod rules;
mod table_growth;

fn solver(game: &str) -> primenim::Solver {
    primenim::Solver::new(game.parse().unwrap_or_else(|error| panic!("{game}: {error}")))
}
