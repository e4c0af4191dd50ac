//! The parts of a rule that are sound, but more likely meant as something else.
//!
//! The parser hands each part over with its text, and gets the readings of that text back.

use super::cut::Bounds;
use super::span::Span;
use super::syntax::{Choice, Clause, Comprehension, Item, Number, Operator, SLOTS};
use super::tokens::{Token, tokens};
use super::wide::Wide;
use crate::game::readings::Readings;
use crate::text::quote::quote;

/// `1-3`, `3..1` or `1|2` as a member of a list.
pub(super) fn on_choice(choice: &Choice, text: &str) -> Option<Readings> {
    // A sign in front shows that arithmetic is meant.
    if !text.trim_start_matches(['(', ' ']).starts_with(|c: char| c.is_ascii_digit()) {
        return None;
    }
    let signed = format!("+{text}");
    match choice {
        Choice::Range(Number::Literal(first), Number::Literal(last)) if first > last => {
            let doubt = format!("the range {first}..{last} is reversed, so it is empty");
            Some(
                Readings::new(doubt, "keep the empty range", signed)
                    .or("use the range from low to high", format!("{last}..{first}")),
            )
        }
        Choice::Single(number) if number.starts_like_a_range() => {
            let bare = without_brackets(text);
            let doubt = format!("{} is a subtraction, but it looks like a range", quote(bare));
            Some(
                Readings::new(doubt, "subtract", signed)
                    .or("use a range", bare.replacen('-', "..", 1)),
            )
        }
        Choice::Single(number @ Number::Binary(Operator::BitOr, _)) => {
            let members: Vec<String> = number.alternatives()?.iter().map(i64::to_string).collect();
            let doubt = "| is a bitwise or, which makes one number and not a choice of several";
            let readings =
                Readings::new(doubt, "use that one number", number.as_constant()?.to_string());
            Some(readings.or("allow each of the numbers", members.join(", ")))
        }
        _ => None,
    }
}

/// `0` or `0..n` after `take`. Whoever writes that may expect that a player can pass.
pub(super) fn on_take(choice: &Choice, text: &str) -> Option<Readings> {
    let literal = match choice {
        Choice::Single(Number::Literal(0)) => "+0".into(),
        Choice::Range(Number::Literal(0), _) => format!("1..{}", text.split_once("..")?.1),
        _ => return None,
    };
    Some(Readings::new(
        "a take of 0 is not allowed, since the players could pass for ever",
        "play without passing",
        literal,
    ))
}

/// A product or a power, like `2/3*n`, in which a fraction is rounded first. `left` and `right`
/// are the text of its two sides.
pub(super) fn on_fraction(number: &Number, left: &str, right: &str) -> Option<Readings> {
    let Number::Binary(operator @ (Operator::Multiply | Operator::Power), sides) = number else {
        return None;
    };
    let in_front = sides[0].as_fraction().filter(|_| *operator == Operator::Multiply);
    let Fraction { top, bottom, rounded } = in_front.or(sides[1].as_fraction())?;
    let doubt = format!(
        "{top}/{bottom} is rounded down to {rounded} before it is used, since a rule has only whole numbers"
    );
    Some(if *operator == Operator::Power {
        let readings = Readings::new(doubt, "keep the rounded power", format!("{left}^{rounded}"));
        let root = format!("sqrt({})", without_brackets(left));
        if (top, bottom) == (1, 2) { readings.or("use the square root", root) } else { readings }
    } else {
        let (literal, product) = if in_front.is_some() {
            (format!("{rounded}*{right}"), format!("{top}*{right}"))
        } else {
            (format!("{left}*{rounded}"), format!("{left}*{top}"))
        };
        Readings::new(doubt, "keep the rounded factor", literal)
            .or("multiply before dividing", format!("{product}/{bottom}"))
    })
}

/// The `middle` of a chain of comparisons, if it is like the `1 & d` in `d > 1 & d < 4`.
pub(super) fn on_middle(middle: &Number, text: &str) -> Option<Readings> {
    let Number::Binary(Operator::BitAnd | Operator::BitOr, sides) = middle else { return None };
    // `0 < n & 3 < 3` tests bits.
    let is_literal = |side: &Number| matches!(side, Number::Literal(_));
    if !is_literal(&sides[0]) && is_literal(&sides[1]) {
        return None;
    }
    let mark = outside_brackets(text).filter(|token| ["&", "|"].contains(&token.text)).last()?;
    let word = if mark.text == "&" { "and" } else { "or" };
    let joined = format!("{} {word} {}", text[..mark.start].trim(), text[mark.start + 1..].trim());
    let doubt =
        format!("{} is read as one number, since {} is a bitwise operator", quote(text), mark.text);
    Some(
        Readings::new(doubt, "keep the bitwise operator", format!("({text})"))
            .or("join two conditions", joined),
    )
}

