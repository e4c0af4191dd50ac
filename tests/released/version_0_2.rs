//! The public items that version 0.2 added.

use std::fmt::Debug;
use std::num::NonZeroUsize;
use std::time::Instant;

use primenim::input::{self, Event, InputError, Layout, Note, NoteKind, Pattern, Reader, Record};
use primenim::{
    Analysis, Convention, Error, Explanation, Game, Generator, Move, Nimber, Plan, Reason, Solver,
    Verdict,
};

/// This compiles only while the types keep their traits.
const _: fn() = || {
    fn threaded<T: Send + Sync + Debug>() {}
    fn cloned<T: Clone + Send + Sync + Debug + 'static>() {}
    fn small<T: Copy + Eq + Debug + Send + Sync>() {}

    let _ = [threaded::<Analysis>, threaded::<Generator>];
    let _ = [cloned::<Explanation>, cloned::<Plan>, cloned::<Pattern>];
    let _ = [small::<Verdict>, small::<Reason>];
};

#[test]
fn games_that_split() {
    let (dawson, classic): (Game, Game) = ("dawsons-kayles".parse().unwrap(), Game::classic());
    assert!(classic.is_subtraction() && !dawson.is_subtraction());
    assert_eq!(classic.describe(), "takes 1, 2 or 3 stones from one pile");
    let names: Vec<&'static str> = Game::names().collect();
    assert!(names.contains(&"grundy") && names.contains(&"prime"));

    let moves: Vec<Move> = dawson.moves(&[1, 7]).collect();
    let splits: Vec<Option<[u64; 2]>> = moves.iter().map(|listed| listed.split).collect();
    assert_eq!(splits, [None, Some([1, 4]), Some([2, 3])]);
    assert_eq!(dawson.legal_move(&[1, 7], 1, 2, Some(3)), Some(moves[2]));
    assert_eq!(dawson.legal_move(&[1, 7], 1, 1, None), None);
    let mut piles: Vec<u64> = vec![1, 7];
    moves[1].apply(&mut piles);
    assert_eq!(piles, [1, 1, 4]);
}

#[test]
fn verdicts_and_analyses() {
    let mut solver = Solver::new(Game::prime());
    let Verdict { first_player_wins, proved, .. } =
        solver.verdict(&[u64::MAX], Convention::Normal).unwrap();
    assert_eq!((first_player_wins, proved), (true, false));

    let mut analysis: Analysis = solver.analyse(&[4, 9], Convention::Normal).unwrap();
    let values: &[Nimber] = analysis.values();
    assert_eq!(values, [Nimber(2), Nimber(0)]);
    assert!(Verdict::from(analysis.outcome()).first_player_wins);
    let best: Move = analysis.winning_move().unwrap();
    let all: Vec<Result<Move, Error>> = analysis.winning_moves().collect();
    assert_eq!((best.take, all.len(), &all[0]), (3, 2, &Ok(best)));
}

#[test]
fn explanations() {
    let mut solver = Solver::new(Game::classic());
    for (piles, convention, expected) in [
        (&[0][..], Convention::Normal, "no move"),
        (&[4], Convention::Normal, "zero"),
        (&[2, 2], Convention::Misere, "zero, large"),
        (&[5], Convention::Misere, "odd"),
    ] {
        let Explanation { reason, .. } =
            solver.analyse(piles, convention).unwrap().explain().unwrap();
        // No wildcard: `Reason` can never gain a variant.
        let found = match reason {
            Reason::NoMove => "no move",
            Reason::ZeroSum => "zero",
            Reason::ZeroSumWithLarge => "zero, large",
            Reason::OddOnes => "odd",
        };
        assert_eq!(found, expected);
    }
    let mut explain = |pile| solver.analyse(&[pile], Convention::Normal)?.explain();
    let (won, lost) = (explain(6).unwrap(), explain(4).unwrap());
    let (best, value): (Move, Nimber) = won.winning.unwrap();
    let options: &Vec<(Move, Nimber)> = &won.derivations[0];
    assert_eq!((best.take, value, options[1]), (2, Nimber(0), (best, value)));
    let (tried, reply): (Move, Option<Move>) = lost.replies[0];
    assert_eq!((tried.take, reply.map(|reply| reply.take)), (1, Some(3)));
}

