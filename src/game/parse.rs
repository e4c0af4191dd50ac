//! Reading a game's spelling: a rule, or parts with commas or spaces between them.

use std::str::FromStr;
use std::time::Instant;

use super::breaking::{self, Breaking};
use super::error::{Cause, GameError};
use super::kinds::{Game, Kind};
use super::names::{
    doubt_on_distance, family, known_name, spells, split_offset, strip_word, two_word_name,
};
use super::readings::Readings;
use super::rule::{Rule, after_verb};
use super::takes::family::{Family, Name};
use super::takes::set::Parts;
use crate::interval::Interval;
use crate::machine::memory;
use crate::text::number::{self, Flaw};
use crate::text::quote::quote;

/// Bounds on the spellings whose cost would otherwise grow faster than their length.
const MOST_MOVED_SETS: usize = 64;
const MOST_DIGITS: usize = 256;

impl FromStr for Game {
    type Err = GameError;

    fn from_str(text: &str) -> Result<Self, GameError> {
        Self::parse(text, None)
    }
}

impl Game {
    /// The names that stand for a game by themselves, such as `prime` and `kayles`.
    pub fn names() -> impl Iterator<Item = &'static str> {
        super::names::all()
    }

    /// Like [`str::parse`], but setting the game up must end by `deadline`.
    ///
    /// # Errors
    /// If the text spells no game, or may mean two; or if [the time runs out](GameError::is_timeout).
    pub fn parse(text: &str, deadline: Option<Instant>) -> Result<Self, GameError> {
        let mut parsed = Self::parse_any(text.trim(), deadline);
        if let Err(Cause::TwoReadings(readings)) = &mut parsed {
            settle(&mut readings.literal, deadline, |next| next.literal);
            if let Some((_, spelling)) = &mut readings.other {
                settle(spelling, deadline, |next| next.other.map_or(next.literal, |other| other.1));
            }
        }
        parsed.map_err(GameError)
    }

    /// The game of a spelling in a stored file. That was written to the letter, so it is read so.
    pub(crate) fn stored_as(spelling: &str) -> Option<Self> {
        let mut spelling = spelling.to_owned();
        loop {
            match Self::parse_any(&spelling, None) {
                Err(Cause::TwoReadings(readings)) => spelling = readings.literal,
                parsed => return parsed.ok(),
            }
        }
    }

    fn parse_any(text: &str, deadline: Option<Instant>) -> Result<Self, Cause> {
        let Some((_, rest)) = after_verb(text) else {
            return Self::parse_parts(text, deadline).map_err(|cause| with_advice(text, cause));
        };
        if rest.is_empty() {
            return Err(Cause::BareVerb(quote(text)));
        }
        if let Some(set) = Self::set_after_take(text, deadline)? {
            return Ok(set);
        }
        let rule = Rule::parse(text)?;
        // A rule's canonical spelling may be that of a set, as for `take 2**3`. Then it is taken as
        // that set, so that the spelling reads back as the same game.
        let set = Self::set_after_take(&rule.to_string(), deadline)?;
        Ok(set.unwrap_or_else(|| Self(Kind::Rule(rule.into()))))
    }

    /// The game of a rule like `take 1, 2`, in which all after `take` spells a set of takes.
    fn set_after_take(text: &str, deadline: Option<Instant>) -> Result<Option<Self>, Cause> {
        let Some((true, rest)) = after_verb(text) else { return Ok(None) };
        match Self::parse_parts(rest.trim(), deadline) {
            Ok(game) if game.is_subtraction() => match doubt_on_spaced_plus(rest) {
                Some(readings) => Err(readings.into()),
                None => Ok(Some(game)),
            },
            // As a rule, these would fail too, and with a worse message.
            Err(
                cause
                @ (Cause::TimedOut | Cause::TwoReadings(_) | Cause::Take(_, Flaw::Rounded(_))),
            ) => Err(cause),
            _ => Ok(None),
        }
    }

    fn parse_parts(text: &str, deadline: Option<Instant>) -> Result<Self, Cause> {
        // `0,77` and `4,07` make no sense as takes: they hold a 0, or a number padded with one.
        if let Some(code) = with_decimal_point(text)
            && (code.starts_with('0') || code.starts_with("4.0"))
        {
            return Err(Cause::DecimalComma(quote(text), code));
        }
        let text = without_brackets(text);
        if let Some(readings) = doubt_on_whole(text) {
            return Err(readings.into());
        }
        Parser::default().game(text, deadline)
    }
}

/// Lets `choose` settle the later doubts in a `spelling` too, so that a hint with it is complete.
fn settle(spelling: &mut String, deadline: Option<Instant>, choose: fn(Readings) -> String) {
    const MOST_DOUBTS: usize = 16;

    for _ in 0..MOST_DOUBTS {
        let Err(Cause::TwoReadings(next)) = Game::parse_any(spelling, deadline) else { return };
        *spelling = choose(*next);
    }
}

