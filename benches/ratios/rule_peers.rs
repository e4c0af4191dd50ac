//! The loops that a contestant would compile for games whose moves depend on the pile.

use std::collections::HashMap;
use std::io::Write;

use anyhow::{Context, Result, bail};

use super::peers::print_counts;

/// Prints what `table --format counts` does. `game` is `divisors`, `coprime` or `stripes`.
pub fn counts(game: &str, last: usize) -> Result<()> {
    match game {
        "divisors" => table(last, |pile, values, seen| {
            for divisor in
                (1..=pile.isqrt()).filter(|&divisor| (pile as u32).is_multiple_of(divisor as u32))
            {
                seen[values[pile - divisor]] = pile;
                seen[values[pile - pile / divisor]] = pile;
            }
        }),
        "coprime" => table(last, |pile, values, seen| {
            for take in (1..=pile).filter(|&take| gcd(take as u32, pile as u32) == 1) {
                seen[values[pile - take]] = pile;
            }
        }),
        "stripes" => table(last, |pile, values, seen| {
            seen[values[pile - 1]] = pile;
            for part in 0..pile / 2 {
                seen[values[part] ^ values[pile - 2 - part]] = pile;
            }
        }),
        _ => bail!("no loop for {game}"),
    }
}

fn gcd(a: u32, b: u32) -> u32 {
    if b == 0 { a } else { gcd(b, a % b) }
}

/// `mark` is given a pile and the values below it, and marks its options with that pile.
fn table(last: usize, mark: impl Fn(usize, &[usize], &mut [usize])) -> Result<()> {
    let mut values = vec![0];
    let mut seen = vec![0; 2 * last + 2];
    for pile in 1..=last {
        mark(pile, &values, &mut seen);
        values.push(seen.iter().position(|&mark| mark != pile).context("no mex")?);
    }
    print_counts(values)
}

/// Prints what `table -g kayles --misere --format losing` does, by a search with a hash map.
pub fn misere_kayles(last: u8) -> Result<()> {
    let mut known = HashMap::from([(Vec::new(), true)]);
    for pile in (1..=last).filter(|&pile| !wins(vec![pile], &mut known)) {
        writeln!(std::io::stdout(), "{pile}")?;
    }
    Ok(())
}

fn wins(piles: Vec<u8>, known: &mut HashMap<Vec<u8>, bool>) -> bool {
    if let Some(&wins) = known.get(&piles) {
        return wins;
    }
    let is_won = has_winning_move(&piles, known);
    known.insert(piles, is_won);
    is_won
}

fn has_winning_move(piles: &[u8], known: &mut HashMap<Vec<u8>, bool>) -> bool {
    for (index, &pile) in piles.iter().enumerate() {
        // The piles are sorted, and equal piles have the same moves.
        if index > 0 && piles[index - 1] == pile {
            continue;
        }
        for take in 1..=pile.min(2) {
            let rest = pile - take;
            for part in 0..=rest / 2 {
                let mut after =
                    [&piles[..index], &[part, rest - part], &piles[index + 1..]].concat();
                after.retain(|&pile| pile > 0);
                after.sort_unstable();
                if !wins(after, known) {
                    return true;
                }
            }
        }
    }
    false
}
