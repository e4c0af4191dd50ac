#![no_main]

use primenim::{Convention, Game, Solver};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(game) = text.parse::<Game>() else { return };
    assert_eq!(game.to_string().parse(), Ok(game.clone()));
    let mut solver = Solver::new(game.clone()).with_max_table(300);
    for pile in [50, 10_u64.pow(18) + 2, u64::MAX] {
        for convention in [Convention::Normal, Convention::Misere] {
            let Ok(outcome) = solver.solve(&[pile], convention) else { continue };
            let best = solver.winning_move(&[pile], convention).expect("it was solved");
            assert_eq!(
                best.is_some(),
                outcome.first_player_wins && game.moves(&[pile]).next().is_some()
            );
            if let Some(best) = best {
                assert!(game.allows(best.take));
                let mut piles = vec![pile];
                best.apply(&mut piles);
                let after = solver.solve(&piles, convention).expect("it is smaller");
                assert!(!after.first_player_wins);
            }
        }
    }
});
