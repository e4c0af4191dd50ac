//! The public items of version 0.1, and its log.

use std::collections::HashSet;
use std::error::Error as StdError;
use std::fmt::Debug;
use std::hash::Hash;
use std::num::NonZeroUsize;
use std::ops::RangeInclusive;

use primenim::input::{self, Event, InputError, Layout, Note, NoteKind, Reader, Record};
use primenim::verify::{self, Fault, Options, Summary, VerifyError};
use primenim::{Convention, Count, Error, Game, GameError, Move, Nimber, Outcome, Period, Solver};

/// Written by version 0.1, in two runs, so that its blocks are out of order.
const LOG_VERSION_1: &str = "tests/released/log-version-1.jsonl";

/// This compiles only while the types keep their traits.
const _: fn() = || {
    fn threaded<T: Send + Sync + Debug + 'static>() {}
    fn value<T: Clone + Eq + Debug + Send + Sync>() {}
    fn small<T: Copy + Eq + Debug>() {}
    fn key<T: Hash + Eq>() {}
    fn ordered<T: Ord + Default + ToString>() {}
    fn defaulted<T: Default + Clone>() {}
    fn error<T: StdError + Send + Sync + 'static>() {}

    let _ =
        [threaded::<Solver>, threaded::<Summary>, threaded::<Options>, threaded::<Reader<&[u8]>>];
    let _ = [value::<Game>, value::<Record>, value::<Note>, value::<Error>, value::<Fault>];
    let _ = [value::<GameError>, value::<InputError>, threaded::<Event>, ordered::<Nimber>];
    let _ = [small::<Move>, small::<Outcome>, small::<Period>, small::<Count>, small::<Nimber>];
    let _ = [small::<Layout>, small::<NoteKind>, small::<Convention>];
    let _ = [key::<Game>, key::<Nimber>, key::<Convention>, key::<NoteKind>];
    let _ =
        [defaulted::<Convention>, defaulted::<Layout>, defaulted::<Record>, defaulted::<Options>];
    let _ = [
        error::<Error>,
        error::<GameError>,
        error::<InputError>,
        error::<VerifyError>,
        error::<Fault>,
    ];
};

#[test]
fn games() {
    let listed = Game::from_takes(vec![9, 4, 5, 6]).unwrap();
    assert_eq!((listed.to_string(), listed.smallest_take()), ("4..6,9".into(), 4));
    assert_eq!("9 4..6".parse(), Ok(listed));
    assert!(
        Game::prime().is_prime_nim() && Game::classic().allows(3) && !Game::classic().allows(4)
    );
    assert!(HashSet::from([Game::classic()]).contains(&"Classic".parse().unwrap()));
    assert!(Game::from_takes([]).is_err());
}

#[test]
fn positions() {
    let (mut solver, piles) = (Solver::new(Game::classic()), [6, 1]);
    for convention in [Convention::Normal, Convention::Misere] {
        let Outcome { first_player_wins, nim_sum, proved, .. } =
            solver.solve(&piles, convention).unwrap();
        assert_eq!((first_player_wins, nim_sum, proved), (true, Nimber(2) ^ Nimber(1), true));
        let Move { index, take, leaves, .. } =
            solver.winning_move(&piles, convention).unwrap().unwrap();
        let expected: (usize, u64, u64) = match convention {
            Convention::Normal => (0, 1, 5),
            Convention::Misere => (0, 2, 4),
        };
        assert_eq!((index, take, leaves), expected);
        assert_eq!(solver.winning_moves(&piles, convention).unwrap().next().unwrap().take, take);
    }
}

#[test]
fn tables() {
    let mut solver = Solver::new("2,5,7".parse().unwrap());
    assert_eq!(solver.value(7), Ok(Nimber(3)));
    assert!(solver.values(6..=7).unwrap().eq([(6, Nimber(1)), (7, Nimber(3))]));
    assert!(
        solver.value_bound(7).unwrap().0 >= 3 && solver.memory() > 0 && solver.is_proved(u64::MAX)
    );
    assert!(solver.losing_piles(0..=5, Convention::default()).unwrap().eq([0, 1, 4]));
    // The counts do not borrow the solver.
    let mut counts = solver.counts(2..=4).unwrap();
    let Period { preperiod, period, .. } = solver.period().unwrap().unwrap();
    assert_eq!((preperiod, period, solver.game().smallest_take()), (0_u64, 22_u128, 2));
    let Count { value, piles, first_pile, .. } = counts.next().unwrap();
    assert_eq!((value, piles, first_pile), (Nimber(0), 1_u128, 4_u64));
}

