//! What happens when the budget is spent.

use std::num::NonZeroUsize;
use std::time::{Duration, Instant};

use primenim::Convention::{Misere, Normal};
use primenim::{Error, Limit, Method, Obstacle, Work};

use super::{solver, watched};

const HUGE: u64 = 10_u64.pow(18);

fn obstacle<T: std::fmt::Debug>(refusal: Result<T, Error>) -> Obstacle {
    let Err(Error::PastMaxTable { obstacle, .. }) = refusal else { panic!("{refusal:?}") };
    obstacle
}

#[test]
fn the_default_is_enough_for_the_quotients_of_the_manual() {
    for (game, last) in [("0.07", 33), ("0.137", 32), ("grundy", 28), ("0.007", 43), ("0.6", 16)] {
        let piles: Vec<u64> = (0..200).map(|index| last - index % 7).collect();
        let mut solver = solver(game);
        assert_eq!(solver.analyse(&piles, Misere).unwrap().method(), Method::Quotient, "{game}");
    }
}

#[test]
fn each_search_ends_says_how_far_it_got_and_is_not_paid_for_twice() {
    for (game, convention, [pile, later_pile], work, got_to) in [
        ("0.007", Normal, [HUGE, HUGE + 7], Work::Period, 50_000..200_000),
        ("take digits(n)", Normal, [HUGE, HUGE + 70], Work::Reach, 500_000..4_000_000),
        ("officers", Misere, [300, 300], Work::Search, 16..17),
    ] {
        let (mut solver, reports) = watched(game);
        let first = obstacle(solver.solve(&[pile], convention));
        assert_eq!((first.work, first.limit), (work, Limit::Steps), "{game}");
        assert!(got_to.contains(&first.got_to), "{game}: {first:?}");
        assert!(reports.try_iter().count() > 1000, "{game}");
        for pile in [pile, later_pile] {
            assert_eq!(obstacle(solver.solve(&[pile], convention)), first, "{game}");
        }
        assert!(reports.try_iter().count() < 5, "{game}");
        assert!(solver.solve(&[20], convention).is_ok(), "{game}");
    }
}

#[test]
fn a_search_for_a_period_gets_equally_far_on_any_threads_and_further_with_a_higher_limit() {
    let game = "square,no-3e6..";
    let [mut first, mut second] =
        [1, 3].map(|threads| solver(game).with_threads(NonZeroUsize::new(threads).unwrap()));
    assert_eq!([first.period(), second.period()], [Ok(None), Ok(None)]);
    assert_eq!(first.period_obstacle(), second.period_obstacle());
    assert_eq!(first.period_obstacle().unwrap().limit, Limit::Steps);

    let mut officers = solver("officers");
    let near = obstacle(officers.value(HUGE)).got_to;
    assert!(obstacle(officers.with_max_table(12_000_000).value(HUGE)).got_to > near);
}

#[test]
fn a_higher_limit_is_ruled_out_only_where_no_table_could_be_held() {
    for (game, convention, pile, is_final) in [
        ("square", Normal, HUGE, true),
        ("square", Normal, 20_000_000, false),
        ("2,1e17", Normal, HUGE, true),
        ("2,2e7", Normal, HUGE, false),
        ("officers", Misere, HUGE, true),
        ("officers", Misere, 20_000_000, false),
    ] {
        assert_eq!(
            obstacle(solver(game).solve(&[pile], convention)).is_final,
            is_final,
            "{game} {pile}"
        );
    }
}

#[test]
fn a_table_of_days_is_refused_once_unless_there_is_a_deadline() {
    let (mut coprime, reports) = watched("take t for t in 1..n if gcd(t, n) == 1");
    let Err(Error::TooSlow { forecast: Some(forecast), .. }) = coprime.value(10_000_000) else {
        panic!()
    };
    assert!(forecast > Duration::from_secs(3600));
    let reached = reports.try_iter().filter(|now| now.work == Work::Table).last().unwrap().done;
    assert!(matches!(coprime.values(0..=9_000_000).map(drop), Err(Error::TooSlow { .. })));
    assert_eq!(reports.try_iter().count(), 0);
    // A little more is no long wait, though the budget is spent.
    assert!(coprime.values(0..=reached + 100).is_ok());
    coprime.set_deadline(Some(Instant::now() + Duration::from_millis(20)));
    assert_eq!(coprime.values(0..=10_000_000).map(drop), Err(Error::TimedOut));
}

#[test]
fn a_pile_with_endless_work_is_refused_with_no_forecast() {
    let refusal = solver("take (a+b) % 2 for a in 1..10^9 for b in 1..10^9").value(5);
    assert!(matches!(refusal, Err(Error::TooSlow { forecast: None, .. })), "{refusal:?}");
}

#[test]
fn a_rule_that_might_split_but_stays_tame_is_refused_in_misere_play_too() {
    let mut late = solver("take k for k in 1..n if k % 2 == 1; leave n/2 and n/2 if n > 10^9");
    assert!(obstacle(late.solve(&[HUGE], Misere)).is_final);
    assert!(matches!(late.solve(&[10_000_000], Misere), Err(Error::TooSlow { .. })));
}

#[test]
fn a_refused_position_is_known_in_any_order_and_holds_no_memory() {
    let (mut officers, reports) = watched("officers");
    let first = obstacle(officers.solve(&[300, 250], Misere));
    assert!(officers.memory() < 1 << 20, "{}", officers.memory());
    reports.try_iter().for_each(drop);
    assert_eq!(obstacle(officers.solve(&[250, 0, 300], Misere)), first);
    assert_eq!(reports.try_iter().count(), 0);
}
