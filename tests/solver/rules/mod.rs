//! Rules, against a plain evaluator and the definition of G.

mod large_piles;
mod plain;
pub mod seeded;

use std::cmp::Reverse;
use std::time::{Duration, Instant};

use primenim::{Convention, Error, Game, Move, Nimber, Solver};

use crate::solver::solver;

fn table(game: &str, last: u64) -> Vec<u64> {
    solver(game).values(0..=last).unwrap().map(|(_, value)| value.0).collect()
}

#[test]
fn seeded_rules_have_the_moves_values_and_errors_of_the_plain_evaluator() {
    let (rng, mut complete) = (&mut fastrand::Rng::with_seed(180), 0);
    for round in 0..1500 {
        let rule = seeded::rule(rng);
        let (mut solver, text) = (solver(&rule.to_string()), rule.to_string());
        let game = solver.game().clone();
        assert_eq!(game.to_string().parse().as_ref(), Ok(&game), "{text}");
        // The longer tables reach past a column, and widen their windows.
        let is_long =
            round % 10 == 0 && text.matches("for").count() + text.matches("..").count() < 3;
        let (last, mut values) = (if is_long { 700 } else { 45 }, Vec::<u64>::new());
        for pile in 0..=last {
            let Some(options) = rule.options(pile) else {
                let failed = solver.value(last);
                assert!(
                    matches!(failed, Err(Error::Rule { pile: at, .. }) if at == pile),
                    "{text}: {failed:?}"
                );
                break;
            };
            let value =
                |left: &Vec<u64>| left.iter().fold(0, |sum, &part| sum ^ values[part as usize]);
            let reached: std::collections::BTreeSet<u64> = options.iter().map(value).collect();
            values.extend((0..).find(|value| !reached.contains(value)));
            if pile < 30 || pile == last {
                let listed: Vec<Vec<u64>> =
                    game.moves(&[pile]).map(|made| made.piles_left().collect()).collect();
                let mut expected = Vec::from_iter(options);
                expected.sort_by_key(|left| (Reverse(left.iter().sum::<u64>()), left.len()));
                assert_eq!(listed, expected, "{text} at {pile}");
            }
        }
        let found = solver.values(0..=values.len() as u64 - 1).unwrap().map(|(_, value)| value.0);
        assert_eq!(found.collect::<Vec<_>>(), values, "{text}");
        complete +=
            usize::from(values.len() as u64 > last && values.iter().any(|&value| value > 1));
    }
    assert!(complete > 400, "{complete}");
}

#[test]
fn a_list_that_is_cut_short_loses_no_move_and_no_error() {
    let rng = &mut fastrand::Rng::with_seed(333);
    let [mut with_moves, mut with_errors] = [0, 0];
    for _ in 0..3000 {
        let rule = seeded::rising_rule(rng);
        let game = solver(&rule.to_string()).game().clone();
        // The powers stay within 40 bits, beyond which the plain evaluator's lists end.
        let pile = rng.u64(17..24);
        let piles = [pile];
        let mut moves = game.moves(&piles);
        let found: std::collections::BTreeSet<Vec<u64>> =
            moves.by_ref().map(|made| made.piles_left().collect()).collect();
        let found = moves.try_next().ok().map(|_| found);
        assert_eq!(found, rule.options(pile), "{rule} at {pile}");
        with_errors += usize::from(found.is_none());
        with_moves += usize::from(found.is_some_and(|found| !found.is_empty()));
    }
    assert!(with_moves > 1000 && with_errors > 100, "{with_moves} {with_errors}");
}

#[test]
fn a_rising_list_ends_where_its_moves_do() {
    // Uncut, each of these lists would be past the limit on members, or would overflow.
    let pile = 10_000_000_000;
    for (rule, moves) in [
        ("take 2^k for k in 0..n", 34),
        ("take 2^k for k in 0..2^n", 34),
        ("leave n-10^k for k in 0..n", 11),
        ("take k*k*k for k in 1..n", 2154),
        ("take p for p in prime if p <= sqrt(n)", 9592),
        ("take k for k in 1..n if k < min(n/2, 4)", 3),
        ("take k for k in 1..n if k <= sum(digits(n))", 1),
        ("take max(3^k for k in 0..n if 3^k <= n)", 1),
        ("take 2^a*3^b for a in 0..n for b in 0..n if 2^a*3^b < 10", 7),
        ("leave n/p^k for p in 2, 5 for k in 1..n if n % p^k == 0", 20),
        ("leave k and n-k^9 for k in 1..n", 12),
    ] {
        let game: Game = rule.parse().unwrap();
        assert_eq!(game.moves(&[pile]).count(), moves, "{rule}");
    }
}

