//! From a rule's tokens to its syntax tree.
//!
//! Looking ahead, mostly by one token, decides what is being read, so nothing is parsed twice. Each
//! token that is tried in vain is remembered, and a refusal lists those tried where the rule failed.

use winnow::Parser;
use winnow::combinator::{cut_err, opt, preceded, repeat, separated};
use winnow::error::{EmptyError, ErrMode};
use winnow::stream::{Stateful, Stream};

use super::hints::Place;
use super::syntax::{
    Choice, Clause, Comparison, Comprehension, Condition, Fold, Item, Link, Number, Operator, Rule,
    SLOTS, Term, Verb,
};
use super::tokens::{FUNCTIONS, KEYWORDS, LISTS, OPERATORS, Token, spell, tokens};
use super::{above_pile, doubts};
use crate::game::error::{Cause, GameError};
use crate::game::moves::MOST_GROUPS;
use crate::game::names::{self, family, known_name};
use crate::game::readings::Readings;
use crate::game::takes::set::Takes;
use crate::text::number;
use crate::text::problem::Problem;
use crate::text::quote::{either, quote};
use crate::text::slip::meant;

const LONGEST_RULE: usize = 1000;
const DEEPEST: usize = 32;

/// How many characters before its flaw a refusal shows.
const SHOWN_BEFORE: usize = 30;

#[derive(Default)]
struct State<'a> {
    /// The whole rule.
    text: &'a str,
    /// The names in scope, by slot.
    names: Vec<&'a str>,
    /// A bit for each slot that the comprehension under way has read.
    slots_read: u128,
    sets: Vec<Takes>,
    /// The readings of the rule, at its first part that has two.
    doubt: Option<Readings>,
    /// The rule is read to the letter, with no look for a second reading.
    is_literal: bool,
    depth: usize,
    /// How many tokens were left at the furthest place reached, and what was tried there.
    tokens_left: Option<usize>,
    expected: Vec<String>,
    /// What is wrong there, if it is more than an unexpected token.
    flaw: Option<Problem>,
}

impl std::fmt::Debug for State<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.names.fmt(f)
    }
}

type Input<'a> = Stateful<&'a [Token<'a>], State<'a>>;
type Parsed<T> = Result<T, ErrMode<EmptyError>>;

impl Rule {
    pub(in crate::game) fn parse(text: &str) -> Result<Self, Cause> {
        if text.chars().nth(LONGEST_RULE).is_some() {
            return Err(Cause::LongRule(LONGEST_RULE));
        }
        Self::read(text, false)
    }

    fn read(text: &str, is_literal: bool) -> Result<Self, Cause> {
        let lower = text.to_ascii_lowercase().replace(char::is_whitespace, " ");
        let tokens = tokens(&lower);
        let state = State { text: &lower, names: vec!["n"], is_literal, ..State::default() };
        let mut input = Input { input: &tokens, state };
        let moves = (separated(1.., cut_err(one_move), exact(";")), end).parse_next(&mut input);
        let Ok((moves, ())) = moves else { return Err(refusal(&lower, &tokens, input.state)) };
        if let Some(readings) = input.state.doubt {
            return Err(readings.into());
        }
        // The spelling must parse again, so keep the original if standard spacing makes it too long.
        let spelling =
            Some(spell(&tokens)).filter(|spelling| spelling.chars().count() <= LONGEST_RULE);
        Ok(Self {
            spelling: spelling.unwrap_or_else(|| lower.clone()),
            moves,
            sets: input.state.sets,
        })
    }
}

fn refusal(text: &str, tokens: &[Token], state: State) -> Cause {
    let index = tokens.len() - state.tokens_left.unwrap_or(0);
    let text_at = |index: usize| tokens.get(index).map_or("", |token| token.text);
    let around = Place {
        before: index.checked_sub(1).map_or("", text_at),
        found: text_at(index),
        after: text_at(index + 1),
        allows_comma: state.expected.iter().any(|expected| expected == "','"),
    };
    let found = tokens.get(index);
    let (before, after) = text.split_at(found.map_or(text.len(), |token| token.start));
    let hidden = before.chars().count().saturating_sub(SHOWN_BEFORE);
    let before: String = before.chars().skip(hidden).collect();
    let place = quote(&format!("{}{before}»{after}", if hidden > 0 { "…" } else { "" }));
    let found = found.map_or("the end".into(), |token| quote(token.text));
    let flaw = match (around.hint(), state.flaw) {
        (Some(hint), _) => Problem::new(format!("{found} is not expected here")).hint(hint),
        (None, Some(flaw)) => flaw,
        (None, None) => Problem::new(format!("{found} is not expected here"))
            .hint(format!("it must be {}", either(&state.expected))),
    };
    Cause::Rule(place, flaw)
}

/// Reads the next token if `accept` makes something of it. Otherwise `expected` is remembered.
fn token<'a, T>(
    input: &mut Input<'a>,
    expected: &str,
    accept: impl FnOnce(&'a str) -> Option<T>,
) -> Parsed<T> {
    let Some(accepted) = input.input.first().and_then(|token| accept(token.text)) else {
        expect(input, expected);
        return Err(ErrMode::Backtrack(EmptyError));
    };
    input.next_token();
    Ok(accepted)
}

/// Remembers something that could have stood at the next token.
fn expect(input: &mut Input, expected: &str) {
    let left = Some(input.input.len());
    let state = &mut input.state;
    if state.tokens_left != left {
        state.tokens_left = left;
        state.expected.clear();
    }
    if state.expected.iter().all(|known| known != expected) {
        state.expected.push(expected.into());
    }
}

/// Refuses the rule at the next token.
fn refuse<T>(input: &mut Input, flaw: impl Into<Problem>) -> Parsed<T> {
    input.state.tokens_left = Some(input.input.len());
    input.state.flaw = Some(flaw.into());
    Err(ErrMode::Cut(EmptyError))
}

/// Where in the rule the next token starts.
fn offset(input: &Input) -> usize {
    input.input.first().map_or(input.state.text.len(), |token| token.start)
}

/// The text that was read from the offset `start` on.
fn text_since<'a>(input: &Input<'a>, start: usize) -> &'a str {
    input.state.text[start..offset(input)].trim_end()
}

