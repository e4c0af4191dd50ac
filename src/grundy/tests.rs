//! Each method against the plain table.

use std::collections::BTreeMap;

use super::count::Count;
use super::method::Grundy;
use super::nimber::Nimber;
use super::period::Period;
use super::table::subtraction::tests::plain_table;
use crate::game::Move;
use crate::interval::Interval;
use crate::machine::budget::Budget;
use crate::solver::Context;
use crate::{Convention, Error};

/// The methods of the Grundy function, each under the budget of its context.
impl Context {
    fn prepare(&mut self, pile: u64) -> Result<(), Error> {
        self.grundy.prepare(pile, &mut self.budget)
    }

    fn period(&mut self, outcomes: Option<Convention>) -> Result<Option<Period>, Error> {
        self.grundy.period(outcomes, &mut self.budget)
    }
}

fn grundy(game: &str, max_table: u64) -> Context {
    Context::new(game.parse().unwrap(), Budget::new(max_table))
}

fn largest_take(grundy: &mut Context, pile: u64, target: Nimber, most: u64) -> Option<u64> {
    let after = (most < pile).then(|| Move::new(pile, most + 1, 0));
    grundy.move_to(pile, target, after).unwrap().map(|found| found.take)
}

const CLOSED: [&str; 27] = [
    "prime-power,1",
    "squarefree",
    "odd",
    "lucas",
    "3..",
    "square+1,1",
    "semiprime,1..3,5,7",
    "odd,no-5..99",
    "prime,1,no-30..",
    "prime,1,4,no-4",
    "fibonacci,no-4..",
    "odd-prime+2,1",
    "nim,no-1..4",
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
        assert!(matches!(grundy(game, 0).grundy, Grundy::Closed(..)), "{game}");
    }
    for game in ["prime", "prime,2,3", "odd-prime,2"] {
        assert!(matches!(grundy(game, 0).grundy, Grundy::Prime(_)), "{game}");
    }
    for game in [
        "prime,4",
        "prime,1,8",
        "powers-of-6",
        "factorial",
        "1..3,8",
        "3..8,square",
        "1,prime,composite",
    ] {
        assert!(matches!(grundy(game, 0).grundy, Grundy::Table(_)), "{game}");
    }
}

#[test]
fn values_takes_and_counts_match_the_plain_table() {
    const LEN: u64 = 9000;
    let mut rng = fastrand::Rng::with_seed(6);
    let others = [
        "prime",
        "square",
        "factorial",
        "2,4,7",
        "2,5,6000",
        "2,1e15",
        "1..300,square",
        "prime,no-20..",
        "1..30,no-square",
        "300..500,1300",
    ];
    for game in CLOSED.iter().chain(&others).map(|name| name.to_string()).chain(random_sets(7, 60))
    {
        // `outcomes` is never asked for a value, so it keeps only outcomes.
        let mut outcomes = grundy(&game, LEN);
        let mut grundy = grundy(&game, LEN);
        let expected = plain_table(&grundy.game, LEN as usize);
        let value = |pile: u64| Nimber(expected[pile as usize]);
        // Small piles come first, so that what they prove is put to the test by larger ones.
        for last in [40, 700, 5999, LEN - 1] {
            grundy.prepare(last).unwrap();
            assert!(
                grundy
                    .grundy
                    .values(Interval::new(0, last), &mut grundy.budget)
                    .unwrap()
                    .eq((0..=last).map(|pile| (pile, value(pile)))),
                "{game}"
            );
            assert!(
                (0..=last).all(|pile| value(pile)
                    <= grundy.grundy.value_bound(last, &mut grundy.budget).unwrap()),
                "{game}"
            );

            let piles = Interval::new(rng.u64(..=last), last);
            let mut counts = BTreeMap::new();
            for pile in piles.first..=last {
                counts
                    .entry(value(pile))
                    .or_insert(Count { value: value(pile), piles: 0, first_pile: pile })
                    .piles += 1;
            }
            assert!(
                grundy.grundy.counts(piles, &mut grundy.budget).unwrap().eq(counts.into_values()),
                "{game} {piles:?}"
            );
            for (convention, lost) in
                [(Convention::Normal, Nimber(0)), (Convention::Misere, Nimber(1))]
            {
                let expected = (piles.first..=last).filter(|&pile| value(pile) == lost);
                assert!(
                    grundy
                        .grundy
                        .losing_piles(piles, convention, &mut grundy.budget)
                        .unwrap()
                        .eq(expected.clone()),
                    "{game}"
                );
                assert!(
                    outcomes
                        .grundy
                        .losing_piles(piles, convention, &mut outcomes.budget)
                        .unwrap()
                        .eq(expected),
                    "{game}"
                );
                assert_eq!(
                    outcomes.grundy.is_lost(last, convention, &mut outcomes.budget),
                    Ok(value(last) == lost),
                    "{game}"
                );
            }
            for target in (0..5).map(Nimber) {
                let members: Vec<u64> =
                    (piles.first..=last).filter(|&pile| value(pile) == target).collect();
                grundy.grundy.prepare(last, &mut grundy.budget).unwrap();
                if grundy.game.is_prime_nim() {
                    let found =
                        grundy.grundy.any_with(target, piles, |all| rng.u64(all.first..=all.last));
                    assert!(found.unwrap().is_none_or(|pile| members.contains(&pile)));
                    continue;
                }
                let chosen = rng.usize(..members.len().max(1));
                let found = grundy.grundy.any_with(target, piles, |numbers| {
                    assert_eq!(numbers.last - numbers.first + 1, members.len() as u64, "{game}");
                    numbers.first + chosen as u64
                });
                assert_eq!(found, Ok(members.get(chosen).copied()), "{game}");
            }

            for _ in 0..10 {
                let pile = rng.u64(..=last);
                let target = Nimber(rng.u64(..6));
                let most = rng.u64(..=last);
                let works = |&take: &u64| value(pile - take) == target && grundy.game.allows(take);
                let take = (1..=most.min(pile)).rev().find(works);
                assert_eq!(
                    largest_take(&mut grundy, pile, target, most),
                    take,
                    "{game}: {pile} to {target}"
                );
            }
        }
    }
}

