//! The solver, through the library.

mod budget;
mod game_tree;
mod generated;
mod guesses;
mod lengths;
mod misere;
mod proved_winners;
mod rules;
mod table_growth;

/// Chance writes rules with two readings too. Those are read to the letter, as the refusal spells it.
fn solver(game: &str) -> primenim::Solver {
    match game.parse() {
        Ok(game) => primenim::Solver::new(game),
        Err(error) => match error.to_string().rsplit_once("write the game as '") {
            Some((_, rest)) => solver(rest.split('\'').next().unwrap()),
            None => panic!("{game}: {error}"),
        },
    }
}

/// A solver, and its reports of progress. Each stands for about the same work.
fn watched(game: &str) -> (primenim::Solver, std::sync::mpsc::Receiver<primenim::Progress>) {
    let (sender, reports) = std::sync::mpsc::channel();
    (solver(game).with_progress(move |now| sender.send(now).unwrap()), reports)
}
