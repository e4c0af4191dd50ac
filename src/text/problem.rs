//! An error as a person reads it: what is wrong, and what can be done about it.

use std::fmt;

use super::quote::{joined, shell_word};

/// An error: a cause, and up to three hints. It displays on one line.
///
/// ```
/// let record = primenim::input::position("1e+18");
/// let problem = record.piles().unwrap_err();
/// assert_eq!(problem.cause, "'1e+18' may have been rounded by the program that wrote it");
/// assert_eq!(problem.hints[0].to_string(), "if it is exact, write 1000000000000000000");
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Problem {
    /// What is wrong.
    pub cause: String,
    /// What to do, the likeliest first. The user picks one of them.
    pub hints: Vec<Hint>,
}

const MOST_HINTS: usize = 3;
const LONGEST_CAUSE: usize = 160;

impl Problem {
    /// A problem with no hints yet.
    pub fn new(cause: impl Into<String>) -> Self {
        Self { cause: cause.into(), hints: Vec::new() }
    }

    /// Adds a hint, unless there are three already.
    #[must_use]
    pub fn hint(self, hint: impl Into<Hint>) -> Self {
        self.with_hints([hint.into()])
    }

    /// Adds each of `hints`, until there are three.
    #[must_use]
    pub fn with_hints(mut self, hints: impl IntoIterator<Item = Hint>) -> Self {
        let room = MOST_HINTS.saturating_sub(self.hints.len());
        self.hints.extend(hints.into_iter().take(room));
        self
    }

    /// Puts a place, such as a file's name, in front of the cause.
    #[must_use]
    pub fn at(self, place: impl fmt::Display) -> Self {
        Self { cause: format!("{place}: {}", self.cause), ..self }
    }

    /// Both problems as one, with hints whose options settle both. It is just the first if its
    /// own do already. If no option settles one of them, that one must be dealt with first.
    pub(crate) fn and(self, other: &Self) -> Self {
        if self.has_options() && !other.has_options() {
            return other.clone();
        }
        let (mut pairs, mut adds_options) = (Vec::new(), false);
        for (own_rank, own) in self.hints_with_options().enumerate() {
            for (rank, hint) in other.hints_with_options().enumerate() {
                let Some(both) = own.and(hint) else { continue };
                adds_options |= both.options != own.options;
                pairs.push((own_rank + rank, both));
            }
        }
        if !adds_options {
            return self;
        }
        pairs.sort_by_key(|pair| pair.0);
        // The hints say what they settle, so a long cause can do without more.
        let cause = format!("{}, and {}", self.cause, other.cause);
        let both =
            Self::new(if cause.chars().count() <= LONGEST_CAUSE { cause } else { self.cause });
        both.with_hints(pairs.into_iter().map(|pair| pair.1))
    }

    pub(crate) fn has_options(&self) -> bool {
        self.hints_with_options().next().is_some()
    }

    fn hints_with_options(&self) -> impl Iterator<Item = &Hint> {
        self.hints.iter().filter(|hint| !hint.options.is_empty())
    }
}

impl<T: Into<String>> From<T> for Problem {
    fn from(cause: T) -> Self {
        Self::new(cause)
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.cause)?;
        self.hints.iter().try_for_each(|hint| write!(f, "; hint: {hint}"))
    }
}

impl std::error::Error for Problem {}

/// One complete way out of a [`Problem`], as in "to play Prime Nim, add: --game prime".
///
/// A plain string is a hint too, with no goal and no options.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Hint {
    goals: Vec<String>,
    /// What the user must do, if that is not to give options.
    step: String,
    /// Each with its value, if it takes one.
    options: Vec<(&'static str, Option<String>)>,
    /// What the options replace in the user's command.
    replaced: Vec<String>,
}

impl Hint {
    /// A hint on how to reach `goal`, such as "play Prime Nim".
    pub fn to(goal: impl Into<String>) -> Self {
        Self { goals: vec![goal.into()], ..Self::default() }
    }

    /// Says what to do, such as "rename it", in a hint that has no options.
    #[must_use]
    pub fn step(self, step: impl Into<String>) -> Self {
        Self { step: step.into(), ..self }
    }

    /// Offers an option that takes no value.
    #[must_use]
    pub fn flag(mut self, name: &'static str) -> Self {
        self.options.push((name, None));
        self
    }

    /// Offers an option with its value.
    #[must_use]
    pub fn option(mut self, name: &'static str, value: impl ToString) -> Self {
        self.options.push((name, Some(value.to_string())));
        self
    }

    /// Says that the options replace this part of the user's command.
    #[must_use]
    pub fn replacing(mut self, part: impl Into<String>) -> Self {
        self.replaced.push(part.into());
        self
    }

    /// The names of the options that it offers.
    pub fn option_names(&self) -> impl Iterator<Item = &'static str> {
        self.options.iter().map(|option| option.0)
    }

    /// The hint to follow both, unless they give one option two values, or `--x` and `--no-x`.
    pub(crate) fn and(&self, other: &Self) -> Option<Self> {
        fn union<T: Clone + PartialEq>(own: &[T], more: &[T]) -> Vec<T> {
            own.iter().chain(more.iter().filter(|item| !own.contains(item))).cloned().collect()
        }
        let subject = |name: &str| name.replacen("--no-", "--", 1);
        let clashes = |own: &(&str, Option<String>)| {
            other.options.iter().any(|option| subject(option.0) == subject(own.0) && option != own)
        };
        (!self.options.iter().any(clashes)).then(|| Self {
            goals: union(&self.goals, &other.goals),
            options: union(&self.options, &other.options),
            ..Self::default()
        })
    }
}

impl<T: Into<String>> From<T> for Hint {
    fn from(step: T) -> Self {
        Self::default().step(step)
    }
}

impl fmt::Display for Hint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.goals.is_empty() {
            write!(f, "to {}, ", joined(&self.goals, "and"))?;
        }
        match &self.replaced[..] {
            _ if self.options.is_empty() => f.write_str(&self.step)?,
            [] => f.write_str("add:")?,
            replaced => write!(f, "replace {} with:", joined(replaced, "and"))?,
        }
        self.options.iter().try_for_each(|(name, value)| match value {
            Some(value) => write!(f, " {name} {}", shell_word(value)),
            None => write!(f, " {name}"),
        })
    }
}
