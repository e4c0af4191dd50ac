use super::*;

use crate::game::{Game, Kind};

fn table(isa: Isa, code: &str) -> BreakingTable {
    let Kind::Breaking(code) = code.parse::<Game>().unwrap().0 else { panic!("{code}") };
    BreakingTable::new(isa, code)
}

/// The value of the pile after `values` by the definition, read straight from the code's digits.
fn plain_value(code: &str, values: &[u32]) -> u32 {
    let digits = if code == "grundy" { "4".into() } else { code.replace('.', "") };
    let pile = values.len();
    let mut seen = vec![false; 1 << 16];
    for (take, digit) in digits.bytes().map(|digit| digit - b'0').enumerate().take(pile + 1) {
        let rest = pile - take;
        let leaves_whole = if rest == 0 { 1 } else { 2 };
        if digit & leaves_whole != 0 {
            seen[values[rest] as usize] = true;
        }
        if digit & 4 == 0 {
            continue;
        }
        let most = if code == "grundy" { rest.saturating_sub(1) / 2 } else { rest / 2 };
        for part in 1..=most {
            seen[(values[part] ^ values[rest - part]) as usize] = true;
        }
    }
    seen.iter().position(|&is_seen| !is_seen).unwrap() as u32
}

fn plain_table(code: &str, len: usize) -> Vec<u32> {
    let mut values = Vec::new();
    (0..len).for_each(|_| values.push(plain_value(code, &values)));
    values
}

fn grow(table: &mut BreakingTable, pile: usize) {
    table.grow(pile as u64, &mut Default::default(), &mut Pacer::new(&mut |_| Ok(()))).unwrap();
}

#[track_caller]
fn assert_matches(table: &BreakingTable, expected: &[u32]) {
    let len = table.cells.len().min(expected.len());
    let wrong = (0..len).find(|&pile| table.cells.get(pile) != expected[pile]);
    assert_eq!(wrong, None, "{} {:?}", table.code, table.isa);
    assert!(expected[..len].iter().all(|&value| value <= table.cells.largest));
}

#[test]
fn seeded_codes_match_the_definition_as_they_grow_in_steps() {
    let mut rng = fastrand::Rng::with_seed(60);
    let seeded: Vec<String> = (0..60)
        .map(|round| {
            let too_long = if round < 55 { 4 } else { 70 };
            let digits: String = (0..rng.usize(..too_long)).map(|_| rng.digit(8)).collect();
            format!("{}.{digits}{}", rng.choice([0, 0, 4]).unwrap(), rng.u8(1..8))
        })
        .collect();
    let named = ["grundy", "0.77", "0.007", "0.16", "0.56", "0.127", "0.376", "0.354", "0.106"];
    for code in named.into_iter().chain(seeded.iter().map(String::as_str)) {
        let len = if code.len() > 8 { 2500 } else { 6000 };
        let expected = plain_table(code, len);
        for isa in Isa::available() {
            let mut table = table(isa, code);
            for pile in [0, 1, 1023, 1024, 1500, len] {
                grow(&mut table, pile);
                assert!(table.cells.len() > pile);
            }
            assert_matches(&table, &expected);
        }
    }
}

#[test]
fn late_rare_values_and_values_past_a_byte_are_found() {
    for (code, len, largest) in [("0.6", 40_000, 256), ("grundy", 50_000, 128)] {
        let expected = plain_table(code, len);
        for isa in Isa::available() {
            let mut table = table(isa, code);
            grow(&mut table, len);
            assert_matches(&table, &expected);
            let rare = &table.sparse.as_ref().unwrap().rare;
            assert!(table.cells.largest >= largest && rare.last() > Some(&20_000), "{code}");
        }
    }
}