#[test]
fn arithmetic_beyond_64_bits_is_exact_or_an_overflow() {
    let rng = &mut fastrand::Rng::with_seed(260);
    let mut answered = 0;
    for _ in 0..20_000 {
        let [a, b] = [2, 1].map(|depth| seeded::wild_number(rng, depth));
        let text = format!("take 1 if {a} < {b}; take 2 if {a} == {b}; take {a}");
        let found = solver(&text).game().moves(&[9]).map(|made| made.take).collect::<Vec<_>>();
        match (solver(&text).value(9), a.exact(&[9]).zip(b.exact(&[9]))) {
            (Ok(_), Some((a, b))) => {
                let takes = (1..=9)
                    .filter(|&take| a == take.into() || take == 1 && a < b || take == 2 && a == b);
                assert_eq!(found, takes.collect::<Vec<u64>>(), "{text}");
                answered += 1;
            }
            (Err(Error::Rule { cause, .. }), exact) => {
                assert!(exact.is_none() || cause.contains("overflows"), "{text}: {cause}");
            }
            (other, _) => panic!("{text}: {other:?}"),
        }
    }
    assert!(answered > 8000, "{answered}");
}

#[test]
fn a_number_known_only_by_a_bound_is_never_taken_for_a_divisor() {
    let value = |number: &str| solver(&format!("take 1 if {number} in divisors(-2^63)")).value(1);
    assert!(matches!(value("2^200/(2^64-1)"), Err(Error::Rule { .. })));
    assert_eq!([value("2^200"), value("2^63")], [Ok(Nimber(0)), Ok(Nimber(1))]);
}

#[test]
fn a_rule_that_fails_says_so_when_its_moves_are_listed() {
    let game: Game = "take 1, 6/(n-7)".parse().unwrap();
    let mut moves = game.moves(&[2, 7, 2]);
    assert_eq!(moves.by_ref().count(), 1);
    assert!(matches!(moves.try_next(), Err(Error::Rule { pile: 7, .. })));
    assert!(moves.try_next().is_err() && game.move_leaving(&[7], 0, &[6]).is_err());
}

#[test]
fn huge_numbers_and_new_spellings_mean_what_plainer_rules_do() {
    for (rule, plainer) in [
        ("take 2^k for k in 0..n", "powers-of-2"),
        ("take 2^k-1 for k in 1..n", "take t for t in 1..n if t+1 in powers-of-2"),
        ("take 1..2^n", "nim"),
        ("take t for t in 1, 2^n, 3 if t > 0", "1,3"),
        ("take min(2, 3^n), 2^n..3^n", "2"),
        ("take 1 if 2^n not in 0..n; leave 2^n of 0", "take 1, n"),
        ("take t for t in 1..9 if 2 < t not in prime", "4,6,8,9"),
        ("take 1|2 xor 3&4+2", "take 1|(2 xor (3&(4+2)))"),
        ("take 6|1 xor 7, 4 xor 6&3, 6&3+1", "4,6"),
    ] {
        assert_eq!(table(rule, 300), table(plainer, 300), "{rule}");
    }
}

#[test]
fn a_move_that_adds_stones_takes_none() {
    let game: Game = "take 1; leave n-1 and n-2; leave 3 of n-1".parse().unwrap();
    let moves: Vec<Move> = game.moves(&[5]).collect();
    assert!(moves.iter().map(|made| (made.take, made.leaves)).eq([(0, 12), (0, 7), (1, 4)]));
    assert_eq!(game.move_leaving(&[5], 0, &[4, 3]), Ok(Some(moves[1])));
    assert_eq!("4.0001".parse::<Game>().unwrap().move_leaving(&[5], 0, &[4, 3]), Ok(None));
    assert_eq!(format!("{:?}", moves[2]), "Move { index: 0, take: 1, leaves: 4, split: None }");
}