/// Lets `find` look for two readings in the text from `start` on, unless the rule has two already.
fn check_since(input: &mut Input, start: usize, find: impl FnOnce(&str) -> Option<Readings>) {
    if input.state.doubt.is_none() && !input.state.is_literal {
        let part = text_since(input, start);
        let place = start..start + part.len();
        input.state.doubt = find(part).map(|readings| readings.within(input.state.text, place));
    }
}

fn peek<'a>(input: &Input<'a>) -> &'a str {
    input.input.first().map_or("", |token| token.text)
}

fn exact<'a>(text: &'static str) -> impl FnMut(&mut Input<'a>) -> Parsed<()> {
    move |input| token(input, &format!("'{text}'"), |found| (found == text).then_some(()))
}

fn end(input: &mut Input) -> Parsed<()> {
    if input.input.is_empty() { Ok(()) } else { token(input, "the end", |_| None) }
}

/// Reads one level deeper.
fn nested<'a, T>(
    input: &mut Input<'a>,
    mut inner: impl FnMut(&mut Input<'a>) -> Parsed<T>,
) -> Parsed<T> {
    if input.state.depth == DEEPEST {
        return refuse(input, format!("a rule may nest {DEEPEST} levels deep at most"));
    }
    input.state.depth += 1;
    let parsed = inner(input).map_err(ErrMode::cut)?;
    input.state.depth -= 1;
    Ok(parsed)
}

fn bracketed<'a, T>(
    input: &mut Input<'a>,
    inner: impl FnMut(&mut Input<'a>) -> Parsed<T>,
) -> Parsed<T> {
    let parsed = cut_err(exact("(")).parse_next(input).and_then(|()| nested(input, inner))?;
    cut_err(exact(")")).parse_next(input).map(|()| parsed)
}

/// The tokens ahead at the current depth of brackets, up to the `)` or `;` that ends it. Of a
/// nested pair of brackets, only the `)` is given. Each token comes with the one after it.
fn at_this_depth<'a>(tokens: &'a [Token<'a>]) -> impl Iterator<Item = (&'a str, &'a str)> {
    let mut depth = 0;
    let with_depth = tokens.iter().enumerate().map(move |(index, token)| {
        depth += i32::from(token.text == "(") - i32::from(token.text == ")");
        (depth, token.text, tokens.get(index + 1).map_or("", |next| next.text))
    });
    let within = with_depth.take_while(|&(depth, text, _)| depth >= 0 && text != ";");
    within.filter(|&(depth, ..)| depth == 0).map(|(_, text, next)| (text, next))
}

