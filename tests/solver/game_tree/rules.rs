//! Rules, and misère play of games that split.

use std::time::{Duration, Instant};

use primenim::{Convention, Error, Game, Method, Move};

use super::{CONVENTIONS, Tree, choice};
use crate::solver::rules::seeded;
use crate::solver::solver;

/// Returns how many of the positions were searched.
fn compare(game: &str, options: Vec<Vec<Vec<u64>>>, rng: &mut fastrand::Rng) -> usize {
    let (mut solver, last, mut searched) = (solver(game), options.len() as u64 - 1, 0);
    for convention in CONVENTIONS {
        let mut tree = Tree::new(options.clone(), convention);
        for _ in 0..25 {
            let count = rng.u64(1..5);
            let piles: Vec<u64> = (0..count).map(|_| rng.u64(..=last / count)).collect();
            let (wins, expected) = (tree.wins(piles.clone()), tree.winning(&piles));
            let context = format!("{game} {convention:?} {piles:?}");
            assert_eq!(
                solver.solve(&piles, convention).unwrap().first_player_wins,
                wins,
                "{context}"
            );
            let normal_sum = solver.analyse(&piles, Convention::Normal).unwrap().nim_sum();
            let analysis = solver.analyse(&piles, convention).unwrap();
            let found = (analysis.outcome().first_player_wins, analysis.nim_sum());
            assert_eq!(found, (wins, normal_sum), "{context}");

            let moves: Vec<Move> = solver.winning_moves(&piles, convention).unwrap().collect();
            assert_eq!(Vec::from_iter(moves.iter().copied().map(choice)), expected, "{context}");
            for &made in &moves {
                let mut after = piles.clone();
                made.apply(&mut after);
                assert!(!tree.wins(after), "{context}");
                assert_eq!(
                    solver.game().move_leaving(&piles, made.index, &choice(made).1),
                    Ok(Some(made))
                );
            }
            let mut analysis = solver.analyse(&piles, convention).unwrap();
            let best = analysis.winning_move();
            assert!(best.map_or(moves.is_empty(), |best| moves.contains(&best)), "{context}");
            assert!(
                analysis.method() == Method::Values || best.as_ref() == moves.first(),
                "{context}"
            );
            assert_eq!(analysis.explain().unwrap().winning.map(|(made, _)| made), best);
            searched += usize::from(analysis.method() != Method::Values);
        }
        let losing: Vec<u64> = (0..=last).filter(|&pile| !tree.wins(vec![pile])).collect();
        assert!(
            solver.losing_piles(0..=last, convention).unwrap().eq(losing),
            "{game} {convention:?}"
        );
    }
    searched
}

#[test]
fn seeded_rules_match_the_tree() {
    let (rng, mut searched) = (&mut fastrand::Rng::with_seed(181), Vec::new());
    for _ in 0..500 {
        let rule = seeded::rule(rng);
        let listed: Option<Vec<_>> =
            (0..=18).map(|pile| rule.options(pile).map(Vec::from_iter)).collect();
        if let Some(mut options) = listed {
            // A game that adds stones has a far larger tree.
            let adds = |pile: &usize| {
                options[*pile].iter().any(|left| left.iter().sum::<u64>() > *pile as u64)
            };
            let first_to_add = (0..options.len()).find(adds);
            options.truncate(first_to_add.map_or(19, |pile| pile.max(6) + 1));
            searched.push(compare(&rule.to_string(), options, rng));
        }
    }
    assert!(searched.iter().filter(|&&count| count > 0).count() > 50 && searched.contains(&0));
}

#[test]
fn octal_games_match_the_tree() {
    let rng = &mut fastrand::Rng::with_seed(182);
    let seeded: Vec<String> = (0..80)
        .map(|round| {
            let base = if round % 2 == 0 { 8 } else { 4 };
            format!("0.{}{}{}", rng.u8(..base), rng.u8(..base), rng.u8(1..base))
        })
        .collect();
    for code in seeded.iter().map(String::as_str).chain(["kayles", "grundy", "4.07"]) {
        let game: Game = code.parse().unwrap();
        let left = |pile| game.moves(&[pile]).map(|made| made.piles_left().collect()).collect();
        compare(code, (0..=22).map(left).collect(), rng);
    }
}

#[test]
fn the_values_decide_only_as_far_as_the_table_shows_that_they_do() {
    let mut late = solver("take 1, 2 if n != 30; take 1 if n == 30; leave 3 and n-3 if n == 90");
    assert!(late.analyse(&[29], Convention::Misere).unwrap().method() == Method::Values);
    assert!(late.analyse(&[30], Convention::Misere).unwrap().method() != Method::Values);
    let mut splitting = solver("take 1, 2; leave 3 and n-3 if n == 90");
    assert!(splitting.analyse(&[90], Convention::Misere).unwrap().method() != Method::Values);
    assert!(splitting.analyse(&[89, 89], Convention::Misere).unwrap().method() == Method::Values);

    let mut octal = solver("0.33");
    assert!(octal.analyse(&[u64::MAX], Convention::Misere).unwrap().method() == Method::Values);
    assert_eq!(
        octal.outcome_period(Convention::Misere).unwrap().map(|found| found.period),
        Some(3)
    );
}

#[test]
fn a_search_keeps_to_its_limits_and_is_fit_for_more_work() {
    let misere = Convention::Misere;
    let lost: Vec<u64> = solver("0.137").losing_piles(0..=22, misere).unwrap().collect();
    let mut wild = solver("0.137").with_max_table(2000);
    for pile in [90, 2000, u64::MAX] {
        let refusal = wild.solve(&[pile], misere);
        assert!(matches!(refusal, Err(Error::PastMaxTable { max_table: 2000, .. })), "{refusal:?}");
        assert!(wild.losing_piles(0..=22, misere).unwrap().eq(lost.clone()));
    }
    let mut wild = solver("0.137");
    wild.set_deadline(Some(Instant::now() + Duration::from_millis(20)));
    assert_eq!(wild.solve(&[400], misere), Err(Error::TimedOut));
    wild.set_deadline(None);
    assert!(wild.losing_piles(0..=22, misere).unwrap().eq(lost));
    // The search has a stack of its own.
    assert!(solver("take 1; leave 1 and 2 if n == 3").solve(&[300_000], misere).is_ok());
}