/// The readings of `text`, if people mean two games by the whole of it.
fn doubt_on_whole(text: &str) -> Option<Readings> {
    if spells(text, "treblecross") {
        let doubt = "Treblecross is numbered in two ways: a row of 6 cells is a pile of 6, or in the books a pile of 8";
        let readings = Readings::new(doubt, "give each row as its number of cells plus 2", "0.007");
        return Some(readings.or("give each row as its number of cells", "0.11337"));
    }
    let is_four = text.strip_prefix("4.0")?.bytes().all(|digit| digit == b'0');
    let as_code = "leave a and n-a for a in 1..n-1";
    is_four.then(|| {
        Readings::new("4.0 could be an octal code, or the number 4", "always take 4", "4")
            .or("play the octal game, which splits a pile", as_code)
    })
}

/// The readings of the takes `list`, if a part is like `1..2 +3`. That is two parts of a set, but
/// looks like a sum.
fn doubt_on_spaced_plus(list: &str) -> Option<Readings> {
    let respaced = |part: &str| part.split_whitespace().collect::<Vec<_>>().join(" ");
    let list = list.split(',').map(respaced).collect::<Vec<_>>().join(",");
    let with_plus_as = |mark: &str| format!("take {}", list.replace(" +", mark));
    let doubt = "a + with a space before it could start a new take, or be a sum";
    list.contains(" +").then(|| {
        Readings::new(doubt, "start a new take", with_plus_as(","))
            .or("add the numbers", with_plus_as("+"))
    })
}

/// `cause`, unless `text` would be a rule about the pile if `take` stood before it.
fn with_advice(text: &str, cause: Cause) -> Cause {
    let has_pile =
        text.split(|c: char| !c.is_alphanumeric()).any(|word| word.eq_ignore_ascii_case("n"));
    if !has_pile {
        return cause;
    }
    match Rule::parse(&format!("take {text}")) {
        Ok(rule) => Cause::NoVerb(quote(text), rule.to_string()),
        Err(two_readings @ Cause::TwoReadings(_)) => two_readings,
        Err(_) => cause,
    }
}

/// The octal code that `4,07` is where a comma is the decimal point.
pub(crate) fn with_decimal_point(text: &str) -> Option<String> {
    let (first, later) = text.split_once(',')?;
    let code = format!("{first}.{later}");
    (!first.is_empty() && matches!(breaking_game(&code), Ok(Some(_)))).then_some(code)
}

/// The inside of `{2,3}`, and of the textbooks' `S(2,3)`, `S({2,3})` and `S = {2,3}`.
fn without_brackets(text: &str) -> &str {
    fn inside(text: &str) -> Option<&str> {
        let strip = |(open, close)| text.strip_prefix(open)?.strip_suffix(close);
        [('[', ']'), ('{', '}'), ('(', ')')].into_iter().find_map(strip).map(str::trim)
    }
    let after_s = text.strip_prefix(['S', 's']).map(|rest| rest.trim_start_matches([' ', '=']));
    match after_s.and_then(inside) {
        Some(list) => inside(list).unwrap_or(list),
        None => inside(text).unwrap_or(text),
    }
}

/// One part of the spelling of a set of takes, without its `no-`.
enum Part {
    Family(Family),
    Listed(Interval),
}