/// The `list` after `leave`, if it is like `a, n-a for a in 1..n-1`.
pub(super) fn on_leave(list: &Comprehension, text: &str) -> Option<Readings> {
    let (first, second) = list.complements()?;
    let (mut parts, clauses) = items_and_clauses(text);

    let [before, after] = [&parts[..second], &parts[second..]].map(|parts| parts.join(", "));
    let two_moves = format!("{before} {clauses}; leave {after} {clauses}");
    let both = format!("{} and {}", parts[first], parts[second]);
    parts.remove(second);
    parts[first] = &both;
    let doubt = "after 'leave', a comma means that a move leaves one pile or the other, not both";
    Some(
        Readings::new(doubt, "leave either pile", two_moves)
            .or("leave both piles", format!("{} {clauses}", parts.join(", "))),
    )
}

/// The `list` after `take`, if one of its takes is negative whatever the pile is.
pub(super) fn on_negative_take(list: &Comprehension, text: &str) -> Option<Readings> {
    let spans = &mut [Span::at_least(1); SLOTS];
    let bounds = Bounds { pile: 0, slot: 0, names: &[], spans, looks: 0 };
    for clause in &list.clauses {
        match clause {
            Clause::If(condition) if bounds.never_holds(condition) => return None,
            Clause::If(_) => {}
            Clause::For(slot, choices) => {
                // In `take k for k in -1, 1`, the member to look at is the negative one.
                let negative = choices.iter().find_map(|choice| negative_start(choice, &bounds));
                bounds.spans[*slot] = negative.or(bounds.of_list(choices)).unwrap_or(Span::ANY);
            }
        }
    }
    let (mut parts, clauses) = items_and_clauses(text);
    let is_negative =
        |item: &Item| matches!(item, Item::Numbers(it) if negative_start(it, &bounds).is_some());
    // A plus in front shows that it is meant.
    let at =
        (0..parts.len()).find(|&at| !parts[at].starts_with('+') && is_negative(&list.items[at]))?;
    let doubt = format!("{} gives a negative take, but a move cannot add stones", quote(parts[at]));
    let signed = format!("+{}", parts[at]);
    parts[at] = &signed;
    let literal = format!("{} {clauses}", parts.join(", "));
    let mut readings = Readings::new(
        doubt,
        "keep the rule, in which a negative take is never played",
        literal.trim_end(),
    );
    readings.counts_up = true;
    Some(readings)
}

/// The bounds of the first member of `choice`, if that is never positive, and not just 0.
fn negative_start(choice: &Choice, bounds: &Bounds) -> Option<Span> {
    let (Choice::Single(first) | Choice::Range(first, _)) = choice else { return None };
    let mut terms = Terms::new();
    first.add_terms(1, &mut terms);
    let span = terms.into_iter().try_fold(Span::new(0, 0), |sum, (term, factor)| {
        let factor = factor.try_into().ok()?;
        Some(sum.plus(bounds.of(term)?.apply(Operator::Multiply, Span::new(factor, factor))?))
    })?;
    (span.high <= 0 && span.low < 0).then_some(span)
}

/// Where each `for` and `if` of the list `text` starts.
pub(super) fn clause_starts(text: &str) -> impl Iterator<Item = usize> {
    outside_brackets(text)
        .filter(|token| ["for", "if"].contains(&token.text))
        .map(|token| token.start)
}

/// The text of each item of a list, and that of all its clauses.
pub(super) fn items_and_clauses(text: &str) -> (Vec<&str>, &str) {
    let (items, clauses) = text.split_at(clause_starts(text).next().unwrap_or(text.len()));
    let commas = outside_brackets(items).filter(|token| token.text == ",").map(|comma| comma.start);
    let mut start = 0;
    let mut parts: Vec<&str> = Vec::new();
    for end in commas.chain([items.len()]) {
        parts.push(items[start..end].trim());
        start = end + 1;
    }
    (parts, clauses)
}

/// The tokens of `text` that no brackets enclose. Of a pair of brackets, only the `)` is given.
fn outside_brackets(text: &str) -> impl Iterator<Item = Token<'_>> {
    let mut depth = 0;
    tokens(text).into_iter().filter(move |token| {
        depth += i32::from(token.text == "(") - i32::from(token.text == ")");
        depth == 0
    })
}

/// `text` without the brackets, if any, that enclose all of it.
fn without_brackets(text: &str) -> &str {
    match text.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')) {
        Some(inside) if outside_brackets(text).count() == 1 => without_brackets(inside.trim()),
        _ => text,
    }
}

