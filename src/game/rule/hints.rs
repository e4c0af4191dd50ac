//! What to write in place of the spellings that people bring from other languages.

use super::tokens::FUNCTIONS;
use crate::game::names::known_name;
use crate::text::number::is_digits;

/// The tokens around the place where a rule cannot be read. Past either end they are empty.
pub(super) struct Place<'a> {
    pub(super) before: &'a str,
    pub(super) found: &'a str,
    pub(super) after: &'a str,
    /// Whether a list could go on there.
    pub(super) allows_comma: bool,
}

struct Hint {
    applies: fn(&Place) -> bool,
    advice: &'static str,
}

const HINTS: [Hint; 12] = [
    Hint {
        applies: |place| {
            is_digits(place.before) && place.found.trim_end_matches(char::is_numeric) == "e"
        },
        advice: "write a large number as in 10^18, or in plain digits",
    },
    Hint {
        applies: |place| place.found == "." && is_digits(place.after),
        advice: "a rule has only whole numbers, so write 'n/2' for 0.5*n, and 'sqrt(n)' for n^0.5",
    },
    Hint { applies: |place| place.found == "&&", advice: "write 'and' for &&" },
    Hint { applies: |place| place.found == "||", advice: "write 'or' for ||" },
    Hint { applies: |place| place.found == "mod", advice: "write a remainder as in 'n % 2'" },
    Hint {
        applies: |place| place.calls(|name| name == "floor"),
        advice: "/ and sqrt round down already, so write 'n/2' for floor(n/2)",
    },
    Hint {
        applies: |place| place.calls(|name| name == "ceil"),
        advice: "write '(n+1)/2' for ceil(n/2), and '(a+b-1)/b' for ceil(a/b)",
    },
    Hint {
        applies: |place| {
            place.calls(|name| {
                known_name(name.strip_prefix("is").unwrap_or(name).trim_start_matches('_'))
                    .is_some()
            })
        },
        advice: "a set is not a function; test a number as in 'd in prime'",
    },
    Hint {
        applies: |place| place.found == "is",
        advice: "test a number as in 'd in prime', 'd not in prime' or 'd == 1'",
    },
    Hint {
        applies: |place| is_digits(place.before) && starts_a_factor(place.found),
        advice: "write a product with *, as in '2*n'",
    },
    Hint {
        applies: |place| place.found == "or" && place.allows_comma,
        advice: "write choices with commas, as in 'take 1, 2'",
    },
    Hint {
        applies: |place| place.found == "no",
        advice: "to exclude a set in a rule, use a condition, as in 'if t not in prime'",
    },
];

impl Place<'_> {
    pub(super) fn hint(&self) -> Option<&'static str> {
        HINTS.iter().find(|hint| (hint.applies)(self)).map(|hint| hint.advice)
    }

    /// Whether a name for which `is_meant` holds stands here as a function.
    fn calls(&self, is_meant: fn(&str) -> bool) -> bool {
        is_meant(self.found) && self.after == "(" || is_meant(self.before) && self.found == "("
    }
}

fn starts_a_factor(token: &str) -> bool {
    let is_short_name = token.len() == 1 && token.starts_with(char::is_alphabetic);
    is_short_name || token == "(" || FUNCTIONS.contains(&token)
}
