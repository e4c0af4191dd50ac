//! The names of games and of sets, as people spell them.

use super::breaking;
use super::error::Cause;
use super::readings::Readings;
use super::takes::family::{Family, NAMES, Name};
use crate::text::number::{self, Flaw};
use crate::text::quote::quote;
use crate::text::slip::{LONGEST_NAME, meant};

/// A set moved further would cost more to set up than its spelling is long.
const LARGEST_OFFSET: u64 = 1_000_000_000;

/// Other names by which people know the games.
const ALIASES: [(&str, &str); 3] =
    [("prime-nim", "prime"), ("classic-nim", "classic"), ("grundys-game", "grundy")];

pub(super) fn all() -> impl Iterator<Item = &'static str> {
    let sets = NAMES.iter().map(|set| set.spelling);
    let breaking_games = breaking::NAMES.iter().map(|&(name, _)| name);
    sets.chain(breaking_games)
}

/// The named set that `part` spells.
pub(super) fn family(part: &str) -> Result<Family, Cause> {
    let number = |text: &str| match number::parse(text) {
        Err(flaw @ Flaw::Rounded(_)) => Err(Cause::Take(text.into(), flaw)),
        parsed => Ok(parsed.ok()),
    };
    if let Some(base) = strip_word(part, "powers-of-").or(strip_word(part, "power-of-")) {
        return match number(base)? {
            Some(base @ 2..) => Ok(Family::new(Name::Powers(base), 0)),
            _ => Err(Cause::Base(quote(part))),
        };
    }
    let (name, offset) = split_offset(part);
    let known = known_name(name).ok_or_else(|| unknown(name))?;
    let Some(set) = NAMES.iter().find(|set| set.spelling == known) else {
        return Err(Cause::NotAlone(quote(known)));
    };
    let name = set.name;
    let Some((sign, size)) = offset.split_at_checked(1) else {
        return Ok(Family::new(name, 0));
    };
    let size = number(size)?.filter(|&size| size <= LARGEST_OFFSET);
    let size = i128::from(size.ok_or_else(|| Cause::Offset(quote(part)))?);
    Ok(Family::new(name, if sign == "-" { -size } else { size }))
}

/// The readings of `part`, if the distance that moves its `family` has a sign of its own.
/// In `square-10^2+1` that sign belongs to the distance, where algebra would give −99.
pub(super) fn doubt_on_distance(part: &str, family: Family) -> Option<Readings> {
    let (name, offset) = split_offset(part);
    let name = known_name(name)?;
    let (sign, distance) = offset.split_at_checked(1)?;
    let (term, addend) = number::split_offset(distance);
    if addend.is_empty() {
        return None;
    }
    let doubt =
        format!("in {}, everything after the first {sign} is read as one number", quote(part));
    let readings =
        Readings::new(doubt, "shift the set by that number", format!("{name}{:+}", family.offset));
    match number::parse(term) {
        Ok(term) if sign == "-" => {
            let by_algebra = -2 * i128::from(term) - family.offset;
            Some(readings.or("apply the signs from left to right", format!("{name}{by_algebra:+}")))
        }
        // After a plus, both readings are the same game.
        _ => (sign == "-").then_some(readings),
    }
}

/// What follows `prefix`, in any letter case.
pub(super) fn strip_word<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix).then_some(rest)
}

/// Splits `odd-prime-1` before the sign of its number.
pub(super) fn split_offset(part: &str) -> (&str, &str) {
    let is_sign = |pair: &[u8]| matches!(pair[0], b'+' | b'-') && pair[1].is_ascii_digit();
    let sign_at = part.as_bytes().windows(2).position(is_sign);
    part.split_at(sign_at.unwrap_or(part.len()))
}

/// The canonical name that `word` spells.
pub(super) fn known_name(word: &str) -> Option<&'static str> {
    let mut names = all().map(|name| (name, name)).chain(ALIASES);
    names.find(|(spelling, _)| spells(word, spelling)).map(|(_, name)| name)
}

/// Whether `word` is `name`, whatever the letter case, the hyphens and apostrophes, or a plural.
pub(super) fn spells(word: &str, name: &str) -> bool {
    fn letters(word: &str) -> impl Iterator<Item = char> {
        word.chars().filter(|c| !"-_'’".contains(*c)).map(|c| c.to_ascii_lowercase())
    }
    // `prime-` more likely lacks its number than has a stray hyphen, so it is no name.
    if word.len() > LONGEST_NAME || !word.starts_with(char::is_alphabetic) || word.ends_with('-') {
        return false;
    }
    let singular = word.strip_suffix(['s', 'S']).unwrap_or(word);
    [word, singular].iter().any(|form| letters(form).eq(letters(name)))
}

/// The name that two words spell together, as "Prime Nim" and "odd prime" do.
pub(super) fn two_word_name(first: &str, second: &str) -> Option<&'static str> {
    let is_word = |word: &str| word.len() < LONGEST_NAME && word.starts_with(char::is_alphabetic);
    if !is_word(first) || !is_word(second) {
        return None;
    }
    known_name(&format!("{first}-{second}"))
}

fn unknown(word: &str) -> Cause {
    let name: String = word.chars().take(LONGEST_NAME).flat_map(char::to_lowercase).collect();
    if name.contains("misere") || name.contains("misère") {
        return Cause::Misere(quote(word));
    }
    if name == "add" {
        return Cause::Adds(quote(word));
    }
    if ["wythoff", "staircase"].iter().any(|game| name.starts_with(game)) {
        return Cause::SeveralPiles(quote(word));
    }
    match meant(word, all().chain(["powers-of-B"])) {
        Some(name) => Cause::Misspelt(quote(word), name),
        None => Cause::Unknown(quote(word)),
    }
}
