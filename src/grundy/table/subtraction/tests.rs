use super::*;
use crate::machine::pacer::Report;

use crate::game::{Game, Kind};

/// The definition: the least value that no move reaches.
pub(crate) fn plain_table(game: &Game, len: usize) -> Vec<u64> {
    let takes: Vec<usize> = (1..len).filter(|&take| game.allows(take as u64)).collect();
    let mut seen = vec![usize::MAX; takes.len() + 2];
    let mut values: Vec<u64> = Vec::new();
    for pile in 0..len {
        for take in takes.iter().take_while(|&&take| take <= pile) {
            seen[values[pile - take] as usize] = pile;
        }
        values.push(seen.iter().position(|&mark| mark != pile).unwrap() as u64);
    }
    values
}

fn games() -> Vec<Game> {
    let named = [
        "prime",
        "square",
        "cube",
        "triangular",
        "fibonacci",
        "factorial",
        "powers-of-4",
        "2,4,7",
        "prime,4",
        "1..300,square",
        "3..40,2000..5000",
        "31..33,63..65,2047..2049",
        "5000",
        "1e15",
        "nim",
        "composite",
        "nim,no-square",
        "square,1..1500",
        "prime,2..900",
        "odd,4",
    ];
    let mut games: Vec<Game> = named.iter().map(|name| name.parse().unwrap()).collect();
    let mut rng = fastrand::Rng::with_seed(3);
    for (count, largest, step) in
        [(3, 20, 1), (12, 100, 1), (40, 7000, 1), (900, 7000, 1), (200, 3000, 2)]
    {
        games.push(Game::from_takes((0..count).map(|_| rng.u64(1..largest) * step)).unwrap());
        games.push(
            Game::from_takes((0..count).map(|_| rng.u64(1..largest) | 1).chain([6])).unwrap(),
        );
    }
    games
}

fn table(isa: Isa, game: &Game, goal: Goal) -> SubtractionTable {
    let Kind::Subtraction(takes) = &game.0 else { panic!("{game}") };
    SubtractionTable::new(isa, takes.clone(), goal)
}

/// Each goal, with the entries that follow from the plain table's values.
fn goals(game: &Game, len: usize) -> [(Goal, Vec<u64>); 3] {
    let values = plain_table(game, len);
    let won_unless = |lost: u64| values.iter().map(|&value| u64::from(value != lost)).collect();
    [
        (Goal::Outcomes { won_below: 0 }, won_unless(0)),
        (Goal::Outcomes { won_below: game.smallest_take().unwrap() }, won_unless(1)),
        (Goal::Values, values),
    ]
}

#[track_caller]
fn extend(table: &mut SubtractionTable, kernel: Kernel, end: usize) {
    table.extend(kernel, end, &mut Default::default(), &mut Pacer::new(&mut |_| Ok(()))).unwrap();
}

#[track_caller]
fn assert_matches(table: &SubtractionTable, expected: &[u64], context: &str) {
    let wrong =
        (0..table.cells.len()).find(|&pile| u64::from(table.cells.get(pile)) != expected[pile]);
    assert_eq!(wrong, None, "{context} {:?} {:?}", table.goal, table.isa);
}

#[test]
fn every_kernel_matches_the_definition_as_it_grows() {
    let len = 4 * TILE_BITS;
    let window = |step, shortest| Kernel::Window {
        division: Division { step, shortest },
        allowance: u64::MAX,
    };
    for game in games() {
        for (goal, expected) in goals(&game, len) {
            let vectorised =
                Isa::available().flat_map(|isa| [(isa, Kernel::Masks), (isa, Kernel::Layers)]);
            let scalar = [window(1, 1), window(1, 8), window(2, 3), window(2, 200)];
            for (isa, kernel) in vectorised.chain(scalar.map(|kernel| (Isa::widest(), kernel))) {
                let mut table = table(isa, &game, goal);
                table.takes = table.set.list_to(isa, len as u64, &mut || Ok(())).unwrap();
                for end in [TILE_BITS, 3 * TILE_BITS, len] {
                    extend(&mut table, kernel, end);
                    if table.cells.len() < end {
                        assert!(matches!(kernel, Kernel::Masks));
                        assert!(expected[..end].contains(&masks::VALUES));
                        extend(&mut table, Kernel::Layers, end);
                        break;
                    }
                }
                assert_matches(&table, &expected, &format!("{game} {kernel:?}"));
            }
        }
    }
}

