//! Reading a game's spelling.

use std::str::FromStr;

use super::{Family, Game};
use crate::interval::Interval;
use crate::number::{self, Flaw};
use crate::quote::quote;

/// Why a game was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct GameError(Cause);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
enum Cause {
    #[error("the game has no takes")]
    Empty,
    #[error("a take of 0 is not allowed, since play would never end")]
    Zero,
    #[error("the take {0} {1}")]
    Take(String, Flaw),
    #[error("the range {0} is empty: it needs both ends, as in 1..10")]
    OpenRange(String),
    #[error("the range {0} is reversed, so it is empty")]
    Reversed(String),
    #[error("{0} needs a base of 2 or more, as in powers-of-2")]
    Base(String),
    #[error("unknown game {0}; the nearest name is '{1}'")]
    Unknown(String, &'static str),
    #[error("{0}: a file of takes can only be the whole of --game on the command line")]
    File(String),
}

impl FromStr for Game {
    type Err = GameError;

    fn from_str(text: &str) -> Result<Self, GameError> {
        Self::parse(text).map(|(game, _)| game)
    }
}

impl Game {
    /// The game, and the first of its numbers that looks rounded.
    pub(crate) fn parse(text: &str) -> Result<(Self, Option<&str>), GameError> {
        let text = text.trim();
        let inside = |(open, close)| text.strip_prefix(open)?.strip_suffix(close);
        let text =
            [('[', ']'), ('{', '}'), ('(', ')')].into_iter().find_map(inside).unwrap_or(text);
        let mut parser = Parser::default();
        for part in text.split([',', ' ', '\t']).filter(|part| !part.is_empty()) {
            // Alone these are harmless leading zeros; after a comma they are `1,050`.
            if !parser.listed.is_empty() && part.starts_with('0') && number::is_later_group(part) {
                return Err(GameError(Cause::Take(quote(text), Flaw::Grouped)));
            }
            parser.add(part).map_err(GameError)?;
        }
        Ok((Self::checked(parser.families, parser.listed)?, parser.rounded))
    }

    pub(super) fn checked(families: Vec<Family>, listed: Vec<Interval>) -> Result<Self, GameError> {
        if families.is_empty() && listed.is_empty() {
            return Err(GameError(Cause::Empty));
        }
        if listed.iter().any(|run| run.first == 0) {
            return Err(GameError(Cause::Zero));
        }
        Ok(Self::union(families, listed))
    }
}

#[derive(Default)]
struct Parser<'a> {
    families: Vec<Family>,
    listed: Vec<Interval>,
    rounded: Option<&'a str>,
}

impl<'a> Parser<'a> {
    fn add(&mut self, part: &'a str) -> Result<(), Cause> {
        if part.starts_with('@') {
            return Err(Cause::File(quote(part)));
        }
        if part.starts_with(char::is_alphabetic) {
            let family = self.family(part)?;
            self.families.push(family);
            return Ok(());
        }
        let (first, last) = part.split_once("..").unwrap_or((part, part));
        if first.is_empty() || last.is_empty() {
            return Err(Cause::OpenRange(quote(part)));
        }
        let run = Interval::new(self.number(first)?, self.number(last)?);
        if run.first > run.last {
            return Err(Cause::Reversed(quote(part)));
        }
        self.listed.push(run);
        Ok(())
    }

    fn number(&mut self, text: &'a str) -> Result<u64, Cause> {
        let number = number::parse(text).map_err(|flaw| Cause::Take(quote(text), flaw))?;
        self.rounded = self.rounded.or(number.rounded.then_some(text));
        Ok(number.value)
    }

    fn family(&mut self, part: &'a str) -> Result<Family, Cause> {
        // No name is longer, and the search for the nearest one is quadratic.
        let name: String = part.chars().take(32).map(|c| c.to_ascii_lowercase()).collect();
        if let Some(prefix) = ["powers-of-", "power-of-"].iter().find(|p| name.starts_with(*p)) {
            let base = self.number(&part[prefix.len()..]).ok().filter(|&base| base >= 2);
            return base.map(Family::Powers).ok_or_else(|| Cause::Base(quote(part)));
        }
        let singular = name.strip_suffix('s').unwrap_or(&name);
        if let Some(&(_, family)) = Family::NAMED.iter().find(|(known, _)| *known == singular) {
            return Ok(family);
        }
        let names = Family::NAMED.iter().map(|&(known, _)| known).chain(["powers-of-B"]);
        let nearness = |known: &&str| (strsim::jaro_winkler(known, &name) * 1e6) as u32;
        Err(Cause::Unknown(quote(part), names.max_by_key(nearness).unwrap_or("prime")))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_become_canonical() {
        for (text, canonical) in [
            ("PRIMES", "prime"),
            ("7,5,2,5", "2,5,7"),
            ("{2, 5, 7}", "2,5,7"),
            ("1..2", "1,2"),
            ("3,1,2,9..11,10..12", "1..3,9..12"),
            ("1..3,Cubes,square", "square,cube,1..3"),
            ("1,prime", "prime,1"),
            ("Power-of-1e1", "powers-of-10"),
            ("1..1e18", "1..1000000000000000000"),
            ("2^64-1,2^64-2", "18446744073709551614,18446744073709551615"),
        ] {
            let game: Game = text.parse().unwrap();
            assert_eq!(game.to_string(), canonical);
            assert_eq!(canonical.parse(), Ok(game));
        }
    }

    #[test]
    fn refusals_name_the_part() {
        for (text, expected) in [
            ("", "no takes"),
            ("0,1", "take of 0"),
            ("0..5", "take of 0"),
            ("5..2", "'5..2' is reversed"),
            ("1..", "'1..' is empty"),
            ("clasic", "'classic'"),
            ("fib", "'fibonacci'"),
            ("powers-of-1", "base"),
            ("2,-3", "'-3' is negative"),
            ("1,050", "thousands"),
            ("prime,@s", "'@s'"),
        ] {
            let message = text.parse::<Game>().unwrap_err().to_string();
            assert!(message.contains(expected), "{text}: {message}");
        }
    }

    #[test]
    fn families_have_their_known_terms() {
        for (name, expected) in [
            ("prime", &[2, 3, 5, 7, 11, 13, 17, 19, 23, 29][..]),
            ("classic", &[1, 2, 3]),
            ("square", &[1, 4, 9, 16, 25]),
            ("cube", &[1, 8, 27]),
            ("triangular", &[1, 3, 6, 10, 15, 21, 28]),
            ("fibonacci", &[1, 2, 3, 5, 8, 13, 21]),
            ("factorial", &[1, 2, 6, 24]),
            ("powers-of-3", &[1, 3, 9, 27]),
        ] {
            let game: Game = name.parse().unwrap();
            assert_eq!((0..=30).filter(|&take| game.allows(take)).collect::<Vec<_>>(), expected);
            let runs = game.takes_to(crate::vector::Isa::widest(), 30).unwrap();
            assert_eq!(crate::interval::numbers(&runs, 30).collect::<Vec<_>>(), expected);
            assert_eq!(game.smallest_take(), expected[0]);
            assert!(!game.allows(u64::MAX));
        }
        assert!("fibonacci".parse::<Game>().unwrap().allows(12_200_160_415_121_876_738));
        assert!("triangular".parse::<Game>().unwrap().allows(18_446_744_070_963_499_500));
    }
}