fn one_move(input: &mut Input) -> Parsed<(Verb, Comprehension)> {
    if opt(exact("take")).parse_next(input)?.is_some() {
        let start = offset(input);
        let list = comprehension(input, takes)?;
        check_since(input, start, |text| doubts::on_negative_take(&list, text));
        let (before, after) = (&input.state.text[..start], &input.state.text[offset(input)..]);
        let rule_with = |part: &str| Rule::read(&[before, part, after].concat(), true).ok();
        check_since(input, start, |text| above_pile::on_take(&list, text, rule_with));
        return Ok((Verb::Take, list));
    }
    exact("leave")(input)?;
    let start = offset(input);
    let list = comprehension(input, piles)?;
    check_since(input, start, |text| doubts::on_leave(&list, text));
    Ok((Verb::Leave, list))
}

fn comprehension<'a>(
    input: &mut Input<'a>,
    item: fn(&mut Input<'a>) -> Parsed<Item>,
) -> Parsed<Comprehension> {
    let outer_names = input.state.names.len();
    let outer_slots_read = input.state.slots_read;
    // The items come first, but may use the names of all the clauses after them.
    let names =
        at_this_depth(input.input).filter(|&(text, name)| text == "for" && is_free_name(name));
    input.state.names.extend(names.map(|(_, name)| name));
    if input.state.names.len() >= SLOTS - 1 {
        return refuse(input, "the rule has too many names");
    }
    input.state.slots_read = 0;
    let items = separated(1.., cut_err(item), exact(",")).parse_next(input)?;
    input.state.names.truncate(outer_names);
    let clauses = repeat(0.., clause).parse_next(input)?;
    input.state.names.truncate(outer_names);
    let slots_read = input.state.slots_read;
    input.state.slots_read |= outer_slots_read;
    Ok(Comprehension { items, clauses, slots_read })
}

/// Whether `word` can be the name of a `for` clause.
fn is_free_name(word: &str) -> bool {
    let is_taken =
        [&["n"][..], &KEYWORDS, &LISTS, &FUNCTIONS].iter().any(|all| all.contains(&word));
    let is_word = word.starts_with(char::is_alphabetic) && !word.contains(['-', '+']);
    is_word && !is_taken && known_name(word).is_none()
}

fn clause(input: &mut Input) -> Parsed<Clause> {
    if opt(exact("for")).parse_next(input)?.is_none() {
        return preceded(exact("if"), cut_err(condition)).map(Clause::If).parse_next(input);
    }
    let name = token(input, "a new name, such as t", |word| is_free_name(word).then_some(word));
    let name = name.map_err(ErrMode::cut)?;
    let members = cut_err(preceded(exact("in"), list)).parse_next(input)?;
    input.state.names.push(name);
    Ok(Clause::For(input.state.names.len() - 1, members))
}

fn list(input: &mut Input) -> Parsed<Vec<Choice>> {
    separated(1.., cut_err(choice), exact(",")).parse_next(input)
}

fn numbers(input: &mut Input) -> Parsed<Item> {
    choice.map(Item::Numbers).parse_next(input)
}

/// An item of the list after `take`.
fn takes(input: &mut Input) -> Parsed<Item> {
    let start = offset(input);
    let choice = choice(input)?;
    check_since(input, start, |text| doubts::on_take(&choice, text));
    Ok(Item::Numbers(choice))
}

/// An item of the list after `leave`, where `of` and `and` may make it several piles.
fn piles(input: &mut Input) -> Parsed<Item> {
    let first = match choice(input)? {
        Choice::Single(first) => first,
        several => return Ok(Item::Numbers(several)),
    };
    if !["of", "and"]
        .into_iter()
        .any(|word| winnow::combinator::peek(exact(word)).parse_next(input).is_ok())
    {
        return Ok(Item::Numbers(Choice::Single(first)));
    }
    let term = |first: Number, input: &mut Input| -> Parsed<Term> {
        Ok(match opt(preceded(exact("of"), expression)).parse_next(input)? {
            Some(size) => Term { count: first, size },
            None => Term { count: Number::Literal(1), size: first },
        })
    };
    let mut terms = vec![term(first, input)?];
    while opt(exact("and")).parse_next(input)?.is_some() {
        if terms.len() == MOST_GROUPS {
            return refuse(input, format!("'and' may join {MOST_GROUPS} terms at most"));
        }
        terms.push(term(expression(input)?, input)?);
    }
    Ok(Item::Piles(terms))
}