#[test]
fn the_chosen_kernels_hand_over_to_each_other_and_survive_interruptions() {
    for game in games() {
        for (goal, expected) in goals(&game, 20 * TILE_BITS) {
            let mut table = table(Isa::widest(), &game, goal);
            for pile in [0, 2047, 2048, 5000, 40_000] {
                let mut stop = |now: Report| {
                    if now.done > pile / 2 { Err(Interrupt::TimedOut) } else { Ok(()) }
                };
                if table.grow(pile, &mut Default::default(), &mut Pacer::new(&mut stop)).is_err() {
                    assert_matches(&table, &expected, &game.to_string());
                }
                table
                    .grow(pile, &mut Default::default(), &mut Pacer::new(&mut |_| Ok(())))
                    .unwrap();
                assert!(table.cells.len() as u64 > pile);
                assert_matches(&table, &expected, &game.to_string());
            }
            assert!(expected.iter().all(|&value| value <= table.cells.largest.into()), "{game}");
        }
    }
}

/// The last three have a structure that a late take breaks, or none at all.
#[test]
fn residue_classes_change_no_value() {
    let mut rng = fastrand::Rng::with_seed(14);
    let named =
        ["prime,4", "prime,9", "semiprime", "prime-power", "prime,60000", "prime,4,50001..50007"];
    let unstructured = Game::from_takes((0..6000).map(|_| rng.u64(1..90_000))).unwrap();
    for game in named.map(|name| name.parse().unwrap()).into_iter().chain([unstructured]) {
        for (goal, expected) in goals(&game, 48 * TILE_BITS) {
            let mut table = table(Isa::widest(), &game, goal);
            table.takes =
                table.set.list_to(table.isa, 48 * TILE_BITS as u64, &mut || Ok(())).unwrap();
            for tiles in [19, 48] {
                extend(&mut table, Kernel::Layers, tiles * TILE_BITS);
            }
            assert_matches(&table, &expected, &game.to_string());
        }
    }
}

#[test]
fn values_outgrow_two_bytes() {
    let mut table = table(Isa::widest(), &"1..70000,140002".parse().unwrap(), Goal::Values);
    table.grow(140_001, &mut Default::default(), &mut Pacer::new(&mut |_| Ok(()))).unwrap();
    assert!((0..=140_001).all(|pile| table.cells.get(pile) as usize == pile % 70_001));
    assert!(table.cells.piles_of(65_536, 0..140_002).eq([65_536, 135_537]));
}

#[test]
fn a_table_too_large_for_memory_is_refused() {
    let mut table = SubtractionTable::of_primes(Isa::widest(), Goal::Values);
    for pile in [1 << 60, u64::MAX] {
        assert_eq!(
            table.grow(pile, &mut Default::default(), &mut Pacer::new(&mut |_| Ok(()))),
            Err(Interrupt::OutOfMemory)
        );
    }
}

/// Long enough for long spans, and with so few takes that their bitmap starts unfinished.
#[test]
fn sparse_takes_match_the_definition_over_long_spans() {
    let mut rng = fastrand::Rng::with_seed(16);
    let edges = [262_137, 262_143, 262_144, 262_151];
    let seeded = Game::from_takes((0..300).map(|_| rng.u64(1..2_000_000)).chain(edges)).unwrap();
    for game in ["cube".parse().unwrap(), seeded] {
        for (goal, expected) in goals(&game, 1500 * TILE_BITS) {
            let mut table = table(Isa::widest(), &game, goal);
            table.takes =
                table.set.list_to(table.isa, 1500 * TILE_BITS as u64, &mut || Ok(())).unwrap();
            for tiles in [70, 1500] {
                extend(&mut table, Kernel::Layers, tiles * TILE_BITS);
            }
            assert_matches(&table, &expected, &game.to_string());
        }
    }
}
