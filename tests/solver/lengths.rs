//! Each method for lengths, against the definition.

use std::collections::HashMap;

use primenim::{Convention, Error, Game, Move};

use super::solver;

const CONVENTIONS: [Convention; 2] = [Convention::Normal, Convention::Misere];

/// The length of a position whose options have these `lengths`.
fn by_definition(lengths: impl Iterator<Item = u64> + Clone, convention: Convention) -> u64 {
    let lost_parity = u64::from(convention == Convention::Misere);
    let shortest_lost = lengths.clone().filter(|length| length % 2 == lost_parity).min();
    shortest_lost.or_else(|| lengths.max()).map_or(0, |length| length + 1)
}

fn table_of_takes(game: &Game, last: u64, convention: Convention) -> Vec<u64> {
    let takes: Vec<usize> = (1..=last as usize).filter(|&take| game.allows(take as u64)).collect();
    let mut lengths = Vec::new();
    for pile in 0..=last as usize {
        let allowed = &takes[..takes.partition_point(|&take| take <= pile)];
        lengths.push(by_definition(allowed.iter().map(|take| lengths[pile - take]), convention));
    }
    lengths
}

struct Tree {
    game: Game,
    convention: Convention,
    known: HashMap<Vec<u64>, u64>,
}

impl Tree {
    fn length(&mut self, mut piles: Vec<u64>) -> u64 {
        piles.retain(|&pile| pile > 0);
        piles.sort_unstable();
        if !self.known.contains_key(&piles) {
            let moves: Vec<Move> = self.game.moves(&piles).collect();
            let lengths: Vec<u64> = moves.iter().map(|&made| self.after(&piles, made)).collect();
            self.known.insert(piles.clone(), by_definition(lengths.into_iter(), self.convention));
        }
        self.known[&piles]
    }

    fn after(&mut self, piles: &[u64], made: Move) -> u64 {
        let mut piles = piles.to_vec();
        made.apply(&mut piles);
        self.length(piles)
    }
}

#[test]
fn the_squares_begin_as_in_the_oeis() {
    let mut squares = solver("square");
    let lengths = squares.lengths(0..=13, Convention::Normal).unwrap().map(|(_, length)| length);
    assert!(lengths.eq([0, 1, 2, 3, 1, 2, 3, 4, 5, 1, 4, 3, 6, 7]));
}

#[test]
fn tables_of_takes_agree_with_the_definition_however_they_grow() {
    let rng = &mut fastrand::Rng::with_seed(39);
    // The takes are listed again past pile 65,536, and then the kernel may change.
    for (game, last) in [
        ("prime", 70_000),
        ("square", 140_000),
        ("prime+66000,3", 80_000),
        ("fibonacci", 140_000),
        ("2,5,7", 70_000),
        ("100..700,1000", 20_000),
        ("prime,1", 20_000),
        ("prime-1", 20_000),
        ("semiprime", 30_000),
        ("composite", 5000),
        ("odd", 5000),
        ("square,3..973", 20_000),
        ("5..,no-semiprime", 5000),
        ("1", 300),
        ("classic", 300),
        ("nim", 300),
        ("7..", 300),
    ] {
        for convention in CONVENTIONS {
            let expected = table_of_takes(solver(game).game(), last, convention);
            let mut at_once = solver(game);
            let found = at_once.lengths(0..=last, convention).unwrap();
            assert!(found.eq((0..).zip(expected.iter().copied())), "{game} {convention:?}");
            let mut stepwise = solver(game);
            let mut pile = 0;
            while pile <= last {
                let length = stepwise.length(&[pile], convention).unwrap();
                assert_eq!(length.moves, expected[pile as usize], "{game} {convention:?} {pile}");
                pile += rng.u64(1..3 + pile / 50);
            }
        }
    }
}

/// Checks the length, the winner and the quickest move of each position.
fn check(game: &str, positions: &[Vec<u64>]) {
    for convention in CONVENTIONS {
        let mut solver = solver(game);
        let mut tree = Tree { game: solver.game().clone(), convention, known: HashMap::new() };
        for piles in positions {
            let case = format!("{game} {convention:?} {piles:?}");
            let expected = tree.length(piles.clone());
            let length = solver.length(piles, convention).unwrap();
            assert_eq!(length.moves, expected, "{case}");
            assert_eq!(length.outcome, solver.solve(piles, convention).unwrap(), "{case}");
            let winning: Vec<Move> = solver.winning_moves(piles, convention).unwrap().collect();
            let quickest =
                winning.into_iter().find(|&made| tree.after(piles, made) + 1 == expected);
            assert_eq!(quickest.is_some(), length.outcome.first_player_wins && expected > 0);
            assert_eq!(solver.quickest_move(piles, convention), Ok(quickest), "{case}");
            if let [pile] = piles[..] {
                assert!(solver.lengths(pile..=pile, convention).unwrap().eq([(pile, expected)]));
            }
        }
    }
}

