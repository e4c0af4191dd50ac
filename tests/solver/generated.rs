//! Generated tests are there to catch wrong solutions, so this measures whether they do.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use primenim::Convention::{self, Misere, Normal};
use primenim::{Plan, Solver};

use super::solver;

/// A position, and whether the first player wins it.
type Test = (Vec<u64>, bool);

/// The game, its convention, the piles in a position and the stones in a pile.
type Setting = (&'static str, Convention, RangeInclusive<u64>, RangeInclusive<u64>);

/// A solution says whether the first player wins. It may ask a right solver for values.
type Solution = fn(&[u64], &mut Solver) -> bool;

const COUNT: u64 = 1000;
const HUGE: u64 = 1_000_000_000_000;

/// The tests of one long run, and as many from one run for each seed.
fn both_ways((game, convention, piles, stones): Setting) -> [Vec<Test>; 2] {
    let mut solver = solver(game);
    [(COUNT, 1), (1, COUNT)].map(|(count, seeds)| {
        let mut positions = Vec::new();
        for seed in 0..seeds {
            let mut plan = Plan::default();
            (plan.count, plan.seed, plan.convention) = (count, seed, convention);
            (plan.piles, plan.stones) = (piles.clone(), stones.clone());
            let mut generator = solver.generate(&plan).unwrap();
            while let Some(position) = generator.next_position().unwrap() {
                assert!(piles.contains(&(position.len() as u64)));
                assert!(position.iter().all(|pile| stones.contains(pile)));
                positions.push(position.to_vec());
            }
        }
        let solved = |piles: Vec<u64>| {
            let wins = solver.solve(&piles, convention).unwrap().first_player_wins;
            (piles, wins)
        };
        positions.into_iter().map(solved).collect()
    })
}

fn nim_sum(piles: impl IntoIterator<Item = u64>, solver: &mut Solver) -> u64 {
    piles.into_iter().fold(0, |sum, pile| sum ^ solver.value(pile).unwrap().0)
}

#[test]
fn half_are_lost_and_both_kinds_are_varied() {
    for game in
        ["prime", "classic", "1,3,4", "square", "300..400", "kayles", "take t for t in digits(n)"]
    {
        for piles in [1..=1, 2..=5, 30..=40] {
            for stones in [1..=30_000, 20_000..=20_900] {
                let setting = (game, Normal, piles.clone(), stones.clone());
                let lost_piles =
                    solver(game).losing_piles(stones.clone(), Normal).unwrap().count() as u64;
                if *piles.end() == 1 && lost_piles == 0 {
                    continue;
                }
                let won_piles = stones.end() - stones.start() + 1 - lost_piles;
                for tests in both_ways(setting.clone()) {
                    for (wins, lone_piles) in [(false, lost_piles), (true, won_piles)] {
                        let kind = Vec::from_iter(tests.iter().filter(|test| test.1 == wins));
                        assert!((440..=560).contains(&kind.len()), "{setting:?}: {}", kind.len());
                        // So many different ones are expected of the four fifths that are drawn evenly.
                        let choices = if *piles.end() == 1 { lone_piles as f64 } else { 1e9 };
                        let by_chance =
                            choices * (1.0 - (-0.8 * kind.len() as f64 / choices).exp());
                        let different = HashSet::<_>::from_iter(kind).len();
                        assert!(
                            different as f64 >= 0.9 * by_chance,
                            "{setting:?}: {different} of {by_chance}"
                        );
                    }
                }
            }
        }
    }
}

#[test]
fn a_kind_that_is_rare_for_some_numbers_of_piles_is_varied_too() {
    for (setting, least) in [
        (("nim", Normal, 1..=2, 0..=HUGE), 400),
        (("nim", Normal, 1..=5, 0..=HUGE), 400),
        (("kayles", Normal, 1..=2, 0..=10_000), 400),
        (("1e6", Normal, 1..=5, 1..=1_000_010), 350),
        (("1e6", Normal, 1..=1, 1..=1_000_010), 11),
    ] {
        for tests in both_ways(setting.clone()) {
            for wins in [false, true] {
                let different = HashSet::<_>::from_iter(tests.iter().filter(|test| test.1 == wins));
                assert!(different.len() >= least, "{setting:?}: {}", different.len());
            }
        }
    }
}

#[test]
fn about_one_in_five_is_small_and_one_in_five_needs_misere_play() {
    for setting in [
        ("nim", Misere, 2..=100, 1..=HUGE),
        ("nim", Misere, 3..=3, 1..=HUGE),
        ("prime", Misere, 30..=40, 1..=HUGE),
    ] {
        for tests in both_ways(setting.clone()) {
            let mut solver = solver(setting.0);
            let flipped = tests
                .iter()
                .filter(|(piles, wins)| *wins != (nim_sum(piles.clone(), &mut solver) != 0));
            assert!((150..=260).contains(&flipped.count()), "{setting:?}");
        }
    }
    for tests in both_ways(("prime", Normal, 3..=3, 1..=HUGE)) {
        let small = tests.iter().filter(|test| test.0.iter().all(|&pile| pile < HUGE / 100));
        assert!((120..=210).contains(&small.count()));
    }
}

#[test]
fn each_wrong_solution_is_caught() {
    let wrong: [(&str, Setting, usize, Solution); 12] = [
        ("the first player always wins", ("prime", Normal, 3..=3, 1..=10_000), 400, |_, _| true),
        ("the second player always wins", ("prime", Normal, 1..=1, 1..=10_000), 400, |_, _| false),
        ("only the pile 1 is lost", ("prime", Normal, 1..=1, 1..=10_000), 400, |piles, _| {
            piles != [1]
        }),
        (
            "even piles always win",
            ("prime", Normal, 1..=1, 1..=1_000_000_000),
            1,
            |piles, solver| piles[0] % 2 == 0 || nim_sum([piles[0]], solver) != 0,
        ),
        ("it ignores misere", ("nim", Misere, 2..=100, 1..=HUGE), 150, |piles, _| {
            piles.iter().fold(0, |sum, pile| sum ^ pile) != 0
        }),
        ("misere swaps every winner", ("classic", Misere, 2..=5, 1..=100), 300, |piles, solver| {
            nim_sum(piles.to_vec(), solver) == 0
        }),
        ("its table is too short", ("square", Normal, 1..=5, 1..=100_000), 100, |piles, solver| {
            nim_sum(piles.iter().map(|&pile| if pile <= 50_000 { pile } else { 0 }), solver) != 0
        }),
        (
            "it reads piles into 32 bits",
            ("1,3,4", Normal, 1..=5, 1..=HUGE),
            200,
            |piles, solver| nim_sum(piles.iter().map(|&pile| pile as u32 as u64), solver) != 0,
        ),
        (
            "it ignores the piles before the period",
            ("kayles", Normal, 1..=5, 1..=HUGE),
            5,
            |piles, solver| nim_sum(piles.iter().map(|pile| 120 + pile % 12), solver) != 0,
        ),
        ("it adds the values", ("take 1..n/2", Normal, 2..=5, 1..=1000), 300, |piles, solver| {
            piles.iter().any(|&pile| nim_sum([pile], solver) != 0)
        }),
        ("it plays plain Nim", ("grundy", Normal, 30..=40, 1..=2000), 400, |piles, _| {
            piles.iter().fold(0, |sum, pile| sum ^ pile) != 0
        }),
        (
            "it forgets the last pile",
            ("classic", Normal, 30..=40, 50..=60),
            300,
            |piles, solver| nim_sum(piles[..piles.len() - 1].to_vec(), solver) != 0,
        ),
    ];
    for (fault, setting, least, solution) in wrong {
        let mut right = solver(setting.0);
        for tests in both_ways(setting) {
            let caught =
                tests.iter().filter(|(piles, wins)| solution(piles, &mut right) != *wins).count();
            assert!(caught >= least, "{fault}: caught by {caught}");
        }
    }
}

#[test]
fn the_positions_do_not_depend_on_what_the_solver_has_done_before() {
    for game in ["prime", "kayles", "2,5,7"] {
        let positions = |solver: &mut Solver| {
            let mut generator = solver.generate(&Plan::default()).unwrap();
            Vec::from_iter(std::iter::from_fn(|| {
                generator.next_position().unwrap().map(<[u64]>::to_vec)
            }))
        };
        let mut used = solver(game);
        used.values(0..=50_000).unwrap().for_each(drop);
        used.solve(&[HUGE, 5], Normal).unwrap();
        assert_eq!(positions(&mut used), positions(&mut solver(game)), "{game}");
    }
}
