//! Splitting a rule into words, numbers and marks, and spelling them again with standard spacing.

use winnow::combinator::{alt, preceded, repeat};
use winnow::error::EmptyError;
use winnow::stream::LocatingSlice;
use winnow::token::{any, take_while};
use winnow::{Parser, Result};

use super::syntax::Comparison;
use crate::game::names::known_name;

pub(super) const KEYWORDS: [&str; 9] =
    ["take", "leave", "for", "in", "if", "and", "or", "not", "of"];
pub(super) const LISTS: [&str; 2] = ["divisors", "digits"];
pub(super) const FUNCTIONS: [&str; 5] = ["gcd", "sqrt", "min", "max", "sum"];
pub(super) const OPERATORS: [&str; 9] = ["+", "-", "*", "/", "%", "^", "&", "|", "xor"];

#[derive(Clone, Copy, Debug)]
pub(super) struct Token<'a> {
    /// In its usual spelling, so `**` is `^`.
    pub(super) text: &'a str,
    /// The byte of the rule at which it starts.
    pub(super) start: usize,
}

type Text<'a> = LocatingSlice<&'a str>;

/// If `text` starts with the word `take` or `leave`: whether it is `take`, and what follows it.
pub(crate) fn after_verb(text: &str) -> Option<(bool, &str)> {
    let (verb, rest) = text.split_at(text.find(|c: char| !c.is_alphabetic()).unwrap_or(text.len()));
    let is_take = verb.eq_ignore_ascii_case("take");
    (is_take || verb.eq_ignore_ascii_case("leave")).then_some((is_take, rest))
}

/// The tokens of a lower-case rule. A character that no rule may hold is a token too, so that
/// the parser can say what could stand there.
pub(super) fn tokens(rule: &str) -> Vec<Token<'_>> {
    let token = alt((
        set_name,
        word,
        take_while(1.., '0'..='9'),
        alt(("//".value("/"), "**".value("^"), "==", "=".value("=="), "!=", "<=", ">=", "..")),
        // These are no part of the language, but a hint needs them whole.
        alt(("&&", "||")),
        any.take(),
    ));
    let token = token.with_span().map(|(text, span)| Token { text, start: span.start });
    let mut all = repeat(0.., preceded(take_while(0.., char::is_whitespace), token));
    all.parse_next(&mut Text::new(rule)).unwrap_or_default()
}

fn word<'a>(text: &mut Text<'a>) -> Result<&'a str, EmptyError> {
    let later = |c: char| c.is_alphanumeric() || c == '_';
    (take_while(1.., char::is_alphabetic), take_while(0.., later)).take().parse_next(text)
}

/// A name with the hyphens and the offset that `--game` allows, as in `odd-prime-1`.
fn set_name<'a>(text: &mut Text<'a>) -> Result<&'a str, EmptyError> {
    let start =
        alt(("powers-of", "power-of", word.verify(|word: &str| known_name(word).is_some())));
    let later = |c: char| c.is_alphanumeric() || "-+_".contains(c);
    (start, take_while(0.., later)).take().parse_next(text)
}

/// The tokens with a space around each keyword, comparison and `xor`, and after `,` and `;`.
pub(super) fn spell(tokens: &[Token]) -> String {
    let mut spelling = String::new();
    let mut previous = "(";
    let mut previous_is_spaced = false;
    for &Token { text, .. } in tokens {
        // Anywhere but after a number, `xor` is a name like any other.
        let follows_number = !previous_is_spaced
            && previous.ends_with(|c: char| c.is_alphanumeric() || "_)".contains(c));
        let is_spaced = KEYWORDS.contains(&text)
            || Comparison::spelled(text).is_some()
            || text == "xor" && follows_number;
        if is_spaced && previous != "(" || previous_is_spaced || [",", ";"].contains(&previous) {
            spelling.push(' ');
        }
        spelling += text;
        previous = text;
        previous_is_spaced = is_spaced;
    }
    spelling
}
