//! Take-and-break games.

use primenim::{Convention, Error, Move, Nimber, Solver};

use super::{Choice, Tree, choice};

/// What each move of `pile` leaves, read off the game's `code`.
pub fn options(code: &str, pile: u64) -> Vec<Vec<u64>> {
    let splits = |rest: u64| (1..=rest / 2).map(move |part| vec![part, rest - part]);
    if code == "grundy" {
        return splits(pile).filter(|parts| parts[0] != parts[1]).collect();
    }
    let digits = code.chars().filter_map(|digit| digit.to_digit(8));
    let mut options = Vec::new();
    for (rest, digit) in (0..=pile).rev().zip(digits) {
        options.extend((digit & 1 != 0 && rest == 0).then(Vec::new));
        options.extend((digit & 2 != 0 && rest > 0).then(|| vec![rest]));
        options.extend(splits(rest).filter(|_| digit & 4 != 0));
    }
    options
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
        let options = (0..=22).map(|pile| options(&code, pile)).collect();
        let mut tree = Tree::new(options, Convention::Normal);
        let mut solver = Solver::new(code.parse().unwrap());
        for _ in 0..60 {
            let count = rng.usize(1..4);
            let piles: Vec<u64> = (0..count).map(|_| rng.u64(..=22 / count as u64)).collect();
            let expected = tree.winning(&piles);
            let wins = solver.solve(&piles, Convention::Normal).unwrap().first_player_wins;
            let moves: Vec<Choice> =
                solver.winning_moves(&piles, Convention::Normal).unwrap().map(choice).collect();
            assert_eq!((wins, &moves), (!expected.is_empty(), &expected), "{code} {piles:?}");

            let best = solver.winning_move(&piles, Convention::Normal).unwrap().map(choice);
            let mut value = |pile: u64| solver.value(pile).unwrap();
            let lowers = |(index, left): &Choice| {
                left.iter().fold(Nimber(0), |sum, &part| sum ^ value(part)) < value(piles[*index])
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
        (Solver::new("0.137".parse().unwrap()).with_max_table(5000), primenim::Plan::default());
    plan.convention = Convention::Misere;
    assert_eq!(solver.outcome_period(plan.convention), Err(Error::NotTame));
    assert_eq!(solver.generate(&plan).err(), Some(Error::NotTame));
}
