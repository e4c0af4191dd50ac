//! Misère play at sizes that no search reaches.

use std::time::Instant;

use primenim::Convention::{Misere, Normal};
use primenim::{Error, Method, Move, Work};

use super::{solver, watched};

#[test]
fn past_the_period_every_winning_move_is_found_and_wins() {
    let rng = &mut fastrand::Rng::with_seed(273);
    for code in ["kayles", "0.123", "4.3", "0.15"] {
        let mut solver = solver(code);
        let game = solver.game().clone();
        for _ in 0..20 {
            let mut piles = [rng.u64(1000..1400), rng.u64(..30), rng.u64(..300)];
            let mut wins = |piles: &[u64], made: &Move| {
                let mut after = piles.to_vec();
                made.apply(&mut after);
                !solver.solve(&after, Misere).unwrap().first_player_wins
            };
            let mut expected: Vec<Move> =
                game.moves(&piles).filter(|made| wins(&piles, made)).collect();
            expected.sort_by_key(|made| (made.index, made.leaves, made.split));
            assert!(solver.winning_moves(&piles, Misere).unwrap().eq(expected), "{code} {piles:?}");

            piles[0] = u64::MAX - piles[0];
            let is_won = solver.solve(&piles, Misere).unwrap().first_player_wins;
            let first: Vec<Move> = solver.winning_moves(&piles, Misere).unwrap().take(3).collect();
            assert_eq!(first.is_empty(), !is_won, "{code} {piles:?}");
            for made in first {
                let mut after = piles.to_vec();
                made.apply(&mut after);
                assert!(!solver.solve(&after, Misere).unwrap().first_player_wins);
            }
        }
    }
}

#[test]
fn the_lost_piles_of_kayles_end_at_20() {
    let mut kayles = solver("kayles");
    assert!(kayles.losing_piles(0..=u64::MAX, Misere).unwrap().eq([1, 4, 9, 12, 20]));
    let period = kayles.outcome_period(Misere).unwrap().unwrap();
    assert_eq!((period.preperiod, period.period), (21, 1));
    assert!(kayles.analyse(&[1 << 60], Misere).unwrap().method() != Method::Values);
    assert!(kayles.memory() > 40 * 40 * 2);
}

#[test]
fn a_quotient_gets_equally_far_whatever_came_before() {
    let new = || solver("0.26");
    let expected = new().misere_quotient().unwrap();
    assert!(expected.period.is_none() && expected.last_pile > 30, "{expected:?}");

    let mut used = new();
    used.solve(&[30, 29, 28, 27, 26], Misere).unwrap();
    used.set_deadline(Some(Instant::now()));
    assert_eq!(used.misere_quotient(), Err(Error::TimedOut));
    used.set_deadline(None);
    assert_eq!(used.misere_quotient(), Ok(expected));
    let further = used.with_max_table(15_000_000).misere_quotient().unwrap();
    assert!(further.last_pile > expected.last_pile);
}

#[test]
fn a_middling_pile_of_a_wild_game_does_not_wait_for_the_quotient_to_give_up() {
    let (mut wild, reports) = watched("0.007");
    // The quotient is the quicker for the first, which must not count against the second.
    wild.solve(&[20; 60], Misere).unwrap();
    wild.solve(&[90], Misere).unwrap();
    drop(wild);
    let on_the_quotient = reports.iter().filter(|report| report.work == Work::Quotient).count();
    // Each report stands for the same work, and giving up takes over 7,000.
    assert!((1..3500).contains(&on_the_quotient), "{on_the_quotient}");
}

#[test]
fn a_lone_pile_of_a_rule_needs_only_a_table() {
    let rule = "take 1..n/2 if n % 5 > 0; leave n/7";
    let mut is_lost = vec![false; 3001];
    for pile in 1..=3000 {
        let halves = if pile % 5 > 0 { pile - pile / 2..pile } else { 0..0 };
        is_lost[pile] = !halves.chain([pile / 7]).any(|left| is_lost[left]);
    }
    let expected = (0..=3000).filter(|&pile| is_lost[pile as usize]);
    // A search would pass this limit with its moves.
    assert!(solver(rule).with_max_table(3000).losing_piles(0..=3000, Misere).unwrap().eq(expected));

    let mut aliquot = solver("take d for d in divisors(n) if d < n");
    let mut after = vec![200_000];
    aliquot.winning_move(&after, Misere).unwrap().unwrap().apply(&mut after);
    assert!(!aliquot.solve(&after, Misere).unwrap().first_player_wins);
}

#[test]
fn a_pile_beside_empty_ones_is_still_a_lone_pile() {
    // Neither a search nor a quotient gets this far within the limit.
    let mut solver = solver("take 1..n/2 if n % 5 > 0; leave n/7").with_max_table(3000);
    for pile in (0..10).chain(2900..=3000) {
        let mut moves =
            |piles: &[u64]| -> Vec<Move> { solver.winning_moves(piles, Misere).unwrap().collect() };
        let mut expected = moves(&[pile]);
        expected.iter_mut().for_each(|made| made.index = 1);
        assert_eq!(moves(&[0, pile, 0]), expected, "{pile}");
        assert_eq!(solver.solve(&[0, pile, 0], Misere), solver.solve(&[pile], Misere));
    }
}

#[test]
fn in_a_set_of_takes_a_pile_beside_empty_ones_needs_no_values() {
    let mut padded = solver("square");
    let mut lone = solver("square");
    let mut with_values = solver("square");
    for convention in [Normal, Misere] {
        for pile in (0..40).chain([50_000]) {
            let expected = with_values.analyse(&[pile], convention).unwrap().outcome();
            assert_eq!(padded.solve(&[0, pile, 0], convention), Ok(expected), "{pile}");
            assert_eq!(lone.solve(&[pile], convention), Ok(expected), "{pile}");
        }
    }
    // Each convention has its own table of outcomes, where one of values serves both.
    assert_eq!(padded.memory(), lone.memory());
    assert!(padded.memory() > with_values.memory());
}

#[test]
fn a_rule_with_ever_new_piles_ends_without_a_crash() {
    let piles = [400, 399, 398];
    // The quotient grows with each pile, and the search is too large.
    let mut growing = solver("take 1..n; leave 1 and 2 if n == 3").with_max_table(30_000);
    let refusal = growing.solve(&[9000, 8999, 8998], Misere);
    assert!(matches!(refusal, Err(Error::PastMaxTable { max_table: 30_000, .. })), "{refusal:?}");

    // A move leaves more piles than the finder counts. Making two pairs wins.
    let mut crowded = solver("leave 70001 of n-1; leave n-2 and n-1").with_max_table(30_000);
    let best = crowded.winning_move(&piles, Misere).unwrap().unwrap();
    assert_eq!((best.index, best.split), (0, Some([398, 399])));
    assert!(!crowded.solve(&[398, 399, 399, 398], Misere).unwrap().first_player_wins);
}
