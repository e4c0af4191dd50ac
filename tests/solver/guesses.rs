//! Answers from a guess, against tables ten times longer than the guess saw.

use primenim::{Error, Nimber};

use super::solver;

fn guessed(game: &str, pile: u64, last: u64) -> Result<Option<Nimber>, Error> {
    Ok(solver(game).solve_by_guess(&[pile], last)?.map(|guessed| guessed.nim_sum))
}

#[test]
fn periods_and_recurrences_give_the_values_of_a_longer_table() {
    for game in [
        "powers-of-4",
        "take 2^k for k in 0..n",
        "take 1..n; leave a and n-a for a in 1..n-1",
        "leave a and n-t-a for t in 1, 2 for a in 0..n/2",
        "take 1..n/2",
        "take 1..n/3",
        "take 1..n/7",
        "take 1..(n+1)/2",
        "take divisors(n)",
        "take d for d in divisors(n) if d < n",
    ] {
        let piles: Vec<u64> = (0..=10_000).collect();
        let expected: Vec<Nimber> =
            solver(game).values(0..=10_000).unwrap().map(|(_, value)| value).collect();
        let mut guesser = solver(game);
        let found = guesser.solve_by_guess(&piles, 1000).unwrap().unwrap();
        assert!(found.values == expected, "{game}");
        assert!(!found.outcome.proved && !found.outcome.winner_proved);
    }
}

#[test]
fn huge_piles_have_the_values_of_the_known_formulas() {
    let rng = &mut fastrand::Rng::with_seed(334);
    let mut halves = solver("take 1..n/2");
    let mut divisors = solver("take divisors(n)");
    for pile in (0..200).map(|_| rng.u64(1 << 20..)).chain([u64::MAX, 1 << 63]) {
        let by_halves = pile.unbounded_shr(pile.trailing_ones() + 1);
        assert_eq!(
            halves.solve_by_guess(&[pile], 1000).unwrap().unwrap().values,
            [Nimber(by_halves)]
        );
        let by_divisors = (pile.trailing_zeros() + 1).into();
        assert_eq!(
            divisors.solve_by_guess(&[pile], 1000).unwrap().unwrap().values,
            [Nimber(by_divisors)]
        );
    }
}

#[test]
fn what_is_proved_needs_no_guess_and_what_has_no_value_is_an_error() {
    for game in ["prime", "classic", "nim", "2,4,7", "kayles"] {
        assert_eq!(guessed(game, u64::MAX, 10), Ok(None), "{game}");
    }
    assert_eq!(guessed("square", 1000, 1000), Ok(None));
    assert!(matches!(guessed("square", 1001, 1000), Err(Error::NoPattern { last: 1000, .. })));
    // In Lasker's Nim, a pile of 4k+3 has the value 4k+4.
    let lasker = "take 1..n; leave a and n-a for a in 1..n-1";
    assert_eq!(guessed(lasker, u64::MAX - 4, 100), Ok(Some(Nimber(u64::MAX - 3))));
    assert!(matches!(guessed(lasker, u64::MAX, 100), Err(Error::GuessOutOfRange { .. })));
}