fn choice(input: &mut Input) -> Parsed<Choice> {
    let start = offset(input);
    let word = peek(input);
    if LISTS.contains(&word) {
        input.next_token();
        let of = bracketed(input, expression)?;
        return Ok(if word == "digits" { Choice::Digits(of) } else { Choice::Divisors(of) });
    }
    if word.starts_with(char::is_alphabetic)
        && (word.contains(['-', '+']) || known_name(word).is_some())
    {
        let set = family(word);
        let set = set.or_else(|cause| match word.rsplit_once(['-', '+']) {
            Some((name, offset)) if known_name(name).is_some() && !number::is_digits(offset) => {
                refuse(input, format!("only a fixed number can shift a set, as in {name}-1"))
            }
            _ => refuse(input, GameError(cause).problem()),
        })?;
        input.next_token();
        check_since(input, start, |text| names::doubt_on_distance(text, set));
        // Each set is listed once, however often it is named.
        let set = Takes::of_family(set);
        let sets = &mut input.state.sets;
        let index = sets.iter().position(|known| *known == set).unwrap_or(sets.len());
        if index == sets.len() {
            sets.push(set);
        }
        return Ok(Choice::Set(index));
    }
    expect(input, "a set such as prime");
    let first = expression(input)?;
    let choice = match opt(preceded(exact(".."), cut_err(expression))).parse_next(input)? {
        Some(last) => Choice::Range(first, last),
        None => Choice::Single(first),
    };
    // Within brackets, as in `max(1-n, 0)`, arithmetic is to be expected.
    if input.state.depth == 0 {
        check_since(input, start, |text| doubts::on_choice(&choice, text));
    }
    Ok(choice)
}

fn binary(operator: Operator, left: Number, right: Number) -> Number {
    Number::Binary(operator, Box::new([left, right]))
}

/// Operands with `operators` between them, which are applied from the left.
fn chain(
    input: &mut Input,
    operators: &[(&str, Operator)],
    operand: fn(&mut Input) -> Parsed<Number>,
) -> Parsed<Number> {
    let start = offset(input);
    let mut left = operand(input).map_err(ErrMode::cut)?;
    let mut left_text = text_since(input, start);
    let named = |text: &str| operators.iter().find(|entry| entry.0 == text).map(|entry| entry.1);
    while let Ok(operator) = token(input, "an operator", named) {
        let right_start = offset(input);
        left = binary(operator, left, operand(input).map_err(ErrMode::cut)?);
        let right_text = text_since(input, right_start);
        check_since(input, start, |_| doubts::on_fraction(&left, left_text, right_text));
        left_text = text_since(input, start);
    }
    Ok(left)
}

/// The operators bind as in Python: `|` least, then `xor`, `&`, sums and products.
fn expression(input: &mut Input) -> Parsed<Number> {
    chain(input, &[("|", Operator::BitOr)], bits_that_differ)
}

fn bits_that_differ(input: &mut Input) -> Parsed<Number> {
    chain(input, &[("xor", Operator::BitXor)], bits_in_common)
}

fn bits_in_common(input: &mut Input) -> Parsed<Number> {
    chain(input, &[("&", Operator::BitAnd)], sum)
}

fn sum(input: &mut Input) -> Parsed<Number> {
    chain(input, &[("+", Operator::Add), ("-", Operator::Subtract)], product)
}

fn product(input: &mut Input) -> Parsed<Number> {
    let operators =
        [("*", Operator::Multiply), ("/", Operator::Divide), ("%", Operator::Remainder)];
    chain(input, &operators, factor)
}

/// As in Python, `-2^2` is −4, and `2^3^2` is 2^9.
fn factor(input: &mut Input) -> Parsed<Number> {
    if let sign @ ("-" | "+") = peek(input) {
        input.next_token();
        let operator = if sign == "-" { Operator::Subtract } else { Operator::Add };
        return Ok(binary(operator, Number::Literal(0), nested(input, factor)?));
    }
    let start = offset(input);
    let base = atom(input)?;
    if peek(input) != "^" {
        return Ok(base);
    }
    let base_text = text_since(input, start);
    input.next_token();
    let power = binary(Operator::Power, base, nested(input, factor)?);
    check_since(input, start, |_| doubts::on_fraction(&power, base_text, ""));
    Ok(power)
}

