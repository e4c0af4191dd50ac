//! Which winners of Prime Nim are proved above the verified bound.

use primenim::{Convention, Game, Nimber, Solver, VERIFIED_BOUND};

const CONVENTIONS: [Convention; 2] = [Convention::Normal, Convention::Misere];

/// A position with piles of the values `small` within the bound, and of `huge` just above it.
fn position(solver: &mut Solver, small: &[u64], huge: &[u64]) -> Vec<u64> {
    let mut has = |pile: u64, value: u64| solver.value(pile) == Ok(Nimber(value));
    let mut piles = Vec::new();
    for &value in small {
        piles.extend((0..=VERIFIED_BOUND).rev().find(|&pile| has(pile, value)));
    }
    for &value in huge {
        piles.extend((VERIFIED_BOUND + 1..).find(|&pile| has(pile, value)));
    }
    piles
}

#[test]
fn each_side_of_the_condition() {
    let mut solver = Solver::new(Game::prime());
    for (small, huge, expected) in [
        (&[][..], &[0][..], true),
        (&[], &[1], true),
        (&[], &[5], true),
        (&[2, 5], &[0, 1, 1], true),
        (&[4, 4], &[5], true),
        (&[4, 5], &[2, 0], true),
        (&[1], &[4, 1], true),
        (&[2], &[4], false),
        (&[4], &[4], false),
        (&[2], &[5, 1], false),
        (&[], &[4, 5], false),
        (&[], &[2, 4, 5], false),
    ] {
        let piles = position(&mut solver, small, huge);
        for convention in CONVENTIONS {
            let outcome = solver.solve(&piles, convention).unwrap();
            assert_eq!((outcome.proved, outcome.winner_proved), (false, expected), "{piles:?}");
            assert_eq!(solver.analyse(&piles, convention).unwrap().outcome(), outcome);
        }
    }
    assert!(solver.solve(&[VERIFIED_BOUND, 4], Convention::Normal).unwrap().winner_proved);
}

#[test]
fn equal_piles_cancel_in_normal_play_alone() {
    let mut solver = Solver::new(Game::prime());
    for (small, huge, expected) in [
        (&[][..], &[4, 4][..], true),
        (&[2], &[4, 5, 4, 5], true),
        (&[1], &[4, 4, 4], true),
        (&[2], &[4, 4, 4], false),
        (&[], &[4, 4, 2, 5], false),
    ] {
        let piles = position(&mut solver, small, huge);
        let [normal, misere] =
            CONVENTIONS.map(|convention| solver.solve(&piles, convention).unwrap());
        assert_eq!((normal.winner_proved, misere.winner_proved), (expected, false), "{piles:?}");
    }
    // Piles of one value are not equal for that.
    let fours = (VERIFIED_BOUND + 1..).filter(|&pile| solver.value(pile) == Ok(Nimber(4)));
    let piles: Vec<u64> = fours.take(2).collect();
    assert!(!solver.solve(&piles, Convention::Normal).unwrap().winner_proved);
}

/// Nim stands in for a Prime Nim whose large values above the bound are not what the rule says.
#[test]
fn a_proved_winner_stays_the_winner_whatever_the_large_values_are() {
    let (mut rng, mut proved) = (fastrand::Rng::with_seed(16), 0);
    let (mut solver, mut nim) = (Solver::new(Game::prime()), Solver::new("nim".parse().unwrap()));
    for round in 0..600 {
        let mut values = |most| (0..rng.usize(..=most)).map(|_| rng.u64(..6)).collect::<Vec<_>>();
        let (small, huge, convention) = (values(3), values(2), CONVENTIONS[round % 2]);
        let piles = position(&mut solver, &small, &huge);
        let outcome = solver.solve(&piles, convention).unwrap();
        for _ in 0..if outcome.winner_proved { 20 } else { 0 } {
            // Equal values here are equal piles, so they change alike.
            let real =
                [0, 1, 2, 3, 4, 5].map(|value| if value > 1 { rng.u64(2..9) } else { value });
            let others = huge.iter().map(|&value| real[value as usize]);
            let values: Vec<u64> = others.chain(small.iter().copied()).collect();
            let other_outcome = nim.solve(&values, convention).unwrap();
            assert_eq!(other_outcome.first_player_wins, outcome.first_player_wins, "{piles:?}");
            proved += usize::from(huge.iter().any(|&value| value > 1));
        }
    }
    assert!(proved > 1000, "{proved}");
}