/// The period that 12,000 terms show in their second half.
fn seen_period<T: Eq>(terms: &[T]) -> Period {
    let period = (1..).find(|&p| (6000..9000).all(|n| terms[n] == terms[n + p])).unwrap();
    let preperiod = (0..6000).rev().find(|&n| terms[n] != terms[n + period]).map_or(0, |n| n + 1);
    Period { preperiod: preperiod as u64, period: period as u128 }
}

#[test]
fn periods_are_the_smallest_that_the_plain_table_shows() {
    for game in random_sets(8, 150).into_iter().chain(["prime,1".into(), "powers-of-2".into()]) {
        let mut grundy = grundy(&game, 100_000);
        let values = plain_table(&grundy.game, 12_000);
        let expected = seen_period(&values);
        assert_eq!(grundy.period(None), Ok(Some(expected)), "{game}");
        for (convention, lost) in [(Convention::Normal, 0), (Convention::Misere, 1)] {
            let outcomes: Vec<bool> = values.iter().map(|&value| value == lost).collect();
            assert_eq!(grundy.period(Some(convention)), Ok(Some(seen_period(&outcomes))), "{game}");
        }
    }
}

#[test]
fn a_period_needs_its_whole_proof() {
    // 2,4,7 repeats with period 3 from pile 8, so the proof takes the piles to 8 + 3 + 7 - 1.
    assert_eq!(grundy("2,4,7", 17).period(None), Ok(Some(Period { preperiod: 8, period: 3 })));
    assert_eq!(grundy("2,4,7", 16).period(None), Ok(None));
    assert!(grundy("2,4,7", 16).prepare(17).is_err());
}

#[test]
fn a_pattern_that_breaks_later_is_never_used() {
    let values = plain_table(&"factorial".parse().unwrap(), 6000);
    assert!(values[2500..5025] == values[2525..5050] && values[5025] != values[5050]);
    assert!(grundy("factorial", 4000).prepare(5500).is_err());
    assert_eq!(grundy("factorial", 4000).period(None), Err(Error::EndlessTakes));

    let mut finite = grundy("1,2,6,24,120,720,5040", 4000);
    assert_eq!(finite.period(None), Ok(None));
    finite.prepare(5039).unwrap();
    assert_eq!(finite.grundy.value(5039), Nimber(values[5039]));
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
            (grundy.grundy.value(MAX).0, largest_take(&mut grundy, MAX, Nimber(0), MAX)),
            (value, take),
            "{game}"
        );
        assert_eq!(largest_take(&mut grundy, MAX - 1, Nimber(MAX), MAX), None);
        assert_eq!(
            grundy
                .grundy
                .counts(Interval::new(MAX - 9, MAX), &mut grundy.budget)
                .unwrap()
                .map(|count| count.piles)
                .sum::<u128>(),
            10
        );
    }
    assert_eq!(grundy("2^64-1", 0).period(None).unwrap().unwrap().period, 2 * u128::from(MAX));
    assert_eq!(grundy("nim", 0).period(None), Ok(None));
    let mut periodic = grundy("2,5,7", 100);
    periodic.prepare(MAX).unwrap();
    assert_eq!(
        periodic
            .grundy
            .counts(Interval::new(0, MAX), &mut periodic.budget)
            .unwrap()
            .map(|count| count.piles)
            .sum::<u128>(),
        1 << 64
    );
}

