use super::*;
use crate::interval;
use crate::machine::vector::Isa;

fn takes_to(game: &Game, last: u64) -> Vec<u64> {
    let Kind::Subtraction(takes) = &game.0 else { panic!("{game}") };
    let listed = takes.list_to(Isa::widest(), last, &mut || Ok(())).unwrap();
    let listed: Vec<u64> = interval::numbers(&listed, last).collect();
    assert!((0..=last).filter(|&take| game.allows(take)).eq(listed.iter().copied()), "{game}");
    assert!(game.moves(&[last]).map(|m| m.take).eq(listed.iter().copied()), "{game}");
    listed
}

#[test]
fn spellings_become_canonical() {
    for (text, canonical) in [
        ("PRIMES", "prime"),
        ("7,5,2,5", "2,5,7"),
        ("{2, 5, 7}", "2,5,7"),
        ("1..2", "1,2"),
        ("3,1,2,9..11,10..12", "1..3,9..12"),
        ("1..3,Cubes,square", "square,cube,1..3"),
        ("square cube", "square,cube"),
        ("1,prime", "prime,1"),
        ("Power-of-1e1", "powers-of-10"),
        ("1..1e18", "1..1000000000000000000"),
        ("2^64-1,2^64-2", "18446744073709551614,18446744073709551615"),
        ("Prime Nim", "prime"),
        ("prime_nim", "prime"),
        ("PrimeNim", "prime"),
        ("classic-nim", "classic"),
        ("prime, nim", "prime,nim"),
        ("odd primes", "odd-prime"),
        ("prime power 1", "prime-power,1"),
        ("square-free", "squarefree"),
        ("S(1,2,3)", "1..3"),
        ("S{2,3}", "2,3"),
        ("S({2, 3})", "2,3"),
        ("Lucas", "lucas"),
        ("odd-primes-1,squares+2,cube+0", "square+2,cube,odd-prime-1"),
        ("3..", "3.."),
        ("1..", "nim"),
        ("no-7,nim,NO-2..3,no-square", "nim,no-square,no-2,no-3,no-7"),
        ("4,70", "4,70"),
        ("4,08", "4,8"),
        ("0.5e1", "5"),
        (".1370", "0.137"),
        ("4.07", "4.07"),
        ("Dawson's Chess", "0.137"),
        ("Officers", "0.6"),
        ("Grundy's game", "grundy"),
    ] {
        let game: Game = text.parse().unwrap();
        assert_eq!(game.to_string(), canonical);
        assert_eq!(canonical.parse(), Ok(game));
    }
    assert_eq!("prime".parse(), Ok(Game::prime()));
    assert!(Game::names().all(|name| name.parse::<Game>().is_ok()));
}

#[test]
fn refusals_name_the_part() {
    for (text, expected) in [
        ("", "no takes"),
        ("no-2", "no takes"),
        ("2,no-2", "no takes"),
        ("prime,no-squarefree", "no takes"),
        ("classic-3", "no takes"),
        ("1,0", "take of 0"),
        ("0..5", "take of 0"),
        ("0..", "take of 0"),
        ("5..2", "'5..2' is reversed"),
        ("..5", "'..5' has no start"),
        ("1.. 10", "without spaces"),
        ("1 .. 10", "'..'"),
        ("1,2,...", "not a number"),
        ("clasic", "did you mean 'classic'"),
        ("wythoff", "more than one pile"),
        ("Staircase Nim", "more than one pile"),
        ("coprime", "a rule such as"),
        ("1..n/2", "as 'take 1..n/2'"),
        ("take", "quotes"),
        ("Fibonacci Nim", "comma"),
        ("nim prime", "comma"),
        ("odd squares", "comma"),
        ("misere nim", "--misere"),
        ("powers-of-1", "base"),
        ("powers-of-2+1", "base"),
        ("prime-", "'prime-'"),
        ("prime+1e10", "10^9"),
        ("2,-3", "'-3' is negative"),
        ("1,050", "thousands"),
        ("prime,@s", "'@s'"),
        ("0.77,1", "'0.77'"),
        ("kayles,grundy", "cannot be combined"),
        ("nim,no-kayles", "cannot be combined"),
        ("0.78", "octal"),
        ("2.5", "whole"),
        ("4,07", "as '4.07'"),
        ("4,007", "as '4.007'"),
        ("0,77", "as '0.77'"),
    ] {
        let message = text.parse::<Game>().unwrap_err().to_string();
        assert!(message.contains(expected), "{text}: {message}");
    }
}

