//! Sets of takes.

use primenim::{Convention, Game, Nimber, Solver};

use super::{CONVENTIONS, Choice, Tree, choice};

/// What each move of `pile` leaves.
fn options(game: &Game, pile: u64) -> Vec<Vec<u64>> {
    let left = (0..pile).filter(|left| game.allows(pile - left));
    left.map(|left| if left == 0 { vec![] } else { vec![left] }).collect()
}

fn games(rng: &mut fastrand::Rng) -> Vec<Game> {
    let named = "prime classic nim square cube triangular fibonacci factorial powers-of-2 powers-of-3 \
                 powers-of-4 prime,1 prime,4 1..5,prime 3..7 2,4,7 1..3,square 4 2,1e15 semiprime \
                 composite odd-prime prime-1 pentagonal 3.. nim,no-2..4,no-square";
    let mut games: Vec<Game> = named.split_whitespace().map(|name| name.parse().unwrap()).collect();
    games.extend(
        (0..40).map(|_| Game::from_takes((0..rng.usize(1..6)).map(|_| rng.u64(1..14))).unwrap()),
    );
    games
}

#[test]
fn winners_and_moves_match_the_tree() {
    let mut rng = fastrand::Rng::with_seed(20);
    for game in games(&mut rng) {
        for convention in CONVENTIONS {
            let mut tree =
                Tree::new((0..=200).map(|pile| options(&game, pile)).collect(), convention);
            let mut solver = Solver::new(game.clone());
            for _ in 0..120 {
                let count = rng.usize(..5);
                let piles: Vec<u64> =
                    (0..count).map(|_| rng.u64(..=[0, 200, 40, 16, 9][count])).collect();
                let context = format!("{game} {convention:?} {piles:?}");
                assert_eq!(
                    solver.solve(&piles, convention).unwrap().first_player_wins,
                    tree.wins(piles.clone()),
                    "{context}"
                );

                let expected = tree.winning(&piles);
                let moves: Vec<_> =
                    solver.winning_moves(&piles, convention).unwrap().map(choice).collect();
                assert_eq!(moves, expected, "{context}");

                let best = solver.winning_move(&piles, convention).unwrap().map(choice);
                let lowers = |(index, left): &&Choice| {
                    solver.value(left.iter().sum()).unwrap() < solver.value(piles[*index]).unwrap()
                };
                assert_eq!(
                    best.as_ref(),
                    expected.iter().find(lowers).or(expected.first()),
                    "{context}"
                );
            }
            let losing: Vec<u64> = (0..=200).filter(|&pile| !tree.wins(vec![pile])).collect();
            assert!(
                solver.losing_piles(0..=200, convention).unwrap().eq(losing),
                "{game} {convention:?}"
            );
        }
    }
}

#[test]
fn moves_in_huge_piles_are_legal_and_leave_a_lost_position() {
    let mut rng = fastrand::Rng::with_seed(21);
    for name in [
        "prime",
        "classic",
        "nim",
        "prime,1",
        "1..9,prime",
        "powers-of-2",
        "2,5,7",
        "4,9,12",
        "1e9..1e18",
        "1..2^64-1",
        "prime-power,1",
        "squarefree",
        "odd",
        "lucas",
        "3..",
        "semiprime,1..3,5,7",
        "square+1,1",
    ] {
        let game: Game = name.parse().unwrap();
        let mut solver = Solver::new(game.clone());
        for round in 0..150 {
            let mut piles: Vec<u64> =
                (0..rng.usize(1..4)).map(|_| rng.u64(..) >> rng.u32(..40)).collect();
            piles[0] = if round < 40 { u64::MAX - round } else { piles[0] };
            for convention in CONVENTIONS {
                let wins = solver.solve(&piles, convention).unwrap().first_player_wins;
                let best = solver.winning_move(&piles, convention).unwrap();
                let can_move = piles.iter().any(|&pile| pile >= game.smallest_take().unwrap());
                assert_eq!(best.is_some(), wins && can_move, "{name} {piles:?}");
                let moves: Vec<_> =
                    solver.winning_moves(&piles, convention).unwrap().take(3).chain(best).collect();
                for winning in moves {
                    assert!(if name == "prime" {
                        primal::is_prime(winning.take)
                    } else {
                        game.allows(winning.take)
                    });
                    let mut after = piles.clone();
                    after[winning.index] -= winning.take;
                    assert_eq!(after[winning.index], winning.leaves);
                    let outcome = solver.solve(&after, convention).unwrap();
                    assert!(!outcome.first_player_wins, "{name} {piles:?} {winning:?}");
                    assert!(
                        convention == Convention::Misere
                            || solver.analyse(&after, convention).unwrap().nim_sum() == Nimber(0)
                    );
                }
            }
        }
    }
}

/// Beside a small pile of each value, a huge pile must be searched for a move to that value.
#[test]
fn every_search_for_a_rare_value_ends() {
    let mut solver = Solver::new(Game::prime());
    let firsts: Vec<u64> = solver.counts(0..=200).unwrap().map(|count| count.first_pile).collect();
    assert_eq!(firsts.len(), 12);
    let mut found = 0;
    for pile in 10_u64.pow(18)..10_u64.pow(18) + 210 {
        for &small in &firsts {
            let moves: Vec<_> =
                solver.winning_moves(&[pile, small], Convention::Normal).unwrap().take(2).collect();
            for winning in moves.iter().filter(|winning| winning.index == 0) {
                assert_eq!(solver.value(winning.leaves), solver.value(small));
                found += 1;
            }
        }
    }
    // A search that gives up at once ends too.
    assert!(found > 2000, "{found}");
}
