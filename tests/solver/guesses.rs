//! Answers from a guess, against tables that are longer than the guess saw.

use primenim::{Convention, Error, Nimber, Solver};

use super::solver;

/// A solver whose guesses see no pile past `last`.
fn guesser(game: &str, last: u64) -> Solver {
    solver(game).with_max_table(last)
}

fn guessed(game: &str, pile: u64, last: u64) -> Result<Option<Nimber>, Error> {
    Ok(guesser(game, last).solve_by_guess(&[pile], last)?.map(|guessed| guessed.values[0]))
}

#[test]
fn periods_and_recurrences_give_the_values_of_a_longer_table() {
    for game in [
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
        let mut guesser = guesser(game, 1000);
        let found = guesser.solve_by_guess(&piles, 1000).unwrap().unwrap();
        assert!(found.values == expected, "{game}");
        assert!(!found.outcome.proved && !found.outcome.winner_proved);
    }
}

#[test]
fn huge_piles_have_the_values_of_the_known_formulas() {
    let rng = &mut fastrand::Rng::with_seed(334);
    let mut halves = guesser("take 1..n/2", 1000);
    let mut divisors = guesser("take divisors(n)", 1000);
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
        assert_eq!(guessed(game, u64::MAX, 10_000), Ok(None), "{game}");
    }
    for pile in [16_936, 1 << 62] {
        assert_eq!(guessed("leave n/7", pile, 10_000), Ok(None));
    }
    assert_eq!(guessed("square", 1000, 1000), Ok(None));
    assert!(matches!(guessed("square", 1 << 40, 1000), Err(Error::NoPattern { last: 1000, .. })));
    // In Lasker's Nim, a pile of 4k+3 has the value 4k+4.
    let lasker = "take 1..n; leave a and n-a for a in 1..n-1";
    assert_eq!(guessed(lasker, u64::MAX - 4, 100), Ok(Some(Nimber(u64::MAX - 3))));
    assert!(matches!(guessed(lasker, u64::MAX, 100), Err(Error::GuessOutOfRange { .. })));
}

#[test]
fn a_table_that_is_short_beside_a_constant_gives_no_guess() {
    for game in [
        "take 1..2; take 3 if n > max(2, 1000)*2000",
        "take 1..2; take 3 if n + (1-1001)*2000 > 0",
        "take 1..min(n, 2*10^6)",
        "take 1; take 2 if n > 2000000",
        "square,2000000",
    ] {
        let refused = guessed(game, 1 << 40, 10_000);
        assert!(matches!(refused, Err(Error::ShortGuess { constant: 2_000_000, .. })), "{game}");
    }
}

#[test]
fn the_outcomes_answer_a_lone_pile_where_the_values_show_nothing() {
    let mut digits = guesser("take digits(n)", 10_000);
    for (pile, is_won) in [(1_999_999_990, false), (1_999_999_991, true)] {
        let found = digits.solve_by_guess(&[pile], 1000).unwrap().unwrap();
        assert_eq!(found.outcome.first_player_wins, is_won);
        assert!(found.nim_sum.is_none() && found.values.is_empty());
    }
    let several = digits.solve_by_guess(&[1_999_999_990, 5], 1000);
    assert!(matches!(several, Err(Error::NoPattern { .. })));

    // In misère Aliquot the even piles from 4 on are won, as in normal play.
    let aliquot = "take d for d in divisors(n) if d < n";
    let mut guesser = guesser(aliquot, 1000);
    let mut exact = solver(aliquot);
    for pile in 30_000..30_020 {
        let found =
            guesser.guess(&[pile], Convention::Misere, 1000, false).unwrap().unwrap().outcome;
        let expected = exact.solve(&[pile], Convention::Misere).unwrap();
        assert_eq!(found.first_player_wins, expected.first_player_wins);
        assert!(!found.proved);
    }
}