#[test]
fn families_have_their_known_terms() {
    for (name, expected) in [
        ("prime", &[2, 3, 5, 7, 11, 13, 17, 19, 23, 29][..]),
        ("classic", &[1, 2, 3]),
        ("square", &[1, 4, 9, 16, 25]),
        ("cube", &[1, 8, 27]),
        ("triangular", &[1, 3, 6, 10, 15, 21, 28]),
        ("fibonacci", &[1, 2, 3, 5, 8, 13, 21]),
        ("factorial", &[1, 2, 6, 24]),
        ("powers-of-3", &[1, 3, 9, 27]),
        ("odd-prime", &[3, 5, 7, 11, 13, 17, 19, 23, 29]),
        ("semiprime", &[4, 6, 9, 10, 14, 15, 21, 22, 25, 26]),
        ("composite,no-13..", &[4, 6, 8, 9, 10, 12]),
        ("squarefree,no-12..", &[1, 2, 3, 5, 6, 7, 10, 11]),
        ("odd,no-prime", &[1, 9, 15, 21, 25, 27]),
        ("prime-power", &[2, 3, 4, 5, 7, 8, 9, 11, 13, 16, 17, 19, 23, 25, 27, 29]),
        ("lucas", &[1, 2, 3, 4, 7, 11, 18, 29]),
        ("pentagonal", &[1, 5, 12, 22]),
        ("prime-3", &[2, 4, 8, 10, 14, 16, 20, 26, 28]),
        ("square+2", &[3, 6, 11, 18, 27]),
        ("fibonacci-5", &[3, 8, 16, 29]),
    ] {
        let game: Game = name.parse().unwrap();
        assert_eq!(takes_to(&game, 30), expected);
        assert_eq!(game.smallest_take(), Some(expected[0]));
        assert_eq!(game.allows(u64::MAX), name == "odd,no-prime");
    }
    assert!("fibonacci".parse::<Game>().unwrap().allows(12_200_160_415_121_876_738));
    assert!("triangular".parse::<Game>().unwrap().allows(18_446_744_070_963_499_500));
}

#[test]
fn unions_and_exceptions_are_those_of_their_parts() {
    let mut rng = fastrand::Rng::with_seed(13);
    let names: Vec<&str> = Game::names().take(16).collect();
    let mut part = || match (rng.u8(..5), rng.choice(&names).unwrap(), rng.u64(1..60)) {
        (0, _, first) => format!("{first}..{}", first + rng.u64(..20)),
        (1, _, first) => format!("{first}.."),
        (2, name, _) => format!("{name}{:+}", rng.i32(-2..9)),
        (_, name, _) => name.to_string(),
    };
    for _ in 0..200 {
        let [a, b, c] = [part(), part(), part()];
        let allows = |part: &str, take| part.parse::<Game>().unwrap().allows(take);
        let expected: Vec<u64> =
            (1..=150).filter(|&t| (allows(&a, t) || allows(&b, t)) && !allows(&c, t)).collect();
        match format!("{a},no-{c},{b}").parse::<Game>() {
            Ok(game) => assert_eq!(takes_to(&game, 150), expected, "{game}"),
            Err(_) => assert_eq!(expected, [0; 0]),
        }
    }
}

#[test]
fn a_move_is_legal_exactly_if_it_is_listed() {
    for name in ["prime", "kayles", "grundy", "4.07", "0.156"] {
        let game: Game = name.parse().unwrap();
        for pile in 0..12 {
            let tries = (0..14).flat_map(|take| (0..=pile / 2).map(move |part| (take, part)));
            let mut legal: Vec<Move> = tries
                .filter(|&(take, part)| take + 2 * part <= pile)
                .filter_map(|(take, part)| {
                    game.move_leaving(&[pile], 0, &[part, pile - take - part]).unwrap()
                })
                .collect();
            legal.dedup();
            assert_eq!(game.moves(&[pile]).collect::<Vec<_>>(), legal, "{name} {pile}");
        }
    }
}

#[test]
fn a_take_after_many_excepted_amounts_is_still_a_move() {
    let game: Game = "prime,1e5,no-odd".parse().unwrap();
    assert_eq!(takes_to(&game, 100_001), [2, 100_000]);
}

#[test]
fn a_stored_spelling_that_is_now_refused_is_read_to_the_letter() {
    for (stored, literal) in [
        ("take 1, -1, -2", "take 1, +-1, +-2"),
        ("take p-1 for p in prime", "take p-1 for p in prime if p <= n"),
    ] {
        assert_eq!(Game::stored_as(stored), Some(literal.parse().unwrap()));
    }
}
