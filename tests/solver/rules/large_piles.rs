//! Piles that are answered without a rule's table.

use std::collections::{BTreeSet, HashMap};

use primenim::Work;

use super::*;
use crate::solver::watched;

type Options = fn(u64) -> Vec<u64>;

/// By the definition, for a game whose moves each leave one of `options`.
fn plain_value(pile: u64, options: Options, known: &mut HashMap<u64, u64>) -> u64 {
    if !known.contains_key(&pile) {
        let smaller = options(pile).into_iter().filter(|&left| left < pile);
        let reached: BTreeSet<u64> =
            smaller.map(|left| plain_value(left, options, known)).collect();
        known.insert(pile, (0..).find(|value| !reached.contains(value)).unwrap());
    }
    known[&pile]
}

#[test]
fn huge_piles_have_the_values_of_the_definition() {
    let rng = &mut fastrand::Rng::with_seed(261);
    let games: [(&str, Options); 4] = [
        ("leave n/2, n/3", |n| vec![n / 2, n / 3]),
        ("leave n/k for k in 2..6", |n| (2..=6).map(|k| n / k).collect()),
        ("leave n/k for k in powers-of-3", |n| {
            (0..40).map(|k| 3_u64.pow(k)).filter(|&k| k <= n).map(|k| n / k).collect()
        }),
        ("leave n/2..n/2+1; take 1 if n in prime", |n| {
            vec![n / 2, n / 2 + 1, n - u64::from(primal::is_prime(n))]
        }),
    ];
    for (rule, options) in games {
        let mut solver = solver(rule);
        for pile in
            [i64::MAX as u64, 10_u64.pow(18), 1 << 32, 10_000_001, rng.u64(1 << 40..1 << 63)]
        {
            let expected = plain_value(pile, options, &mut HashMap::new());
            assert_eq!(solver.value(pile), Ok(Nimber(expected)), "{rule} at {pile}");
        }
        assert!(matches!(solver.value(1 << 63), Err(Error::PastMaxTable { .. })));
    }
}

#[test]
fn a_pile_above_the_limit_has_the_value_and_moves_of_a_table_in_any_order() {
    let rng = &mut fastrand::Rng::with_seed(262);
    let mut rules: Vec<String> = (0..400).map(|_| seeded::rule(rng).to_string()).collect();
    rules.retain(|rule| rule.matches("for").count() + rule.matches("..").count() < 3);
    rules.extend(
        ["leave k of n/k for k in divisors(n)", "leave n/2 and n/3; leave 3 of n/2"]
            .map(String::from),
    );
    let [mut answered, mut refused] = [0, 0];
    for rule in rules {
        let mut tabled = solver(&rule);
        if tabled.game().is_subtraction() || tabled.value(700).is_err() {
            continue;
        }
        let mut batch = solver(&rule).with_max_table(300);
        for _ in 0..12 {
            let piles = [rng.u64(301..=700), rng.u64(..=700)];
            let answer = |solver: &mut Solver| {
                let mut analysis = solver.analyse(&piles, Convention::Normal)?;
                let facts = format!("{:?} {:?}", analysis.values(), analysis.explain()?);
                Ok::<_, Error>((facts, analysis.winning_moves().collect::<Result<Vec<_>, _>>()?))
            };
            let found = answer(&mut batch);
            let alone = answer(&mut solver(&rule).with_max_table(300));
            assert_eq!(found.as_ref().ok(), alone.as_ref().ok(), "{rule} {piles:?}");
            if matches!(found, Err(Error::PastMaxTable { .. })) {
                refused += 1;
            } else {
                assert_eq!(found, answer(&mut tabled), "{rule} {piles:?}");
                answered += 1;
            }
        }
    }
    assert!(answered > 200 && refused > 200, "{answered} {refused}");
}

#[test]
fn a_lower_limit_allows_fewer_piles() {
    let value = |limit| solver("leave n/2, n/2").with_max_table(limit).value(1 << 18);
    // It reaches 20 piles, itself and 0 among them.
    assert!(value(60).is_ok());
    let Err(Error::PastMaxTable { obstacle, .. }) = value(59) else { panic!() };
    assert_eq!((obstacle.limit, obstacle.got_to), (primenim::Limit::Bytes, 19));
}

#[test]
fn a_refusal_says_whether_a_higher_limit_could_help() {
    for (rule, pile, could_help) in [
        ("take 1..n/2", 10_u64.pow(18), false),
        ("take 1..n/2", 10_u64.pow(8), true),
        ("leave n-1, n/2", 10_u64.pow(18), false),
        ("take 1, n/2", 10_u64.pow(18), false),
        ("take 1; leave 3 of n/2 if n % 2 == 0", 10_u64.pow(18), false),
        ("take t for t in 1..n if t % 7 == 1", 10_u64.pow(18), false),
        // The steps end before any move is found, so there is no telling.
        ("leave n/k for k in 2..sqrt(n) if n % k == 0", 10_u64.pow(16) + 61, true),
        ("leave n/k for k in 2..20", 10_u64.pow(18), true),
        ("leave divisors(n)", 963_761_198_400, true),
    ] {
        let refusal = solver(rule).with_max_table(10_000).value(pile);
        let Err(Error::PastMaxTable { obstacle, .. }) = refusal else { panic!("{refusal:?}") };
        assert_eq!(!obstacle.is_final, could_help, "{rule} at {pile}");
    }
}

#[test]
fn only_the_piles_that_are_reached_can_fail_and_a_deadline_holds() {
    let mut solver = solver("leave n/2 + 0/(n-7)");
    assert_eq!(solver.value(1 << 40), Ok(Nimber(1)));
    assert!(matches!(solver.value(7 << 40), Err(Error::Rule { pile: 7, .. })));
    // The replies start from piles that could have a table, which would fail.
    assert!(solver.analyse(&[1 << 24, 1 << 24], Convention::Normal).unwrap().explain().is_ok());
    assert!(solver.values(0..=1 << 23).is_err());

    let mut endless = super::solver("leave n-1, n/2").with_max_table(1 << 40);
    endless.set_deadline(Some(Instant::now() + Duration::from_millis(20)));
    assert_eq!(endless.value(1 << 50), Err(Error::TimedOut));
}

#[test]
fn a_pile_that_reaches_few_others_is_spared_its_table_but_a_long_batch_is_not() {
    let rule = "leave k of n/k for k in divisors(n)";
    let (mut lone, reports) = watched(rule);
    lone.analyse(&[10_000_000, 9_999_990], Convention::Normal).unwrap();
    assert!(reports.try_iter().all(|report| report.work != Work::Table));

    let last = 200_000;
    let expected = table(rule, last);
    let (mut batch, reports) = watched(rule);
    let rng = &mut fastrand::Rng::with_seed(331);
    for pile in (0..3000).map(|_| rng.u64(..=last)) {
        assert_eq!(batch.value(pile), Ok(Nimber(expected[pile as usize])), "{pile}");
    }
    assert!(reports.try_iter().any(|report| report.work == Work::Table && report.done > last / 2));
}

#[test]
fn a_table_that_fails_costs_no_pile_its_shortcut_however_long_the_batch() {
    let rule = "leave n/2 + 0/(n-7)";
    let mut batch = solver(rule);
    for pile in 5000..6000 {
        assert_eq!(batch.value(pile), solver(rule).value(pile), "{pile}");
    }
    assert!(batch.value(5999).is_ok() && batch.value(7 << 10).is_err());
}
