//! Spotting a recurrence in a table, without a proof.
//!
//! Many games without a period obey one equation for each residue r of some modulus m. Each is a
//! *line*, G(mk + r) = ak + b, or a *copy* of smaller piles, G(mk + r) = G(qk + t) + c. The last
//! piles fix a, b and c, and a few more rule out nearly every candidate.

use std::fmt;

use crate::error::Interrupt;
use crate::machine::pacer::Pacer;

const LARGEST_MODULUS: i64 = 32;

/// An equation that has been seen on fewer piles than this may be chance.
const FEWEST_PILES: i64 = 16;

/// A recurrence that was seen, but not proved. It displays as one line for each residue.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Recurrence {
    /// It holds from this pile to the end of the table.
    pub first_pile: u64,
    /// By residue.
    equations: Vec<Equation>,
}

/// The number `slope`·k + `offset`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Linear {
    slope: i64,
    offset: i64,
}

/// What G(`piles`) is, for each k.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Equation {
    piles: Linear,
    value: Value,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Value {
    Line(Linear),
    Copy { of: Linear, plus: i64 },
}

impl Recurrence {
    /// The recurrence with the least modulus that holds from the square root of the last pile on.
    /// `values` are those of the piles from 0.
    pub(super) fn of(values: &[u64], pacer: &mut Pacer) -> Result<Option<Self>, Interrupt> {
        for modulus in 2..=LARGEST_MODULUS {
            let Some(equations) = explain_all(modulus, values, pacer)? else { continue };
            let fails =
                |&pile: &i64| !equations[(pile % modulus) as usize].holds(pile / modulus, values);
            // The later piles have been checked.
            let first_pile = (0..(values.len() as i64 - 1).isqrt())
                .rfind(fails)
                .map_or(0, |pile| pile as u64 + 1);
            return Ok(Some(Self { first_pile, equations }));
        }
        Ok(None)
    }

    /// Whether a recurrence that was found in the first of `values` goes on to their end.
    pub(super) fn holds_on(&self, values: &[u64]) -> bool {
        let modulus = self.equations.len() as i64;
        let mut piles = (self.first_pile as i64..values.len() as i64).rev();
        piles.all(|pile| self.equations[(pile % modulus) as usize].holds(pile / modulus, values))
    }

    /// A pile up to `last`, which ends the table that was seen, and how much higher than its value
    /// that of `pile` is. Each copy shrinks the pile by a fixed share, so there are few.
    pub(super) fn reduce(&self, mut pile: u64, last: u64) -> (u64, i128) {
        let modulus = self.equations.len() as u64;
        let mut rise = 0;
        while pile > last {
            let k = pile / modulus;
            match self.equations[(pile % modulus) as usize].value {
                // Pile 0 has the value 0.
                Value::Line(line) => return (0, rise + line.at_any(k)),
                Value::Copy { of, plus } => {
                    // This was a smaller pile at the end of the table, and it rises more slowly.
                    pile = of.at_any(k) as u64;
                    rise += i128::from(plus);
                }
            }
        }
        (pile, rise)
    }
}

/// An equation for each residue of `modulus`, if each has one.
fn explain_all(
    modulus: i64,
    values: &[u64],
    pacer: &mut Pacer,
) -> Result<Option<Vec<Equation>>, Interrupt> {
    let mut equations = Vec::new();
    for residue in 0..modulus {
        let piles = Linear { slope: modulus, offset: residue };
        let Some(equation) = explain(piles, values, pacer)? else { return Ok(None) };
        pacer.spend(values.len() as u64 / modulus as u64)?;
        equations.push(equation);
    }
    Ok(Some(equations))
}

