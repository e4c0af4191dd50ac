//! Take-and-break games against a search of the game tree, which knows no Grundy theory.

use std::collections::HashMap;

use primenim::{Convention, Error, Move, Solver};

/// The pile, the take, and the smaller part or 0.
type Choice = (usize, u64, u64);

struct Tree {
    /// The octal digits; `None` for Grundy's game.
    digits: Option<Vec<u8>>,
    known: HashMap<Vec<u64>, bool>,
}

impl Tree {
    /// By pile, then largest take, then unsplit before split, then smallest part.
    fn choices(&self, piles: &[u64]) -> Vec<Choice> {
        let mut choices = Vec::new();
        for (index, &pile) in piles.iter().enumerate() {
            let Some(digits) = &self.digits else {
                choices
                    .extend((1..pile).filter(|part| 2 * part < pile).map(|part| (index, 0, part)));
                continue;
            };
            for (take, digit) in digits.iter().enumerate().take(pile as usize + 1).rev() {
                let (take, rest) = (take as u64, pile - take as u64);
                choices.extend(
                    (digit & if rest == 0 { 1 } else { 2 } != 0).then_some((index, take, 0)),
                );
                choices.extend(
                    (1..=rest / 2).filter(|_| digit & 4 != 0).map(|part| (index, take, part)),
                );
            }
        }
        choices
    }

    fn winning(&mut self, piles: &[u64]) -> Vec<Choice> {
        let mut choices = self.choices(piles);
        choices.retain(|&(index, take, part)| {
            let mut after = [piles, &[part]].concat();
            after[index] -= take + part;
            after.retain(|&pile| pile > 0);
            after.sort_unstable();
            if !self.known.contains_key(&after) {
                let wins = !self.winning(&after).is_empty();
                self.known.insert(after.clone(), wins);
            }
            !self.known[&after]
        });
        choices
    }
}

fn choice(made: Move) -> Choice {
    (made.index, made.take, made.split.map_or(0, |[smaller, _]| smaller))
}

#[test]
fn winners_and_every_winning_move_match_the_tree() {
    let mut rng = fastrand::Rng::with_seed(22);
    let mut code = || {
        let middle: String = (0..rng.usize(..4)).map(|_| rng.digit(8)).collect();
        format!("{}.{middle}{}", rng.choice([0, 0, 4]).unwrap(), rng.u8(1..8))
    };
    let codes: Vec<String> =
        (0..80).map(|_| code()).chain(["grundy", "0.77", "0.137"].map(String::from)).collect();
    for code in codes {
        let digits = code.bytes().filter(u8::is_ascii_digit).map(|digit| digit - b'0').collect();
        let mut tree = Tree { digits: (code != "grundy").then_some(digits), known: HashMap::new() };
        let mut solver = Solver::new(code.parse().unwrap());
        for _ in 0..60 {
            let count = rng.usize(1..4);
            let piles: Vec<u64> = (0..count).map(|_| rng.u64(..=22 / count as u64)).collect();
            let expected = tree.winning(&piles);
            let wins = solver.verdict(&piles, Convention::Normal).unwrap().first_player_wins;
            let moves: Vec<Choice> =
                solver.winning_moves(&piles, Convention::Normal).unwrap().map(choice).collect();
            assert_eq!((wins, &moves), (!expected.is_empty(), &expected), "{code} {piles:?}");

            let best = solver.winning_move(&piles, Convention::Normal).unwrap().map(choice);
            let mut value = |pile: u64| solver.value(pile).unwrap();
            let lowers = |&(index, take, part): &Choice| {
                value(part) ^ value(piles[index] - take - part) < value(piles[index])
            };
            assert_eq!(best, expected.into_iter().find(lowers), "{code} {piles:?}");
        }
    }
}

#[test]
fn past_the_period_every_winning_move_is_still_found() {
    for code in ["kayles", "0.07", "4.07", "0.156"] {
        let mut solver = Solver::new(code.parse().unwrap());
        solver.period().unwrap().unwrap();
        let game = solver.game().clone();
        for small in 0..12 {
            let piles = [20_011, small];
            let mut leaves_a_lost_position = |made: &Move, piles: &[u64]| {
                let mut after = piles.to_vec();
                made.apply(&mut after);
                !solver.solve(&after, Convention::Normal).unwrap().first_player_wins
            };
            let mut expected: Vec<Move> =
                game.moves(&piles).filter(|m| leaves_a_lost_position(m, &piles)).collect();
            expected.sort_by_key(|made| (made.index, std::cmp::Reverse(made.take), made.split));
            assert!(
                solver.winning_moves(&piles, Convention::Normal).unwrap().eq(expected),
                "{code} {small}"
            );

            let mut huge = vec![u64::MAX - small, small];
            let wins = solver.solve(&huge, Convention::Normal).unwrap().first_player_wins;
            let best = solver.winning_move(&huge, Convention::Normal).unwrap();
            assert_eq!(best.is_some(), wins);
            best.into_iter().for_each(|best| best.apply(&mut huge));
            assert!(!solver.solve(&huge, Convention::Normal).unwrap().first_player_wins);
        }
    }
}

#[test]
fn what_needs_the_values_to_decide_refuses_misere_play() {
    let (mut solver, mut plan) =
        (Solver::new("kayles".parse().unwrap()), primenim::Plan::default());
    plan.convention = Convention::Misere;
    assert_eq!(solver.outcome_period(plan.convention), Err(Error::NotTame));
    assert_eq!(solver.generate(&plan).err(), Some(Error::NotTame));
}