#[derive(Default)]
struct Parser<'a> {
    given: Parts,
    excepted: Parts,
    /// A take-and-break game among the parts, as it was spelled.
    breaking: Option<(Breaking, &'a str)>,
    parts: usize,
    moved_sets: usize,
    /// The first moved set whose distance has two readings.
    doubt: Option<(&'a str, Readings)>,
}

impl<'a> Parser<'a> {
    fn game(&mut self, text: &'a str, deadline: Option<Instant>) -> Result<Game, Cause> {
        for phrase in text.split(',') {
            let mut words = phrase.split([' ', '\t']).filter(|word| !word.is_empty()).peekable();
            let mut previous = None;
            while let Some(mut word) = words.next() {
                // Alone these are harmless leading zeros; after a comma they are `1,050`.
                let follows_number = self.given.listed.len() + self.excepted.listed.len() > 0;
                if follows_number && word.starts_with('0') && number::is_later_group(word) {
                    return Err(Cause::Take(text.into(), Flaw::Grouped));
                }
                if let Some(name) = words.peek().and_then(|next| two_word_name(word, next)) {
                    word = name;
                    words.next();
                }
                self.add(word)?;
                if let Some(previous) = previous {
                    check_spaced(previous, word)?;
                }
                previous = Some(word);
            }
        }
        if let Some((code, spelling)) = self.breaking.take() {
            if self.parts > 1 {
                return Err(Cause::NotAlone(quote(spelling)));
            }
            return Ok(Game(Kind::Breaking(code.into())));
        }
        if let Some((part, readings)) = self.doubt.take() {
            let start = text.find(part).unwrap_or(0);
            return Err(readings.within(text, start..start + part.len()).into());
        }
        let given = std::mem::take(&mut self.given);
        let excepted = std::mem::take(&mut self.excepted);
        Game::subtraction(given, excepted, deadline)
    }

    fn add(&mut self, word: &'a str) -> Result<(), Cause> {
        self.parts += 1;
        if word.starts_with('@') {
            return Err(Cause::File(quote(word)));
        }
        if let Some(code) = breaking_game(word)? {
            self.breaking = Some((code, word));
            return Ok(());
        }
        let exception = strip_word(word, "no-");
        let part = self.part(exception.unwrap_or(word))?;
        let side = if exception.is_some() { &mut self.excepted } else { &mut self.given };
        match part {
            Part::Family(family) => memory::push(&mut side.families, family)?,
            Part::Listed(interval) => memory::push(&mut side.listed, interval)?,
        }
        Ok(())
    }

    fn part(&mut self, text: &'a str) -> Result<Part, Cause> {
        if text.starts_with(char::is_alphabetic) {
            return Ok(Part::Family(self.family(text)?));
        }
        // An endless range, such as `3..`, is the set `nim` moved up.
        if let Some(first) = text.strip_suffix("..")
            && !first.is_empty()
        {
            let below = take(first)?.checked_sub(1).ok_or(Cause::Zero)?;
            return Ok(Part::Family(Family::new(Name::Nim, below.into())));
        }
        Ok(Part::Listed(interval(text)?))
    }

    fn family(&mut self, part: &'a str) -> Result<Family, Cause> {
        let family = family(part)?;
        if self.doubt.is_none() {
            self.doubt = doubt_on_distance(part, family).map(|readings| (part, readings));
        }
        if family.offset != 0 {
            self.moved_sets += 1;
        }
        if self.moved_sets > MOST_MOVED_SETS {
            return Err(Cause::TooManyMoved(MOST_MOVED_SETS));
        }
        Ok(family)
    }
}

fn interval(part: &str) -> Result<Interval, Cause> {
    let (first, last) = part.split_once("..").unwrap_or((part, part));
    if part.starts_with("..") {
        return Err(Cause::NoStart(quote(part)));
    }
    if let Some((from, to)) = part.split_once(['-', '–'])
        && let (Ok(from), Ok(to)) = (from.parse::<u64>(), to.parse::<u64>())
    {
        let (first, last) = (from.min(to).max(1), from.max(to).max(1));
        return Err(Cause::Dash(quote(part), format!("{first}..{last}")));
    }
    let interval = Interval::new(take(first)?, take(last)?);
    if interval.first > interval.last {
        return Err(Cause::Reversed(quote(part)));
    }
    Ok(interval)
}

fn take(text: &str) -> Result<u64, Cause> {
    number::parse(text).map_err(|flaw| Cause::Take(text.into(), flaw))
}

/// Refuses two parts that, with only a space between them, more likely mean something else than
/// their union: "Fibonacci Nim", "odd squares", `1.. 10`.
fn check_spaced(first: &str, second: &str) -> Result<(), Cause> {
    if first.ends_with("..") && second.starts_with(|c: char| c.is_ascii_digit()) {
        return Err(Cause::SpacedRange(quote(first), quote(second)));
    }
    let is_name =
        |word: &str| word.starts_with(char::is_alphabetic) && strip_word(word, "no-").is_none();
    // These read as adjectives, or name a game of their own after another name.
    let changes_its_neighbour = |word: &str| {
        let name = known_name(split_offset(word).0).unwrap_or_default();
        ["nim", "odd", "composite", "squarefree", "semiprime", "lucas", "pentagonal"]
            .contains(&name)
    };
    if is_name(first) && is_name(second) && [first, second].into_iter().any(changes_its_neighbour) {
        return Err(Cause::Compound(quote(first), quote(second)));
    }
    Ok(())
}

/// The take-and-break game that `word` names or is the code of.
fn breaking_game(word: &str) -> Result<Option<Breaking>, Cause> {
    let known = known_name(word);
    let code = match breaking::NAMES.into_iter().find(|&(name, _)| Some(name) == known) {
        Some((_, code)) => code,
        None => word,
    };
    if code == "grundy" {
        return Ok(Some(Breaking::grundy()));
    }
    let Some((first @ ("" | "0" | "4"), later)) = code.split_once('.') else { return Ok(None) };
    // Without a later digit above 0, it is a number like `4.0`.
    let later = later.trim_end_matches('0');
    if !number::is_digits(later) {
        return Ok(None);
    }
    if later.contains(['8', '9']) || later.len() > MOST_DIGITS {
        return Err(Cause::Octal(quote(word), MOST_DIGITS));
    }
    let first = if first == "4" { 4 } else { 0 };
    let digits = [first].into_iter().chain(later.bytes().map(|digit| digit - b'0'));
    Ok(Some(Breaking::octal(digits.collect())))
}
