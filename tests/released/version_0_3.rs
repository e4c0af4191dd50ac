//! The public items and the table file that version 0.3 added.

use std::fmt::Debug;
use std::num::NonZeroUsize;

use primenim::input::{self, NoteKind};
use primenim::verify::{self, Case, Fault, OutcomeProof};
use primenim::{Convention, Error, Formula, Game, Guess, Move, Outcome, Solver, Verdict};

/// This compiles only while the types keep their traits.
const _: fn() = || {
    fn cloned<T: Clone + Send + Sync + Debug + 'static>() {}
    fn value<T: Clone + Eq + Debug + Send + Sync>() {}
    fn small<T: Copy + Eq + Debug + Send + Sync>() {}

    let _ = [cloned::<OutcomeProof>, value::<Case>, small::<Guess>, small::<Formula>];
};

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
    assert_eq!(kept.advance(0..=700, Some(Convention::Normal)), Ok(700));
    assert!(kept.values(0..=700).unwrap().eq(new().values(0..=700).unwrap()));
    let Err(Error::TableFile { message, .. }) = new().with_table_file(&path) else { panic!() };
    assert!(message.contains("another run"));
}

#[test]
fn rules() {
    let game: Game = "leave k of n/k for k in divisors(n)".parse().unwrap();
    let made: Move = game.move_leaving(&[9], 0, &[3, 3, 3]).unwrap();
    assert!(made.splits() && made.split.is_none() && made.piles_left().eq([3_u64; 3]));

    let mut failing = Solver::new("take 1, 6/(n-7)".parse().unwrap());
    let Some(Error::Rule { pile, cause, .. }) = failing.values(0..=9).err() else { panic!() };
    assert_eq!((pile, cause), (7_u64, "it divides by 0"));
    assert_eq!(input::game("4.0").unwrap().1.unwrap().kind(), NoteKind::MaybeOtherGame);
}

#[test]
fn formulas_and_guesses() {
    let Formula { modulus, band, .. } = "3..7".parse::<Game>().unwrap().formula().unwrap();
    assert_eq!((modulus, band, Game::prime().formula()), (Some(10_u128), 3_u64, None));

    let guess: Option<Guess> = Solver::new("3..".parse().unwrap()).guess_period(100).unwrap();
    let Guess { preperiod, period, saltus, .. } = guess.unwrap();
    assert_eq!([preperiod, period, saltus], [0_u64, 3, 1]);
    assert_eq!(Solver::new("take 1..n/2".parse().unwrap()).guess_period(100), Ok(None));
}

#[test]
fn searches() {
    let mut kayles = Solver::new("kayles".parse().unwrap());
    let mut analysis = kayles.analyse(&[9], Convention::Misere).unwrap();
    assert!(analysis.is_searched() && analysis.explain().unwrap().searched);
    assert!(!analysis.outcome().first_player_wins);
    let mut wild = Solver::new("0.137".parse().unwrap()).with_max_table(100);
    let refusal = wild.solve(&[90], Convention::Misere);
    assert!(matches!(refusal, Err(Error::PastMaxSearch { max_table: 100_u64, .. })));
}

#[test]
fn proved_winners() {
    let outcome = Solver::new(Game::prime()).solve(&[u64::MAX], Convention::Normal).unwrap();
    let Outcome { winner_proved, .. } = outcome;
    assert!(winner_proved && Verdict::from(outcome).winner_proved);
    let verdict = Solver::new(Game::prime()).verdict(&[u64::MAX], Convention::Normal).unwrap();
    let Verdict { winner_proved, proved, .. } = verdict;
    assert!(winner_proved && !proved);

    let OutcomeProof { table_to, lost, cases, fault, .. } = verify::outcomes().unwrap();
    assert_eq!((lost, fault), (vec![0_u64, 10, 34, 100, 310], None::<Fault>));
    let Case { residues, takes, .. } = &cases[0];
    let (residues, takes): (&Vec<u64>, [u64; 2]) = (residues, *takes);
    assert!(!residues.is_empty() && takes[0] < takes[1] && takes[1] < table_to);
}