#[test]
fn progress() {
    let (sender, reports) = std::sync::mpsc::channel();
    let report = move |done: u64, all: u64| sender.send((done, all)).unwrap();
    Solver::new("square".parse().unwrap()).with_progress(report).value(300_000).unwrap();
    let reports: Vec<(u64, u64)> = reports.iter().collect();
    assert!(!reports.is_empty() && reports.iter().all(|(done, all)| done <= all), "{reports:?}");
}

#[test]
fn refusals() {
    let mut cubes = Solver::new("cube".parse().unwrap());
    let past = Solver::DEFAULT_MAX_TABLE + 1;
    assert!(matches!(
        cubes.value(past),
        Err(Error::PastMaxTable { pile: 10_000_001, max_table: 10_000_000, finite: false, .. })
    ));
    assert_eq!(cubes.period(), Err(Error::EndlessTakes));
    let refusal = cubes.with_max_table(u64::MAX).value(u64::MAX);
    assert!(matches!(refusal, Err(Error::OutOfMemory { pile: u64::MAX, .. })));
    assert!(Solver::new(Game::prime()).is_proved(primenim::VERIFIED_BOUND.max(10_u64.pow(12))));
}

#[test]
fn reading() {
    let kinds = |text: &str, layout: Layout, header: bool| {
        let (mut reader, mut kinds) =
            (Reader::new(text.as_bytes(), layout).with_header(header), Vec::new());
        while let Some(event) = reader.read().unwrap() {
            match event {
                Event::Record(record) => kinds.extend(record.notes().iter().map(Note::kind)),
                Event::Note(note) => kinds.push(note.kind()),
            }
        }
        kinds
    };
    use NoteKind::*;
    assert_eq!(
        kinds("[] {\"n\":1e+1,\"x\":1}", Layout::Json, false),
        [EmptyBatch, UnknownKey, Rounded]
    );
    assert_eq!(
        kinds("title\n2\n12,345\n", Layout::Auto, false),
        [Skipped, MaybeOneNumber, MaybeCounted]
    );
    assert_eq!(kinds("id,a\nTotal,4\n", Layout::Lines, true), [MaybeTotal]);
    for layout in [Layout::Whole, Layout::Counted, Layout::Tests] {
        assert_eq!(kinds("x\n1 1 1e+1\n", layout, true).last(), Some(&Rounded));
    }

    let mut reader =
        Reader::new(&br#"{"id":"r","n":5,"game":"prime","misere":false}"#[..], Layout::Auto);
    let Ok(Some(Event::Record(record))) = reader.read() else { panic!() };
    assert_eq!((record.line(), record.id(), record.piles()), (1, Some("\"r\""), Ok(&[5][..])));
    assert_eq!(
        (record.game(), record.convention()),
        (Some(&Game::prime()), Some(Convention::Normal))
    );
    assert!(input::position("2 x").piles().unwrap_err().to_string().contains(&input::quote("x")));
    assert_eq!(
        (input::number("1_0"), input::game("classic")),
        (Ok((10, None)), Ok((Game::classic(), None)))
    );
}

#[test]
fn a_log_of_version_1_merges_and_resumes() {
    let Summary { piles, counts, primes, faults, damage, .. } =
        verify::merge(&[LOG_VERSION_1]).unwrap();
    let (piles, faults, damage): (Option<RangeInclusive<u64>>, Vec<Fault>, Vec<VerifyError>) =
        (piles, faults, damage);
    assert_eq!((piles, primes, faults.len() + damage.len()), (Some(0..=3_000_000), 216_816, 0));
    assert_eq!(
        counts,
        verify::check(0..=3_000_000, &Options::default(), |_, _| {}).unwrap().counts
    );

    let (old, copy) =
        (std::fs::read(LOG_VERSION_1).unwrap(), tempfile::NamedTempFile::new().unwrap());
    std::fs::write(&copy, &old).unwrap();
    let (mut options, mut checked) = (Options::default(), 0);
    (options.threads, options.log) = (NonZeroUsize::new(2), Some(copy.path().into()));
    assert!(
        verify::check(0..=3_000_100, &options, |done: u64, _: u64| checked = done).unwrap().is_ok()
    );
    assert_eq!(checked, 100);
    assert!(std::fs::read(&copy).unwrap().starts_with(&old));
}