#[test]
fn closed_forms_of_seeded_unions_are_right() {
    let mut rng = fastrand::Rng::with_seed(15);
    let mut found = 0;
    let names: Vec<&str> = crate::Game::names().take(16).collect();
    for _ in 0..1500 {
        let name = rng.choice(&names).unwrap();
        let offset = rng.i32(-2..7);
        let k = rng.u64(1..12);
        let game = format!("{name}{offset:+},1..{k},no-{}", rng.u64(12..40));
        let mut grundy = grundy(&game, 0);
        if matches!(grundy.grundy, Grundy::Closed(..)) {
            found += 1;
            let values = plain_table(&grundy.game, 700);
            assert!(
                (0..700).all(|pile| grundy.grundy.value(pile).0 == values[pile as usize]),
                "{game}"
            );
            for target in 0..=k {
                let works =
                    |&take: &u64| values[699 - take as usize] == target && grundy.game.allows(take);
                let expected = (1..=699).rev().find(works);
                assert_eq!(largest_take(&mut grundy, 699, Nimber(target), 699), expected, "{game}");
            }
        }
    }
    assert!(found > 100, "{found}");
}

#[test]
fn prime_counts_add_up_across_segments_and_threads() {
    let piles = Interval::new(16_777_000, 34_000_123);
    let mut grundy = grundy("prime", 0);
    let mut expected = BTreeMap::new();
    for (first_pile, value) in grundy.grundy.values(piles, &mut grundy.budget).unwrap() {
        expected.entry(value).or_insert(Count { value, piles: 0, first_pile }).piles += 1;
    }
    assert!(grundy.grundy.counts(piles, &mut grundy.budget).unwrap().eq(expected.into_values()));
}

#[test]
fn octal_games_have_their_published_periods() {
    for (code, preperiod, period) in [
        ("0.77", 71, 12),
        ("0.07", 53, 34),
        ("0.137", 52, 34),
        ("0.16", 105_351, 149_459),
        ("0.56", 326_640, 144),
        ("0.127", 46_578, 4),
    ] {
        assert_eq!(
            grundy(code, 1 << 20).period(None),
            Ok(Some(Period { preperiod, period })),
            "{code}"
        );
    }
    assert_eq!(grundy("grundy", 1 << 20).period(None), Err(Error::NoPeriodTheorem));
}

#[test]
fn an_octal_period_needs_the_whole_of_guy_and_smiths_bound() {
    // Kayles needs the piles below 2 * 71 + 2 * 12 + 2.
    assert!(matches!(grundy("kayles", 167).period(None), Ok(Some(_))));
    assert_eq!(grundy("kayles", 166).period(None), Ok(None));

    // 0.127 repeats every 4 piles for hundreds of piles, and stops, before it does so for good.
    let Context { grundy: mut long, mut budget, .. } = grundy("0.127", 50_000);
    let values: Vec<Nimber> = long
        .values(Interval::new(0, 46_578), &mut budget)
        .unwrap()
        .map(|(_, value)| value)
        .collect();
    let repeats = |pile: usize| values[pile] == values[pile - 4];
    let break_at = (600..46_578).find(|&pile| (pile - 500..pile).all(repeats) && !repeats(pile));
    let mut early = grundy("0.127", break_at.unwrap() as u64 - 1);
    assert_eq!(early.period(None), Ok(None));
    assert!(early.prepare(break_at.unwrap() as u64).is_err());
}

#[test]
fn the_outcomes_of_an_octal_game_may_repeat_sooner() {
    for code in ["kayles", "0.07", "4.07", "0.156", "0.33"] {
        let mut grundy = grundy(code, 100_000);
        let lost: Vec<bool> = grundy
            .grundy
            .values(Interval::new(0, 12_000), &mut grundy.budget)
            .unwrap()
            .map(|(_, value)| value == Nimber(0))
            .collect();
        assert_eq!(grundy.period(Some(Convention::Normal)), Ok(Some(seen_period(&lost))), "{code}");
    }
}

/// This is where the default comes from.
#[test]
fn the_default_budget_is_just_enough_for_the_period_of_0_376() {
    use super::table::AnyTable;
    use super::table::exact::ExactTable;
    use crate::machine::budget::DEFAULT_MAX_TABLE;
    use crate::machine::pacer::Pacer;

    let crate::game::Kind::Breaking(code) = "0.376".parse::<crate::Game>().unwrap().0 else {
        panic!()
    };
    let AnyTable::Breaking(mut table) = AnyTable::of_code(&code) else { panic!() };
    let go_on = &mut |_| Ok(());
    let mut pacer = Pacer::new(go_on);
    // The search doubles its table, and this is the first length that proves the period.
    table.grow(1 << 23, &mut Default::default(), &mut pacer).unwrap();
    let share = pacer.spent() as f64 / Budget::new(DEFAULT_MAX_TABLE).allowance().steps as f64;
    assert!((0.8..1.0).contains(&share), "{share}");
}