#[test]
fn lone_piles_that_never_split_agree_with_the_game_tree() {
    let piles: Vec<Vec<u64>> = (0..700).map(|pile| vec![pile]).collect();
    for game in [
        "prime",
        "1..5",
        "square",
        "0.312",
        "take 1..n/2",
        "take n/7..n/3, 1",
        "take divisors(n)",
        "leave n-2, n-5, n/3 if n > 19",
        "take digits(n)",
    ] {
        check(game, &piles);
    }
}

#[test]
fn several_piles_and_moves_that_split_agree_with_the_game_tree() {
    let rng = &mut fastrand::Rng::with_seed(390);
    let lone = (0..16).map(|pile| vec![pile]);
    let several = (0..60).map(|_| (0..rng.usize(..5)).map(|_| rng.u64(..8)).collect());
    let positions: Vec<Vec<u64>> = lone.chain(several).chain([vec![1; 6], vec![2; 5]]).collect();
    for game in [
        "prime",
        "classic",
        "nim",
        "3,4",
        "kayles",
        "0.137",
        "4.7",
        "grundy",
        "take 1..n/2",
        "leave k of n/k for k in divisors(n) if k > 1",
        "take 1..n; leave a and n-a for a in 1..n-1",
    ] {
        check(game, &positions);
    }
}

#[test]
fn the_formula_reaches_the_largest_pile() {
    for convention in CONVENTIONS {
        assert_eq!(solver("1").length(&[u64::MAX], convention).unwrap().moves, u64::MAX);
    }
    assert_eq!(solver("nim").length(&[u64::MAX], Convention::Normal).unwrap().moves, 1);
    assert_eq!(solver("nim").length(&[u64::MAX], Convention::Misere).unwrap().moves, 2);
}

#[test]
fn a_huge_pile_with_no_move_lasts_no_moves() {
    for game in ["1e12", "take 1 if n < 100"] {
        assert_eq!(solver(game).length(&[1 << 39], Convention::Normal).unwrap().moves, 0);
    }
}

#[test]
fn what_is_too_large_is_refused_and_the_solver_goes_on() {
    let refused = solver("take 1..n/2").length(&[u64::MAX], Convention::Normal);
    assert!(matches!(refused, Err(Error::LengthOutOfReach { .. })));
    let mut solver = solver("prime").with_max_table(10_000);
    for piles in [&[10_001][..], &[u64::MAX], &[u64::MAX, 2], &[3000, 4000, 5000]] {
        let refused = solver.length(piles, Convention::Normal);
        assert!(matches!(refused, Err(Error::LengthOutOfReach { .. })), "{piles:?}");
    }
    assert_eq!(solver.length(&[10, 12, 20], Convention::Normal).unwrap().moves, 7);
    assert_eq!(solver.length(&[1, 562, 0, 1], Convention::Normal).unwrap().moves, 9);
}

#[test]
fn the_kernels_quickest_move_is_the_first_of_the_listed_ones() {
    let rng = &mut fastrand::Rng::with_seed(44);
    for game in ["prime", "prime,1", "prime,4", "prime-1", "squarefree", "composite"] {
        for convention in [Convention::Normal, Convention::Misere] {
            let mut solver = solver(game);
            solver.length(&[30_000], convention).unwrap();
            for pile in (0..200).chain((0..150).map(|_| rng.u64(..30_000))) {
                let piles = [0, pile];
                let analysis = solver.analyse_with_length(&piles, convention).unwrap();
                let (length, quickest) = (analysis.length(), analysis.winning_move());
                let mut listed = analysis.winning_moves_with_lengths().map(Result::unwrap);
                assert_eq!(
                    quickest,
                    listed.find(|it| it.1 == length).map(|it| it.0),
                    "{game} {pile}"
                );
            }
        }
    }
}

#[test]
fn a_huge_pile_with_no_move_is_left_out_of_a_search() {
    let mut solver = solver("take 1 if n < 100");
    let piles = [5, 1 << 60, 6];
    let analysis = solver.analyse_with_length(&piles, Convention::Normal).unwrap();
    let lengths = analysis.winning_moves_with_lengths().map(|found| found.unwrap().1);
    assert_eq!(lengths.collect::<Vec<_>>(), [Some(11); 2]);
}

#[test]
fn a_refused_search_is_not_repeated_for_the_piles_in_another_order() {
    let (solver, reports) = super::watched("prime");
    let mut solver = solver.with_max_table(100_000);
    let mut reports_for = |piles: [u64; 3]| {
        assert!(matches!(
            solver.length(&piles, Convention::Normal),
            Err(Error::LengthOutOfReach { .. })
        ));
        reports.try_iter().count()
    };
    assert!(reports_for([300, 400, 500]) > 0);
    assert_eq!(reports_for([500, 300, 400]), 0);
}