fn atom(input: &mut Input) -> Parsed<Number> {
    let word = peek(input);
    if word == "(" {
        return bracketed(input, expression);
    }
    if number::is_digits(word) {
        // Leading zeros are refused, or `1,000` would be read as the list 1, 0.
        let Some(value) = word.parse().ok().filter(|_| word == "0" || !word.starts_with('0'))
        else {
            let flaw = "a number must be below 2^63, with no leading zero or separator";
            return refuse(input, flaw);
        };
        input.next_token();
        return Ok(Number::Literal(value));
    }
    if let Some(slot) = input.state.names.iter().rposition(|&name| name == word) {
        input.next_token();
        input.state.slots_read |= 1 << slot;
        return Ok(Number::Name(slot));
    }
    if is_free_name(word) {
        let advice = advice_on_unknown(word, input);
        return refuse(
            input,
            Problem::new(format!("{} is not a known name", quote(word))).hint(advice),
        );
    }
    expect(input, "a number, n, '('");
    let expected = "a function such as sqrt";
    let fold = match token(input, expected, |word| FUNCTIONS.contains(&word).then_some(word))? {
        "gcd" => {
            let both = |input: &mut Input| {
                (expression, preceded(exact(","), expression)).parse_next(input)
            };
            return bracketed(input, both).map(|(a, b)| binary(Operator::Gcd, a, b));
        }
        "sqrt" => return bracketed(input, expression).map(|square| Number::Sqrt(square.into())),
        "min" => Fold::Min,
        "max" => Fold::Max,
        _ => Fold::Sum,
    };
    let list = bracketed(input, |input| comprehension(input, numbers))?;
    Ok(Number::Fold(fold, list.into()))
}

/// What to do about `word`, which comes next and means nothing.
fn advice_on_unknown(word: &str, input: &Input) -> String {
    let in_scope = input.state.names.iter().copied().filter(|name| name.len() > 1);
    let sets: Vec<&str> = names::all().collect();
    if word.len() > 1
        && let Some(meant) = meant(word, in_scope.chain(LISTS).chain(FUNCTIONS).chain(sets))
    {
        return format!("did you mean '{meant}'?");
    }
    if input.input.get(1).is_some_and(|next| next.text == "(") {
        return format!("the functions are {}", [&LISTS[..], &FUNCTIONS].concat().join(", "));
    }
    "write n for the size of the pile, or define the name with 'for', as in 'take k*k for k in 1..n'".into()
}

fn condition(input: &mut Input) -> Parsed<Condition> {
    let mut left = conjunction(input)?;
    while let Some(right) = opt(preceded(exact("or"), cut_err(conjunction))).parse_next(input)? {
        left = Condition::Or(Box::new([left, right]));
    }
    Ok(left)
}

fn conjunction(input: &mut Input) -> Parsed<Condition> {
    let mut left = comparison(input)?;
    while let Some(right) = opt(preceded(exact("and"), cut_err(comparison))).parse_next(input)? {
        left = Condition::And(Box::new([left, right]));
    }
    Ok(left)
}

fn comparison(input: &mut Input) -> Parsed<Condition> {
    if opt(exact("not")).parse_next(input)?.is_some() {
        return nested(input, comparison).map(|negated| Condition::Not(negated.into()));
    }
    // What follows a pair of brackets shows whether they hold a number or a condition.
    let (_, after_brackets) = at_this_depth(input.input).next().unwrap_or_default();
    let follows_number = |text: &str| {
        ["in", "not"].contains(&text)
            || Comparison::spelled(text).is_some()
            || OPERATORS.contains(&text)
    };
    if peek(input) == "(" && !follows_number(after_brackets) {
        return bracketed(input, condition);
    }
    let first = expression(input)?;
    let mut links = vec![link(input)?];
    while matches!(links.last(), Some(Link::Compare(..)))
        && let Some(next) = opt(link).parse_next(input)?
    {
        links.push(next);
    }
    Ok(Condition::Chain(first, links))
}

fn link(input: &mut Input) -> Parsed<Link> {
    if opt(exact("in")).parse_next(input)?.is_some() {
        return list(input).map(Link::In);
    }
    if peek(input) == "not" {
        input.next_token();
        return cut_err(preceded(exact("in"), list)).map(Link::NotIn).parse_next(input);
    }
    let comparison = token(input, "a comparison such as ==", Comparison::spelled)?;
    let start = offset(input);
    let number = expression(input)?;
    let next = peek(input);
    if ["in", "not"].contains(&next) || Comparison::spelled(next).is_some() {
        check_since(input, start, |text| doubts::on_middle(&number, text));
    }
    Ok(Link::Compare(comparison, number))
}
