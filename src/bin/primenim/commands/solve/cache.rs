//! The solvers of a batch: reused from record to record, in bounded memory.

use primenim::{Game, Solver};

use crate::commands::factory::SolverFactory;
use crate::output::answer::GameName;

/// The solvers that are kept must fit the budget of memory, which never counts as less than
/// `LEAST_BYTES`. The default solver and the one in use do not count.
const MOST_GAMES: usize = 128;
const LEAST_BYTES: u64 = 16 << 20;

pub struct Named {
    pub solver: Solver,
    pub name: GameName,
}

impl Named {
    pub fn new(solver: Solver, name: String) -> Self {
        Self { solver, name: GameName::new(name) }
    }
}

pub struct Solvers {
    /// For the game of the options.
    default: Named,
    /// For the games that records name, the latest used first. In boxes they are quick to reorder.
    #[expect(clippy::vec_box)]
    others: Vec<Box<Named>>,
}

impl Solvers {
    pub fn new(default: Named) -> Self {
        Self { default, others: Vec::new() }
    }

    #[inline]
    pub fn get(&mut self, game: Option<&Game>, factory: &SolverFactory) -> &mut Named {
        match game {
            None => &mut self.default,
            Some(game) => self.other(game, factory),
        }
    }

    fn other(&mut self, game: &Game, factory: &SolverFactory) -> &mut Named {
        // A default game named `@FILE` is not reused, since the answer would carry that name.
        if game == self.default.solver.game() && !self.default.name.text.starts_with('@') {
            return &mut self.default;
        }
        match self.others.iter().position(|named| named.solver.game() == game) {
            Some(0) => return &mut self.others[0],
            Some(index) => self.others[..=index].rotate_right(1),
            None => {
                let named = Named::new(factory.solver(game.clone()), game.to_string());
                self.others.insert(0, named.into());
            }
        }
        self.drop_oldest();
        &mut self.others[0]
    }

    /// Keeps the solver in use, and as many of the latest others as the limits allow.
    fn drop_oldest(&mut self) {
        let mut kept = 1;
        let mut bytes = 0;
        let most_bytes = self.default.solver.memory_budget().max(LEAST_BYTES);
        for named in self.others[1..].iter().take(MOST_GAMES) {
            // The name is held twice: as text and as JSON.
            bytes += named.solver.memory() + 2 * named.name.text.len();
            if bytes as u64 > most_bytes {
                break;
            }
            kept += 1;
        }
        self.others.truncate(kept);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tables_are_reused_and_their_number_and_size_stay_bounded() {
        let factory = SolverFactory::new(Solver::DEFAULT_MAX_TABLE, Default::default());
        let mut solvers = Solvers::new(Named::new(factory.solver(Game::prime()), "prime".into()));
        let square: Game = "square".parse().unwrap();
        solvers.get(Some(&square), &factory).solver.value(50_000).unwrap();
        for base in 0..300 {
            let game = format!("powers-of-{}", 1000 + 2 * base).parse().unwrap();
            solvers
                .get(Some(&game), &factory)
                .solver
                .value(if base < 40 { 10_000_000 } else { 9 })
                .unwrap();
            assert!(solvers.get(Some(&square), &factory).solver.memory() > 50_000);
            assert!(solvers.others.len() <= 1 + MOST_GAMES);
            assert!(
                solvers.others[1..].iter().map(|named| named.solver.memory()).sum::<usize>()
                    <= 320_000_000
            );
        }
    }
}
