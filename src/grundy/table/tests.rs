use super::*;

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

fn assert_matches(table: &Table, expected: &[u64], context: &str) {
    let wrong = (0..table.len()).find(|&pile| table.value(pile) != expected[pile as usize]);
    assert_eq!(wrong, None, "{context}");
}

#[test]
fn every_kernel_matches_the_definition_as_it_grows() {
    let len = 4 * TILE_BITS;
    for game in games() {
        let expected = plain_table(&game, len);
        for isa in Isa::available() {
            for kernel in [Kernel::Masks, Kernel::Window, Kernel::Layers] {
                let mut table = Table::new(isa);
                table.takes = game.takes_to(isa, len as u64).unwrap();
                for end in [TILE_BITS, 3 * TILE_BITS, len] {
                    table.extend(kernel, end, &mut |_| {}).unwrap();
                    if table.len() < end as u64 {
                        assert_eq!(kernel, Kernel::Masks);
                        assert!(expected[..end].contains(&masks::VALUES));
                        table.extend(Kernel::Layers, end, &mut |_| {}).unwrap();
                        break;
                    }
                }
                assert_matches(&table, &expected, &format!("{game} {isa:?} {kernel:?}"));
            }
        }
    }
}

#[test]
fn the_chosen_kernels_hand_over_to_each_other() {
    for game in games() {
        let expected = plain_table(&game, 20 * TILE_BITS);
        let mut table = Table::new(Isa::widest());
        for pile in [0, 2047, 2048, 5000, 40_000] {
            table.grow(&game, pile, &mut |_| {}).unwrap();
            assert!(table.len() > pile);
            assert_matches(&table, &expected, &game.to_string());
        }
        assert_eq!(Some(&table.largest()), expected.iter().max(), "{game}");
    }
}

#[test]
fn a_table_too_large_for_memory_is_refused() {
    let mut table = Table::new(Isa::widest());
    for pile in [1 << 60, u64::MAX] {
        assert_eq!(table.grow(&Game::prime(), pile, &mut |_| {}), Err(OutOfMemory));
    }
}