/// The simplest equation for `piles`: a line, or else the copy with the least q and then the least |t|.
fn explain(
    piles: Linear,
    values: &[u64],
    pacer: &mut Pacer,
) -> Result<Option<Equation>, Interrupt> {
    let Linear { slope: modulus, offset: residue } = piles;
    let last_pile = values.len() as i64 - 1;
    let first_k = (last_pile.isqrt() - residue + modulus - 1).div_euclid(modulus);
    let last_k = (last_pile - residue).div_euclid(modulus);
    if last_k - first_k + 1 < FEWEST_PILES {
        return Ok(None);
    }
    // A value is below 2^32 or at most its pile, so none of the arithmetic overflows.
    let value_at = |pile: i64| values[pile as usize] as i64;
    let last_value = value_at(piles.at(last_k));
    let slope = last_value - value_at(piles.at(last_k - 1));
    let line =
        (slope >= 0).then(|| Value::Line(Linear { slope, offset: last_value - slope * last_k }));
    let offsets = || (0..=modulus).flat_map(|distance| [distance, -distance]).skip(1);
    let sources =
        (1..modulus).flat_map(|slope| offsets().map(move |offset| Linear { slope, offset }));
    let sources = sources.filter(|of| (0..piles.at(last_k)).contains(&of.at(last_k)));
    let copies = sources.map(|of| Value::Copy { of, plus: last_value - value_at(of.at(last_k)) });
    // Where the values seldom change, most candidates fail at the same place, far from the end.
    let mut suspect = last_k;
    for value in line.into_iter().chain(copies) {
        let equation = Equation { piles, value };
        if !equation.holds(suspect, values) {
            continue;
        }
        let failing = (first_k..=last_k).rfind(|&k| !equation.holds(k, values));
        let Some(failing) = failing else { return Ok(Some(equation)) };
        pacer.spend((last_k - failing) as u64)?;
        suspect = failing;
    }
    Ok(None)
}

impl Linear {
    fn at(self, k: i64) -> i64 {
        self.slope * k + self.offset
    }

    fn at_any(self, k: u64) -> i128 {
        i128::from(self.slope) * i128::from(k) + i128::from(self.offset)
    }
}

impl Equation {
    fn holds(self, k: i64, values: &[u64]) -> bool {
        let pile = self.piles.at(k);
        let expected = match self.value {
            Value::Line(line) => line.at(k),
            Value::Copy { of, plus } if (0..pile).contains(&of.at(k)) => {
                values[of.at(k) as usize] as i64 + plus
            }
            Value::Copy { .. } => return false,
        };
        values[pile as usize] as i64 == expected
    }
}

impl fmt::Display for Linear {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.slope {
            0 => return write!(f, "{}", self.offset),
            1 => write!(f, "k")?,
            slope => write!(f, "{slope}k")?,
        }
        if self.offset == 0 { Ok(()) } else { write!(f, "{:+}", self.offset) }
    }
}

impl fmt::Display for Recurrence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.equations.iter().try_for_each(|Equation { piles, value }| match *value {
            Value::Line(line) => writeln!(f, "G({piles}) = {line}"),
            Value::Copy { of, plus: 0 } => writeln!(f, "G({piles}) = G({of})"),
            Value::Copy { of, plus: plus @ 1.. } => writeln!(f, "G({piles}) = G({of}) + {plus}"),
            Value::Copy { of, plus } => writeln!(f, "G({piles}) = G({of}) - {}", -plus),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn found(values: &[u64]) -> Option<(u64, String)> {
        let recurrence = Recurrence::of(values, &mut Pacer::new(&mut |_| Ok(()))).unwrap()?;
        Some((recurrence.first_pile, recurrence.to_string()))
    }

    /// Piles 0 to 8 have arbitrary values, and the others follow `next`.
    fn sequence(next: impl Fn(usize, &[u64]) -> u64) -> Vec<u64> {
        let mut values = vec![900, 500, 700, 100, 300, 800, 200, 600, 400];
        while values.len() <= 3000 {
            values.push(next(values.len(), &values));
        }
        values
    }

    #[test]
    fn each_form_is_found_and_spelled() {
        let values = sequence(|n, g| match (n % 5, n / 5) {
            (0, _) => 0,
            (1, k) => 4 * k as u64 - 1,
            (2, k) => g[2 * k + 1],
            (3, k) => g[k - 1] + 1,
            (_, k) => k as u64 + 2,
        });
        let spelled =
            "G(5k) = 0\nG(5k+1) = 4k-1\nG(5k+2) = G(2k+1)\nG(5k+3) = G(k-1) + 1\nG(5k+4) = k+2\n";
        assert_eq!(found(&values), Some((9, spelled.into())));
        let falling = sequence(|n, g| if n % 2 == 0 { g[n / 2] - 3 } else { g[n / 2] });
        assert_eq!(found(&falling), Some((9, "G(2k) = G(k) - 3\nG(2k+1) = G(k)\n".into())));
    }

    #[test]
    fn a_recurrence_that_breaks_late_or_is_seen_too_little_is_none() {
        let values = sequence(|n, g| if n % 2 == 0 { n as u64 / 2 } else { g[n / 2] });
        assert!(found(&values).is_some());
        for pile in [60, 1500, 2997, 2999, 3000] {
            let mut broken = values.clone();
            broken[pile] += 1;
            assert_eq!(found(&broken), None, "{pile}");
        }
        assert!((1..36).all(|len| found(&vec![0; len]).is_none()));
    }
}
