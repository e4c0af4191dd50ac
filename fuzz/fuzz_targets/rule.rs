#![no_main]

use std::time::{Duration, Instant};

use primenim::{Convention, Game, Solver};

/// Chance would take long to spell a rule, so each byte from 128 on stands for a word.
const WORDS: &str = "take |leave |; take |; leave | for a in | for b in | if | and | or |not | of | in |n|a|b|1|2|0|..|, |(|)|+|-|*|/|%|^| == | < |divisors(|digits(|gcd(|sqrt(|min(|max(|sum(|prime|square-1|9223372036854775807|1..n|&| xor | not in |2^n|10^18";

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let words: Vec<&str> = WORDS.split('|').collect();
    let word = |&byte: &u8| match byte.checked_sub(128) {
        Some(index) => words[usize::from(index) % words.len()].to_string(),
        None => char::from(byte).to_string(),
    };
    let text: String = bytes.iter().map(word).collect();
    let Ok(game) = text.parse::<Game>() else { return };
    assert_eq!(game.to_string().parse(), Ok(game.clone()));
    let mut solver = Solver::new(game).with_max_table(2000);
    solver.set_deadline(Some(Instant::now() + Duration::from_millis(20)));
    for convention in [Convention::Normal, Convention::Misere] {
        for pile in [19, 3000, i64::MAX as u64] {
            let mut piles = vec![pile, 4];
            if let Ok(Some(best)) = solver.winning_move(&piles, convention)
                && best.pile_count() < 1000
            {
                best.apply(&mut piles);
                assert!(!solver.solve(&piles, convention).is_ok_and(|after| after.first_player_wins));
            }
        }
    }
});
