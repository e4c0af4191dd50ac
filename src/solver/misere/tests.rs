//! The quotient against the search. Left to itself, a solver would search all of these positions.

use crate::{Convention, Method, Move, Solver};

/// The method, the winner, the winning move and all winning moves.
fn answer(solver: &mut Solver, piles: &[u64]) -> (Method, (bool, Option<Move>, Vec<Move>)) {
    let analysis = solver.analyse(piles, Convention::Misere).unwrap();
    let method = analysis.method();
    let wins = analysis.outcome().first_player_wins;
    let best = analysis.winning_move();
    (method, (wins, best, analysis.winning_moves().map(Result::unwrap).collect()))
}

/// Compares positions of up to `stones` stones, and counts those that the quotient has judged.
fn compare(game: &str, stones: u64, rng: &mut fastrand::Rng) -> usize {
    let new = || Solver::new(game.parse().unwrap());
    let mut by_search = new();
    by_search.judge.growth.give_up();
    let mut by_quotient = new().with_max_table(100_000);
    let growth = &mut by_quotient.judge.growth;
    growth.extend_to(stones, &mut by_quotient.context).unwrap();
    let last = growth.quotient().unwrap().last_pile().min(stones);

    let mut compared = 0;
    for _ in 0..60 {
        let count = rng.u64(1..6);
        let piles: Vec<u64> = (0..count).map(|_| rng.u64(..=last.min(stones / count))).collect();
        let (first, expected) = answer(&mut by_search, &piles);
        let (second, found) = answer(&mut by_quotient, &piles);
        assert_eq!(found, expected, "{game} {piles:?}");
        assert!(first != Method::Quotient && second != Method::Search);
        compared += usize::from(second == Method::Quotient);
    }
    compared
}

#[test]
fn seeded_octal_games_have_the_same_winners_and_moves_by_both() {
    let rng = &mut fastrand::Rng::with_seed(271);
    let mut code = || {
        let middle: String = (0..rng.usize(..4)).map(|_| rng.digit(8)).collect();
        format!("{}.{middle}{}", rng.choice([0, 0, 0, 4]).unwrap(), rng.u8(1..8))
    };
    let codes: Vec<String> = (0..150).map(|_| code()).chain(["grundy".into()]).collect();
    let compared: usize = codes.iter().map(|code| compare(code, 32, rng)).sum();
    assert!(compared > 4000, "{compared}");
}

#[test]
fn seeded_rules_have_the_same_winners_and_moves_by_both() {
    let rng = &mut fastrand::Rng::with_seed(272);
    let parts = [
        "take 1 if n % 3 > 0",
        "take 2..n/3",
        "take d for d in divisors(n) if d < n",
        "leave n/2, n/3",
        "leave 0 if n in prime",
        "leave a and n-3-a for a in 0..n/2",
        "leave k of n/k for k in divisors(n)",
        "leave 3 of n/3 if n % 2 == 0",
        "leave n/2 and n/2+1 if 2 < n < 9",
        "leave 1 and 2 and n-4",
    ];
    let mut compared = 0;
    for _ in 0..120 {
        let rule: Vec<&str> = (0..rng.usize(1..4)).map(|_| *rng.choice(&parts).unwrap()).collect();
        compared += compare(&rule.join("; "), 24, rng);
    }
    assert!(compared > 2000, "{compared}");
}