#[test]
fn any_space_gives_the_same_values_and_may_change_at_any_time() {
    let mut rng = fastrand::Rng::with_seed(61);
    for (code, take) in [("0.127", 3), ("grundy", 0), ("0.007", 3), ("0.6", 1)] {
        let expected = plain_table(code, 3000);
        for isa in Isa::available() {
            let mut table = table(isa, code);
            table.next_census = usize::MAX;
            for pile in (1000..3000).step_by(250) {
                grow(&mut table, pile);
                let space =
                    Space { mask: rng.u32(1..64), parity_of_take: rng.bool().then_some(take) };
                table.adopt(space, &Census::of(&table.cells).unwrap()).unwrap();
            }
            assert_matches(&table, &expected);
        }
    }
}

#[test]
fn the_census_finds_the_known_spaces() {
    // The published counts of rare piles include pile 0.
    for (code, with_parity, rare) in
        [("0.16", false, 53), ("0.56", false, 46), ("0.127", true, 693)]
    {
        let mut table = table(Isa::widest(), code);
        grow(&mut table, 70_000);
        let sparse = table.sparse.unwrap();
        assert_eq!(sparse.space.parity_of_take.is_some(), with_parity, "{code}");
        let zero = usize::from(!sparse.space.is_common(0, 0));
        assert_eq!(sparse.rare.len() + zero, rare, "{code}");
    }
}

/// Both games have a rare pile after a long streak, so a batch fails while the guesser is ahead.
/// Their tables are too long for the definition, which is checked where a fault would first show.
#[test]
fn late_and_distant_rare_piles_are_found_on_any_number_of_threads() {
    for (code, len, last_rare) in [("grundy", 100_000, 80_000), ("0.376", 1_200_000, 1_000_000)] {
        let mut steps = Vec::new();
        let tables = [1, 4].map(|threads| {
            let mut table = table(Isa::widest(), code);
            let mut threads = Threads::new(threads.try_into().ok());
            let go_on = &mut |_| Ok(());
            let mut pacer = Pacer::new(go_on);
            table.grow(len as u64, &mut threads, &mut pacer).unwrap();
            steps.push(pacer.spent());
            table
        });
        assert_eq!(steps[0], steps[1], "{code}");
        let [values, threaded] =
            [0, 1].map(|index| Vec::from_iter((0..len).map(|pile| tables[index].cells.get(pile))));
        assert!(values == threaded, "{code}");
        let rare = &tables[1].sparse.as_ref().unwrap().rare;
        assert!(rare.windows(2).any(|pair| pair[1] - pair[0] > 20_000), "{code}");
        assert!(rare.last() > Some(&last_rare), "{code}");
        let late = rare.iter().rev().take(5).flat_map(|&pile| pile - 3..pile + 20);
        for pile in late.chain(len - 100..len) {
            assert_eq!(values[pile], plain_value(code, &values[..pile]), "{code} at {pile}");
        }
    }
}

/// The values of 0.376 first depend on a distant pile in this range.
#[test]
fn splits_with_a_distant_pile_match_the_definition() {
    let piles = 136_000..138_000;
    let mut table = table(Isa::widest(), "0.376");
    grow(&mut table, piles.end);
    let values = Vec::from_iter((0..piles.end).map(|pile| table.cells.get(pile)));
    for pile in piles {
        assert_eq!(values[pile], plain_value("0.376", &values[..pile]), "at {pile}");
    }
}

#[test]
fn a_lone_late_rare_pile_does_not_lengthen_the_stored_sets() {
    let mut table = table(Isa::widest(), "0.16");
    grow(&mut table, 300_000);
    let Sparse { space, rare, .. } = table.sparse.unwrap();
    let memory_with = |late: &[usize]| {
        let mut guesser = Guesser::new(&table.code, space, &rare, &table.cells);
        late.iter().for_each(|&pile| guesser.add_rare(pile, 0));
        guesser.catch_up(&table.cells, BATCH).unwrap();
        guesser.memory()
    };
    assert_eq!(memory_with(&[290_000]), memory_with(&[]));
    let many = Vec::from_iter(290_000..290_020);
    assert!(memory_with(&many) > memory_with(&[]));
}
