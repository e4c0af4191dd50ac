//! What version 0.4 added to the public items.

use primenim::input::{Event, Layout, NoteKind, Reader};
use primenim::{Convention, Game, Move, Nimber, Solver};

#[test]
fn the_note_that_names_columns() {
    let mut reader = Reader::new(&b"level,a\n1,2\n"[..], Layout::Auto).with_header(true);
    let Ok(Some(Event::Note(note))) = reader.read() else { panic!() };
    assert_eq!(note.kind(), NoteKind::PileColumns);
}

#[test]
fn moves_that_add_stones_or_leave_huge_piles() {
    let game: Game = "leave 3 of n/2".parse().unwrap();
    let made: Move = game.moves(&[1 << 50]).next().unwrap();
    assert_eq!((made.take, made.leaves, made.split), (0, 3 << 49, None));
    assert!(made.piles_left().eq([1 << 49; 3]));
    assert_eq!(Solver::new(game).value(1 << 50), Ok(Nimber(1)));
}

#[test]
fn misere_play_by_a_quotient() {
    let mut kayles = Solver::new("kayles".parse().unwrap());
    let mut analysis = kayles.analyse(&[1_000_000_000_000_000_000], Convention::Misere).unwrap();
    assert!(analysis.is_searched() && analysis.explain().unwrap().searched);
    assert_eq!(analysis.winning_move().map(|best| best.take), Some(2));
    let period = kayles.outcome_period(Convention::Misere).unwrap().unwrap();
    assert_eq!((period.preperiod, period.period), (21, 1));
}
