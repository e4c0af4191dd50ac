//! Each method against the plain table.

use std::collections::BTreeMap;

use super::table::tests::plain_table;
use super::*;

fn grundy(game: &str, max_table: u64) -> Grundy {
    Grundy::new(game.parse().unwrap(), Limits { max_table, progress: Box::new(|_, _| {}) })
}

const CLOSED: [&str; 14] = [
    "classic",
    "nim",
    "1",
    "7",
    "3..8",
    "5..300",
    "1..300",
    "prime,1",
    "1..9,prime",
    "powers-of-2",
    "powers-of-3",
    "1,2,4,5,7",
    "1..3,5..7,powers-of-5",
    "nim,square",
];

fn random_sets(seed: u64, count: usize) -> Vec<String> {
    let mut rng = fastrand::Rng::with_seed(seed);
    let set =
        |_| (0..rng.usize(1..5)).map(|_| rng.u64(1..25).to_string()).collect::<Vec<_>>().join(",");
    (0..count).map(set).collect()
}

#[test]
fn the_cheapest_method_is_chosen() {
    for game in CLOSED {
        assert!(matches!(grundy(game, 0).method, Method::Closed(_)), "{game}");
    }
    for game in ["prime", "prime,2,3"] {
        assert!(matches!(grundy(game, 0).method, Method::Prime(_)), "{game}");
    }
    for game in ["prime,4", "prime,1,8", "powers-of-6", "factorial", "1..3,8", "3..8,square"] {
        assert!(matches!(grundy(game, 0).method, Method::Tabled(_)), "{game}");
    }
}

#[test]
fn values_takes_and_counts_match_the_plain_table() {
    const LEN: u64 = 9000;
    let mut rng = fastrand::Rng::with_seed(6);
    let others = ["prime", "square", "factorial", "2,4,7", "2,5,6000", "2,1e15", "1..300,square"];
    for game in CLOSED.iter().chain(&others).map(|name| name.to_string()).chain(random_sets(7, 60))
    {
        let mut grundy = grundy(&game, LEN);
        let expected = plain_table(&grundy.game, LEN as usize);
        let value = |pile: u64| Nimber(expected[pile as usize]);
        // Small piles come first, so that what they prove is put to the test by larger ones.
        for last in [40, 700, 5999, LEN - 1] {
            grundy.prepare(last).unwrap();
            assert!(
                grundy
                    .values(Interval::new(0, last))
                    .eq((0..=last).map(|pile| (pile, value(pile)))),
                "{game}"
            );
            assert!((0..=last).all(|pile| value(pile) <= grundy.ceiling(last)), "{game}");

            let piles = Interval::new(rng.u64(..=last), last);
            let mut counts = BTreeMap::new();
            for pile in piles.first..=last {
                counts
                    .entry(value(pile))
                    .or_insert(Count { value: value(pile), piles: 0, first_pile: pile })
                    .piles += 1;
            }
            assert!(grundy.counts(piles).eq(counts.into_values()), "{game} {piles:?}");
            let ones = (piles.first..=last).filter(|&pile| value(pile) == Nimber(1));
            assert!(grundy.piles_with(Nimber(1), piles).eq(ones), "{game}");

            for _ in 0..10 {
                let (pile, target, most) =
                    (rng.u64(..=last), Nimber(rng.u64(..6)), rng.u64(..=last));
                let works = |&take: &u64| value(pile - take) == target && grundy.game.allows(take);
                let take = (1..=most.min(pile)).rev().find(works);
                assert_eq!(
                    grundy.largest_take(pile, target, most),
                    take,
                    "{game}: {pile} to {target}"
                );
            }
        }
    }
}

#[test]
fn periods_are_the_smallest_that_the_plain_table_shows() {
    for game in random_sets(8, 150).into_iter().chain(["prime,1".into(), "powers-of-2".into()]) {
        let mut grundy = grundy(&game, 100_000);
        let values = plain_table(&grundy.game, 12_000);
        let period = (1..).find(|&p| (6000..9000).all(|n| values[n] == values[n + p])).unwrap();
        let preperiod =
            (0..6000).rev().find(|&n| values[n] != values[n + period]).map_or(0, |n| n + 1);
        let expected = Period { preperiod: preperiod as u64, period: period as u128 };
        assert_eq!(grundy.period(), Ok(Some(expected)), "{game}");
    }
}

#[test]
fn a_period_needs_its_whole_proof() {
    // 2,4,7 repeats with period 3 from pile 8, so the proof takes the piles to 8 + 3 + 7 - 1.
    assert_eq!(grundy("2,4,7", 17).period(), Ok(Some(Period { preperiod: 8, period: 3 })));
    assert_eq!(grundy("2,4,7", 16).period(), Ok(None));
    assert!(grundy("2,4,7", 16).prepare(17).is_err());
}

#[test]
fn a_pattern_that_breaks_later_is_never_used() {
    let values = plain_table(&"factorial".parse().unwrap(), 6000);
    assert!(values[2500..5025] == values[2525..5050] && values[5025] != values[5050]);
    assert!(grundy("factorial", 4000).prepare(5500).is_err());
    assert_eq!(grundy("factorial", 4000).period(), Err(Error::EndlessTakes));

    let mut finite = grundy("1,2,6,24,120,720,5040", 4000);
    assert_eq!(finite.period(), Ok(None));
    finite.prepare(5039).unwrap();
    assert_eq!(finite.value(5039), Nimber(values[5039]));
    assert!(finite.prepare(5040).is_err());
}

#[test]
fn closed_forms_do_not_overflow() {
    const MAX: u64 = u64::MAX;
    for (game, value, take) in [
        ("nim", MAX, Some(MAX)),
        ("1..2^64-1", MAX, Some(MAX)),
        ("1..2^64-2", 0, None),
        ("2..2^64-1", MAX / 2, Some(MAX)),
        ("2^64-1", 1, Some(MAX)),
        ("2^63..2^64-2", 1, Some(MAX - 1)),
    ] {
        let mut grundy = grundy(game, 0);
        assert_eq!(
            (grundy.value(MAX).0, grundy.largest_take(MAX, Nimber(0), MAX)),
            (value, take),
            "{game}"
        );
        assert_eq!(grundy.largest_take(MAX - 1, Nimber(MAX), MAX), None);
        assert_eq!(
            grundy.counts(Interval::new(MAX - 9, MAX)).map(|count| count.piles).sum::<u128>(),
            10
        );
    }
    assert_eq!(grundy("2^64-1", 0).period().unwrap().unwrap().period, 2 * u128::from(MAX));
    assert_eq!(grundy("nim", 0).period(), Ok(None));
    let mut periodic = grundy("2,5,7", 100);
    periodic.prepare(MAX).unwrap();
    assert_eq!(
        periodic.counts(Interval::new(0, MAX)).map(|count| count.piles).sum::<u128>(),
        1 << 64
    );
}