#[test]
fn moves_in_many_long_ranges_are_found_by_their_values() {
    // Past pile 400 it has 20 long ranges, more than there are windows.
    let rule = "take 20*k-19..20*k-2 for k in 1..20; take n/2..2*n/3";
    let by_member = "take t for t in 1..n if t <= 400 and 0 < t % 20 < 19 or n/2 <= t <= 2*n/3";
    let [mut ranges, mut members] = [rule, by_member].map(solver);
    // A rising batch outgrows the index again and again.
    for pile in 0..1500 {
        for convention in [Convention::Normal, Convention::Misere] {
            let piles = [pile, if convention == Convention::Normal { pile * 7 % 500 } else { 0 }];
            let expected: Vec<Move> = members.winning_moves(&piles, convention).unwrap().collect();
            assert!(ranges.winning_moves(&piles, convention).unwrap().eq(expected), "{piles:?}");
        }
    }
    assert!(ranges.game().moves(&[5000]).eq(members.game().moves(&[5000])));
    let mut parity = solver("leave 0..n-1 if n % 2 == 1");
    let lost = parity.winning_moves(&[9001], Convention::Normal).unwrap().map(|made| made.leaves);
    assert!(lost.eq((0..9001).step_by(2)));
}

#[test]
fn built_in_games_written_as_rules_have_the_same_tables() {
    for (rule, game, last) in [
        ("leave a and n-t-a for t in 1, 2 for a in 0..n/2", "kayles", 1500),
        ("leave a and n-a for a in 1..(n-1)/2", "grundy", 3000),
        ("leave a and n-3-a for a in 0..n/2", "0.007", 7000),
        ("take p for p in prime", "prime", 6000),
        ("take t for t in 1..n if t+1 in prime", "prime-1", 2500),
        ("take t*t for t in 1..sqrt(n)", "square", 20_000),
        ("leave n-7, n-5; take 2", "2,5,7", 1000),
        ("take 1..n", "nim", 70_000),
        ("take 3..40, 100..170; take odd-primes+2", "3..40,100..170,odd-prime+2", 3000),
    ] {
        assert!(!solver(rule).game().is_subtraction());
        assert!(table(rule, last) == table(game, last), "{rule}");
    }
}

#[test]
fn spellings_become_regular() {
    for (text, regular) in [
        ("TAKE  1 .. (N+1) // 2", "take 1..(n+1)/2"),
        (
            "take t for t in 1..n if(gcd(t,n)=1)and not(t**2>n)",
            "take t for t in 1..n if (gcd(t, n) == 1) and not (t^2 > n)",
        ),
        ("leave 2 of n/2,0;take(max(digits(n)))", "leave 2 of n/2, 0; take (max(digits(n)))"),
        ("take 1, 2", "1,2"),
        ("take 2**3", "8"),
        (
            "take(n)xor 1&n|2 if 1<n<9 and n not in 3",
            "take (n) xor 1&n|2 if 1 < n < 9 and n not in 3",
        ),
        ("take xor+1, xor xor xor for xor in 1, 2", "take xor+1, xor xor xor for xor in 1, 2"),
        ("Take Primes", "prime"),
    ] {
        assert_eq!(solver(text).game().to_string(), regular);
    }
    // With regular spaces this would be too long to read back.
    let dense = solver(&format!("take n{}", ",n".repeat(490))).game().clone();
    assert_eq!(dense.to_string().parse(), Ok(dense));
}