/// Rules that change at a seeded pile, which may lie before or past the end of the table.
#[test]
fn a_late_change_misleads_a_guess_only_if_nothing_shows_it() {
    const SEEN: u64 = 5000;
    let rng = &mut fastrand::Rng::with_seed(38);
    let [mut right, mut refused, mut wrong] = [0; 3];
    for shape in 0..300 {
        let scale = 10_u64.pow(rng.u32(1..5));
        let (late, few) = (rng.u64(scale..5 * scale), rng.u64(2..6));
        let root = late.isqrt();
        let rule = match shape % 10 {
            0 => format!("take 1..min(n, {late})"),
            1 => format!("take 1..{few}; take {} if n > {late}", few + 1),
            2 => format!("take 1..{few} if n < {late}; take 1"),
            3 => format!("take 1..{few} if n % {late} != 0"),
            4 => format!("take 1..{few}; take {} if n % {late} == 1", few + 1),
            5 => format!("take 1..{few} + n/{late}"),
            6 => format!("take 1..{few}; leave n/{late}"),
            7 => format!("take 1..max({few}, n - {late})"),
            // These spell no constant that is as large as the pile where they change.
            8 => format!("take 1..{few}; take {} if sqrt(n) >= {root}", few + 1),
            _ => format!("take 1..{few} + n/{root}/{root}"),
        };
        let piles: Vec<u64> = (0..20).map(|_| rng.u64(4 * SEEN..20 * SEEN)).collect();
        let (mut guesser, mut exact) = (guesser(&rule, SEEN), solver(&rule));
        let mut verdicts = piles.iter().filter_map(|&pile| {
            let found = match guesser.solve_by_guess(&[pile], 100) {
                Ok(found) => found?,
                Err(Error::NoPattern { last: SEEN, .. }) => return None,
                Err(Error::ShortGuess { needed, .. }) if needed > SEEN => return None,
                Err(error) => panic!("{rule}: {error}"),
            };
            let expected = exact.value(pile).unwrap();
            let has_value = found.nim_sum.is_none_or(|sum| sum == expected);
            Some(has_value && found.outcome.first_player_wins == (expected != Nimber(0)))
        });
        match verdicts.next().map(|first| first && verdicts.all(|is_right| is_right)) {
            None => refused += 1,
            Some(true) => right += 1,
            Some(false) => {
                // Nothing in the table or among the constants showed the change.
                assert!(shape % 10 >= 8 && root * root > SEEN, "{rule}");
                wrong += 1;
            }
        }
    }
    println!("{right} right, {refused} refused, {wrong} wrong");
    assert!(right >= 60, "{right}");
}

#[test]
fn vain_searches_in_a_batch_do_not_hide_a_short_proof() {
    let mut solver = guesser("leave n/3000; leave n-2 if n%2 == 1", 1_000_000);
    for pile in (0..100).map(|index| 10_u64.pow(18) + 2 * index + 1) {
        let guessed = solver.solve_by_guess(&[pile], 1000).unwrap().unwrap();
        assert!(!guessed.outcome.winner_proved);
    }
    assert_eq!(solver.solve_by_guess(&[18_000_000], 1000), Ok(None));
}

#[test]
fn what_has_an_answer_without_a_guess_is_not_refused_with_one() {
    let takes = "1,10,15,25,37,51,55,68,74,103,128,138,147,161,192,195,216,219,227,285,295";
    let mut listed = guesser(takes, 100_000);
    for pile in (0..500).map(|index| 10_u64.pow(18) + index) {
        let expected = listed.solve(&[pile], Convention::Normal).unwrap();
        assert_eq!(listed.solve_by_guess(&[pile], 10_000).unwrap().unwrap().outcome, expected);
    }
    assert_eq!(solver("square").solve_by_guess(&[3_000_000], 10_000), Ok(None));
}

#[test]
fn what_the_budget_can_prove_is_not_guessed() {
    for (game, piles, last) in [
        ("leave n/k for k in 2..20", &[1_000_000_000][..], 10_000),
        ("leave sqrt(sqrt(n-1))+1..sqrt(n)", &[3_000_000_000, 20], 9_000_000),
        ("take 1..n/2", &[3_000_000], 100),
    ] {
        assert_eq!(solver(game).solve_by_guess(piles, last), Ok(None), "{game}");
    }
}

#[test]
fn a_failed_search_makes_no_later_record_an_error() {
    let mut solver = guesser("leave n/k for k in 2..20", 200_000);
    assert!(matches!(solver.solve_by_guess(&[1 << 62], 1000), Err(Error::NoPattern { .. })));
    assert_eq!(solver.solve_by_guess(&[100_000_000], 1000), Ok(None));
}

#[test]
fn a_recurrence_of_a_short_table_is_found_in_a_long_one() {
    let piles = [10_u64.pow(18), 5];
    let nim_sum =
        |mut solver: Solver| solver.solve_by_guess(&piles, 10_000).unwrap().unwrap().nim_sum;
    assert_eq!(nim_sum(guesser("leave 1..n/10", 10_000)), Some(Nimber(18)));
    assert_eq!(nim_sum(solver("leave 1..n/10")), Some(Nimber(18)));
}

#[test]
fn the_end_of_a_list_is_a_constant_only_if_some_pile_needs_it() {
    for (game, least_guess) in [
        ("take 2^k for k in 0..10^9", 20),
        ("leave n-2^a*3^b for a in 0..10^9 for b in 0..10^9", 30),
        ("take max(3^k for k in 0..10^9 if 3^k <= n)", 30),
        ("take k for k in 1..10^9 if k < 7", 70),
        ("take k for k in 1..10^9", 10_000_000_000),
        ("take k*k for k in 1..10^9", 10_000_000_000),
        ("take k%3 for k in 1..10^6", 10_000_000),
    ] {
        assert_eq!(solver(game).game().least_guess(), least_guess, "{game}");
    }
}