/// A quotient of constants that is not whole.
#[derive(Clone, Copy)]
struct Fraction {
    top: i64,
    bottom: i64,
    rounded: i64,
}

/// A sum of terms, each with its factor. A term is any number that is no sum or multiple.
type Terms<'a> = Vec<(&'a Number, i128)>;

impl Comprehension {
    /// Two items that add up to the same for all members of the `for` clauses, as `a, n-a` do.
    fn complements(&self) -> Option<(usize, usize)> {
        let names = self.clauses.iter().filter(|clause| matches!(clause, Clause::For(..))).count();
        let mut sums: Vec<(usize, Terms)> = Vec::new();
        for (index, item) in self.items.iter().enumerate() {
            let Item::Numbers(Choice::Single(number)) = item else { continue };
            let mut terms = Terms::new();
            number.add_terms(1, &mut terms);
            terms.retain(|&(term, factor)| factor != 0 && term.reads_any_of(names));
            let cancels = |other: &Terms| {
                let is_cancelled = |&(term, factor): &(&Number, i128)| {
                    other.contains(&(term, factor.saturating_neg()))
                };
                other.len() == terms.len() && terms.iter().all(is_cancelled)
            };
            if let Some((earlier, _)) = sums.iter().find(|(_, other)| cancels(other)) {
                return Some((*earlier, index));
            }
            if !terms.is_empty() {
                sums.push((index, terms));
            }
        }
        None
    }
}

impl Number {
    /// The numbers of `1|2|3`.
    fn alternatives(&self) -> Option<Vec<i64>> {
        match self {
            Self::Literal(value) => Some(vec![*value]),
            Self::Binary(Operator::BitOr, sides) => {
                Some([sides[0].alternatives()?, sides[1].alternatives()?].concat())
            }
            _ => None,
        }
    }

    fn as_fraction(&self) -> Option<Fraction> {
        let Self::Binary(Operator::Divide, sides) = self else { return None };
        let top = sides[0].as_constant()?;
        let bottom = sides[1].as_constant()?;
        let rounded = self.as_constant()?;
        (top.checked_rem(bottom)? != 0).then_some(Fraction { top, bottom, rounded })
    }

    fn as_constant(&self) -> Option<i64> {
        match self {
            Self::Literal(value) => Some(*value),
            Self::Binary(operator, sides) => {
                let left = Wide::from(sides[0].as_constant()?);
                left.apply(*operator, sides[1].as_constant()?.into()).ok()?.narrow().ok()
            }
            Self::Name(_) | Self::Sqrt(_) | Self::Fold(..) => None,
        }
    }

    /// Adds `factor` times this number to `terms`.
    fn add_terms<'a>(&'a self, factor: i128, terms: &mut Terms<'a>) {
        if let Self::Binary(operator, sides) = self {
            let [left, right] = &**sides;
            let times = |constant: i64| factor.saturating_mul(constant.into());
            match (operator, left, right) {
                (Operator::Add | Operator::Subtract, ..) => {
                    left.add_terms(factor, terms);
                    return right
                        .add_terms(times(if *operator == Operator::Add { 1 } else { -1 }), terms);
                }
                (Operator::Multiply, &Self::Literal(constant), other)
                | (Operator::Multiply, other, &Self::Literal(constant)) => {
                    return other.add_terms(times(constant), terms);
                }
                _ => {}
            }
        }
        match terms.iter_mut().find(|(term, _)| *term == self) {
            Some((_, known)) => *known = known.saturating_add(factor),
            None => terms.push((self, factor)),
        }
    }

    /// Whether it depends on one of the first `names` names after `n`.
    fn reads_any_of(&self, names: usize) -> bool {
        match self {
            Self::Literal(_) => false,
            Self::Name(slot) => *slot > 0,
            Self::Binary(_, sides) => sides.iter().any(|side| side.reads_any_of(names)),
            Self::Sqrt(square) => square.reads_any_of(names),
            Self::Fold(_, list) => (1..=names).any(|slot| list.slots_read >> slot & 1 == 1),
        }
    }

    /// Whether it starts with a small constant less something, as `1-3` and `1-n-1` do.
    fn starts_like_a_range(&self) -> bool {
        /// `10-n` may well be meant, but hardly `2-n`.
        const LARGEST_START: i64 = 2;

        let Self::Binary(Operator::Subtract, sides) = self else { return false };
        match &**sides {
            [Self::Literal(left), Self::Literal(right)] => left < right,
            // `2-n%2` chooses by parity.
            [Self::Literal(..=LARGEST_START), end] => {
                !matches!(end, Self::Binary(Operator::Remainder, _))
            }
            [start, _] => start.starts_like_a_range(),
        }
    }
}