#[test]
fn a_refusal_marks_the_place_and_says_what_could_stand_there() {
    let nested = |depth| format!("take {}n{}", "(".repeat(depth), ")".repeat(depth));
    assert!(nested(32).parse::<Game>().is_ok());
    for (text, place, advice) in [
        ("take 1..m", "1..»m", "define the name with 'for'"),
        ("take n 2", "n »2", "an operator, '..', ',', 'for', 'if', ';' or the end"),
        ("take n and 2", "n »and", "'and' is not expected"),
        ("take (n", "(n»'", "')'"),
        ("take n,", "n,»'", "a number, n"),
        ("take n; drop 2", "»drop", "'take' or 'leave'"),
        ("take n if n", "if n»'", "a comparison"),
        ("take n for n in 1", "for »n", "a new name"),
        ("take t for t in 1..t", "1..»t", "not a known name"),
        ("take divisor(n)", "»divisor", "did you mean 'divisors'"),
        ("take abs(n)", "»abs", "the functions are divisors, digits, gcd"),
        ("take n, prime-n", "»prime", "a fixed number"),
        ("take n, prime, no-2", "»no", "'if t not in prime'"),
        ("take n, 1,000", "»000", "leading zero"),
        ("take n, 9223372036854775808", "»922", "2^63"),
        ("take n, kayles", "»kayles", "not a set of takes"),
        ("leave 1 and 1 and 1 and 1 and 2", "»2", "4 terms"),
        ("take n if n > 1 && n < 5", "»&&", "'and'"),
        ("take n if n > 1 || n < 5", "»||", "'or'"),
        ("take floor(n/2)", "»floor", "'n/2'"),
        ("take ceil(n/2)", "»ceil", "'(n+1)/2'"),
        ("take n if prime(n)", "»prime", "'d in prime'"),
        ("take n if is_prime(n)", "»is_prime", "'d in prime'"),
        ("take square(n)", "square»(", "'d in prime'"),
        ("take n if n is prime", "»is", "'d in prime'"),
        ("take 1..2n/3", "2»n", "'2*n'"),
        ("take 1..n^0.5", "0».5", "'sqrt(n)'"),
        ("take 1 or 2", "»or", "'take 1, 2'"),
        ("take n if n mod 2 == 0", "»mod", "'n % 2'"),
        (&nested(33), "(»n", "32 levels"),
        (&format!("take {}n", "-".repeat(900)), "-»-", "32 levels"),
        (&format!("take n{}", "+1".repeat(500)), "", "1000 characters"),
    ] {
        let message = text.parse::<Game>().unwrap_err().to_string();
        assert!(message.contains(place) && message.contains(advice), "{text}: {message}");
    }
}

#[test]
fn an_error_names_its_pile_and_costs_only_the_piles_from_there() {
    for (rule, at, expected) in [
        ("take 1, 6/(n-7)", 7, "divides by 0"),
        ("take 1, 2^n % 7", 127, "overflows"),
        ("leave n/2 and 2^62 of 4 if n > 4", 5, "overflows"),
        ("take 1; leave 1 and n if n == 3", 3, "more stones"),
        ("take 1; leave 1 and 4 if n == 3", 3, "more stones"),
        ("take 1; leave 2^200 if n == 3", 3, "more stones"),
        ("take min(1..4-n)", 4, "of nothing"),
        ("take sqrt(5-n), 2^(9-n)", 6, "square root"),
        ("take t % 3 for t in 0..(n-1)*10^9", 2, "10^9"),
    ] {
        let mut solver = solver(rule);
        let failed = solver.value(200).unwrap_err();
        assert!(
            matches!(failed, Error::Rule { pile, cause, .. } if pile == at && cause.contains(expected)),
            "{failed}"
        );
        assert!(solver.value(at - 1).is_ok() && solver.value(at).is_err());
    }
    assert_eq!(solver(&format!("take n{}", "+0".repeat(495))).value(5), Ok(Nimber(1)));
}

#[test]
fn a_deadline_holds_inside_one_pile() {
    for rule in [
        "take a % 2 for a in 1..10^9 for b in 1..10^9",
        "take sum(sum(1..10^9-a) % 2 for a in 1..10^9)",
        "take a % 2 for a in 1..10^9 for b in 1..a%1",
        "take a % 2 for a in 1..10^9 if 4611686014132420609+a in semiprime",
    ] {
        let mut solver = solver(rule);
        solver.set_deadline(Some(Instant::now() + Duration::from_millis(20)));
        assert_eq!(solver.value(1), Err(Error::TimedOut), "{rule}");
    }
}

#[test]
fn more_moves_than_one_pass_keeps_come_in_order_and_once() {
    let game: Game = "take t for t in 1..n, 1..n; leave a and n-a for a in 1..n".parse().unwrap();
    let moves: Vec<Move> = game.moves(&[3001]).collect();
    let splits = (1..=1500).map(|part| (0, Some([part, 3001 - part])));
    assert!(
        moves
            .iter()
            .map(|made| (made.take, made.split))
            .eq(splits.chain((1..=3001).map(|take| (take, None))))
    );

    let mut evens = solver("take t for t in 1..n if t%2 == 1");
    let takes = evens.winning_moves(&[5001], Convention::Normal).unwrap().map(|made| made.take);
    assert!(takes.eq((1..=5001).rev().step_by(2)));
}
