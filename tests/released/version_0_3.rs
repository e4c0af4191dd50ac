//! The public items and the table file that version 0.3 added.

use std::num::NonZeroUsize;

use primenim::{Convention, Error, Game, Guess, Move, Solver, verify};

/// Made by `table -g 'take 1..n/2' --table-file`, to pile 100 and then to 700.
const TABLE: &[u8] = include_bytes!("table-version-1.bin");

#[test]
fn a_table_file_of_version_1_opens_whole() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("table");
    std::fs::write(&path, TABLE).unwrap();
    let new = || Solver::new("take 1..n/2".parse().unwrap()).with_threads(NonZeroUsize::MIN);
    let kept = new().with_table_file(&path).unwrap();
    let mut kept = kept.with_progress(|_, _| panic!("a value was computed again"));
    assert_eq!(kept.advance(0..=700, None::<Convention>), Ok(700));
    assert!(kept.values(0..=700).unwrap().eq(new().values(0..=700).unwrap()));
    assert!(matches!(new().with_table_file(&path), Err(Error::TableFile { .. })));
}

#[test]
fn rules_and_guesses() {
    let game: Game = "leave k of n/k for k in divisors(n)".parse().unwrap();
    let made: Move = game.move_leaving(&[9], 0, &[3, 3, 3]).unwrap();
    assert!(made.splits());
    assert_eq!(made.piles_left().count(), 3);

    let mut failing = Solver::new("take 1, 6/(n-7)".parse().unwrap());
    assert!(matches!(failing.values(0..=9).err(), Some(Error::Rule { pile: 7, .. })));
    let guess: Option<Guess> = Solver::new(Game::classic()).guess_period(100).unwrap();
    assert_eq!(guess.map(|guess| (guess.preperiod, guess.period)), Some((0, 4)));
}

/// This compiles only while these items are there.
const _: fn() = || {
    let _ = (verify::outcomes, None::<verify::OutcomeProof>, None::<verify::Case>);
    let _ = |outcome: primenim::Outcome, verdict: primenim::Verdict| -> [bool; 2] {
        [outcome.winner_proved, verdict.winner_proved]
    };
    let _ = |explanation: primenim::Explanation| -> bool { explanation.searched };
    let _ = |analysis: primenim::Analysis| -> bool { analysis.is_searched() };
    let _ = |error: Error| matches!(error, Error::PastMaxSearch { max_table: 0, .. });
};