#[test]
fn generated_positions() {
    let (mut solver, mut plan) = (Solver::new(Game::classic()), Plan::default());
    (plan.won, plan.lost, plan.seed) = (0_u64, 1_u64, 3_u64);
    (plan.piles, plan.stones, plan.convention) = (1..=1_u64, 2..=7_u64, Convention::Misere);
    let mut generator: Generator = solver.generate(&plan).unwrap();
    assert_eq!(generator.next_position(), Ok(Some(&[5][..])));
    assert_eq!(generator.next_position(), Ok(None));

    plan.stones = 2..=4;
    assert!(matches!(solver.generate(&plan), Err(Error::NoSuchPosition { won: false, .. })));
    plan.piles = 1..=u64::MAX;
    assert!(matches!(solver.generate(&plan), Err(Error::TooManyPiles { piles: u64::MAX, .. })));
}

#[test]
fn periods_and_limits() {
    let period = Solver::new(Game::classic()).outcome_period(Convention::Misere).unwrap().unwrap();
    assert_eq!((period.preperiod, period.period), (0, 4));

    let mut grundy = Solver::new("grundy".parse().unwrap());
    assert_eq!(grundy.period(), Err(Error::NoPeriodTheorem));
    assert_eq!(grundy.outcome_period(Convention::Misere), Err(Error::NotTame));
    grundy.set_deadline(Some(Instant::now()));
    assert_eq!(grundy.value(1_000_000), Err(Error::TimedOut));
    grundy.set_deadline(None);
    assert_eq!(grundy.value(8), Ok(Nimber(2)));

    let _: fn() -> NonZeroUsize = primenim::available_threads;
}

/// The records, and the kinds of all notes.
fn read(mut reader: Reader<&[u8]>) -> (Vec<Record>, Vec<NoteKind>) {
    let (mut records, mut kinds) = (Vec::new(), Vec::new());
    while let Some(event) = reader.read().unwrap() {
        match event {
            Event::Record(record) => {
                kinds.extend(record.notes().iter().map(Note::kind));
                records.push(record.clone());
            }
            Event::Note(note) => kinds.push(note.kind()),
        }
    }
    (records, kinds)
}

#[test]
fn spreadsheets() {
    let sheet = |text: &'static [u8]| Reader::new(text, Layout::Auto).with_header(true);
    let chosen = sheet(b"a,who,b\n1,x,2\n").with_columns(vec!["b".into()]).with_id("who".into());
    let record = &read(chosen).0[0];
    assert_eq!((record.id(), record.piles()), (Some("\"x\""), Ok(&[2][..])));

    use NoteKind::*;
    assert_eq!(
        read(sheet(b"id,game,a,score\n\xe9,7,1,2,3\n")).1,
        [MaybeNotPiles, Windows1252, MaybeGameNumber, ExtraCells]
    );
}

#[test]
fn other_layouts() {
    let reader = |text: &'static str, layout| Reader::new(text.as_bytes(), layout);
    let untitled = reader("title\n5 5\n", Layout::Lines).with_titles(false);
    let records = read(untitled.with_pairs_cancelled(true)).0;
    assert_eq!((records[0].piles().is_err(), records[1].piles()), (true, Ok(&[5, 5][..])));
    assert_eq!(read(reader("[1,\n[2]\n", Layout::JsonLines)).0[1].piles(), Ok(&[2][..]));
    assert_eq!(read(reader("primes\n", Layout::Games)).0[0].game(), Some(&Game::prime()));

    let pattern: Result<Pattern, InputError> = "take pile".parse();
    assert!(pattern.as_ref().unwrap().has_takes());
    let patterned = reader("9 20\n", Layout::Auto);
    let records = read(patterned.with_pattern(pattern.unwrap(), Some(Game::classic()))).0;
    assert_eq!(records[0].game(), Some(&"classic,9".parse().unwrap()));

    let (game, notes): (Game, Vec<Note>) = input::takes(&b"0 0\n1 4\n2 6\n"[..]).unwrap();
    assert_eq!((game.to_string(), notes[0].kind()), ("4,6".into(), NoteKind::BFile));
}
